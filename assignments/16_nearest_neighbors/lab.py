"""Lab: choosing k, and the curse of dimensionality."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from autograder.lab import Datasets, Figure, Student, figure

REGION_KS = [1, 9, 120]
SCALE_TUMOURS = True


def bills(data: Datasets) -> tuple[NDArray[Any], NDArray[Any]]:
    """The length and depth of half the penguins' bills, in like units, with their species."""
    penguins = data("penguins").complete()
    X = penguins.matrix("bill_length_mm", "bill_depth_mm")
    return ((X - [44, 17]) / [5.5, 2])[::2], penguins.labels("species")[0][::2]


@figure
def regions(student: Student, data: Datasets, fig: Figure) -> None:
    """Three species of penguin, told apart by their bills.

    Predict: 34 of these 167 penguins are Chinstraps. How much of the map will they get when
    120 neighbours vote?

    Each colour marks where a species is predicted. With k = 1 the borders bend around single
    penguins, and k = 9 smooths them. With k = 120 the Chinstraps, the smallest class, are
    outvoted everywhere, even where they are the only species.

    Try: put 167 in `REGION_KS`. Which species takes the whole map, and why?
    """
    X, y = bills(data)
    axis = np.linspace(-2.4, 3.0, 36)
    grid = np.array([[across, up] for up in axis for across in axis])
    panels = fig.subplots(1, len(REGION_KS), sharey=True, squeeze=False)[0]
    for ax, k in zip(panels, REGION_KS, strict=True):
        labels = np.reshape(student.knn_classify(X, y, grid, k), (36, 36))
        ax.pcolormesh(axis, axis, labels, cmap="viridis", vmin=0, vmax=2, alpha=0.25)
        points = ax.scatter(*X.T, c=y, s=14, cmap="viridis", edgecolors="black", linewidths=0.3)
        ax.set(title=f"k = {k}", xlabel="bill length (scaled)")
    panels[0].set(ylabel="bill depth (scaled)")
    names = ["Adelie", "Chinstrap", "Gentoo"]
    fig.legend(points.legend_elements()[0], names, loc="outside upper center", ncols=3)


@figure
def k_against_error(student: Student, data: Datasets, fig: Figure) -> None:
    """Error against k, for diagnosing breast tumours.

    The training error is 0 at k = 1, and says nothing there. The leave-one-out error is honest
    enough to choose k by. All rise once k is a large part of the 190 training examples.

    Try: set `SCALE_TUMOURS` to `False`, which leaves areas in the hundreds beside ratios below 1.
    What happens to the least test error?
    """
    table = data("breast_cancer")
    X, y = table.matrix(), table.labels("diagnosis")[0]
    train = np.arange(len(y)) % 3 == 0
    if SCALE_TUMOURS:
        X = X / X[train].std(axis=0)
    ks = [1, 3, 5, 11, 27, 61, 121]
    known = X[train], y[train]
    ax = fig.subplots()
    for name, rows in [("training", train), ("test", ~train)]:
        errors = [np.mean(student.knn_classify(*known, X[rows], k) != y[rows]) for k in ks]
        ax.semilogx(ks, errors, marker=".", label=name)
    ax.semilogx(
        ks, [student.leave_one_out_error(*known, k) for k in ks], "o-", label="leave-one-out"
    )
    chosen, _ = student.tuned_knn(*known, X[~train], ks)
    ax.axvline(chosen, color="grey", linestyle=":", label="chosen k")
    ax.set_xticks(ks, [str(k) for k in ks])
    ax.set(xlabel="k", ylabel="error rate")
    ax.legend()


@figure
def the_curse(student: Student, data: Datasets, fig: Figure) -> None:
    """The curse of dimensionality, three ways.

    Left: a neighbourhood with 1% of the volume soon spans nearly every axis, and nearly all of a
    ball is in its shell. Middle: among 100 uniform random points, the nearest is soon hardly
    nearer than the farthest. Right: columns of random noise drown the two that tell species apart.
    """
    rng = np.random.default_rng(0)
    dimensions = [1, 2, 3, 5, 10, 20, 50, 100, 200]
    left, middle, right = fig.subplots(1, 3)
    left.semilogx(dimensions, [student.neighborhood_edge(0.01, d) for d in dimensions])
    left.semilogx(dimensions, [student.shell_fraction(d, 0.05) for d in dimensions])
    left.legend(["edge of a 1% cube", "share in a 5% shell"], loc="upper left")
    left.set(xlabel="dimensions", ylim=(0, 1.25))
    contrasts = [
        student.relative_contrast(rng.random((100, d)), rng.random((20, d))) for d in dimensions
    ]
    middle.loglog(dimensions, np.median(contrasts, axis=1), marker=".")
    middle.set(xlabel="dimensions", ylabel="median relative contrast")
    X, y = bills(data)
    noise = rng.normal(size=(len(y), 200))
    errors = [student.leave_one_out_error(np.hstack([X, noise[:, :d]]), y, 5) for d in dimensions]
    right.semilogx(dimensions, errors, marker=".")
    right.set(xlabel="columns of noise added", ylabel="leave-one-out error, k = 5")
