"""The figures of the lesson on loss functions."""

from itertools import combinations

import numpy as np

from autograder.lab import Datasets, Figure, Student, figure


@figure
def nile(solution: Student, data: Datasets, fig: Figure) -> None:
    """A century of the Nile, and the best single forecast under three losses."""
    fig.set_size_inches(9, 3.4)
    years, flow = data("nile").matrix().T
    forecasts = {
        "too low is 9 times as costly": solution.best_constant(flow, "quantile", 0.9),
        "the mean": solution.best_constant(flow, "squared"),
        "too high is 9 times as costly": solution.best_constant(flow, "quantile", 0.1),
    }
    ax = fig.subplots()
    ax.plot(years, flow, "o-", color="grey", markersize=3, lw=0.6)
    for place, (name, level) in enumerate(forecasts.items()):
        ax.plot([years[0], years[-1] + 2], [level, level], f"C{place}")
        ax.text(years[-1] + 3, level, f"{level:.0f}: {name}", color=f"C{place}", va="center")
    ax.set(xlabel="year", ylabel="flow (10⁸ m³)", xticks=range(1880, 1971, 20))


@figure
def regression_losses(solution: Student, data: Datasets, fig: Figure) -> None:
    """Four losses against the error, above their slopes."""
    fig.set_size_inches(9, 4)
    errors = np.linspace(-3, 3, 600)
    targets = np.zeros_like(errors)
    curves = {
        "squared": solution.squared_loss(targets, errors),
        "absolute": solution.absolute_loss(targets, errors),
        "Huber, δ = 1": solution.huber_loss(targets, errors),
        "quantile, τ = 0.9": solution.quantile_loss(targets, errors, 0.9),
    }
    panels = fig.subplots(2, 4, sharex=True, sharey="row")
    for (top, bottom), (name, (values, slopes)) in zip(panels.T, curves.items(), strict=True):
        top.plot(errors, values)
        top.set(title=name, ylim=(-0.2, 4))
        bottom.axhline(0, color="lightgrey", lw=1)
        bottom.plot(errors, slopes, "C1")
        bottom.set(xlabel="error e", ylim=(-3, 3))
    panels[0, 0].set_ylabel("loss")
    panels[1, 0].set_ylabel("slope")


@figure
def surrogates(solution: Student, data: Datasets, fig: Figure) -> None:
    """The losses against the margin, and the score that each one prefers."""
    margins, chances = np.linspace(-2.5, 3, 551), np.linspace(0.02, 0.98, 200)
    left, right = fig.subplots(1, 2)
    left.plot([-2.5, 0, 0, 3], [1, 1, 0, 0], "k", label="0-1")
    styles = {"hinge": "C0-", "squared hinge": "C1--", "exponential": "C2-.", "logistic": "C3-"}
    for label, style in styles.items():
        name = label.replace(" ", "_")
        losses, _ = getattr(solution, f"{name}_loss")(np.ones_like(margins), margins)
        left.plot(margins, losses, style, label=label)
        right.plot(chances, [solution.best_score(p, name) for p in chances], style)
    left.set(xlabel="margin m (negative is wrong)", ylabel="loss", ylim=(-0.1, 4))
    left.set_title("What a margin costs")
    left.legend()
    right.axhline(0, color="lightgrey", lw=1, zorder=0)
    right.set(xlabel="probability p that y = +1", ylabel="best score", ylim=(-3, 3))
    right.set_title("The score of least expected loss")


@figure
def temperature(solution: Student, data: Datasets, fig: Figure) -> None:
    """A teacher's made-up logits, as probabilities at three temperatures."""
    fig.set_size_inches(9, 2.6)
    logits = np.array([6.0, 2.0, -2.0])
    panels = fig.subplots(1, 3, sharey=True)
    for ax, T in zip(panels, (1, 2, 4), strict=True):
        weights = np.exp(logits / T)
        ax.bar_label(ax.bar(["cat", "dog", "lorry"], weights / weights.sum()), fmt="%.3f")
        ax.set(title=f"T = {T}", ylim=(0, 1.12))
    panels[0].set_ylabel("probability")


@figure
def outliers(solution: Student, data: Datasets, fig: Figure) -> None:
    """The exact best lines for made-up data with one wrong target, or one wrong feature."""
    fig.set_size_inches(9, 3.3)
    clean_x = np.linspace(0, 4, 12)
    clean_y = 1 + clean_x + np.random.default_rng(0).normal(0, 0.2, 12)
    strays = {"An outlier in y": (3.5, 20), "An outlier in x": (30, 2)}
    for ax, (title, stray) in zip(fig.subplots(1, 2), strays.items(), strict=True):
        x, y = np.append(clean_x, stray[0]), np.append(clean_y, stray[1])
        # Some line of least absolute loss passes through two of the points.
        lines = [np.polyfit(x[[i, j]], y[[i, j]], 1) for i, j in combinations(range(13), 2)]
        totals = [solution.absolute_loss(y, np.polyval(line, x))[0].sum() for line in lines]
        ends = np.array([0, x.max()])
        ax.plot(ends, np.polyval(np.polyfit(x, y, 1), ends), label="squared loss")
        ax.plot(ends, np.polyval(lines[np.argmin(totals)], ends), "--", label="absolute loss")
        ax.scatter(x, y, s=14, color="black")
        ax.scatter(*stray, s=110, facecolors="none", edgecolors="black", label="the outlier")
        ax.set(title=title, xlabel="x", ylabel="y")
        ax.legend()
