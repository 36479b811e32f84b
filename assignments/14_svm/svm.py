# Your work goes in this file. (stub b8ef0add)
"""Support vector machines: margins, kernels, the dual problem and SMO.

X is (n, d), one example to a row. For classification y is (n,) and holds -1 and +1.
w is (d + 1,): the bias w[0], then one weight for each column of X. C > 0.
K is the (n, n) kernel matrix of the training rows, and alpha (n,) their multipliers.
Except in is_mercer, K is symmetric and positive semidefinite, and may be singular.
A multiplier within 1e-8 of 0 or of C counts as equal to it (at exactly 1e-8, as you like).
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


def functional_margins(X: Array, y: Array, w: Array) -> Array:
    """Return y[i] * (w[0] + X[i] . w[1:]) for each row i, shape (n,)."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def geometric_margins(X: Array, y: Array, w: Array) -> Array:
    """Return each row's distance from the hyperplane of w, shape (n,).

    It is negative for a row on the wrong side for its label. w[1:] is not all zero.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def slacks(X: Array, y: Array, w: Array) -> Array:
    """Return each row's slack, shape (n,): the least s >= 0 with functional margin >= 1 - s."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def primal_objective(X: Array, y: Array, w: Array, C: float) -> float:
    """Return ||w[1:]||^2 / 2 + C * (the sum of the slacks)."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def linear_kernel(A: Array, B: Array) -> Array:
    """Return the (m, n) matrix of a . b, for each row a of A (m, d) and each row b of B (n, d)."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def polynomial_kernel(A: Array, B: Array, degree: int = 2, c: float = 1.0) -> Array:
    """Return the (m, n) matrix of (a . b + c)^degree, for A (m, d) and B (n, d).

    degree >= 1 and c >= 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def rbf_kernel(A: Array, B: Array, sigma: float = 1.0) -> Array:
    """Return the (m, n) matrix of exp(-||a - b||^2 / (2 sigma^2)), for A (m, d) and B (n, d).

    sigma > 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def sigmoid_kernel(A: Array, B: Array, scale: float = 1.0, c: float = 0.0) -> Array:
    """Return the (m, n) matrix of tanh(scale * (a . b) + c), for A (m, d) and B (n, d)."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def is_mercer(K: Array, tol: float = 1e-8) -> bool:
    """Return whether the square matrix K is symmetric and positive semidefinite.

    Allow for rounding: K[i, j] and K[j, i] may differ by up to tol, and an
    eigenvalue may be as low as -tol (at exactly -tol, either answer will do). tol > 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def dual_objective(K: Array, y: Array, alpha: Array) -> float:
    """Return sum_i alpha[i] - (1/2) sum_i sum_j alpha[i] alpha[j] y[i] y[j] K[i, j]."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def decision_function(K_new: Array, y: Array, alpha: Array, b: float) -> Array:
    """Return f(x) = sum_i alpha[i] y[i] k(x, x_i) + b for m points x, shape (m,).

    K_new is (m, n): K_new[r, i] is the kernel of point r and training row i.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def support_vectors(alpha: Array, C: float) -> tuple[Array, Array]:
    """Return (free, bounded): the indices with 0 < alpha < C, and those with alpha = C.

    Both are in ascending order, and either may be empty. Mind the rule about
    1e-8 at the top of this file.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def kkt_violations(
    K: Array, y: Array, alpha: Array, b: float, C: float, tol: float = 1e-3
) -> Array:
    """Return the indices of the training rows that break the KKT conditions, ascending.

    With margin = y[i] * f(x_i), and f as in decision_function, row i breaks them if
        alpha[i] < C and margin < 1 - tol,  or  alpha[i] > 0 and margin > 1 + tol.
    The result may be empty. Mind the rule about 1e-8 at the top of this file.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def smo_step(K: Array, y: Array, alpha: Array, i: int, j: int, C: float) -> Array:
    """Return the alpha of highest dual objective that changes only entries i and j, shape (n,).

    i != j. alpha is feasible: 0 <= alpha <= C and alpha . y = 0. The result must be too.
    The best point is unique, but K[i, i] + K[j, j] - 2 K[i, j] may be 0, as it
    is for two equal rows with opposite labels.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def smo(K: Array, y: Array, C: float, tol: float = 1e-3) -> tuple[Array, float]:
    """Solve the dual problem, and return (alpha, b). Both labels occur in y, and tol >= 1e-6.

    Any answer is right in which 0 <= alpha <= C and alpha . y = 0, both to within
    1e-8, and kkt_violations(K, y, alpha, b, C, tol) is empty. There may be no
    free support vector, and rows may repeat, even with opposite labels.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def epsilon_insensitive_loss(y: Array, predictions: Array, epsilon: float = 0.1) -> Array:
    """Return by how much each absolute error exceeds epsilon >= 0, or 0 if it does not.

    The real targets y, the predictions and the result all have shape (n,).
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def fit_svr(K: Array, y: Array, C: float, epsilon: float = 0.1) -> tuple[Array, float]:
    """Fit support vector regression to the real targets y. Return (beta, b), beta of shape (n,).

    The predictions for the training rows are K @ beta + b. Minimise
        (beta . K @ beta) / 2 + C * (the sum of their epsilon-insensitive losses).
    Any answer within 0.001 of the least value is right. epsilon >= 0.

    Speed counts: a check has 5 seconds, and one has three unscaled rows. They take a few
    thousand steps on pairs, as in smo. Plain gradient descent may be too slow for them.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def kernel_ridge(K: Array, y: Array, lam: float) -> Array:
    """Return the a that minimises ||K @ a - y||^2 / n + lam * (a . K @ a), shape (n,).

    y holds real targets, lam > 0, and there is no bias. If K is singular, many
    a are best, and any of them will do.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def svm_classify(
    X: Array, y: Array, X_new: Array, kernel: Callable[[Array, Array], Array], C: float = 1.0
) -> Array:
    """Train an SVM on X and y, and return a label, -1 or +1, for each of the m rows of X_new.

    kernel(A, B) takes two matrices of rows, as linear_kernel does. Use the
    features as they are, and smo's default tol. The label is the sign of the
    decision function; on the boundary either will do. Return shape (m,).
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError
