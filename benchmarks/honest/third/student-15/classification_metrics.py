# Your work goes in this file. (stub ce2aa35f)

# Unless a docstring says otherwise:
# - Arguments are NumPy arrays, of floats or of integers. Do not change them.
# - Labels and indices count from 0. Logarithms are natural. A weight vector has its bias first.
# - Use only NumPy and the standard library. You may add helpers and call your own functions.

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

NEGATIVE_LABEL: int = 0
POSITIVE_LABEL: int = 1


class BinaryCounts:
    """Holds the four outcome counts of a two-class prediction."""

    def __init__(
        self, true_positives: int, false_positives: int, false_negatives: int, true_negatives: int
    ) -> None:
        self.true_positives: int = true_positives
        self.false_positives: int = false_positives
        self.false_negatives: int = false_negatives
        self.true_negatives: int = true_negatives

    def get_precision(self) -> float:
        return _divide_or_zero(self.true_positives, self.true_positives + self.false_positives)

    def get_recall(self) -> float:
        return _divide_or_zero(self.true_positives, self.true_positives + self.false_negatives)

    def get_specificity(self) -> float:
        return _divide_or_zero(self.true_negatives, self.true_negatives + self.false_positives)

    def get_false_positive_rate(self) -> float:
        return _divide_or_zero(self.false_positives, self.false_positives + self.true_negatives)

    def get_false_negative_rate(self) -> float:
        return _divide_or_zero(self.false_negatives, self.true_positives + self.false_negatives)

    def get_f_score(self, beta: float) -> float:
        precision_value: float = self.get_precision()
        recall_value: float = self.get_recall()
        beta_squared: float = float(beta) * float(beta)
        numerator: float = (1.0 + beta_squared) * precision_value * recall_value
        denominator: float = beta_squared * precision_value + recall_value
        return _divide_or_zero(numerator, denominator)


class OperatingPoint:
    """Holds a threshold, and the counts when score >= threshold is predicted positive."""

    def __init__(self, threshold: float, counts: BinaryCounts) -> None:
        self.threshold: float = threshold
        self.counts: BinaryCounts = counts


def _divide_or_zero(numerator: float, denominator: float) -> float:
    if denominator == 0:
        return 0.0
    return float(numerator) / float(denominator)


def _count_label(labels: Array, wanted_label: int) -> int:
    count: int = 0
    for i in range(len(labels)):
        if int(labels[i]) == wanted_label:
            count += 1
    return count


def _count_outcomes(y_true: Array, y_pred: Array, positive_class: int) -> BinaryCounts:
    counts: BinaryCounts = BinaryCounts(0, 0, 0, 0)
    for i in range(len(y_true)):
        is_truly_positive: bool = int(y_true[i]) == positive_class
        is_predicted_positive: bool = int(y_pred[i]) == positive_class
        if is_truly_positive and is_predicted_positive:
            counts.true_positives += 1
        elif is_predicted_positive:
            counts.false_positives += 1
        elif is_truly_positive:
            counts.false_negatives += 1
        else:
            counts.true_negatives += 1
    return counts


def _to_binary_labels(labels: Array, positive_class: int) -> Array:
    binary_labels: Array = np.zeros(len(labels), dtype=int)
    for i in range(len(labels)):
        if int(labels[i]) == positive_class:
            binary_labels[i] = POSITIVE_LABEL
        else:
            binary_labels[i] = NEGATIVE_LABEL
    return binary_labels


def _find_operating_points(y_true: Array, scores: Array) -> list[OperatingPoint]:
    total_positives: int = _count_label(y_true, POSITIVE_LABEL)
    total_negatives: int = _count_label(y_true, NEGATIVE_LABEL)
    ascending_order: Array = np.argsort(scores)

    points: list[OperatingPoint] = []
    true_positives: int = 0
    false_positives: int = 0
    for position in range(len(scores) - 1, -1, -1):
        index: int = int(ascending_order[position])
        if int(y_true[index]) == POSITIVE_LABEL:
            true_positives += 1
        else:
            false_positives += 1

        # Tied scores share one point, so wait until the last of them is counted.
        if position > 0:
            next_index: int = int(ascending_order[position - 1])
            if scores[next_index] == scores[index]:
                continue

        false_negatives: int = total_positives - true_positives
        true_negatives: int = total_negatives - false_positives
        counts: BinaryCounts = BinaryCounts(
            true_positives, false_positives, false_negatives, true_negatives
        )
        points.append(OperatingPoint(float(scores[index]), counts))
    return points


def _predict_classes(scores: Array) -> Array:
    number_of_rows: int = scores.shape[0]
    number_of_columns: int = scores.shape[1]
    predictions: Array = np.zeros(number_of_rows, dtype=int)
    for row in range(number_of_rows):
        best_column: int = 0
        for column in range(1, number_of_columns):
            if scores[row, column] > scores[row, best_column]:
                best_column = column
        predictions[row] = best_column
    return predictions


def _normalised_cost(
    probability_cost: float, false_negative_rate: float, false_positive_rate: float
) -> float:
    miss_part: float = probability_cost * false_negative_rate
    alarm_part: float = (1.0 - probability_cost) * false_positive_rate
    return miss_part + alarm_part


def accuracy(y_true: Array, y_pred: Array) -> float:
    number_of_examples: int = len(y_true)
    number_right: int = 0
    for i in range(number_of_examples):
        if y_true[i] == y_pred[i]:
            number_right += 1
    return _divide_or_zero(number_right, number_of_examples)


def error_rate(y_true: Array, y_pred: Array) -> float:
    number_of_examples: int = len(y_true)
    number_wrong: int = 0
    for i in range(number_of_examples):
        if y_true[i] != y_pred[i]:
            number_wrong += 1
    return _divide_or_zero(number_wrong, number_of_examples)


def confusion_matrix(y_true: Array, y_pred: Array, n_classes: int) -> Array:
    matrix: Array = np.zeros((n_classes, n_classes), dtype=int)
    for i in range(len(y_true)):
        true_class: int = int(y_true[i])
        predicted_class: int = int(y_pred[i])
        matrix[true_class, predicted_class] += 1
    return matrix


def precision(y_true: Array, y_pred: Array) -> float:
    counts: BinaryCounts = _count_outcomes(y_true, y_pred, POSITIVE_LABEL)
    return counts.get_precision()


def recall(y_true: Array, y_pred: Array) -> float:
    counts: BinaryCounts = _count_outcomes(y_true, y_pred, POSITIVE_LABEL)
    return counts.get_recall()


def specificity(y_true: Array, y_pred: Array) -> float:
    counts: BinaryCounts = _count_outcomes(y_true, y_pred, POSITIVE_LABEL)
    return counts.get_specificity()


def f_beta(y_true: Array, y_pred: Array, beta: float = 1.0) -> float:
    counts: BinaryCounts = _count_outcomes(y_true, y_pred, POSITIVE_LABEL)
    return counts.get_f_score(beta)


def f1_by_class(y_true: Array, y_pred: Array, n_classes: int) -> Array:
    f1_values: Array = np.zeros(n_classes, dtype=float)
    for class_index in range(n_classes):
        counts: BinaryCounts = _count_outcomes(y_true, y_pred, class_index)
        f1_values[class_index] = counts.get_f_score(1.0)
    return f1_values


def macro_f1(y_true: Array, y_pred: Array, n_classes: int) -> float:
    f1_values: Array = f1_by_class(y_true, y_pred, n_classes)
    total: float = 0.0
    for class_index in range(n_classes):
        total += float(f1_values[class_index])
    return _divide_or_zero(total, n_classes)


def weighted_f1(y_true: Array, y_pred: Array, n_classes: int) -> float:
    f1_values: Array = f1_by_class(y_true, y_pred, n_classes)
    weighted_total: float = 0.0
    for class_index in range(n_classes):
        class_size: int = _count_label(y_true, class_index)
        weighted_total += class_size * float(f1_values[class_index])
    return _divide_or_zero(weighted_total, len(y_true))


def micro_f1(y_true: Array, y_pred: Array, classes: Array) -> float:
    total_true_positives: int = 0
    total_false_positives: int = 0
    total_false_negatives: int = 0
    for i in range(len(classes)):
        counts: BinaryCounts = _count_outcomes(y_true, y_pred, int(classes[i]))
        total_true_positives += counts.true_positives
        total_false_positives += counts.false_positives
        total_false_negatives += counts.false_negatives

    numerator: int = 2 * total_true_positives
    denominator: int = 2 * total_true_positives + total_false_positives + total_false_negatives
    return _divide_or_zero(numerator, denominator)


def roc_curve(y_true: Array, scores: Array) -> tuple[Array, Array]:
    points: list[OperatingPoint] = _find_operating_points(y_true, scores)

    # Index 0 is left at zero in both arrays: it is the point (0, 0).
    false_positive_rates: Array = np.zeros(len(points) + 1, dtype=float)
    true_positive_rates: Array = np.zeros(len(points) + 1, dtype=float)
    for i in range(len(points)):
        counts: BinaryCounts = points[i].counts
        false_positive_rates[i + 1] = counts.get_false_positive_rate()
        true_positive_rates[i + 1] = counts.get_recall()
    return (false_positive_rates, true_positive_rates)


def roc_auc(y_true: Array, scores: Array) -> float:
    false_positive_rates, true_positive_rates = roc_curve(y_true, scores)
    area: float = 0.0
    for i in range(1, len(false_positive_rates)):
        width: float = float(false_positive_rates[i] - false_positive_rates[i - 1])
        left_height: float = float(true_positive_rates[i - 1])
        right_height: float = float(true_positive_rates[i])
        area += width * (left_height + right_height) / 2.0
    return area


def pr_curve(y_true: Array, scores: Array) -> tuple[Array, Array]:
    points: list[OperatingPoint] = _find_operating_points(y_true, scores)
    precisions: Array = np.zeros(len(points), dtype=float)
    recalls: Array = np.zeros(len(points), dtype=float)
    for i in range(len(points)):
        counts: BinaryCounts = points[i].counts
        precisions[i] = counts.get_precision()
        recalls[i] = counts.get_recall()
    return (precisions, recalls)


def average_precision(y_true: Array, scores: Array) -> float:
    precisions, recalls = pr_curve(y_true, scores)
    total: float = 0.0
    previous_recall: float = 0.0
    for k in range(len(precisions)):
        current_precision: float = float(precisions[k])
        current_recall: float = float(recalls[k])
        total += current_precision * (current_recall - previous_recall)
        previous_recall = current_recall
    return total


def mean_average_precision(y_true: Array, scores: Array) -> float:
    number_of_classes: int = scores.shape[1]
    total: float = 0.0
    for class_index in range(number_of_classes):
        binary_labels: Array = _to_binary_labels(y_true, class_index)
        class_scores: Array = scores[:, class_index]
        total += average_precision(binary_labels, class_scores)
    return _divide_or_zero(total, number_of_classes)


def best_threshold(y_true: Array, scores: Array, beta: float = 1.0) -> float:
    points: list[OperatingPoint] = _find_operating_points(y_true, scores)
    best_point: OperatingPoint = points[0]
    best_f_score: float = best_point.counts.get_f_score(beta)
    for i in range(1, len(points)):
        current_f_score: float = points[i].counts.get_f_score(beta)
        if current_f_score > best_f_score:
            best_f_score = current_f_score
            best_point = points[i]
    return best_point.threshold


def report(y_true: Array, scores: Array) -> dict[str, Any]:
    number_of_classes: int = scores.shape[1]
    y_pred: Array = _predict_classes(scores)

    auc_values: Array = np.zeros(number_of_classes, dtype=float)
    for class_index in range(number_of_classes):
        binary_labels: Array = _to_binary_labels(y_true, class_index)
        class_scores: Array = scores[:, class_index]
        auc_values[class_index] = roc_auc(binary_labels, class_scores)

    result: dict[str, Any] = {}
    result["confusion"] = confusion_matrix(y_true, y_pred, number_of_classes)
    result["accuracy"] = accuracy(y_true, y_pred)
    result["macro_f1"] = macro_f1(y_true, y_pred, number_of_classes)
    result["map"] = mean_average_precision(y_true, scores)
    result["auc"] = auc_values
    return result


def cost_point(
    y_true: Array, y_pred: Array, p: float, miss_cost: float, alarm_cost: float
) -> tuple[float, float]:
    weighted_miss_cost: float = p * miss_cost
    weighted_alarm_cost: float = (1.0 - p) * alarm_cost
    total_cost: float = weighted_miss_cost + weighted_alarm_cost
    probability_cost: float = _divide_or_zero(weighted_miss_cost, total_cost)

    counts: BinaryCounts = _count_outcomes(y_true, y_pred, POSITIVE_LABEL)
    false_negative_rate: float = counts.get_false_negative_rate()
    false_positive_rate: float = counts.get_false_positive_rate()
    cost: float = _normalised_cost(probability_cost, false_negative_rate, false_positive_rate)
    return (probability_cost, cost)


def cost_curve(y_true: Array, scores: Array, probability_costs: Array) -> Array:
    false_positive_rates, true_positive_rates = roc_curve(y_true, scores)
    heights: Array = np.zeros(len(probability_costs), dtype=float)
    for i in range(len(probability_costs)):
        probability_cost: float = float(probability_costs[i])
        lowest_cost: float = float("inf")
        for j in range(len(false_positive_rates)):
            false_negative_rate: float = 1.0 - float(true_positive_rates[j])
            false_positive_rate: float = float(false_positive_rates[j])
            current_cost: float = _normalised_cost(
                probability_cost, false_negative_rate, false_positive_rate
            )
            if current_cost < lowest_cost:
                lowest_cost = current_cost
        heights[i] = lowest_cost
    return heights
