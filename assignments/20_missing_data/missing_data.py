# Your work goes in this file. (stub 8e9a2332)
"""Missing data: noise, outliers, why values go missing, and ways to fill the gaps.

X is (n, d), one example to a row. A missing entry, a gap, is NaN; the others are observed.
Unless a docstring says otherwise, X may have gaps or none, and each of its columns has at least
one observed entry. Filling a table never alters an observed entry.

A mask is an (n, d) array that is True at the entries picked out, and False elsewhere.
Take all randomness from rng. All of np.linalg is allowed.
"""

# Unless a docstring says otherwise:
# - Arguments are NumPy arrays, of floats or of integers. Do not change them.
# - Labels and indices count from 0. Logarithms are natural. A weight vector has its bias first.
# - Use only NumPy and the standard library. You may add helpers and call your own functions.

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def add_noise(X: Array, sigma: float, rng: np.random.Generator) -> Array:
    """Return X plus independent normal noise on each entry. Gaps stay gaps.

    The noise has mean 0 and standard deviation sigma >= 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def outlier_mask(X: Array, factor: float = 1.5) -> Array:
    """Mask the entries strictly more than factor * (Q3 - Q1) below Q1 or above Q3.

    Q1 and Q3 are the 0.25 and 0.75 quantiles of the observed entries of the
    column, interpolated linearly as NumPy does by default. A gap is no outlier.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def mcar_mask(n: int, d: int, rate: float, rng: np.random.Generator) -> Array:
    """Mask each entry independently with chance rate, from 0 to 1: missing completely at random."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def mar_mask(
    X: Array,
    column: int,
    driver: int,
    threshold: float,
    rates: tuple[float, float],
    rng: np.random.Generator,
) -> Array:
    """Mask entries of one column, with a chance set by another column: missing at random.

    X has no gaps. Independently for each row i, X[i, column] is masked with
    chance rates[1] if X[i, driver] > threshold, and otherwise rates[0].
    Nothing in any other column is masked.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def mnar_mask(
    X: Array, column: int, threshold: float, rates: tuple[float, float], rng: np.random.Generator
) -> Array:
    """Mask entries of one column, with a chance set by their own values: missing not at random.

    As mar_mask, but the chance is rates[1] where X[i, column] itself is above the threshold.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def drop_missing(X: Array, max_share: float = 0.5) -> Array:
    """Drop each column whose share of gaps is above max_share, then each row that still has a gap.

    Return what is left, in its order. At least one column is left, but perhaps
    no row. Here a column may be all gaps.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def fill_values(X: Array, strategy: str = "mean") -> Array:
    """Return the "mean", "median" or "mode" of each column's observed entries, shape (d,).

    The median of an even count is halfway between the middle two. The mode is
    the commonest value, and the smallest of them in a tie. Raise ValueError
    for any other strategy.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def fill(X: Array, values: Array | float) -> Array:
    """Return X with its gaps filled. Here a column may be all gaps.

    values is (d,), with one value for each column, or a single constant for them all.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def fill_with_indicators(X_train: Array, X_new: Array, strategy: str = "mean") -> Array:
    """Fill X_new with the fill_values of X_train, and append d indicator columns.

    X_new is (m, d), and a column of it may be all gaps. Return shape (m, 2d):
    column d + j is 1 where column j of X_new had a gap, and otherwise 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def nan_distances(X: Array) -> Array:
    """Return the distance between each pair of rows, allowing for gaps. Shape (n, n).

    If s columns are observed in both rows, it is sqrt(d / s * the sum of the
    squared differences in those columns). If s is 0 it is infinity, even from
    a row of gaps to itself.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def knn_impute(X: Array, k: int) -> Array:
    """Fill each gap X[i, j] with the plain mean of column j over its k >= 1 nearest donors.

    A donor is a row with column j observed, at a finite nan_distance from row i.
    Ties may go either way. With fewer than k donors use them all, and with none
    use the column's mean. Filled values are never used, as donors or in distances.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def regression_impute(X: Array) -> Array:
    """Fill each column's gaps with predictions from the other columns. d >= 2.

    Let B be X filled with its column means. For each column j with gaps, fit
    column j to the other columns of B by least squares with a bias, on the rows
    where column j is observed; that fit is unique. Predict the gaps from B.
    Every column uses the same B, never the predictions for another column.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def low_rank_impute(X: Array, rank: int, steps: int) -> Array:
    """Fill the gaps with a linear autoencoder that has `rank` hidden units.

    Start from X filled with its column means. Then, steps >= 0 times:
    1. Subtract the current table's column means.
    2. Take the best approximation of that rank, by the SVD, and add the means back.
    3. Copy that reconstruction into the gaps, and nowhere else.
    1 <= rank <= min(n, d), and the best approximation is unique.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def pool_estimates(estimates: Array, variances: Array) -> tuple[float, float]:
    """Pool m >= 2 estimates and their variances, both (m,). Return (estimate, total variance).

    The estimate is their mean. The total variance is W + (1 + 1/m) * B, where W
    is the mean of the variances, and B the variance of the estimates, dividing by m - 1.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def multiple_imputation(
    X: Array, column: int, sigma: float, rounds: int, rng: np.random.Generator
) -> tuple[float, float]:
    """Estimate one column's mean. Return (estimate, total variance), as pool_estimates does.

    In each of rounds >= 2 rounds, fill the column's gaps as regression_impute
    does, and add fresh normal noise of standard deviation sigma >= 0 to the
    filled entries alone. The round's estimate is the completed column's mean.
    Its variance is s2 / n, where s2 is that column's variance, dividing by n - 1.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError
