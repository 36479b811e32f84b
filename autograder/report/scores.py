"""scores.csv: a row for each student and exercise."""

import csv
import io
from collections.abc import Mapping
from pathlib import Path

from autograder.files import write_atomically
from autograder.report.text import harmless, number
from autograder.results import ExerciseResult

COLUMNS = ["student", "topic", "exercise", "status", "score", "points", "diagnosis"]


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return "'" * cell.lstrip().startswith(("=", "+", "-", "@")) + harmless(cell)


def write_scores(path: Path, marks: Mapping[str, list[ExerciseResult]]) -> None:
    table = csv.writer(text := io.StringIO())
    table.writerow([*COLUMNS, "optional", "note"])
    for student in sorted(marks):
        for r in marks[student]:
            mark = [r.topic, r.exercise, r.status, number(r.score), number(r.points)]
            optional = "yes" if r.optional else "no"
            table.writerow(
                [as_text(student), *mark, as_text(r.diagnosis), optional, as_text(r.note)]
            )
    # Excel reads UTF-8 only after a byte-order mark.
    write_atomically(path, text.getvalue().encode("utf-8-sig"))
