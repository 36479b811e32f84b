"""What the judge needs of the reference: proof that a check is sound, and stand-ins."""

from functools import cache
from typing import NamedTuple

from autograder.common.messages import Message, message
from autograder.course.topic import Topic
from autograder.judge.check_runner import CheckRunner
from autograder.judge.lenient import ArrayKinds, array_kinds, lenient
from autograder.sandbox.stand_ins import Repeatable
from autograder.sandbox.worker.wire import Function
from autograder.sandbox.workers import Workers
from autograder.source.effects import is_repeatable


class ReferenceRun(NamedTuple):
    """What an exercise's checks showed when they were run on the reference."""

    fault: Message | None  # Names a check that the reference fails.
    kinds: ArrayKinds


class Reference:
    """A topic's reference. Each exercise is run through its checks once, when that is needed."""

    def __init__(
        self, topic: Topic, runner: CheckRunner, workers: Workers, seed: int | None
    ) -> None:
        self._topic, self._runner, self._workers, self._seed = topic, runner, workers, seed
        self._run_once = cache(self._run)
        self.stand_in = cache(self._make_stand_in)

    def fault_in_checks(self, name: str) -> Message | None:
        return self._run_once(name).fault

    def _make_stand_in(self, name: str) -> Function:
        topic, kinds = self._topic, self._run_once(name).kinds
        function = lenient(getattr(topic.reference, name), topic.parameters(name), kinds)
        return Repeatable(function) if is_repeatable(topic.solution_program, name) else function

    def _run(self, name: str) -> ReferenceRun:
        hidden = [] if self._seed is None else self._runner.hidden[name]
        with self._runner.session(self._topic.solution_program, self._workers) as session:
            runs = self._runner.run(self._runner.public[name] + hidden, session, self._seed or 0)
        kinds = array_kinds(call for run in runs for call in run.context.calls)
        charged = [run for run in runs if run.check.behaviour not in self._topic.waived_in(name)]
        if labels := [Message(run.check.label) for run in charged if run.error]:
            fault = message("The reference fails the check: {label}", label=labels[0])
            return ReferenceRun(fault, kinds)
        return ReferenceRun(None, kinds)
