"""Lab: choosing k, reading silhouettes, and what chance alone scores."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from autograder.lab import Datasets, Figure, Student, figure

Array = NDArray[Any]

BLOB_SPREAD = 1.0
IMAGES = 200


def boxes(X: Array, k: int) -> Array:
    """A crude way to cluster: keep cutting the longest box around a cluster in half."""
    labels = np.zeros(len(X), dtype=int)
    for new in range(1, k):
        sides = np.array([np.ptp(X[labels == old], axis=0) for old in range(new)])
        old, axis = np.unravel_index(sides.argmax(), sides.shape)
        middle = X[labels == old, axis].min() + sides.max() / 2
        labels[(labels == old) & (X[:, axis] > middle)] = new
    return labels


def penguin_shapes(data: Datasets) -> tuple[Array, Array, list[str]]:
    """Three measurements in like units, with each penguin's species and their names."""
    penguins = data("penguins").complete()
    X = penguins.matrix("flipper_length_mm", "bill_depth_mm", "bill_length_mm")
    species, _ = penguins.labels("species")
    return X / X.std(axis=0), species, ["Adelie", "Chinstrap", "Gentoo"]


@figure
def choosing_k(student: Student, data: Datasets, fig: Figure) -> None:
    """Choosing k, on made-up blobs and on penguins.

    The clusters come from crude straight cuts, and each metric's choice is ringed. The scatter
    plots show the silhouette's choice. On four clear blobs (top) the metrics all agree. On the
    penguins' flipper lengths and bill depths (bottom) they do not, and none picks three, the
    number of species. A metric judges the geometry of the clusters that it is given, and knows
    nothing of what you hoped to find.

    Try: set `BLOB_SPREAD` to 5, which melts the blobs into one cloud. The metrics still choose
    a k. Compare the best silhouette with what it was before. What should warn you?
    """
    rng, ks = np.random.default_rng(0), list(range(2, 9))
    blobs = np.repeat([[0, 0], [1, 7], [9, 1], [10, 8]], 30, axis=0)
    blobs = blobs + rng.normal(0, BLOB_SPREAD, (120, 2))
    flippers_and_depths = penguin_shapes(data)[0][:, :2]
    metrics = {
        "silhouette": student.silhouette_score,
        "davies_bouldin": student.davies_bouldin,
        "calinski_harabasz": student.calinski_harabasz,
    }
    fig.set_size_inches(9, 5)
    for (first, *rest), X in zip(fig.subplots(2, 4), [blobs, flippers_and_depths], strict=True):
        best = student.choose_k(X, boxes, ks)
        first.scatter(*X.T, s=6, c=[f"C{c}" for c in boxes(X, best["silhouette"])])
        first.set(title=f"k = {best['silhouette']}", xticks=[], yticks=[])
        for ax, (name, metric) in zip(rest, metrics.items(), strict=True):
            scores = [metric(X, boxes(X, k)) for k in ks]
            ax.plot(ks, scores, marker=".")
            ax.plot(best[name], scores[ks.index(best[name])], "ko", fillstyle="none", markersize=11)
            ax.set(title=name, xlabel="k", xticks=ks)


@figure
def silhouettes(student: Student, data: Datasets, fig: Figure) -> None:
    """Every penguin's silhouette, with the true species as clusters.

    The Gentoos stand well apart. A few Adelies and Chinstraps fall below 0: on average they are
    nearer to another species than to their own. The dashed line is the overall score.
    """
    X, species, names = penguin_shapes(data)
    scores = np.asarray(student.silhouette_samples(X, species))
    order = np.lexsort([-scores, species])
    ax = fig.subplots()
    for number, name in enumerate(names):
        places = np.flatnonzero(species[order] == number)
        ax.bar(places, scores[order][places], width=1, label=name)
    ax.axhline(student.silhouette_score(X, species), color="black", linestyle="--")
    ax.set(xlabel="penguins, sorted within each species", ylabel="silhouette")
    ax.legend(ncols=3, loc="lower right")


@figure
def pure_chance(student: Student, data: Datasets, fig: Figure) -> None:
    """What random labels score against the ten digits.

    Predict: 200 images of digits are dealt at random into 80 clusters. Which of purity, NMI, the
    Rand index and the adjusted Rand index will be near 0?

    These clusters carry no information at all. Yet the Rand index is soon above 0.8, and purity
    and NMI climb with the number of clusters. Only the adjusted Rand index stays near 0.

    Try: raise `IMAGES` to 1000, so that each cluster is larger. Which scores fall, and why?
    """
    rng, ks = np.random.default_rng(0), [2, 3, 5, 10, 20, 40, 80]
    truth = data("digits").labels("digit")[0][:IMAGES]
    guesses = [rng.permutation(len(truth)) % k for k in ks]
    metrics = {
        "Rand index": student.rand_index,
        "NMI": student.normalized_mutual_information,
        "purity": student.purity,
        "adjusted Rand index": student.adjusted_rand_index,
    }
    ax = fig.subplots()
    for name, metric in metrics.items():
        ax.semilogx(ks, [metric(truth, labels) for labels in guesses], marker=".", label=name)
    ax.minorticks_off()
    ax.set_xticks(ks, [str(k) for k in ks])
    ax.set(xlabel=f"random clusters, for {len(truth)} images", ylabel="score")
    ax.legend()
