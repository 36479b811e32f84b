# Your work goes in this file. (stub f4a90814)
"""Regularisation: ways to make a model fit its training data less well, and new data better.

w is (d + 1,): the bias w[0], then d >= 1 weights. The bias is never penalised
or decayed. A penalty returns (value, gradient): a number, and shape (d + 1,).
"""

# Unless a docstring says otherwise:
# - Arguments are NumPy arrays, of floats or of integers. Do not change them.
# - Labels and indices count from 0. Logarithms are natural. A weight vector has its bias first.
# - Use only NumPy and the standard library. You may add helpers and call your own functions.

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def l2_penalty(w: Array, lam: float) -> tuple[float, Array]:
    """Return (value, gradient) for (lam / 2) * sum(w[1:]^2), with lam >= 0."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def l1_penalty(w: Array, lam: float) -> tuple[float, Array]:
    """Return (value, subgradient) for lam * sum(|w[1:]|), with lam >= 0.

    For a weight of exactly 0, any slope from -lam to lam will do.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def elastic_net_penalty(w: Array, lam: float, alpha: float = 0.5) -> tuple[float, Array]:
    """Return (value, subgradient) for alpha * L1 + (1 - alpha) * L2, with 0 <= alpha <= 1.

    L1 and L2 are the two penalties above, each of strength lam. For a weight of
    exactly 0, any slope from -lam * alpha to lam * alpha will do.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def log_prior(w: Array, family: str, scale: float) -> float:
    """Return the log of the joint density of w[1:], constants included.

    The weights are independent. With s = scale > 0, each has the density
        exp(-x^2 / (2 s^2)) / (s * sqrt(2 pi))   if family is "normal",
        exp(-|x| / s) / (2 s)                    if family is "laplace".
    The result is finite even where the density is too small for a float.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def prior_scale(lam: float, n: int, family: str) -> float:
    """Return the scale of the prior that a penalty of strength lam > 0 stands for.

    The cost is the MEAN negative log-likelihood of n examples, plus l2_penalty
    if family is "normal", or l1_penalty if it is "laplace". Its minimiser must be
    the most probable w under log_prior(w, family, scale).
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def weight_decay_step(w: Array, direction: Array, lr: float, lam: float) -> Array:
    """Return w after one step with weight decay, shape (d + 1,).

    First multiply w[1:] by 1 - lr * lam. Then subtract lr * direction, where
    direction is (d + 1,): the gradient of the loss, or an optimiser's version of it.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def dropout(h: Array, keep: float, rng: np.random.Generator) -> tuple[Array, Array]:
    """Return (output, mask) for dropout in training, both of h's shape (n, k).

    Each entry of mask is independently 1 with probability keep, and otherwise 0,
    for 0 <= keep <= 1. Booleans will do. The output is h where the mask is 1,
    not rescaled, and 0 elsewhere. Draw only from rng.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def dropout_at_test(h: Array, keep: float) -> Array:
    """Return the expected value of dropout's output, of h's shape (n, k)."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def mixup(X: Array, y: Array, n_classes: int, partner: Array, share: Array) -> tuple[Array, Array]:
    """Return (inputs, targets) for n blended examples, of shapes (n, d) and (n, n_classes).

    X is (n, d). y holds integer labels, and partner row numbers; both are (n,).
    New example i is share[i] of example i plus 1 - share[i] of example partner[i],
    with 0 <= share[i] <= 1. The one-hot forms of the labels are blended likewise.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def early_stopping(losses: Array, patience: int, min_delta: float = 0.0) -> tuple[int, int]:
    """Replay a run's validation losses, one to an epoch. Return the epochs (best, stop).

    Epoch 0 is the first best. A later one becomes the best if its loss is lower
    than the best's by more than min_delta >= 0. Training stops at the first epoch
    that completes a run of patience >= 1 epochs with no new best, or else at the
    last epoch. Losses after the stop are never seen. There is at least one loss.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def batch_norm_at_test(
    Z: Array, mean: Array, var: Array, gamma: Array, beta: Array, eps: float = 1e-5
) -> Array:
    """Return gamma * (Z - mean) / sqrt(var + eps) + beta, shape (n, k).

    Z is (n, k), one example to a row. The other arrays are (k,), with one entry
    for each unit. mean and var were stored in training, and eps > 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def batch_norm_forward(Z: Array, gamma: Array, beta: Array, eps: float = 1e-5) -> Array:
    """Return batch normalisation's output in training, shape (n, k).

    It is the formula of batch_norm_at_test, with each column's own mean and variance
    over this batch of n >= 1 rows. The variance divides by n.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def running_statistics(
    Z: Array, mean: Array, var: Array, momentum: float = 0.1
) -> tuple[Array, Array]:
    """Return the stored (mean, var), each (k,), after seeing the batch Z, which is (n, k).

    Each becomes (1 - momentum) * its old value + momentum * the batch's own, for
    0 <= momentum <= 1. The batch's variance divides by n.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def batch_norm_backward(
    upstream: Array, Z: Array, gamma: Array, eps: float = 1e-5
) -> tuple[Array, Array, Array]:
    """Return a loss's gradients (dZ, dgamma, dbeta), of shapes (n, k), (k,) and (k,).

    upstream is (n, k): the gradient of that loss with respect to
    batch_norm_forward(Z, gamma, beta, eps). The batch's mean and variance depend on Z.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def fit_regularized(
    X: Array,
    y: Array,
    X_val: Array,
    y_val: Array,
    start: Array,
    lr: float,
    steps: int,
    lam: float = 0.0,
    alpha: float = 0.5,
    patience: int | None = None,
) -> Array:
    """Fit y = w[0] + X @ w[1:] with a penalty and early stopping. Return w, shape (d + 1,).

    X is (n, d), and the cost is RSS / (2n) + elastic_net_penalty(w, lam, alpha), with
    RSS the sum of squared errors. Epoch 0 is `start`, in which no weight is 0. Each of
    up to steps >= 0 more epochs subtracts lr times the cost's subgradient from w.

    If patience is None, return the last w. Otherwise return that of the best epoch,
    by early_stopping's rule with min_delta = 0. The validation loss is the mean
    squared error on X_val and y_val, without the penalty.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError
