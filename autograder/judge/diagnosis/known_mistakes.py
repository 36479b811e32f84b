"""Matching a failing exercise against its known mistakes."""

from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import TypeVar

import msgspec
import numpy as np

from autograder.checks.expectations import Mismatch
from autograder.common.files import write_atomically
from autograder.course.topic import RECORDED_MISTAKES
from autograder.judge.check_runner import CheckRun, CheckRunner
from autograder.judge.diagnosis.symptoms import Fingerprint, Symptoms
from autograder.judge.diagnosis.two_slips import two_slips
from autograder.sandbox.session import Session
from autograder.sandbox.worker.packets import Returned
from autograder.sandbox.workers import ReusedWorkers, Stopped, Workers
from autograder.variants import Variant
from autograder.variants.catalogue import Catalogue

# Each known mistake of an exercise: its diagnosis, and what it does on the public checks.
KnownMistakes = list[tuple[str, Fingerprint]]
# The same for two mistakes at once, on the core checks alone.
KnownPairs = list[tuple[tuple[str, str], Fingerprint]]
Recording = TypeVar("Recording", KnownMistakes, KnownPairs)
MAX_PAIRS = 30


class MistakeMatcher:
    """Names a student's mistake, by comparing what their function does with the known ones."""

    def __init__(self, runner: CheckRunner, workers: Workers, shared: Path | None = None) -> None:
        """Processes that grade one class leave their recordings for each other in `shared`."""
        self._runner, self._workers = runner, ReusedWorkers(workers)
        self._topic, self._shared = runner.topic, shared
        self._inherited: dict[tuple[str, str], KnownMistakes] = {}
        self._pairs: dict[str, KnownPairs] = {}

    def examine(self, runs: list[CheckRun], session: Session) -> Symptoms | None:
        """Gather the evidence from the public checks' runs, while the student's worker is there.

        There is none if every check passed, or if the code had to be stopped.
        """
        if not any(run.caught for run in runs) or any(isinstance(r.error, Stopped) for r in runs):
            return None
        probe = partial(self._runner.run_one, session=session, probing=True)
        probes = [probe(run.check) if isinstance(run.error, Mismatch) else run for run in runs]
        return Symptoms(list(runs), probes)

    def exact(self, symptoms: Symptoms) -> str:
        """The diagnosis of the one mistake that does the same on all public checks, or nothing."""
        fitting = self._fitting(symptoms)
        return fitting.pop() if len(fitting) == 1 else ""

    def _fitting(self, symptoms: Symptoms) -> set[str]:
        known = self.known(symptoms.runs[0].check.exercise)
        with np.errstate(all="ignore"):
            fitting = {text for text, outputs in known if symptoms.match(outputs)}
            if fitting or any(run.ruled_out for run in symptoms.runs):
                return fitting
            if not any(isinstance(call.reply, Returned) for call in symptoms.calls):
                return set()
            return {text for text, outputs in known if symptoms.match(outputs, loosely=True)}

    def known(self, exercise: str) -> KnownMistakes:
        """An exercise's mistakes: as a student's edition records them, or else run on demand."""
        if exercise not in self._known:
            self._known[exercise] = self._record(exercise, exercise) if self._topic.secret else []
        return self._known[exercise]

    def learn(self, exercise: str, known: KnownMistakes) -> None:
        """Take an exercise's mistakes from a caller that has just run them."""
        self._known[exercise] = known

    def inherited(self, exercise: str, step: str) -> KnownMistakes:
        """What the reference algorithm does with each mistake of one of its steps.

        A student's edition has none, since recording them would nearly double a release's runs.
        """
        if not self._topic.secret or step not in self._catalogue.reference.reaches(exercise):
            return []
        if (exercise, step) not in self._inherited:
            self._inherited[exercise, step] = self._record(exercise, step)
        return self._inherited[exercise, step]

    def pairs(self, exercise: str) -> KnownPairs:
        """What the reference does on the core checks with two slips at once, its steps' included.

        A student's edition has none, since it holds no code to combine.
        """
        if exercise not in self._pairs:
            record = partial(self._record_pairs, exercise)
            pairs = self._once(exercise, KnownPairs, record) if self._topic.secret else []
            self._pairs[exercise] = pairs
        return self._pairs[exercise]

    def recording(self, exercises: Iterable[str]) -> bytes:
        """What the student edition holds in place of mistakes.py."""
        return msgspec.msgpack.encode({name: self.known(name) for name in exercises})

    @cached_property
    def _known(self) -> dict[str, KnownMistakes]:
        if not (recording := self._topic.folder / RECORDED_MISTAKES).is_file():
            return {}
        return msgspec.msgpack.decode(recording.read_bytes(), type=dict[str, KnownMistakes])

    @cached_property
    def _catalogue(self) -> Catalogue:
        return Catalogue(self._topic)

    def _once(self, name: str, kind: type[Recording], record: Callable[[], Recording]) -> Recording:
        """Make a recording, unless another process has made it."""
        path = self._shared / f"{self._topic.name}.{name}" if self._shared else None
        if path:
            with suppress(OSError):
                return msgspec.msgpack.decode(path.read_bytes(), type=kind)
        with closing(self._workers):
            recording = record()
        if path:
            with suppress(OSError):  # The others then make their own.
                write_atomically(path, msgspec.msgpack.encode(recording))
        return recording

    def _record(self, exercise: str, step: str) -> KnownMistakes:
        record = partial(self._record_mistakes, exercise, step)
        return self._once(f"{exercise}.{step}", KnownMistakes, record)

    def _record_mistakes(self, exercise: str, step: str) -> KnownMistakes:
        """Run each mistake of `step` that has a diagnosis through `exercise`'s public checks."""
        mistakes = [mistake for mistake in self._catalogue.mistakes(step) if mistake.diagnosis]
        found = [(mistake.diagnosis, self._symptoms(exercise, mistake)) for mistake in mistakes]
        return [(diagnosis, symptoms.fingerprint()) for diagnosis, symptoms in found if symptoms]

    def _symptoms(self, exercise: str, mistake: Variant) -> Symptoms | None:
        program = self._catalogue.with_changes(exercise, self._catalogue.changes(mistake))
        with self._runner.session(program, self._workers) as session:
            return self.examine(self._runner.run(self._runner.public[exercise], session), session)

    def _record_pairs(self, exercise: str) -> KnownPairs:
        pairs: KnownPairs = []
        core = [check for check in self._runner.public[exercise] if check.core]
        for texts, program in islice(two_slips(self._catalogue, exercise), MAX_PAIRS):
            with self._runner.session(program, self._workers) as session:
                probes = []
                for check in core:
                    probes.append(self._runner.run_one(check, session, probing=True))
                    if isinstance(probes[-1].error, Stopped):
                        return pairs  # The next pair might hang too.
            pairs.append((texts, Symptoms(probes, probes).fingerprint()))
        return pairs
