"""Grading one topic of one submission."""

from collections.abc import Collection
from pathlib import Path

from autograder.checks.context import CallRecord
from autograder.common.messages import Message, message
from autograder.common.results import ExerciseResult
from autograder.course.settings import Limits
from autograder.course.topic import Topic
from autograder.judge.check_runner import CheckRun, CheckRunner
from autograder.judge.diagnosis.diagnoser import Diagnoser
from autograder.judge.diagnosis.known_mistakes import MistakeMatcher
from autograder.judge.diagnosis.symptoms import Symptoms
from autograder.judge.failures import is_verdict
from autograder.judge.hangs import PATIENCE
from autograder.judge.reference import Reference
from autograder.judge.scoring import scored, unscored
from autograder.sandbox.session import Session, StandIns
from autograder.sandbox.workers import Workers
from autograder.source.effects import affecting_others
from autograder.source.imports import missing_files, missing_note
from autograder.source.names import reachable
from autograder.source.program import Program


class Judge:
    """Grades programs on one topic. Keep it for a whole class: it collects the checks once."""

    def __init__(
        self,
        topic: Topic,
        limits: Limits,
        workers: Workers,
        seed: int | None = None,
        shared: Path | None = None,
    ) -> None:
        """With a `seed`, the hidden checks run too. For `shared`, see `MistakeMatcher`."""
        self.topic, self._workers, self._seed = topic, workers, seed
        self._runner = CheckRunner(topic.whole, limits)
        self._matcher = MistakeMatcher(self._runner, workers, shared)
        self._diagnoser = Diagnoser(self._matcher, self._runner, workers)
        self._reference = Reference(topic, self._runner, workers, seed)
        # By exercise, the first public call that printed something when it was last checked.
        self.printing_calls: dict[str, CallRecord | None] = {}

    def check(self, program: Program, only: Collection[str] | None = None) -> list[ExerciseResult]:
        """Judge the code as it is. An exercise that builds on a failing one points to that one."""
        wanted = [name for name in self.topic.exercises if only is None or name in only]
        needed = reachable(wanted, lambda name: self._prerequisites_used(program, name))
        names = [name for name in self.topic.whole.exercises if name in needed]
        results = self._results(program, names, {})
        return [results[name] for name in wanted]

    def grade(self, program: Program, only: Collection[str] | None = None) -> list[ExerciseResult]:
        """Like `check`, but try each blocked exercise again, so that one slip costs only once.

        In the second try the reference stands in for the prerequisites that failed.
        """
        first = self.check(program, only)
        stand_ins = {
            result.exercise: {name: self._reference.stand_in(name) for name in result.blocked_by}
            for result in first
            if result.blocked_by
        }
        second = self._results(program, list(stand_ins), stand_ins)
        return [self._best_try(program, result, second.get(result.exercise)) for result in first]

    def _best_try(
        self, program: Program, first: ExerciseResult, second: ExerciseResult | None
    ) -> ExerciseResult:
        """The one with more points. The second wins a tie: its feedback is on the exercise."""
        if second is None:
            return first
        if second.score is None:
            return second
        second.stand_ins = first.blocked_by
        if second.status == "passed":
            return second
        if first.score is None:  # It was cut short, and might have done better.
            name = first.exercise
            # With an entry but no stand-in, it runs on its own and is not hurried.
            first = self._results(program, [name], {name: {}})[name]
            if first.failed_checks or first.is_below_top_rung:
                first.blocked_by, first.diagnoses = second.stand_ins, []
        return first if first.score is None or first.score > second.score else second

    def _results(
        self, program: Program, names: list[str], stand_ins: StandIns
    ) -> dict[str, ExerciseResult]:
        """Run, score and diagnose these exercises, which are in the topic's order."""
        runs, symptoms = self._run(program, names, stand_ins)
        results: dict[str, ExerciseResult] = {}
        for name in names:
            results[name] = result = self._result(program, name, runs.get(name))
            _mention_syntax_error(result, program)
            _mention_missing_files(result, program)
            is_open = result.score is None and any(run.was_cut_short for run in runs[name])
            if not (result.failed_checks or result.is_below_top_rung or is_open):
                continue
            if not stand_ins:
                used = self._prerequisites_used(program, name)
                result.blocked_by = [need for need in used if results[need].status != "passed"]
            if not (result.blocked_by or is_open):
                result.diagnoses = self._diagnose(symptoms[name], program, stand_ins)
        return results

    def _diagnose(
        self, symptoms: Symptoms | None, program: Program, stand_ins: StandIns
    ) -> list[Message]:
        """A fault in mistakes.py costs only the diagnosis, never a mark. `verify` reports it."""
        try:
            return self._diagnoser.diagnose(symptoms, program, stand_ins) if symptoms else []
        except Exception:
            return []

    def _run(
        self, program: Program, names: list[str], stand_ins: StandIns
    ) -> tuple[dict[str, list[CheckRun]], dict[str, Symptoms | None]]:
        """Run the checks of the exercises that are written, and gather evidence for diagnoses."""
        runner = self._runner
        written = program.written(names)
        has_side_effects = affecting_others(program, written)
        runs: dict[str, list[CheckRun]] = {}
        symptoms: dict[str, Symptoms | None] = {}
        with runner.session(program, self._workers, stand_ins) as session:
            session.patience = PATIENCE.get()
            # All that a student may read is produced before the worker meets a hidden input.
            for name in written:
                used = [] if stand_ins else self._prerequisites_used(program, name)
                # It is blocked if it calls an exercise that is unwritten, or has just failed.
                blocked = any(n not in runs or self._fails(n, runs[n]) for n in used)
                self._hurry_after_hang(session, name, runs)
                runs[name] = runner.run(runner.public[name], session, score_only=blocked)
                self.printing_calls[name] = _first_that_prints(runs[name])
                symptoms[name] = None if blocked else self._matcher.examine(runs[name], session)
                if name in has_side_effects:
                    session.replace_worker()
            for name in written:
                can_score = not any(run.check.core and run.error for run in runs[name])
                if self._seed is not None and can_score:
                    self._hurry_after_hang(session, name, runs)
                    runs[name] += runner.run(runner.hidden[name], session, self._seed)
                    if name in has_side_effects:
                        session.replace_worker()
        return runs, symptoms

    def _hurry_after_hang(
        self, session: Session, name: str, runs: dict[str, list[CheckRun]]
    ) -> None:
        """Do not wait long for the first try of an exercise that calls one that hangs."""
        hanging = {other for other, own in runs.items() if any(run.has_hung for run in own)}
        if hanging and not session.stand_ins:
            used = hanging.intersection(self._prerequisites_used(session.program, name))
            if any(self._fails(need, runs[need]) for need in used):
                session.hurried.add(name)

    def _fails(self, name: str, runs: list[CheckRun]) -> bool:
        exercise, waived = self.topic.whole.exercises[name], self.topic.waived_in(name)
        is_caught = any(run.caught for run in runs)
        return is_caught and scored(self.topic.name, exercise, runs, waived).status != "passed"

    def _prerequisites_used(self, program: Program, name: str) -> list[str]:
        """The earlier exercises that this one may build on, and that the program does call."""
        needs = self.topic.prerequisites(name)
        used = program.reaches(name) if needs else set()
        return [need for need in needs if need in used]

    def _result(self, program: Program, name: str, runs: list[CheckRun] | None) -> ExerciseResult:
        """One exercise's status and score. It has no `runs` if it is not written."""
        topic = self.topic.name
        exercise = self.topic.exercises.get(name) or self.topic.whole.exercises[name]
        if runs is None:
            if program.state(name) == "todo":
                return unscored(topic, exercise, "todo")
            note = message("The file has no function {name}.", name=name)
            return unscored(topic, exercise, "missing", note)
        if any(run.error for run in runs) and (fault := self._fault_in_checks(name, runs)):
            return unscored(topic, exercise, "ungraded", fault)
        return scored(topic, exercise, runs, self.topic.waived_in(name))

    def _fault_in_checks(self, name: str, runs: list[CheckRun]) -> Message | None:
        """Before a failure costs a mark, see that the reference passes the same checks."""
        has_crashed = any(run.error and not is_verdict(run.error) for run in runs)
        # Without a seed no mark is at stake, so only a check that crashed is worth the time.
        if self.topic.secret is None or (self._seed is None and not has_crashed):
            return None
        return self._reference.fault_in_checks(name)


def _first_that_prints(runs: list[CheckRun]) -> CallRecord | None:
    calls = (call for run in runs for call in run.context.calls)
    return next((call for call in calls if call.reply and call.reply.printed.strip()), None)


def _mention_syntax_error(result: ExerciseResult, program: Program) -> None:
    """Add a note if a syntax error outside the function may be why it did not pass."""
    if result.status in ("passed", "ungraded"):
        return
    if error := program.syntax_error_near(result.exercise):
        result.note = message(
            "Line {line} has a syntax error: {error}.", line=error.lineno, error=Message(error.msg)
        )


def _mention_missing_files(result: ExerciseResult, program: Program) -> None:
    """Add a note if it may have failed for want of a file that it imports."""
    exceptions = {check.failure.exception for check in result.checks if check.failure}
    if exceptions & {"NotAllowed", "NameError"}:  # The second is what a failed `import *` causes.
        result.missing_files = missing_files(program, [result.exercise])
        result.note = missing_note(result.missing_files) if result.missing_files else result.note
