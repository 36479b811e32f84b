"""Letting a stand-in take the arguments that a student's own function would have taken.

A student's `f_beta` may well accept `scores >= t`, where the reference wants integer labels. If
that `f_beta` has a slip, the exercises that call it must not fail in their second try too.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from autograder.checks.compare import numeric
from autograder.checks.context import CallRecord
from autograder.sandbox.worker.wire import Function

# For each parameter that is always given an array, NumPy's letters for the kinds of entry in those.
ArrayKinds = Mapping[str, set[str]]
TYPES = {"i": int, "f": float, "b": bool}  # An array becomes the first of these that suits.


def array_kinds(calls: Iterable[CallRecord]) -> ArrayKinds:
    """What the checks that made these calls pass."""
    kinds = defaultdict(set)
    for call in calls:
        for name, value in call.arguments.items():
            if value is not None:
                kinds[name].add(value.dtype.kind if isinstance(value, np.ndarray) else "no array")
    return {name: own for name, own in kinds.items() if own <= TYPES.keys()}


def lenient(function: Function, parameters: Sequence[str], kinds: ArrayKinds) -> Function:
    """The function, given arrays wherever its checks pass arrays.

    Their entries are converted only if it raises, since booleans may be meant as a mask.
    """

    def call(args: Sequence[Any], kwargs: Mapping[str, Any], casting: bool) -> Any:
        def converted(name: str, value: Any) -> Any:
            if name not in kinds:
                return value
            return _as_kind(value, kinds[name]) if casting else _as_array(value)

        positional = [*map(converted, parameters, args), *args[len(parameters) :]]
        return function(*positional, **{name: converted(name, own) for name, own in kwargs.items()})

    def stand_in(*args: Any, **kwargs: Any) -> Any:
        try:
            return call(args, kwargs, casting=False)
        except (IndexError, TypeError, ValueError):
            return call(args, kwargs, casting=True)

    return stand_in


def _as_array(value: Any) -> Any:
    """A list or a tuple of numbers as an array. Any other value is kept."""
    array = numeric(value) if isinstance(value, list | tuple) else None
    return value if array is None else array


def _as_kind(value: Any, kinds: set[str]) -> Any:
    """The same numbers as an array of one of these kinds, where that loses nothing."""
    array = _as_array(value)
    if not isinstance(array, np.ndarray) or array.dtype.kind not in TYPES.keys() - kinds:
        return array
    for letter, kind in TYPES.items():
        if letter in kinds and np.array_equal(array.astype(kind), array):
            return array.astype(kind)
    return array
