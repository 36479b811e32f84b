"""The figures of the lesson on linear classification."""

import numpy as np
from matplotlib.colors import ListedColormap

from autograder.lab import Datasets, Figure, Student, figure

# The four points that the lesson fits by hand.
X_SMALL = np.array([[0.0], [1.0], [2.0], [3.0]])
Y_SMALL = np.array([0, 1, 0, 1])


@figure
def bills(solution: Student, data: Datasets, fig: Figure) -> None:
    """Two species by their bills, with lines of equal probability."""
    birds = data("penguins").complete()
    X, (y, _) = birds.matrix("bill_length_mm", "bill_depth_mm"), birds.labels("species")
    X, y, names = X[y < 2], y[y < 2], ["Adelie", "Chinstrap"]
    w = solution.fit_logistic(X, y)
    ax = fig.subplots()
    for label, marker in enumerate("os"):
        ax.scatter(X[y == label, 0], X[y == label, 1], s=12, marker=marker, label=names[label])
    depths = np.array([15.0, 22.0])
    for p, style in ((0.05, "k:"), (0.5, "k-"), (0.95, "k:")):
        lengths = (solution.logit(np.array(p)) - w[0] - w[2] * depths) / w[1]
        ax.plot(lengths, depths, style)
        ax.text(lengths[1], 22.1, f"{p:.0%}", ha="center")
    right = np.sum((solution.sign_rule(X, w) == 1) == y)
    ax.set(title=f"The chance of a Chinstrap. The solid line gets {right} of {len(y)} birds right")
    ax.set(xlabel="bill length (mm)", ylabel="bill depth (mm)", ylim=(15, 22.6))
    ax.legend(loc="lower right")


@figure
def sigmoid(solution: Student, data: Datasets, fig: Figure) -> None:
    """The step and the sigmoid, and what one example costs."""
    fig.set_size_inches(9, 3.2)
    z = np.linspace(-6, 6, 241)
    p = solution.sigmoid(z)
    left, right = fig.subplots(1, 2)
    left.plot(z, solution.unit_step(z), color="grey", label="unit step")
    left.plot(z, p, label="sigmoid")
    left.plot(z, solution.sigmoid_slope(z), "--", label="slope of the sigmoid")
    left.set(xlabel="score z", ylabel="value", title="From a score to a probability")
    left.legend(loc="upper left")
    right.plot(z, -np.log(p), "C2", label="if the label is 1")
    right.plot(z, -np.log(1 - p), "C3--", label="if the label is 0")
    right.set(xlabel="score z", ylabel="−ln P(label)", title="What one example costs")
    right.legend(loc="upper center")


@figure
def newton(solution: Student, data: Datasets, fig: Figure) -> None:
    """Newton's method and gradient descent on the cost of the four points."""
    fig.set_size_inches(9, 3.5)
    biases, slopes = np.linspace(-2.4, 0.6, 30), np.linspace(-0.3, 1.6, 30)
    costs = [
        [-solution.log_likelihood(X_SMALL, Y_SMALL, np.array([b, s])) / 4 for b in biases]
        for s in slopes
    ]
    jumps, steps = [np.zeros(2)], [np.zeros(2)]
    for _ in range(3):
        jumps.append(solution.newton_step(X_SMALL, Y_SMALL, jumps[-1]))
    for _ in range(20):
        steps.append(steps[-1] - solution.logistic_gradient(X_SMALL, Y_SMALL, steps[-1]))
    left, right = fig.subplots(1, 2)
    left.contour(biases, slopes, costs, [0.59, 0.6, 0.62, 0.65, 0.7, 0.8, 1], colors="lightgrey")
    left.plot(*np.transpose(steps), "o-", markersize=3, lw=1, label="20 gradient steps, η = 1")
    left.plot(*np.transpose(jumps), "s-", markersize=5, lw=1, label="3 Newton steps")
    left.annotate("start", (0, 0), (0.08, -0.1))
    left.set(xlabel="bias $w_0$", ylabel="weight $w_1$", title="Contours of the cost")
    left.legend(loc="upper right")
    x = np.linspace(-2, 5, 100)
    right.plot(x, solution.sigmoid(jumps[-1][0] + jumps[-1][1] * x), "C1", label="P(1 | x)")
    right.scatter(X_SMALL, Y_SMALL, color="black", label="examples")
    right.axvline(1.5, color="grey", linestyle=":", label="boundary")
    right.set(xlabel="x", ylabel="label, or probability", title="The fitted model")
    right.legend(loc="lower right")


@figure
def discriminant(solution: Student, data: Datasets, fig: Figure) -> None:
    """Made-up classes projected on the line through their means, and on Fisher's direction."""
    fig.set_size_inches(9, 4)
    y = np.repeat([0, 1], 40)
    X = np.random.default_rng(3).multivariate_normal(
        [0, 0], [[1, 0.9], [0.9, 1]], 80, method="eigh"
    )
    X[:, 0] += 2 * y - 1
    between = X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0)
    directions = {
        "Along the gap between the means": between / np.linalg.norm(between),
        "Along Fisher's direction": solution.fit_lda(X, y)[1:],
    }
    for ax, (title, v) in zip(fig.subplots(1, 2), directions.items(), strict=True):
        origin = 4.2 * np.array([v[1], -v[0]])
        feet = origin + np.outer(X @ v, v)
        ax.axline(tuple(origin), tuple(origin + v), color="black", lw=1)
        for point, foot, label in zip(X, feet, y, strict=True):
            ax.plot(*np.transpose([point, foot]), color=f"C{label}", lw=0.5, alpha=0.3)
        for label in (0, 1):
            ax.scatter(*X[y == label].T, s=10, color=f"C{label}", label=f"class {label}")
            ax.scatter(*feet[y == label].T, s=14, color=f"C{label}", alpha=0.6, zorder=3)
        ax.set(title=title, xlabel="$x_1$", ylabel="$x_2$", xlim=(-5.5, 4.5), ylim=(-5.5, 3.6))
        ax.set_aspect("equal")
        ax.legend(loc="upper left")


@figure
def codes(solution: Student, data: Datasets, fig: Figure) -> None:
    """Three ways to split several classes into two-class problems."""
    fig.set_size_inches(9, 2.6)
    tables = {
        "One-vs-rest": 2 * np.eye(3, dtype=int) - 1,
        "One-vs-one": np.array([[-1, -1, 0], [1, 0, -1], [0, 1, 1]]),
        "A longer code, for four classes": np.array(
            [
                [1, 1, 1, 1, 1, 1, 1],
                [-1, -1, -1, -1, 1, 1, 1],
                [-1, -1, 1, 1, -1, -1, 1],
                [-1, 1, -1, 1, -1, 1, -1],
            ]
        ),
    }
    shading = ListedColormap(["#cfe4f3", "#f2f2f2", "#f0a872"])
    panels = fig.subplots(1, 3, width_ratios=[3, 3, 7], gridspec_kw={"wspace": 0.06})
    for ax, (title, code) in zip(panels, tables.items(), strict=True):
        ax.pcolormesh(code, cmap=shading, vmin=-1, vmax=1, edgecolors="white", lw=2)
        for (row, column), mark in np.ndenumerate(code):
            text = ("−1", "0", "+1")[mark + 1]
            ax.text(column + 0.5, row + 0.5, text, ha="center", va="center", size=11)
        ax.set_xticks(np.arange(code.shape[1]) + 0.5, map(str, range(code.shape[1])))
        ax.set_yticks(np.arange(len(code)) + 0.5, [f"class {c}" for c in range(len(code))])
        ax.set(title=title, xlabel="classifier", ylim=(len(code), 0))
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
