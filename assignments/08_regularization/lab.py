"""Lab: the shapes of the penalties, overfitting and its cures, and a deep stack of layers."""

import numpy as np

from autograder.lab import Datasets, Figure, Student, figure

LAM = 0.02
KEEP = 0.7


@figure
def penalty_contours(student: Student, data: Datasets, fig: Figure) -> None:
    """Contours of your three penalties.

    Each ring joins weights of equal penalty. Those of L2 are circles. Those of L1 and the elastic
    net have corners on the axes, where one weight is exactly 0. The lesson shows why such corners
    lead to sparse solutions.
    """
    grid = np.linspace(-1, 1, 21)
    for ax, name in zip(fig.subplots(1, 3), ("l2", "elastic_net", "l1"), strict=True):
        penalty = getattr(student, f"{name}_penalty")
        values = [[penalty(np.array([0, a, b]), 1.0)[0] for a in grid] for b in grid]
        ax.contour(grid, grid, values, levels=values[10][0] * np.array([0.2, 0.5, 0.9]))
        ax.set(title=name, xlabel="w[1]", ylabel="w[2]", aspect="equal")


@figure
def overfitting(student: Student, data: Datasets, fig: Figure) -> None:
    """Overfitting, with and without regularisation.

    The 20 points are made up: the dashed curve plus noise. The model adds up 30 bell-shaped bumps
    along the x axis, with a weight for each, so plain descent can chase the noise. A penalty, or
    stopping early, stays nearer to the true curve. Each title gives the mean squared distance
    from it.

    Try: set `LAM` to 0.002, and then to 0.2. Why does the middle panel's error rise both times?
    """
    rng = np.random.default_rng(2)
    grid, x, x_val = np.linspace(0, 6, 200), np.linspace(0, 6, 20), rng.uniform(0, 6, 30)
    y, y_val = (np.sin(v) + rng.normal(0, 0.4, len(v)) for v in (x, x_val))
    bumps, X, X_val = (
        np.exp(-(np.subtract.outer(v, np.linspace(0, 6, 30)) ** 2) / 0.25) for v in (grid, x, x_val)
    )
    cures: dict[str, dict[str, float]] = {
        "none": {},
        "elastic net": {"lam": LAM, "alpha": 0.1},
        "early stop": {"patience": 10},
    }
    for ax, (name, cure) in zip(fig.subplots(1, 3, sharey=True), cures.items(), strict=True):
        w = student.fit_regularized(X, y, X_val, y_val, np.full(31, 0.01), 1.0, 3000, **cure)
        fitted = w[0] + bumps @ w[1:]
        ax.plot(grid, fitted, label="fit")
        ax.plot(grid, np.sin(grid), color="grey", linestyle="--", label="truth")
        ax.scatter(x, y, s=12, color="black")
        ax.set(title=f"{name}: error {np.mean((fitted - np.sin(grid)) ** 2):.3f}", xlabel="x")
    fig.axes[0].set_ylabel("y")
    fig.axes[0].legend(loc="lower left")


@figure
def digits_in_training(student: Student, data: Datasets, fig: Figure) -> None:
    """What a model sees under dropout and mixup.

    Dropout hides different pixels in each image, so no single one can be relied on. Mixup shows
    blends of two digits, and asks for the same blend of their labels.

    Try: lower `KEEP` until you can no longer read the digits in the middle row.
    """
    rng = np.random.default_rng(0)
    X, y = data("digits").matrix()[:7, :64], np.arange(7)
    dropped, _ = student.dropout(X, KEEP, rng)
    blends, targets = student.mixup(X, y, 10, np.roll(y, 3), np.linspace(0.9, 0.6, 7))
    axes = fig.subplots(3, 7, subplot_kw={"xticks": [], "yticks": []})
    for row, name, images in zip(
        axes, ("plain", "dropout", "mixup"), (X, dropped, blends), strict=True
    ):
        row[0].set(ylabel=name)
        for ax, image in zip(row, images, strict=True):
            ax.imshow(np.reshape(image, (8, 8)), cmap="gray_r")
    for ax, target in zip(axes[2], targets, strict=True):
        ax.set(xlabel="\n".join(f"{target[c]:.0%} of {c}" for c in np.flatnonzero(target)))


@figure
def deep_stack(student: Student, data: Datasets, fig: Figure) -> None:
    """Digits through 15 random linear layers.

    Predict: each unit adds up 64 values, each times a random weight of standard deviation 0.05.
    Will the values grow or shrink from layer to layer? What if it is 0.3?

    Each layer multiplies the spread of its values by about the same factor, the size of the
    weights times the root of 64, so they vanish or explode. With batch normalisation after each
    layer, the spread stays at 1 for both sizes.
    """
    ax = fig.subplots()
    for size, normalise, style in [
        (0.05, False, "-"),
        (0.3, False, "-"),
        (0.05, True, "-"),
        (0.3, True, "--"),
    ]:
        rng, Z, spreads = np.random.default_rng(0), data("digits").matrix()[:100, :64], []
        for _ in range(15):
            Z = Z @ rng.normal(0, size, (64, 64))
            if normalise:
                Z = student.batch_norm_forward(Z, np.ones(64), np.zeros(64))
            spreads.append(np.std(Z))
        label = f"weights of size {size}, normalised" if normalise else f"weights of size {size}"
        ax.semilogy(range(1, 16), spreads, style, label=label)
    ax.set(xlabel="layer", ylabel="standard deviation")
    ax.legend()
