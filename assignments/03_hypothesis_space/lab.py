"""Lab: a version space shrinking, and the lunch that nobody gets for free."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from autograder.lab import Datasets, Figure, Student, figure

Array = NDArray[Any]
SEEN = [0, 3, 5]  # The instances, of 0 to 7, whose labels the learners are shown.


def commoner_label(X: Array, y: Array, X_new: Array) -> Array:
    return np.full(len(X_new), int(np.mean(y) > 0.5))


def rarer_label(X: Array, y: Array, X_new: Array) -> Array:
    return 1 - commoner_label(X, y, X_new)


@figure
def shrinking(student: Student, data: Datasets, fig: Figure) -> None:
    """A version space shrinking, in four orders of the examples.

    Predict: five attributes give 325 hypotheses. At most how many of them can survive a single
    positive example?

    Each penguin is described by its island, its sex, and whether its bill is long, its bill is
    deep and its flippers are long. On the left the concept is a made-up conjunction, which is
    never struck out. On the right it is "is a Chinstrap", which no conjunction fits exactly, so
    sooner or later nothing is left. The first positive example (a dot) leaves at most 32.
    """
    penguins = data("penguins").complete()
    measures = penguins.matrix("bill_length_mm", "bill_depth_mm", "flipper_length_mm")
    large = measures > np.median(measures, axis=0)
    X = np.column_stack([penguins.labels("island")[0], penguins.labels("sex")[0], large])
    concepts = {
        "on Dream island, with a deep bill": (X[:, 0] == 1) & (X[:, 3] == 1),
        "is a Chinstrap": penguins["species"] == "Chinstrap",
    }
    counts = [*range(13), 16, 24, 40, 80, 160, len(X)]
    for ax, (name, concept) in zip(fig.subplots(1, 2, sharey=True), concepts.items(), strict=True):
        for seed in range(4):
            rows = np.random.default_rng(seed).permutation(len(X))
            seen, y = X[rows], concept[rows].astype(int)
            left = [len(student.version_space(seen[:n], y[:n], (3, 2, 2, 2, 2))) for n in counts]
            ax.plot(counts, left, marker="o", markevery=[int(y.argmax()) + 1])
        ax.set_xscale("symlog", linthresh=10, linscale=1.5)
        ax.set_yscale("symlog", linthresh=1, linscale=0.4)
        ax.set(title=name, xlabel="examples seen", xlim=(0, len(X)), ylim=(-0.2, 500))
    fig.axes[0].set_ylabel("hypotheses left")


@figure
def no_free_lunch(student: Student, data: Datasets, fig: Figure) -> None:
    """A sensible learner and a perverse one, on every concept over eight instances.

    Predict: one learner predicts the commoner training label everywhere, and the other the rarer.
    Which has the lower mean error on unseen instances, over all 256 concepts?

    Over all concepts their errors are spread alike, with the same mean. Over the conjunctions
    alone, most of which call few instances positive, the sensible one wins: its bias suits those
    concepts.

    Try: add 1 and 6 to `SEEN`. Work out the new mean of the left panel before you run the lab.
    """
    instances = np.indices((2, 2, 2)).reshape(3, -1).T
    train, p = np.array(SEEN), np.full(8, 1 / 8)
    conjunctions = {tuple(student.covers(h, instances)) for h in student.all_hypotheses((2, 2, 2))}
    simple = np.array([tuple(target) in conjunctions for target in student.all_targets(8)])
    left, right = fig.subplots(1, 2)
    learners = [("commoner label", commoner_label, -0.025), ("rarer label", rarer_label, 0.025)]
    for name, learner, shift in learners:
        errors = np.asarray(student.no_free_lunch(learner, instances, train, p))
        for ax, chosen in [(left, errors), (right, errors[simple])]:
            levels, counts = np.unique(chosen.round(6), return_counts=True)
            label = f"{name}: mean {chosen.mean():.3f}"
            ax.bar(levels + shift, counts, 0.05, label=label)
    for ax, title in [(left, "all concepts"), (right, "conjunctions only")]:
        ax.set(title=title, xlabel="off-training-set error", ylabel="concepts")
        ax.margins(y=0.3)
        ax.legend()
