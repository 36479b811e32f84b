"""Which column of a roster takes the marks, and what the platform takes them to be out of."""

import re
from functools import cached_property

from autograder.classroom.gradebook import titles
from autograder.classroom.gradebook.roster import Roster
from autograder.classroom.gradebook.sheet import read_number
from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.common.text import plain
from autograder.common.wording import worded

ITEM_TITLES = {
    "canvas": titles.CANVAS_ITEM,
    "blackboard": titles.BLACKBOARD_ITEM,
    "brightspace": titles.BRIGHTSPACE_ITEM,
}
# A column that shows letters or percentages would misread points.
UNITS_OF_POINTS = ("", "Score", "分数", "Numeric")


class MarkColumn:
    """Making one raises if the roster has no column that can take the assignment's marks."""

    def __init__(self, roster: Roster, assignment: str | None) -> None:
        self._roster, self._sheet, self._file = roster, roster.sheet, roster.options.file
        self.title = roster.options.column or assignment or "mark"
        self.index = self._find()  # None if the column has to be added.

    def _find(self) -> int | None:
        sheet, named = self._sheet, self._roster.options.column
        if self._roster.kind in ITEM_TITLES:
            return self._platforms_item()
        if self._roster.kind == "moodle":
            if sheet.has(*titles.SCALE):
                raise CourseError(
                    message(
                        "{file} is graded on a scale, which cannot take points. In Moodle, set "
                        "the assignment's grade type to Point, and download it again.",
                        file=self._file,
                    )
                )
            if (grade := sheet.column(*([named] if named else titles.GRADE))) is None:
                raise CourseError(
                    message("{file} has no column {named}.", file=self._file, named=repr(named))
                )
            return grade
        column = sheet.column(self.title, whole_title=True)
        if column in self._roster.id_columns:
            raise CourseError(
                message("{file}: {title} holds the ids.", file=self._file, title=self.title)
            )
        return column

    @cached_property
    def _items(self) -> dict[int, re.Match[str]]:
        """The platform's columns of marks."""
        matches = map(ITEM_TITLES[self._roster.kind].fullmatch, self._sheet.header)
        return {column: match for column, match in enumerate(matches) if match}

    def _platforms_item(self) -> int | None:
        items, wanted = self._items, plain(self.title)
        fitting = [column for column, item in items.items() if plain(item["title"]) == wanted]
        fitting = fitting or self._sheet.columns(self.title, whole_title=True)
        if len(fitting) == 1 or not items:
            return next(iter(fitting), None)
        if len(items) == 1 and not self._roster.options.column:
            (only,) = items
            if not any(self._sheet.cell(person.row, only) for person in self._roster.people):
                return only
        offered = ", ".join(self._sheet.header[column] for column in items)
        raise CourseError(
            message(
                "Which column of {file}? Name one with --column: {offered}",
                file=self._file,
                offered=offered,
            )
        )

    def is_excused(self, row: int) -> bool:
        return self._sheet.cell(row, self.index).lower() in titles.EXCUSED

    def maximum(self, row: int) -> float | None:
        """What a mark in this row is out of, if the roster says."""
        if self._roster.kind == "canvas":
            row = self._canvas_points_row
            text = self._sheet.cell(row, self.index) if row else ""
        elif self._roster.kind in ITEM_TITLES:
            row, text = self._sheet.header_row, self._points_in_title()
        else:
            text = self._sheet.cell(row, self._maximum_column)
        if not text:
            return None
        if (maximum := read_number(text)) is None:
            raise self._roster.error(
                row, worded("the maximum, {text}, is not a plain number.", text=repr(text))
            )
        return maximum or None

    def _points_in_title(self) -> str:
        if self.index is None or self.index not in self._items:
            return ""
        item = self._items[self.index]
        if (item["unit"] or "").strip() not in UNITS_OF_POINTS:
            raise CourseError(
                message(
                    "{file}: {item} does not take points. Make it show its score, and export it "
                    "again.",
                    file=self._file,
                    item=item[0],
                )
            )
        return item["points"] or ""

    @cached_property
    def _maximum_column(self) -> int | None:
        sheet = self._sheet
        if sheet.has(*titles.MAXIMUM) or self._roster.kind != "moodle" or sheet.has("Identifier"):
            return sheet.column(*titles.MAXIMUM)
        # In any language, Moodle puts the maximum or the scale just after the mark.
        assert self.index is not None
        return self.index + 1 if self.index + 1 < len(sheet.header) else None

    @cached_property
    def _canvas_points_row(self) -> int:
        """`Points Possible`, in any language: the row of numbers above the first student."""
        above = (row for row in self._sheet.rows if row < self._roster.people[0].row)
        for row in above:
            if any(self._sheet.cell(row, column)[:1].isdecimal() for column in self._items):
                return row
        return 0
