"""Feature selection and sparse learning: filters, wrappers, the lasso and dictionaries.

X is (n, d), one example to a row, with no column of ones. y is (n,).
w is (d + 1,): the bias w[0], then one weight for each column of X.
A dictionary D is (k, d), one atom to a row, and every atom has length 1.
"""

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
    X, y = X - X.mean(axis=0), y - y.mean()
    lengths = np.linalg.norm(X, axis=0) * np.linalg.norm(y)
    return np.abs(y @ X) / np.where(lengths > 0, lengths, 1)


def mutual_information_scores(X: Array, y: Array) -> Array:
    """Return the mutual information of each column with y, in nats, shape (d,).

    X and y hold categories, coded by any integers, negative ones included.
    The score is the sum of p(a, b) * ln(p(a, b) / (p(a) * p(b))) over the pairs
    of a value a and a label b that occur together; p is a share of the n rows.
    """
    return np.array([_entropy(x) + _entropy(y) - _entropy(np.column_stack([x, y])) for x in X.T])


def _entropy(rows: Array) -> float:
    shares = np.unique(rows, axis=0, return_counts=True)[1] / len(rows)
    return float(-shares @ np.log(shares))


def select_top(scores: Array, k: int) -> Array:
    """Return the indices of the k highest scores, best first, shape (k,).

    Among equal scores the lower index comes first. 0 <= k <= len(scores).
    """
    return np.argsort(-scores, kind="stable")[:k]


def relief(X: Array, y: Array) -> Array:
    """Return the Relief score of each column, shape (d,).

    y holds the labels 0 and 1, each at least twice. First scale each column to
    [0, 1] by its minimum and maximum; a constant column becomes 0. A row's
    near-hit is the nearest other row of its class, and its near-miss the nearest
    row of the other class, by Euclidean distance after scaling. Among rows
    equally near, take the first. The score of column j is the mean over all
    rows x of (x[j] - miss[j])^2 - (x[j] - hit[j])^2, on the scaled values.
    """
    spans = np.ptp(X, axis=0)
    # Only differences are used, so there is no need to subtract the minimum.
    X = X / np.where(spans > 0, spans, 1)
    distances = np.sum((X[:, None] - X) ** 2, axis=2)
    np.fill_diagonal(distances, np.inf)
    same = y[:, None] == y
    hits = np.where(same, distances, np.inf).argmin(axis=1)
    misses = np.where(same, np.inf, distances).argmin(axis=1)
    return np.mean((X - X[misses]) ** 2 - (X - X[hits]) ** 2, axis=0)


def forward_search(score: Score, d: int) -> list[int]:
    """Return the features that a greedy search adds, in the order added.

    score(subset) rates a list of distinct features from 0 to d - 1, in any order
    and possibly empty. Higher is better. Start with no features. In each round
    find the feature whose addition scores highest (the lowest index on a tie),
    and add it if that is strictly higher than the current score. Stop when it
    is not, or when no feature is left.
    """
    chosen: list[int] = []
    for _ in range(d):
        scores = {j: score([*chosen, j]) for j in range(d) if j not in chosen}
        best = max(scores, key=lambda j: scores[j])
        if scores[best] <= score(chosen):
            break
        chosen.append(best)
    return chosen


def backward_search(score: Score, d: int) -> list[int]:
    """Return the features that a greedy elimination keeps, in ascending order.

    score is as in forward_search. Start with all d features. In each round find
    the feature whose removal leaves the highest score (the lowest index on a
    tie), and remove it if that is at least the current score. Stop when it is
    not, or when no feature is left.
    """
    kept = list(range(d))
    for _ in range(d):
        scores = {j: score([i for i in kept if i != j]) for j in kept}
        weakest = max(scores, key=lambda j: scores[j])
        if scores[weakest] < score(kept):
            break
        kept.remove(weakest)
    return kept


def tree_importances(tree: Tree, d: int) -> Array:
    """Return each feature's share of a binary tree's fall in impurity, shape (d,).

    A node is a dict. It has "n", the number of training rows that reach it, and
    their "impurity". Unless it is a leaf it also has the keys "feature" (from 0
    to d - 1), "left" and "right" (nodes). A split earns its feature
    n * impurity of the node, less n * impurity of each child, which is never
    negative. Scale the totals to sum to 1, or return zeros if all are 0.
    """
    totals = np.zeros(d)
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        if "feature" in node:
            children = [node["left"], node["right"]]
            after = sum(child["n"] * child["impurity"] for child in children)
            totals[node["feature"]] += node["n"] * node["impurity"] - after
            waiting.extend(children)
    return totals / totals.sum() if totals.any() else totals


def soft_threshold(z: Array, t: float) -> Array:
    """Move each entry of z towards 0 by t >= 0, stopping at 0. z has any shape, which is kept."""
    return np.sign(z) * np.maximum(np.abs(z) - t, 0)


def lasso_step(X: Array, y: Array, w: Array, lam: float, lr: float) -> Array:
    """Return w after one proximal gradient step on RSS / n + lam * ||w[1:]||_1, shape (d + 1,).

    RSS is the sum of (w[0] + X[i] . w[1:] - y[i])^2. Step down the gradient of
    RSS / n with learning rate lr > 0. Then soft-threshold the weights, but not
    the bias, by lr * lam. lam >= 0.
    """
    residuals = w[0] + X @ w[1:] - y
    gradient = 2 * np.append(residuals.sum(), residuals @ X) / len(y)
    moved = w - lr * gradient
    moved[1:] = soft_threshold(moved[1:], lr * lam)
    return moved


def lasso(X: Array, y: Array, lam: float) -> Array:
    """Return the w that minimises RSS / n + lam * ||w[1:]||_1, shape (d + 1,).

    lam >= 0, and the bias is not penalised. Each entry is within 1e-4 of the
    minimiser's, and the weights that the penalty removes are exactly 0.
    Let A be X with a column of ones in front; its columns are independent. Let
    L be the largest eigenvalue of (2 / n) A^T A. On the data of the checks,
    3000 proximal gradient steps from 0 with lr = 1 / L are enough.
    """
    A = np.column_stack([np.ones(len(X)), X])
    steepest = 2 * np.linalg.eigvalsh(A.T @ A).max() / len(X)
    w = np.zeros(A.shape[1])
    for _ in range(3000):
        previous, w = w, lasso_step(X, y, w, lam, 1 / steepest)
        if np.abs(w - previous).max() < 1e-10:
            break
    return w


def matching_pursuit(D: Array, x: Array, steps: int) -> Array:
    """Return a code z, shape (k,), for which z @ D approximates x, shape (d,).

    Start from z = 0. In each of steps >= 0 rounds, find the atom whose inner
    product with the residual x - z @ D is largest in absolute value (the first
    on a tie), and add that inner product to the atom's entry of z. An atom may
    be chosen again. The other entries are not refitted.
    """
    code = np.zeros(len(D))
    for _ in range(steps):
        products = D @ (x - code @ D)
        best = np.argmax(np.abs(products))
        code[best] += products[best]
    return code


def update_atom(X: Array, Z: Array, D: Array, j: int) -> tuple[Array, Array]:
    """Return K-SVD's (atom, column): a new D[j], shape (d,), and a new Z[:, j], shape (n,).

    Z is (n, k), the codes of the rows of X. The pair minimises the sum of the
    squares of X - Z @ D, with all other atoms and columns fixed. The atom has
    length 1, and the column stays 0 wherever Z[:, j] is 0. Negating both gives
    another right answer. If no row uses atom j, return D[j] and Z[:, j] as they are.
    """
    users = Z[:, j] != 0
    column = np.zeros(len(X))
    if not users.any():
        return D[j], column
    unexplained = X - Z @ D + np.outer(Z[:, j], D[j])
    # The first right singular vector gives the best approximation of rank one.
    atom = np.linalg.svd(unexplained[users])[2][0]
    column[users] = unexplained[users] @ atom
    return atom, column


def select_and_refit(X: Array, y: Array, lam: float) -> Array:
    """Let the lasso choose the features, then fit those without a penalty. Return shape (d + 1,).

    Give each column of X mean 0 and standard deviation 1 (dividing by n), and
    leave y alone. Keep the columns to which lasso, with this lam, then gives a
    weight other than 0; there may be none. Return the least-squares w, with a
    bias, on the kept columns in their original units, with 0 for the others.
    The columns of X and a column of ones are independent.
    """
    standardised = (X - X.mean(axis=0)) / X.std(axis=0)
    kept = np.append(True, lasso(standardised, y, lam)[1:] != 0)
    design = np.column_stack([np.ones(len(X)), X])
    refitted = np.zeros(len(kept))
    refitted[kept] = np.linalg.lstsq(design[:, kept], y, rcond=None)[0]
    return refitted
