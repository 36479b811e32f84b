"""Lab: the shape of penguin data, by kernels and by EM, and a bound that can be tight."""

import numpy as np

from autograder.lab import Datasets, Figure, Student, figure


@figure
def bandwidths(student: Student, data: Datasets, fig: Figure) -> None:
    """Choosing a bandwidth for penguins' body mass.

    A narrow kernel follows every accident of the sample, and a wide one flattens the peak and
    invents penguins of 2 kg. The leave-one-out score is highest between the two.
    """
    X = data("penguins").complete().matrix("body_mass_g")[::3] / 1000
    grid, widths = np.linspace(1.5, 7.5, 300)[:, None], np.geomspace(0.04, 1.5, 15)
    scores = [student.leave_one_out_score(X, h) for h in widths]
    left, right = fig.subplots(1, 2)
    for h in (0.04, widths[np.argmax(scores)], 1.0):
        left.plot(grid, student.kde(X, grid, h), label=f"h = {h:.2f}")
    left.set(xlabel="body mass (kg)", ylabel="density")
    left.legend()
    right.semilogx(widths, scores, marker="o")
    right.set(xlabel="bandwidth h (kg)", ylabel="leave-one-out score")


@figure
def ellipses(student: Student, data: Datasets, fig: Figure) -> None:
    """EM finds the three species without being told them.

    Each ellipse lies two standard deviations from a component's mean, and each penguin is
    coloured by its responsibilities. From three round guesses, the components move and stretch
    to fit the clusters. The mean log-density never falls.
    """
    X = data("penguins").complete().matrix("bill_length_mm", "bill_depth_mm")
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    start = (
        np.full(3, 1 / 3),
        np.array([[-1.0, -1], [1, -1], [0, 1]]),
        np.array([np.eye(2) / 2] * 3),
    )
    colours = np.array([[0, 0.45, 0.7], [0.84, 0.37, 0], [0, 0.62, 0.45]])
    angles = np.linspace(0, 2 * np.pi, 80)
    circle = 2 * np.array([np.cos(angles), np.sin(angles)])
    fig.set_size_inches(9, 7)
    *panels, last = fig.subplots(2, 2).flat
    for ax, steps in zip(panels, (0, 5, 100), strict=True):
        mixture, history = student.fit_gmm(X, start, steps)
        weights, means, covariances = map(np.array, mixture)
        ax.scatter(*X.T, s=8, c=student.e_step(X, weights, means, covariances) @ colours)
        for mean, covariance, colour in zip(means, covariances, colours, strict=True):
            ax.plot(*(mean[:, None] + np.linalg.cholesky(covariance) @ circle), color=colour)
        ax.set(
            title=f"after {len(history) - 1} steps",
            xlabel="bill length (z-score)",
            ylabel="bill depth (z-score)",
        )
    last.plot(history)
    last.set(xlabel="step", ylabel="mean log-density")


@figure
def bound_and_game(student: Student, data: Datasets, fig: Figure) -> None:
    """The ELBO under the evidence, and the generator's two losses.

    Left: the decoder is the identity and x = 2, so ln p(x) is known, and the true posterior has
    mean 1 and variance 0.5. The bound touches the dashed line there and nowhere else. Right: for
    poor fakes, on the far left, the saturating loss is flat and teaches the generator nothing.
    """
    left, right = fig.subplots(1, 2)
    means, X = np.linspace(-0.5, 2.5, 61)[:, None], np.full((61, 1), 2.0)
    # With a linear decoder, the two draws -1 and 1 give the expectation exactly.
    noise = np.array([-np.ones((61, 1)), np.ones((61, 1))])
    for variance in (0.1, 0.5, 2):
        bound = student.elbo(X, means, np.full((61, 1), np.log(variance)), noise, np.copy)
        left.plot(means, bound, label=f"variance {variance}")
    left.axhline(-1 - np.log(4 * np.pi) / 2, color="black", linestyle="--")
    left.set(xlabel="the encoder's mean", ylabel="ELBO")
    left.legend()
    logits = np.linspace(-6, 6, 49)
    for saturating, label in [(False, "-ln D"), (True, "ln(1 - D), saturating")]:
        right.plot(
            logits, [student.generator_loss(np.array([t]), saturating) for t in logits], label=label
        )
    right.set(xlabel="the discriminator's logit for a fake", ylabel="generator's loss")
    right.legend()
