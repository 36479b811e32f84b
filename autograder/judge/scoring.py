"""Working out an exercise's status and score from the runs of its checks."""

import math
from collections.abc import Collection

from autograder.common.messages import Message, message, translatable
from autograder.common.results import CORE, INTEGERS, UNCHANGED, CheckResult, ExerciseResult, Status
from autograder.course.settings import Exercise
from autograder.judge.check_runner import CheckRun
from autograder.judge.failures import changed_argument

UNCHANGED_LABEL = translatable("Leaves its arguments as they were.")

CORE_SHARE = 0.6
# These two rules hold throughout the course, so breaking one costs the same in every exercise.
FIXED_COSTS = {INTEGERS: 0.1, UNCHANGED: 0.1}
LEAST_COST = 0.05


def unscored(
    topic: str, exercise: Exercise, status: Status, note: Message | None = None
) -> ExerciseResult:
    """The result of an exercise whose checks did not decide it."""
    score = None if status == "ungraded" else 0.0
    return ExerciseResult(
        topic, exercise.name, status, score, exercise.points, exercise.optional, note=note
    )


def scored(
    topic: str, exercise: Exercise, runs: list[CheckRun], waived: Collection[str] = ()
) -> ExerciseResult:
    """Nothing if a core check fails. Otherwise, each behaviour that fails is charged once."""
    runs = [run for run in runs if not run.is_skipped]
    if not any(run.check.core for run in runs):
        return unscored(topic, exercise, "ungraded", message("Every core check is skipped."))
    checks = [run.result for run in runs]
    if not exercise.in_place:
        checks.append(_unchanged_check(runs))
    # A waived behaviour keeps its share, so that no other comes to cost more.
    costs = costs_of({check.behaviour for check in checks})
    checks = [check for check in checks if check.behaviour not in waived]
    failures = [check.failure for check in checks if check.failure]
    if fault := next((f for f in failures if f.status == "ungraded"), None):
        return unscored(topic, exercise, "ungraded", fault.problem)
    for check in checks:
        check.cost = costs[check.behaviour] if check.failure else 0.0
    result = unscored(topic, exercise, "passed")
    result.checks, result.score = checks, exercise.points
    if failed := result.failed_behaviours:
        share = 0 if failed[0].core else max(CORE_SHARE, 1 - sum(check.cost for check in failed))
        result.score = _share_of(exercise.points, share)
        result.status = failed[0].failure.status if failed[0].failure else "failed"
    return _on_ladder(result, exercise, runs)


def _on_ladder(result: ExerciseResult, exercise: Exercise, runs: list[CheckRun]) -> ExerciseResult:
    """Scale a score by its rung: that of the held-out rows, or else that of the estimate."""
    ladder = exercise.ladder
    # The hidden checks come last.
    context = next((run.context for run in reversed(runs) if run.context.measured), None)
    if not (ladder and context and context.measured and result.score):
        return result
    if context.measured.is_too_good(ladder):
        note = message(
            "Its {figure} of {value} is beyond any honest method. Read the code for a table of "
            "answers, and give the mark by hand.",
            figure=Message(ladder.figure),
            value=f"{context.measured.value:g}",
        )
        return unscored(result.topic, exercise, "ungraded", note)
    ladder = ladder.for_rows(held_out=context.hidden)
    result.measurement = ladder.place(context.measured.value, held_out=context.hidden)
    if result.measurement.next_rung:
        result.score = _share_of(result.score, result.measurement.share)
        if result.status == "passed":
            result.status = "partial" if result.score else "failed"
    return result


def _share_of(points: float, share: float) -> float:
    """Rounded down, so that only a pass earns full marks."""
    return math.floor(100 * points * share + 1e-9) / 100


def costs_of(behaviours: set[str]) -> dict[str, float]:
    """The share of an exercise's points that failing each of its behaviours costs."""
    fixed = {name: cost for name, cost in FIXED_COSTS.items() if name in behaviours}
    own = behaviours - {CORE, *fixed}
    rest = 1 - CORE_SHARE - sum(fixed.values())
    return {CORE: 1.0} | fixed | {name: max(LEAST_COST, rest / len(own)) for name in own}


def _unchanged_check(runs: list[CheckRun]) -> CheckResult:
    """The check that no argument was changed. It is a behaviour of its own, and so costs once."""
    for run in runs:
        if call := run.context.changing_call():
            return CheckResult(
                UNCHANGED_LABEL,
                run.check.hidden,
                failure=changed_argument(call),
                behaviour=UNCHANGED,
            )
    return CheckResult(UNCHANGED_LABEL, behaviour=UNCHANGED)
