"""The figures of the lesson on clustering metrics."""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from autograder.lab import Datasets, Figure, Student, figure

Array = NDArray[Any]

# The six points that the lesson scores by hand.
TRUTH = np.array([0, 0, 0, 1, 1, 1])
LABELS = np.array([0, 0, 1, 1, 2, 2])


def kmeans_run(X: Array, centers: Array) -> tuple[float, Array]:
    """The objective and the labels after twenty rounds of k-means."""
    for _ in range(20):
        labels = np.linalg.norm(X[:, None] - centers, axis=2).argmin(axis=1)
        centers = np.array([X[labels == j].mean(axis=0) for j in range(len(centers))])
    return float(np.sum((X - centers[labels]) ** 2)), labels


def kmeans_labels(X: Array, k: int) -> Array:
    """The best of twenty runs of k-means, each from k random rows."""
    rng = np.random.default_rng(0)
    runs = [kmeans_run(X, rng.choice(X, k, replace=False)) for _ in range(20)]
    return min(runs, key=lambda run: run[0])[1]


@figure
def penguins(solution: Student, data: Datasets, fig: Figure) -> None:
    """Three clusterings of the penguins, beside their species."""
    fig.set_size_inches(9, 3)
    birds = data("penguins").complete()
    X = birds.matrix("flipper_length_mm", "bill_length_mm")
    species, _ = birds.labels("species")
    *panels, last = fig.subplots(1, 4, sharey=True)
    for ax, k in zip(panels, (2, 3, 6), strict=True):
        ax.scatter(*X.T, s=6, c=[f"C{j}" for j in kmeans_labels(X / X.std(axis=0), k)])
        ax.set(title=f"k-means, k = {k}", xlabel="flipper length (mm)")
    for label, name in enumerate(["Adelie", "Chinstrap", "Gentoo"]):
        last.scatter(*X[species == label].T, s=6, label=name)
    last.set(title="The species", xlabel="flipper length (mm)", ylim=(28, 61))
    last.legend(loc="lower right", fontsize="small", handletextpad=0, borderaxespad=0.2)
    panels[0].set_ylabel("bill length (mm)")


@figure
def pairs(solution: Student, data: Datasets, fig: Figure) -> None:
    """The 15 pairs of the lesson's six points, sorted into their four kinds."""
    fig.set_size_inches(9, 2.7)
    kinds = {
        (True, True): "a = {0}\nsame cluster, same class",
        (True, False): "b = {0}\nsame cluster only",
        (False, True): "c = {0}\nsame class only",
        (False, False): "d = {0}\nneither",
    }
    angles = np.radians([140, 100, 20, -20, -100, -140])
    places = np.column_stack([np.cos(angles), np.sin(angles)])
    counts = solution.pair_counts(TRUTH, LABELS)
    for ax, (kind, title), count in zip(fig.subplots(1, 4), kinds.items(), counts, strict=True):
        for i, j in combinations(range(6), 2):
            if kind == (LABELS[i] == LABELS[j], TRUTH[i] == TRUTH[j]):
                ax.plot(*places[[i, j]].T, "k", lw=1.2)
        for i, place in enumerate(places):
            ax.plot(*place, "os"[TRUTH[i]], color=f"C{LABELS[i]}", markersize=16)
            ax.text(*place, str(i), color="white", ha="center", va="center")
        ax.set(title=title.format(count), xlim=(-1.2, 1.3), ylim=(-1.2, 1.2), aspect="equal")
        ax.set_axis_off()
    fig.supxlabel("shape: class      colour: cluster", fontsize="medium")


@figure
def chance(solution: Student, data: Datasets, fig: Figure) -> None:
    """What 300 shuffles score against ten made-up classes of five points."""
    fig.set_size_inches(9, 2.8)
    rng, truth = np.random.default_rng(0), np.arange(50) % 10
    shuffles = [rng.permutation(truth) for _ in range(300)]
    metrics = {"Rand index": solution.rand_index, "adjusted": solution.adjusted_rand_index}
    ax = fig.subplots()
    for name, metric in metrics.items():
        scores = [metric(truth, labels) for labels in shuffles]
        ax.hist(scores, bins=np.linspace(-0.2, 1, 61).tolist(), label=name)
    ax.axvline(1, color="black", linestyle="--", label="a perfect clustering")
    ax.set(xlabel="score", ylabel="number of shuffles")
    ax.legend(loc="upper center")


@figure
def ingredients(solution: Student, data: Datasets, fig: Figure) -> None:
    """The distances that each internal metric measures, on three made-up clusters."""
    fig.set_size_inches(9, 3.5)
    shape = np.array([[0.9, 0.3], [-0.3, 0.9], [-0.9, -0.2], [0.3, -1.0]])
    centers = np.array([[0, 0], [3.8, 0.6], [1.0, 4.6]])
    clusters = centers[:, None] + shape
    silhouette, davies, calinski = panels = fig.subplots(1, 3)
    point, middle = clusters[0, 0], centers.mean(axis=0)
    for own, other in zip(clusters[0], clusters[1], strict=True):
        silhouette.plot(*np.array([point, own]).T, "k", lw=1)
        silhouette.plot(*np.array([point, other]).T, "k:", lw=1.2)
    for j, center in enumerate(centers):
        davies.plot(*centers[[j - 1, j]].T, "k:", lw=1.2)
        calinski.plot(*np.array([center, middle]).T, "k:", lw=1.2)
        for ax in (davies, calinski):
            for member in clusters[j]:
                ax.plot(*np.array([center, member]).T, "k", lw=1)
            ax.plot(*center, "*", color=f"C{j}", markersize=12)
    calinski.plot(*middle, "k*", markersize=12)
    captions = {
        "Silhouette of one point": "solid: to its own cluster\ndotted: to the nearest other",
        "Davies-Bouldin": "solid: points to their centre\ndotted: centre to centre",
        "Calinski-Harabasz": "solid: points to their centre\ndotted: centres to the overall mean",
    }
    for ax, (title, caption) in zip(panels, captions.items(), strict=True):
        for points in clusters:
            ax.scatter(*points.T, s=30, zorder=3)
        ax.set(title=title, xlabel=caption, xticks=[], yticks=[], aspect="equal")


@figure
def rings(solution: Student, data: Datasets, fig: Figure) -> None:
    """Two made-up rings, on which the silhouette prefers a straight cut."""
    fig.set_size_inches(7, 3.2)
    angles = 2 * np.pi * np.append(np.arange(30) + 0.5, np.arange(30) + 0.5) / 30
    ring = np.repeat([0, 1], 30)
    X = np.where(ring, 1.3, 0.6)[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    clusterings = {"The rings": ring, "A straight cut": (X[:, 1] > 0).astype(int)}
    for ax, (title, labels) in zip(fig.subplots(1, 2), clusterings.items(), strict=True):
        ax.scatter(*X.T, s=18, c=[f"C{j}" for j in labels])
        score = solution.silhouette_score(X, labels)
        ax.set(title=f"{title}: silhouette {score:.2f}", xticks=[], yticks=[], aspect="equal")


@figure
def stray_point(solution: Student, data: Datasets, fig: Figure) -> None:
    """The two distances of the Dunn index on made-up clusters, and what one point does to them."""
    fig.set_size_inches(9, 2.6)
    labels = np.repeat([0, 1], 25)
    X = np.random.default_rng(0).normal(0, 0.4, (50, 2)) + np.outer(labels, [4, 0])
    cases = [(X, labels), (np.vstack([X, [2.7, 0.3]]), np.append(labels, 0))]
    for ax, (points, names) in zip(fig.subplots(1, 2, sharey=True), cases, strict=True):
        ax.scatter(*points.T, c=[f"C{name}" for name in names], s=14)
        distances = np.linalg.norm(points[:, None] - points, axis=2)
        gap = np.where(names[:, None] == names, np.inf, distances).argmin()
        diameter = np.where(names[:, None] == names, distances, 0).argmax()
        for pair, style, label in [
            (gap, "k:", "narrowest gap"),
            (diameter, "k-", "largest diameter"),
        ]:
            ax.plot(*points[list(divmod(pair, len(points)))].T, style, label=label)
        dunn, silhouette = (
            solution.dunn_index(points, names),
            solution.silhouette_score(points, names),
        )
        ax.set(title=f"Dunn {dunn:.2f}, silhouette {silhouette:.2f}")
        ax.set(xlim=(-1.2, 5.2), ylim=(-1.2, 1.2), aspect="equal")
    fig.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=2)
