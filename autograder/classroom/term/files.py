"""Writing term.csv, and filling in the registrar's own sheet."""

from pathlib import Path

from autograder.classroom.gradebook import titles
from autograder.classroom.gradebook.fill import Gradebook
from autograder.classroom.reports.changes import changes
from autograder.classroom.reports.report_files import ReportFiles
from autograder.classroom.reports.scores import ENCODING, as_text
from autograder.classroom.storage.formats import Published
from autograder.classroom.storage.store import Store
from autograder.classroom.term.grades import FinalGrade, Share
from autograder.classroom.term.term import Term
from autograder.classroom.totals.marks import Total
from autograder.common.errors import CourseError
from autograder.common.messages import message, placed, verbatim
from autograder.common.text import csv_text, number
from autograder.common.wording import in_turn, worded


def write_files(term: Term, store: Store, letter_column: str | None) -> tuple[list[str], list[str]]:
    """Return the files that were written, and whose grade has moved since the last time."""
    contents = {"term.csv": _term_csv(term), **_registrars_sheet(term, letter_column)}
    before, now = store.published(), _published(term)
    files = ReportFiles(store, before.files, keep_replaced=True)
    for name, data in contents.items():
        files.write(name, data)
    files.remove_outdated()
    now.files = files.written
    store.save(now)
    return list(contents), [str(placed(student, text)) for student, text in changes(before, now)]


def _term_csv(term: Term) -> bytes:
    names = [as_text(column.name) for column in term.columns]
    rows = [["student", "name", *names, "total", "letter", "note"]]
    for person in term.roster.people:
        grade = term.grades[person.student]
        shares = [_cell(column.shares[person.student]) for column in term.columns]
        dropped = (
            [worded("Dropped: {dropped}.", dropped=", ".join(grade.dropped))]
            if grade.dropped
            else []
        )
        missed = [column.name for column in term.columns if column.shares[person.student].is_absent]
        absent = [worded("Absent: {missed}.", missed=", ".join(missed))] if missed else []
        note = in_turn([*grade.doubts, *absent, *dropped])
        who = [as_text(person.student), as_text(person.name)]
        rows.append([*who, *shares, number(_total(grade)), as_text(grade.letter), as_text(note)])
    return csv_text(rows).encode(ENCODING)


def _cell(share: Share) -> str:
    return "excused" if share.value is None and not share.doubt else number(_percent(share))


def _percent(share: Share) -> float | None:
    return None if share.value is None else round(float(100 * share.value), 2)


def _total(grade: FinalGrade) -> float | None:
    return None if grade.total is None else float(grade.total)


def _registrars_sheet(term: Term, letter_column: str | None) -> dict[str, bytes]:
    roster = term.roster
    grades = {person.row: term.grades[person.student] for person in roster.people}
    totals = {
        row: Total("ungraded" if grade.doubts else "graded", _total(grade), 100, verbatim(""))
        for row, grade in grades.items()
    }
    book = Gradebook(roster, _title(term, titles.FINAL_GRADE, "total"), totals, is_final=True)
    if book.column in (roster.sheet.column_of_marks(c.name) for c in term.columns):
        title = roster.sheet.header[book.column]
        raise CourseError(
            message(
                "The column {title} holds marks that count. Name another with --column.",
                title=title,
            )
        )
    if roster.kind == "plain" and any(grade.letter for grade in grades.values()):
        title = letter_column or _title(term, titles.LETTER, "letter")
        book.put(title, {row: grade.letter for row, grade in grades.items()})
    if roster.sheet.tab is None:
        return {"gradebook.csv": book.as_csv()}
    # A CSV of a workbook would show what its formulas gave before the grades were in.
    return {"gradebook.xlsx": book.as_workbook(Path(roster.options.file))}


def _title(term: Term, usual: tuple[str, ...], otherwise: str) -> str:
    """The title of the sheet's first column of this kind, or else that of a new one."""
    sheet = term.roster.sheet
    column = sheet.column(*usual)
    return otherwise if column is None else sheet.header[column]


def _published(term: Term) -> Published:
    published = Published([column.name for column in term.columns])
    for student, grade in term.grades.items():
        shares = [_percent(column.shares[student]) for column in term.columns]
        published.marks[student], published.points[student] = (_total(grade), shares), 100
    return published
