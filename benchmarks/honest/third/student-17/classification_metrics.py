# Your work goes in this file. (stub ce2aa35f)

# Unless a docstring says otherwise:
# - Arguments are NumPy arrays, of floats or of integers. Do not change them.
# - Labels and indices count from 0. Logarithms are natural. A weight vector has its bias first.
# - Use only NumPy and the standard library. You may add helpers and call your own functions.

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def ratio(num, den):
    # 0/0 would be NaN, but here it has to be 0
    if den == 0:
        return 0.0
    else:
        return float(num / den)


def cutoffs(scores):
    # sort(unique(scores), decreasing = TRUE)
    return np.flip(np.unique(scores))


def accuracy(y_true: Array, y_pred: Array) -> float:
    return float(np.mean(y_true == y_pred))


def error_rate(y_true: Array, y_pred: Array) -> float:
    return float(np.mean(y_true != y_pred))


def confusion_matrix(y_true: Array, y_pred: Array, n_classes: int) -> Array:
    # table(y_true, y_pred), keeping the empty levels
    tab = np.zeros((n_classes, n_classes), dtype=int)
    for i in range(n_classes):
        for j in range(n_classes):
            tab[i, j] = np.sum((y_true == i) & (y_pred == j))
    return tab


def precision(y_true: Array, y_pred: Array) -> float:
    tab = confusion_matrix(y_true, y_pred, 2)
    return ratio(tab[1, 1], np.sum(tab[:, 1]))


def recall(y_true: Array, y_pred: Array) -> float:
    # i.e. sensitivity
    tab = confusion_matrix(y_true, y_pred, 2)
    return ratio(tab[1, 1], np.sum(tab[1, :]))


def specificity(y_true: Array, y_pred: Array) -> float:
    tab = confusion_matrix(y_true, y_pred, 2)
    return ratio(tab[0, 0], np.sum(tab[0, :]))


def f_beta(y_true: Array, y_pred: Array, beta: float = 1.0) -> float:
    P = precision(y_true, y_pred)
    R = recall(y_true, y_pred)
    return ratio((1 + beta**2) * P * R, beta**2 * P + R)


def f1_by_class(y_true: Array, y_pred: Array, n_classes: int) -> Array:
    f1 = np.zeros(n_classes)
    for k in range(n_classes):
        # np.where is ifelse
        obs = np.where(y_true == k, 1, 0)
        pred = np.where(y_pred == k, 1, 0)
        f1[k] = f_beta(obs, pred)
    return f1


def macro_f1(y_true: Array, y_pred: Array, n_classes: int) -> float:
    return float(np.mean(f1_by_class(y_true, y_pred, n_classes)))


def weighted_f1(y_true: Array, y_pred: Array, n_classes: int) -> float:
    f1 = f1_by_class(y_true, y_pred, n_classes)
    w = np.sum(confusion_matrix(y_true, y_pred, n_classes), axis=1)  # rowSums
    return float(np.sum(w * f1) / np.sum(w))


def micro_f1(y_true: Array, y_pred: Array, classes: Array) -> float:
    # np.isin is %in%
    TP = np.sum(np.isin(y_true, classes) & (y_true == y_pred))
    FP = np.sum(np.isin(y_pred, classes) & (y_true != y_pred))
    FN = np.sum(np.isin(y_true, classes) & (y_true != y_pred))
    return ratio(2 * TP, 2 * TP + FP + FN)


def roc_curve(y_true: Array, scores: Array) -> tuple[Array, Array]:
    cases = scores[y_true == 1]
    controls = scores[y_true == 0]
    cuts = cutoffs(scores)
    m = len(cuts)
    fpr = np.zeros(m + 1)
    tpr = np.zeros(m + 1)
    for i in range(m):
        fpr[i + 1] = np.mean(controls >= cuts[i])
        tpr[i + 1] = np.mean(cases >= cuts[i])
    return (fpr, tpr)


def roc_auc(y_true: Array, scores: Array) -> float:
    # the W statistic of wilcox.test, over n1 * n0
    cases = scores[y_true == 1]
    controls = scores[y_true == 0]
    W = np.sum(np.greater.outer(cases, controls)) + 0.5 * np.sum(np.equal.outer(cases, controls))
    return float(W / (len(cases) * len(controls)))


def pr_curve(y_true: Array, scores: Array) -> tuple[Array, Array]:
    cuts = cutoffs(scores)
    m = len(cuts)
    P = np.zeros(m)
    R = np.zeros(m)
    for i in range(m):
        pred = np.where(scores >= cuts[i], 1, 0)
        P[i] = precision(y_true, pred)
        R[i] = recall(y_true, pred)
    return (P, R)


def average_precision(y_true: Array, scores: Array) -> float:
    P, R = pr_curve(y_true, scores)
    dR = np.diff(np.append(0, R))  # diff(c(0, R))
    return float(np.sum(P * dR))


def mean_average_precision(y_true: Array, scores: Array) -> float:
    k = scores.shape[1]  # ncol
    ap = np.zeros(k)
    for j in range(k):
        ap[j] = average_precision(np.where(y_true == j, 1, 0), scores[:, j])
    return float(np.mean(ap))


def best_threshold(y_true: Array, scores: Array, beta: float = 1.0) -> float:
    cuts = cutoffs(scores)
    f = np.zeros(len(cuts))
    for i in range(len(cuts)):
        f[i] = f_beta(y_true, np.where(scores >= cuts[i], 1, 0), beta)
    return float(cuts[np.argmax(f)])  # which.max


def report(y_true: Array, scores: Array) -> dict[str, Any]:
    k = scores.shape[1]
    pred = np.argmax(scores, axis=1)  # apply(scores, 1, which.max)
    auc = np.zeros(k)
    for j in range(k):
        auc[j] = roc_auc(np.where(y_true == j, 1, 0), scores[:, j])
    out = {}
    out["confusion"] = confusion_matrix(y_true, pred, k)
    out["accuracy"] = accuracy(y_true, pred)
    out["macro_f1"] = macro_f1(y_true, pred, k)
    out["map"] = mean_average_precision(y_true, scores)
    out["auc"] = auc
    return out


def cost_point(
    y_true: Array, y_pred: Array, p: float, miss_cost: float, alarm_cost: float
) -> tuple[float, float]:
    x = p * miss_cost / (p * miss_cost + (1 - p) * alarm_cost)
    FNR = 1 - recall(y_true, y_pred)  # type II error
    FPR = 1 - specificity(y_true, y_pred)  # type I error
    return (x, x * FNR + (1 - x) * FPR)


def cost_curve(y_true: Array, scores: Array, probability_costs: Array) -> Array:
    fpr, tpr = roc_curve(y_true, scores)
    x = probability_costs
    cost = np.outer(x, 1 - tpr) + np.outer(1 - x, fpr)
    return np.min(cost, axis=1)  # apply(cost, 1, min)
