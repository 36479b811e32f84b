"""Who is in the class, as a roster or a platform's export lists them."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import dropwhile
from pathlib import Path
from typing import Literal

from autograder.classroom.gradebook import titles
from autograder.classroom.gradebook.sheet import Sheet, read_sheet, titled
from autograder.classroom.storage.formats import Platform, RosterOptions
from autograder.classroom.times import CLOCK, looks_like_time
from autograder.classroom.totals.late import RosterTimes
from autograder.common.errors import CourseError
from autograder.common.messages import message, translated
from autograder.common.text import harmless
from autograder.common.wording import either, worded

Kind = Literal["canvas", "moodle", "blackboard", "brightspace", "plain"]

ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
# Moodle adds to a status, as in `Submitted - Extension granted until: Monday, 5 October 2026, ...`.
EXTENSION_IN_STATUS = re.compile(r"(?:: |：)(.+?)(?: - |$)")


@dataclass(frozen=True, eq=False)
class Person:
    """One row of the roster. Two rows are two people, whatever they say."""

    row: int
    student: str  # The id that the reports use.
    name: str
    ids: list[str]  # Those that mean the same everywhere.
    numbers: dict[Platform, str]  # Canvas's or Moodle's own.
    group: str
    times: RosterTimes


def read_roster(
    path: Path, options: RosterOptions, platforms: Collection[Platform] = ()
) -> "Roster":
    """`platforms` are those of the downloads that it goes with."""
    wanted = [options.id_column] if options.id_column else [*titles.IDS, *titles.MOODLE_ID]
    if (sheet := read_sheet(path, options.file, titled(wanted), options.encoding)) is None:
        called = options.id_column or translated("student id, id, username, email or 学号")
        raise CourseError(
            message(
                "{file} has no header with a column called {called}. Name the column of ids with "
                "--id-column.",
                file=options.file,
                called=called,
            )
        )
    roster = Roster(sheet, options, frozenset(platforms))
    first = next(iter(sheet.rows), None)
    # A title that is merged over several columns leaves blanks, which the next row fills in.
    if roster.kind == "plain" and "" in sheet.header and first and roster.is_margin(first):
        return replace(roster, sheet=sheet.with_subtitles(first))
    return roster


def id_key(student: str) -> str:
    """Spreadsheets drop an id's leading zeros, or add `.0`; people type it in either case."""
    text = unicodedata.normalize("NFKC", student).strip().casefold().lstrip("#'")
    return re.sub(r"^0+(?=\d+$)", "", re.sub(r"(?<=\d)\.0$", "", text))


@dataclass(frozen=True)
class Roster:
    """A table of students, and what each of its columns means."""

    sheet: Sheet
    options: RosterOptions
    platforms: frozenset[Platform]

    @cached_property
    def kind(self) -> Kind:
        """Whose export it is, by the columns that only that platform writes."""
        sheet = self.sheet
        # A roster of one's own may have Student, ID and Section too.
        is_exported = self._has_title(titles.CANVAS_ITEM) or sheet.has(*titles.CANVAS_ONLY)
        if is_exported and sheet.has("ID") and sheet.has("Section"):
            return "canvas"
        if self._moodle_column is not None and (self.options.column or sheet.has(*titles.GRADE)):
            return "moodle"
        if sheet.has("End-of-Line Indicator") or self._has_title(titles.BRIGHTSPACE_ITEM):
            return "brightspace"
        return "blackboard" if self._has_title(titles.BLACKBOARD_ITEM) else "plain"

    def _has_title(self, pattern: re.Pattern[str]) -> bool:
        return any(pattern.fullmatch(title) for title in self.sheet.header)

    @cached_property
    def people(self) -> list[Person]:
        people: dict[str, Person] = {}
        for row in self._students_rows:
            if person := self._person(row):
                if (first := people.setdefault(person.student, person)) != person:
                    raise self.error(
                        row,
                        worded(
                            "{student} is also in row {row}.", student=person.student, row=first.row
                        ),
                    )
            elif self.kind != "canvas":  # Its export has rows of points and of posting policies.
                columns = [*self.id_columns, *self._number_columns.values()]
                title = self.sheet.header[columns[0]]
                raise self.error(
                    row,
                    worded(
                        "it has no {title}. If it is no student's row, take it out of a copy.",
                        title=title,
                    ),
                )
        if not people:
            raise CourseError(message("{file} lists no students.", file=self.options.file))
        return list(people.values())

    @property
    def _students_rows(self) -> list[int]:
        """Without what a printed form has above and below them, such as a line for a signature."""
        if self.kind != "plain":
            return list(self.sheet.rows)
        below_the_top = list(dropwhile(self.is_margin, self.sheet.rows))
        return list(dropwhile(self.is_margin, reversed(below_the_top)))[::-1]

    def is_margin(self, row: int) -> bool:
        """Whether a row has no name, in a table whose students have one, and nothing like an id."""
        columns = [*self.id_columns, *self._number_columns.values()]
        has_id = any(re.fullmatch(r"\S*[\d@][^\s:：]*", self.sheet.cell(row, at)) for at in columns)
        return not has_id and not self._name(row) and any(map(self._name, self.sheet.rows))

    @property
    def all_ids(self) -> set[str]:
        columns = [*self.id_columns, *self._number_columns.values()]
        return {cell for column in columns for cell in self.sheet.cells(column)}

    def has_numbers_of(self, platform: Platform) -> bool:
        return platform in self._number_columns

    def error(self, row: int, problem: str) -> CourseError:
        return CourseError(
            message(
                "{file}, row {row}: {problem}", file=self.options.file, row=row, problem=problem
            )
        )

    def _person(self, row: int) -> Person | None:
        ids = [own for column in self.id_columns if (own := self._id(row, column))]
        cells = {platform: self._id(row, at) for platform, at in self._number_columns.items()}
        if "moodle" in cells:  # `Participant 5512`, in the teacher's language.
            cells["moodle"] = re.sub(r"^\D+", "", cells["moodle"])
        numbers = {platform: number for platform, number in cells.items() if number}
        in_use = [number for platform, number in numbers.items() if platform in self.platforms]
        student = next(iter([*in_use, *ids, *numbers.values()]), None)
        if student is None:
            return None
        group = self.sheet.cell(row, self._group_column)
        return Person(row, student, self._name(row), ids, numbers, group, self._times(row))

    def _id(self, row: int, column: int) -> str:
        text = self.sheet.cell(row, column).removeprefix("#")  # Brightspace writes #20260001.
        if ROUNDED.fullmatch(text):
            raise self.error(
                row, worded("a spreadsheet rounded the id to {text}. Export it afresh.", text=text)
            )
        return harmless(text) if re.search(r"\w", text) else ""

    def _name(self, row: int) -> str:
        whole, first, last = (self.sheet.cell(row, column) for column in self._name_columns)
        return harmless(whole or f"{first} {last}".strip())

    @cached_property
    def _name_columns(self) -> list[int | None]:
        kinds = (titles.NAMES, titles.FIRST_NAMES, titles.LAST_NAMES)
        return [self.sheet.column(*kind) for kind in kinds]

    @cached_property
    def _group_column(self) -> int | None:
        return self._named_or_titled(self.options.group_column, titles.GROUPS)

    @cached_property
    def id_columns(self) -> list[int]:
        """Those with ids that mean the same everywhere, the best first."""
        sheet = self.sheet
        columns = dict.fromkeys(sheet.columns(*filter(None, [self.options.id_column]), *titles.IDS))
        others = [self._moodle_column, *sheet.columns("Canvas ID")]
        if self.kind == "canvas":
            others += sheet.columns("ID", "Student")
        elif len(columns) > 1:  # Beside a column of ids, this one holds names.
            others += sheet.columns("Student")
        return [column for column in columns if column not in others]

    @cached_property
    def _number_columns(self) -> dict[Platform, int]:
        """Those with the numbers by which Canvas or Moodle knows each student."""
        canvas = self.sheet.column("ID" if self.kind == "canvas" else "Canvas ID")
        columns: dict[Platform, int | None] = {"canvas": canvas, "moodle": self._moodle_column}
        if canvas is None and "canvas" in self.platforms:
            columns["canvas"] = self.sheet.column(self.options.id_column or "ID")
        return {platform: column for platform, column in columns.items() if column is not None}

    @cached_property
    def _moodle_column(self) -> int | None:
        """The worksheet's column of participants, whose title is in the teacher's language."""
        sheet = self.sheet
        if (titled := sheet.column(*titles.MOODLE_ID)) is not None:
            return titled
        named = sheet.column(self.options.id_column) if self.options.id_column else None
        if named is not None and "moodle" in self.platforms:
            is_worded = all(re.fullmatch(r"\D+\d+", cell) for cell in sheet.cells(named))
            return named if is_worded and named == 0 else None
        return 0 if sheet.rows and all(map(titles.PARTICIPANT.fullmatch, sheet.cells(0))) else None

    @cached_property
    def time_column(self) -> int | None:
        return self._named_or_titled(self.options.time_column, titles.TIMES)

    @cached_property
    def _due_columns(self) -> list[int]:
        if self.options.due_column is None:
            return self.sheet.columns(*titles.DUE_DATES)
        named = self._named_or_titled(self.options.due_column, ())
        return [] if named is None else [named]

    def _named_or_titled(self, named: str | None, known: tuple[str, ...]) -> int | None:
        """The column that an option names, else one with a usual title. An empty name is none."""
        if named is None:
            return self.sheet.column(*known)
        if named and not self.sheet.has(named):
            raise CourseError(
                message("{file} has no column {named}.", file=self.options.file, named=repr(named))
            )
        return self.sheet.column(named) if named else None

    def _times(self, row: int) -> RosterTimes:
        submitted = self.sheet.cell(row, self.time_column)
        dues = [self.sheet.cell(row, column) for column in self._due_columns]
        if self.kind == "moodle":
            status = self.sheet.cell(row, self.sheet.column(*titles.STATUS))
            dues += [text for text in EXTENSION_IN_STATUS.findall(status) if CLOCK.search(text)]
        # Moodle writes a dash where there is no time.
        submitted = submitted if submitted.strip("-") else ""
        dues = [text for text in dues if text.strip("-")]
        others = {self.sheet.header[at]: self.sheet.cell(row, at) for at in self._maybe_due_columns}
        return RosterTimes(submitted, dues, self._why_times_may_be_unread, others)

    @cached_property
    def _why_times_may_be_unread(self) -> str:
        if self.time_column is not None or self.options.time_column is not None:
            return ""
        names = either(repr(self.sheet.header[at]) for at in self._other_time_columns)
        doubt = worded(
            "The roster may give when work came in {names}. Name it with --time-column, or give "
            '"".',
            names=names,
        )
        return doubt if names else ""

    @cached_property
    def _maybe_due_columns(self) -> list[int]:
        """In any language, Moodle puts students' own dates before the column of marks."""
        if self.options.due_column is not None or self.options.time_column == "":
            return []
        if self.kind != "moodle":
            return self._other_time_columns
        grade = self.sheet.column(*filter(None, [self.options.column]), *titles.GRADE)
        return [column for column in self._other_time_columns if column < (grade or 0)]

    @cached_property
    def _other_time_columns(self) -> list[int]:
        """Columns that hold times, and whose titles say nothing that we know."""
        sheet = self.sheet
        known = [self.time_column, *self._due_columns, *sheet.columns(*titles.OTHER_TIMES)]
        unknown = [at for at in range(len(sheet.header)) if at not in known]
        return [at for at in unknown if any(map(looks_like_time, sheet.cells(at)))]
