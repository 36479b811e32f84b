"""The two checks of a project's `fit_predict`: that it learns, and how well it predicts."""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from autograder.checks.context import CURRENT, Measured, Split
from autograder.checks.expectations import as_array, rule_out
from autograder.common.messages import translatable

__tracebackhide__ = True  # Plain pytest then points at the line of the check, and not at ours.

Array = NDArray[Any]
FitPredict = Callable[[Array, Array, Array], Any]

# A sound answer follows the first trait, which takes three calls. Each has the whole time limit,
# since a fixed number of steps is no quicker on fewer rows. Any further calls share the third's.
CALLS_WITH_OWN_TIME = 3
# On 1,000 new rows, an answer that learns nothing has a correlation of 0 give or take 0.035.
LEAST_CORRELATION = 0.25
NOT_LEARNING = translatable(
    "The predictions do not follow y_train. When the training targets are rearranged to follow "
    "one of the features, the predictions should follow it too. Fit the model inside the function, "
    "to the X_train and y_train that it is given."
)


def measure(
    fit_predict: FitPredict,
    split: Split,
    figure: Callable[[Array, Array], float],
    too_good: float | None = None,
) -> None:
    """Find the figure that places the answer on its exercise's ladder.

    In a public check it is an estimate, and in a hidden one it gives the mark.

    :param fit_predict: the student's function. It gets all of the split but `y_new`.
    :param split: the rows to train on, and the rows to predict
    :param figure: gives the figure from the true targets and the predictions
    :param too_good: a figure that no honest method reaches. An answer that does is ungraded.

    Example::

        measure(student.fit_predict, split, lambda y, predicted: np.mean(y == predicted))
    """
    predicted = _predictions(fit_predict, split.X_train, split.y_train, split.X_new)
    # Rounded here, so that the figure that a student sees is the one that is placed.
    value = float(f"{figure(split.y_new, predicted):.4g}")
    if context := CURRENT.get():
        context.measured = Measured(value, split, too_good)


def require_learning(
    fit_predict: FitPredict,
    split: Split,
    rng: np.random.Generator,
    traits: Callable[[Array], Array] = np.nan_to_num,
    rows: int = 2000,
) -> None:
    """Fail unless the predictions are learnt from `y_train`, rather than known beforehand.

    The training targets are dealt out again in the order of one trait, once upwards and once
    downwards. The difference between the two sets of predictions must follow that trait, beyond
    what the real targets and the answer's usual predictions tell of it. Neither fixed weights nor
    a table of real targets can do that, however they are relabelled. A model need not use every
    trait, so they are tried in turn until it follows one.

    :param fit_predict: the student's function
    :param split: the real problem
    :param rng: orders the rows that tie in a trait
    :param traits: makes up to about 15 columns from X, the one that most methods use first.
        By default they are X's own, with 0 for NaN.
    :param rows: how many of the last training rows to use. Half as many are predicted.

    Example::

        require_learning(student.fit_predict, split, rng)
    """
    X_train, y_train = split.X_train[-rows:], split.y_train[-rows:]
    X_new, y_new = split.X_new[: rows // 2], split.y_new[: rows // 2]
    n, calls = len(X_train), itertools.count()

    def predict(targets: Array) -> Array:
        if next(calls) < CALLS_WITH_OWN_TIME and (context := CURRENT.get()):
            context.session.begin_check(context.session.check_limits.cpu_seconds)
        return _predictions(fit_predict, X_train, targets, X_new)

    usual = predict(y_train)

    def follows(trait: Array) -> bool:
        rank = np.lexsort([rng.random(len(trait)), trait]).argsort()
        change = predict(_in_order(y_train, rank[:n])) - predict(_in_order(y_train, -rank[:n]))
        wanted = _in_order(y_new, rank[n:]).astype(float) - _in_order(y_new, -rank[n:])
        # No model can tell how chance ordered the rows that tie.
        wanted = _group_means(wanted, trait[n:])
        return _correlation(change, wanted, y_new, usual) >= LEAST_CORRELATION

    rule_out(not any(map(follows, traits(np.concatenate([X_train, X_new])).T)), NOT_LEARNING)


def _predictions(fit_predict: FitPredict, X_train: Array, y_train: Array, X_new: Array) -> Array:
    return as_array(fit_predict(X_train, y_train, X_new), (len(X_new),))


def _in_order(y: Array, rank: Array) -> Array:
    """The same targets, dealt out so that they rise with the rank."""
    dealt = np.empty_like(y)
    dealt[np.argsort(rank)] = np.sort(y)
    return dealt


def _group_means(values: Array, groups: Array) -> Array:
    """For each row, the mean value of the rows of its group."""
    places = np.unique(groups, return_inverse=True)[1]
    return np.asarray(np.bincount(places, values) / np.bincount(places))[places]


def _correlation(change: Array, wanted: Array, y: Array, usual: Array) -> float:
    """Their correlation, without what the real targets or the usual predictions account for."""
    least_size = 1e-6 * float(np.linalg.norm(wanted))
    edges = np.quantile(y, np.linspace(0, 1, 51), method="nearest")
    bands = np.searchsorted(edges, y)
    change, wanted, usual = (v - _group_means(v, bands) for v in (change, wanted, usual))
    if usual.any():
        wanted = wanted - usual * (wanted @ usual) / (usual @ usual)
    # Where nothing is left of the trait but rounding errors, those must not count as a pattern.
    size = np.linalg.norm(change) * max(float(np.linalg.norm(wanted)), least_size)
    return float(change @ wanted / size) if size else 0.0
