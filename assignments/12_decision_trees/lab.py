"""Lab: telling penguins apart by their bills, and pruning a tree that has learned noise."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from autograder.lab import Datasets, Figure, Student, figure

BILL = ["bill_length_mm", "bill_depth_mm"]
COLOURS = ListedColormap(["C0", "C1", "C2"])


def draw(ax: Axes, node: dict[str, Any], names: list[str], x: float, depth: int) -> None:
    if "threshold" in node:
        text, colour = f"{BILL[node['feature']]}\n<= {node['threshold']:.2f}?", "white"
        for side, answer, sign in [("left", "yes", -1), ("right", "no", 1)]:
            step = sign / 2 ** (depth + 1)
            ax.plot([x, x + step], [-depth, -depth - 1], color="grey")
            ax.text(x + step / 2, -depth - 0.55, answer, ha="center", backgroundcolor="white")
            draw(ax, node[side], names, x + step, depth + 1)
    else:
        text, colour = (
            names[int(node["label"])],
            ["lightblue", "bisque", "lightgreen"][int(node["label"])],
        )
    ax.text(x, -depth, text, ha="center", va="center", bbox={"facecolor": colour})


def size(node: dict[str, Any]) -> int:
    return 1 + sum(size(child) for child in node.get("children", {}).values())


@figure
def tree_drawn(student: Student, data: Datasets, fig: Figure) -> None:
    """Your CART tree for the penguins, three levels deep.

    A short bill suggests an Adelie; among long bills, a shallow one means a Gentoo. One split
    has the same species on both sides: it lowers the impurity, but changes no prediction.
    """
    penguins = data("penguins").complete()
    y, names = penguins.labels("species")
    ax = fig.subplots()
    draw(ax, student.grow_cart(penguins.matrix(*BILL), y, max_depth=3), names, 0, 0)
    ax.set(xlim=(-1, 1), ylim=(-3.3, 0.3))
    ax.set_axis_off()


@figure
def regions_by_depth(student: Student, data: Datasets, fig: Figure) -> None:
    """The regions of a tree, as it gets deeper.

    Every edge runs along an axis. One split cannot name three species, and two levels get most
    birds right. With no limit, the tree cuts out slivers for single birds.
    """
    penguins = data("penguins").complete()
    X, (y, _) = penguins.matrix(*BILL), penguins.labels("species")
    lengths, depths = np.meshgrid(np.linspace(31, 61, 120), np.linspace(12.5, 22, 100))
    grid = np.column_stack([lengths.ravel(), depths.ravel()])
    for ax, limit in zip(fig.subplots(1, 3, sharey=True), (1, 2, None), strict=True):
        tree = student.grow_cart(X, y, max_depth=limit)
        regions = np.reshape(student.predict_cart(tree, grid), lengths.shape)
        right = np.mean(student.predict_cart(tree, X) == y)
        ax.pcolormesh(lengths, depths, regions, cmap=COLOURS, vmin=0, vmax=2, alpha=0.25)
        ax.scatter(*X.T, c=y, cmap=COLOURS, s=8)
        ax.set(title=f"max_depth={limit}: {right:.0%} right", xlabel="bill length (mm)")
    fig.axes[0].set_ylabel("bill depth (mm)")


@figure
def pruning(student: Student, data: Datasets, fig: Figure) -> None:
    """ID3 on the breast cancer data, before and after post-pruning.

    Ten features are each cut into three categories, and a fifth of the training and validation
    labels are flipped on purpose. The full tree learns those errors. The pruned one is smaller,
    fits its training rows worse, and does better on test rows that neither has seen.
    """
    cancer = data("breast_cancer")
    columns = cancer.matrix()[:, -10:].T
    X = np.column_stack([np.digitize(x, np.quantile(x, [1 / 3, 2 / 3])) for x in columns])
    y, _ = cancer.labels("diagnosis")
    rng = np.random.default_rng(0)
    train, val, test = np.array_split(rng.permutation(len(y)), 3)
    flipped = rng.random(len(y)) < 0.2
    flipped[test] = False
    y = np.where(flipped, 1 - y, y)
    full = student.grow_id3(X[train], y[train])
    trees = {"full": full, "pruned": student.post_prune(full, X[val], y[val])}
    ax = fig.subplots()
    for shift, (name, tree) in zip((-0.2, 0.2), trees.items(), strict=True):
        right = student.predict_id3(tree, X) == y
        scores = [right[rows].mean() for rows in (train, val, test)]
        bars = ax.bar(np.arange(3) + shift, scores, 0.4, label=f"{name}, {size(tree)} nodes")
        ax.bar_label(bars, fmt="%.2f")
    ax.set_xticks(range(3), ["training", "validation", "test"])
    ax.set(ylabel="accuracy", ylim=(0, 1.1))
    ax.legend(loc="upper center", ncols=2)
