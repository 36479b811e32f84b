"""Lab: the shapes of the losses, and what they do to a fitted line."""

import numpy as np

from autograder.lab import Datasets, Figure, Student, figure


@figure
def loss_curves(student: Student, data: Datasets, fig: Figure) -> None:
    """Your losses, against the error and against the margin.

    Squared and exponential loss grow ever steeper, so the worst examples dominate them.
    The logistic loss dips below the 0-1 loss just left of zero: with natural logarithms
    it is not an upper bound.
    """
    grid = np.linspace(-3, 3, 301)
    zeros, ones = np.zeros_like(grid), np.ones_like(grid)
    left, right = fig.subplots(1, 2)
    for name in ("squared", "absolute", "huber"):
        left.plot(grid, getattr(student, f"{name}_loss")(zeros, grid)[0], label=name)
    left.plot(grid, student.quantile_loss(zeros, grid, 0.9)[0], label="quantile, tau = 0.9")
    for name in ("hinge", "squared_hinge", "exponential", "logistic"):
        right.plot(grid, getattr(student, f"{name}_loss")(ones, grid)[0], label=name)
    wrong = student.zero_one_loss(ones.astype(int), np.where(grid >= 0, 1, -1))
    right.plot(grid, wrong, color="black", label="0-1")
    for ax, label in ((left, "prediction - target"), (right, "margin")):
        ax.set(xlabel=label, ylabel="loss", ylim=(-0.1, 4))
        ax.legend()


@figure
def one_outlier(student: Student, data: Datasets, fig: Figure) -> None:
    """One outlier's pull.

    Of 20 penguins, we made the mass of the one with the longest flippers ten times too large,
    as a slipped decimal point would. Under squared loss it drags the whole line. Under
    absolute and Huber loss its pull is bounded, and the lines stay with the other 19.
    """
    penguins = data("penguins").complete()
    flippers, y = penguins["flipper_length_mm"][::17], penguins["body_mass_g"][::17] / 1000
    x = (flippers - flippers.mean()) / flippers.std()
    y[np.argmax(x)] *= 10
    whole, near = fig.subplots(1, 2)
    ends = np.array([x.min(), x.max()])
    for name in ("squared", "absolute", "huber"):
        w = student.fit_linear(getattr(student, f"{name}_loss"), x[:, None], y, 0.05, 300)
        for ax in (whole, near):
            ax.plot(ends, w[0] + w[1] * ends, label=name)
    for ax in (whole, near):
        ax.scatter(x, y, s=12, color="black")
        ax.set(xlabel="flipper length (standardised)", ylabel="body mass (kg)")
    near.set(ylim=(2, 8), title="close up")
    whole.legend()


@figure
def quantile_lines(student: Student, data: Datasets, fig: Figure) -> None:
    """One model, three quantiles.

    Only tau differs between these fits. Each line has about a share tau of the penguins below
    it, so the outer two form a prediction interval, with no assumption of normal noise.
    """
    penguins = data("penguins").complete()
    flippers, y = penguins["flipper_length_mm"], penguins["body_mass_g"] / 1000
    x = (flippers - flippers.mean()) / flippers.std()
    ax = fig.subplots()
    ax.scatter(flippers, y, s=8, color="grey")
    for tau in (0.9, 0.5, 0.1):
        w = student.fit_linear(
            lambda y, pred, tau=tau: student.quantile_loss(y, pred, tau), x[:, None], y, 0.4, 200
        )
        fitted = w[0] + w[1] * x
        ax.plot(flippers, fitted, label=f"tau = {tau}: {np.mean(y < fitted):.0%} below")
    ax.set(xlabel="flipper length (mm)", ylabel="body mass (kg)")
    ax.legend()
