# Your work goes in this file. (stub 9f6f9f82)
"""Learning theory: how far can training error be trusted?

A hypothesis class is given as a table H of shape (m, n), with m, n >= 1:
H[j, i] is the label, -1 or +1, that hypothesis j gives to point i. Rows may
repeat. y is (n,), the true labels, also -1 or +1. A hypothesis's error is the
fraction of the points that it gets wrong.

Counts such as n and d are Python ints. A bound may fail with probability
delta, where 0 < delta < 1, and is never clipped to 1.
"""

# Unless a docstring says otherwise:
# - Arguments are NumPy arrays, of floats or of integers. Do not change them.
# - Labels and indices count from 0. Logarithms are natural. A weight vector has its bias first.
# - Use only NumPy and the standard library. You may add helpers and call your own functions.

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def pac_sample_size(n_hypotheses: int, epsilon: float, delta: float) -> int:
    """Return the smallest integer n with n_hypotheses * exp(-epsilon * n) <= delta.

    With that many examples, every hypothesis that fits them all probably has a
    true error of at most epsilon, where 0 < epsilon < 1. n_hypotheses >= 1 may
    be too large for a float, such as 2**2000.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def finite_class_bound(n: int, n_hypotheses: int, delta: float) -> float:
    """Return sqrt(ln(2 * n_hypotheses / delta) / (2n)), for n >= 1 examples.

    It bounds the gap between training and true error, for all the hypotheses
    at once. n_hypotheses >= 1 may be too large for a float.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def agnostic_sample_size(n_hypotheses: int, epsilon: float, delta: float) -> int:
    """Return the smallest integer n >= 1 whose finite_class_bound is at most epsilon > 0.

    n_hypotheses >= 1 may be too large for a float.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def loss_class(H: Array, y: Array) -> Array:
    """Return the 0-1 losses, shape (m, n): 1 where hypothesis j is wrong on point i, else 0."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def uniform_gap(H: Array, y: Array, sample: Array) -> float:
    """Return the largest |true error - training error| of any one hypothesis.

    The true error is over all n points. The training error is over `sample`, a
    non-empty 1-D array of point numbers, in which a repeat counts each time.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def stump_labelings(X: Array) -> Array:
    """Return the table H of all decision stumps on the n rows of X, which is (n, features).

    A stump compares one feature with any real threshold, and gives +1 on one
    side of it, either side, and -1 on the other. Equal values stay together,
    and a side may be empty. List each distinct labelling once, in any order.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def count_dichotomies(H: Array, points: Array) -> int:
    """Return the number of different labellings that H gives to `points`.

    points is a non-empty 1-D array of distinct point numbers, in any order.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def shatters(H: Array, points: Array) -> bool:
    """Return whether H gives `points` every possible labelling. points is as above."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def growth_function(H: Array, size: int) -> int:
    """Return the most labellings that H gives to any set of `size` of its points.

    1 <= size <= n <= 8, so you can try every set.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def vc_dimension(H: Array) -> int:
    """Return the size of the largest set of its points that H shatters, or 0 if there is none.

    n <= 8, so you can try every set.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def growth_bound(n: int, d: int) -> int:
    """Return Sauer's bound C(n, 0) + C(n, 1) + ... + C(n, d), for n >= 0 and d >= 0.

    C(n, k) is the binomial coefficient, and 0 for k > n. The result is an exact
    integer, however large.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def vc_bound(n: int, d: int, delta: float) -> float:
    """Return the gap sqrt((d * (ln(2n / d) + 1) + ln(4 / delta)) / n), for VC dimension d >= 1.

    It is not clipped to 1, and is finite even for n and d in the millions.
    Raise ValueError unless n > d and 0 < delta < 1.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def vc_sample_size(epsilon: float, d: int, delta: float) -> int:
    """Return the smallest integer n > d with vc_bound(n, d, delta) <= epsilon.

    epsilon > 0, and may exceed 1. d >= 1. The bound falls as n grows.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def rademacher_estimate(F: Array, signs: Array) -> float:
    """Return how well the class F can match some random signs, on average.

    F is (m, n) like H, but may hold any real values. signs is (draws, n), of -1
    and +1. For each row s of signs take the largest F[j] . s / n over j, with no
    absolute value. Return the mean of those maxima.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def rademacher_complexity(F: Array) -> float:
    """Return the exact empirical Rademacher complexity of F, which is (m, n) with n <= 10.

    It is rademacher_estimate with each of the 2^n possible rows of signs used once.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def massart_bound(F: Array) -> float:
    """Return r * sqrt(2 ln k) / n, which the Rademacher complexity of F cannot exceed.

    F is (m, n) and real. k is the number of its distinct rows, and r the
    largest Euclidean length of a row.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def rademacher_bound(complexity: float, n: int, delta: float, empirical: bool = False) -> float:
    """Return a bound on true error minus training error, for n >= 1 examples.

    complexity >= 0 is that of the loss class. If it is the expectation over
    samples, the bound is 2 * complexity + sqrt(ln(1 / delta) / (2n)). If it is
    `empirical`, measured on the one sample, the last term is instead
    3 * sqrt(ln(2 / delta) / (2n)).
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def minimize_structural_risk(
    classes: list[Array], dims: list[int], y: Array, delta: float
) -> tuple[int, int, float]:
    """Choose, from K >= 1 classes, the hypothesis with the best guarantee on its true error.

    classes[k] is a table H on the same n training points, with its own number of
    rows, and 1 <= dims[k] < n is that class's VC dimension. A hypothesis in it is
    guaranteed its training error plus vc_bound(n, dims[k], delta / K).

    Return (k, j, guarantee), where row j of classes[k] has the least guarantee.
    If several tie, any of them will do.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError
