"""Answering an appeal: seeing what happened, and changing a mark by hand."""

import math
from collections.abc import Iterator

from autograder.errors import CourseError
from autograder.grading import late
from autograder.grading.cohort import Cohort
from autograder.grading.marks import describe
from autograder.grading.store import Adjustment, Adjustments
from autograder.report.text import explanation, field, number
from autograder.source.program import Program


def explain(cohort: Cohort, student: str, exercise: str) -> Iterator[str]:
    """For the instructor alone: it shows the inputs of hidden checks."""
    marks, question = cohort.marks(cohort.student(student)), cohort.question(exercise)
    result, record = marks.results[marks.questions.index(question)], marks.record
    score = f", {number(result.score)} of {number(result.points)}" * (result.score is not None)
    who = record.student + f" ({record.name})" * bool(record.name)
    yield f"{who}, {result.topic}.{result.exercise}: {result.status}{score}"
    if (work := marks.works.get(result.topic)) and work.file:
        time = work.time or marks.lateness.time
        when = f", handed in {late.shown(time, marks.due)}" if time else ", marked late" * work.late
        yield field("file", work.file, wrap=False)
        yield field("attempt", f"{work.attempt[0]} of {work.attempt[1]}{when}")
    if work and work.source:
        yield field("sha256", work.sha256, wrap=False)
        yield field("checks", f"version {work.checks}, seed {work.seed}")
    for adjustment in marks.adjustments:
        yield field("adjusted", describe(adjustment))
    yield field("total", marks.total.sentence)
    if work and work.source:
        yield from _code(Program(work.source), result.exercise)
    if text := explanation(result, every_check=True):
        yield "\n" + text.replace("\n  check ", "\n\n  check ")


def _code(program: Program, name: str) -> Iterator[str]:
    if block := program.definitions.get(name):
        yield ""
        yield from (
            f"{n + 1:>6}  {program.lines[n]}".rstrip() for n in range(block.start, block.end)
        )


def adjust(cohort: Cohort, adjustment: Adjustment) -> None:
    """Earlier ones stay in the file, also where this one replaces them."""
    value, most = adjustment.value, math.inf
    if adjustment.exercise:
        most = cohort.question(adjustment.exercise).points
        if adjustment.kind != "set":
            raise CourseError("An exercise's score can only be --set. Leave the exercise out.")
    if not adjustment.reason.strip():
        raise CourseError("Give a --reason. The student will see it.")
    if not math.isfinite(value) or value > most or (value < 0 and adjustment.kind != "add"):
        limit = f" It must be from 0 to {number(most)}." if adjustment.exercise else ""
        raise CourseError(f"{value:g} cannot be right here.{limit}")
    stored = cohort.store.adjustments()
    if stored[-1:] != [adjustment]:  # The same command twice, as after a full disk, adds once.
        cohort.store.save(Adjustments([*stored, adjustment]))


def withdraw(cohort: Cohort, student: str, exercise: str) -> Adjustment:
    """Remove a student's latest adjustment of an exercise, or of the total."""
    stored = cohort.store.adjustments()
    own = [
        at
        for at, adjustment in enumerate(stored)
        if cohort.lookup(adjustment.student) == student and adjustment.exercise == exercise
    ]
    if not own:
        raise CourseError(f"{student} has no adjustment of {exercise or 'the total'}.")
    removed = stored.pop(own[-1])
    cohort.store.save(Adjustments(stored))
    return removed
