# Your work goes in this file. (stub df8482f8)
"""Optimizers: from gradient descent to Adam and BFGS.

theta holds the parameters, grad the gradient of the cost there, and lr > 0 is
the learning rate. Steps are numbered from t = 1. Every beta is in [0, 1).

The steps from momentum_step to amsgrad_step work elementwise, on arrays that
all have theta's shape, whatever that is. They take the state that the step
before left (zeros at first), and return the new theta and the new state.
Everywhere else theta is a vector, shape (d,).

A path has the start as row 0, and then one row for the point after each step.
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
Gradient = Callable[[Array], Array]
BatchGradient = Callable[[Array, Array], Array]
Schedule = Callable[[int], float]


def gradient_descent(gradient: Gradient, start: Array, lr: float, steps: int) -> Array:
    """Return the path of batch gradient descent, shape (steps + 1, d), for steps >= 0.

    Each step moves from theta to theta - lr * gradient(theta).
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def convex_bound(distance: float, lr: float, smoothness: float, t: int) -> float:
    """Return distance^2 / (2 * lr * t), for t >= 1 and smoothness > 0.

    After t steps of descent from `distance` away from a minimum, a convex cost
    is at most this far above its least value. The theorem needs
    0 < lr <= 1 / smoothness: raise ValueError otherwise.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def strongly_convex_bound(
    distance: float, lr: float, mu: float, smoothness: float, t: int
) -> float:
    """Return how far from the minimum t >= 0 steps of descent can end, at worst.

    They start `distance` away, on a cost whose curvature is everywhere between
    mu > 0 and smoothness >= mu. Each step multiplies the distance by at most
    1 - lr * mu. Raise ValueError unless 0 < lr <= 1 / smoothness.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def learning_rate(kind: str, lr0: float, t: int, decay: float = 0.5) -> float:
    """Return the rate of step t >= 1 under the schedule `kind`, for decay > 0.

        "inverse_time"  lr0 / (1 + decay * t)
        "exponential"   lr0 * decay^t
        "inverse_sqrt"  lr0 / sqrt(t), whatever decay is

    Raise ValueError for any other kind.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def robbins_monro(power: float, ratio: float = 1.0) -> tuple[bool, bool]:
    """Say which Robbins-Monro conditions the rates ratio^t / t^power meet.

    Return (their sum is infinite, the sum of their squares is finite), over
    all t = 1, 2, 3, ... Here power >= 0 and 0 < ratio <= 1.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def make_batches(n: int, batch_size: int, rng: np.random.Generator) -> list[Array]:
    """Return one epoch: the row numbers 0 to n - 1, shuffled by rng and cut into batches.

    Each batch is a 1-D integer array of batch_size rows, except that the last
    may be shorter. None is empty. n >= 1 and batch_size >= 1.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def minibatch_descent(
    gradient: BatchGradient, start: Array, batches: list[Array], schedule: Schedule
) -> Array:
    """Take one step for each batch in turn. Return the path, shape (len(batches) + 1, d).

    gradient(theta, rows) is the gradient already averaged over `rows`, a 1-D
    integer array. Step t = 1, 2, ... subtracts schedule(t) times the gradient
    of its batch. Batches may differ in size, and there may be none.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def sgd(
    gradient: BatchGradient,
    start: Array,
    n: int,
    schedule: Schedule,
    steps: int,
    rng: np.random.Generator,
) -> Array:
    """Return the path of stochastic gradient descent, shape (steps + 1, d), for steps >= 0.

    It is minibatch_descent on batches of shape (1,). Each step's row is drawn
    by rng, uniformly from 0 to n - 1 and independently of the other steps'.
    Call gradient exactly once a step.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def minibatch_variance(grads: Array, batch_size: int, replace: bool = True) -> Array:
    """Return the exact variance of each coordinate of a random batch's mean gradient, shape (d,).

    grads is (n, d), one example's gradient to a row, with n >= 2. Let s2 be a
    column's variance, dividing by n. For b = batch_size >= 1 rows drawn with
    replacement the answer is s2 / b. Without replacement b <= n, and the
    answer is (n - b) / (n - 1) times that.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def momentum_step(
    theta: Array, grad: Array, velocity: Array, lr: float, beta: float = 0.9
) -> tuple[Array, Array]:
    """Return (theta, velocity) after one step with momentum.

    The new velocity is beta * velocity + (1 - beta) * grad, and lr times the
    new velocity is subtracted from theta.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def nesterov_step(
    theta: Array, gradient: Gradient, velocity: Array, lr: float, beta: float = 0.9
) -> tuple[Array, Array]:
    """Return (theta, velocity) after one step with Nesterov's momentum.

    It is momentum_step from theta, but with the function `gradient` evaluated
    at the look-ahead point theta - lr * beta * velocity.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def adagrad_step(
    theta: Array, grad: Array, total: Array, lr: float, eps: float = 1e-8
) -> tuple[Array, Array]:
    """Return (theta, total) after one step of AdaGrad.

    Add grad^2 to total, then subtract lr * grad / sqrt(total + eps) from theta.
    Note that eps > 0 is under the root.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def rmsprop_step(
    theta: Array, grad: Array, average: Array, lr: float, beta: float = 0.9, eps: float = 1e-8
) -> tuple[Array, Array]:
    """Return (theta, average) after one step of RMSprop.

    The new average is beta * average + (1 - beta) * grad^2. With it, subtract
    lr * grad / sqrt(average + eps) from theta. Note that eps > 0 is under the root.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def adam_step(
    theta: Array,
    grad: Array,
    m: Array,
    v: Array,
    t: int,
    lr: float = 1e-3,
    beta1: float = 0.9,
    beta2: float = 0.999,
    eps: float = 1e-8,
) -> tuple[Array, Array, Array]:
    """Return (theta, m, v) after step number t >= 1 of Adam.

        m     <- beta1 * m + (1 - beta1) * grad       m_hat = m / (1 - beta1^t)
        v     <- beta2 * v + (1 - beta2) * grad^2     v_hat = v / (1 - beta2^t)
        theta <- theta - lr * m_hat / sqrt(v_hat + eps)

    The m and v returned are the new ones, without hats. eps > 0 keeps a zero
    gradient finite. It may go under the root or beside it, sqrt(v_hat) + eps,
    and you may use the shortcut that folds both corrections into lr.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def adamax_step(
    theta: Array,
    grad: Array,
    m: Array,
    u: Array,
    t: int,
    lr: float = 2e-3,
    beta1: float = 0.9,
    beta2: float = 0.999,
    eps: float = 1e-8,
) -> tuple[Array, Array, Array]:
    """Return (theta, m, u) after step number t >= 1 of AdaMax.

    m and m_hat are as in adam_step. The new u is the larger of beta2 * u and
    |grad|. With it, subtract lr * m_hat / (u + eps) from theta.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def nadam_step(
    theta: Array,
    grad: Array,
    m: Array,
    v: Array,
    t: int,
    lr: float = 2e-3,
    beta1: float = 0.9,
    beta2: float = 0.999,
    eps: float = 1e-8,
) -> tuple[Array, Array, Array]:
    """Return (theta, m, v) after step number t >= 1 of Nadam.

    All is as in adam_step, the freedom with eps too, except that with the new m

        m_hat = beta1 * m / (1 - beta1^(t + 1)) + (1 - beta1) * grad / (1 - beta1^t)
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def amsgrad_step(
    theta: Array,
    grad: Array,
    m: Array,
    v: Array,
    v_max: Array,
    t: int,
    lr: float = 1e-3,
    beta1: float = 0.9,
    beta2: float = 0.999,
    eps: float = 1e-8,
) -> tuple[Array, Array, Array, Array]:
    """Return (theta, m, v, v_max) after step number t >= 1 of AMSGrad.

    The new v_max is the larger of v_max and the new v, and with it
    v_hat = v_max / (1 - beta2^t). All else is as in adam_step, the freedom with eps too.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def newton_step(theta: Array, grad: Array, hessian: Array, lr: float = 1.0) -> Array:
    """Return theta - lr * hessian^-1 grad, shape (d,).

    hessian is (d, d), symmetric and invertible. It need not be positive definite.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def bfgs_update(H: Array, s: Array, y: Array) -> Array:
    """Return BFGS's next estimate of the inverse Hessian, shape (d, d).

    H is the last estimate, symmetric and positive definite. The step s changed
    the gradient by y; both are (d,). With rho = 1 / (y . s) the result is

        (I - rho s y^T) H (I - rho y s^T) + rho s s^T

    If y . s <= 0 that is no valid estimate: return H as it is.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def lbfgs_direction(grad: Array, S: Array, Y: Array) -> Array:
    """Return L-BFGS's direction -H grad, shape (d,), without forming a d by d matrix.

    S and Y are (k, d): the last k pairs s, y, oldest first, each with y . s > 0.
    H is what bfgs_update makes of gamma * I with those pairs in order, where
    gamma = (s . y) / (y . y) for the newest pair. If k = 0, H is I.
    d may be 100,000: use the lesson's two-loop recursion.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def bfgs(
    cost: Callable[[Array], float], gradient: Gradient, start: Array, tol: float = 1e-5
) -> Array:
    """Minimise cost by BFGS, and return the path, shape (steps + 1, d).

    H starts as I. Each step goes along -H grad, then updates H. Every step must
    lower the cost: try it whole and halve it until it does, or use a better line search.
    Stop at the first point, the start included, whose gradient has a Euclidean
    length of at most tol.

    That must take at most 200 steps. The cost is smooth and strongly convex and
    d <= 5, so BFGS needs far fewer, even in a narrow valley.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def train_adam(
    gradient: BatchGradient,
    start: Array,
    n: int,
    batch_size: int,
    epochs: int,
    lr: float,
    rng: np.random.Generator,
) -> Array:
    """Train on n rows by Adam. Return the start and theta after each epoch, shape (epochs + 1, d).

    Each of the epochs >= 0 draws new batches as make_batches does. For each
    batch, call gradient(theta, rows) exactly once, and take one adam_step with
    this lr and the default betas and eps. m and v start at zero and t at 1,
    and all three run on from one epoch to the next.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError
