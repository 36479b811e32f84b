"""Choosing one public call of an exercise, and getting its inputs again."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autograder.checks.context import CallRecord, CheckContext
from autograder.checks.expectations import Mismatch
from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.common.results import Failure
from autograder.course.course import Course
from autograder.course.topic import Topic
from autograder.judge.check_runner import CheckRun, CheckRunner
from autograder.judge.scoring import scored
from autograder.sandbox.unconfined import UnconfinedWorkers
from autograder.sandbox.worker.wire import Function, pack, unpack
from autograder.sandbox.workers import Workers
from autograder.source.program import Program
from autograder.student.progress import read_work


@dataclass
class ChosenCall:
    """One call that a public check made, and what the check found."""

    run: CheckRun
    record: CallRecord
    failure: Failure | None = None

    @property
    def number(self) -> int:
        """How many calls the check made before this one."""
        return next(at for at, call in enumerate(self.run.context.calls) if call is self.record)


@dataclass
class Inputs:
    """The arguments of a call, as the student's function receives them."""

    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    by_name: dict[str, Any]  # Both of those together.


class PublicCalls:
    """Runs the public checks of one exercise in a worker, as `check` does."""

    def __init__(self, course: Course, topic: Topic, exercise: str, workers: Workers) -> None:
        self.topic, self.exercise, self._workers = topic, exercise, workers
        self.program: Program = read_work(topic)
        self._runner = CheckRunner(topic.whole, course.settings.limits)

    def choose(self) -> ChosenCall:
        """The call behind the failure that `check` shows first, or else the very first call."""
        if self.program.state(self.exercise) == "missing":
            raise CourseError(
                message(
                    "The file has no function {exercise}. `mlcourse reset {topic}.{exercise}` "
                    "adds a blank one.",
                    exercise=self.exercise,
                    topic=self.topic.name,
                )
            )
        with self._runner.session(self.program, self._workers) as session:
            runs = self._runner.run(self._runner.public[self.exercise], session, score_only=True)
        result = scored(self.topic.name, self.topic.exercise(self.exercise), runs)
        if result.status == "ungraded":
            raise CourseError(result.note)
        if not result.failed_checks:
            run = next(run for run in runs if run.context.calls)
            return ChosenCall(run, run.context.calls[0])
        first = result.failed_checks[0]
        if failed := next((run for run in runs if run.result is first), None):
            call = failed.error.call if isinstance(failed.error, Mismatch) else None
            return ChosenCall(failed, call or failed.context.calls[-1], first.failure)
        # The one failure that has no run of its own is a changed argument.
        run, call = next((run, call) for run in runs if (call := run.context.changing_call()))
        return ChosenCall(run, call, first.failure)

    def inputs(self, check_name: str, number: int) -> Inputs:
        """Run a check up to one of its calls, so that its callbacks are just as they were then."""
        for check in self._runner.public[self.exercise]:
            if check.item.name != check_name:
                continue
            with self._runner.session(self.program, self._workers) as session:
                context = _StoppingContext(self.topic, self.exercise, session, check_name)
                context.stop_after = number
                if isinstance(stop := check.run(context), _Reached):
                    return stop.inputs
        raise CourseError(
            message(
                "The check {check_name} no longer gets as far as this call. Either the "
                "code has changed, or its results depend on something other than its "
                "arguments.",
                check_name=check_name,
            )
        )


class _Reached(BaseException):
    """Ends a check at the call that is wanted."""

    def __init__(self, inputs: Inputs) -> None:
        self.inputs = inputs


class _StoppingContext(CheckContext):
    """Makes the first calls of a check, and then hands over the inputs of the next."""

    stop_after = 0

    def call(self, name: str, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        if len(self.calls) != self.stop_after:
            return super().call(name, args, kwargs)
        args, kwargs = as_received((tuple(args), kwargs))
        by_name = dict(zip(self.topic.parameters(name), args, strict=False)) | kwargs
        raise _Reached(Inputs(tuple(args), kwargs, by_name))


def as_received(value: Any) -> Any:
    """A value as it arrives between a check and a worker: copied, and with generators reseeded."""
    lent: list[Function] = []

    def borrow(handle: int) -> Function:
        def callback(*args: Any, **kwargs: Any) -> Any:
            args, kwargs = as_received((args, kwargs))
            return as_received(lent[handle](*args, **kwargs))

        return callback

    return unpack(pack(value, lent), borrow)


def inputs_of(course: str, target: str, check: str, call: int) -> dict[str, Any]:
    """The arguments of a call by name. The scripts of `debug --out` get their callbacks here."""
    found = Course(Path(course))
    topic, exercise = found.target(target)
    with closing(UnconfinedWorkers()) as workers:
        return PublicCalls(found, topic, str(exercise), workers).inputs(check, call).by_name
