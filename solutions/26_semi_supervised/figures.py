"""The figures of the lesson on semi-supervised learning."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap
from numpy.typing import NDArray

from autograder.lab import Datasets, Figure, Student, figure

Floats = NDArray[np.float64]


def draw_split(ax: Axes, X: Floats, truth: NDArray[np.int_], centres: Floats, title: str) -> None:
    """Draw the boundary halfway between two centres, and state how many rows it gets right."""
    guesses = np.linalg.norm(X[:, None] - centres, axis=2).argmin(axis=1)
    middle, gap = centres.mean(axis=0), centres[1] - centres[0]
    ax.axline(tuple(middle), (middle[0] - gap[1], middle[1] + gap[0]), color="black")
    ax.set(title=f"{title}: {np.mean(guesses == truth):.0%} right", aspect="equal")


@figure
def two_labels(solution: Student, data: Datasets, fig: Figure) -> None:
    """Two labelled penguins, without and with the help of the unlabelled ones."""
    birds = data("penguins").complete()
    X = birds.matrix("flipper_length_mm", "bill_depth_mm")
    X, truth = (X - X.mean(axis=0)) / X.std(axis=0), (birds["species"] == "Gentoo").astype(int)
    seeds = [np.linalg.norm(X - place, axis=1).argmin() for place in ([0.6, 1.4], [1.0, -1.0])]
    y = np.full(len(X), -1)
    y[seeds] = truth[seeds]
    centres = {"The labels alone": X[seeds], "With the rest": solution.seeded_kmeans(X, y)[1]}
    panels = fig.subplots(1, 2, sharey=True)
    for ax, title in zip(panels, centres, strict=True):
        ax.scatter(X[:, 0], X[:, 1], s=8, color="darkgrey", label="no label")
        ax.plot(*X[seeds[0]], "C0*", markersize=16, label="not a Gentoo")
        ax.plot(*X[seeds[1]], "C1*", markersize=16, label="a Gentoo")
        draw_split(ax, X, truth, centres[title], title)
        ax.set(xlabel="flipper length, standardised", xlim=(-2.4, 2.4), ylim=(-2.4, 2.4))
    panels[0].set_ylabel("bill depth, standardised")
    panels[1].legend(loc="center left", bbox_to_anchor=(1, 0.5))


@figure
def path(solution: Student, data: Datasets, fig: Figure) -> None:
    """The lesson's path, and its roughness for each score of the middle node."""
    fig.set_size_inches(9, 2.7)
    left, right = fig.subplots(1, 2)
    for start, weight in enumerate([3, 1]):
        left.plot([start, start + 1], [0, 0], "grey", lw=2 * weight)
        left.text(start + 0.5, 0.12, f"weight {weight}", ha="center")
    nodes = [("0", "class 0", "C0"), ("?", "no label", "dimgrey"), ("1", "class 1", "C1")]
    for place, (score, name, colour) in enumerate(nodes):
        left.plot(place, 0, "o", color=colour, markersize=32)
        left.text(place, 0, score, color="white", ha="center", va="center", size=14)
        left.text(place, -0.45, name, ha="center")
    left.set(title="The scores for class 1", xlim=(-0.3, 2.3), ylim=(-1, 1))
    left.set_axis_off()
    W, scores = np.array([[0, 3, 0], [3, 0, 1], [0, 1, 0]]), np.linspace(0, 1, 41)
    right.plot(scores, [solution.roughness(W, np.array([0, score, 1])) for score in scores], "k")
    right.plot(0.25, 1.5, "C2o")
    right.text(0.25, 2.1, "least at 0.25", ha="center", color="C2")
    right.set(xlabel="the middle node's score", ylabel="roughness", ylim=(0, 6.2))


@figure
def sweeps(solution: Student, data: Datasets, fig: Figure) -> None:
    """Repeated averaging on a graph of two made-up spirals, and its limit."""
    fig.set_size_inches(9, 3)
    angles = np.sqrt(np.linspace(4, 50, 45))
    arm = angles[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    X = np.vstack([arm, -arm]) + np.random.default_rng(0).normal(0, 0.15, (90, 2))
    y = np.full(90, -1)
    y[[22, 67]] = 0, 1
    W = solution.keep_nearest(solution.similarity_graph(X, 1.5), 4)
    # One score stands for both columns: that of class 1 minus that of class 0.
    scores = [np.where(y == -1, 0.0, 2 * y - 1)]
    for _ in range(100):
        scores.append(np.where(y == -1, W @ scores[-1] / W.sum(axis=1), scores[0]))
    stages = {f"After {count} sweeps": scores[count] for count in (5, 100)}
    stages |= {"The exact solution": solution.label_propagation(W, y) @ [-1, 1]}
    colours = LinearSegmentedColormap.from_list("classes", ["C0", "#eeeeee", "C1"])
    for ax, (title, score) in zip(fig.subplots(1, 3), stages.items(), strict=True):
        ax.add_collection(LineCollection(list(X[np.argwhere(W)]), color="grey", lw=0.5, zorder=0))
        dots = ax.scatter(X[:, 0], X[:, 1], 28, score, cmap=colours, vmin=-1, vmax=1)
        ax.plot(*X[y >= 0].T, "k*", markersize=10)
        ax.set(title=title, aspect="equal")
        ax.set_axis_off()
    fig.colorbar(dots, shrink=0.7).set_ticks([-1, 0, 1], labels=["class 0", "neither", "class 1"])


@figure
def misled(solution: Student, data: Datasets, fig: Figure) -> None:
    """Made-up data whose clusters have nothing to do with its classes."""
    fig.set_size_inches(9, 3)
    X = np.random.default_rng(0).normal(0, [0.5, 0.9], (200, 2))
    X[:, 0] += np.tile([-2, 2], 100)
    X[:2] = [-0.9, -2.2], [0.9, 2.2]
    truth, y = (X[:, 1] > 0).astype(int), np.full(200, -1)
    y[:2] = truth[:2]
    centres = {"The labels alone": X[:2], "Seeded k-means": solution.seeded_kmeans(X, y)[1]}
    panels = fig.subplots(1, 2, sharey=True)
    for ax, title in zip(panels, centres, strict=True):
        for label in (0, 1):
            ax.plot(*X[truth == label].T, f"C{label}.", markersize=4, label=f"truly class {label}")
        ax.plot(*X[:2].T, "k*", markersize=12, label="labelled")
        draw_split(ax, X, truth, centres[title], title)
        ax.set(xlabel="$x_0$", xlim=(-4, 4), ylim=(-3, 3))
    panels[0].set_ylabel("$x_1$")
    panels[1].legend(loc="center left", bbox_to_anchor=(1, 0.5))


@figure
def widest_gap(solution: Student, data: Datasets, fig: Figure) -> None:
    """The margins of the lesson's four points, and the slack of a row with no label."""
    fig.set_size_inches(9, 2.8)
    left, right = fig.subplots(1, 2)
    for height, title, low, high in [(1, "the labels alone", 0, 8), (0, "all four rows", 3, 7)]:
        band = [height - 0.22, height + 0.22]
        left.fill_betweenx(band, low, high, color="0.9")
        left.plot([(low + high) / 2] * 2, band, color="black")
        left.scatter([0, 3, 7, 8], [height] * 4, 70, ["C0", "grey", "grey", "C1"], zorder=3)
        left.text(-0.2, height + 0.3, title)
    left.set(title="The boundary and its margin", xlabel="x", yticks=[], ylim=(-0.4, 1.55))
    scores = np.linspace(-2, 2, 81)
    for sign, colour in [(-1, "C0"), (1, "C1")]:
        right.plot(scores, np.maximum(0, 1 - sign * scores), colour, label=f"with the sign {sign}")
    right.plot(scores, np.maximum(0, 1 - abs(scores)), "k--", lw=2.5, label="with the better sign")
    right.set(title="An unlabelled row's slack", xlabel="score", ylabel="slack")
    right.legend(loc="upper center")


@figure
def linked_pairs(solution: Student, data: Datasets, fig: Figure) -> None:
    """Four made-up clouds in two clusters, without and with some pairs."""
    fig.set_size_inches(9, 3)
    corners = np.tile([[-1, 1], [1, 1], [-1, -1], [1, -1]], (10, 1))
    X = corners + np.random.default_rng(0).normal(0, 0.3, (40, 2))
    start = np.array([[-1, 1], [1, -1]])
    pairs = {
        "No pairs": ([], []),
        "Six pairs": ([(3, 6), (7, 10), (0, 1), (4, 5)], [(8, 14), (11, 13)]),
    }
    for ax, (title, (must, cannot)) in zip(fig.subplots(1, 2), pairs.items(), strict=True):
        labels, centres = solution.constrained_kmeans(X, start, must, cannot, 10)
        ax.scatter(X[:, 0], X[:, 1], 20, [f"C{j}" for j in labels], zorder=3)
        ax.plot(*centres.T, "kX", markersize=9, label="centre")
        for links, style, name in [(must, "-", "must-link"), (cannot, ":", "cannot-link")]:
            lines = [X[list(pair)] for pair in links]
            ax.add_collection(LineCollection(lines, color="grey", linestyle=style, label=name))
        ax.set(title=title, aspect="equal", xticks=[], yticks=[])
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
