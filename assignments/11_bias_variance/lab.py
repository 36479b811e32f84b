"""Lab: the U curve on a made-up wave, and learning curves on real data."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from autograder.lab import Datasets, Figure, Student, figure

X_TRAIN, GRID, SIGMA = np.linspace(-1, 1, 15), np.linspace(-1, 1, 80), 0.4


def wave(x: NDArray[Any]) -> NDArray[Any]:
    return np.sin(np.pi * x)


@figure
def many_models(student: Student, data: Datasets, fig: Figure) -> None:
    """Thirty fits to a simulated wave, at three degrees.

    The lines agree with each other but miss the wave: that is bias. The fits of degree 10 are
    right on average, but each chases its own noise: that is variance.
    """
    targets = student.noisy_targets(wave(X_TRAIN), SIGMA, 30, np.random.default_rng(0))
    axes = fig.subplots(1, 3, sharey=True)
    for ax, degree in zip(axes, (1, 3, 10), strict=True):
        predictions = np.asarray(student.many_fits(X_TRAIN, targets, degree, GRID))
        ax.plot(GRID, predictions.T, color="C0", alpha=0.2, linewidth=1)
        ax.plot(GRID, predictions.mean(axis=0), color="C1", label="average fit")
        ax.plot(GRID, wave(GRID), "k--", label="truth")
        ax.set(title=f"degree {degree}", xlabel="x", ylim=(-2.2, 2.2))
    axes[0].legend()


@figure
def u_curve(student: Student, data: Datasets, fig: Figure) -> None:
    """The U curve.

    Bias falls with the degree and variance rises, while the noise is a floor that no model
    breaks. The wave is an odd function, so each even degree adds variance and removes no bias.
    """
    rng, degrees = np.random.default_rng(0), list(range(11))
    parts = np.array([student.simulate(wave, X_TRAIN, d, GRID, SIGMA, 200, rng) for d in degrees])
    targets = student.noisy_targets(wave(X_TRAIN), SIGMA, 200, rng)
    best = student.best_degree(X_TRAIN, targets, degrees, GRID, wave(GRID))
    ax = fig.subplots()
    ax.plot(degrees, parts, marker=".", label=["squared bias", "variance", "noise"])
    ax.plot(degrees, parts.sum(axis=1), "k-o", label="expected error")
    ax.axvline(best, color="grey", linestyle=":", label="best degree")
    ax.set(xlabel="degree", ylabel="squared error", xticks=degrees)
    ax.legend()


@figure
def learning_curves(student: Student, data: Datasets, fig: Figure) -> None:
    """Will more data help? Monthly CO2 against time.

    The line's two errors level off above the goal (dashed): more data cannot cure its bias.
    Degree 8 starts with a wide gap, which more data closes. No polynomial here can follow the
    seasons, so they act as noise. The last panel is the model that validation chooses.
    """
    co2 = data("co2").complete()
    order = np.random.default_rng(0).permutation(len(co2["co2"]))
    years = (co2["year"] + (co2["month"] - 0.5) / 12)[order]
    x, y = (years - 1980) / 22, co2["co2"][order]
    split, goal, sizes = (x[:300], y[:300], x[300:], y[300:]), 6.0, list(range(15, 301, 5))
    *panels, last = fig.subplots(1, 3)
    for ax, degree in zip(panels, (1, 8), strict=True):
        training, validation = student.learning_curve(*split, degree, sizes)
        ax.plot(sizes, training, label="training")
        ax.plot(sizes, validation, label="validation")
        ax.axhline(goal, color="black", linestyle="--")
        verdict = student.diagnose(training[-1], validation[-1], goal)
        ax.set(title=f"degree {degree}: {verdict}", xlabel="training examples", ylim=(0, 16))
    panels[0].set(ylabel="mean squared error")
    panels[0].legend()
    w, verdict = student.select_model(*split, 8, goal)
    last.scatter(years, y, s=3, color="grey")
    last.plot(1980 + 22 * GRID, student.predict_polynomial(GRID, np.asarray(w)))
    last.set(title=f"degree {len(w) - 1}: {verdict}", xlabel="year", ylabel="CO2 (ppm)")
