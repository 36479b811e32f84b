# Your work goes in this file. (stub ce2aa35f)

# Unless a docstring says otherwise:
# - Arguments are NumPy arrays, of floats or of integers. Do not change them.
# - Labels and indices count from 0. Logarithms are natural. A weight vector has its bias first.
# - Use only NumPy and the standard library. You may add helpers and call your own functions.

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def _safe_divide(num: float, den: float) -> float:
    # like zero_division=0 in sklearn
    return float(num / den) if den else 0.0


def _one_vs_rest(y: Array, label: int) -> Array:
    return (y == label).astype(int)


def _predictions_by_threshold(scores: Array) -> list[Array]:
    return [(scores >= t).astype(int) for t in np.unique(scores)[::-1]]


def accuracy(y_true: Array, y_pred: Array) -> float:
    return float(np.mean(y_true == y_pred))


def error_rate(y_true: Array, y_pred: Array) -> float:
    return 1 - accuracy(y_true, y_pred)


def confusion_matrix(y_true: Array, y_pred: Array, n_classes: int) -> Array:
    labels = range(n_classes)
    return np.array([[np.sum((y_true == i) & (y_pred == j)) for j in labels] for i in labels])


def precision(y_true: Array, y_pred: Array) -> float:
    tn, fp, fn, tp = confusion_matrix(y_true, y_pred, 2).ravel()
    return _safe_divide(tp, tp + fp)


def recall(y_true: Array, y_pred: Array) -> float:
    tn, fp, fn, tp = confusion_matrix(y_true, y_pred, 2).ravel()
    return _safe_divide(tp, tp + fn)


def specificity(y_true: Array, y_pred: Array) -> float:
    tn, fp, fn, tp = confusion_matrix(y_true, y_pred, 2).ravel()
    return _safe_divide(tn, tn + fp)


def f_beta(y_true: Array, y_pred: Array, beta: float = 1.0) -> float:
    p, r = precision(y_true, y_pred), recall(y_true, y_pred)
    return _safe_divide((1 + beta**2) * p * r, beta**2 * p + r)


def f1_by_class(y_true: Array, y_pred: Array, n_classes: int) -> Array:
    return np.array(
        [f_beta(_one_vs_rest(y_true, c), _one_vs_rest(y_pred, c)) for c in range(n_classes)]
    )


def macro_f1(y_true: Array, y_pred: Array, n_classes: int) -> float:
    return float(f1_by_class(y_true, y_pred, n_classes).mean())


def weighted_f1(y_true: Array, y_pred: Array, n_classes: int) -> float:
    support = [np.sum(y_true == c) for c in range(n_classes)]
    return float(np.average(f1_by_class(y_true, y_pred, n_classes), weights=support))


def micro_f1(y_true: Array, y_pred: Array, classes: Array) -> float:
    # like multilabel_confusion_matrix: one 2 x 2 table per class
    mcm = [confusion_matrix(_one_vs_rest(y_true, c), _one_vs_rest(y_pred, c), 2) for c in classes]
    tn, fp, fn, tp = np.sum(mcm, axis=0).ravel()
    return _safe_divide(2 * tp, 2 * tp + fp + fn)


def roc_curve(y_true: Array, scores: Array) -> tuple[Array, Array]:
    preds = _predictions_by_threshold(scores)
    fpr = [0.0] + [1 - specificity(y_true, y_pred) for y_pred in preds]
    tpr = [0.0] + [recall(y_true, y_pred) for y_pred in preds]
    return np.array(fpr), np.array(tpr)


def roc_auc(y_true: Array, scores: Array) -> float:
    fpr, tpr = roc_curve(y_true, scores)
    return float(sum((fpr[i] - fpr[i - 1]) * (tpr[i] + tpr[i - 1]) / 2 for i in range(1, len(fpr))))


def pr_curve(y_true: Array, scores: Array) -> tuple[Array, Array]:
    preds = _predictions_by_threshold(scores)
    precisions = [precision(y_true, y_pred) for y_pred in preds]
    recalls = [recall(y_true, y_pred) for y_pred in preds]
    return np.array(precisions), np.array(recalls)


def average_precision(y_true: Array, scores: Array) -> float:
    precisions, recalls = pr_curve(y_true, scores)
    return float(sum(p * (r - prev) for p, r, prev in zip(precisions, recalls, [0, *recalls[:-1]])))


def mean_average_precision(y_true: Array, scores: Array) -> float:
    aps = [average_precision(_one_vs_rest(y_true, c), col) for c, col in enumerate(scores.T)]
    return float(np.mean(aps))


def best_threshold(y_true: Array, scores: Array, beta: float = 1.0) -> float:
    thresholds = np.unique(scores)
    f_scores = [f_beta(y_true, (scores >= t).astype(int), beta) for t in thresholds]
    return float(thresholds[np.argmax(f_scores)])


def report(y_true: Array, scores: Array) -> dict[str, Any]:
    n_classes = scores.shape[1]
    y_pred = scores.argmax(axis=1)
    return {
        "confusion": confusion_matrix(y_true, y_pred, n_classes),
        "accuracy": accuracy(y_true, y_pred),
        "macro_f1": macro_f1(y_true, y_pred, n_classes),
        "map": mean_average_precision(y_true, scores),
        "auc": np.array([roc_auc(_one_vs_rest(y_true, c), col) for c, col in enumerate(scores.T)]),
    }


def cost_point(
    y_true: Array, y_pred: Array, p: float, miss_cost: float, alarm_cost: float
) -> tuple[float, float]:
    x = p * miss_cost / (p * miss_cost + (1 - p) * alarm_cost)
    fnr, fpr = [1 - metric(y_true, y_pred) for metric in (recall, specificity)]
    return float(x), float(x * fnr + (1 - x) * fpr)


def cost_curve(y_true: Array, scores: Array, probability_costs: Array) -> Array:
    fpr, tpr = roc_curve(y_true, scores)
    return np.array([np.min(x * (1 - tpr) + (1 - x) * fpr) for x in probability_costs])
