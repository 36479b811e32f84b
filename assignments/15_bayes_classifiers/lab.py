"""Lab: which penguin, how much to smooth, and how sure a Gaussian process is."""

import numpy as np
from numpy.typing import NDArray

from autograder.lab import Datasets, Figure, Student, figure

EXPERT_FEE = 0.1
MEMORY_YEARS = 8


@figure
def posteriors(student: Student, data: Datasets, fig: Figure) -> None:
    """Naive Bayes posteriors for a penguin's species, given its bill length and its island.

    There are now three species. On the island of Biscoe no Chinstrap was ever seen, and on Dream
    no Gentoo, so the same bill gets a different answer. In the grey range, paying 0.1 to ask an
    expert has less risk than a guess that costs 1 when wrong.

    Try: raise `EXPERT_FEE` to 0.3, and then to 0.6. Why does the grey range vanish?
    """
    penguins = data("penguins").complete()
    (y, _), (island, islands) = penguins.labels("species"), penguins.labels("island")
    train = island[:, None], penguins.matrix("bill_length_mm")
    lengths = np.linspace(33, 56, 200)
    loss = np.vstack([1 - np.eye(3), np.full(3, EXPERT_FEE)])
    for number, ax in enumerate(fig.subplots(1, 2, sharey=True)):
        new = np.full((200, 1), number), lengths[:, None]
        chances = np.array(student.naive_bayes(train, y, new, np.array([3]), 3))
        ask = np.array(student.min_risk_decision(chances, loss)) == 3
        ax.fill_between(lengths, 0, 1, where=ask.tolist(), color="0.9", label="ask")
        ax.plot(lengths, chances, label=["Adelie", "Chinstrap", "Gentoo"])
        ax.set(title=islands[number], xlabel="bill length (mm)")
    fig.axes[0].set(ylabel="posterior")
    fig.axes[0].legend(loc="center left")


@figure
def smoothing(student: Student, data: Datasets, fig: Figure) -> None:
    """Smoothing, for naive Bayes on 200 handwritten digits with 17 grey levels.

    Predict: will the alpha with the least training error also be the best on new digits?

    Each pixel is a categorical feature, whose value is its grey level. With a tiny alpha, a level
    that a class never showed there in training counts heavily against that class. With a large
    one, the added counts drown the real ones. The held-out error is lowest between the two, while
    the training error favours the tiny values.
    """
    table = data("digits").matrix().astype(int)
    X, y = table[:800, :64], table[:800, 64]
    strengths, errors = np.logspace(-6, 2, 9), []
    for alpha in strengths:
        priors, tables = student.fit_categorical_nb(X[:200], y[:200], np.full(64, 17), 10, alpha)
        scores = np.log(priors) + student.categorical_log_likelihoods(X, tables)
        wrong = scores.argmax(axis=1) != y
        errors.append([wrong[:200].mean(), wrong[200:].mean()])
    ax = fig.subplots()
    ax.semilogx(strengths, errors, marker="o", label=["training", "held out"])
    ax.set(xlabel="alpha", ylabel="error rate")
    ax.legend()


def smooth_in_time(A: NDArray[np.float64], B: NDArray[np.float64]) -> NDArray[np.float64]:
    """The kernel: flows vary by about 130, and stay alike for a few times MEMORY_YEARS."""
    gap = np.abs(A - B.T) / MEMORY_YEARS
    return 130**2 * (1 + gap) * np.exp(-gap)


@figure
def band(student: Student, data: Datasets, fig: Figure) -> None:
    """A Gaussian process on the Nile's flow, with 25 years held back.

    The band is two standard deviations of the underlying level, without the yearly noise, so
    many points lie outside it. It widens in the gap and after the record ends, where the mean
    drifts back to the prior's, the dashed line.

    Try: set `MEMORY_YEARS` to 1, and then to 40. What happens to the band in the gap?
    """
    nile = data("nile")
    X, y = nile.matrix("year"), nile["volume"]
    seen = (X[:, 0] < 1920) | (X[:, 0] >= 1945)
    level, years = y[seen].mean(), np.arange(1871.0, 2006)
    mean, variance = student.gp_regression(
        X[seen], y[seen] - level, years[:, None], smooth_in_time, 120.0
    )
    mean, spread = level + np.array(mean), 2 * np.sqrt(variance)
    ax = fig.subplots()
    ax.fill_between(years, mean - spread, mean + spread, alpha=0.2)
    ax.plot(years, mean)
    ax.axhline(level, color="grey", linestyle="--")
    ax.scatter(X[seen], y[seen], s=10, color="black", label="seen")
    ax.scatter(X[~seen], y[~seen], s=10, color="tab:red", label="held back")
    ax.set(xlabel="year", ylabel="flow (10$^8$ m$^3$)")
    ax.legend(ncols=2)
