"""Who is in the class, and which column takes their marks."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from autograder.errors import CourseError
from autograder.grading.gradebook.sheet import Sheet, plain, read_sheet
from autograder.grading.intake.names import NUMBERED, Platform
from autograder.grading.store import RosterOptions
from autograder.report.text import harmless

# Ids that mean the same everywhere, best first. Canvas's and Moodle's own numbers do not.
IDS = (
    *("student id", "student number", "student no", "学号", "SIS User ID", "ID number", "sid"),
    *("username", "SIS Login ID", "login", "user id", "id", "email", "email address", "student"),
)
NAMES = ("name", "full name", "student name", "姓名", "student")
TIMES = ("Last modified (submission)", "submitted")
CANVAS_ASSIGNMENT = re.compile(r"(.*?) ?[(（]\d+[)）]\s*")
ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


@dataclass(frozen=True)
class Person:
    row: int
    student: str  # The id that the download would give.
    name: str
    ids: tuple[str, ...]  # All that the row has.
    submitted: str


def read_roster(path: Path, options: RosterOptions, platform: Platform = "folders") -> "Roster":
    titles = {
        plain(t) for t in ([options.id_column] if options.id_column else [*IDS, "Identifier"])
    }

    def is_header(row: list[str]) -> bool:
        return not titles.isdisjoint(map(plain, row))

    if (sheet := read_sheet(path, options.file, is_header, options.encoding)) is None:
        wanted = options.id_column or "student id, id, username, email or 学号"
        raise CourseError(
            f"{options.file} has no header with a column called {wanted}. "
            "Name the column of ids with --id-column."
        )
    return Roster(sheet, options, platform)


def key(student: str) -> str:
    """Spreadsheets drop an id's leading zeros, or add `.0`; people type it in either case."""
    text = unicodedata.normalize("NFKC", student).strip().casefold()
    return re.sub(r"^0+(?=\d+$)", "", re.sub(r"(?<=\d)\.0$", "", text))


@dataclass(frozen=True)
class Roster:
    sheet: Sheet
    options: RosterOptions
    platform: Platform  # Of the download that it goes with.

    @cached_property
    def kind(self) -> Literal["canvas", "moodle", "plain"]:
        titles = self.sheet.titles
        # A roster of one's own may have Student, ID and Section too.
        exported = self._canvas_assignments or self.sheet.columns("SIS User ID", "SIS Login ID")
        if {"student", "id", "section"} <= {*titles} and exported:
            return "canvas"
        return "moodle" if {"identifier", "grade"} <= {*titles} or self._is_translated else "plain"

    @cached_property
    def _is_translated(self) -> bool:
        """Whether it is Moodle's worksheet in another language, with its two columns named."""
        ids = self.sheet.column(self.options.id_column) if self.options.id_column else None
        if self.platform != "moodle" or ids is None or not self.options.column:
            return False
        return all(re.fullmatch(r"\D+\d+", row[ids].strip()) for row in self.sheet.rows.values())

    @property
    def ids(self) -> set[str]:
        columns = self._id_columns
        return {row[at].strip() for row in self.sheet.rows.values() for at in columns}

    def check(self, assignment: str | None) -> None:
        """Raise now whatever would stop the gradebook from being filled in."""
        column = self.mark_column(assignment)
        for person in self.people:
            self.maximum(person.row, column)

    @cached_property
    def people(self) -> list[Person]:
        columns, seen, people = self._matching_columns, dict[str, int](), []
        for number, row in self.sheet.rows.items():
            own = [self._id(number, at) for at in columns]
            if own[0] and seen.setdefault(own[0], number) != number:
                raise self._error(number, f"{own[0]} is also in row {seen[own[0]]}.")
            if any(own):
                ids = dict.fromkeys([*own, *(row[at].strip() for at in self._id_columns)])
                first, *rest = map(harmless, filter(None, ids))
                name = self._cell(row, *NAMES) or self._both_names(row)
                people.append(
                    Person(number, first, harmless(name), (first, *rest), self._cell(row, *TIMES))
                )
            elif self.kind != "canvas":  # Its export has rows of points and of posting policies.
                raise self._error(number, f"it has no {self.sheet.header[columns[0]]}.")
        if not people:
            raise CourseError(f"{self.options.file} lists no students.")
        return people

    def match(self, students: Iterable[str]) -> dict[str, Person]:
        """Each student's row. An id that fits several rows has none."""
        columns = self._matching_columns
        exact, loose = defaultdict(set), defaultdict(set)
        for person in self.people:
            for text in filter(None, (self._id(person.row, at) for at in columns)):
                exact[text].add(person)
                loose[key(text)].add(person)
        matches = {}
        for student in students:
            number = match[1] if (match := NUMBERED.fullmatch(student)) else student
            if len(rows := exact[student] or loose[key(student)] or loose[key(number)]) == 1:
                matches[student] = next(iter(rows))
        return matches

    def mark_column(self, assignment: str | None) -> int | None:
        """None if one has to be added."""
        if self.kind == "canvas":
            return self._canvas_column(assignment)
        if self.kind == "moodle":
            if (grade := self.sheet.column(self.options.column or "Grade")) is None:
                raise CourseError(f"{self.options.file} has no column {self.options.column!r}.")
            return grade
        column = self.sheet.column(self.mark_title(assignment))
        if column in self._id_columns:
            raise CourseError(f"{self.options.file}: {self.mark_title(assignment)} holds the ids.")
        return column

    def mark_title(self, assignment: str | None) -> str:
        return self.options.column or assignment or "mark"

    def maximum(self, number: int, column: int | None) -> float | None:
        """What the platform takes the mark of this row to be out of."""
        if self.kind == "canvas":
            number = self._points_row
            column = column if number else None
        elif column is not None and self._is_translated:
            column = column + 1 if column + 1 < len(self.sheet.header) else None
        else:
            column = self.sheet.column("Maximum grade")
        if column is None or not (text := self.sheet.rows[number][column].strip()):
            return None
        if not re.fullmatch(r"\d+([.,]\d{1,2}|\.\d+)?", text):
            raise self._error(number, f"the maximum, {text!r}, is not a plain number.")
        return float(text.replace(",", ".")) or None

    @cached_property
    def _points_row(self) -> int:
        """`Points Possible`, in any language: the row of numbers above the first student."""
        for number, row in self.sheet.rows.items():
            if self._cell(row, "ID"):
                break
            if any(row[at].strip()[:1].isdecimal() for at in self._canvas_assignments):
                return number
        return 0

    @cached_property
    def _canvas_assignments(self) -> dict[int, str]:
        matches = map(CANVAS_ASSIGNMENT.fullmatch, self.sheet.header)
        return {at: match[1] for at, match in enumerate(matches) if match}

    def _canvas_column(self, assignment: str | None) -> int | None:
        header, own = self.sheet.header, self._canvas_assignments
        wanted = plain(self.mark_title(assignment))
        fitting = [at for at in own if plain(own[at]) == wanted] or self.sheet.columns(wanted)
        if len(fitting) == 1 or not own:
            return next(iter(fitting), None)
        rows = [row for row in self.sheet.rows.values() if self._cell(row, "ID")]
        if len(own) == 1 and not self.options.column and not any(r[min(own)].strip() for r in rows):
            return min(own)
        titles = ", ".join(header[at] for at in own)
        raise CourseError(f"Which column of {self.options.file}? Name one with --column: {titles}")

    @cached_property
    def _id_columns(self) -> list[int]:
        columns = self.sheet.columns(*filter(None, [self.options.id_column]), *IDS)
        return [at for at in columns if self.kind != "canvas" or at != self.sheet.column("Student")]

    @cached_property
    def _matching_columns(self) -> list[int]:
        """A platform's own numbers are never matched with others: they may be somebody else's."""
        if self.options.id_column:
            return self.sheet.columns(self.options.id_column)
        if self.platform == "moodle":
            columns, remedy = self.sheet.columns("Identifier"), "the grading worksheet"
        elif self.platform == "canvas":
            columns, remedy = self.sheet.columns("Canvas ID", "ID")[:1], "Canvas's gradebook export"
        else:
            canvas = self.sheet.column("ID") if self.kind == "canvas" else None
            columns, remedy = [at for at in self._id_columns if at != canvas], "a list of their ids"
        if not columns:
            raise CourseError(
                f"{self.options.file} has no column with the ids that the submissions carry. "
                f"Use {remedy}, or name the column with --id-column."
            )
        return columns

    def _id(self, number: int, column: int) -> str:
        text = self.sheet.rows[number][column].strip()
        if ROUNDED.fullmatch(text):
            raise self._error(number, f"a spreadsheet rounded the id to {text}. Export it afresh.")
        # `Participant 5512`, in the teacher's language.
        return re.sub(r"^\D+", "", text) if self.platform == "moodle" else text

    def _cell(self, row: list[str], *titles: str) -> str:
        return "" if (at := self.sheet.column(*titles)) is None else row[at].strip()

    def _both_names(self, row: list[str]) -> str:
        return f"{self._cell(row, 'first name')} {self._cell(row, 'last name')}".strip()

    def _error(self, number: int, problem: str) -> CourseError:
        return CourseError(f"{self.options.file}, row {number}: {problem}")
