# Your work goes in this file. (stub 739e94bd)
"""Hypothesis spaces: learning as a search among conjunctions, and why it needs a bias.

There are d >= 1 attributes. `sizes` is a tuple of Python integers: attribute j takes the
sizes[j] >= 2 values 0, 1, ... An instance is one value for each attribute. X is (n, d), one
instance to a row, and y is (n,), with 1 for a positive example and 0 for a negative. n may be 0.

A hypothesis is a tuple of d integers: the value that it demands of each attribute, or -1 where
any will do. It covers the instances that meet all its demands, and calls just those positive.
There is one more hypothesis, None, which covers nothing.
"""

# Unless a docstring says otherwise:
# - Arguments are NumPy arrays, of floats or of integers. Do not change them.
# - Labels and indices count from 0. Logarithms are natural. A weight vector has its bias first.
# - Use only NumPy and the standard library. You may add helpers and call your own functions.

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Hypothesis = tuple[int, ...] | None


def count_hypotheses(sizes: tuple[int, ...]) -> int:
    """Return the number of hypotheses, None included, as an exact integer however large."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def count_concepts(sizes: tuple[int, ...]) -> int:
    """Return the number of ways to label all possible instances with 0 or 1.

    The result is an exact integer. There are at most 1000 possible instances.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def covers(h: Hypothesis, X: Array) -> Array:
    """Return whether h covers each row of X, as booleans of shape (n,)."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def is_consistent(h: Hypothesis, X: Array, y: Array) -> bool:
    """Return whether h covers every positive example and no negative one."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def all_hypotheses(sizes: tuple[int, ...]) -> list[Hypothesis]:
    """Return a list of every hypothesis, None included, each once and in any order."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def at_least_as_general(g: Hypothesis, h: Hypothesis) -> bool:
    """Return whether g covers every possible instance that h covers. Either may be None."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def most_specific(X: Array, y: Array) -> Hypothesis:
    """Return the hypothesis that covers every positive example, and as little else as it can.

    Negative examples are ignored, even if it covers them. With no positive example it is None.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def version_space(X: Array, y: Array, sizes: tuple[int, ...]) -> list[Hypothesis]:
    """Return a list of the hypotheses that are consistent with the examples, in any order.

    Each occurs once, and the list may be empty. There are few enough hypotheses to try them all.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def most_general(hypotheses: list[Hypothesis]) -> list[Hypothesis]:
    """Return a list of those hypotheses than which no other one given is more general.

    The given hypotheses are distinct, and there may be none. Any order will do.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def version_space_vote(X: Array, y: Array, sizes: tuple[int, ...], X_new: Array) -> Array:
    """Return the share of the version space that covers each of m new rows, shape (m,).

    Raise ValueError if no hypothesis is consistent with the examples.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def off_training_error(predicted: Array, target: Array, train: Array, p: Array) -> float:
    """Return the probability of drawing an instance that is both unseen and predicted wrongly.

    Of all N possible instances, number i is drawn with probability p[i], truly has
    the label target[i] and is given predicted[i]; labels are 0 or 1. `train` holds
    the numbers of those seen in training. It may be empty, or have repeats.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def all_targets(n: int) -> Array:
    """Return every labelling of n >= 1 instances with 0 or 1, shape (2^n, n).

    Row t is t written in binary, with its highest bit in column 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def no_free_lunch(
    learner: Callable[[Array, Array, Array], Array], instances: Array, train: Array, p: Array
) -> Array:
    """Return a learner's off-training error on each row of all_targets(N), shape (2^N,).

    `instances` is (N, d) and holds all possible instances. train and p are as in
    off_training_error. learner(X, y, X_new) learns from X and y, and returns a 0
    or 1 for each row of X_new. For each target, give it the instances that `train`
    lists, repeats included, with that target's labels.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError
