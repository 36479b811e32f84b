"""Running right and wrong answers through an exercise's checks, which must tell them apart."""

from collections.abc import Iterator, Sequence

from autograder.authoring.verify.fairness import Fairness, unseen_failures
from autograder.authoring.verify.impostors import CHEATS, RESTYLED, SIGNATURE
from autograder.authoring.verify.trial import Trial, first_catch, hidden_runs, run_until_caught
from autograder.common.messages import Message, message, translated
from autograder.common.wording import in_turn, worded
from autograder.course.settings import Limits
from autograder.course.topic import Topic
from autograder.judge.check_runner import CheckRun, CheckRunner
from autograder.judge.diagnosis.diagnoser import Diagnoser
from autograder.judge.diagnosis.known_mistakes import MistakeMatcher
from autograder.judge.suite import Check
from autograder.sandbox.worker.packets import Returned
from autograder.sandbox.workers import Stopped, Workers
from autograder.source.program import Program
from autograder.variants import Variant
from autograder.variants.catalogue import Catalogue

# Many mutants loop for ever, and no reference comes near this.
MUTANT_SECONDS = 1.5
# A mistake that raises one of these was mistyped, and so proves nothing about the checks.
TYPOS = ("NameError", "SyntaxError", "IndentationError", "NotAllowed", "BarredCall")
MISDIAGNOSED = message(
    "Add a public example that tells it from the other mistakes or, if its results are random, "
    "let a `rule_out` name it."
)


class Proof:
    """Tries a topic's checks on its reference and its variants, and on answers that do no work."""

    def __init__(self, topic: Topic, limits: Limits, workers: Workers, seeds: Sequence[int]):
        self.catalogue, self._runner = Catalogue(topic), CheckRunner(topic, limits)
        self._hasty = CheckRunner(topic, Limits(MUTANT_SECONDS, limits.memory_mb))
        self._workers, self._seeds = workers, seeds
        self._matcher = MistakeMatcher(self._runner, workers)
        self._diagnoser = Diagnoser(self._matcher, self._runner, workers)
        self.fairness = Fairness(self._runner, self.catalogue, workers)

    def trials(self, name: str) -> list[Trial]:
        """Run each mistake of an exercise. The matcher learns them from these same runs."""
        trials = [self._trial(mistake) for mistake in self.catalogue.mistakes(name)]
        known = [(t.mistake.diagnosis, t.symptoms.fingerprint()) for t in trials if t.symptoms]
        self._matcher.learn(name, known)
        return trials

    def problems(self, name: str, trials: list[Trial]) -> Iterator[str]:
        """A sentence for each answer to this exercise that the checks misjudge."""
        catalogue = self.catalogue
        yield from self._must_pass(
            name, translated("The reference"), catalogue.with_changes(name, {})
        )
        for other in catalogue.alternatives(name):
            yield from self._must_pass(
                name, worded("Alternative {name}", name=other.name), catalogue.program(other)
            )
        yield from self._must_score_nothing(
            name, translated("the stub"), catalogue.topic.stub_program
        )
        for title, body in CHEATS.items():
            changes = catalogue.with_reference({name: (SIGNATURE + body).replace("EXERCISE", name)})
            cheat = catalogue.with_changes(name, changes)
            yield from self._must_score_nothing(name, translated(title), cheat)
        given: set[str] = set()
        for trial in trials:
            yield from _must_be_caught(trial)
            yield from self._must_be_named(trial.mistake, given)

    def survives(self, name: str, mutant: Program) -> bool:
        """Whether a mutant of this exercise passes the hidden checks."""
        with self._hasty.session(mutant, self._workers) as session:
            runs = run_until_caught(self._runner.hidden[name], self._runner, session, seed=0)
        return not first_catch(runs)

    def surprises(self, name: str, mutant: Program) -> set[str]:
        """The behaviours for which a mutant would lose marks, unseen by the public checks."""
        runner = self._hasty
        with runner.session(mutant, self._workers) as session:
            public = runner.run(runner.public[name], session, score_only=True)
            if any(run.check.core and run.error for run in public):
                return set()
            hidden = runner.run(runner.hidden[name], session, score_only=True)
        return unseen_failures(public, hidden)

    def _trial(self, mistake: Variant) -> Trial:
        runner, is_recorded = self._runner, bool(mistake.diagnosis)
        with runner.session(self.catalogue.program(mistake), self._workers) as session:
            checks = runner.public[mistake.exercise]
            public = runner.run(checks, session, score_only=not is_recorded)
            symptoms = self._matcher.examine(public, session) if is_recorded else None
            has_hung = any(run.has_hung for run in public)  # It might hang again on every seed.
            hidden = hidden_runs(mistake, runner, session, () if has_hung else self._seeds)
        return Trial(mistake, public, symptoms, hidden)

    def _suites(self, name: str) -> list[tuple[str, list[Check], int]]:
        """The public checks, and the hidden ones once for each seed: a title, checks and a seed."""
        hidden = self._runner.hidden[name]
        return [
            (_suite_title(None), self._runner.public[name], 0),
            *((_suite_title(seed), hidden, seed) for seed in self._seeds),
        ]

    def _must_pass(self, name: str, title: str, program: Program) -> Iterator[str]:
        with self._runner.session(program, self._workers) as session:
            for suite, checks, seed in self._suites(name):
                if run := first_catch(run_until_caught(checks, self._runner, session, seed)):
                    yield worded(
                        "{answer} fails {suite}. {why}",
                        answer=title,
                        suite=suite,
                        why=_account(run),
                    )
                    return

    def _must_score_nothing(self, name: str, title: str, program: Program) -> Iterator[str]:
        for suite, checks, seed in self._suites(name):
            # A new session each time, since a cheat may remember its first answer.
            with self._runner.session(program, self._workers) as session:
                core = (self._runner.run_one(c, session, seed) for c in checks if c.core)
                if not any(run.error for run in core):
                    yield worded("The core of {suite} accepts {title}.", suite=suite, title=title)
                    return

    def _must_be_named(self, variant: Variant, given: set[str]) -> Iterator[str]:
        """A student who makes this mistake must get its diagnosis, which is added to `given`."""
        name = variant.exercise
        text = self.catalogue.program(variant).runnable + RESTYLED.replace("EXERCISE", name)
        program = Program(text)
        with self._runner.session(program, self._workers) as session:
            runs = self._runner.run(self._runner.public[name], session)
            symptoms = self._matcher.examine(runs, session)
        if symptoms is None:
            return
        found = self._diagnoser.diagnose(symptoms, program, {})
        wanted = [variant.diagnosis] if variant.diagnosis else [run.ruled_out for run in runs]
        diagnosis = next((text for text in wanted if Message(text) in found), "")
        if not diagnosis:
            got = repr(in_turn(found)) if found else translated("no diagnosis")
            yield worded(
                "Mistake {name} gets {got}. {advice}",
                name=variant.name,
                got=got,
                advice=MISDIAGNOSED,
            )
        elif not diagnosis.startswith(variant.rule_out):
            yield worded(
                "Mistake {name} expects the `rule_out` that begins {rule_out}, but gets "
                "{diagnosis}",
                name=variant.name,
                rule_out=repr(variant.rule_out),
                diagnosis=repr(diagnosis),
            )
        elif diagnosis in given:
            yield worded(
                "Mistake {name} has the same diagnosis as another mistake.", name=variant.name
            )
        elif not any(isinstance(call.reply, Returned) for call in symptoms.calls):
            yield worded(
                "Mistake {name} only ever raises, so its diagnosis would fit any code that raises "
                "the same.",
                name=variant.name,
            )
        given.add(diagnosis)


def _suite_title(seed: int | None) -> str:
    return (
        translated("the public checks")
        if seed is None
        else worded("the hidden checks on seed {seed}", seed=seed)
    )


def _must_be_caught(trial: Trial) -> Iterator[str]:
    hidden = {_suite_title(seed): runs for seed, runs in trial.hidden.items()}
    for suite, runs in {_suite_title(None): trial.public, **hidden}.items():
        if not (run := first_catch(runs)):
            yield worded("Mistake {name} passes {suite}.", name=trial.mistake.name, suite=suite)
            return
        failure = run.result.failure
        if isinstance(run.error, Stopped) or (failure and failure.exception in TYPOS):
            yield worded(
                "Mistake {name} does not run. {why}", name=trial.mistake.name, why=_account(run)
            )
            return


def _account(run: CheckRun) -> str:
    """Which check found fault, and why."""
    if (failure := run.result.failure) is None:
        return worded("{name}: it changes an argument.", name=run.check.item.name)
    return f"{run.check.item.name}: {failure.problem} {failure.code}\n{failure.call}"
