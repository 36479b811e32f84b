"""Writing the marks into the roster."""

import io
from collections.abc import Mapping
from pathlib import Path

from autograder.classroom.gradebook import titles
from autograder.classroom.gradebook.columns import MarkColumn
from autograder.classroom.gradebook.roster import Roster
from autograder.classroom.gradebook.sheet import open_workbook
from autograder.classroom.totals.marks import Total
from autograder.common.text import csv_text, number, without_formula

OUR_COMMENT = "mlcourse: "
# What each platform's import needs beside the marks. Any other column would undo what has been
# entered there since the export. Moodle reads no other marks, and skips a row that has changed.
IDENTITY_COLUMNS = {
    "canvas": (
        *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
        *("Integration ID", "Root Account", "Section"),
    ),
    "blackboard": (*titles.FIRST_NAMES, *titles.LAST_NAMES, "姓氏", "名字", *titles.IDS),
    "brightspace": ("OrgDefinedId", "Username"),
}


class Gradebook:
    """A platform's export cut down to an upload, or any other roster with the marks added."""

    def __init__(
        self,
        roster: Roster,
        assignment: str | None,
        totals: Mapping[int, Total],
        is_final: bool = False,
    ) -> None:
        """`totals` are by the row of the roster. Final grades go without a status or comment."""
        self._roster, self._sheet = roster, roster.sheet
        self._width = len(roster.sheet.header)
        self._cells: dict[tuple[int, int], str | float] = {}  # What we write, by row and column.
        self.scaled_to: set[float] = set()  # The roster's maxima that differ from ours.
        marks = MarkColumn(roster, assignment)
        title = f"{marks.title} Points Grade" if roster.kind == "brightspace" else marks.title
        self.column = self._add(title) if marks.index is None else marks.index
        for row, total in totals.items():
            if marks.is_excused(row):
                continue
            if total.value is not None:
                self._cells[row, self.column] = self._scaled(total, marks.maximum(row))
            elif total.status == "excused" and roster.kind == "canvas":
                self._cells[row, self.column] = "EX"
            elif is_final and roster.kind == "plain":  # An earlier grade there is not to be sent.
                self._cells[row, self.column] = ""
        if roster.kind == "plain" and not is_final:
            self.put(f"{title} status", {row: total.status for row, total in totals.items()})
        elif roster.kind == "moodle" and not is_final:
            self._add_comments(totals)

    def _add(self, title: str) -> int:
        """Add a column at the right, and return its index."""
        self._cells[self._sheet.header_row, self._width] = title
        self._width += 1
        return self._width - 1

    def _scaled(self, total: Total, maximum: float | None) -> float:
        assert total.value is not None
        if maximum is None:
            return total.value
        if maximum != total.points:
            self.scaled_to.add(maximum)
        value = round(total.value * maximum / total.points, 2)
        # Moodle would skip a mark above its maximum.
        return min(value, maximum) if self._roster.kind == "moodle" else value

    def put(self, title: str, texts: Mapping[int, str]) -> None:
        """Write a text for each row into the column with this title, which is added if need be."""
        column = self._sheet.column(title, whole_title=True) or self._add(title)
        self._cells |= {(row, column): text for row, text in texts.items()}

    def _add_comments(self, totals: Mapping[int, Total]) -> None:
        if (column := self._sheet.column(*titles.COMMENTS)) is None:
            return
        for row, total in totals.items():
            comment = self._sheet.cell(row, column)
            is_ours = not comment or comment.startswith(OUR_COMMENT)
            if is_ours and (row, self.column) in self._cells:
                self._cells[row, column] = f"{OUR_COMMENT}{total.sentence}"

    def files(self, original: Path) -> dict[str, bytes]:
        """The table as CSV and, if the roster at `original` is a workbook, as that too."""
        files = {"gradebook.csv": self.as_csv()}
        if self._sheet.tab is not None:
            files["gradebook.xlsx"] = self.as_workbook(original)
        return files

    def as_csv(self) -> bytes:
        """With commas, in UTF-8 and from the header down, which is how the platforms take it."""
        rows = list(self._sheet.rows)
        if self._roster.kind != "plain":  # An empty cell might erase a mark given by hand.
            rows = [row for row in rows if (row, self.column) in self._cells]
        columns = self._upload_columns()
        table = [[self._text(row, at) for at in columns] for row in (self._sheet.header_row, *rows)]
        return csv_text(table).encode("utf-8-sig")

    def _upload_columns(self) -> list[int]:
        kind, sheet = self._roster.kind, self._sheet
        if kind not in IDENTITY_COLUMNS:
            return list(range(self._width))
        named = filter(None, [self._roster.options.id_column])
        identity = sheet.columns(*IDENTITY_COLUMNS[kind], *named, whole_title=True)
        return [*sorted(set(identity)), self.column, *sheet.columns("End-of-Line Indicator")]

    def _text(self, row: int, column: int) -> str:
        own = self._sheet.header if row == self._sheet.header_row else self._sheet.rows[row]
        cell = self._cells.get((row, column), own[column] if column < len(own) else "")
        if not isinstance(cell, str):
            return number(cell)
        return without_formula(cell)

    def as_workbook(self, original: Path) -> bytes:
        book = open_workbook(original, self._roster.options.file, values_only=False)
        for (row, column), value in self._cells.items():
            book.worksheets[self._sheet.tab].cell(row, column + 1, value)
        book.save(data := io.BytesIO())
        return data.getvalue()
