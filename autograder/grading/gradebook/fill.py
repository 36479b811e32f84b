"""Writing the marks into the roster."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from autograder.grading.gradebook.roster import Roster
from autograder.grading.gradebook.sheet import open_workbook
from autograder.grading.marks import Total
from autograder.report.text import number

OUR_COMMENT = "mlcourse: "
# Moodle's `-` and a negative mark are no formulas.
FORMULA = re.compile(r"\s*([=@]|[+-].*[A-Za-z])", re.DOTALL)

Cells = dict[tuple[int, int], str | float]  # By row and column.


class Gradebook:
    """A row without a mark stays as it was: an empty cell might erase one given by hand."""

    def __init__(self, roster: Roster, assignment: str | None, totals: Mapping[int, Total]) -> None:
        self._roster, self._sheet = roster, roster.sheet
        self._width = len(roster.sheet.header)
        self._cells: Cells = {}
        self.scaled_to: set[float] = set()
        existing = roster.mark_column(assignment)
        title = roster.mark_title(assignment)
        column = self._add(title) if existing is None else existing
        for row, total in totals.items():
            excused = existing is not None and self._sheet.rows[row][column].strip().upper() == "EX"
            if total.value is not None and not excused:
                self._cells[row, column] = self._scaled(total, roster.maximum(row, existing))
        self._cells |= self._comments(title, totals)

    def _add(self, title: str) -> int:
        self._cells[self._sheet.header_row, self._width] = title
        self._width += 1
        return self._width - 1

    def _scaled(self, total: Total, maximum: float | None) -> float:
        assert total.value is not None
        if maximum is None:
            return total.value
        self.scaled_to |= {maximum} - {total.points}
        value = round(total.value * maximum / total.points, 2)
        return min(value, maximum) if self._roster.kind == "moodle" else value  # It skips more.

    def _comments(self, title: str, totals: Mapping[int, Total]) -> Cells:
        """Canvas has no place for them: it would take a new column for an assignment."""
        if self._roster.kind == "plain":
            column = self._sheet.column(f"{title} status") or self._add(f"{title} status")
            return {(row, column): total.status for row, total in totals.items()}
        if (found := self._sheet.column("Feedback comments")) is None:
            return {}
        return {
            (row, found): OUR_COMMENT + total.sentence
            for row, total in totals.items()
            if total.status != "ungraded"
            and OUR_COMMENT.startswith(self._sheet.rows[row][found].strip()[: len(OUR_COMMENT)])
        }

    def as_csv(self) -> bytes:
        """With commas, in UTF-8 and from the header down, which is how the platforms take it."""
        csv.writer(text := io.StringIO()).writerows(self._rows())
        return text.getvalue().encode("utf-8-sig")

    def _rows(self) -> Iterator[list[str]]:
        for row, own in {self._sheet.header_row: self._sheet.header, **self._sheet.rows}.items():
            padded = own + [""] * (self._width - len(own))
            yield [_text(self._cells.get((row, at), cell)) for at, cell in enumerate(padded)]

    def as_workbook(self, original: Path) -> bytes:
        book = open_workbook(original, self._roster.options.file, values_only=False)
        for (row, column), value in self._cells.items():
            book.worksheets[self._sheet.tab].cell(row, column + 1, value)
        book.save(data := io.BytesIO())
        return data.getvalue()


def _text(cell: str | float) -> str:
    return "'" * bool(FORMULA.match(cell)) + cell if isinstance(cell, str) else number(cell)
