"""Running a topic's checks on one program."""

from dataclasses import dataclass
from functools import cached_property

import pytest

from autograder.checks.context import CheckContext
from autograder.checks.expectations import Mismatch
from autograder.common.results import CheckResult
from autograder.course.settings import Limits
from autograder.course.topic import Topic
from autograder.judge import failures
from autograder.judge.hangs import KNOWN_HANGS
from autograder.judge.suite import Check, collect
from autograder.sandbox.session import Session, StandIns
from autograder.sandbox.workers import Workers
from autograder.source.program import Program


@dataclass
class CheckRun:
    """One run of one check on one program."""

    check: Check
    context: CheckContext
    error: BaseException | None  # What the check raised. None if it passed.
    is_skipped: bool = False  # Whether pytest was told to skip it. It then has no error.

    @cached_property
    def result(self) -> CheckResult:
        check = self.check
        result = CheckResult(check.label, check.hidden, check.core, behaviour=check.behaviour)
        if self.error is not None:
            result.failure = failures.explain(self.error, self.context)
        return result

    @property
    def ruled_out(self) -> str:
        """The diagnosis that the check itself gave, if any."""
        error = self.error
        return error.problem.id if isinstance(error, Mismatch) and error.is_diagnosis else ""

    @property
    def has_hung(self) -> bool:
        return getattr(self.error, "status", "") == "timeout" or self.was_cut_short

    @property
    def was_cut_short(self) -> bool:
        """Whether it was stopped before its time was up, so that it decides nothing."""
        return getattr(self.error, "status", "") == "ungraded"

    @property
    def caught(self) -> bool:
        """Whether the run found a fault: the check failed, or an argument was changed."""
        return self.error is not None or self.context.changing_call() is not None


class CheckRunner:
    """Holds a topic's checks, and runs them for the judge, the diagnosis and `verify`."""

    def __init__(self, topic: Topic, limits: Limits) -> None:
        self.topic, self.limits = topic, limits

    @cached_property
    def public(self) -> dict[str, list[Check]]:
        return collect(self.topic, hidden=False)

    @cached_property
    def hidden(self) -> dict[str, list[Check]]:
        return collect(self.topic, hidden=True)

    def session(
        self, program: Program, workers: Workers, stand_ins: StandIns | None = None
    ) -> Session:
        return Session(program, workers, self.limits, self.topic.barred, stand_ins)

    def run_one(
        self, check: Check, session: Session, seed: int = 0, probing: bool = False
    ) -> CheckRun:
        context = CheckContext(
            self.topic, check.exercise, session, check.item.name, check.hidden, seed, probing
        )
        error = check.run(context)
        too_many_files = session.end_check()
        if isinstance(error, pytest.skip.Exception):
            return CheckRun(check, context, None, is_skipped=True)
        return CheckRun(check, context, too_many_files if error is None else error)

    def run(
        self, checks: list[Check], session: Session, seed: int = 0, score_only: bool = False
    ) -> list[CheckRun]:
        """Run checks in order.

        Once a core check has failed the score is 0, and the rest give only feedback. They are
        left out if only the score is wanted, or if that check hung, since they might hang too.
        """
        runs = []
        for check in checks:
            run = self._run_unless_known_to_hang(check, session, seed)
            runs.append(run)
            if check.core and run.error and (score_only or run.has_hung):
                break
        return runs

    def _run_unless_known_to_hang(self, check: Check, session: Session, seed: int) -> CheckRun:
        known = KNOWN_HANGS.get({})  # Outside `remembering_hangs`, nothing is kept.
        stand_ins = session.stand_ins.get(check.exercise, ())
        texts = (file.runnable for file in session.program.files.values())
        key = (self.topic.name, check.item.nodeid, *texts, *stand_ins)
        run = known.get(key) or self.run_one(check, session, seed)
        if run.has_hung and not (check.hidden or run.was_cut_short):
            known[key] = run
        return run
