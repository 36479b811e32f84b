"""Whether an exercise gives the marks that a teacher would, with no hidden surprise."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from autograder.authoring.verify.trial import Trial
from autograder.common.messages import Message, all_of, message
from autograder.common.results import CORE, INTEGERS, UNCHANGED
from autograder.common.wording import worded
from autograder.judge.check_runner import CheckRun, CheckRunner
from autograder.sandbox.workers import Workers
from autograder.variants.catalogue import Catalogue


class Fairness:
    """Finds where a topic's checks would give a mark that a student could rightly dispute."""

    def __init__(self, runner: CheckRunner, catalogue: Catalogue, workers: Workers) -> None:
        self._runner, self._catalogue, self._workers = runner, catalogue, workers

    def advice(self, name: str, trials: list[Trial]) -> Iterator[str]:
        """A sentence for each such place in this exercise."""
        public = {check.behaviour for check in self._runner.public[name]}
        for behaviour in sorted({check.behaviour for check in self._runner.hidden[name]} - public):
            yield worded(
                "The hidden {behaviour} has no public check of the same name.", behaviour=behaviour
            )
        yield from self._stray_integers(name)
        for trial in trials:
            if advice := _about_mistake(trial):
                yield advice

    def _stray_integers(self, name: str) -> Iterator[str]:
        """Only one check may give integers for real numbers, or truncating would cost more."""
        runner, reference = self._runner, self._catalogue.with_changes(name, {})
        with runner.session(reference, self._workers) as session:
            runs = runner.run(runner.public[name] + runner.hidden[name], session)
        real = {
            place for run in runs for place, array in _arrays_given(run) if _has_fractions(array)
        }
        for run in runs:
            whole = {place for place, array in _arrays_given(run) if array.dtype.kind in "iu"}
            if whole & real and run.check.behaviour != INTEGERS:
                check, names = run.check.item.name, _names(whole & real)
                if run.check.hidden:
                    yield worded(
                        "The hidden {check} gives integers for {names}. Leave that to {integers}.",
                        check=check,
                        names=names,
                        integers=INTEGERS,
                    )
                else:
                    yield worded(
                        "The public {check} gives integers for {names}. Leave that to {integers}.",
                        check=check,
                        names=names,
                        integers=INTEGERS,
                    )


def unseen_failures(public: list[CheckRun], hidden: list[CheckRun]) -> set[str]:
    """The behaviours that fail only in secret."""
    return _failed_in(hidden) - _failed_in(public)


def _about_mistake(trial: Trial) -> str:
    name, seen = trial.mistake.name, _failed_in(trial.public)
    if not trial.mistake.edge:
        advice = worded(
            "Mistake {name} fails only {seen}, and no core check. If it is right on ordinary "
            "input, give it `edge=True`.",
            name=name,
            seen=_names(seen),
        )
        return "" if CORE in seen else advice
    unseen = unseen_failures(trial.public, [run for runs in trial.hidden.values() for run in runs])
    if CORE in seen:
        return worded("Mistake {name} misses only an edge, but fails the public core.", name=name)
    if CORE in unseen:
        return worded("Mistake {name} misses only an edge, but fails the hidden core.", name=name)
    if unseen:
        return worded(
            "Mistake {name} fails the hidden {unseen}, but not the public one.",
            name=name,
            unseen=_names(unseen),
        )
    if len(seen) > 1:
        return worded(
            "Mistake {name} is charged more than once: for {seen}.", name=name, seen=_names(seen)
        )
    return ""


def _failed_in(runs: list[CheckRun]) -> set[str]:
    failed = {run.check.behaviour for run in runs if run.error}
    return failed | {UNCHANGED for run in runs if run.context.changing_call()}


def _arrays_given(run: CheckRun) -> Iterator[tuple[str, NDArray[Any]]]:
    for call in run.context.calls:
        for parameter, value in call.arguments.items():
            yield from _arrays_in(parameter, value)


def _arrays_in(place: str, value: Any) -> Iterator[tuple[str, NDArray[Any]]]:
    """Each array, with its place. A tuple's parts may differ in kind, but a list's do not."""
    if isinstance(value, np.ndarray):
        yield place, value
    elif isinstance(value, list):
        for item in value:
            yield from _arrays_in(place, item)
    elif isinstance(value, tuple | dict):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _arrays_in(f"{place}[{key!r}]", part)


def _has_fractions(array: NDArray[Any]) -> bool:
    return array.dtype.kind == "f" and bool(np.any(array[np.isfinite(array)] % 1))


def _names(behaviours: set[str]) -> Message:
    return all_of(sorted(behaviours)) if behaviours else message("nothing")
