# Your work goes in this file. (stub ce2aa35f)

# Unless a docstring says otherwise:
# - Arguments are NumPy arrays, of floats or of integers. Do not change them.
# - Labels and indices count from 0. Logarithms are natural. A weight vector has its bias first.
# - Use only NumPy and the standard library. You may add helpers and call your own functions.

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def accuracy(y_true: Array, y_pred: Array) -> float:
    return np.mean(y_true == y_pred)


def error_rate(y_true: Array, y_pred: Array) -> float:
    return 1 - accuracy(y_true, y_pred)


def confusion_matrix(y_true: Array, y_pred: Array, n_classes: int) -> Array:
    cm = np.zeros((n_classes, n_classes), dtype=int)
    for i in range(len(y_true)):
        cm[y_true[i]][y_pred[i]] += 1
    return cm


def precision(y_true: Array, y_pred: Array) -> float:
    tp = np.sum((y_true == 1) & (y_pred == 1))
    fp = np.sum((y_true == 0) & (y_pred == 1))
    if tp + fp == 0:
        return 0.0
    return tp / (tp + fp)


def recall(y_true: Array, y_pred: Array) -> float:
    tp = np.sum((y_true == 1) & (y_pred == 1))
    fn = np.sum((y_true == 1) & (y_pred == 0))
    if tp + fn == 0:
        return 0.0
    return tp / (tp + fn)


def specificity(y_true: Array, y_pred: Array) -> float:
    tn = np.sum((y_true == 0) & (y_pred == 0))
    fp = np.sum((y_true == 0) & (y_pred == 1))
    if tn + fp == 0:
        return 0.0
    return tn / (tn + fp)


def f_beta(y_true: Array, y_pred: Array, beta: float = 1.0) -> float:
    p = precision(y_true, y_pred)
    r = recall(y_true, y_pred)
    if p == 0 and r == 0:
        return 0.0
    return (1 + beta**2) * p * r / (beta**2 * p + r)


def f1_by_class(y_true: Array, y_pred: Array, n_classes: int) -> Array:
    f1s = []
    for c in range(n_classes):
        f1s.append(f_beta(y_true == c, y_pred == c))
    return np.array(f1s)


def macro_f1(y_true: Array, y_pred: Array, n_classes: int) -> float:
    return np.mean(f1_by_class(y_true, y_pred, n_classes))


def weighted_f1(y_true: Array, y_pred: Array, n_classes: int) -> float:
    f1s = f1_by_class(y_true, y_pred, n_classes)
    counts = np.bincount(y_true)
    return np.sum(f1s * counts) / len(y_true)


def micro_f1(y_true: Array, y_pred: Array, classes: Array) -> float:
    tp = fp = fn = 0
    for c in classes:
        tp += np.sum((y_true == c) & (y_pred == c))
        fp += np.sum((y_true != c) & (y_pred == c))
        fn += np.sum((y_true == c) & (y_pred != c))
    if tp == 0:
        return 0.0
    return 2 * tp / (2 * tp + fp + fn)


def roc_curve(y_true: Array, scores: Array) -> tuple[Array, Array]:
    fpr = [0]
    tpr = [0]
    for t in sorted(set(scores), reverse=True):
        pred = scores >= t
        fpr.append(1 - specificity(y_true, pred))
        tpr.append(recall(y_true, pred))
    return np.array(fpr), np.array(tpr)


def roc_auc(y_true: Array, scores: Array) -> float:
    fpr, tpr = roc_curve(y_true, scores)
    area = 0
    for i in range(1, len(fpr)):
        area += (fpr[i] - fpr[i - 1]) * (tpr[i] + tpr[i - 1]) / 2
    return area


def pr_curve(y_true: Array, scores: Array) -> tuple[Array, Array]:
    ps = []
    rs = []
    for t in sorted(set(scores), reverse=True):
        pred = scores >= t
        ps.append(precision(y_true, pred))
        rs.append(recall(y_true, pred))
    return np.array(ps), np.array(rs)


def average_precision(y_true: Array, scores: Array) -> float:
    P, R = pr_curve(y_true, scores)
    ap = P[0] * R[0]
    for k in range(1, len(P)):
        ap += P[k] * (R[k] - R[k - 1])
    return ap


def mean_average_precision(y_true: Array, scores: Array) -> float:
    return np.mean([average_precision(y_true == c, scores[:, c]) for c in range(scores.shape[1])])


def best_threshold(y_true: Array, scores: Array, beta: float = 1.0) -> float:
    best = 0
    best_t = 0
    for t in scores:
        f = f_beta(y_true, scores >= t, beta)
        if f > best:
            best = f
            best_t = t
    return best_t


def report(y_true: Array, scores: Array) -> dict[str, Any]:
    k = scores.shape[1]
    pred = np.argmax(scores, axis=1)
    return {
        "confusion": confusion_matrix(y_true, pred, k),
        "accuracy": accuracy(y_true, pred),
        "macro_f1": macro_f1(y_true, pred, k),
        "map": mean_average_precision(y_true, scores),
        "auc": np.array([roc_auc(y_true == c, scores[:, c]) for c in range(k)]),
    }


def cost_point(
    y_true: Array, y_pred: Array, p: float, miss_cost: float, alarm_cost: float
) -> tuple[float, float]:
    x = p * miss_cost / (p * miss_cost + (1 - p) * alarm_cost)
    fnr = 1 - recall(y_true, y_pred)
    fpr = 1 - specificity(y_true, y_pred)
    return x, x * fnr + (1 - x) * fpr


def cost_curve(y_true: Array, scores: Array, probability_costs: Array) -> Array:
    fpr, tpr = roc_curve(y_true, scores)
    out = []
    for x in probability_costs:
        out.append(np.min(x * (1 - tpr) + (1 - x) * fpr))
    return np.array(out)
