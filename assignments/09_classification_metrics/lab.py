"""Lab: ranking tumours by one measurement, and reading digits."""

import numpy as np

from autograder.lab import Datasets, Figure, Student, figure

MEASUREMENTS = ["radius", "texture", "fractal_dimension"]
BETA = 1.0
MISS_COST = 30.0


@figure
def roc_and_pr(student: Student, data: Datasets, fig: Figure) -> None:
    """Three measurements of a tumour, each used as a score for malignancy.

    The radius ranks well, the texture less so, and the fractal dimension no better than chance.
    Chance (dashed) is the diagonal on the left, but the share of positives on the right.
    The dots mark the thresholds of highest F-score.

    Try: set `BETA` to 3, as if a missed cancer were far worse than a false alarm. Which way do the
    dots move? Then add `"concave_points"` to `MEASUREMENTS`. Does it beat the radius?
    """
    tumours = data("breast_cancer")
    y, _ = tumours.labels("diagnosis")
    left, right = fig.subplots(1, 2)
    for name in MEASUREMENTS:
        scores = tumours[f"mean_{name}"]
        left.plot(*student.roc_curve(y, scores), label=f"{name}: {student.roc_auc(y, scores):.2f}")
        precisions, recalls = student.pr_curve(y, scores)
        label = f"{name}: {student.average_precision(y, scores):.2f}"
        right.step(recalls, precisions, label=label)
        y_pred = (scores >= student.best_threshold(y, scores, BETA)).astype(int)
        right.plot(student.recall(y, y_pred), student.precision(y, y_pred), "ko", markersize=4)
    left.plot([0, 1], [0, 1], "--", color="grey")
    left.set(xlabel="false positive rate", ylabel="true positive rate")
    left.legend(title="AUC", loc="lower right")
    right.axhline(y.mean(), linestyle="--", color="grey")
    right.set(xlabel="recall", ylabel="precision", ylim=(0, 1.03))
    right.legend(title="AP", loc="lower right")


@figure
def rare_positives(student: Student, data: Datasets, fig: Figure) -> None:
    """The same scores, when the disease is rarer.

    Predict: we count each benign tumour 5 times, and then 25 times, and change no score. Which
    will move: the ROC curve, the precision-recall curve, both or neither?

    The three ROC curves lie on top of each other, since each rate is a share of one class.
    Precision mixes the classes, and falls: the same false positive rate now means many more false
    alarms.
    """
    tumours = data("breast_cancer")
    labels, _ = tumours.labels("diagnosis")
    left, right = fig.subplots(1, 2)
    for copies, width in [(1, 6), (5, 3.5), (25, 1)]:
        repeats = np.where(labels == 1, 1, copies)
        y, scores = labels.repeat(repeats), tumours["mean_radius"].round(1).repeat(repeats)
        left.plot(*student.roc_curve(y, scores), linewidth=width, label=f"{y.mean():.0%} malignant")
        precisions, recalls = student.pr_curve(y, scores)
        right.step(recalls, precisions)
    left.set(xlabel="false positive rate", ylabel="true positive rate")
    left.legend()
    right.set(xlabel="recall", ylabel="precision", ylim=(0, 1.03))


@figure
def confusion_heat_map(student: Student, data: Datasets, fig: Figure) -> None:
    """Your report on a simple reader of handwritten digits.

    The reader compares each unseen image with the mean image of each digit. One number for
    accuracy hides that the errors are far from even: a few pairs of digits cause many of them,
    and a confusion in one direction need not occur in the other.
    """
    table = data("digits").matrix()
    X, y = table[:, :-1], table[:, -1].astype(int)
    means = np.array([X[:900][y[:900] == digit].mean(axis=0) for digit in range(10)])
    result = student.report(y[900:], -np.linalg.norm(X[900:, None] - means, axis=2))
    counts = np.array(result["confusion"], dtype=int)
    fig.set_size_inches(9, 5)
    ax = fig.subplots()
    ax.imshow(np.sqrt(counts), cmap="Blues")  # The root keeps small counts visible.
    for row, column in np.argwhere(counts).tolist():
        colour = "white" if counts[row, column] > 40 else "black"
        ax.text(column, row, str(counts[row, column]), ha="center", va="center", color=colour)
    ax.set(xlabel="predicted digit", ylabel="true digit", xticks=range(10), yticks=range(10))
    accuracy, macro_f1, mean_ap = result["accuracy"], result["macro_f1"], result["map"]
    ax.set_title(f"accuracy {accuracy:.3f}, macro F1 {macro_f1:.3f}, mAP {mean_ap:.3f}")


@figure
def cost_curves(student: Student, data: Datasets, fig: Figure) -> None:
    """The cost curves of the three measurements (optional).

    Predict: are there costs at which the texture is no more use than giving everybody one answer?

    The dashed roof is the better of the two constant answers. The radius is well under it almost
    everywhere. The texture helps in the middle, but meets the roof on the left, where false alarms
    matter most. The dot is the rule "radius at least 15" when 10% of the tumours are malignant and
    a miss costs `MISS_COST` false alarms. Its height above the radius's curve is what a better
    threshold would save.

    Try: find a `MISS_COST` for which 15 is about the right threshold.
    """
    tumours = data("breast_cancer")
    y, _ = tumours.labels("diagnosis")
    x = np.linspace(0, 1, 101)
    ax = fig.subplots()
    for name in MEASUREMENTS:
        ax.plot(x, student.cost_curve(y, tumours[f"mean_{name}"], x), label=name)
    ax.plot(x, np.minimum(x, 1 - x), "--", color="grey")
    y_pred = (tumours["mean_radius"] >= 15).astype(int)
    ax.plot(*student.cost_point(y, y_pred, 0.1, MISS_COST, 1.0), "ko", label="radius ≥ 15")
    ax.set(xlabel="probability cost", ylabel="normalised cost")
    ax.legend()
