# Your work goes in this file. (stub 1b1744bf)
"""Learning paradigms: transfer, multi-task, online and active learning.

X is (n, d), one example to a row, and y is (n,). The network used here has a body W
of shape (k, d) and a head v of shape (k + 1,). Its features are F = tanh(X @ W.T), its
predictions are v[0] + F @ v[1:], and its cost is half their mean squared error.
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
Tasks = list[tuple[Array, Array]]
Learner = Callable[[Array, Array], Callable[[Array], Array]]


def network_predict(X: Array, W: Array, v: Array) -> Array:
    """Return the network's predictions, shape (n,)."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def fit_head(X: Array, y: Array, W: Array, lam: float) -> Array:
    """With the body W frozen, return the v that minimises cost + (lam / 2) * ||v[1:]||^2.

    lam > 0. There may be fewer examples than features.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def network_gradient(X: Array, y: Array, W: Array, v: Array) -> tuple[Array, Array]:
    """Return the gradients (dW, dv) of the cost, in the shapes of W and v."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def fine_tune(
    X: Array, y: Array, W: Array, v: Array, lr_body: float, lr_head: float, steps: int
) -> tuple[Array, Array]:
    """Return (W, v) after steps >= 0 steps of gradient descent on the cost.

    Each step finds both gradients at the same point, and then moves W at the rate
    lr_body and v at the rate lr_head. A rate of 0 freezes that part.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def domain_gap(source: Array, target: Array, gamma: float = 1.0) -> float:
    """Return the squared maximum mean discrepancy of source, (n, d), and target, (m, d).

    It is S(source, source) + S(target, target) - 2 * S(source, target). S(A, B) is
    the mean of exp(-gamma * ||a - b||^2) over all pairs of a row of A and a row
    of B, including a row with itself. gamma > 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def align_domains(source: Array, target: Array, eps: float = 0.0) -> Array:
    """Return source, (n, d), moved to the mean and covariance of target, (m, d).

    That is (source - its mean) @ Cs^(-1/2) @ Ct^(1/2) + target's mean, shape (n, d).
    Cs and Ct are the two covariance matrices, which divide by n and by m, each with
    eps >= 0 added to its diagonal. They are then positive definite. The power of
    such a matrix has the same eigenvectors, and its eigenvalues to that power.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def multitask_loss(tasks: Tasks, W: Array, heads: Array, weights: Array) -> float:
    """Return the sum over K tasks of weights[t] times task t's cost.

    tasks is a list of K pairs (X, y), whose numbers of rows may differ. All share the
    body W. heads is (K, k + 1), with task t's head in row t. weights need not sum to 1.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def multitask_gradient(tasks: Tasks, W: Array, heads: Array, weights: Array) -> tuple[Array, Array]:
    """Return the gradients (dW, dheads) of multitask_loss, in the shapes of W and heads."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def online_descent(X: Array, y: Array, start: Array, lr: float) -> tuple[Array, Array]:
    """Learn a linear model from the n rows in order. Return (w, losses): (d + 1,) and (n,).

    w begins as `start`. In round t = 1, 2, ..., predict w[0] + x . w[1:] for the
    next row x, and record the loss (prediction - y)^2 / 2. Only then subtract
    from w that loss's gradient times lr / sqrt(t). Return the w after the last round.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def regret(X: Array, y: Array, losses: Array) -> float:
    """Return a learner's total loss, minus that of the best fixed linear model in hindsight.

    losses is (n,), what the learner paid on each row. The fixed model has a bias, and
    pays (prediction - y)^2 / 2 on each row. The result may be negative. X may have
    dependent columns, or fewer rows than columns.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def uncertainty(probabilities: Array, method: str = "entropy") -> Array:
    """Return how unsure a classifier is of each example, shape (n,). Higher is less sure.

    probabilities is (n, c) with c >= 2, and each row p sums to 1. By method:
        "least_confident"   1 - the largest of p
        "margin"            1 - (the largest of p - the second largest)
        "entropy"           -sum(p * ln(p)), where a p of 0 adds nothing
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def vote_entropy(votes: Array) -> Array:
    """Return how much a committee disagrees about each example, shape (n,).

    votes is (members, n), and holds each member's labels, which are any integers.
    The result is -sum(s * ln(s)) over the shares s of the labels voted for.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def expected_model_change(X: Array, probabilities: Array) -> Array:
    """Return the expected length of the gradient that each row's label would give: (n,).

    The model is softmax regression, and probabilities is (n, c), its prediction p for
    each row. If row x had label j, the gradient would be the outer product of
    p - (the one-hot vector of j) with x after a 1 is put in front of it. Its length is the
    root of the sum of its squared entries. Take label j to have probability p[j].
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def select_queries(scores: Array, labelled: list[int], count: int) -> list[int]:
    """Return the row numbers of the count >= 1 highest scores, leaving out those in labelled.

    scores is (n,), of any sign, and labelled may be empty. Put the highest first, with
    ties in any order. If fewer than count rows are left, return all that are.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def active_learning(
    X: Array,
    oracle: Callable[[int], int],
    start: list[int],
    learn: Learner,
    rounds: int,
    method: str = "entropy",
) -> list[int]:
    """Choose rows of X to label. Return their numbers: those of start, then the new in order.

    oracle(i) gives the label of row i. Labels are dear: ask for none outside your result.
    learn(X_labelled, y_labelled) takes two arrays, and returns a function from an array
    of rows to their class probabilities. The rows in start are labelled first.

    In each of rounds >= 0 rounds, learn from all the labelled rows, and add the
    unlabelled row of highest uncertainty by `method`; any of several, if they tie.
    Stop early if every row is labelled.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError
