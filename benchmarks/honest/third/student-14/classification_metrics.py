# Your work goes in this file. (stub ce2aa35f)

# Unless a docstring says otherwise:
# - Arguments are NumPy arrays, of floats or of integers. Do not change them.
# - Labels and indices count from 0. Logarithms are natural. A weight vector has its bias first.
# - Use only NumPy and the standard library. You may add helpers and call your own functions.

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def _div(a, b):
    return a / np.where(b == 0, 1, b)


def _sweep(y, s):
    t, i = np.unique(s, return_inverse=True)
    tp, fp = (np.bincount(i[y == c], minlength=t.size)[::-1].cumsum() for c in (1, 0))
    return t[::-1], tp, fp


def accuracy(y_true: Array, y_pred: Array) -> float:
    return float(np.mean(y_true == y_pred))


def error_rate(y_true: Array, y_pred: Array) -> float:
    return float(np.mean(y_true != y_pred))


def confusion_matrix(y_true: Array, y_pred: Array, n_classes: int) -> Array:
    C = np.zeros((n_classes, n_classes), int)
    np.add.at(C, (y_true.astype(int), y_pred.astype(int)), 1)
    return C


def precision(y_true: Array, y_pred: Array) -> float:
    return recall(y_pred, y_true)


def recall(y_true: Array, y_pred: Array) -> float:
    return float(_div(np.sum(y_true * y_pred), y_true.sum()))


def specificity(y_true: Array, y_pred: Array) -> float:
    return recall(1 - y_true, 1 - y_pred)


def f_beta(y_true: Array, y_pred: Array, beta: float = 1.0) -> float:
    P, R = precision(y_true, y_pred), recall(y_true, y_pred)
    return float(_div((1 + beta**2) * P * R, beta**2 * P + R))


def f1_by_class(y_true: Array, y_pred: Array, n_classes: int) -> Array:
    C = confusion_matrix(y_true, y_pred, n_classes)
    return _div(2 * C.diagonal(), C.sum(0) + C.sum(1))


def macro_f1(y_true: Array, y_pred: Array, n_classes: int) -> float:
    return float(f1_by_class(y_true, y_pred, n_classes).mean())


def weighted_f1(y_true: Array, y_pred: Array, n_classes: int) -> float:
    return float(f1_by_class(y_true, y_pred, n_classes)[y_true.astype(int)].mean())


def micro_f1(y_true: Array, y_pred: Array, classes: Array) -> float:
    T, P = y_true[:, None] == classes, y_pred[:, None] == classes
    return float(_div(2 * (T & P).sum(), T.sum() + P.sum()))


def roc_curve(y_true: Array, scores: Array) -> tuple[Array, Array]:
    _, tp, fp = _sweep(y_true, scores)
    return np.r_[0, fp / fp[-1]], np.r_[0, tp / tp[-1]]


def roc_auc(y_true: Array, scores: Array) -> float:
    x, y = roc_curve(y_true, scores)
    return float(np.diff(x) @ (y[1:] + y[:-1]) / 2)


def pr_curve(y_true: Array, scores: Array) -> tuple[Array, Array]:
    _, tp, fp = _sweep(y_true, scores)
    return tp / (tp + fp), tp / tp[-1]


def average_precision(y_true: Array, scores: Array) -> float:
    P, R = pr_curve(y_true, scores)
    return float(P @ np.diff(R, prepend=0))


def mean_average_precision(y_true: Array, scores: Array) -> float:
    return float(np.mean([average_precision(y_true == c, s) for c, s in enumerate(scores.T)]))


def best_threshold(y_true: Array, scores: Array, beta: float = 1.0) -> float:
    t, tp, fp = _sweep(y_true, scores)
    return float(t[np.argmax(tp / (beta**2 * tp[-1] + tp + fp))])  # F / (1 + beta^2)


def report(y_true: Array, scores: Array) -> dict[str, Any]:
    y, k = scores.argmax(1), scores.shape[1]
    return {
        "confusion": confusion_matrix(y_true, y, k),
        "accuracy": accuracy(y_true, y),
        "macro_f1": macro_f1(y_true, y, k),
        "map": mean_average_precision(y_true, scores),
        "auc": np.array([roc_auc(y_true == c, s) for c, s in enumerate(scores.T)]),
    }


def cost_point(
    y_true: Array, y_pred: Array, p: float, miss_cost: float, alarm_cost: float
) -> tuple[float, float]:
    x = p * miss_cost / (p * miss_cost + (1 - p) * alarm_cost)
    return float(x), float(1 - x * recall(y_true, y_pred) - (1 - x) * specificity(y_true, y_pred))


def cost_curve(y_true: Array, scores: Array, probability_costs: Array) -> Array:
    fpr, tpr = roc_curve(y_true, scores)
    x = probability_costs[:, None]
    return (x * (1 - tpr) + (1 - x) * fpr).min(1)
