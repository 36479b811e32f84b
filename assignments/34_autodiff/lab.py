"""Lab: checking a gradient, learning two spirals, and fooling a network."""

from itertools import pairwise
from typing import Any

import numpy as np

from autograder.lab import Datasets, Figure, Student, figure

SPIRAL_SIZES = [[2, 2], [2, 24, 2], [2, 24, 24, 24, 2]]
NUDGE = 0.1


def starting_point(sizes: list[int], rng: np.random.Generator) -> dict[str, Any]:
    """Small random parameters, under the names that network_tape uses."""
    parameters = {}
    for i, (inputs, outputs) in enumerate(pairwise(sizes)):
        parameters[f"W{i}"] = rng.uniform(-2, 2, (inputs, outputs)) / np.sqrt(inputs)
        parameters[f"b{i}"] = rng.uniform(-0.5, 0.5, outputs)
    return parameters


def labelled(X: Any, labels: Any, classes: int) -> dict[str, Any]:
    return {"X": X, "Y": np.eye(classes)[labels]}


def guesses(student: Student, tape: Any, inputs: dict[str, Any]) -> Any:
    return np.argmax(student.forward_sweep(tape, inputs)["scores"], axis=1)


def spirals(n: int, rng: np.random.Generator) -> tuple[Any, Any]:
    """Made-up points on two arms that wind around each other, and the arm of each."""
    labels, radius = np.arange(n) % 2, rng.uniform(0.3, 2, n)
    angle = 4.5 * radius + np.pi * labels
    X = np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
    return X + rng.normal(0, 0.06, X.shape), labels


@figure
def checking(student: Student, data: Datasets, fig: Figure) -> None:
    """Your gradient, put to the test.

    Predict: does the measured slope keep getting better as the step gets smaller?

    The reverse sweep finds the gradient of a tanh network, and your check compares it with a
    measured slope. A large step is misled by the cost's curvature, and a tiny one by rounding.
    Between them, the two agree to about ten digits. If the gradient of just one bias vector is
    1% too large, no step makes them agree nearly so well.
    """
    rng = np.random.default_rng(0)
    tape, parameters = student.network_tape(3, "tanh"), starting_point([2, 8, 8, 2], rng)
    inputs = parameters | labelled(*spirals(20, rng), 2)
    direction = {name: rng.normal(size=value.shape) for name, value in parameters.items()}
    _, gradients = student.reverse_sweep(tape, inputs)
    spoilt = gradients | {"b1": 1.01 * np.array(gradients["b1"])}
    steps = np.logspace(-13, -1, 25)
    ax = fig.subplots()
    for claimed, style, label in [(gradients, "o-", "yours"), (spoilt, "--", "b1's is 1% off")]:
        slopes = [student.directional_check(tape, inputs, claimed, direction, s) for s in steps]
        measured, predicted = np.transpose(slopes)
        ax.loglog(steps, abs(measured / predicted - 1), style, label=label)
    ax.set(xlabel="step", ylabel="relative error")
    ax.legend(title="gradient")


@figure
def two_spirals(student: Student, data: Datasets, fig: Figure) -> None:
    """Three networks, and no gradient derived for any of them.

    Each gets the same 1,500 batches from 400 made-up points, and is tested on 1,000 new ones.
    With one layer the model is linear, and can only draw a straight line. Hidden layers bend the
    boundary until it follows the arms.

    Try: change `SPIRAL_SIZES`. How few units will do in one hidden layer, and how few in each of
    three?
    """
    fig.set_size_inches(9, 3.5)
    rng = np.random.default_rng(0)
    (X, labels), (X_new, labels_new) = spirals(400, rng), spirals(1000, rng)
    batches = [labelled(X[rows], labels[rows], 2) for rows in rng.integers(400, size=(1500, 32))]
    grid = np.mgrid[-2.2:2.2:60j, -2.2:2.2:60j]
    # The tape wants labels for the grid too, but the scores do not depend on them.
    everywhere = {"X": grid.reshape(2, -1).T, "Y": np.zeros((3600, 2))}
    for i, sizes in enumerate(SPIRAL_SIZES, start=1):
        tape = student.network_tape(len(sizes) - 1, "tanh")
        trained, _ = student.train_tape(tape, starting_point(sizes, rng), batches, 0.2)
        right = guesses(student, tape, trained | labelled(X_new, labels_new, 2)) == labels_new
        regions = guesses(student, tape, trained | everywhere).reshape(60, 60)
        ax = fig.add_subplot(1, len(SPIRAL_SIZES), i)
        ax.contourf(*grid, regions, [-1, 0.5, 2], colors=["#cce3f0", "#f7dfcc"])
        for arm, marker in enumerate("o^"):
            ax.scatter(X[labels == arm, 0], X[labels == arm, 1], s=7, marker=marker)
        ax.set(title=f"{sizes}\n{right.mean():.0%} right on new points", aspect="equal")
        ax.set_axis_off()


@figure
def fooling(student: Student, data: Datasets, fig: Figure) -> None:
    """The gradient with respect to the picture.

    Predict: a network reads 597 new digits. Then each pixel is made lighter or darker by a tenth
    of the way from white to black. How many more digits does it get wrong?

    That depends on who chooses the changes. Random ones hardly matter. But your reverse sweep
    also gives the gradient for X, which says which way each pixel should go to raise the cost.
    Changes of the same size in those directions make the network misread nearly half of the
    digits. Such pictures are called adversarial examples. The number above each picture is what
    the network reads.

    Try: change `NUDGE`. How large must random changes be to do the same harm?
    """
    fig.set_size_inches(9, 4.4)
    rng = np.random.default_rng(0)
    table = rng.permutation(data("digits").matrix())
    X, labels = table[:, :64] / 16, table[:, 64].astype(int)
    batches = [labelled(X[rows], labels[rows], 10) for rows in rng.integers(1200, size=(600, 32))]
    tape = student.network_tape(2, "relu")
    trained, _ = student.train_tape(tape, starting_point([64, 32, 10], rng), batches, 0.3)
    X, labels = X[1200:], labels[1200:]
    _, gradients = student.reverse_sweep(tape, trained | labelled(X, labels, 10))
    changes = {
        "Unchanged": 0,
        "Changed at random": rng.choice([-1, 1], X.shape),
        "Changed along the gradient": np.sign(gradients["X"]),
    }
    rows: Any = fig.subfigures(3)
    for row, (name, signs) in zip(rows, changes.items(), strict=True):
        pictures = np.clip(X + NUDGE * signs, 0, 1)
        read = guesses(student, tape, trained | labelled(pictures, labels, 10))
        row.suptitle(f"{name}: {np.mean(read == labels):.0%} right")
        for i, ax in enumerate(row.subplots(1, 10)):
            ax.imshow(pictures[i].reshape(8, 8), cmap="gray_r", vmin=0, vmax=1)
            right = read[i] == labels[i]
            title, colour = (f"{read[i]}", "C0") if right else (f"{read[i]} (wrong)", "C1")
            ax.set_title(title, color=colour, size=9)
            ax.set_axis_off()
