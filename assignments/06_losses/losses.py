# Your work goes in this file. (stub a70e39a9)
"""Losses: what a wrong prediction costs, and what each choice of cost makes a model learn.

A loss takes the targets y, then the predictions, both (n,) unless it says otherwise.
Most return (losses, slopes), both (n,): each example's own loss, not averaged,
and the derivative of that loss with respect to that example's prediction.
At a kink, any slope from the left-hand one to the right-hand one will do.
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


def squared_loss(y: Array, pred: Array) -> tuple[Array, Array]:
    """Return (losses, slopes) for (pred - y)^2, with no factor of 1/2."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def absolute_loss(y: Array, pred: Array) -> tuple[Array, Array]:
    """Return (losses, slopes) for |pred - y|."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def huber_loss(y: Array, pred: Array, delta: float = 1.0) -> tuple[Array, Array]:
    """Return (losses, slopes) for the Huber loss, with delta > 0.

    With e = pred - y, it is e^2 / 2 where |e| <= delta, and
    delta * |e| - delta^2 / 2 elsewhere.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def quantile_loss(y: Array, pred: Array, tau: float = 0.5) -> tuple[Array, Array]:
    """Return (losses, slopes) for the quantile loss, with 0 < tau < 1.

    It is tau * (y - pred) where y >= pred, and (1 - tau) * (pred - y) elsewhere.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def zero_one_loss(y: Array, pred: Array) -> Array:
    """Return the losses alone, shape (n,): 1 where the labels differ, and 0 where they match.

    Labels are any integers. In the result, True and False will do for 1 and 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def hinge_loss(y: Array, score: Array) -> tuple[Array, Array]:
    """Return (losses, slopes) for max(0, 1 - y * score). Each y is -1 or +1."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def squared_hinge_loss(y: Array, score: Array) -> tuple[Array, Array]:
    """Return (losses, slopes) for max(0, 1 - y * score)^2. Each y is -1 or +1."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def exponential_loss(y: Array, score: Array) -> tuple[Array, Array]:
    """Return (losses, slopes) for exp(-y * score). Each y is -1 or +1, and |score| <= 100."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def logistic_loss(y: Array, score: Array) -> tuple[Array, Array]:
    """Return (losses, slopes) for ln(1 + exp(-y * score)). Each y is -1 or +1.

    Both stay right for scores up to 1e6 in size.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def binary_cross_entropy(y: Array, p: Array) -> tuple[Array, Array]:
    """Return (losses, slopes) for -y * ln(p) - (1 - y) * ln(1 - p).

    Each y is 0, 1, or a soft label between them. p is the predicted probability
    of class 1, with 1e-9 <= p <= 1 - 1e-9, so nothing needs clipping. The slopes
    are with respect to p.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def cross_entropy(y: Array, logits: Array) -> tuple[Array, Array]:
    """Return (losses, slopes) for k classes, of shapes (n,) and (n, k).

    y holds n integer labels, and logits is (n, k). Row i gives class c the
    probability q[i, c], proportional to exp(logits[i, c]). losses[i] is
    -ln(q[i, y[i]]), and slopes[i, c] is its derivative with respect to
    logits[i, c]. Both stay right for logits up to 1e6 in size.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def cross_entropy_parts(p: Array, q: Array) -> tuple[float, float]:
    """Split the cross-entropy -sum(p * ln(q)) in two. Return (entropy, divergence).

    p and q are distributions over k classes, shape (k,). The entropy is
    -sum(p * ln(p)), and the divergence is sum(p * ln(p / q)). A class with p = 0
    adds nothing to either. One with p > 0 and q = 0 makes the divergence inf.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def distillation_loss(
    teacher: Array, logits: Array, temperature: float = 1.0
) -> tuple[Array, Array]:
    """Return (losses, slopes) for imitating a teacher, of shapes (n,) and (n, k).

    teacher and logits are both (n, k) logits, and T = temperature > 0. In each
    row, the distribution p is proportional to exp(teacher / T), and q to
    exp(logits / T). The row's loss is T^2 * sum(p * ln(p / q)), and its slopes are
    with respect to logits. Both stay right for entries up to 1e4 in size.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def empirical_risk(loss: Callable[[Array, Array], Array], y: Array, pred: Array) -> float:
    """Return the mean loss over the n examples.

    loss(y, pred) works elementwise and returns the losses alone, as zero_one_loss does.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def expected_risk(
    loss: Callable[[Array, Array], Array], values: Array, pred: Array, joint: Array
) -> float:
    """Return the expected loss in a world with m possible inputs and k possible targets.

    joint is (m, k) and sums to 1: joint[i, j] is the probability that the input is
    the i-th and the target is values[j]. The model predicts pred[i] for the i-th
    input. loss(y, pred) works elementwise and returns the losses alone.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def best_constant(y: Array, loss: str, tau: float = 0.5) -> float:
    """Return a number that, predicted for every example, has the least mean loss on y.

    loss is "squared", "absolute", "quantile" or "zero_one". Only "quantile" uses
    tau, with 0 < tau < 1. For "zero_one", y holds any integers. n >= 1.
    Where several numbers are best, any of them will do.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def best_huber_constant(y: Array, delta: float = 1.0) -> float:
    """Return a constant prediction with the least mean Huber loss on y, to within 1e-6.

    n >= 1, delta >= 0.01, and every |y| <= 1e6. Where several are best, any will do.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def best_score(p: float, loss: str) -> float:
    """Return a score of least expected loss, if y is +1 with probability p and otherwise -1.

    0 < p < 1. loss is "hinge", "squared_hinge", "exponential" or "logistic".
    Where several scores are best, any of them will do.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def fit_linear(
    loss: Callable[[Array, Array], tuple[Array, Array]], X: Array, y: Array, lr: float, steps: int
) -> Array:
    """Fit pred = w[0] + X @ w[1:] under any loss. X is (n, d); return w, shape (d + 1,).

    loss(y, pred) returns (losses, slopes). Start from zeros. Then, steps >= 0
    times, subtract from w the gradient of the mean loss times lr.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError
