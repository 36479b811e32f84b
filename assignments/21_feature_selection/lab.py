"""Lab: which measurements of a wine matter, and what one column at a time cannot see."""

import numpy as np

from autograder.lab import Datasets, Figure, Student, figure

NOISE_COLUMNS = 4
READING_NOISE = 0.0


@figure
def lasso_path(student: Student, data: Datasets, fig: Figure) -> None:
    """The lasso path: a wine's alcohol from twelve other measurements.

    Predict: as the penalty grows, will the twelve weights reach 0 together, one after another,
    or never?

    Read it from the right. A strong penalty keeps nothing, and as it weakens the features
    enter a few at a time, proline and colour first. Unlike ridge's, these weights are exactly
    0 until they enter. The five largest are named, and the rest are grey.
    """
    wine = data("wine")
    names = list(wine.columns)[1:-1]
    X = wine.matrix(*names)
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    strengths = np.geomspace(0.005, 1.5, 20)
    weights = np.array([student.lasso(X, wine["alcohol"], lam)[1:] for lam in strengths])
    named = np.argsort(-np.abs(weights).max(axis=0))[:5]
    left, right = fig.subplots(1, 2, width_ratios=[2, 1])
    left.semilogx(strengths, weights, color="lightgrey")
    left.semilogx(strengths, weights[:, named], label=[names[j] for j in named])
    left.set(xlabel="penalty lam", ylabel="weight of the standardised feature")
    fig.legend(loc="outside upper center", ncols=5, fontsize="small")
    right.semilogx(strengths, np.count_nonzero(weights, axis=1), "o-", color="black")
    right.set(xlabel="penalty lam", ylabel="features kept")


@figure
def useful_only_together(student: Student, data: Datasets, fig: Figure) -> None:
    """Three filters on an exclusive or.

    In this made-up data the class says whether columns 0 and 1 (orange) have the same sign, and
    the others are noise. Either column alone tells nothing, so correlation and mutual
    information see only chance. Relief's neighbours depend on all columns, and it finds the pair.

    Try: raise `NOISE_COLUMNS` to 20, and then to 100. Does the pair still stand out under
    Relief? What has happened to the neighbours that it relies on?
    """
    X = np.random.default_rng(0).uniform(-1, 1, (200, 2 + NOISE_COLUMNS))
    y = (X[:, 0] * X[:, 1] > 0).astype(int)
    filters = {
        "correlation": student.correlation_scores(X, y),
        "mutual information": student.mutual_information_scores(np.floor(2 * X).astype(int), y),
        "Relief": student.relief(X, y),
    }
    for ax, (title, scores) in zip(fig.subplots(1, 3), filters.items(), strict=True):
        ax.bar(range(len(scores)), scores, color=["C1"] * 2 + ["C0"] * NOISE_COLUMNS)
        ax.set(title=title, xlabel="column", ylabel="score")
        ax.locator_params(axis="x", integer=True)


@figure
def sparse_digit(student: Student, data: Datasets, fig: Figure) -> None:
    """A digit as a sum of other digits.

    The dictionary holds 300 other handwritten digits. Matching pursuit first takes the one
    most like the target, and then corrects it: the error falls with every step.
    """
    images = data("digits").matrix()[:, :64]
    D, x = images[:300] / np.linalg.norm(images[:300], axis=1, keepdims=True), images[1003]
    panels = {"target": x}
    for steps in (1, 3, 10, 30):
        rebuilt = student.matching_pursuit(D, x, steps) @ D
        title = f"steps: {steps}\nerror: {np.linalg.norm(x - rebuilt):.1f}"
        panels[title] = rebuilt
    fig.set_size_inches(9, 2.5)
    for ax, (title, image) in zip(fig.subplots(1, 5), panels.items(), strict=True):
        ax.imshow(image.reshape(8, 8), cmap="gray_r", vmin=0, vmax=16)
        ax.set(title=title, xticks=[], yticks=[])


@figure
def how_many_readings(student: Student, data: Datasets, fig: Figure) -> None:
    """How many random readings recover a sparse signal of 100 numbers (optional).

    Predict: a signal has 2 entries that are not 0, at unknown places. Will 10 readings find it? How
    many will a signal with 6 need?

    Each point is the share of 15 made-up signals that you recover to within 10%. Both curves reach
    the top long before 100 readings, and the sparser signal needs fewer. Most of the readings go on
    finding the places: if those were known, 2 readings and 6 would be enough.

    Try: set `READING_NOISE` to 0.3. Does the method still work?
    """
    rng = np.random.default_rng(0)
    counts = [7, 12, 20, 30, 45, 60]
    ax = fig.subplots()
    for size in (2, 6):
        recovered = np.zeros((len(counts), 15))
        for row, trial in np.ndindex(recovered.shape):
            signal = rng.permutation(np.append(rng.normal(0, 2, size), np.zeros(100 - size)))
            sensors = rng.normal(size=(counts[row], 100))
            readings = sensors @ signal + rng.normal(0, READING_NOISE, counts[row])
            guess = student.recover_signal(np.eye(100), sensors, readings, size)
            recovered[row, trial] = np.linalg.norm(guess - signal) < 0.1 * np.linalg.norm(signal)
        ax.plot(counts, recovered.mean(axis=1), "o-", label=f"{size} entries are not 0")
    ax.set(xlabel="readings", ylabel="share recovered")
    ax.legend()
