"""Changing one student's mark by hand."""

import math
from datetime import datetime

from msgspec.structs import replace

from autograder.classroom.storage.formats import Adjustment, Adjustments
from autograder.classroom.totals.graded_class import GradedClass
from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.common.text import number
from autograder.common.wording import either


def adjust(graded: GradedClass, adjustment: Adjustment) -> None:
    """Store it with how the mark stands now. Earlier ones stay, also where it replaces them."""
    student, exercise = graded.student(adjustment.student), adjustment.exercise
    is_question = exercise in graded.run.manual
    if exercise and not is_question:
        exercise = graded.question(exercise).name
    basis = graded.marks(student).basis(exercise)
    adjustment = replace(adjustment, student=student, exercise=exercise, basis=basis)
    _check(adjustment, basis.points)
    if is_question:
        adjustment = replace(adjustment, kind="mark")
    # The same command twice, as after a full disk, adds once.
    if [replace(last, at=None) for last in graded.adjustments[-1:]] != [adjustment]:
        store_adjustments(graded, [adjustment])


def store_adjustments(graded: GradedClass, new: list[Adjustment]) -> None:
    now = datetime.now().astimezone().replace(microsecond=0)
    dated = [replace(adjustment, at=now) for adjustment in new]
    graded.store.save(Adjustments([*graded.adjustments, *dated]))


def _check(adjustment: Adjustment, points: float) -> None:
    value = adjustment.value
    if adjustment.exercise and (adjustment.kind != "set" or adjustment.extra_credit):
        raise CourseError(message("An exercise's score can only be --set. Leave the exercise out."))
    if not adjustment.reason.strip():
        raise CourseError(message("Give a --reason. The student will see it."))
    if not math.isfinite(value) or (value < 0 and adjustment.kind != "add"):
        raise CourseError(message("{value} cannot be right here.", value=f"{value:g}"))
    if adjustment.kind == "set" and value > points and not adjustment.extra_credit:
        facts = {"value": f"{value:g}", "points": number(points)}
        too_much = message("{value} is too much. It must be from 0 to {points}.", **facts)
        way_on = message(
            "{value} is too much. It must be from 0 to {points}, unless you give --extra-credit.",
            **facts,
        )
        raise CourseError(too_much if adjustment.exercise else way_on)


def withdraw(graded: GradedClass, name: str, exercise: str) -> Adjustment:
    """Remove the latest adjustment of an exercise or the total, even if either has left."""
    student = graded.members.lookup(name) or name
    own = [
        at
        for at, adjustment in enumerate(graded.adjustments)
        if (graded.members.lookup(adjustment.student) or adjustment.student) == student
        and exercise in (adjustment.exercise, adjustment.exercise.rpartition(".")[2])
    ]
    if not own and exercise:
        raise CourseError(
            message(
                "{student} has no adjustment of {exercise}.", student=student, exercise=exercise
            )
        )
    if not own:
        raise CourseError(message("{student} has no adjustment of the total.", student=student))
    if len(targets := {graded.adjustments[at].exercise for at in own}) > 1:
        raise CourseError(
            message(
                "Which {exercise}: {targets}?", exercise=exercise, targets=either(sorted(targets))
            )
        )
    remaining = list(graded.adjustments)
    removed = remaining.pop(own[-1])
    graded.store.save(Adjustments(remaining))
    return removed
