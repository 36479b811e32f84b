"""Mistakes that can be made in any exercise. Each must explain every wrong value that was seen."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from autograder.checks.compare import numeric
from autograder.checks.context import Comparison
from autograder.common.messages import translatable
from autograder.judge.diagnosis.not_finite import is_not_finite
from autograder.judge.diagnosis.symptoms import Symptoms
from autograder.sandbox.worker.packets import Raised, Returned

Array = NDArray[Any]
Pairs = list[tuple[Array, Array]]  # Each is an actual value and the expected one.

NOTHING = translatable(
    "The function returns nothing. Printing a value does not hand it back: use `return`."
)
TRANSPOSED = translatable(
    "The values are right, but rows and columns are swapped: the result is transposed."
)
COLUMN = translatable(
    "The values are right, but they form a column of shape (n, 1), not a vector of shape (n,)."
)
SIGN = translatable(
    "Every value has the right size and the wrong sign. Look at the order of a subtraction."
)
FACTOR = translatable(
    "Every value is the right one times the same constant. Look for a lost or extra factor."
)
TRUNCATED = translatable(
    "The values have lost their fractional parts. An array made from integers stays integer "
    "when you assign to it, and // rounds down."
)
OVERFLOW = translatable(
    "A value in the middle of the calculation overflows. Rearrange the "
    "formula so that nothing huge is formed."
)
CHANGED = translatable(
    "The function changes an array that belongs to its caller. `a -= b` and `a[i] = b` write "
    "into `a` itself: build a new array, or copy first."
)


def diagnose(symptoms: Symptoms) -> str:
    """The sentence for the general mistake that fits, or an empty one."""
    replies = [call.reply for call in symptoms.calls if isinstance(call.reply, Returned)]
    if not any(symptoms.failed):
        return CHANGED  # That is the only fault which fails no check.
    if replies and all(reply.value is None for reply in replies):
        return NOTHING
    comparisons = [c for probe in symptoms.probes for c in probe.context.comparisons]
    wrong = [comparison.actual for comparison in comparisons if not comparison.agreed]
    errors = {call.reply.text for call in symptoms.calls if isinstance(call.reply, Raised)}
    if errors == {"math range error"} and not wrong:  # Python's text for math.exp(1000).
        return OVERFLOW
    overflowed = [reply.value for reply in replies if reply.overflowed]
    if wrong and all(any(a is value for value in overflowed) and is_not_finite(a) for a in wrong):
        return OVERFLOW
    every, mismatched = _as_arrays(comparisons)
    return _pattern(every, mismatched) if mismatched else ""


def _pattern(every: Pairs, wrong: Pairs) -> str:
    """The sentence for a simple relation that holds between wrong values and right ones."""
    if all(right.ndim == 1 and _equal(got, right[:, None]) for got, right in wrong):
        return COLUMN
    if all(got.ndim == 2 and _equal(got.T, right) for got, right in wrong):
        return TRANSPOSED
    if (factor := _factor(every)) is not None:
        return SIGN if abs(factor + 1) < 1e-5 else FACTOR
    return TRUNCATED if _is_truncated(wrong) else ""


def _as_arrays(comparisons: list[Comparison]) -> tuple[Pairs, Pairs]:
    """Every pair of arrays, and the mismatched ones. Both are empty if a mismatch is no array."""
    every, mismatched = [], []
    for actual, expected, agreed in comparisons:
        got, wanted = numeric(actual), None if isinstance(expected, tuple) else numeric(expected)
        if got is None or wanted is None:
            if agreed:
                continue
            return [], []
        every.append((got.astype(float), wanted.astype(float)))
        if not agreed:
            mismatched.append(every[-1])
    return every, mismatched


def _equal(actual: Array, expected: Array) -> bool:
    return actual.shape == expected.shape and np.allclose(actual, expected, rtol=1e-5, atol=1e-8)


def _is_truncated(wrong: Pairs) -> bool:
    if len({value for got, _ in wrong for value in got.flat}) < 2:
        return False  # A placeholder that returns zeros would look the same.
    return any(all(_equal(got, cut(right)) for got, right in wrong) for cut in (np.trunc, np.floor))


def _factor(every: Pairs) -> float | None:
    """The one number that takes each expected value to the actual one, if the evidence is good."""
    if any(got.shape != right.shape for got, right in every):
        return None
    actual = np.concatenate([got.ravel() for got, _ in every])
    expected = np.concatenate([right.ravel() for _, right in every])
    sizes = np.unique(np.abs(expected[np.isfinite(expected)]).round(6))
    if np.count_nonzero(sizes) < 3 or not np.isfinite(expected).all():
        return None
    largest = np.abs(expected).argmax()
    factor = float(actual[largest] / expected[largest])
    fits = 1e-6 < abs(factor) < 1e6 and _equal(actual / factor, expected)
    return factor if fits and abs(factor - 1) > 1e-3 else None
