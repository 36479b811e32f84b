"""The figures of the lesson on graphical models."""

from itertools import product

import numpy as np
from matplotlib.axes import Axes

from autograder.lab import Datasets, Figure, Student, figure

Place = tuple[float, float]

# The lesson's garden: rain, sprinkler, grass and shoes.
GARDEN = [[], [], [1, 0], [2]]
TABLES = [
    np.array([0.8, 0.2]),
    np.array([0.6, 0.4]),
    np.array([[[1, 0], [0.2, 0.8]], [[0.4, 0.6], [0.1, 0.9]]]),
    np.array([[0.9, 0.1], [0.3, 0.7]]),
]
# The lesson's weather: the initial, transition and emission tables.
HMM = np.array([0.6, 0.4]), np.array([[0.7, 0.3], [0.4, 0.6]]), np.array([[0.9, 0.1], [0.2, 0.8]])


def node(ax: Axes, place: Place, label: str, size: float, known: bool = False) -> None:
    """Draw a circle, `size` points across, which is grey if its value is known."""
    ax.plot(*place, "o", markersize=size, color="silver" if known else "#e4eef5", mec="black")
    ax.text(*place, label, ha="center", va="center")


def arrow(ax: Axes, start: Place, end: Place, size: float, colour: str = "black") -> None:
    """Draw an arrow between two nodes of this size."""
    gap = size / 2 + 1
    style = {"arrowstyle": "-|>", "color": colour, "lw": 1.4, "shrinkA": gap, "shrinkB": gap}
    ax.annotate("", end, start, arrowprops=style)


@figure
def garden(solution: Student, data: Datasets, fig: Figure) -> None:
    """The garden's network, with its made-up tables."""
    fig.set_size_inches(9, 3.2)
    ax = fig.subplots()
    places = [(0, 1), (0, -1), (1.3, 0), (3, 0)]
    for child, name in enumerate(["rain", "sprinkler", "wet\ngrass", "wet\nshoes"]):
        node(ax, places[child], name, 56, known=child == 3)
        for parent in GARDEN[child]:
            arrow(ax, places[parent], places[child], 56)
    tables = {
        (-0.95, 1.08): "P(rain)\n0.2",
        (-0.95, -0.8): "P(sprinkler)\n0.4",
        (1, -0.6): "P(wet grass)\nneither    0\nrain       0.8\nsprinkler  0.6\nboth       0.9",
        (2.7, -0.6): "P(wet shoes)\ndry grass  0.1\nwet grass  0.7",
    }
    for place, table in tables.items():
        ax.text(*place, table, va="top", family="monospace")
    ax.set(xlim=(-1, 3.6), ylim=(-1.7, 1.5))
    ax.set_axis_off()


@figure
def blocking(solution: Student, data: Datasets, fig: Figure) -> None:
    """The three ways through a middle node, when it is unknown and when it is known."""
    fig.set_size_inches(9, 2.6)
    shapes = {"Chain": [[], [0], [1]], "Fork": [[1], [], [1]], "Collider": [[], [0, 2], []]}
    for ax, (title, parents) in zip(fig.subplots(1, 3), shapes.items(), strict=True):
        for height, given in [(1, []), (0, [1])]:
            for child, name in enumerate("amb"):
                node(ax, (child, height), name, 28, known=child in given)
                for parent in parents[child]:
                    arrow(ax, (parent, height), (child, height), 28)
            blocked = solution.d_separated(parents, 0, 2, given)
            middle = "m known" if given else "m unknown"
            verdict = f"{middle}: {'blocked' if blocked else 'open'}"
            ax.text(1, height - 0.42, verdict, ha="center", color="C1" if blocked else "C2")
        ax.set(title=title, xlim=(-0.5, 2.5), ylim=(-0.55, 1.3))
        ax.set_axis_off()


@figure
def trellis(solution: Student, data: Datasets, fig: Figure) -> None:
    """An HMM's network, and its forward table for three days."""
    fig.set_size_inches(9, 3)
    left, right = fig.subplots(1, 2)
    alpha = np.exp(solution.forward(*HMM, np.array([0, 1, 0])))
    for day, seen in enumerate(["no umbrella", "umbrella", "no umbrella"]):
        node(left, (day, 1), f"$s_{day}$", 44)
        node(left, (day, 0), f"$o_{day}$", 44, known=True)
        arrow(left, (day, 1), (day, 0), 44)
        left.text(day + 0.05, 0.47, "B")
        right.text(day, -0.52, seen, ha="center")
        for state in (0, 1):
            node(right, (day, 1 - state), f"{alpha[day, state]:.3f}", 44)
    for day in (0, 1):
        arrow(left, (day, 1), (day + 1, 1), 44)
        left.text(day + 0.45, 1.07, "A")
    for day, old, new in product((0, 1), repeat=3):
        colour = "C1" if (day, new) == (0, 0) else "darkgrey"
        arrow(right, (day, 1 - old), (day + 1, 1 - new), 44, colour)
    for place, label in {(0.4, 1.07): "0.7", (0.36, 0.2): "0.4", (0.85, 1.32): "× 0.1"}.items():
        right.text(*place, label, color="C1")
    for height, name in enumerate(["rainy", "dry"]):
        right.text(-0.32, height, name, ha="right", va="center")
    left.set(
        title="The network: hidden states above, symbols below", xlim=(-0.4, 2.4), ylim=(-0.6, 1.5)
    )
    right.set(title="The forward values α", xlim=(-0.7, 2.4), ylim=(-0.6, 1.5))
    left.set_axis_off()
    right.set_axis_off()


@figure
def gibbs(solution: Student, data: Datasets, fig: Figure) -> None:
    """Three running estimates of the chance of rain, given wet shoes."""
    fig.set_size_inches(9, 3)
    ax = fig.subplots()
    start, sweeps = np.ones(4, dtype=int), np.arange(1, 2001)
    for seed in range(3):
        rng = np.random.default_rng(seed)
        states = solution.gibbs_sample(GARDEN, TABLES, start, [3], len(sweeps), rng)
        ax.semilogx(sweeps, np.cumsum(states[:, 0]) / sweeps, lw=1, label=f"run {seed + 1}")
    exact = solution.variable_elimination(GARDEN, TABLES, 0, {3: 1})[1]
    ax.axhline(exact, color="black", linestyle="--", label="exact")
    ax.set(xlabel="sweeps so far", ylabel="share of them with rain")
    ax.legend(ncols=2)


@figure
def noisy_image(solution: Student, data: Datasets, fig: Figure) -> None:
    """The field of an image, and a made-up picture before and after it is cleaned."""
    fig.set_size_inches(9, 2.6)
    graph, *panels = fig.subplots(1, 4)
    for line in range(3):
        graph.plot([0, 2], [line, line], [line, line], [0, 2], color="black")
    for i, j in np.ndindex(3, 3):
        graph.plot([i, i + 0.42], [j, j - 0.42], color="grey")
        node(graph, (i, j), "x", 17)
        node(graph, (i + 0.42, j - 0.42), "y", 15, known=True)
    graph.set(title="The field", xlim=(-0.3, 2.7), ylim=(-0.7, 2.3), aspect="equal")
    graph.set_axis_off()
    rows, columns = np.indices((48, 48)) - 23.5
    radius = np.hypot(rows, columns)
    clean = np.where((abs(radius - 17) < 3.5) | (np.maximum(abs(rows), abs(columns)) < 6), 1, -1)
    noisy = clean * np.random.default_rng(0).choice([1, -1], clean.shape, p=[0.9, 0.1])
    images = {"Original": clean, "Noisy": noisy, "Cleaned": solution.denoise(noisy, 1.1, 5)}
    for ax, (title, image) in zip(panels, images.items(), strict=True):
        ax.imshow(image, cmap="Greys", interpolation="nearest")
        ax.set(title=f"{title}: {np.mean(image != clean):.1%} wrong", xticks=[], yticks=[])
    panels[0].set_title("Original")


@figure
def messages(solution: Student, data: Datasets, fig: Figure) -> None:
    """The four messages among the lesson's three friends, before they are normalised."""
    fig.set_size_inches(9, 2.3)
    ax = fig.subplots()
    ax.plot([0, 2], [0, 0], color="black")
    for i, (own, total) in enumerate([("1, 3", "33, 81"), ("1, 1", "54, 60"), ("4, 1", "88, 26")]):
        node(ax, (i, 0), f"$x_{i}$", 40)
        ax.text(i, 0.7, f"own potential\n({own})", ha="center")
        ax.text(i, -0.7, f"times its messages\n({total})", ha="center", va="top")
    for (i, j), message in {
        (0, 1): "6, 10",
        (1, 2): "22, 26",
        (2, 1): "9, 6",
        (1, 0): "33, 27",
    }.items():
        side, colour = j - i, "C0" if j > i else "C1"
        arrow(ax, (i, 0.2 * side), (j, 0.2 * side), 70, colour)
        ax.text((i + j) / 2, 0.42 * side, f"({message})", color=colour, ha="center", va="center")
    ax.set(xlim=(-0.35, 2.35), ylim=(-1.2, 1.2))
    ax.set_axis_off()
