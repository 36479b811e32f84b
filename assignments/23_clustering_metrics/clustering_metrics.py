# Your work goes in this file. (stub 30060432)
"""Clustering metrics: against known classes, and against the data alone.

truth holds each point's class and labels its cluster. Both are (n,), with
n >= 2. Here their values are only names: any integers, with gaps or negative.
-1 is a name like any other. k is the number of distinct labels.
X is (n, d), one point to a row, and distances are Euclidean.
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


def contingency_table(truth: Array, labels: Array) -> Array:
    """Return the counts of points in each class (row) and cluster (column).

    There is a row for each value that occurs in truth, and a column for each
    that occurs in labels, both in ascending order.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def purity(truth: Array, labels: Array) -> float:
    """Return the fraction of points that are right if each cluster predicts its commonest class."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def pair_counts(truth: Array, labels: Array) -> tuple[int, int, int, int]:
    """Sort the n(n - 1)/2 pairs of points into four kinds, and return their counts (a, b, c, d).

    a   same cluster, same class
    b   same cluster, different classes
    c   different clusters, same class
    d   different clusters, different classes
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def rand_index(truth: Array, labels: Array) -> float:
    """Return the fraction of pairs that are together in both groupings, or apart in both."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def fowlkes_mallows(truth: Array, labels: Array) -> float:
    """Return the geometric mean of a / (a + b) and a / (a + c), or 0 if a is 0.

    a, b and c are as in pair_counts.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def adjusted_rand_index(truth: Array, labels: Array) -> float:
    """Return (a - expected) / (maximum - expected), which may be negative.

    With the counts of pair_counts, expected = (a + b)(a + c) / (a + b + c + d)
    and maximum = ((a + b) + (a + c)) / 2. The denominator is 0 only when the
    two groupings are the same: return 1 then.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def mutual_information(truth: Array, labels: Array) -> float:
    """Return the sum of p(i, j) * log(p(i, j) / (p(i) * p(j))), in nats.

    p(i, j) is the fraction of points in class i and cluster j, p(i) that in
    class i, and p(j) that in cluster j. A term with p(i, j) = 0 is 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def normalized_mutual_information(truth: Array, labels: Array) -> float:
    """Return the mutual information divided by sqrt(H(truth) * H(labels)).

    H is the entropy, -sum(p * log(p)) over the fractions p of points in each
    group. If both groupings have just one group return 1, and if only one has, 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def silhouette_samples(X: Array, labels: Array) -> Array:
    """Return each point's silhouette (b - a) / max(a, b), shape (n,).

    a is its mean distance to the other points of its own cluster. b is the
    least, over the other clusters, of its mean distance to their points. The
    silhouette is 0 for a point alone in its cluster, and where a = b = 0.
    Raise ValueError if k is 1.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def silhouette_score(X: Array, labels: Array) -> float:
    """Return the mean of silhouette_samples over all n points. k >= 2."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def davies_bouldin(X: Array, labels: Array) -> float:
    """Return the mean over clusters i of the largest (s[i] + s[j]) / ||c[i] - c[j]||, for j != i.

    c[i] is the mean of cluster i, and s[i] is the mean distance from its
    points to c[i]. k >= 2, and no two clusters have the same mean.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def calinski_harabasz(X: Array, labels: Array) -> float:
    """Return (B / (k - 1)) / (W / (n - k)).

    W is the sum, over the points, of the squared distance to their cluster's
    mean. B is the sum, over the clusters, of the cluster's size times the
    squared distance from its mean to the mean of X. k >= 2, and W > 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def choose_k(
    X: Array, cluster: Callable[[Array, int], Array], candidates: list[int]
) -> dict[str, int]:
    """Return the candidate k whose clustering is best, under each of three metrics.

    cluster(X, k) returns labels that suit all three. It may be slow or random,
    so call it exactly once for each candidate. The candidates are one or more
    distinct integers, in any order. The result has the keys "silhouette",
    "davies_bouldin" and "calinski_harabasz". Where candidates tie, any will do.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError
