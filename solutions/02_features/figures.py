"""The figures of the lesson on features and labels."""

import numpy as np

from autograder.lab import Datasets, Figure, Student, figure


@figure
def units(solution: Student, data: Datasets, fig: Figure) -> None:
    """One penguin's ten nearest neighbours, before and after standardising."""
    birds = data("penguins").complete()
    X, (y, names) = birds.matrix("body_mass_g", "bill_length_mm"), birds.labels("species")
    chosen = np.flatnonzero((X[:, 0] == 3700) & (y == names.index("Chinstrap")))[0]
    views = {"In grams and millimetres": X, "After standardising": solution.z_score(X, X)}
    panels = fig.subplots(1, 2, sharey=True)
    for ax, (title, points) in zip(panels, views.items(), strict=True):
        near = np.linalg.norm(points - points[chosen], axis=1).argsort(kind="stable")[1:11]
        for label, name in enumerate(names):
            ax.scatter(*X[y == label].T, s=10, alpha=0.6, label=name)
        ax.scatter(*X[near].T, s=55, facecolors="none", edgecolors="k", label="the ten nearest")
        ax.plot(*X[chosen], "k*", markersize=11, label="our bird")
        ax.set_title(f"{title}: {np.sum(y[near] == y[chosen])} of 10 are Chinstraps")
        ax.set_xlabel("mass (g)")
    panels[0].set_ylabel("bill length (mm)")
    fig.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=5)


@figure
def correlations(solution: Student, data: Datasets, fig: Figure) -> None:
    """Four made-up clouds, with their correlations."""
    fig.set_size_inches(9, 2.6)
    x = np.linspace(-1, 1, 120)
    noise = np.random.default_rng(2).normal(size=120)
    clouds = {"rising": x + 0.2 * noise, "falling": noise * 0.7 - x, "unrelated": noise}
    clouds |= {"a parabola": x**2}
    for ax, (name, y) in zip(fig.subplots(1, 4), clouds.items(), strict=True):
        rho = solution.correlation_matrix(np.column_stack([x, y]))[0, 1]
        ax.scatter(x, y, s=7)
        ax.set(title=f"{name}: ρ = {rho:z.2f}", xticks=[], yticks=[])
        ax.set(xlabel="feature j", ylabel="feature k")


@figure
def lifting(solution: Student, data: Datasets, fig: Figure) -> None:
    """Made-up classes that one cut cannot part until the square is added."""
    fig.set_size_inches(9, 3)
    X = np.array([[-3], [-2.5], [-2], [-1], [-0.5], [0], [0.5], [1], [2], [2.5], [3]])
    lifted = solution.quadratic_features(X)
    middle = np.abs(X[:, 0]) < 1.5
    line, plane = fig.subplots(1, 2)
    for rows, marker, name in ((middle, "o", "comfortable"), (~middle, "s", "uncomfortable")):
        line.scatter(X[rows, 0], np.zeros(rows.sum()), marker=marker, label=name)
        plane.scatter(*lifted[rows].T, marker=marker)
    line.set(
        title="One feature: no single cut works", xlabel="x: how much warmer than usual", yticks=[]
    )
    line.spines["left"].set_visible(False)
    line.legend(loc="upper center", ncols=2)
    plane.axhline(2.5, color="black", linestyle="--")
    plane.set(title="With its square: a straight line works", xlabel="x", ylabel="x²")


@figure
def shift(solution: Student, data: Datasets, fig: Figure) -> None:
    """The mix of species in 2007, in 2008, and on one island."""
    fig.set_size_inches(9, 2.9)
    birds = data("penguins").complete()
    y, names = birds.labels("species")
    train = y[birds["year"] == 2007]
    groups = {"2008": y[birds["year"] == 2008], "Dream island": y[birds["island"] == "Dream"]}
    panels = fig.subplots(1, 2, sharey=True)
    for ax, (name, new) in zip(panels, groups.items(), strict=True):
        for labels, offset, legend in ((train, -0.2, "training: 2007"), (new, 0.2, f"new: {name}")):
            shares = np.bincount(labels, minlength=3) / len(labels)
            ax.bar(np.arange(3) + offset, shares, 0.4, label=legend)
        ax.set_xticks(range(3), names)
        ax.set(title=f"KL = {solution.category_shift(train, new):.3f}", ylim=(0, 0.72))
        ax.legend(loc="upper center", ncols=2)
    panels[0].set_ylabel("share of the birds")
