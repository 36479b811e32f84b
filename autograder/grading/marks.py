"""From raw marks to a student's total. The penalty and the adjustments go on top, unstored."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Literal

from autograder.course.assignments import Assignment, LatePolicy
from autograder.grading import late
from autograder.grading.store import Adjustment, Question, Record, Work
from autograder.report.text import number
from autograder.results import ExerciseResult, Status

SAY_HOW_LATE = "Say how late with `mlcourse adjust --days-late`."


@dataclass(frozen=True, slots=True)
class Total:
    status: Literal["graded", "ungraded", "nothing handed in"]
    value: float | None
    points: float
    sentence: str


@dataclass(frozen=True)
class Lateness:
    days: float | None = 0  # None if that cannot be told.
    time: datetime | None = None
    doubt: str = ""


@dataclass
class Marks:
    """One student's."""

    record: Record
    questions: list[Question]
    assignment: Assignment | None = None
    extension: datetime | None = None
    submitted: str = ""  # The time, as a roster gives it.
    adjustments: list[Adjustment] = field(default_factory=list)

    @cached_property
    def results(self) -> list[ExerciseResult]:
        """Raw, one for each question."""
        stored = {(r.topic, r.exercise): r for w in self.works.values() for r in w.results}
        return [stored.get((q.topic, q.exercise)) or self._unjudged(q) for q in self.questions]

    @cached_property
    def works(self) -> dict[str, Work]:
        topics = {question.topic for question in self.questions}
        return {topic: work for topic, work in self.record.works.items() if topic in topics}

    @property
    def handed_in(self) -> bool:
        return bool(self.record.works or self.record.doubt)

    def _unjudged(self, question: Question) -> ExerciseResult:
        work = self.works.get(question.topic)
        status: Status
        if doubt := work.doubt if work else self.record.doubt:
            status, note = "ungraded", doubt
        elif work:
            status, note = "todo", ""
        else:
            nothing = f"No file holds {question.topic}." if self.handed_in else "Nothing handed in."
            status, note = "missing", nothing
        score = None if doubt else 0.0
        mark = (question.topic, question.exercise, status, score, question.points)
        return ExerciseResult(*mark, question.optional, note=note)

    def override(self, result: ExerciseResult) -> Adjustment | None:
        target = f"{result.topic}.{result.exercise}"
        return next((a for a in reversed(self.adjustments) if a.exercise == target), None)

    def score(self, result: ExerciseResult) -> float | None:
        return override.value if (override := self.override(result)) else result.score

    @cached_property
    def counted(self) -> list[ExerciseResult]:
        return [result for result in self.results if not result.optional] or self.results

    @property
    def points(self) -> float:
        return round(sum(result.points for result in self.counted), 2)

    @property
    def raw(self) -> float | None:
        return _sum([result.score for result in self.counted])

    @cached_property
    def earned(self) -> float | None:
        """With the exercises that were marked by hand."""
        return _sum([self.score(result) for result in self.counted])

    @property
    def due(self) -> datetime | None:
        return self.extension or (self.assignment.due if self.assignment else None)

    @property
    def policy(self) -> LatePolicy:
        return self.assignment.late if self.assignment else LatePolicy()

    @cached_property
    def lateness(self) -> Lateness:
        """That of the latest work that was graded."""
        works: list[Work | Record] = [w for w in self.works.values() if w.source or w.doubt]
        if self.record.doubt and any(q.topic not in self.works for q in self.questions):
            works.append(self.record)
        works = works or [*self.works.values()]
        time = max((w.time for w in works if w.time), default=late.read_time(self.submitted))
        if stated := [a.value for a in self.adjustments if a.kind == "days_late"]:
            return Lateness(stated[-1], time)
        if self.due is None or not self.handed_in:
            return Lateness(0, time)
        if time:
            days = late.days_late(time, self.due, self.policy)
            advice = "Its time has a time zone, so give the due date an offset, such as +08:00."
            return Lateness(days, time, advice if days is None else "")
        if self.submitted.strip("- "):
            return Lateness(None, doubt=f"Cannot read the time {self.submitted!r}. {SAY_HOW_LATE}")
        if any(work.late for work in works):
            return Lateness(None, doubt=f"Canvas says late, but not by how much. {SAY_HOW_LATE}")
        return Lateness()

    @property
    def is_untimed(self) -> bool:
        """Whether lateness would cost, and nothing says when the work came."""
        stated = any(adjustment.kind == "days_late" for adjustment in self.adjustments)
        return self.policy.costs and self.handed_in and self.lateness == Lateness() and not stated

    @property
    def percent_off(self) -> float | None:
        if self.lateness.days is None:
            return None if self.policy.costs else 0
        return late.penalty_percent(self.lateness.days, self.policy)

    @property
    def penalty(self) -> float | None:
        if self.earned is None or self.percent_off is None:
            return None
        return round(self.earned * self.percent_off / 100, 2)

    @cached_property
    def total(self) -> Total:
        value = None if self.earned is None or self.penalty is None else self.earned - self.penalty
        by_hand = [a for a in self.adjustments if a.kind != "days_late"]
        for adjustment in (a for a in by_hand if not a.exercise):
            if adjustment.kind == "set":
                value = adjustment.value
            elif value is not None:
                value += adjustment.value
        if not self.handed_in and not by_hand:
            return Total("nothing handed in", None, self.points, "Nothing was handed in.")
        if value is None:
            return Total("ungraded", None, self.points, "Not graded yet.")
        value = max(0.0, round(value, 2))
        off = f", after {number(self.percent_off)}% off for lateness" * bool(self.percent_off)
        off *= not self.total_was_set
        sentence = f"{number(value)} of {number(self.points)} points{off}."
        return Total("graded", value, self.points, sentence)

    @property
    def total_was_set(self) -> bool:
        return any(a.kind == "set" and not a.exercise for a in self.adjustments)

    @property
    def doubts(self) -> list[str]:
        """What the instructor still has to settle."""
        if self.total_was_set:
            return []
        notes = [result.note for result in self.results if self.score(result) is None]
        return [*dict.fromkeys(notes), *[self.lateness.doubt] * (self.percent_off is None)]


def describe(adjustment: Adjustment) -> str:
    value = number(adjustment.value)
    what = {
        "set": f"{adjustment.exercise or 'Total'} set to {value}",
        "add": f"{'+' * (adjustment.value >= 0)}{value} points",
        "days_late": f"Days late set to {value}",
    }
    return f"{what[adjustment.kind]}: {adjustment.reason}"


def _sum(scores: list[float | None]) -> float | None:
    return None if None in scores else round(sum(score or 0 for score in scores), 2)
