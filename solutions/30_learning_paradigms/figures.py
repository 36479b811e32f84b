"""The figures of the lesson on learning paradigms."""

from itertools import product

import numpy as np
from matplotlib.axes import Axes

from autograder.lab import Datasets, Figure, Student, figure

Point = tuple[float, float]


@figure
def shifted_penguins(solution: Student, data: Datasets, fig: Figure) -> None:
    """Labelled females, and the same measurements of unlabelled males."""
    birds = data("penguins").complete()
    X, male = birds.matrix("bill_length_mm", "bill_depth_mm"), birds["sex"] == "male"
    fig.set_size_inches(9, 3.3)
    left, right = fig.subplots(1, 2, sharex=True, sharey=True)
    for species in ("Adelie", "Chinstrap", "Gentoo"):
        rows = ~male & (birds["species"] == species)
        left.scatter(*X[rows].T, s=10, label=species)
        right.scatter(*X[rows].T, s=10, alpha=0.2)
    right.scatter(*X[male].T, s=14, color="black", marker="x", lw=0.7, label="male")
    left.set(title="Females, with labels", xlabel="bill length (mm)", ylabel="bill depth (mm)")
    right.set(title="Males, without labels", xlabel="bill length (mm)")
    left.legend(loc="lower right")
    right.legend(loc="lower right")


def connect(ax: Axes, tails: list[Point], tips: list[Point], colour: str) -> None:
    for tail, tip in product(tails, tips):
        ax.plot(*zip(tail, tip, strict=True), color=colour, lw=1)
    xs, ys = zip(*tails, *tips, strict=True)
    ax.scatter(xs, ys, s=260, color="white", edgecolor="k", zorder=3)


@figure
def body_and_heads(solution: Student, data: Datasets, fig: Figure) -> None:
    """One body with a head for each of two tasks."""
    fig.set_size_inches(7.5, 3)
    ax = fig.subplots()
    inputs = [(0.0, y) for y in (-1.5, -0.5, 0.5, 1.5)]
    features = [(2.0, y) for y in (-1.0, 0.0, 1.0)]
    connect(ax, inputs, features, "C0")
    for y, colour, task in ((0.8, "C1", "source"), (-0.8, "C2", "target")):
        connect(ax, features, [(4, y)], colour)
        ax.text(4.25, y, f"prediction for\nthe {task} task", color=colour, va="center")
    ax.text(0, 2, "inputs x", ha="center")
    ax.text(2, 2, "features f = tanh(Wx)", ha="center")
    ax.text(1, -2.1, "the body W, shared", color="C0", ha="center")
    ax.text(3.1, -2.1, "a head v for each task", ha="center")
    ax.set(xlim=(-0.5, 5.5), ylim=(-2.3, 2.4))
    ax.set_axis_off()


@figure
def alignment(solution: Student, data: Datasets, fig: Figure) -> None:
    """A made-up source cloud is whitened, and then given the target's shape and mean."""
    rng = np.random.default_rng(0)
    source = rng.normal(size=(150, 2)) @ [[1.4, 0.9], [0, 0.4]] + [-2.5, 2]
    target = rng.normal(size=(150, 2)) @ [[1.1, -0.8], [0, 0.5]] + [3, -2]
    # These four points have mean 0 and the identity as their covariance.
    white = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    stages = {
        "As given": source,
        "Centred and whitened": solution.align_domains(source, white),
        "Aligned": solution.align_domains(source, target),
    }
    fig.set_size_inches(9, 3)
    panels = fig.subplots(1, 3, sharex=True, sharey=True)
    for ax, (name, cloud) in zip(panels, stages.items(), strict=True):
        ax.scatter(*target.T, s=6, color="C1", label="target")
        ax.scatter(*cloud.T, s=6, color="C0", label="source")
        title = f"{name}: gap {solution.domain_gap(cloud, target):.3f}"
        ax.set_title(title, fontsize=10)
        ax.set(xlabel="feature 0", aspect="equal")
    panels[0].set(ylabel="feature 1")
    panels[0].legend(loc="lower left")


@figure
def stream(solution: Student, data: Datasets, fig: Figure) -> None:
    """An online line at several rounds, and its total loss beside the best fixed line's."""
    table = data("penguins").complete().matrix("flipper_length_mm", "body_mass_g")
    table = np.random.default_rng(0).permutation(table)
    X, y = (table[:, :1] - 200) / 15, table[:, 1] / 1000
    fig.set_size_inches(9, 3.3)
    left, right = fig.subplots(1, 2)
    left.scatter(X, y, s=6, color="lightgrey")
    for n in (1, 5, len(y)):
        w, losses = solution.online_descent(X[:n], y[:n], np.zeros(2), 0.5)
        left.plot([-2, 2], w[0] + w[1] * np.array([-2, 2]), label=f"after round {n}")
    left.set(xlabel="(flipper length − 200 mm) / 15 mm", ylabel="mass (kg)")
    left.legend(loc="upper left")
    rounds = np.arange(1, len(y) + 1)
    paid = np.cumsum(losses)
    best = paid - [solution.regret(X[:n], y[:n], losses[:n]) for n in rounds]
    right.plot(rounds, paid, "C2", label="the online learner")
    right.plot(rounds, best, "k", label="the best line in hindsight")
    right.fill_between(rounds, best, paid, color="C2", alpha=0.15, label="regret")
    right.set(xlabel="round", ylabel="total loss so far")
    right.legend(loc="upper left")


@figure
def where_to_ask(solution: Student, data: Datasets, fig: Figure) -> None:
    """The three uncertainty scores over a made-up plane with three classes."""
    centres = np.array([[0, 1.2], [-1.1, -0.7], [1.1, -0.7]])
    ticks = np.linspace(-2.5, 2.5, 101)
    points = np.array([(x, y) for y in ticks for x in ticks])
    powers = np.exp(1.2 * points @ centres.T)
    probabilities = powers / powers.sum(axis=1, keepdims=True)
    fig.set_size_inches(9, 2.8)
    titles = ["least confident", "margin", "entropy"]
    for ax, title in zip(fig.subplots(1, 3), titles, strict=True):
        method = title.replace(" ", "_")
        scores = solution.uncertainty(probabilities, method).reshape(len(ticks), -1)
        fig.colorbar(ax.contourf(ticks, ticks, scores, 8, cmap="Oranges"), shrink=0.8)
        for name, centre in zip("ABC", 1.4 * centres, strict=True):
            ax.text(*centre, name, ha="center", va="center", fontsize=13)
        ax.set(title=title, xticks=[], yticks=[], aspect="equal")
