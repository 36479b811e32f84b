"""The figures of the lesson on neural networks."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from autograder.lab import Datasets, Figure, Student, figure

Point = tuple[float, float]

XOR_NETWORK = [
    (np.array([[1, 0], [0, 1], [1, 1]]), np.array([0, 0, -1])),
    (np.array([[1, 1, -2]]), np.array([0])),
]


def cross_entropy(labels: Any, scores: Any) -> tuple[Any, Any]:
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances, truth = powers / powers.sum(axis=1, keepdims=True), np.eye(10)[labels]
    return -np.log(np.sum(chances * truth, axis=1)), chances - truth


def unit(ax: Axes, at: Point, text: str, colour: str = "white") -> None:
    style = {"boxstyle": "round,pad=0.5", "facecolor": colour, "edgecolor": "grey"}
    ax.text(*at, text, ha="center", va="center", bbox=style)


def link(ax: Axes, start: Point, end: Point, text: str, share: float = 0.5) -> None:
    """A line between two units, with its text that share of the way along."""
    ax.plot(*zip(start, end, strict=True), color="grey")
    x, y = (1 - share) * np.array(start) + share * np.array(end)
    ax.text(x, y, text.replace("-", "−"), ha="center", va="center", backgroundcolor="white")


@figure
def digits(solution: Student, data: Datasets, fig: Figure) -> None:
    """Twenty unseen digits, and what a trained network reads in each."""
    fig.set_size_inches(9, 2.8)
    rng = np.random.default_rng(0)
    table = rng.permutation(data("digits").matrix())
    X, labels = table[:, :64] / 16 - 0.3, table[:, 64].astype(int)
    batches = list(rng.integers(1200, size=(400, 32)))
    start = solution.init_layers([64, 64, 10], rng)
    layers, _ = solution.train_mlp(start, X, labels, solution.relu, cross_entropy, 0.3, batches)
    guesses = solution.forward(layers, X, solution.relu)[-1].argmax(axis=1)
    for row, ax in enumerate(fig.subplots(2, 10).flat, start=1200):
        ax.imshow(X[row].reshape(8, 8), cmap="gray_r")
        if guesses[row] == labels[row]:
            ax.set_title(str(guesses[row]), color="C0")
        else:
            ax.set_title(f"{guesses[row]} (wrong)", color="C1")
        ax.set_axis_off()
    right = np.mean(guesses[1200:] == labels[1200:])
    fig.suptitle(f"What the network reads: {right:.0%} right on new digits")


@figure
def xor(solution: Student, data: Datasets, fig: Figure) -> None:
    """The lesson's network for exclusive or, and where its output is above one half."""
    fig.set_size_inches(9, 3.4)
    left, right = fig.subplots(1, 2, width_ratios=[1.25, 1])
    (W, b), (V, _) = XOR_NETWORK
    inputs: list[Point] = [(0, 0.7), (0, -0.7)]
    hidden: list[Point] = [(1, 1), (1, -1), (1, 0)]
    output = (2, 0)
    for j, k in zip(*np.nonzero(W), strict=True):
        link(left, inputs[k], hidden[j], str(W[j, k]), 0.42)
    for j, at in enumerate(hidden):
        link(left, at, output, str(V[0, j]))
        unit(left, at, f"ReLU\nbias {b[j]}".replace("-", "−"), "#e4eef5")
    for at, name in zip([*inputs, output], ["$x_1$", "$x_2$", "sum"], strict=True):
        unit(left, at, name)
    for x, name in enumerate(["inputs", "hidden layer", "output"]):
        left.text(x, 1.45, name, ha="center", color="dimgrey")
    left.set(xlim=(-0.3, 2.3), ylim=(-1.35, 1.65))
    left.set_axis_off()
    grid = np.mgrid[0:1:51j, 0:1:51j]
    values = solution.forward(XOR_NETWORK, grid.reshape(2, -1).T, solution.relu)[-1]
    right.contourf(*grid, values.reshape(51, 51), [-1, 0.5, 2], colors=["#cce3f0", "#f7dfcc"])
    right.scatter([0, 1], [0, 1], s=70, label="XOR = 0")
    right.scatter([0, 1], [1, 0], s=70, marker="^", label="XOR = 1")
    right.text(0.5, 0.5, "output above 0.5", ha="center")
    right.set(xlabel="$x_1$", ylabel="$x_2$", xlim=(-0.1, 1.1), ylim=(-0.1, 1.1), aspect="equal")
    fig.legend(loc="outside right upper")


@figure
def activations(solution: Student, data: Datasets, fig: Figure) -> None:
    """Four activations and their slopes."""
    fig.set_size_inches(9, 3.1)
    z = np.linspace(-4, 4, 400)
    sigmoid = 1 / (1 + np.exp(-z))
    curves = {
        "sigmoid": (sigmoid, sigmoid * (1 - sigmoid)),
        "tanh": solution.tanh(z),
        "ReLU": solution.relu(z),
        "GELU": solution.gelu(z),
    }
    left, right = fig.subplots(1, 2)
    for name, (values, slopes) in curves.items():
        style = "--" if name == "GELU" else "-"
        left.plot(z, values, style, label=name)
        right.plot(z, slopes, style)
    left.set(xlabel="z", ylabel="value", ylim=(-1.2, 2.5))
    right.set(xlabel="z", ylabel="slope")
    left.legend()


@figure
def backward(solution: Student, data: Datasets, fig: Figure) -> None:
    """The values and the derivatives of the network that the lesson works by hand."""
    fig.set_size_inches(9, 3.4)
    ax = fig.subplots()
    # Each quantity's place, its value, and the derivative of the cost with respect to it.
    nodes = {
        "z_1": ((1, 1), 2, 3),
        "z_2": ((1, -1), -2, 0),
        "h_1": ((2, 1), 2, 3),
        "h_2": ((2, -1), 0, 4),
        r"\hat y": ((3, 0), 6, 1),
        "J": ((4, 0), 0.5, None),
        "x": ((0, 0), 2, None),
    }
    for name, ((x, y), value, derivative) in nodes.items():
        unit(ax, (x, y), f"${name}$", "#e4eef5")
        ax.text(x, y + 0.32, f"${value}$", ha="center", color="C0", size=13)
        if derivative is not None:
            ax.text(x, y - 0.52, f"${derivative}$", ha="center", color="C1", size=13)
    for y, first, slope, second in ((1, 1, 1, 3), (-1, -1, 0, 4)):
        link(ax, (0, 0), (1, y), f"weight {first}")
        link(ax, (1, y), (2, y), f"ReLU, slope {slope}")
        link(ax, (2, y), (3, 0), f"weight {second}")
    link(ax, (3, 0), (4, 0), "loss, target 5")
    ax.text(4.2, 1.3, "values go forward →", ha="right", color="C0", size=12)
    ax.text(4.2, -1.45, "← derivatives of J go back", ha="right", color="C1", size=12)
    ax.set(xlim=(-0.2, 4.25), ylim=(-1.7, 1.7))
    ax.set_axis_off()


@figure
def bends(solution: Student, data: Datasets, fig: Figure) -> None:
    """The units of a network that joins four points, and their sum."""
    fig.set_size_inches(9, 3.1)
    x, y = np.array([0, 1, 3, 4]), np.array([1, 3, 2, 2])
    layers, line = solution.relu_interpolant(x, y), np.linspace(-0.5, 4, 10)
    scores, output = solution.forward(layers, line[:, None], solution.relu)
    left, right = fig.subplots(1, 2)
    for weight, z, bend in zip(layers[1][0][0], scores.T, x[:-1], strict=True):
        left.plot(line, weight * np.maximum(0, z), label=f"${weight:g}$ ReLU$(x - {bend})$")
    left.set(title="Each unit, times its output weight", xlabel="x", ylabel="contribution")
    left.legend(loc="lower left")
    right.plot(line, output, "k")
    right.scatter(x, y, c=["C0", "C1", "C2", "k"], zorder=3)
    right.set(title="Their sum, plus the bias 1", xlabel="x", ylabel="f(x)", ylim=(0, 3.5))


@figure
def radial_units(solution: Student, data: Datasets, fig: Figure) -> None:
    """An RBF network of seven units on a made-up curve, with narrow and with wide bumps."""
    fig.set_size_inches(9, 3)
    X, centers = np.linspace(0, 6, 25)[:, None], np.arange(7.0)[:, None]
    y = np.sin(1.5 * X[:, 0]) + np.random.default_rng(0).normal(0, 0.1, 25)
    grid = np.linspace(-3, 9, 300)[:, None]
    for ax, beta in zip(fig.subplots(1, 2, sharey=True), (20, 1), strict=True):
        ax.plot(grid, 0.5 * np.exp(-beta * (grid - centers.T) ** 2) - 2, color="grey", linewidth=1)
        ax.plot(X, y, ".")
        ax.plot(grid, solution.rbf_network(X, y, centers, beta, grid))
        ax.text(-3, -1.85, "the units", color="dimgrey")
        ax.set(title=f"β = {beta}", xlabel="x", yticks=[-1, 0, 1])


@figure
def unfolding(solution: Student, data: Datasets, fig: Figure) -> None:
    """A map of 7 by 7 units spreads over made-up points in a square."""
    fig.set_size_inches(9, 3.1)
    rng = np.random.default_rng(0)
    start, X = rng.random((7, 7, 2)), rng.random((1500, 2))
    rates, radii = np.geomspace(0.5, 0.05, 1500), np.geomspace(3, 0.5, 1500)
    for ax, steps in zip(fig.subplots(1, 3), (0, 150, 1500), strict=True):
        weights = solution.train_som(start, X[:steps], rates[:steps], radii[:steps])
        across, up = weights[:, :, 0], weights[:, :, 1]
        ax.plot(*X[:400].T, ".", color="lightgrey", markersize=3)
        ax.plot(across, up, "C0.-", across.T, up.T, "C0-", linewidth=1)
        ax.set(title=f"after {steps} steps", xticks=[], yticks=[], aspect="equal")
