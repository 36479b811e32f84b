"""The workbook in which assistants mark the questions that no check can."""

import io
import zipfile
from collections.abc import Iterator
from datetime import datetime
from typing import Any
from urllib.parse import quote

from autograder.classroom.totals.graded_class import GradedClass
from autograder.classroom.totals.marks import StudentMarks
from autograder.common.messages import translated
from autograder.common.text import harmless, number
from autograder.common.wording import worded

SHEET = "marking/sheet.xlsx"
WIDTHS = {"student": 16, "name": 22, "files": 44, "comments": 60}  # In characters.
OTHER_WIDTH = 16


def version_of(graded: GradedClass, marks: StudentMarks) -> str:
    """Says which assignment and which work a row is about."""
    return f"{graded.run.assignment} v{marks.work_hash[:8]}"


class MarkingSheet:
    """A row for each student, with their files and the marks that they have so far."""

    def __init__(self, graded: GradedClass) -> None:
        from openpyxl import Workbook

        self._graded, questions = graded, graded.run.manual
        self._titles = ["student", "name", "files", *questions, "comments", "marker", "version"]
        self._book = Workbook()
        self._tab = self._book.active
        self._tab.title = "marks"
        self._tab.append(self._titles)

    def add(self, marks: StudentMarks) -> None:
        record = marks.record
        values = [record.student, record.name, ", ".join(_files(marks))]
        scores = [mark.score for mark in marks.hand_marks]
        remarks = ["\n".join(marks.comments), "", version_of(self._graded, marks)]
        row = self._tab.max_row + 1
        for column, value in enumerate([*values, *scores, *remarks], 1):
            _fill(self._tab.cell(row, column), value)
        if folder := self._folder_of(record.student):
            cell = self._tab.cell(row, self._titles.index("files") + 1)
            cell.hyperlink, cell.style = f"files/{quote(folder)}", "Hyperlink"

    def _folder_of(self, student: str) -> str:
        folders = map(self._graded.store.documents_folder, self._graded.submissions_of(student))
        return next((folder.name for folder in folders if folder.is_dir()), "")

    def as_bytes(self) -> bytes:
        from openpyxl.styles import Alignment, Font

        self._tab.freeze_panes = "C2"
        self._tab.row_dimensions[1].height = 36  # In points, for two lines.
        for title, cells in zip(self._titles, self._tab.columns, strict=True):
            self._tab.column_dimensions[cells[0].column_letter].width = WIDTHS.get(
                title, OTHER_WIDTH
            )
            cells[0].font = Font("Calibri", 11, bold=True)
            for cell in cells:
                cell.alignment = Alignment(wrap_text=True, vertical="top")
            if points := self._graded.run.manual.get(title):
                # Whatever the language, reading the sheet skips what stands in the brackets.
                maximum = worded("out of {points}", points=number(points))
                cells[0].value = f"{title}\n({maximum})"
                _allow_only_marks(self._tab, cells, points)
        return _without_times(self._book)


def _files(marks: StudentMarks) -> Iterator[str]:
    if marks.total.status == "excused":
        yield translated("(excused)")
    elif marks.total.status == "nothing handed in":
        yield translated("(nothing handed in)")
    elif not marks.record.documents:
        yield translated("(no report)")
    for document in marks.record.documents:
        yield (
            document.name
            if document.is_copied
            else worded("{name} (see the download)", name=document.name)
        )
    yield from map(str, marks.record.unread)


def _fill(cell: Any, value: str | float | None) -> None:
    """Text stays text, even if it looks like a formula or a number."""
    if isinstance(value, str):
        cell.value = harmless(value)
        cell.data_type, cell.number_format = "s", "@"
    else:
        cell.value = value


def _allow_only_marks(tab: Any, cells: tuple[Any, ...], points: float) -> None:
    from openpyxl.worksheet.datavalidation import DataValidation

    rule = DataValidation("decimal", "0", number(points), showErrorMessage=True, allow_blank=True)
    rule.operator, rule.error = (
        "between",
        worded("Give a mark from 0 to {points}.", points=number(points)),
    )
    for cell in cells[1:]:
        rule.add(cell)
    tab.add_data_validation(rule)


def _without_times(book: Any) -> bytes:
    """The same rows give the same bytes, so that a sheet which has not changed is left alone."""
    from openpyxl.writer.excel import ExcelWriter

    book.properties.created = book.properties.modified = datetime(2000, 1, 1)
    ExcelWriter(book, zipfile.ZipFile(dated := io.BytesIO(), "w")).save()
    with zipfile.ZipFile(dated) as source, zipfile.ZipFile(undated := io.BytesIO(), "w") as copy:
        for name in source.namelist():
            copy.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
    return undated.getvalue()
