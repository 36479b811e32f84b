"""Steps that the checks of many topics take: with random results, callbacks and slopes."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from autograder.checks.expectations import as_array, as_parts, expect, require
from autograder.common.messages import translatable
from autograder.sandbox.worker.wire import Function

__tracebackhide__ = True  # Plain pytest then points at the line of the check, and not at ours.


def generators(rng: Generator | None = None, equal: int = 2, others: int = 1) -> list[Generator]:
    """Make some equal generators and then some others, to see where randomness comes from.

    :param rng: the check's generator, from which one seed is drawn. Without it the seeds are fixed.
    :param equal: how many generators have the same seed
    :param others: how many follow them, each with a seed of its own

    Example::

        first, again, other = (as_array(student.roll_dice(30, 6, g)) for g in generators())
        rule_out(not np.array_equal(first, again), "Some draws do not come from rng.")
    """
    seed = 1 if rng is None else rng.integers(2**32)
    return [np.random.default_rng(seed + step) for step in [0] * equal + [*range(1, others + 1)]]


def require_seeded(draw: Callable[[Generator], Any], rng: Generator, others: int = 1) -> None:
    """Fail unless equal generators give equal results, and another generator gives another.

    :param draw: takes a generator, calls the student's function, and returns an array or a list
    :param rng: the check's generator, from which one seed is drawn
    :param others: how many other generators may be tried, where two results can agree by luck

    Example::

        require_seeded(lambda g: as_array(student.roll_dice(30, 6, g)), rng)
    """
    results = map(draw, generators(rng, others=others))
    first = next(results)
    require(
        np.array_equal(first, next(results)),
        translatable("Equal generators gave different results."),
    )
    all_alike = all(np.array_equal(first, other) for other in results)
    require(not all_alike, translatable("Different generators gave the same result."))


def shares_of(draws: Any, count: int) -> NDArray[np.float64]:
    """Return the share of the draws that are 0, that are 1, and so on up to `count` - 1.

    :param draws: whole numbers in any shape. The share of any outside that range is left out.
    :param count: how many outcomes there are

    Example::

        tosses = as_integers(student.toss_coins(2000, rng), below=2)
        expect(shares_of(tosses, 2), [0.5, 0.5], atol=0.07, what="the share of each side")
    """
    return np.array([np.mean(np.equal(draws, outcome)) for outcome in range(count)])


def recorded(function: Function, note: Function) -> tuple[Function, list[Any]]:
    """Return a function to pass to the student's code, and a list with a note of each call of it.

    :param function: gives each call its result
    :param note: takes the same arguments, and returns what to keep of the call

    Example::

        cluster, asked = recorded(equal_runs, lambda X, k: k)
        student.choose_k(X, cluster, [2, 3])
        expect(sorted(asked), [2, 3], what="the list of k that were tried")
    """
    notes: list[Any] = []

    @wraps(function)
    def recording(*args: Any, **kwargs: Any) -> Any:
        notes.append(note(*args, **kwargs))
        return function(*args, **kwargs)

    return recording, notes


def expect_kink(result: Any, low: float, high: float) -> None:
    """Fail unless a function is 0 at a kink, with any slope between those on its two sides.

    :param result: the student's (values, slopes) for an array that holds just the kink
    :param low: the smaller of the two one-sided slopes
    :param high: the larger of them

    Example::

        expect_kink(student.relu(np.zeros(1)), 0, 1)
    """
    values, slopes = as_parts(result, 2)
    expect(values, [0], what=translatable("The values"))
    slope = as_array(slopes, (1,), translatable("The slopes"))[0]
    require(
        low - 1e-9 <= slope <= high + 1e-9,
        translatable("The slope is not between the one-sided slopes."),
    )
