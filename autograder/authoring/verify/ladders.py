"""What `verify` asks of a ladder: honest methods land where they should, and cheats earn 0."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from autograder.checks.context import Split
from autograder.checks.projects import FitPredict
from autograder.common.ladder import Ladder
from autograder.common.messages import translated
from autograder.common.wording import worded
from autograder.judge.check_runner import CheckRun, CheckRunner
from autograder.judge.suite import Check
from autograder.sandbox.workers import Workers
from autograder.source.program import Program
from autograder.variants.catalogue import Catalogue

Array = NDArray[Any]

LEAST_RUNGS_SHOWN = 3
# A cheat's tables are too large to write into a program, so it runs here, as a stand-in.
CALLS_THE_CHEAT = "def cheat(*args): pass\ndef {name}(*args): return cheat(*args)\n"


class LadderProof:
    """Tries the ladder of one exercise on its reference, its alternatives and two cheats.

    The third cheat, a constant, is tried on every exercise by `Proof`.
    """

    def __init__(
        self, name: str, runner: CheckRunner, catalogue: Catalogue, workers: Workers
    ) -> None:
        self._name, self._runner, self._catalogue, self._workers = name, runner, catalogue, workers
        self._checks = runner.public[name] + runner.hidden[name]

    def problems(self, ladder: Ladder, seeds: Sequence[int]) -> Iterator[str]:
        reference = self._catalogue.with_changes(self._name, {})
        runs = self._run(reference, self._checks, seeds[0])
        if any(run.error for run in runs):
            return  # `Proof` reports that.
        measuring = [run.check for run in runs if run.context.measured]
        if [(check.hidden, check.core) for check in measuring] != [(False, True), (True, True)]:
            yield translated(
                "It has a ladder, so exactly one core check in each file must call `measure`."
            )
            return
        top = len(ladder.rungs)
        methods = {translated("The reference"): (reference, top)} | {
            worded("Alternative {name}", name=other.name): (
                self._catalogue.program(other),
                other.rung or top,
            )
            for other in self._catalogue.alternatives(self._name)
        }
        if len({rung for _, rung in methods.values()}) < min(top, LEAST_RUNGS_SHOWN):
            yield translated(
                "Show that three rungs can be reached, each by an `@alternative(..., rung=N)`."
            )
        for title, (program, rung) in methods.items():
            yield from self._misplaced(title, program, rung, ladder, measuring, seeds)
        splits = [run.context.measured.split for run in runs if run.context.measured]
        yield from self._rewarded_cheats(splits, seeds)

    def _misplaced(
        self,
        answer: str,
        program: Program,
        rung: int,
        ladder: Ladder,
        checks: list[Check],
        seeds: Sequence[int],
    ) -> Iterator[str]:
        """The first seed must give the declared rung. Another, or the estimate, may be one off."""
        public, hidden = checks
        # Those who have the best answer must see it pass on their own computers.
        trials = [(translated("the public rows"), public, 0, int(rung < len(ladder.rungs)))]
        trials += [
            (worded("seed {seed}", seed=seed), hidden, seed, int(seed != seeds[0]))
            for seed in seeds
        ]
        heights = set()
        for where, check, seed, leeway in trials:
            if (measured := self._run(program, [check], seed)[0].context.measured) is None:
                return
            height = ladder.for_rows(held_out=check.hidden).height(measured.value)
            figure, value = translated(ladder.figure), f"{measured.value:g}"
            if abs(height - rung) > leeway:
                yield worded(
                    "{answer} has {figure} {value} on {where}, which is rung {height} and not "
                    "rung {rung}.",
                    answer=answer,
                    figure=figure,
                    value=value,
                    where=where,
                    height=height,
                    rung=rung,
                )
                return
            if measured.is_too_good(ladder):
                yield worded(
                    "{answer} has {figure} {value} on {where}, which the check takes for too good "
                    "to be true.",
                    answer=answer,
                    figure=figure,
                    value=value,
                    where=where,
                )
                return
            if check.hidden:
                heights.add(height)
        if max(heights) - min(heights) > 1:
            yield worded("{answer} moves by more than one rung with the seed.", answer=answer)

    def _rewarded_cheats(self, splits: list[Split], seeds: Sequence[int]) -> Iterator[str]:
        reference = getattr(self._catalogue.topic.reference, self._name)
        cheats = {
            translated("a table of every row's target"): lookup_table(splits),
            translated("a model that ignores y_train"): trained_beforehand(reference, splits[-1]),
        }
        program = Program(CALLS_THE_CHEAT.format(name=self._name))
        suites = [(translated("the public checks"), self._runner.public[self._name], 0)]
        hidden = self._runner.hidden[self._name]
        suites += [
            (worded("the hidden checks on seed {seed}", seed=seed), hidden, seed) for seed in seeds
        ]
        for title, cheat in cheats.items():
            stand_ins = {self._name: {"cheat": cheat}}
            with self._runner.session(program, self._workers, stand_ins) as session:
                for suite, checks, seed in suites:
                    runs = self._runner.run(checks, session, seed, score_only=True)
                    if not any(run.check.core and run.error for run in runs):
                        yield worded(
                            "The core of {suite} accepts {title}. Call `require_learning`.",
                            suite=suite,
                            title=title,
                        )
                        break

    def _run(self, program: Program, checks: list[Check], seed: int) -> list[CheckRun]:
        with self._runner.session(program, self._workers) as session:
            return self._runner.run(checks, session, seed)


def lookup_table(splits: list[Split]) -> FitPredict:
    """A cheat that knows every real target, and reads y_train only to undo a relabelling."""
    parts = [(s.X_train, s.y_train) for s in splits] + [(s.X_new, s.y_new) for s in splits]
    table = {row.tobytes(): target for X, y in parts for row, target in zip(X, y, strict=True)}

    def look_up(X: Array) -> Array:
        return np.array([table.get(row.tobytes(), splits[0].y_train[0]) for row in X])

    def fit_predict(X_train: Array, y_train: Array, X_new: Array) -> Array:
        real = look_up(X_train)
        values = np.unique(real)
        renamed = [np.quantile(y_train[real == value], 0.5, method="lower") for value in values]
        return np.asarray(np.interp(look_up(X_new), values, renamed))

    return fit_predict


def trained_beforehand(reference: FitPredict, split: Split) -> FitPredict:
    """A cheat that is the reference with its weights pasted in."""
    known: dict[bytes, Any] = {}

    def fit_predict(X_train: Array, y_train: Array, X_new: Array) -> Any:
        if (key := X_new.tobytes()) not in known:
            known[key] = reference(split.X_train, split.y_train, X_new)
        return known[key]

    return fit_predict
