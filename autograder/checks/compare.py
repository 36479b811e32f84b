"""The first real difference between two values: nothing, type, shape, finite, then values."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from autograder.checks.display import describe, show

RTOL, ATOL = 1e-6, 1e-9
RESULT = "the result"
SEQUENCES = (list, tuple, np.ndarray)


@dataclass(frozen=True)
class Tolerance:
    rtol: float = RTOL
    atol: float = ATOL


def difference(actual: Any, expected: Any, tolerance: Tolerance, what: str) -> str | None:
    """A sentence about `what`, or None if they agree. The form of `expected` sets the rules."""
    if isinstance(actual, float) and isinstance(expected, float) and actual == expected:
        return None  # By far the commonest case, and slow by the general road.
    if expected is None:
        return None if actual is None else wrong_type(actual, "None", what)
    if isinstance(expected, str):
        same = (
            isinstance(actual, str | np.ndarray) and np.shape(actual) == () and actual == expected
        )
        return None if same else f"{what} is {show(actual)}, not {show(expected)}."
    if isinstance(expected, dict):
        return _dict_difference(actual, expected, tolerance, what)
    if isinstance(expected, set | frozenset):
        return _set_difference(actual, expected, what)
    if type(expected) is int and abs(expected) > 2**53:
        return _big_integer_difference(actual, expected, what)
    if not isinstance(expected, tuple) and (wanted := numeric(expected)) is not None:
        return _array_difference(actual, wanted, tolerance, what)
    return _sequence_difference(actual, expected, tolerance, what)


def numeric(value: Any) -> NDArray[Any] | None:
    """The value as an array of real numbers, if that is what it holds."""
    try:
        array = np.asarray(value)
        if array.dtype == object and all(isinstance(x, int | float) for x in array.flat):
            array = array.astype(float)
    except (ValueError, OverflowError):
        return None
    if array.dtype.kind == "c" and np.allclose(array.imag, 0, atol=ATOL):
        array = array.real
    return array if array.dtype.kind in "biuf" else None


def wrong_type(actual: Any, wanted: str, what: str) -> str:
    return f"{what} is {describe(actual)}, not {wanted}."


def wrong_shape(actual: tuple[int, ...], wanted: tuple[Any, ...], what: str) -> str:
    shape = str(wanted).replace("None", "any")
    if not wanted:
        return f"{what} has shape {actual}, but should be a single number."
    if not actual:
        return f"{what} is a single number, but should have shape {shape}."
    return f"{what} has shape {actual}, not {shape}."


def first_place(wrong: NDArray[np.bool_], what: str) -> tuple[tuple[int, ...], str]:
    index = tuple(int(i) for i in np.argwhere(wrong)[0]) if wrong.ndim else ()
    return index, f"{what} at {list(index)}" if index else what


def _array_difference(
    actual: Any, expected: NDArray[Any], tolerance: Tolerance, what: str
) -> str | None:
    if (array := numeric(actual)) is None:
        return wrong_type(actual, describe(expected), what)
    if array.shape != expected.shape:
        no_rows = array.shape == expected.shape[:1] == (0,)  # A list of no rows has no width.
        return None if no_rows else wrong_shape(array.shape, expected.shape, what)
    if (array == expected).all():
        return None
    got, wanted = array.astype(float), expected.astype(float)
    allowed = tolerance.rtol * np.abs(wanted)
    if expected.dtype.kind != "f":
        allowed = np.minimum(allowed, 0.25)  # However large a count is, off by one is wrong.
    with np.errstate(all="ignore"):
        close = (np.abs(got - wanted) <= allowed + tolerance.atol) & np.isfinite(wanted)
    wrong = ~(close | (got == wanted) | (np.isnan(got) & np.isnan(wanted)))
    if not wrong.any():
        return None
    not_finite = wrong & ~np.isfinite(got)
    index, place = first_place(not_finite if not_finite.any() else wrong, what)
    return "{} is {}, not {}.".format(place, *_told_apart(array[index], expected[index]))


def _told_apart(actual: Any, expected: Any) -> tuple[str, str]:
    """Both numbers, with as many digits as it takes to see that they differ."""
    if expected.dtype.kind == "b" or actual.dtype.kind == expected.dtype.kind == "i":
        return str(actual), str(expected)
    pairs = [(f"{float(actual):.{n}g}", f"{float(expected):.{n}g}") for n in (6, 10, 14, 17)]
    return next((pair for pair in pairs if pair[0] != pair[1]), pairs[-1])


def _big_integer_difference(actual: Any, expected: int, what: str) -> str | None:
    value = actual.item() if isinstance(actual, np.ndarray) and actual.ndim == 0 else actual
    if not isinstance(value, int | float):
        return wrong_type(actual, "an integer", what)
    if (isinstance(value, int) or math.isfinite(value)) and Fraction(value) == expected:
        return None
    return f"{what} is {show(value)}, not exactly {show(expected)}."


def _sequence_difference(actual: Any, expected: Any, tolerance: Tolerance, what: str) -> str | None:
    if not isinstance(actual, SEQUENCES) or getattr(actual, "ndim", 1) == 0:
        return wrong_type(actual, describe(expected), what)
    if len(actual) != len(expected):
        return f"{what} has {len(actual)} items, not {len(expected)}."
    for index, (item, wanted) in enumerate(zip(actual, expected, strict=True)):
        if problem := difference(item, wanted, tolerance, _part(what, index)):
            return problem
    return None


def _part(what: str, key: Any) -> str:
    return f"{'result' if what == RESULT else what}[{show(key)}]"


def _dict_difference(
    actual: Any, expected: dict[Any, Any], tolerance: Tolerance, what: str
) -> str | None:
    if not isinstance(actual, dict):
        return wrong_type(actual, "a dict", what)
    if actual.keys() != expected.keys():
        return f"{what} has the keys {show(list(actual))}, not {show(list(expected))}."
    for key, wanted in expected.items():
        if problem := difference(actual[key], wanted, tolerance, _part(what, key)):
            return problem
    return None


def _set_difference(actual: Any, expected: set[Any] | frozenset[Any], what: str) -> str | None:
    if not isinstance(actual, (set, frozenset, *SEQUENCES)):
        return wrong_type(actual, "a set", what)
    try:
        members = set(actual)
    except TypeError:
        return wrong_type(actual, "a set", what)
    if absent := expected - members:
        return f"{what} lacks {min(map(show, absent))}."
    if extra := members - expected:
        return f"{what} should not hold {min(map(show, extra))}."
    return None if len(actual) == len(expected) else f"{what} holds an item twice."
