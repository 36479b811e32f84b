"""Lab: telling penguins apart by their bills."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from numpy.typing import NDArray

from autograder.lab import Datasets, Figure, Student, figure

Array = NDArray[Any]
PENALTY = 0.001
COLOURS = ["C0", "C1", "C2"]
TICKS = np.linspace(-3, 3, 90)
GRID = np.array([(length, depth) for depth in TICKS for length in TICKS])


def bills(data: Datasets) -> tuple[Array, Array, list[str]]:
    """Standardised bill length and depth, the species as numbers, and their names."""
    penguins = data("penguins").complete()
    X = penguins.matrix("bill_length_mm", "bill_depth_mm")
    y, _ = penguins.labels("species")
    return (X - X.mean(axis=0)) / X.std(axis=0), y, ["Adelie", "Chinstrap", "Gentoo"]


def draw_birds(ax: Axes, X: Array, y: Array, names: list[str]) -> None:
    for c in np.unique(y):
        ax.scatter(X[y == c, 0], X[y == c, 1], s=7, color=COLOURS[c], label=names[c])
    ax.set(xlabel="bill length (standardised)", ylabel="bill depth (standardised)")
    ax.label_outer()


@figure
def two_classes(student: Student, data: Datasets, fig: Figure) -> None:
    """Logistic regression and LDA on two species, and the speed of Newton's method.

    The two methods reason differently, but draw similar lines. The dotted ones mark where
    logistic regression gives 10% and 90%. On the right, the gradient first shrinks steadily, and
    then collapses: near the minimum, each step about doubles the number of correct digits,
    until the precision of a float runs out.

    Try: raise `PENALTY` to 0.1. What happens to the gap between the dotted lines, and why? Does
    Newton's method need more steps or fewer?
    """
    X, y, names = bills(data)
    X, y = X[y < 2], y[y < 2]
    left, right = fig.subplots(1, 2)
    draw_birds(left, X, y, names)
    logistic, lda = student.fit_logistic(X, y, PENALTY), student.fit_lda(X, y)
    low, high = student.logit(np.array([0.1, 0.9]))
    for w, score, style, label in [
        (logistic, 0, "k-", "logistic"),
        (logistic, low, "k:", None),
        (logistic, high, "k:", None),
        (lda, 0, "C3--", "LDA"),
    ]:
        left.plot((score - w[0] - w[2] * TICKS) / w[1], TICKS, style, label=label)
    left.set(xlim=(-2.5, 3), ylim=(-1.2, 2.5))
    left.legend(loc="lower right")

    path = [np.zeros(3)]
    for _ in range(9):
        path.append(student.newton_step(X, y, path[-1], PENALTY))
    sizes = [np.abs(student.logistic_gradient(X, y, w, PENALTY)).max() for w in path]
    right.semilogy(sizes, "o-")
    right.set(xlabel="Newton step", ylabel="largest entry of the gradient")


@figure
def decision_regions(student: Student, data: Datasets, fig: Figure) -> None:
    """Four ways to reach three classes.

    Predict: one-vs-rest and the output code below train the very same three classifiers. Must
    they draw the same regions?

    Every border is made of straight pieces, and the first three mostly agree about the birds.
    The output code has three columns, each one species against the rest. Unlike one-vs-rest it
    keeps only the signs, so wherever two classifiers say yes, or none does, there is a tie, and
    the lowest class takes it. That gives the Adelies a wedge, at the Chinstraps' expense.
    """
    X, y, names = bills(data)

    def fit(rows: Array, labels: Array) -> Array:
        return student.fit_logistic(rows, labels, 0.02)

    W = student.fit_softmax(X, y, 3, 0.02)
    regions = {
        "softmax regression": np.argmax(W[0] + GRID @ W[1:], axis=1),
        "one-vs-rest": student.one_vs_rest(X, y, 3, GRID, fit),
        "one-vs-one": student.one_vs_one(X, y, 3, GRID, fit),
        "output code": student.ecoc_classify(X, y, 2 * np.eye(3, dtype=int) - 1, GRID, 0.02),
    }
    fig.set_size_inches(9, 7)
    for ax, (title, classes) in zip(fig.subplots(2, 2).flat, regions.items(), strict=True):
        image = np.reshape(classes, (len(TICKS), len(TICKS)))
        ax.pcolormesh(TICKS, TICKS, image, cmap=ListedColormap(COLOURS), vmin=0, vmax=2, alpha=0.2)
        draw_birds(ax, X, y, names)
        ax.set_title(title)
    fig.axes[0].legend(loc="lower left")
