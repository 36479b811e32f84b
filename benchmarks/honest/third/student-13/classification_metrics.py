# Your work goes in this file. (stub ce2aa35f)

# Unless a docstring says otherwise:
# - Arguments are NumPy arrays, of floats or of integers. Do not change them.
# - Labels and indices count from 0. Logarithms are natural. A weight vector has its bias first.
# - Use only NumPy and the standard library. You may add helpers and call your own functions.

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def divide(top, bottom):
    # 0 / 0 counts as 0
    if bottom == 0:
        return 0.0
    return top / bottom


def count_outcomes(y_true, y_pred):
    tp = 0
    fp = 0
    fn = 0
    tn = 0
    for i in range(len(y_true)):
        if y_true[i] == 1 and y_pred[i] == 1:
            tp += 1
        elif y_true[i] == 0 and y_pred[i] == 1:
            fp += 1
        elif y_true[i] == 1 and y_pred[i] == 0:
            fn += 1
        else:
            tn += 1
    return tp, fp, fn, tn


def one_vs_rest(labels, c):
    # 1 for class c and 0 for all the others
    result = []
    for label in labels:
        if label == c:
            result.append(1)
        else:
            result.append(0)
    return np.array(result)


def get_thresholds(scores):
    # the distinct scores, highest first
    return sorted(set(scores), reverse=True)


def predict(scores, t):
    result = []
    for score in scores:
        if score >= t:
            result.append(1)
        else:
            result.append(0)
    return np.array(result)


def accuracy(y_true: Array, y_pred: Array) -> float:
    right = 0
    for i in range(len(y_true)):
        if y_true[i] == y_pred[i]:
            right += 1
    return right / len(y_true)


def error_rate(y_true: Array, y_pred: Array) -> float:
    return 1 - accuracy(y_true, y_pred)


def confusion_matrix(y_true: Array, y_pred: Array, n_classes: int) -> Array:
    matrix = []
    for i in range(n_classes):
        matrix.append([0] * n_classes)
    for i in range(len(y_true)):
        matrix[y_true[i]][y_pred[i]] += 1
    return np.array(matrix)


def precision(y_true: Array, y_pred: Array) -> float:
    tp, fp, fn, tn = count_outcomes(y_true, y_pred)
    return divide(tp, tp + fp)


def recall(y_true: Array, y_pred: Array) -> float:
    tp, fp, fn, tn = count_outcomes(y_true, y_pred)
    return divide(tp, tp + fn)


def specificity(y_true: Array, y_pred: Array) -> float:
    tp, fp, fn, tn = count_outcomes(y_true, y_pred)
    return divide(tn, tn + fp)


def f_beta(y_true: Array, y_pred: Array, beta: float = 1.0) -> float:
    p = precision(y_true, y_pred)
    r = recall(y_true, y_pred)
    return divide((1 + beta**2) * p * r, beta**2 * p + r)


def f1_by_class(y_true: Array, y_pred: Array, n_classes: int) -> Array:
    f1s = []
    for c in range(n_classes):
        f1s.append(f_beta(one_vs_rest(y_true, c), one_vs_rest(y_pred, c)))
    return np.array(f1s)


def macro_f1(y_true: Array, y_pred: Array, n_classes: int) -> float:
    total = 0.0
    for f1 in f1_by_class(y_true, y_pred, n_classes):
        total += f1
    return float(total / n_classes)


def weighted_f1(y_true: Array, y_pred: Array, n_classes: int) -> float:
    f1s = f1_by_class(y_true, y_pred, n_classes)
    total = 0.0
    for label in y_true:
        total += f1s[label]
    return float(total / len(y_true))


def micro_f1(y_true: Array, y_pred: Array, classes: Array) -> float:
    all_tp = 0
    all_fp = 0
    all_fn = 0
    for c in classes:
        tp, fp, fn, tn = count_outcomes(one_vs_rest(y_true, c), one_vs_rest(y_pred, c))
        all_tp += tp
        all_fp += fp
        all_fn += fn
    return divide(2 * all_tp, 2 * all_tp + all_fp + all_fn)


def roc_curve(y_true: Array, scores: Array) -> tuple[Array, Array]:
    fpr = [0.0]
    tpr = [0.0]
    for t in get_thresholds(scores):
        tp, fp, fn, tn = count_outcomes(y_true, predict(scores, t))
        fpr.append(divide(fp, fp + tn))
        tpr.append(divide(tp, tp + fn))
    return np.array(fpr), np.array(tpr)


def roc_auc(y_true: Array, scores: Array) -> float:
    fpr, tpr = roc_curve(y_true, scores)
    area = 0.0
    for i in range(1, len(fpr)):
        width = fpr[i] - fpr[i - 1]
        height = (tpr[i] + tpr[i - 1]) / 2
        area += width * height
    return float(area)


def pr_curve(y_true: Array, scores: Array) -> tuple[Array, Array]:
    precisions = []
    recalls = []
    for t in get_thresholds(scores):
        y_pred = predict(scores, t)
        precisions.append(precision(y_true, y_pred))
        recalls.append(recall(y_true, y_pred))
    return np.array(precisions), np.array(recalls)


def average_precision(y_true: Array, scores: Array) -> float:
    precisions, recalls = pr_curve(y_true, scores)
    total = 0.0
    last_recall = 0.0
    for k in range(len(precisions)):
        total += precisions[k] * (recalls[k] - last_recall)
        last_recall = recalls[k]
    return float(total)


def mean_average_precision(y_true: Array, scores: Array) -> float:
    k = len(scores[0])
    total = 0.0
    for c in range(k):
        total += average_precision(one_vs_rest(y_true, c), scores[:, c])
    return total / k


def best_threshold(y_true: Array, scores: Array, beta: float = 1.0) -> float:
    best_t = scores[0]
    best_f = -1.0
    for t in get_thresholds(scores):
        f = f_beta(y_true, predict(scores, t), beta)
        if f > best_f:
            best_f = f
            best_t = t
    return float(best_t)


def report(y_true: Array, scores: Array) -> dict[str, Any]:
    k = len(scores[0])

    predictions = []
    for row in scores:
        best = 0
        for c in range(1, k):
            if row[c] > row[best]:
                best = c
        predictions.append(best)
    y_pred = np.array(predictions)

    aucs = []
    for c in range(k):
        aucs.append(roc_auc(one_vs_rest(y_true, c), scores[:, c]))

    return {
        "confusion": confusion_matrix(y_true, y_pred, k),
        "accuracy": accuracy(y_true, y_pred),
        "macro_f1": macro_f1(y_true, y_pred, k),
        "map": mean_average_precision(y_true, scores),
        "auc": np.array(aucs),
    }


def cost_point(
    y_true: Array, y_pred: Array, p: float, miss_cost: float, alarm_cost: float
) -> tuple[float, float]:
    tp, fp, fn, tn = count_outcomes(y_true, y_pred)
    fnr = divide(fn, tp + fn)
    fpr = divide(fp, fp + tn)
    x = p * miss_cost / (p * miss_cost + (1 - p) * alarm_cost)
    return x, x * fnr + (1 - x) * fpr


def cost_curve(y_true: Array, scores: Array, probability_costs: Array) -> Array:
    fpr, tpr = roc_curve(y_true, scores)
    heights = []
    for x in probability_costs:
        costs = []
        for i in range(len(fpr)):
            costs.append(x * (1 - tpr[i]) + (1 - x) * fpr[i])
        heights.append(min(costs))
    return np.array(heights)
