"""scores.csv has a row for each student and exercise, and totals.csv one for each student."""

import csv
import io
from collections.abc import Iterable, Iterator

from autograder.classroom.storage.formats import Adjustment
from autograder.classroom.times import shown
from autograder.classroom.totals.marks import StudentMarks, describe, what_changed
from autograder.common.text import csv_text, harmless, number, without_formula
from autograder.common.wording import in_turn

SCORES = [
    *("student", "topic", "exercise", "status", "score", "points", "diagnosis"),
    *("optional", "note", "adjusted_score"),
]
TOTALS = [
    *("student", "name", "status", "total", "points", "raw"),
    *("submitted", "days_late", "late_penalty", "adjustments", "note"),
]
# Excel reads UTF-8 only after a byte-order mark.
ENCODING = "utf-8-sig"


def as_text(cell: str) -> str:
    """A cell that a spreadsheet or a terminal will show, and do nothing more with."""
    return without_formula(harmless(cell))


class ScoreTables:
    """Both tables, which grow by a student at a time."""

    def __init__(self) -> None:
        self._scores, self._totals = io.StringIO(), io.StringIO()
        csv.writer(self._scores).writerow(SCORES)
        csv.writer(self._totals).writerow(TOTALS)

    def add(self, marks: StudentMarks) -> None:
        csv.writer(self._scores).writerows(_score_rows(marks))
        csv.DictWriter(self._totals, TOTALS).writerow(_total_row(marks))

    def scores_csv(self) -> bytes:
        return self._scores.getvalue().encode(ENCODING)

    def totals_csv(self) -> bytes:
        return self._totals.getvalue().encode(ENCODING)


def adjustments_csv(adjustments: Iterable[Adjustment]) -> bytes:
    """Who changed what by hand, and when, oldest first."""
    rows = [["student", "change", "reason", "by", "at"]]
    for own in adjustments:
        cells = (own.student, what_changed(own), own.reason, own.by)
        rows.append([*map(as_text, cells), own.at.isoformat() if own.at else ""])
    return csv_text(rows).encode(ENCODING)


def _score_rows(marks: StudentMarks) -> Iterator[list[str]]:
    student = as_text(marks.record.student)
    for r in marks.results:
        mark = [r.topic, r.exercise, r.status, number(r.score), number(r.points)]
        adjusted = number(marks.score(r)) if marks.override(r) else ""
        optional = "yes" if r.optional else "no"
        diagnosis, note = as_text(r.diagnosis), as_text(str(r.note or ""))
        yield [student, *mark, diagnosis, optional, note, adjusted]
    for hand in marks.hand_marks:
        unmarked = "ungraded" if marks.handed_in else "missing"
        status = unmarked if hand.score is None else "marked"
        mark = ["manual", hand.question, status, number(hand.score), number(hand.points)]
        yield [student, *mark, "", "no", as_text(hand.comment), ""]


def _total_row(marks: StudentMarks) -> dict[str, str]:
    record, total, lateness = marks.record, marks.total, marks.lateness
    row = {
        "student": as_text(record.student),
        "name": as_text(record.name),
        "status": total.status,
        "total": number(total.value),
        "points": number(total.points),
        "submitted": shown(lateness.time, lateness.due) if lateness.time else "",
        "adjustments": as_text("; ".join(map(describe, marks.corrections))),
        "note": as_text(in_turn(marks.reasons_for_blank)),
    }
    if marks.handed_in:
        row["raw"], row["days_late"] = number(marks.raw), number(lateness.days)
        row["late_penalty"] = number(marks.penalty)
    return row
