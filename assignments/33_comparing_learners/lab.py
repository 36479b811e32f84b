"""Lab: how often tests cry wolf, how often they miss one, and a comparison of real learners."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from autograder.lab import Datasets, Figure, Student, figure

Array = NDArray[Any]
Learner = Callable[[Array, Array, Array], Array]

TEST_SIZES = [20, 80, 300]
TRIALS = 150
HOLDOUTS = 15
RIVALS = ["nearest mean", "nearest example"]
COPIES = 1
Q_FOR_FOUR_LEARNERS = 2.569


def nearest_example(X_train: Array, y_train: Array, X_new: Array) -> Array:
    closeness = X_new @ X_train.T - np.sum(X_train**2, axis=1) / 2
    return y_train[closeness.argmax(axis=1)]


def nearest_mean(X_train: Array, y_train: Array, X_new: Array) -> Array:
    classes = np.unique(y_train)
    means = np.array([X_train[y_train == label].mean(axis=0) for label in classes])
    return nearest_example(means, classes, X_new)


def linear(X_train: Array, y_train: Array, X_new: Array) -> Array:
    """Fits a score for each class by least squares, and takes the class with the highest."""
    classes, centre = np.unique(y_train), X_train.mean(axis=0)
    members = y_train[:, None] == classes
    weights = np.linalg.pinv(X_train - centre) @ members
    return classes[np.argmax((X_new - centre) @ weights + members.mean(axis=0), axis=1)]


def on_feature(j: int, learner: Learner, X_train: Array, y_train: Array, X_new: Array) -> Array:
    return learner(X_train[:, [j]], y_train, X_new[:, [j]])


LEARNERS: dict[str, Learner] = {
    "nearest example": nearest_example,
    "nearest mean": nearest_mean,
    "linear": linear,
    "one feature": partial(on_feature, 1, nearest_mean),
}


def error_table(learners: Sequence[Learner], X: Array, y: Array, tests: Array) -> Array:
    """A row of error rates for each learner. Each row of tests marks one split's test rows."""
    return np.array([[np.mean(f(X[~t], y[~t], X[t]) != y[t]) for t in tests] for f in learners])


def p_values(student: Student, lead: float, rng: np.random.Generator) -> dict[str, float]:
    """Draw 100 new examples, and let every test compare two learners on them.

    Learner A sees only feature 0, and B only feature 1. With no lead, neither tells more.
    """
    y = rng.integers(2, size=100)
    X = rng.normal(size=(100, 2)) + np.outer(y, [1 + lead, 1])
    a, b = learners = [partial(on_feature, j, nearest_example) for j in (0, 1)]
    folds = error_table(learners, X, y, np.arange(100) % 10 == np.arange(10)[:, None])
    thirds = np.array([rng.permutation(100) < 33 for _ in range(HOLDOUTS)])
    holdouts = error_table(learners, X, y, thirds)
    differences, _, p = student.compare_learners(a, b, X, y, rng)
    predictions = [learner(X[33:], y[33:], X[:33]) for learner in learners]
    return {
        f"t on {HOLDOUTS} hold-outs": student.paired_t_test(*holdouts)[1],
        "the same, corrected": student.paired_t_test(*holdouts, 33 / 67)[1],
        "t on 10 folds": student.paired_t_test(*folds)[1],
        "5 by 2": p,
        "5 by 2, averaged": student.five_by_two_test(differences, True)[1],
        "McNemar": student.mcnemar_test(y[:33], *predictions)[1],
    }


def problems(data: Datasets) -> list[tuple[Array, Array]]:
    """Seven problems that share no example. The digits are divided among three of them."""
    targets = {"iris": "species", "wine": "cultivar", "breast_cancer": "diagnosis"}
    found = [(data(name).matrix(), data(name).labels(y)[0]) for name, y in targets.items()]
    penguins, digits = data("penguins").complete(), data("digits")
    found.append((penguins.matrix()[:, :4], penguins.labels("sex")[0]))
    for group in ([0, 4, 6], [1, 2, 7], [3, 5, 8, 9]):
        rows = np.isin(digits["digit"], group)
        found.append((digits.matrix()[rows, :64], digits["digit"][rows]))
    return found


@figure
def catching_a_false_claim(student: Student, data: Datasets, fig: Figure) -> None:
    """The binomial test of the claim "at most 10% wrong".

    Predict: the true error rate is 15%. How often will 80 test examples expose the claim?

    Up to an error rate of 10% the claim is true, and it is rejected at most 5% of the time,
    whatever the test set's size. Size decides how soon a false claim is caught. With few
    examples, "not rejected" says very little.
    """
    rates, ax = np.linspace(0.02, 0.35, 34), fig.subplots()
    for m in TEST_SIZES:
        too_many = int(student.critical_errors(m, 0.1)) + 1
        chances = [student.binomial_test(too_many, m, rate) for rate in rates]
        ax.plot(rates, chances, label=f"{m} examples: rejects from {too_many} errors")
    ax.axvline(0.1, color="grey", linestyle=":")
    ax.axhline(0.05, color="grey", linestyle=":")
    ax.set(xlabel="true error rate", ylabel="chance of rejecting the claim")
    ax.legend()


@figure
def crying_wolf(student: Student, data: Datasets, fig: Figure) -> None:
    """How often each test finds a difference.

    Predict: two learners are exactly as good as each other. Which tests will still find a
    difference more than 5% of the time?

    The data are made up, so that we know the truth. On the left there is no difference, and every
    finding is a false alarm. The plain t test on overlapping hold-outs is far above the 5% that
    it promises. Ten folds and 5 by 2 do much better, but they too reuse the rows, and raise too
    many alarms. On the right one learner really is better, which McNemar's test often misses, as
    it has only 33 test rows. The black lines reach one standard error to each side.
    On this data the corrected t test does best, with few false alarms and few misses.

    Try: set `HOLDOUTS` to 60. Do more splits of the same data make the plain test more honest?
    """
    rng = np.random.default_rng(0)
    leads = {"No difference: false alarms": 0.0, "A real difference: found": 1.5}
    for ax, (title, lead) in zip(fig.subplots(1, 2, sharey=True), leads.items(), strict=True):
        trials = [p_values(student, lead, rng) for _ in range(TRIALS)]
        shares = np.mean([[p <= 0.05 for p in trial.values()] for trial in trials], axis=0)
        errors = np.sqrt(shares * (1 - shares) / TRIALS)
        bars = ax.barh(list(trials[0]), shares, xerr=errors, color="C0" if lead else "C1")
        ax.bar_label(bars, [f"{share:.0%}" for share in shares], padding=16)
        ax.set(title=title, xlabel=f"share of {TRIALS} data sets with p ≤ 0.05")
        ax.margins(x=0.22)
    fig.axes[0].axvline(0.05, color="grey", linestyle=":", label="5%")
    fig.axes[0].legend(loc="lower right")
    fig.axes[0].invert_yaxis()


@figure
def shopping_for_a_seed(student: Student, data: Datasets, fig: Figure) -> None:
    """One real comparison, with twenty different shuffles.

    Predict: the learners and the tumours stay the same. How much can p change with the shuffle?

    Each point is a whole 5 by 2 test. The mean difference changes little, but p changes a lot,
    since its numerator is just one of the ten differences. Whoever tries seeds until p is small
    can report what they like. Fix the seed first, and report the difference as well as p.

    Try: put two other names from `LEARNERS` into `RIVALS`.
    """
    tumours = data("breast_cancer")
    X, (y, _) = tumours.matrix(), tumours.labels("diagnosis")
    a, b = (LEARNERS[name] for name in RIVALS)
    runs = [student.compare_learners(a, b, X, y, np.random.default_rng(seed)) for seed in range(20)]
    left, right = fig.subplots(1, 2, subplot_kw={"xticks": range(0, 20, 5)})
    left.plot([np.mean(differences) for differences, _, _ in runs], "o")
    left.axhline(0, color="grey")
    left.set(
        title=f"{RIVALS[0]} minus {RIVALS[1]}", xlabel="seed", ylabel="mean difference in error"
    )
    right.semilogy([p for _, _, p in runs], "o")
    right.axhline(0.05, color="grey", linestyle=":", label="0.05")
    right.set(title="The test's verdict", xlabel="seed", ylabel="p")
    right.set_yticks([0.01, 0.1, 1], ["0.01", "0.1", "1"])
    right.legend()


@figure
def critical_difference(student: Student, data: Datasets, fig: Figure) -> None:
    """Four learners on seven real problems.

    Predict: how many of the six pairs can seven problems tell apart?

    Each dot is a mean rank, and each line is one critical difference long. Two learners differ
    significantly only if their lines do not overlap. Friedman's test finds that the four are not
    all alike, but most pairs remain undecided. Three of the problems are digits, so even these
    seven are less independent than the tests assume.

    Try: set `COPIES` to 5, which enters every problem five times. The lines shrink. Why is that
    cheating?
    """
    rng, names, rows = np.random.default_rng(0), list(LEARNERS), []
    for X, y in problems(data):
        folds = rng.permutation(len(y)) % 5 == np.arange(5)[:, None]
        rows.append(error_table(list(LEARNERS.values()), X, y, folds).mean(axis=1))
    errors = np.array(rows * COPIES)
    _, F, p = student.friedman_test(errors)
    ranks, gap, beats = student.nemenyi_test(errors, Q_FOR_FOUR_LEARNERS)
    fig.set_size_inches(9, 3)
    ax, order = fig.subplots(), np.argsort(-ranks)
    ax.errorbar(ranks[order], [names[i] for i in order], xerr=gap / 2, fmt="o", capsize=5)
    for place, i in enumerate(order):
        if beaten := [names[j] for j in np.flatnonzero(beats[i])]:
            ax.text(ranks[i], place + 0.15, f"beats {', '.join(beaten)}", ha="center", size=9)
    title = f"Friedman: F = {F:.1f}, p = {p:.2g}. Nemenyi: critical difference = {gap:.2f}"
    ax.set(title=title, xlabel="mean rank (lower is better)", ylim=(-0.5, 3.6))
