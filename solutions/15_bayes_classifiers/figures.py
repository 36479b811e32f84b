"""The figures of the lesson on Bayes classifiers."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from autograder.lab import Datasets, Figure, Student, figure


@figure
def bills(solution: Student, data: Datasets, fig: Figure) -> None:
    """The bill lengths of two species, and the lesson's three groups."""
    fig.set_size_inches(9, 3.2)
    birds = data("penguins").complete()
    ax = fig.subplots()
    for species in ("Adelie", "Chinstrap"):
        lengths = birds["bill_length_mm"][birds["species"] == species]
        label = f"{len(lengths)} Adélies" if species == "Adelie" else f"{len(lengths)} Chinstraps"
        ax.hist(lengths, range(32, 60), alpha=0.6, label=label)
    for boundary in (42, 46):
        ax.axvline(boundary, color="grey", linestyle="--")
    for centre, group in [(37, "short"), (44, "medium"), (50, "long")]:
        ax.text(centre, 26, group, ha="center")
    ax.set(xlabel="bill length (mm)", ylabel="penguins", ylim=(0, 28))
    ax.legend()


@figure
def risks(solution: Student, data: Datasets, fig: Figure) -> None:
    """The risk of each action against the posterior, with the best one drawn thick."""
    fig.set_size_inches(9, 3.2)
    chance = np.linspace(0, 1, 501)
    posteriors = np.column_stack([1 - chance, chance])
    loss = np.array([[0, 3], [1, 0], [0.4, 0.4]])
    best = solution.min_risk_decision(posteriors, loss)
    ax = fig.subplots()
    for action, name in enumerate(["say Adélie", "say Chinstrap", "ask the expert"]):
        risk, chosen = posteriors @ loss[action], best == action
        ax.plot(chance, risk, f"C{action}", lw=1)
        ax.plot(chance[chosen], risk[chosen], f"C{action}", lw=4, label=name)
    ax.axvline(13 / 29, color="grey", linestyle="--")
    ax.text(0.46, 0.9, "a medium bill", color="dimgrey")
    ax.set(xlabel="posterior of Chinstrap", ylabel="conditional risk", xlim=(0, 1), ylim=(0, 1.5))
    ax.legend(title="thick where it is best")


def draw_network(ax: Axes, arrows: list[tuple[str, str]], title: str) -> None:
    places = {"c": (1, 1.5), "x_0": (0, 0.5), "x_1": (1, 0), "x_2": (2, 0.5)}
    across, up = zip(*places.values(), strict=True)
    ax.scatter(across, up, s=900, color="#e4eef5", edgecolors="k")
    for name, place in places.items():
        ax.text(*place, f"${name}$", ha="center", va="center", size=13)
    for parent, child in arrows:
        colour = "k" if parent == "c" else "C1"
        style = {"arrowstyle": "-|>", "color": colour, "lw": 1.5, "shrinkA": 16, "shrinkB": 16}
        ax.annotate("", places[child], places[parent], arrowprops=style)
    ax.set(title=title, xlim=(-0.5, 2.5), ylim=(-0.3, 1.8))
    ax.set_axis_off()


@figure
def dependence(solution: Student, data: Datasets, fig: Figure) -> None:
    """What each feature depends on, under naive Bayes and with one parent."""
    fig.set_size_inches(8, 2.8)
    left, right = fig.subplots(1, 2)
    naive = [("c", "x_0"), ("c", "x_1"), ("c", "x_2")]
    draw_network(left, naive, "Naive Bayes")
    draw_network(right, [*naive, ("x_1", "x_0"), ("x_1", "x_2")], "With $x_1$ as the parent")


def bell_kernel(A: NDArray[np.float64], B: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.exp(-((A - B.T) ** 2) / 2)


@figure
def process(solution: Student, data: Datasets, fig: Figure) -> None:
    """A Gaussian process before and after four made-up observations."""
    fig.set_size_inches(9, 3.3)
    grid = np.linspace(0, 10, 100)
    prior = bell_kernel(grid[:, None], grid[:, None]) + 1e-8 * np.eye(100)
    curves = np.linalg.cholesky(prior) @ np.random.default_rng(1).normal(size=(100, 3))
    X, y = np.array([[1.0], [2.0], [3.0], [6.5]]), np.array([-1.0, 0.3, 1.2, -0.8])
    mean, variance = solution.gp_regression(X, y, grid[:, None], bell_kernel, 0.1)
    spread = 2 * np.sqrt(variance)
    left, right = fig.subplots(1, 2, sharey=True)
    left.fill_between(grid, -2, 2, alpha=0.15)
    left.plot(grid, curves, lw=1)
    left.set(title="The prior, and three draws from it", xlabel="x", ylabel="f(x)")
    right.fill_between(grid, mean - spread, mean + spread, alpha=0.15, label="± 2 std. dev.")
    right.plot(grid, mean, label="mean")
    right.scatter(X, y, color="black", zorder=3, label="seen")
    right.set(title="The posterior", xlabel="x", ylim=(-3.4, 3))
    right.legend(ncols=3, loc="lower center")


@figure
def crossing(solution: Student, data: Datasets, fig: Figure) -> None:
    """Made-up classes that differ only in how their features are related."""
    fig.set_size_inches(8, 3.6)
    rng, angles = np.random.default_rng(0), np.linspace(0, 2 * np.pi, 80)
    circle = 2 * np.array([np.cos(angles), np.sin(angles)])
    left, right = fig.subplots(1, 2, sharey=True)
    for label, relation in enumerate([0.95, -0.95]):
        X = rng.multivariate_normal([0, 0], [[1, relation], [relation, 1]], 200, method="cholesky")
        mean, covariance = solution.gaussian_mle(X)
        for ax, shape in [(left, np.diag(np.diag(covariance))), (right, covariance)]:
            ax.scatter(*X.T, s=6, alpha=0.5, color=f"C{label}")
            ring = mean[:, None] + np.linalg.cholesky(shape) @ circle
            ax.plot(*ring, color=f"C{label}", label=f"class {label}")
            ax.set(xlabel="$x_0$", aspect="equal", xlim=(-3.5, 3.5), ylim=(-3.5, 3.5))
    left.set(title="Naive Bayes", ylabel="$x_1$")
    right.set_title("A full covariance matrix")
    right.legend(loc="center left", bbox_to_anchor=(1, 0.5))


@figure
def spanning_tree(solution: Student, data: Datasets, fig: Figure) -> None:
    """The weights between four measurements of the penguins, and TAN's tree."""
    fig.set_size_inches(6.5, 3.4)
    birds = data("penguins").complete()
    y, _ = birds.labels("species")
    columns = birds.matrix("bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g").T
    X = np.column_stack([np.digitize(x, np.quantile(x, [0.25, 0.5, 0.75])) for x in columns])
    parents, _ = solution.tree_augmented_nb(X, y, X[:1], np.full(4, 4), 3)
    places = np.array([[0, 1], [2, 1], [0, 0], [2, 0]])
    ax = fig.subplots()
    for i, j in zip(*np.triu_indices(4, 1), strict=True):
        ax.plot(*places[[i, j]].T, color="lightgrey", zorder=0)
        weight = solution.conditional_mutual_information(X[:, i], X[:, j], y)
        at = 0.65 * places[i] + 0.35 * places[j]
        ax.text(at[0], at[1], f"{weight:.3f}", ha="center", va="center", backgroundcolor="white")
    for child in (1, 2, 3):
        step = places[child] - places[parents[child]]
        margin = step * (0.15 if step[0] else 0.1)
        style = {"arrowstyle": "-|>", "color": "C1", "linewidth": 2.5}
        start, end = places[parents[child]] + margin, places[child] - margin
        ax.annotate("", end, start, arrowprops=style, zorder=1)
    names = ["0: bill length", "1: bill depth", "2: flipper", "3: mass"]
    for at, name in zip(places, names, strict=True):
        ax.text(
            at[0],
            at[1],
            name,
            ha="center",
            va="center",
            bbox={"boxstyle": "round", "fc": "#e4eef5"},
        )
    ax.set(xlim=(-0.35, 2.35), ylim=(-0.12, 1.12))
    ax.set_axis_off()
