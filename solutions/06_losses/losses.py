"""Losses: what a wrong prediction costs, and what each choice of cost makes a model learn.

A loss takes the targets y, then the predictions, both (n,) unless it says otherwise.
Most return (losses, slopes), both (n,): each example's own loss, not averaged,
and the derivative of that loss with respect to that example's prediction.
At a kink, any slope from the left-hand one to the right-hand one will do.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def squared_loss(y: Array, pred: Array) -> tuple[Array, Array]:
    """Return (losses, slopes) for (pred - y)^2, with no factor of 1/2."""
    error = pred - y
    return error**2, 2 * error


def absolute_loss(y: Array, pred: Array) -> tuple[Array, Array]:
    """Return (losses, slopes) for |pred - y|."""
    error = pred - y
    return np.abs(error), np.sign(error)


def huber_loss(y: Array, pred: Array, delta: float = 1.0) -> tuple[Array, Array]:
    """Return (losses, slopes) for the Huber loss, with delta > 0.

    With e = pred - y, it is e^2 / 2 where |e| <= delta, and
    delta * |e| - delta^2 / 2 elsewhere.
    """
    error = pred - y
    size = np.abs(error)
    losses = np.where(size <= delta, error**2 / 2, delta * size - delta**2 / 2)
    return losses, np.clip(error, -delta, delta)


def quantile_loss(y: Array, pred: Array, tau: float = 0.5) -> tuple[Array, Array]:
    """Return (losses, slopes) for the quantile loss, with 0 < tau < 1.

    It is tau * (y - pred) where y >= pred, and (1 - tau) * (pred - y) elsewhere.
    """
    slopes = np.where(y >= pred, -tau, 1 - tau)
    return slopes * (pred - y), slopes


def zero_one_loss(y: Array, pred: Array) -> Array:
    """Return the losses alone, shape (n,): 1 where the labels differ, and 0 where they match.

    Labels are any integers. In the result, True and False will do for 1 and 0.
    """
    return (pred != y).astype(float)


def hinge_loss(y: Array, score: Array) -> tuple[Array, Array]:
    """Return (losses, slopes) for max(0, 1 - y * score). Each y is -1 or +1."""
    shortfall = 1 - y * score
    return np.maximum(0, shortfall), -y * (shortfall > 0)


def squared_hinge_loss(y: Array, score: Array) -> tuple[Array, Array]:
    """Return (losses, slopes) for max(0, 1 - y * score)^2. Each y is -1 or +1."""
    losses, slopes = hinge_loss(y, score)
    return losses**2, 2 * losses * slopes


def exponential_loss(y: Array, score: Array) -> tuple[Array, Array]:
    """Return (losses, slopes) for exp(-y * score). Each y is -1 or +1, and |score| <= 100."""
    losses = np.exp(-y * score)
    return losses, -y * losses


def logistic_loss(y: Array, score: Array) -> tuple[Array, Array]:
    """Return (losses, slopes) for ln(1 + exp(-y * score)). Each y is -1 or +1.

    Both stay right for scores up to 1e6 in size.
    """
    margin = y * score
    # logaddexp(0, t) is ln(1 + e^t), found without forming a power that could overflow.
    return np.logaddexp(0, -margin), -y * np.exp(-np.logaddexp(0, margin))


def binary_cross_entropy(y: Array, p: Array) -> tuple[Array, Array]:
    """Return (losses, slopes) for -y * ln(p) - (1 - y) * ln(1 - p).

    Each y is 0, 1, or a soft label between them. p is the predicted probability
    of class 1, with 1e-9 <= p <= 1 - 1e-9, so nothing needs clipping. The slopes
    are with respect to p.
    """
    losses = -y * np.log(p) - (1 - y) * np.log(1 - p)
    return losses, (p - y) / (p * (1 - p))


def _log_softmax(logits: Array) -> Array:
    return logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)


def cross_entropy(y: Array, logits: Array) -> tuple[Array, Array]:
    """Return (losses, slopes) for k classes, of shapes (n,) and (n, k).

    y holds n integer labels, and logits is (n, k). Row i gives class c the
    probability q[i, c], proportional to exp(logits[i, c]). losses[i] is
    -ln(q[i, y[i]]), and slopes[i, c] is its derivative with respect to
    logits[i, c]. Both stay right for logits up to 1e6 in size.
    """
    log_q = _log_softmax(logits)
    rows = np.arange(len(y))
    slopes = np.exp(log_q)
    slopes[rows, y] -= 1
    return -log_q[rows, y], slopes


def cross_entropy_parts(p: Array, q: Array) -> tuple[float, float]:
    """Split the cross-entropy -sum(p * ln(q)) in two. Return (entropy, divergence).

    p and q are distributions over k classes, shape (k,). The entropy is
    -sum(p * ln(p)), and the divergence is sum(p * ln(p / q)). A class with p = 0
    adds nothing to either. One with p > 0 and q = 0 makes the divergence inf.
    """
    possible = p > 0
    p, q = p[possible], q[possible]
    with np.errstate(divide="ignore"):
        return float(-np.sum(p * np.log(p))), float(np.sum(p * np.log(p / q)))


def distillation_loss(
    teacher: Array, logits: Array, temperature: float = 1.0
) -> tuple[Array, Array]:
    """Return (losses, slopes) for imitating a teacher, of shapes (n,) and (n, k).

    teacher and logits are both (n, k) logits, and T = temperature > 0. In each
    row, the distribution p is proportional to exp(teacher / T), and q to
    exp(logits / T). The row's loss is T^2 * sum(p * ln(p / q)), and its slopes are
    with respect to logits. Both stay right for entries up to 1e4 in size.
    """
    log_p = _log_softmax(teacher / temperature)
    log_q = _log_softmax(logits / temperature)
    p, q = np.exp(log_p), np.exp(log_q)
    return temperature**2 * np.sum(p * (log_p - log_q), axis=1), temperature * (q - p)


def empirical_risk(loss: Callable[[Array, Array], Array], y: Array, pred: Array) -> float:
    """Return the mean loss over the n examples.

    loss(y, pred) works elementwise and returns the losses alone, as zero_one_loss does.
    """
    return float(np.mean(loss(y, pred)))


def expected_risk(
    loss: Callable[[Array, Array], Array], values: Array, pred: Array, joint: Array
) -> float:
    """Return the expected loss in a world with m possible inputs and k possible targets.

    joint is (m, k) and sums to 1: joint[i, j] is the probability that the input is
    the i-th and the target is values[j]. The model predicts pred[i] for the i-th
    input. loss(y, pred) works elementwise and returns the losses alone.
    """
    targets, predictions = np.meshgrid(values, pred)
    return float(np.sum(joint * loss(targets, predictions)))


def best_constant(y: Array, loss: str, tau: float = 0.5) -> float:
    """Return a number that, predicted for every example, has the least mean loss on y.

    loss is "squared", "absolute", "quantile" or "zero_one". Only "quantile" uses
    tau, with 0 < tau < 1. For "zero_one", y holds any integers. n >= 1.
    Where several numbers are best, any of them will do.
    """
    if loss == "squared":
        return float(np.mean(y))
    if loss == "absolute":
        return float(np.median(y))
    if loss == "quantile":
        # The slope of the mean loss turns at the first target with a share tau at or below it.
        return float(np.sort(y)[int(np.ceil(tau * len(y))) - 1])
    labels, counts = np.unique(y, return_counts=True)
    return float(labels[np.argmax(counts)])


def best_huber_constant(y: Array, delta: float = 1.0) -> float:
    """Return a constant prediction with the least mean Huber loss on y, to within 1e-6.

    n >= 1, delta >= 0.01, and every |y| <= 1e6. Where several are best, any will do.
    """
    low, high = y.min(), y.max()
    for _ in range(64):
        middle = (low + high) / 2
        _, slopes = huber_loss(y, np.full(len(y), middle), delta)
        low, high = (middle, high) if slopes.sum() < 0 else (low, middle)
    return float(middle)


def best_score(p: float, loss: str) -> float:
    """Return a score of least expected loss, if y is +1 with probability p and otherwise -1.

    0 < p < 1. loss is "hinge", "squared_hinge", "exponential" or "logistic".
    Where several scores are best, any of them will do.
    """
    log_odds = np.log(p / (1 - p))
    best = {
        "hinge": np.sign(log_odds),
        "squared_hinge": 2 * p - 1,
        "exponential": log_odds / 2,
        "logistic": log_odds,
    }
    return float(best[loss])


def fit_linear(
    loss: Callable[[Array, Array], tuple[Array, Array]], X: Array, y: Array, lr: float, steps: int
) -> Array:
    """Fit pred = w[0] + X @ w[1:] under any loss. X is (n, d); return w, shape (d + 1,).

    loss(y, pred) returns (losses, slopes). Start from zeros. Then, steps >= 0
    times, subtract from w the gradient of the mean loss times lr.
    """
    A = np.column_stack([np.ones(len(X)), X])
    w = np.zeros(A.shape[1])
    for _ in range(steps):
        _, slopes = loss(y, A @ w)
        w -= lr * A.T @ slopes / len(y)
    return w
