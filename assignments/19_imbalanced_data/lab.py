"""Lab: finding malignant tumours when they are rare."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from autograder.lab import Datasets, Figure, Student, figure

Array = NDArray[Any]
BENIGN, MALIGNANT = 190, 10


def line_learner(X_train: Array, y_train: Array, X_new: Array) -> Array:
    """Fit a line to the labels, along the direction from one class's mean to the other's."""
    direction = X_train[y_train == 1].mean(axis=0) - X_train[y_train == 0].mean(axis=0)
    line = np.polyfit(X_train @ direction, y_train, 1)
    return np.clip(np.polyval(line, X_new @ direction), 0, 1)


def tumours(data: Datasets, rng: np.random.Generator) -> tuple[Array, Array, Array, Array]:
    """Training rows of which 5% are malignant, and all the other rows."""
    table = data("breast_cancer")
    X, y = np.log(table.matrix("mean_radius", "mean_texture")), table.labels("diagnosis")[0]
    order = np.lexsort((rng.random(len(y)), y))
    train, test = np.r_[order[:BENIGN], order[-MALIGNANT:]], order[BENIGN:-MALIGNANT]
    return X[train], y[train], X[test], y[test]


@figure
def accuracy_against_recall(student: Student, data: Datasets, fig: Figure) -> None:
    """Accuracy against recall.

    Means over 20 training sets, with accuracy worked out for a population that is 5% malignant.
    The untreated model is 95% accurate, and finds almost no cancer. Resampling pays a few points
    of accuracy for most of the recall, and the cascade gets a little less for nothing. Moving the
    threshold overshoots: it needs true probabilities, and a straight line's scores are not.
    """
    rng = np.random.default_rng(0)
    results: dict[str, list[tuple[float, float]]] = {}
    for _ in range(20):
        X, y, X_test, y_test = tumours(data, rng)
        fewer, more = student.undersample(y, rng), student.oversample(y, rng)
        new = student.smote(X[y == 1], BENIGN - MALIGNANT, 3, rng)
        plain = line_learner(X, y, X_test)
        scores = {
            "untreated": plain,
            "moved threshold": student.move_threshold(plain, y),
            "undersampling": line_learner(X[fewer], y[fewer], X_test),
            "oversampling": line_learner(X[more], y[more], X_test),
            "SMOTE": line_learner(np.vstack([X, new]), np.r_[y, np.ones(len(new))], X_test),
            "EasyEnsemble": student.easy_ensemble(line_learner, X, y, X_test, 5, rng),
            "BalanceCascade": student.balance_cascade(line_learner, X, y, X_test, 5, 0.5, rng),
        }
        for name, score in scores.items():
            recall, cleared = np.mean(score[y_test == 1] >= 0.5), np.mean(score[y_test == 0] < 0.5)
            results.setdefault(name, []).append((recall, 0.05 * recall + 0.95 * cleared))
    ax = fig.subplots()
    for (name, points), marker in zip(results.items(), "osv^D+x", strict=True):
        recall, accuracy = np.mean(points, axis=0)
        ax.plot(recall, accuracy, marker, markersize=9, label=name)
    ax.axhline(0.95, color="grey", linestyle="--", label="always benign")
    ax.set(xlabel="recall", ylabel="accuracy", xlim=(0, 1))
    ax.legend(loc="lower left")


@figure
def synthetic_tumours(student: Student, data: Datasets, fig: Figure) -> None:
    """What SMOTE invents.

    The new rows lie on segments between the ten real ones. More neighbours give more segments,
    but no new row ever lies outside the region that those ten span.
    """
    rng = np.random.default_rng(1)
    X, y, _, _ = tumours(data, rng)
    axes = fig.subplots(1, 2, sharey=True)
    for ax, k in zip(axes, (1, 5), strict=True):
        ax.scatter(*X[y == 0].T, s=8, color="lightgrey", label="benign")
        ax.scatter(*student.smote(X[y == 1], 180, k, rng).T, s=6, label="synthetic")
        ax.scatter(*X[y == 1].T, s=35, label="malignant")
        ax.set(title=f"k = {k}", xlabel="ln radius")
    axes[0].set(ylabel="ln texture")
    axes[0].legend()


@figure
def where_to_cut(student: Student, data: Datasets, fig: Figure) -> None:
    """Where to cut the untreated model's scores.

    The model ranks tumours well, but its scores are low. At the usual cut of 0.5 it is hardly
    better than a constant. The best cut for the training rows works well on the others too.
    """
    X, y, X_test, y_test = tumours(data, np.random.default_rng(1))
    scores, cuts = line_learner(X, y, X_test), np.linspace(0, 0.6, 61)
    ax = fig.subplots()
    ax.plot(cuts, [student.balanced_accuracy(y_test, (scores >= t).astype(int)) for t in cuts])
    best = student.best_threshold(y, line_learner(X, y, X))
    ax.axvline(best, color="black", label="best cut on the training rows")
    ax.axvline(0.5, color="grey", linestyle="--", label="the usual cut")
    ax.set(xlabel="threshold", ylabel="balanced accuracy on held-out rows")
    ax.legend(loc="lower center")
