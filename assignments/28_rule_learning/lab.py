"""Lab: a field guide to penguins, written by your rule learner."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from autograder.lab import Datasets, Figure, Student, figure

Array = NDArray[Any]

MAX_LENGTH = 2
FLIPPED_SHARE = 0.2

SPECIES = ["Adelie", "Chinstrap", "Gentoo"]
MEASURES = {
    "bill_length_mm": ["short bill", "medium bill", "long bill"],
    "bill_depth_mm": ["shallow bill", "medium-deep bill", "deep bill"],
    "flipper_length_mm": ["short flippers", "medium flippers", "long flippers"],
    "body_mass_g": ["light", "medium weight", "heavy"],
}


def categories(data: Datasets) -> tuple[Array, list[list[str]]]:
    """Each measure cut into thirds, then island and sex; and the words for each category."""
    penguins = data("penguins").complete()
    thirds = [np.digitize(x, np.quantile(x, [1 / 3, 2 / 3])) for x in penguins.matrix(*MEASURES).T]
    (island, islands), (sex, sexes) = penguins.labels("island"), penguins.labels("sex")
    words = [*MEASURES.values(), [f"on {name}" for name in islands], sexes]
    return np.column_stack([*thirds, island, sex]), words


def all_of(conditions: list[str]) -> str:
    if len(conditions) < 2:
        return "".join(conditions)
    return f"{conditions[0]} and {all_of(conditions[1:])}"


@figure
def field_guide(student: Student, data: Datasets, fig: Figure) -> None:
    """Your decision list for the penguins, learned from half of them.

    Read from the top, and stop at the first line that fits. The bars show the birds of the other
    half that each line decides. Chinstraps are rarest and come first. Adelies are commonest, and
    need no rule at all.

    Try: set `MAX_LENGTH`, the most conditions in a rule, to 1 and then to 4. Does a longer guide
    name more of the unseen birds correctly?
    """
    X, words = categories(data)
    y, _ = data("penguins").complete().labels("species")
    train = np.random.default_rng(0).random(len(y)) < 0.5
    entries, default = student.learn_decision_list(X[train], y[train], 3, MAX_LENGTH)
    X, y = X[~train], y[~train]
    # With each rule's position for its label, the list tells which line decides.
    numbered = [(rule, line) for line, (rule, _) in enumerate(entries)]
    lines = np.asarray(student.predict_decision_list(numbered, len(entries), X), dtype=int)
    texts = [
        f"if {all_of([words[int(j)][int(v)] for j, v in rule])}: {SPECIES[int(label)]}"
        for rule, label in entries
    ]
    texts.append(f"otherwise: {SPECIES[int(default)]}")
    ax = fig.subplots()
    start = np.zeros(len(texts))
    for label, name in enumerate(SPECIES):
        counts = np.bincount(lines[y == label], minlength=len(texts))
        ax.barh(range(len(texts)), counts, left=start, label=name)
        start += counts
    right = np.mean(student.predict_decision_list(entries, default, X) == y)
    ax.set_yticks(range(len(texts)), texts)
    ax.invert_yaxis()
    ax.set(title=f"{right:.0%} right on unseen birds", xlabel="birds, by true species")
    ax.legend()


@figure
def pruning(student: Student, data: Datasets, fig: Figure) -> None:
    """Rules for "is a Gentoo" from noisy labels, before and after reduced-error pruning.

    Predict: on which of the training, validation and test rows will pruning lower the error?

    A fifth of the training and validation labels are flipped on purpose. Sequential covering
    writes extra rules to explain them. Pruning removes some, which costs errors on the training
    rows and saves errors on the others. The test errors are lowest, as no test label is flipped.

    Try: set `FLIPPED_SHARE` to 0. How many rules does a Gentoo need when the labels are right?
    """
    X, _ = categories(data)
    truth = data("penguins").complete()["species"] == "Gentoo"
    rng = np.random.default_rng(0)
    train, val, test = np.array_split(rng.permutation(len(X)), 3)
    flipped = rng.random(len(X)) < FLIPPED_SHARE
    flipped[test] = False
    y = (truth ^ flipped).astype(int)
    full = student.sequential_covering(X[train], y[train], 2, 3)
    sets = {"full": full, "pruned": student.reduced_error_prune(full, X[val], y[val])}
    ax = fig.subplots()
    for shift, (name, rules) in zip((-0.2, 0.2), sets.items(), strict=True):
        wrong = student.predict_rule_set(rules, X) != y
        errors = [wrong[rows].mean() for rows in (train, val, test)]
        bars = ax.bar(np.arange(3) + shift, errors, 0.4, label=f"{name}, {len(rules)} rules")
        ax.bar_label(bars, fmt="%.2f")
    ax.set_xticks(range(3), ["training", "validation", "test"])
    ax.set(ylabel="error rate")
    ax.margins(y=0.15)
    ax.legend()
