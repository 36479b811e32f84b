"""scores.csv has a row for each student and exercise, and totals.csv one for each student."""

import csv
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from autograder.files import drafting
from autograder.grading import late
from autograder.grading.marks import Marks, describe
from autograder.report.text import harmless, number

COLUMNS = ["student", "topic", "exercise", "status", "score", "points", "diagnosis"]
SCORES = [*COLUMNS, "optional", "note", "adjusted_score"]
TOTALS = [
    *("student", "name", "status", "total", "points", "raw"),
    *("submitted", "days_late", "late_penalty", "adjustments", "note"),
]


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return "'" * cell.lstrip().startswith(("=", "+", "-", "@")) + harmless(cell)


@contextmanager
def score_tables(folder: Path) -> Iterator[Callable[[Marks], None]]:
    """Gives a function that adds a student. The old files stay until the new ones are whole."""
    with (
        _table(folder / "scores.csv", SCORES) as scores,
        _table(folder / "totals.csv", TOTALS) as totals,
    ):

        def add(marks: Marks) -> None:
            for row in _score_rows(marks):
                scores(row)
            totals(_total_row(marks))

        yield add


@contextmanager
def _table(path: Path, header: list[str]) -> Iterator[Callable[[list[str]], object]]:
    # Excel reads UTF-8 only after a byte-order mark.
    with drafting(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        add = csv.writer(file).writerow
        add(header)
        yield add


def _score_rows(marks: Marks) -> Iterator[list[str]]:
    student = as_text(marks.record.student)
    for r in marks.results:
        mark = [r.topic, r.exercise, r.status, number(r.score), number(r.points)]
        adjusted = number(override.value) if (override := marks.override(r)) else ""
        optional = "yes" if r.optional else "no"
        yield [student, *mark, as_text(r.diagnosis), optional, as_text(r.note), adjusted]


def _total_row(marks: Marks) -> list[str]:
    record, total, lateness = marks.record, marks.total, marks.lateness
    return [
        *(as_text(record.student), as_text(record.name), total.status),
        *(number(total.value), number(total.points), number(marks.raw) * marks.handed_in),
        late.shown(lateness.time, marks.due) if lateness.time else "",
        *(number(value) * marks.handed_in for value in (lateness.days, marks.penalty)),
        as_text("; ".join(map(describe, marks.adjustments))),
        as_text(" ".join(marks.doubts)),
    ]
