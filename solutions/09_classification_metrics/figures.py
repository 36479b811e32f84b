"""The figures of the lesson on classification metrics."""

import numpy as np
from matplotlib.patches import Rectangle

from autograder.lab import Datasets, Figure, Student, figure

# The five examples that the lesson ranks by hand.
LABELS = np.array([1, 0, 1, 0, 0])
SCORES = np.array([0.9, 0.7, 0.7, 0.4, 0.2])


@figure
def tumours(solution: Student, data: Datasets, fig: Figure) -> None:
    """The radii of benign and malignant tumours' nuclei, cut at 15."""
    table = data("breast_cancer")
    radius, y = table["mean_radius"], table.labels("diagnosis")[0]
    counts = solution.confusion_matrix(y, (radius >= 15).astype(int), 2)
    (tn, fp), (fn, tp) = counts
    outcomes = [(f"{tn} rightly cleared", f"{fp} false alarms"), (f"{fn} missed", f"{tp} found")]
    panels = fig.subplots(2, 1, sharex=True, sharey=True)
    for label, (ax, name) in enumerate(zip(panels, ("benign", "malignant"), strict=True)):
        ax.hist(radius[y == label], np.arange(6, 29, 0.5).tolist(), color=f"C{label}")
        ax.axvline(15, color="black", linestyle="--")
        ax.text(6, 30, outcomes[label][0])
        ax.text(20, 30, outcomes[label][1])
        ax.set_ylabel(f"{name}\ntumours")
    panels[0].set_title("called benign", loc="left")
    panels[0].set_title("called malignant", loc="right")
    panels[1].set_xlabel("mean radius of the cell nuclei")


@figure
def three_rates(solution: Student, data: Datasets, fig: Figure) -> None:
    """The cells of the confusion matrix that precision, recall and specificity divide."""
    fig.set_size_inches(9, 3)
    names, counts = [["TN", "FP"], ["FN", "TP"]], np.array([[4, 3], [1, 2]])
    rates = {
        "precision": ((1, 1), (0, 1)),
        "recall": ((1, 1), (1, 0)),
        "specificity": ((0, 0), (0, 1)),
    }
    for ax, (title, (right, wrong)) in zip(fig.subplots(1, 3), rates.items(), strict=True):
        for row, column in np.ndindex(2, 2):
            colour = {right: "#56B4E9", wrong: "#d5ebf8"}.get((row, column), "white")
            ax.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, fc=colour, ec="black"))
            text = f"{names[row][column]} = {counts[row, column]}"
            ax.text(column, row, text, ha="center", va="center")
        ax.set_title(f"{title} = {counts[right]} / ({counts[right]} + {counts[wrong]})")
        ax.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5), xticks=[0, 1], yticks=[0, 1], aspect="equal")
        ax.set(xlabel="predicted class", ylabel="true class")


@figure
def roc_and_pairs(solution: Student, data: Datasets, fig: Figure) -> None:
    """The ROC curve of five examples, and its square cut into one cell for each pair."""
    fpr, tpr = solution.roc_curve(LABELS, SCORES)
    left, right = fig.subplots(1, 2)
    left.plot(fpr, tpr, "o-", zorder=3, clip_on=False)
    left.plot([0, 1], [0, 1], "--", color="grey")
    left.text(0.55, 0.46, "guessing", color="dimgrey")
    for x, y, threshold in zip(fpr[1:], tpr[1:], np.unique(SCORES)[::-1], strict=True):
        left.text(x + 0.03, y - 0.08, f"t = {threshold}")
    left.set(xlabel="false positive rate", ylabel="true positive rate", aspect="equal")
    left.set(xlim=(0, 1), ylim=(0, 1.05), title="The ROC curve")
    right.fill_between(fpr, tpr, alpha=0.25)
    positives, negatives = SCORES[LABELS == 1], SCORES[LABELS == 0]
    for row, column in np.ndindex(2, 3):
        right.add_patch(Rectangle((column / 3, row / 2), 1 / 3, 1 / 2, fill=False, ec="grey"))
        verdict = "right: 1" if positives[row] > negatives[column] else "tied: ½"
        right.text((column + 0.5) / 3, (row + 0.5) / 2, verdict, ha="center", va="center")
    right.set_xticks([1 / 6, 1 / 2, 5 / 6], map(str, negatives))
    right.set_yticks([1 / 4, 3 / 4], map(str, positives))
    right.set(xlabel="score of the negative", ylabel="score of the positive", aspect="equal")
    right.set(xlim=(0, 1), ylim=(0, 1.05), title="Its area counts pairs: 5.5 of 6")


@figure
def precision_steps(solution: Student, data: Datasets, fig: Figure) -> None:
    """The precision-recall points of five examples, and the rectangles of average precision."""
    fig.set_size_inches(6.5, 3.3)
    precisions, recalls = solution.pr_curve(LABELS, SCORES)
    gains = np.diff(recalls, prepend=0)
    ax = fig.subplots()
    ax.bar(recalls - gains, precisions, gains, align="edge", alpha=0.25, edgecolor="C0")
    ax.plot(recalls, precisions, "o")
    for x, y, threshold in zip(recalls, precisions, np.unique(SCORES)[::-1], strict=True):
        ax.text(x + 0.02, y, f"t = {threshold}", va="center")
    ax.text(0.25, 0.3, "1 × 1/2", ha="center")
    ax.text(0.75, 0.3, "2/3 × 1/2", ha="center")
    ax.set(xlabel="recall", ylabel="precision", xlim=(0, 1.17), ylim=(0, 1.08))


@figure
def cost_lines(solution: Student, data: Datasets, fig: Figure) -> None:
    """Each ROC point of the five examples as a line, and the cost curve under those lines."""
    fpr, tpr = solution.roc_curve(LABELS, SCORES)
    names = ["never 1", *(f"t = {t}" for t in np.unique(SCORES)[::-1])]
    left, right = fig.subplots(1, 2)
    left.plot(fpr, tpr, color="lightgrey")
    for across, up, name in zip(fpr, tpr, names, strict=True):
        left.plot(across, up, "o", markersize=9)
        right.plot([0, 1], [across, 1 - up], label=name)
    x = np.linspace(0, 1, 11)
    heights = solution.cost_curve(LABELS, SCORES, x)
    right.fill_between(x, heights, color="lightgrey")
    right.plot(x, heights, "k--", linewidth=2.5, label="cost curve")
    left.set(xlabel="false positive rate", ylabel="true positive rate", title="A point here ...")
    right.set(xlabel="probability cost x", ylabel="normalised cost", title="... is a line here")
    fig.legend(loc="outside right center")
