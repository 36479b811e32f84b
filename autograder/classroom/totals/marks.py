"""From raw marks to a student's total. The penalty and the adjustments go on top, unstored."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from autograder.classroom.storage.formats import Adjustment, Basis, Question, Record, Work
from autograder.classroom.storage.store import sha256
from autograder.classroom.totals.combining import doubts_of
from autograder.classroom.totals.late import Lateness, penalty_percent
from autograder.classroom.totals.scoring import results_of
from autograder.common.errors import CourseError
from autograder.common.messages import Message, message, translated
from autograder.common.results import ExerciseResult, counted
from autograder.common.text import number
from autograder.common.wording import in_turn, worded
from autograder.course.assignments import LatePolicy

CONFIRM = message("Give the adjustment again to confirm it, or --undo it.")
ACCEPT = message("Mend that and grade again, or take it with `mlcourse settle STUDENT --as-is`.")
CHOOSE = message("Choose one with `mlcourse settle STUDENT --file NAME`.")


@dataclass(frozen=True, slots=True)
class Total:
    """A student's mark for the whole assignment."""

    status: Literal["graded", "ungraded", "nothing handed in", "excused"]
    value: float | None
    points: float
    sentence: Message  # The total in words, for the student.


@dataclass(frozen=True, slots=True)
class HandMark:
    """One student's mark for a question that a person marks."""

    question: str
    score: float | None  # None while it waits to be marked, or to be confirmed.
    points: float
    comment: str = ""  # For the student.
    doubt: str = ""  # Why a mark that was given no longer counts.


@dataclass
class StudentMarks:
    """One student's scores, penalty and total, which every report reads."""

    record: Record  # All that they handed in, under their own id and name.
    questions: list[Question]
    policy: LatePolicy
    timing: Lateness  # As the download and the roster have it, before any adjustment.
    adjustments: list[Adjustment]
    owner_doubt: str = ""  # Why other work may be theirs as well.
    manual: Mapping[str, float] = field(default_factory=dict)  # Points, by hand-marked question.
    is_excused_in_roster: bool = False

    @cached_property
    def results(self) -> list[ExerciseResult]:
        """What the checks gave, one for each question."""
        return results_of(self.record, self.questions)

    @cached_property
    def works(self) -> dict[str, Work]:
        topics = {question.topic for question in self.questions}
        return {topic: work for topic, work in self.record.works.items() if topic in topics}

    @property
    def handed_in(self) -> bool:
        return self.record.is_handed_in

    @cached_property
    def counted(self) -> list[ExerciseResult]:
        return counted(self.results)

    @cached_property
    def points(self) -> float:
        return round(sum(result.points for result in self.counted) + sum(self.manual.values()), 2)

    @cached_property
    def raw(self) -> float | None:
        """The sum of what the checks gave."""
        return _sum([result.score for result in self.counted])

    @cached_property
    def work_hash(self) -> str:
        """One hash for all the code and all the documents."""
        code = [work.sha256 for work in self.works.values()]
        documents = [document.sha256 for document in self.record.documents]
        return sha256("".join(sorted(code + documents)))

    def basis(self, exercise: str) -> Basis:
        """How an exercise or a question stands now or, given an empty name, the total."""
        if not exercise:
            return Basis(self.work_hash, self.raw, self.points)
        if exercise in self.manual:
            return Basis(self.work_hash, None, self.manual[exercise])
        result = self.result(exercise)
        work = self.works.get(result.topic) or Work()
        return Basis(work.sha256, result.score, result.points)

    def result(self, exercise: str) -> ExerciseResult:
        """What the checks gave for TOPIC.EXERCISE."""
        for question, result in zip(self.questions, self.results, strict=True):
            if question.name == exercise:
                return result
        raise CourseError(
            message(
                "{student} was not graded on {exercise}.",
                student=self.record.student,
                exercise=exercise,
            )
        )

    def override(self, result: ExerciseResult) -> Adjustment | None:
        """The adjustment that sets this exercise's score."""
        return self._latest("set", f"{result.topic}.{result.exercise}")

    def score(self, result: ExerciseResult) -> float | None:
        """The score that counts. One set by hand keeps its share, if the points have changed."""
        if (override := self.override(result)) is None:
            return result.score
        return None if self._why_outdated(override) else _rescaled(override, result.points)

    @cached_property
    def hand_marks(self) -> list[HandMark]:
        return [self._hand_mark(question, points) for question, points in self.manual.items()]

    def _hand_mark(self, question: str, points: float) -> HandMark:
        if (given := self._latest("mark", question)) is None:
            return HandMark(question, None, points)
        if doubt := self._why_outdated(given):
            return HandMark(question, None, points, given.reason, doubt)
        return HandMark(question, _rescaled(given, points), points, given.reason)

    @property
    def comments(self) -> list[str]:
        """The lines of what the markers wrote, each once, although it goes with several marks."""
        lines = (line for mark in self.hand_marks for line in mark.comment.splitlines())
        return list(dict.fromkeys(lines))

    @property
    def waiting_for(self) -> list[str]:
        """The questions that somebody has to mark before there can be a total."""
        if self.total.status != "ungraded" or self.total_was_set:
            return []
        return [mark.question for mark in self.hand_marks if mark.score is None]

    @cached_property
    def earned(self) -> float | None:
        """The sum of the scores, with those that were set or marked by hand."""
        scores = [self.score(result) for result in self.counted]
        return _sum(scores + [mark.score for mark in self.hand_marks])

    @property
    def corrections(self) -> list[Adjustment]:
        """The adjustments, apart from the marks of questions."""
        return [adjustment for adjustment in self.adjustments if adjustment.kind != "mark"]

    def _latest(self, kind: str, exercise: str = "") -> Adjustment | None:
        """The newest adjustment of a kind to an exercise or, given no exercise, to the total."""
        fitting = (a for a in reversed(self.adjustments) if a.kind == kind)
        return next((a for a in fitting if a.exercise == exercise), None)

    def _why_outdated(self, adjustment: Adjustment) -> str:
        """Why an adjustment may no longer be what the instructor meant, if there is a reason."""
        then, now = adjustment.basis, self.basis(adjustment.exercise)
        is_waiver = adjustment.kind == "days_late" and adjustment.value == 0
        if then is None or is_waiver:
            return ""
        change, points = what_changed(adjustment), number(now.points)
        if then.work != now.work:
            reason = worded("{change}, but other work has arrived.", change=change)
        elif adjustment.kind in ("days_late", "mark"):
            return ""
        elif adjustment.exercise and adjustment.value > then.points:
            reason = worded(
                "{change}, but the exercise is worth only {points}.", change=change, points=points
            )
        elif not adjustment.exercise and then.points != now.points:
            before = number(then.points)
            reason = worded(
                "{change}, but the maximum has gone from {before} to {points}.",
                change=change,
                before=before,
                points=points,
            )
        elif _is_overtaken(adjustment.value, then, now):
            reason = worded(
                "{change}, but the checks now give more, {score} of {points}.",
                change=change,
                score=number(now.score),
                points=points,
            )
        else:
            return ""
        return in_turn([reason, CONFIRM])

    @cached_property
    def lateness(self) -> Lateness:
        if (stated := self._latest("days_late")) is None:
            return self.timing
        doubt = self._why_outdated(stated)
        return Lateness(None if doubt else stated.value, self.timing.time, self.timing.due, doubt)

    @property
    def percent_off(self) -> float | None:
        if self.lateness.days is None:
            return None if self.policy.costs else 0
        return penalty_percent(self.lateness.days, self.policy)

    @property
    def penalty(self) -> float | None:
        if self.earned is None or self.percent_off is None:
            return None
        return round(self.earned * self.percent_off / 100, 2)

    @property
    def total_was_set(self) -> bool:
        return self._latest("set") is not None

    @property
    def is_excused(self) -> bool:
        return self.is_excused_in_roster or self._latest("excuse") is not None

    @cached_property
    def total(self) -> Total:
        if self.is_excused:
            return Total(
                "excused", None, self.points, message("Excused: it is left out of your grade.")
            )
        if not self.handed_in and all(a.kind == "days_late" for a in self.adjustments):
            return Total("nothing handed in", None, self.points, message("Nothing was handed in."))
        if (value := self._adjusted_total()) is None:
            return Total("ungraded", None, self.points, message("Not graded yet."))
        facts = {"score": number(value), "points": number(self.points)}
        sentence = message("{score} of {points} points.", **facts)
        if self.percent_off and not self.total_was_set:
            sentence = message(
                "{score} of {points} points, after {percent}% off for lateness.",
                percent=number(self.percent_off),
                **facts,
            )
        return Total("graded", value, self.points, sentence)

    def _adjusted_total(self) -> float | None:
        if self._total_doubts:
            return None
        value = None if self.earned is None or self.penalty is None else self.earned - self.penalty
        for adjustment in self.adjustments:
            if adjustment.kind == "set" and not adjustment.exercise:
                value = adjustment.value
            elif adjustment.kind == "add" and value is not None:
                room = math.inf if adjustment.extra_credit else max(0.0, self.points - value)
                value += min(adjustment.value, room)
        return None if value is None else max(0.0, round(value, 2))

    @cached_property
    def _total_doubts(self) -> list[str]:
        """What makes the total uncertain, however certain each score may be."""
        if stated := self._latest("set"):
            return [reason] if (reason := self._why_outdated(stated)) else []
        doubts = [self.owner_doubt] if self.owner_doubt else []
        has_code = any(work.source for work in self.works.values())
        scores = [(self.score(result), result.points) for result in self.counted]
        is_short = any(score is not None and score < points for score, points in scores)
        if has_code and is_short and all(score is not None for score, _ in scores):
            doubts += [
                worded("{why} It may hold other work. {advice}", why=why, advice=ACCEPT)
                for why in self.record.unread[:1]
            ]
        return doubts

    @property
    def doubts(self) -> list[str]:
        """What the instructor still has to settle."""
        if self.is_excused:
            return []
        if self.total_was_set:
            return self._total_doubts
        doubts = [self._why_blank(result) for result in self.results if self.score(result) is None]
        doubts += [mark.doubt for mark in self.hand_marks if mark.doubt]
        if self.percent_off is None:
            doubts.append(self.lateness.doubt)
        return list(dict.fromkeys([*self._total_doubts, *doubts]))

    @property
    def reasons_for_blank(self) -> list[str]:
        return [
            *self.doubts,
            *(
                worded("{question} waits for its mark.", question=question)
                for question in self.waiting_for
            ),
        ]

    def _why_blank(self, result: ExerciseResult) -> str:
        if override := self.override(result):
            return self._why_outdated(override)
        work = self.works.get(result.topic)
        if work and work.rivals:
            return in_turn([result.note, CHOOSE])
        if self.owner_doubt and not self.record.topics:
            return self.owner_doubt
        can_be_accepted = result.note in doubts_of(self.record)
        return in_turn([result.note, ACCEPT]) if can_be_accepted else str(result.note)


def what_changed(adjustment: Adjustment) -> str:
    value = number(adjustment.value)
    if adjustment.kind == "set" and adjustment.exercise:
        return worded("{exercise} set to {value}", exercise=adjustment.exercise, value=value)
    if adjustment.kind == "set":
        return worded("Total set to {value}", value=value)
    if adjustment.kind == "mark":
        return worded("{exercise} marked {value}", exercise=adjustment.exercise, value=value)
    if adjustment.kind == "excuse":
        return translated("Excused")
    if adjustment.kind == "days_late":
        return worded("Days late set to {value}", value=value)
    return worded("{points} points", points=f"+{value}" if adjustment.value >= 0 else value)


def describe(adjustment: Adjustment) -> str:
    change, reason = what_changed(adjustment), adjustment.reason
    return worded("{change}: {reason}", change=change, reason=reason) if reason else change


def _rescaled(adjustment: Adjustment, points: float) -> float:
    out_of = adjustment.basis.points if adjustment.basis else points
    return min(points, round(adjustment.value * points / out_of, 2))


def _is_overtaken(value: float, then: Basis, now: Basis) -> bool:
    """Whether a score that was raised by hand is now lower than what the checks give."""
    rounding = 0.011
    return (then.score or 0) <= value < ((now.score or 0) - rounding) * then.points / now.points


def _sum(scores: list[float | None]) -> float | None:
    return None if None in scores else round(sum(score or 0 for score in scores), 2)
