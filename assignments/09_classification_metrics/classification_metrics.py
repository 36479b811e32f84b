# Your work goes in this file. (stub 1901a4f6)
"""Classification metrics: from counting errors to ROC and precision-recall curves.

y_true and y_pred are (n,) arrays of integer labels, with n >= 1. Scores are any
finite real numbers, higher for a likelier class, and tie only when exactly equal.
With two classes the labels are 0 and 1, and 1 is positive. TP, FP, FN and TN
count the true and false positives and negatives. A ratio of 0 / 0 is 0.
"""

# Unless a docstring says otherwise:
# - Arguments are NumPy arrays, of floats or of integers. Do not change them.
# - Labels and indices count from 0. Logarithms are natural. A weight vector has its bias first.
# - Use only NumPy and the standard library. You may add helpers and call your own functions.

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def accuracy(y_true: Array, y_pred: Array) -> float:
    """Return the fraction of predictions that are right, for any number of classes."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def error_rate(y_true: Array, y_pred: Array) -> float:
    """Return the fraction of predictions that are wrong, for any number of classes."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def confusion_matrix(y_true: Array, y_pred: Array, n_classes: int) -> Array:
    """Return the counts of each truth and prediction, shape (n_classes, n_classes).

    Entry [i, j] counts the examples of true class i that are predicted as j.
    Classes ascend from 0 to n_classes - 1, and some may not occur.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def precision(y_true: Array, y_pred: Array) -> float:
    """Return TP / (TP + FP), for labels 0 and 1. It is 0 if nothing is predicted positive."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def recall(y_true: Array, y_pred: Array) -> float:
    """Return TP / (TP + FN), for labels 0 and 1. It is 0 if nothing is truly positive."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def specificity(y_true: Array, y_pred: Array) -> float:
    """Return TN / (TN + FP), for labels 0 and 1. It is 0 if nothing is truly negative."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def f_beta(y_true: Array, y_pred: Array, beta: float = 1.0) -> float:
    """Return (1 + beta^2) * P * R / (beta^2 * P + R), for labels 0 and 1 and beta > 0.

    P is the precision and R the recall. The result is 0 if both are 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def f1_by_class(y_true: Array, y_pred: Array, n_classes: int) -> Array:
    """Return the F1 of each class from 0 to n_classes - 1, shape (n_classes,).

    F1 is f_beta with beta = 1, taking that class as positive and all the others
    as negative. A class that occurs in neither array has an F1 of 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def macro_f1(y_true: Array, y_pred: Array, n_classes: int) -> float:
    """Return the plain mean of the F1 of all n_classes classes, as in f1_by_class.

    A class that occurs in neither array counts too, with an F1 of 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def weighted_f1(y_true: Array, y_pred: Array, n_classes: int) -> float:
    """Return the mean of the classes' F1, each weighted by its number of examples in y_true.

    Classes run from 0 to n_classes - 1, and some may not occur.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def micro_f1(y_true: Array, y_pred: Array, classes: Array) -> float:
    """Return 2 TP / (2 TP + FP + FN), with each count summed over the given classes.

    classes is a non-empty 1-D array of distinct labels, which need not occur.
    Each in turn is the positive class, and its counts come from all n examples,
    those of unlisted classes included. 0 / 0 is 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def roc_curve(y_true: Array, scores: Array) -> tuple[Array, Array]:
    """Return (fpr, tpr), the points of the ROC curve. scores is (n,); labels 0 and 1 both occur.

    The first point is (0, 0). Then comes one point for each distinct score t,
    from the highest down: FP / (FP + TN) and TP / (TP + FN) when score >= t is
    predicted positive. Keep them all: m distinct scores give two (m + 1,) arrays.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def roc_auc(y_true: Array, scores: Array) -> float:
    """Return the area under the ROC curve, its points joined by straight lines.

    That is the fraction of (positive, negative) pairs in which the positive has
    the higher score, a tie counting half. scores is (n,); labels 0 and 1 both occur.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def pr_curve(y_true: Array, scores: Array) -> tuple[Array, Array]:
    """Return (precisions, recalls). scores is (n,); labels 0 and 1 both occur.

    There is one point for each distinct score t, from the highest down, at which
    score >= t is predicted positive. Add no end point and drop none: m distinct
    scores give two (m,) arrays.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def average_precision(y_true: Array, scores: Array) -> float:
    """Return the sum of P[k] * (R[k] - R[k - 1]) over the points of pr_curve.

    The recall before the first point is 0. Tied scores share one threshold, and
    nothing is interpolated. scores is (n,); labels 0 and 1 both occur.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def mean_average_precision(y_true: Array, scores: Array) -> float:
    """Return the plain mean over k >= 2 classes of their average precision.

    scores is (n, k). Column c scores class c, as positive, against all the others.
    Every class from 0 to k - 1 occurs in y_true.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def best_threshold(y_true: Array, scores: Array, beta: float = 1.0) -> float:
    """Return the score t for which predicting score >= t as positive has the highest f_beta.

    t must be one of the scores. If several are best, any of them will do.
    scores is (n,); labels 0 and 1 both occur; beta > 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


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
    # TODO: replace the next line with your code.
    raise NotImplementedError
