# Your work goes in this file. (stub c60cb99c)
"""Regression metrics: how wrong a prediction is, and compared with what.

y_true holds the targets and y_pred the predictions. Both are (n,), with
n >= 1, unless a docstring says otherwise. Values may be in any units,
however small, so add no constant to a denominator.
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
Model = Callable[[Array], Array]


def mse(y_true: Array, y_pred: Array) -> float:
    """Return the mean squared error: the mean of (y_true - y_pred)^2.

    Both are (n,), or both are (n, k) for k outputs. The mean is over every entry.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def rmse(y_true: Array, y_pred: Array) -> float:
    """Return the root mean squared error: the square root of mse(y_true, y_pred).

    Both are (n,), or both are (n, k). There is one root, however many outputs.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def mae(y_true: Array, y_pred: Array) -> float:
    """Return the mean absolute error: the mean of |y_true - y_pred|.

    Both are (n,), or both are (n, k). The mean is over every entry.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def mape(y_true: Array, y_pred: Array) -> float:
    """Return the mean absolute percentage error: 100 * mean(|(y_true - y_pred) / y_true|).

    Targets may be negative. Raise ValueError if any target is 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def r_squared(y_true: Array, y_pred: Array) -> float:
    """Return R^2 = 1 - RSS / TSS, which may be negative.

    RSS is the sum of (y_true - y_pred)^2, and TSS the sum of (y_true - mean(y_true))^2.
    Raise ValueError if all the targets are equal. Beware: the mean of equal
    floats may be rounded, which leaves their computed TSS just above 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def adjusted_r_squared(y_true: Array, y_pred: Array, p: int) -> float:
    """Return 1 - (1 - R^2) * (n - 1) / (n - p - 1), which may be negative.

    p >= 0 counts the model's features, without its bias. The targets are not
    all equal. Raise ValueError unless n > p + 1.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def skill_score(y_true: Array, y_pred: Array, baseline: Array | float) -> float:
    """Return 1 - (the MSE of y_pred) / (the MSE of baseline), which may be negative.

    baseline is a rival's predictions: (n,), or one number for every example.
    It is not perfect.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def gaussian_nll(y_true: Array, y_pred: Array, sigma: Array | float) -> float:
    """Return the mean over the examples of -log(density of y_true[i]), constants included.

    The density is normal, with mean y_pred[i] and standard deviation
    sigma[i] > 0. sigma is (n,), or one number for every example. The result
    is finite even where a density is too small for a float.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def interval_coverage(y_true: Array, y_pred: Array, sigma: Array | float, z: float = 1.96) -> float:
    """Return the fraction of targets that lie in y_pred +- z * sigma, ends included.

    sigma > 0 is (n,), or one number for every example. z > 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def calibrate_sigma(y_true: Array, y_pred: Array, sigma: Array) -> Array:
    """Return c * sigma, shape (n,), for the one number c > 0 that makes gaussian_nll least.

    sigma > 0 is (n,). At least one prediction differs from its target.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def best_models(y_true: Array, predictions: dict[str, Array]) -> dict[str, str]:
    """Return the name of the best model under each of four metrics.

    predictions maps the names of one or more models to their y_pred. The
    result has the keys "rmse", "mae", "mape" and "r_squared". Where models
    tie, any of them will do. No target is 0, and they are not all equal.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def evaluate(
    fit: Callable[[Array, Array], Model],
    X_train: Array,
    y_train: Array,
    X_test: Array,
    y_test: Array,
) -> dict[str, float]:
    """Train a model on the training set, and return its scores on the test set.

    fit(X, y) takes (n, d) and (n,) and returns a model: a function from (m, d)
    rows to their (m,) predictions. The result has these keys:

        "rmse", "mae", "r_squared"   as above
        "skill"   skill_score, with the mean of y_train as the baseline
        "nll"     gaussian_nll, with the model's RMSE on the training set as sigma

    That RMSE is not 0, and the test targets are not all equal.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError
