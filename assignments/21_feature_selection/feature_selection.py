# Your work goes in this file. (stub 8ca58596)
"""Feature selection and sparse learning: filters, wrappers, the lasso and dictionaries.

X is (n, d), one example to a row, with no column of ones. y is (n,).
w is (d + 1,): the bias w[0], then one weight for each column of X.
A dictionary D is (k, d), one atom to a row, and every atom has length 1.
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
Score = Callable[[list[int]], float]
Tree = dict[str, Any]


def correlation_scores(X: Array, y: Array) -> Array:
    """Return the absolute value of Pearson's correlation of each column with y, shape (d,).

    y is not constant. A constant column scores 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def mutual_information_scores(X: Array, y: Array) -> Array:
    """Return the mutual information of each column with y, in nats, shape (d,).

    X and y hold categories, coded by any integers, negative ones included.
    The score is the sum of p(a, b) * ln(p(a, b) / (p(a) * p(b))) over the pairs
    of a value a and a label b that occur together; p is a share of the n rows.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def select_top(scores: Array, k: int) -> Array:
    """Return the indices of the k highest scores, best first, shape (k,).

    Among equal scores the lower index comes first. 0 <= k <= len(scores).
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def relief(X: Array, y: Array) -> Array:
    """Return the Relief score of each column, shape (d,).

    y holds the labels 0 and 1, each at least twice. First scale each column to
    [0, 1] by its minimum and maximum; a constant column becomes 0. A row's
    near-hit is the nearest other row of its class, and its near-miss the nearest
    row of the other class, by Euclidean distance after scaling. Among rows
    equally near, take the first. The score of column j is the mean over all
    rows x of (x[j] - miss[j])^2 - (x[j] - hit[j])^2, on the scaled values.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def forward_search(score: Score, d: int) -> list[int]:
    """Return the features that a greedy search adds, in the order added.

    score(subset) rates a list of distinct features from 0 to d - 1, in any order
    and possibly empty. Higher is better. Start with no features. In each round
    find the feature whose addition scores highest (the lowest index on a tie),
    and add it if that is strictly higher than the current score. Stop when it
    is not, or when no feature is left.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def backward_search(score: Score, d: int) -> list[int]:
    """Return the features that a greedy elimination keeps, in ascending order.

    score is as in forward_search. Start with all d features. In each round find
    the feature whose removal leaves the highest score (the lowest index on a
    tie), and remove it if that is at least the current score. Stop when it is
    not, or when no feature is left.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def tree_importances(tree: Tree, d: int) -> Array:
    """Return each feature's share of a binary tree's fall in impurity, shape (d,).

    A node is a dict. It has "n", the number of training rows that reach it, and
    their "impurity". Unless it is a leaf it also has the keys "feature" (from 0
    to d - 1), "left" and "right" (nodes). A split earns its feature
    n * impurity of the node, less n * impurity of each child, which is never
    negative. Scale the totals to sum to 1, or return zeros if all are 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def soft_threshold(z: Array, t: float) -> Array:
    """Move each entry of z towards 0 by t >= 0, stopping at 0. z has any shape, which is kept."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def lasso_step(X: Array, y: Array, w: Array, lam: float, lr: float) -> Array:
    """Return w after one proximal gradient step on RSS / n + lam * ||w[1:]||_1, shape (d + 1,).

    RSS is the sum of (w[0] + X[i] . w[1:] - y[i])^2. Step down the gradient of
    RSS / n with learning rate lr > 0. Then soft-threshold the weights, but not
    the bias, by lr * lam. lam >= 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def lasso(X: Array, y: Array, lam: float) -> Array:
    """Return the w that minimises RSS / n + lam * ||w[1:]||_1, shape (d + 1,).

    lam >= 0, and the bias is not penalised. Each entry is within 1e-4 of the
    minimiser's, and the weights that the penalty removes are exactly 0.
    Let A be X with a column of ones in front; its columns are independent. Let
    L be the largest eigenvalue of (2 / n) A^T A. On the data of the checks,
    3000 proximal gradient steps from 0 with lr = 1 / L are enough.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def matching_pursuit(D: Array, x: Array, steps: int) -> Array:
    """Return a code z, shape (k,), for which z @ D approximates x, shape (d,).

    Start from z = 0. In each of steps >= 0 rounds, find the atom whose inner
    product with the residual x - z @ D is largest in absolute value (the first
    on a tie), and add that inner product to the atom's entry of z. An atom may
    be chosen again. The other entries are not refitted.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def update_atom(X: Array, Z: Array, D: Array, j: int) -> tuple[Array, Array]:
    """Return K-SVD's (atom, column): a new D[j], shape (d,), and a new Z[:, j], shape (n,).

    Z is (n, k), the codes of the rows of X. The pair minimises the sum of the
    squares of X - Z @ D, with all other atoms and columns fixed. The atom has
    length 1, and the column stays 0 wherever Z[:, j] is 0. Negating both gives
    another right answer. If no row uses atom j, return D[j] and Z[:, j] as they are.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def select_and_refit(X: Array, y: Array, lam: float) -> Array:
    """Let the lasso choose the features, then fit those without a penalty. Return shape (d + 1,).

    Give each column of X mean 0 and standard deviation 1 (dividing by n), and
    leave y alone. Keep the columns to which lasso, with this lam, then gives a
    weight other than 0; there may be none. Return the least-squares w, with a
    bias, on the kept columns in their original units, with 0 for the others.
    The columns of X and a column of ones are independent.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError
