"""Reading back the marking sheets that assistants have filled in."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from autograder.classroom.amendments.adjusting import store_adjustments
from autograder.classroom.gradebook import titles
from autograder.classroom.gradebook.sheet import Sheet, read_number, read_sheet, titled
from autograder.classroom.reports.marking_sheet import SHEET, version_of
from autograder.classroom.storage.formats import Adjustment
from autograder.classroom.totals.graded_class import GradedClass
from autograder.classroom.totals.marks import StudentMarks
from autograder.common.errors import CourseError
from autograder.common.messages import message, placed, translated
from autograder.common.text import harmless, listing, number
from autograder.common.wording import either, worded

MOST_PROBLEMS = 20  # That one refusal lists.


@dataclass(frozen=True)
class Entry:
    """One mark on a sheet."""

    value: float
    comment: str  # That of its row.
    marker: str
    place: str  # The sheet and the row.


@dataclass
class SheetReader:
    """Gathers the marks of several sheets, and all that is wrong with them."""

    graded: GradedClass
    marker: str  # For a row that names none.
    # By student and question.
    entries: dict[tuple[str, str], list[Entry]] = field(default_factory=lambda: defaultdict(list))
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def read(self, path: Path, encoding: str | None) -> None:
        questions = list(self.graded.run.manual)
        if (sheet := read_sheet(path, str(path), titled(titles.IDS), encoding)) is None:
            raise CourseError(
                message("{path} has no header with a column called student.", path=path)
            )
        columns = {q: at for q in questions if (at := sheet.column_of_marks(q)) is not None}
        if not columns:
            raise CourseError(
                message(
                    "{path} has no column called {questions}.",
                    path=path,
                    questions=either(questions),
                )
            )
        for row in sheet.rows:
            place = worded("{path}, row {row}", path=path, row=row)
            try:
                self._read_row(sheet, row, columns, place)
            except CourseError as error:
                self.problems.append(str(placed(place, error)))

    def _read_row(self, sheet: Sheet, row: int, columns: dict[str, int], place: str) -> None:
        filled = {name: text for name, at in columns.items() if (text := sheet.cell(row, at))}
        comment = _comment(sheet, row)
        if not filled:
            if comment:
                self.notes.append(
                    worded(
                        "{place}: It has no mark, so its comment is not kept: {comment}",
                        place=place,
                        comment=comment,
                    )
                )
            return
        student = self.graded.student(sheet.cell(row, sheet.column("student", *titles.IDS)))
        if version := sheet.cell(row, sheet.column("version")):
            self._require_same_work(student, version)
        marker = harmless(sheet.cell(row, sheet.column(*titles.MARKER))) or self.marker
        for question, text in filled.items():
            value, points = read_number(text), self.graded.run.manual[question]
            if value is None or value > points:
                raise CourseError(
                    message(
                        "{question} is {text}. Give from 0 to {points}.",
                        question=question,
                        text=repr(text),
                        points=number(points),
                    )
                )
            self.entries[student, question].append(Entry(value, comment, marker, place))

    def _require_same_work(self, student: str, version: str) -> None:
        ours, theirs = self.graded.run.assignment, version.rpartition(" ")[0]
        if theirs != ours:
            raise CourseError(
                message(
                    "It is from the sheet of {theirs}, not that of {ours}.",
                    theirs=theirs or version,
                    ours=ours,
                )
            )
        if version != version_of(self.graded, self.graded.marks(student)):
            raise CourseError(
                message(
                    "Other work of {student} has arrived since this sheet was written. Look at "
                    "it, and then empty the row's `version`.",
                    student=student,
                )
            )


def take_hand_marks(
    graded: GradedClass, paths: Sequence[Path], marker: str, encoding: str | None, replace: bool
) -> list[str]:
    """Store every new mark or, if anything is wrong, none. Return lines that say what was done."""
    if not graded.run.manual:
        raise CourseError(
            message(
                "No question here is marked by hand. Give the assignment `manual`, and grade again."
            )
        )
    reader = SheetReader(graded, marker)
    for path in paths:
        reader.read(path, encoding)
    new = []
    for (student, question), entries in reader.entries.items():
        try:
            new += _merged(graded.marks(student), question, entries, replace)
        except CourseError as error:
            reader.problems.append(f"{student}, {question}: {error}")
    if reader.problems:
        raise CourseError(
            message("No mark was stored.{problems}", problems=_as_lines(reader.problems))
        )
    store_adjustments(graded, new)
    if graded.store.folder / SHEET in map(Path.resolve, paths):
        # It was filled in where it lay. Now that it is read, a new one may take its place.
        graded.store.keep_copy(graded.store.folder / SHEET)
        (graded.store.folder / SHEET).unlink()
    students = sorted({adjustment.student for adjustment in new})
    news = (
        worded("New marks: {count}, for {students}.", count=len(new), students=listing(students))
        if new
        else translated("No mark is new.")
    )
    return [*(worded("note: {note}", note=note) for note in reader.notes), news]


def _merged(
    marks: StudentMarks, question: str, entries: list[Entry], replace: bool
) -> list[Adjustment]:
    """The adjustment that these entries agree on, unless it is stored already."""
    first = entries[0]
    if any(entry.value != first.value for entry in entries):
        given = (
            worded("{value} in {place}", value=number(entry.value), place=entry.place)
            for entry in entries
        )
        raise CourseError(
            message("The marks conflict: {given}. Empty one of them.", given="; ".join(given))
        )
    (stored,) = (mark for mark in marks.hand_marks if mark.question == question)
    if stored.score not in (None, first.value) and not replace:
        raise CourseError(
            message(
                "The marks conflict: {score} is stored, and {place} has {value}. Empty that cell, "
                "or give --replace.",
                score=number(stored.score),
                place=first.place,
                value=number(first.value),
            )
        )
    comment = "\n".join(dict.fromkeys(entry.comment for entry in entries if entry.comment))
    if stored.score == first.value and set(comment.splitlines()) <= set(marks.comments):
        return []
    student, basis = marks.record.student, marks.basis(question)
    return [Adjustment(student, "mark", first.value, comment, question, False, basis, first.marker)]


def _comment(sheet: Sheet, row: int) -> str:
    return harmless(sheet.cell(row, sheet.column(*titles.REMARKS)).replace("\r\n", "\n"))


def _as_lines(problems: list[str]) -> str:
    more = len(problems) - MOST_PROBLEMS
    shown = problems[:MOST_PROBLEMS] + ([worded("And {more} more.", more=more)] if more > 0 else [])
    return "".join(f"\n  {problem}" for problem in shown)
