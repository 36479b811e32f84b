"""Finding the first difference that matters between a student's value and the right one.

The type is compared first, then the shape, then the values. Throughout, `what` is the name by
which a message calls the student's value, such as "The result".
"""

import math
from collections.abc import Set
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from autograder.checks.display import describe, show
from autograder.common.messages import Message, message

RTOL, ATOL = 1e-6, 1e-9
THE_RESULT = message("The result")


@dataclass(frozen=True)
class Tolerance:
    """A number may be off by `atol`, plus `rtol` times the size of the right one."""

    rtol: float = RTOL
    atol: float = ATOL


def difference(actual: Any, expected: Any, tolerance: Tolerance, what: Message) -> Message | None:
    """Say how the values differ, or return None. The type of `expected` sets the rules."""
    if _surely_agree(actual, expected, tolerance):
        return None
    if expected is None:
        return None if actual is None else wrong_type(what, actual, describe(None))
    if isinstance(expected, str):
        is_scalar = isinstance(actual, str | np.ndarray) and np.shape(actual) == ()
        is_same = is_scalar and actual == expected
        return None if is_same else wrong_value(what, show(actual), show(expected))
    if isinstance(expected, dict):
        return _dict_difference(actual, expected, tolerance, what)
    if isinstance(expected, set | frozenset):
        return _set_difference(actual, expected, what)
    if type(expected) is int and abs(expected) > 2**53:  # A float could not hold it exactly.
        return _big_integer_difference(actual, expected, what)
    if not isinstance(expected, tuple) and (wanted := numeric(expected)) is not None:
        return _array_difference(actual, wanted, tolerance, what)
    return _sequence_difference(actual, expected, tolerance, what)


def _surely_agree(actual: Any, expected: Any, tolerance: Tolerance) -> bool:
    """A quick test for the commonest cases: identical arrays, and numbers that are close."""
    if type(actual) is type(expected) is np.ndarray:
        are_alike = (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
        return are_alike and actual.dtype.kind in "biuf" and actual.tobytes() == expected.tobytes()
    if not isinstance(actual, float):
        return False
    if type(expected) is int:
        return float(actual) == expected  # NumPy would round a large integer first.
    if not (isinstance(expected, float) and math.isfinite(expected)):
        return False
    allowed = tolerance.rtol * abs(expected) + tolerance.atol  # An array, if a tolerance is one.
    return isinstance(allowed, float) and abs(actual - expected) <= allowed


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


def is_sequence(value: Any) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def wrong_value(what: Message, actual: object, wanted: object) -> Message:
    return message("{what} is {actual}, not {wanted}.", what=what, actual=actual, wanted=wanted)


def wrong_type(what: Message, actual: Any, wanted: Message) -> Message:
    return wrong_value(what, describe(actual), wanted)


def wrong_length(what: Message, length: int, wanted: int) -> Message:
    return message("{what} has {n} items, not {wanted}.", what=what, n=length, wanted=wanted)


def wrong_shape(what: Message, actual: tuple[int, ...], wanted: tuple[Any, ...]) -> Message:
    shape = Message(str(wanted).replace("None", "{any}"), {"any": message("any")})
    values = {"what": what, "actual": actual, "wanted": shape}
    if not wanted:
        return message("{what} has shape {actual}, but should be a single number.", **values)
    if not actual:
        return message("{what} is a single number, but should have shape {wanted}.", **values)
    return message("{what} has shape {actual}, not {wanted}.", **values)


def first_place(what: Message, wrong: NDArray[np.bool_]) -> tuple[tuple[int, ...], Message]:
    """The index of the first wrong entry, and a name for that entry."""
    index = tuple(int(i) for i in np.argwhere(wrong)[0]) if wrong.ndim else ()
    return index, message("{what} at {index}", what=what, index=list(index)) if index else what


def _array_difference(
    actual: Any, expected: NDArray[Any], tolerance: Tolerance, what: Message
) -> Message | None:
    if (array := numeric(actual)) is None:
        return wrong_type(what, actual, describe(expected))
    if array.shape != expected.shape:
        no_rows = array.shape == expected.shape[:1] == (0,)  # A list of no rows has no width.
        return None if no_rows else wrong_shape(what, array.shape, expected.shape)
    if not np.count_nonzero(array != expected):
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
    not_finite = wrong & ~np.isfinite(got)  # An inf or a NaN says more than a wrong number.
    index, place = first_place(what, not_finite if not_finite.any() else wrong)
    return wrong_value(place, *_told_apart(array[index], expected[index]))


def _told_apart(actual: Any, expected: Any) -> tuple[str, str]:
    """Both numbers, with as many digits as it takes to see that they differ."""
    if expected.dtype.kind == "b" or actual.dtype.kind == expected.dtype.kind == "i":
        return str(actual), str(expected)
    pairs = [(f"{float(actual):.{n}g}", f"{float(expected):.{n}g}") for n in (6, 10, 14, 17)]
    return next((pair for pair in pairs if pair[0] != pair[1]), pairs[-1])


def _big_integer_difference(actual: Any, expected: int, what: Message) -> Message | None:
    value = actual.item() if isinstance(actual, np.ndarray) and actual.ndim == 0 else actual
    if not isinstance(value, int | float):
        return wrong_type(what, actual, message("an integer"))
    if (isinstance(value, int) or math.isfinite(value)) and Fraction(value) == expected:
        return None
    return wrong_value(what, show(value), message("exactly {number}", number=show(expected)))


def _sequence_difference(
    actual: Any, expected: Any, tolerance: Tolerance, what: Message
) -> Message | None:
    if not is_sequence(actual):
        return wrong_type(what, actual, describe(expected))
    if len(actual) != len(expected):
        return wrong_length(what, len(actual), len(expected))
    return _dict_difference(dict(enumerate(actual)), dict(enumerate(expected)), tolerance, what)


def _dict_difference(
    actual: Any, expected: dict[Any, Any], tolerance: Tolerance, what: Message
) -> Message | None:
    if not isinstance(actual, dict):
        return wrong_type(what, actual, message("a dict"))
    if actual.keys() != expected.keys():
        keys = {"actual": show(list(actual)), "wanted": show(list(expected))}
        return message("{what} has the keys {actual}, not {wanted}.", what=what, **keys)
    whole = message("result") if what == THE_RESULT else what
    for key, wanted in expected.items():
        if _surely_agree(actual[key], wanted, tolerance):
            continue  # Naming a part takes longer than comparing it.
        part = message("{whole}[{key}]", whole=whole, key=show(key))
        if problem := difference(actual[key], wanted, tolerance, part):
            return problem
    return None


def _set_difference(actual: Any, expected: Set[Any], what: Message) -> Message | None:
    if not isinstance(actual, set | frozenset | list | tuple | np.ndarray):
        return wrong_type(what, actual, message("a set"))
    try:
        members = set(actual)
    except TypeError:
        return wrong_type(what, actual, message("a set"))
    if absent := expected - members:
        return message("{what} lacks {item}.", what=what, item=min(map(show, absent)))
    if extra := members - expected:
        return message("{what} should not hold {item}.", what=what, item=min(map(show, extra)))
    return message("{what} holds an item twice.", what=what) if len(actual) > len(members) else None
