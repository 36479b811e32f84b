"""The figures of the lesson on nearest neighbours."""

import numpy as np
from matplotlib.patches import Circle

from autograder.lab import Datasets, Figure, Student, figure

MARKERS = "os^"
SPECIES = ["Adelie", "Chinstrap", "Gentoo"]


@figure
def penguins(solution: Student, data: Datasets, fig: Figure) -> None:
    """A made-up new penguin among the known ones, and a close view of its five neighbours."""
    birds = data("penguins").complete()
    X, (y, _) = birds.matrix("bill_length_mm", "bill_depth_mm"), birds.labels("species")
    query = np.array([[43.0, 17.2]])
    nearest = X[solution.k_nearest(X, query, 5)[0]]
    radius = solution.minkowski_distance(query[0], nearest[-1]) + 0.12
    fig.set_size_inches(9, 3.3)
    whole, close = fig.subplots(1, 2, width_ratios=[2, 1])
    for ax, size in ((whole, 18), (close, 60)):
        for label, name in enumerate(SPECIES):
            points = X[y == label]
            ax.scatter(*points.T, s=size, marker=MARKERS[label], ec="white", lw=0.4, label=name)
        ax.scatter(*query.T, s=130, marker="*", color="black", label="new penguin", zorder=3)
        ax.add_patch(Circle(query[0], radius, fill=False, linestyle="--"))
        ax.set(xlabel="bill length (mm)", ylabel="bill depth (mm)", aspect="equal")
    for neighbour in nearest:
        close.plot(*np.vstack([query, neighbour]).T, "k", lw=0.8, zorder=0)
    close.set(title="Its five nearest neighbours", xlim=(41.5, 44.5), ylim=(15.7, 18.7))
    whole.set_ylim(11.5, 24)
    whole.legend(ncols=4, loc="upper center", fontsize="small", columnspacing=1)


@figure
def distances(solution: Student, data: Datasets, fig: Figure) -> None:
    """The points at distance 1 from the origin, under three Minkowski distances."""
    fig.set_size_inches(9, 3)
    angles = np.linspace(0, 2 * np.pi, 121)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    titles = {1: "p = 1: Manhattan", 2: "p = 2: Euclidean", np.inf: "p = ∞: the largest gap"}
    for ax, (p, title) in zip(fig.subplots(1, 3), titles.items(), strict=True):
        lengths = np.array([solution.minkowski_distance(point, np.zeros(2), p) for point in circle])
        ax.fill(*(circle / lengths[:, None]).T, facecolor="#e4eef5", edgecolor="C0", lw=2)
        ax.plot(0, 0, "k*", markersize=10)
        ax.set(title=title, xlabel="feature 0", ylabel="feature 1", aspect="equal")
        ax.set(xlim=(-1.3, 1.3), ylim=(-1.3, 1.3), xticks=[-1, 0, 1], yticks=[-1, 0, 1])


@figure
def smoothing(solution: Student, data: Datasets, fig: Figure) -> None:
    """Regression on a made-up noisy wave, with too few, enough and too many neighbours."""
    fig.set_size_inches(9, 3.2)
    rng = np.random.default_rng(3)
    X, grid = rng.uniform(0, 6.3, (40, 1)), np.linspace(0, 6.3, 400)[:, None]
    y = np.sin(X[:, 0]) + rng.normal(0, 0.3, 40)
    verdicts = {
        1: "k = 1 copies the noise",
        7: "k = 7 follows the wave",
        32: "k = 32 flattens the wave",
    }
    panels = fig.subplots(1, 3, sharey=True)
    for ax, (k, verdict) in zip(panels, verdicts.items(), strict=True):
        ax.scatter(X, y, s=12, label="examples")
        ax.plot(grid, np.sin(grid), "k--", lw=1, label="true curve")
        ax.plot(grid, solution.knn_regress(X, y, grid, k), "C1", label="prediction")
        ax.set(title=verdict, xlabel="x")
    panels[0].set_ylabel("y")
    panels[2].legend(loc="upper right", fontsize="small")


@figure
def concentration(solution: Student, data: Datasets, fig: Figure) -> None:
    """The distances from one random point to 1,000 others, in three numbers of dimensions."""
    fig.set_size_inches(9, 3)
    rng = np.random.default_rng(0)
    panels = fig.subplots(1, 3, sharey=True)
    for ax, d in zip(panels, (2, 20, 200), strict=True):
        X, query = rng.random((1000, d)), rng.random((1, d))
        gaps = solution.pairwise_distances(query, X)[0]
        ax.hist(gaps / gaps.max(), bins=np.linspace(0, 1, 41))
        contrast = solution.relative_contrast(X, query)[0]
        ax.set(title=f"d = {d}: contrast {contrast:.2f}", xlabel="distance / greatest distance")
    panels[0].set_ylabel("number of points")


@figure
def islands(solution: Student, data: Datasets, fig: Figure) -> None:
    """The species' shares on each island, and the VDM between the islands."""
    fig.set_size_inches(9, 3.2)
    birds = data("penguins").complete()
    (values, places), (y, _) = birds.labels("island"), birds.labels("species")
    left, right = fig.subplots(1, 2, width_ratios=[3, 2])
    start = np.zeros(3)
    for label, name in enumerate(SPECIES):
        shares = np.array([np.mean(y[values == island] == label) for island in range(3)])
        left.barh(places, shares, left=start, label=name)
        start += shares
    left.set(xlabel="share of the island's penguins", xlim=(0, 1), ylim=(2.5, -0.5))
    left.legend(ncols=3, loc="lower center", bbox_to_anchor=(0.5, 1))
    table = solution.vdm_table(values, y)
    right.imshow(table, cmap="Blues", vmax=2)
    for a, b in np.ndindex(3, 3):
        right.text(b, a, f"{table[a, b]:.2f}", ha="center", va="center")
    right.set_xticks(range(3), places)
    right.set_yticks(range(3), places)
    right.set_title("VDM, with p = 2")
