"""The figures of the lesson on feature selection."""

from itertools import pairwise

import numpy as np

from autograder.lab import Datasets, Figure, Student, figure

# The made-up score of each subset of three features, in the lesson's search by hand.
SCORES = {(): 50, (0,): 70, (1,): 55, (2,): 52, (0, 1): 69, (0, 2): 68, (1, 2): 90, (0, 1, 2): 88}
ARROW = {"arrowstyle": "-|>", "lw": 1.8, "shrinkA": 0, "shrinkB": 0}


@figure
def tumours(solution: Student, data: Datasets, fig: Figure) -> None:
    """The tumours, seen through the two most and the two least correlated features."""
    table = data("breast_cancer")
    X, (y, _), names = table.matrix(), table.labels("diagnosis"), list(table.columns)
    ranking = solution.select_top(solution.correlation_scores(X, y), 30)
    pairs = {"Two useful features": ranking[:2], "Two nearly useless features": ranking[-2:]}
    for ax, (title, pair) in zip(fig.subplots(1, 2), pairs.items(), strict=True):
        for label, name in enumerate(["benign", "malignant"]):
            ax.scatter(*X[y == label][:, pair].T, s=9, alpha=0.6, marker="o^"[label], label=name)
        across, up = (names[j].replace("_", " ") for j in pair)
        ax.set(title=title, xlabel=across, ylabel=up)
    fig.axes[0].legend()


@figure
def relief(solution: Student, data: Datasets, fig: Figure) -> None:
    """One row's near-hit and near-miss, in made-up data where only feature 0 matters."""
    fig.set_size_inches(6.5, 3.6)
    own = np.array([[0.3, 0.45], [0.25, 0.75], [0.0, 0.1], [0.05, 1.0], [0.3, 0.0], [0.0, 0.65]])
    other = np.array([[0.75, 0.5], [0.8, 0.9], [1.0, 0.3], [0.85, 0.05], [0.95, 0.7]])
    ax = fig.subplots()
    ax.scatter(*own.T, label="class 0", zorder=3)
    ax.scatter(*other.T, marker="^", label="class 1", zorder=3)
    for neighbour, name, colour in ((own[1], "near-hit", "C0"), (other[0], "near-miss", "C1")):
        ax.annotate("", neighbour, own[0], arrowprops={**ARROW, "color": colour, "shrinkB": 4})
        ax.text(neighbour[0], neighbour[1] + 0.05, name, color=colour, ha="center")
    ax.text(0.3, 0.36, "the row", ha="center")
    ax.set(xlabel="feature 0 (relevant)", ylabel="feature 1 (irrelevant)", aspect="equal")
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))


@figure
def searches(solution: Student, data: Datasets, fig: Figure) -> None:
    """All the subsets of three features, with the path of each greedy search."""
    fig.set_size_inches(8, 3.4)
    spots = [(0, 0), (1, 1), (1, 0), (1, -1), (2, 1), (2, 0), (2, -1), (3, 0)]
    places = dict(zip(SCORES, spots, strict=True))
    ax = fig.subplots()
    for subset, place in places.items():
        for larger in SCORES:
            if len(larger) == len(subset) + 1 and set(subset) < set(larger):
                ax.plot(*np.array([place, places[larger]]).T, color="lightgrey")
        box = {"boxstyle": "round", "facecolor": "white", "edgecolor": "grey"}
        text = f"{list(subset)}\nscore {SCORES[subset]}"
        ax.text(*place, text, ha="center", va="center", bbox=box, zorder=4)
    for path, colour in (([(), (0,)], "C0"), ([(0, 1, 2), (1, 2)], "C1")):
        for start, end in pairwise(path):
            style = {**ARROW, "color": colour, "lw": 2.5, "shrinkB": 34}
            ax.annotate("", places[end], places[start], arrowprops=style)
    ax.text(0.42, 0.62, "forward search", color="C0", ha="right")
    ax.text(2.58, -0.72, "backward search", color="C1")
    ax.set(xlim=(-0.3, 3.3), ylim=(-1.3, 1.3))
    ax.set_axis_off()


@figure
def shrinkage(solution: Student, data: Datasets, fig: Figure) -> None:
    """The cost of a single weight for two values of z, and the soft threshold that minimises it."""
    fig.set_size_inches(9, 3.1)
    *costs, rule = fig.subplots(1, 3)
    u = np.linspace(-1.5, 3.5, 201)
    for ax, z in zip(costs, (2.5, 0.6), strict=True):
        best = solution.soft_threshold(np.array([z]), 1.0)[0]
        ax.plot(u, (u - z) ** 2 / 2, "--", color="grey", label="$(u - z)^2 / 2$")
        ax.plot(u, (u - z) ** 2 / 2 + np.abs(u), label="plus $|u|$")
        ax.plot(best, (best - z) ** 2 / 2 + abs(best), "C1o")
        ax.set(title=f"z = {z}: least at u = {best:g}", xlabel="u", ylabel="cost", ylim=(0, 6))
    costs[1].legend(loc="upper left")
    inputs = np.linspace(-3, 3, 61)
    rule.plot(inputs, inputs, "--", color="grey", label="no penalty")
    rule.plot(inputs, solution.soft_threshold(inputs, 1.0), "C1", label="t = 1")
    rule.set(title="The soft threshold", xlabel="z", ylabel="best u")
    rule.legend()


@figure
def pursuit(solution: Student, data: Datasets, fig: Figure) -> None:
    """The lesson's two steps of matching pursuit, with three atoms in the plane."""
    fig.set_size_inches(7, 3.8)
    D, x = np.array([[1.0, 0.0], [0.0, 1.0], [0.6, 0.8]]), np.array([3.5, 3.0])
    path = [solution.matching_pursuit(D, x, steps) @ D for steps in range(3)]
    ax = fig.subplots()
    for start, end in pairwise(path):
        ax.annotate("", end, start, arrowprops={**ARROW, "color": "C0"})
    for j, atom in enumerate(D):
        ax.annotate("", atom, (0, 0), arrowprops={**ARROW, "color": "black"})
        across, up = (-0.25, 0.1) if j == 1 else (0.12, -0.1)
        ax.text(atom[0] + across, atom[1] + up, f"atom {j}")
    ax.plot(*np.array([path[-1], x]).T, "C1--")
    ax.plot(*x, "C1*", markersize=13)
    ax.text(3.65, 2.85, "the example x", color="C1")
    ax.text(3.6, 3.3, "what is left", color="C1")
    ax.text(1.75, 2.0, "step 1: 4.5 × atom 2", color="C0")
    ax.text(3.1, 3.75, "step 2: 0.8 × atom 0", color="C0", ha="center")
    ax.set(xlabel="feature 0", ylabel="feature 1", aspect="equal")
    ax.set(xlim=(-0.3, 5.3), ylim=(-0.3, 4.1))


@figure
def few_samples(solution: Student, data: Datasets, fig: Figure) -> None:
    """A made-up sum of three waves, recovered from 24 of its 128 values."""
    fig.set_size_inches(9, 3.2)
    times = np.arange(128)
    D = np.cos(np.pi * np.outer(times, times + 0.5) / 128)
    D /= np.linalg.norm(D, axis=1, keepdims=True)
    signal = [8, -6, 5] @ D[[3, 11, 30]]
    seen = np.sort(np.random.default_rng(0).permutation(128)[:24])
    recovered = solution.recover_signal(D, np.eye(128)[seen], signal[seen], 3)
    guesses = {"joining the dots": np.interp(times, seen, signal[seen]), "three atoms": recovered}
    for ax, (title, guess) in zip(fig.subplots(1, 2, sharey=True), guesses.items(), strict=True):
        ax.plot(signal, color="lightgrey", linewidth=5, label="the signal")
        ax.plot(guess, color="C1", linewidth=1.2, label="the guess")
        ax.plot(seen, signal[seen], "ko", markersize=4, label="the readings")
        ax.set(title=title, xlabel="time")
    fig.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=3)
