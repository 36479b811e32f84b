"""The ways in which a check can fail a result."""

import copy
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from autograder.checks import compare
from autograder.checks.compare import ATOL, RTOL, Tolerance
from autograder.checks.context import CURRENT, Comparison, Step
from autograder.checks.display import show
from autograder.common.catalogue import as_opening
from autograder.common.messages import Message, message, translated
from autograder.common.shown_code import translated_code
from autograder.sandbox.session import Verdict
from autograder.sandbox.worker.packets import Returned

__tracebackhide__ = True  # Plain pytest then points at the line of the check, and not at ours.

RESULT = "the result"
Shape = tuple[int | None, ...]


class Mismatch(Verdict):
    """Raised by a check that finds a result wrong. It knows the call that gave the result."""

    def __init__(self, problem: Message, actual: Any = None, is_diagnosis: bool = False) -> None:
        context = CURRENT.get()
        self.problem = problem
        self.is_diagnosis = is_diagnosis
        self.call = context.call_behind(actual) if context else None
        self.values: dict[str, Any] = {}  # The "actual" value and the "expected", where known.
        if self.call and isinstance(self.call.reply, Returned):
            self.values["actual"] = self.call.reply.value

    def __str__(self) -> str:
        shown = {"call": str(self.call)} | {name: show(v) for name, v in self.values.items()}
        rows = [f"{translated(name)}: {translated_code(code)}" for name, code in shown.items()]
        return "\n".join([str(self.problem), *rows])


@lru_cache(maxsize=256)
def _opening(words: str) -> Message:
    return Message(as_opening(words))


def expect(
    actual: Any, expected: Any, *, rtol: float = RTOL, atol: float = ATOL, what: str = RESULT
) -> None:
    """Fail unless two values agree in type, shape and value.

    A list is as good as an array, and 1.0 as 1. A tuple, dict or set is compared part by part.

    :param actual: what the student's function returned, or something made from that
    :param expected: the right value
    :param rtol: the error that is allowed, as a share of each expected number
    :param atol: the error that is allowed on top of that
    :param what: the name of `actual` in a message, if it is not the result itself

    Example::

        expect(student.predict(X, w), [3, 5])
        expect(X @ w, y, atol=1e-7, what="the prediction")
    """
    if isinstance(actual, Step):  # The check is being run without a student, to make its script.
        actual.expected = copy.deepcopy(expected)
        actual.options = {"rtol": rtol, "atol": atol, "what": what}
        actual.has_reached_expect = True
        return
    problem = compare.difference(actual, expected, Tolerance(rtol, atol), _opening(what))
    context = CURRENT.get()
    if context and what == RESULT:
        context.comparisons.append(Comparison(actual, expected, agreed=problem is None))
    if problem and not (context and context.probing):
        mismatch = Mismatch(problem, actual)
        array = compare.numeric(expected) if isinstance(expected, list) else None
        mismatch.values = {"actual": actual, "expected": expected if array is None else array}
        raise mismatch


def require(condition: Any, problem: str) -> None:
    """Fail unless a property of the result holds.

    :param condition: true for a right answer
    :param problem: a sentence that says what is wrong otherwise

    Example::

        require(weights.min() >= 0, "A weight is negative.")
    """
    if not condition:
        raise Mismatch(_opening(problem))


def rule_out(symptom: Any, diagnosis: str) -> None:
    """Fail if the sure sign of a known mistake shows. It is for results that are random or tied.

    :param symptom: true only for an answer that makes the mistake
    :param diagnosis: a sentence that names the mistake. From a public check, students get it.

    Example::

        rule_out(6 not in rolls, "The highest face is never rolled.")
    """
    if symptom:
        raise Mismatch(_opening(diagnosis), is_diagnosis=True)


def as_array(value: Any, shape: Shape | None = None, what: str = RESULT) -> NDArray[np.float64]:
    """Return a value as an array of floats. Fail unless it is finite and has the right shape.

    :param value: what the student's function returned, or a part of that
    :param shape: the shape that it must have, if any. None in it stands for any length.
    :param what: the name of the value in a message, if it is not the result itself

    Example::

        centres = as_array(student.kmeans(X, 3), (3, None))
    """
    name = _opening(what)
    if (array := compare.numeric(value)) is None:
        wanted = message("a number") if shape == () else message("an array of numbers")
        raise Mismatch(compare.wrong_type(name, value, wanted), value)
    if shape is not None and not _fits(array.shape, shape):
        raise Mismatch(compare.wrong_shape(name, array.shape, shape), value)
    if (wrong := ~np.isfinite(array)).any():
        index, place = compare.first_place(name, wrong)
        raise Mismatch(compare.wrong_value(place, array[index], message("a finite number")), value)
    return array.astype(float)


def _fits(actual: tuple[int, ...], shape: Shape) -> bool:
    pairs = zip(actual, shape, strict=False)
    return len(actual) == len(shape) and all(wanted in (size, None) for size, wanted in pairs)


def as_number(value: Any, what: str = RESULT) -> float:
    """Return a value as a float. Fail unless it is a single finite number.

    :param value: what the student's function returned, or a part of that
    :param what: the name of the value in a message, if it is not the result itself

    Example::

        require(2 <= as_number(student.best_cut(x, y)) < 3, "The cut does not part the classes.")
    """
    return float(as_array(value, (), what))


def as_integers(
    value: Any, shape: Shape | None = None, what: str = RESULT, below: int | None = None
) -> NDArray[np.int64]:
    """Return a value as an array of integers. Fail unless it holds whole numbers of that shape.

    :param value: what the student's function returned, or a part of that
    :param shape: the shape that it must have, if any. None in it stands for any length.
    :param what: the name of the value in a message, if it is not the result itself
    :param below: if given, every number must be from 0 to `below` - 1

    Example::

        rows = as_integers(student.draw_rows(10, 4, rng), (4,), below=10)
    """
    array = as_array(value, shape, what)
    low, high = (-(2**62), 2**62) if below is None else (0, below)
    if (wrong := (array != np.round(array)) | (array < low) | (array >= high)).any():
        index, place = compare.first_place(_opening(what), wrong)
        in_range = message("a whole number from 0 to {last}", last=high - 1)
        wanted = message("a whole number") if below is None else in_range
        raise Mismatch(compare.wrong_value(place, f"{array[index]:g}", wanted), value)
    return array.astype(np.int64)


def as_parts(value: Any, count: int | None = None, what: str = RESULT) -> list[Any]:
    """Return the items of a tuple, list or array as a list. Fail if the value is none of these.

    :param value: what the student's function returned, or a part of that
    :param count: how many items it must have, if that is fixed
    :param what: the name of the value in a message, if it is not the result itself

    Example::

        train, test = as_parts(student.holdout_split(10, 0.3, rng), 2)
    """
    if not compare.is_sequence(value):
        wanted = message("a list") if count is None else message("a tuple of {n} items", n=count)
        raise Mismatch(compare.wrong_type(_opening(what), value, wanted), value)
    if count is not None and len(value) != count:
        raise Mismatch(compare.wrong_length(_opening(what), len(value), count), value)
    return list(value)
