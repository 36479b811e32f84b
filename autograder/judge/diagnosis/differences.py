"""Describing how wrong results differ from the right ones, where one description fits them all."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from autograder.checks.compare import THE_RESULT, difference, is_sequence, numeric
from autograder.checks.display import show
from autograder.common.messages import Message, message
from autograder.judge.diagnosis import luck
from autograder.judge.diagnosis.relations import Sample, relation
from autograder.judge.diagnosis.symptoms import SAME, Symptoms

MAX_PARTS = 3
Path = tuple[Any, ...]  # The keys that lead to a part of a result.


class Outcome(NamedTuple):
    """A result, or one part of it, beside the right value."""

    actual: Any
    expected: Any
    agreed: bool
    arguments: dict[str, Any]  # Those of the call that returned it.

    def part(self, key: Any) -> "Outcome":
        actual, expected = self.actual[key], self.expected[key]
        return Outcome(actual, expected, self.agreed or _same(actual, expected), self.arguments)


def describe(symptoms: Symptoms) -> list[Message]:
    """What is true of every wrong result that these checks compared, and what that points to."""
    outcomes = [
        Outcome(*comparison, call.arguments)
        for probe in symptoms.probes
        for comparison in probe.context.comparisons
        if (call := probe.context.call_behind(comparison.actual))
    ]
    if all(outcome.agreed for outcome in outcomes):
        return []
    if found := _unchanged_input(outcomes) or _wrong_node(outcomes):
        return [found]
    found_in_all = [*_wrong_part(outcomes)] or [*_in_numbers(outcomes, message("the result"))]
    return found_in_all or list(_nearest_miss(outcomes))


def _same(actual: Any, expected: Any) -> bool:
    return difference(actual, expected, SAME, THE_RESULT) is None


def _unchanged_input(outcomes: list[Outcome]) -> Message | None:
    wrong = [outcome for outcome in outcomes if not outcome.agreed]
    for name in wrong[0].arguments:
        given = [numeric(outcome.arguments.get(name)) for outcome in wrong]
        if all(a is not None and _same(o.actual, a) for o, a in zip(wrong, given, strict=True)):
            values = {value for array in given if array is not None for value in array.flat}
            if len(values) > 2:
                return message(
                    "On the ordinary examples, each wrong result is just the argument {name}. "
                    "See that the new value is stored, and that it is the one you return.",
                    name=name,
                )
    return None


def _keys(outcome: Outcome) -> list[Any]:
    """The keys of a tuple's or a dict's parts, or none if the two values are not built alike."""
    actual, expected = outcome.actual, outcome.expected
    has_parts = isinstance(expected, tuple) or (
        isinstance(expected, list) and all(isinstance(part, tuple) for part in expected)
    )
    if has_parts and is_sequence(actual) and len(actual) == len(expected):
        return list(range(len(expected)))
    if isinstance(expected, dict) and isinstance(actual, dict) and actual.keys() == expected.keys():
        return list(expected)
    return []


def _wrong_part(outcomes: list[Outcome]) -> Iterator[Message]:
    """Name the parts of a tuple or dict that are ever wrong. Of a single one, say how."""
    keys = _keys(outcomes[0])
    if len(keys) < 2 or any(_keys(outcome) != keys for outcome in outcomes):
        return
    wrong = [key for key in keys if not all(outcome.part(key).agreed for outcome in outcomes)]
    if 1 < len(wrong) < len(keys):
        yield message(
            "On the ordinary examples, only these parts are wrong: {parts}. The rest of the "
            "result is right. Look at what goes into those parts alone.",
            parts=_listed([(key,) for key in wrong]),
        )
    if len(wrong) == 1:
        part = message("{whole}[{key}]", whole=message("result"), key=show(wrong[0]))
        yield message(
            "On the ordinary examples, only {part} is wrong, and the rest of the result is right. "
            "Look at the lines that work out that part alone.",
            part=part,
        )
        yield from _in_numbers([outcome.part(wrong[0]) for outcome in outcomes], part)


def _nearest_miss(outcomes: list[Outcome]) -> Iterator[Message]:
    """Name the wrong parts of the result with the fewest. In a loop, they soon spoil the rest."""
    misses = []
    for outcome in (outcome for outcome in outcomes if not outcome.agreed):
        parts = dict(_parts(outcome))
        wrong = [path for path, part in parts.items() if not part.agreed]
        right = [part.actual for part in parts.values() if part.agreed]
        if 0 < len(wrong) <= MAX_PARTS and luck.is_distinctive(right):
            misses.append(wrong)
    if misses:
        yield message(
            "In one ordinary example, the result is right but for {parts}. "
            "Start with the lines that work that out, and with the values that they use.",
            parts=_listed(min(misses, key=len)),
        )


def _parts(outcome: Outcome, path: Path = ()) -> Iterator[tuple[Path, Outcome]]:
    """The largest parts that are all right or all wrong, each after the keys that lead to it."""
    inner = [pair for key in _keys(outcome) for pair in _parts(outcome.part(key), (*path, key))]
    if not outcome.agreed and any(part.agreed for _, part in inner):
        yield from inner
    else:
        yield path, outcome


def _listed(paths: list[Path]) -> Message:
    last = message("result{path}", path="".join(f"[{show(key)}]" for key in paths[-1]))
    return message("{first}, {last}", first=_listed(paths[:-1]), last=last) if paths[:-1] else last


def _wrong_node(outcomes: list[Outcome]) -> Message | None:
    """For trees of nested dicts whose roots are all right, say where the first one goes wrong."""
    paths = [_path_to_wrong_node(outcome) for outcome in outcomes if not outcome.agreed]
    if not all(paths):
        return None
    return message(
        "On the ordinary examples, the root of the tree is right. In the first wrong tree, the "
        "first wrong node is result{path}. Look at what the recursive call is given, and at when "
        "it stops.",
        path="".join(f"[{show(key)}]" for key in paths[0]),
    )


def _path_to_wrong_node(outcome: Outcome) -> list[Any]:
    """The keys that lead down through nodes that are right in themselves, to one that is not."""
    keys = _keys(outcome) if isinstance(outcome.expected, dict) else []
    wrong = [key for key in keys if not outcome.part(key).agreed]
    if not wrong or not all(isinstance(outcome.expected[key], dict) for key in wrong):
        return []
    return [wrong[0], *_path_to_wrong_node(outcome.part(wrong[0]))]


def _in_numbers(outcomes: list[Outcome], what: Message) -> Iterator[Message]:
    """Describe the difference, if every wrong value is an array of finite numbers."""
    samples = []
    for actual, expected, agreed, arguments in outcomes:
        got, right = numeric(actual), numeric(expected)
        if got is not None and right is not None and _is_plain(got) and _is_plain(right):
            samples.append(Sample(got.astype(float), right.astype(float), agreed, arguments))
        elif not agreed:
            return
    if found := relation(samples, what):
        yield found


def _is_plain(array: Any) -> bool:
    return bool(array.size and np.isfinite(array).all())
