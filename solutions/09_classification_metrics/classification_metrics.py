"""Classification metrics: from counting errors to ROC and precision-recall curves.

y_true and y_pred are (n,) arrays of integer labels, with n >= 1. Scores are any
finite real numbers, higher for a likelier class, and tie only when exactly equal.
With two classes the labels are 0 and 1, and 1 is positive. TP, FP, FN and TN
count the true and false positives and negatives. A ratio of 0 / 0 is 0.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def _ratio(part: float | np.integer[Any], whole: float | np.integer[Any]) -> float:
    return float(part / whole) if whole else 0.0


def _counts_by_threshold(y_true: Array, scores: Array) -> tuple[Array, Array]:
    """TP and FP with each distinct score as the threshold, from the highest down."""
    order = np.argsort(scores)[::-1]
    labels, ranked = y_true[order], scores[order]
    # No threshold can part equal scores, so only the last of each run is a stopping point.
    is_last = np.append(ranked[:-1] != ranked[1:], True)
    return np.cumsum(labels == 1)[is_last], np.cumsum(labels == 0)[is_last]


def accuracy(y_true: Array, y_pred: Array) -> float:
    """Return the fraction of predictions that are right, for any number of classes."""
    return float(np.mean(y_true == y_pred))


def error_rate(y_true: Array, y_pred: Array) -> float:
    """Return the fraction of predictions that are wrong, for any number of classes."""
    return 1 - accuracy(y_true, y_pred)


def confusion_matrix(y_true: Array, y_pred: Array, n_classes: int) -> Array:
    """Return the counts of each truth and prediction, shape (n_classes, n_classes).

    Entry [i, j] counts the examples of true class i that are predicted as j.
    Classes ascend from 0 to n_classes - 1, and some may not occur.
    """
    counts = np.zeros((n_classes, n_classes), dtype=int)
    # Unlike += on an index array, this counts a repeated pair every time.
    np.add.at(counts, (y_true, y_pred), 1)
    return counts


def precision(y_true: Array, y_pred: Array) -> float:
    """Return TP / (TP + FP), for labels 0 and 1. It is 0 if nothing is predicted positive."""
    (_, fp), (_, tp) = confusion_matrix(y_true, y_pred, 2)
    return _ratio(tp, tp + fp)


def recall(y_true: Array, y_pred: Array) -> float:
    """Return TP / (TP + FN), for labels 0 and 1. It is 0 if nothing is truly positive."""
    _, (fn, tp) = confusion_matrix(y_true, y_pred, 2)
    return _ratio(tp, tp + fn)


def specificity(y_true: Array, y_pred: Array) -> float:
    """Return TN / (TN + FP), for labels 0 and 1. It is 0 if nothing is truly negative."""
    (tn, fp), _ = confusion_matrix(y_true, y_pred, 2)
    return _ratio(tn, tn + fp)


def f_beta(y_true: Array, y_pred: Array, beta: float = 1.0) -> float:
    """Return (1 + beta^2) * P * R / (beta^2 * P + R), for labels 0 and 1 and beta > 0.

    P is the precision and R the recall. The result is 0 if both are 0.
    """
    p, r = precision(y_true, y_pred), recall(y_true, y_pred)
    return _ratio((1 + beta**2) * p * r, beta**2 * p + r)


def f1_by_class(y_true: Array, y_pred: Array, n_classes: int) -> Array:
    """Return the F1 of each class from 0 to n_classes - 1, shape (n_classes,).

    F1 is f_beta with beta = 1, taking that class as positive and all the others
    as negative. A class that occurs in neither array has an F1 of 0.
    """
    return np.array(
        [f_beta((y_true == c).astype(int), (y_pred == c).astype(int)) for c in range(n_classes)]
    )


def macro_f1(y_true: Array, y_pred: Array, n_classes: int) -> float:
    """Return the plain mean of the F1 of all n_classes classes, as in f1_by_class.

    A class that occurs in neither array counts too, with an F1 of 0.
    """
    return float(f1_by_class(y_true, y_pred, n_classes).mean())


def weighted_f1(y_true: Array, y_pred: Array, n_classes: int) -> float:
    """Return the mean of the classes' F1, each weighted by its number of examples in y_true.

    Classes run from 0 to n_classes - 1, and some may not occur.
    """
    support = np.bincount(y_true, minlength=n_classes)
    return float(f1_by_class(y_true, y_pred, n_classes) @ support / len(y_true))


def micro_f1(y_true: Array, y_pred: Array, classes: Array) -> float:
    """Return 2 TP / (2 TP + FP + FN), with each count summed over the given classes.

    classes is a non-empty 1-D array of distinct labels, which need not occur.
    Each in turn is the positive class, and its counts come from all n examples,
    those of unlisted classes included. 0 / 0 is 0.
    """
    truly, predicted = np.isin(y_true, classes), np.isin(y_pred, classes)
    tp = np.sum(truly & (y_true == y_pred))
    # The two totals are TP + FN and TP + FP.
    return _ratio(2 * tp, truly.sum() + predicted.sum())


def roc_curve(y_true: Array, scores: Array) -> tuple[Array, Array]:
    """Return (fpr, tpr), the points of the ROC curve. scores is (n,); labels 0 and 1 both occur.

    The first point is (0, 0). Then comes one point for each distinct score t,
    from the highest down: FP / (FP + TN) and TP / (TP + FN) when score >= t is
    predicted positive. Keep them all: m distinct scores give two (m + 1,) arrays.
    """
    tp, fp = _counts_by_threshold(y_true, scores)
    return np.r_[0, fp / fp[-1]], np.r_[0, tp / tp[-1]]


def roc_auc(y_true: Array, scores: Array) -> float:
    """Return the area under the ROC curve, its points joined by straight lines.

    That is the fraction of (positive, negative) pairs in which the positive has
    the higher score, a tie counting half. scores is (n,); labels 0 and 1 both occur.
    """
    fpr, tpr = roc_curve(y_true, scores)
    return float(np.diff(fpr) @ (tpr[:-1] + tpr[1:]) / 2)


def pr_curve(y_true: Array, scores: Array) -> tuple[Array, Array]:
    """Return (precisions, recalls). scores is (n,); labels 0 and 1 both occur.

    There is one point for each distinct score t, from the highest down, at which
    score >= t is predicted positive. Add no end point and drop none: m distinct
    scores give two (m,) arrays.
    """
    tp, fp = _counts_by_threshold(y_true, scores)
    return tp / (tp + fp), tp / tp[-1]


def average_precision(y_true: Array, scores: Array) -> float:
    """Return the sum of P[k] * (R[k] - R[k - 1]) over the points of pr_curve.

    The recall before the first point is 0. Tied scores share one threshold, and
    nothing is interpolated. scores is (n,); labels 0 and 1 both occur.
    """
    precisions, recalls = pr_curve(y_true, scores)
    return float(precisions @ np.diff(recalls, prepend=0))


def mean_average_precision(y_true: Array, scores: Array) -> float:
    """Return the plain mean over k >= 2 classes of their average precision.

    scores is (n, k). Column c scores class c, as positive, against all the others.
    Every class from 0 to k - 1 occurs in y_true.
    """
    each = [average_precision((y_true == c).astype(int), s) for c, s in enumerate(scores.T)]
    return float(np.mean(each))


def best_threshold(y_true: Array, scores: Array, beta: float = 1.0) -> float:
    """Return the score t for which predicting score >= t as positive has the highest f_beta.

    t must be one of the scores. If several are best, any of them will do.
    scores is (n,); labels 0 and 1 both occur; beta > 0.
    """
    return float(max(scores, key=lambda t: f_beta(y_true, (scores >= t).astype(int), beta)))


def report(y_true: Array, scores: Array) -> dict[str, Any]:
    """Judge a classifier by its scores, which are as in mean_average_precision.

    It predicts the class of highest score in each row, the lowest class on a tie.
    Return a dict with exactly these keys:

    "confusion"  the (k, k) confusion matrix of those predictions
    "accuracy"   their accuracy
    "macro_f1"   their macro F1
    "map"        the mean average precision of the scores
    "auc"        shape (k,): for each class c, the ROC AUC of column c, for c against the rest
    """
    k = scores.shape[1]
    y_pred = scores.argmax(axis=1)
    return {
        "confusion": confusion_matrix(y_true, y_pred, k),
        "accuracy": accuracy(y_true, y_pred),
        "macro_f1": macro_f1(y_true, y_pred, k),
        "map": mean_average_precision(y_true, scores),
        "auc": np.array([roc_auc((y_true == c).astype(int), scores[:, c]) for c in range(k)]),
    }
