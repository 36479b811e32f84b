"""The figures of the lesson on hypothesis spaces. The plant is made up."""

from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch

from autograder.lab import Datasets, Figure, Student, figure

VALUES = [("sun", "shade"), ("sand", "loam", "clay"), ("dry", "wet")]
SIZES = (2, 3, 2)
X = np.array([[0, 1, 1], [0, 2, 1], [1, 0, 0]])
Y = np.array([1, 1, 0])
# The twelve instances in the order of the drawn grid: a row for each light and water.
GRID = np.array([(light, soil, water) for light, water, soil in product((0, 1), (0, 1), (0, 1, 2))])
# The hypotheses that cover the first pot, each spelt whole so that it can be translated.
NAMES: dict[tuple[int, ...], str] = {
    (0, 1, 1): "(sun, loam, wet)",
    (0, 1, -1): "(sun, loam, *)",
    (0, -1, 1): "(sun, *, wet)",
    (0, -1, -1): "(sun, *, *)",
    (-1, 1, 1): "(*, loam, wet)",
    (-1, 1, -1): "(*, loam, *)",
    (-1, -1, 1): "(*, *, wet)",
    (-1, -1, -1): "(*, *, *)",
}


def draw_garden(ax: Axes, shades: list[float], texts: list[str]) -> None:
    """Draw a cell for each instance of GRID, with a shade from 0 to 1 and a text."""
    ax.pcolormesh(np.reshape(shades, (4, 3)), cmap="Blues", vmin=0, vmax=2.2, edgecolors="grey")
    for place, text in enumerate(texts):
        ax.text(place % 3 + 0.5, place // 3 + 0.5, text, ha="center", va="center", size=11)
    rows = [f"{light}, {water}" for light, water in product(VALUES[0], VALUES[2])]
    ax.set_xticks(np.arange(3) + 0.5, VALUES[1])
    ax.set_yticks(np.arange(4) + 0.5, rows)
    ax.set_ylim(4, 0)
    ax.tick_params(length=0)


def outcomes(unseen: str) -> list[str]:
    """What happened in each cell of GRID."""
    seen = {tuple(x): "thrives" if y else "dies" for x, y in zip(X, Y, strict=True)}
    return [seen.get(tuple(instance), unseen) for instance in GRID]


@figure
def garden(solution: Student, data: Datasets, fig: Figure) -> None:
    """The twelve possible pots, of which three were tried."""
    fig.set_size_inches(5.5, 2.6)
    texts = outcomes("?")
    draw_garden(fig.subplots(), [0.6 * (text != "?") for text in texts], texts)


@figure
def lattice(solution: Student, data: Datasets, fig: Figure) -> None:
    """The eight hypotheses that cover the first pot, ordered by generality."""
    fig.set_size_inches(9, 4)
    ax = fig.subplots()
    first = [tuple(h) for h in solution.version_space(X[:1], Y[:1], SIZES)]
    places: dict[tuple[int, ...], tuple[float, int]] = {}
    for level in range(4):
        row = sorted((h for h in first if h.count(-1) == level), reverse=True)
        places |= {h: (i - (len(row) - 1) / 2, level) for i, h in enumerate(row)}
    for g, h in product(first, first):
        if g.count(-1) == h.count(-1) + 1 and solution.at_least_as_general(g, h):
            ax.plot(*zip(places[g], places[h], strict=True), color="grey", lw=1)
    fates = {"refuted by pot 2": "#e3e3e3", "refuted by pot 3": "#f8d9c0", "consistent": "#8fd3bd"}
    for h, (x, y) in places.items():
        survived = sum(solution.is_consistent(h, X[:n], Y[:n]) for n in (2, 3))
        box = {"boxstyle": "round,pad=0.4", "facecolor": list(fates.values())[survived]}
        ax.text(x, y, NAMES[h], ha="center", va="center", bbox=box, size=11)
    ax.annotate("", (-1.65, 2.8), (-1.65, 0.2), arrowprops={"arrowstyle": "<->"})
    ax.text(-1.65, 3, "more general", ha="center", va="center")
    ax.text(-1.65, 0, "more specific", ha="center", va="center")
    ax.legend(handles=[Patch(color=c, label=fate) for fate, c in fates.items()], loc="upper right")
    ax.set(xlim=(-2, 1.7), ylim=(-0.3, 3.3))
    ax.set_axis_off()


@figure
def votes(solution: Student, data: Datasets, fig: Figure) -> None:
    """What each member of the version space covers, and their vote."""
    fig.set_size_inches(10, 2.6)
    *members, tally = fig.subplots(1, 4, sharey=True)
    space = sorted(map(tuple, solution.version_space(X, Y, SIZES)), reverse=True)
    for ax, h in zip(members, space, strict=True):
        draw_garden(ax, list(1.0 * solution.covers(h, GRID)), outcomes(""))
        ax.set_title(NAMES[h])
    shares = solution.version_space_vote(X, Y, SIZES, GRID)
    draw_garden(tally, list(shares), [f"{3 * share:.0f}/3" for share in shares])
    tally.set_title("their vote")


@figure
def no_free_lunch(solution: Student, data: Datasets, fig: Figure) -> None:
    """Two opposite learners on the eight concepts over three instances."""
    fig.set_size_inches(9, 3)
    targets = solution.all_targets(3).T
    guesses = {"Copy the label of A": targets[0], "Say the opposite of A": 1 - targets[0]}
    colours = {"seen": "#e3e3e3", "right": "#cfe4f3", "wrong": "#f0a872"}
    shading = ListedColormap(list(colours.values()))
    panels = fig.subplots(1, 2, sharey=True)
    for ax, (title, guess) in zip(panels, guesses.items(), strict=True):
        wrong = targets[1:] != guess
        ax.pcolormesh(np.vstack([np.zeros(8), 1 + wrong]), cmap=shading, edgecolors="white", lw=2)
        for (row, column), label in np.ndenumerate(targets):
            ax.text(column + 0.5, row + 0.5, str(label), ha="center", va="center", size=11)
        ax.set_xticks(np.arange(8) + 0.5, map(str, range(8)))
        ax.set_yticks([0.5, 1.5, 2.5], [f"label of {name}" for name in "ABC"])
        ax.set(title=f"{title}: {wrong.sum()} of 16 wrong", xlabel="true concept", ylim=(3, 0))
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
    key = [Patch(color=colour, label=name) for name, colour in colours.items()]
    fig.legend(handles=key, loc="outside upper center", ncols=3)
