# Your work goes in this file. (stub 02c7f327)
"""Ensembles: voting, bagging, random forests, boosting and stacking.

An ensemble has T >= 1 members. In `votes` and `outputs`, axis 0 runs over the members and
axis 1 over the examples. X is (n, d), y is (n,) and X_new is (m, d).

The members' learners are given to you. A learner returns a model, which is itself a function:

    model = learn(X, y)
    model(X_new)  # One prediction for each row, shape (m,).
"""

# Unless a docstring says otherwise:
# - Arguments are NumPy arrays, of floats or of integers. Do not change them.
# - Labels and indices count from 0. Logarithms are natural. A weight vector has its bias first.
# - Use only NumPy and the standard library. You may add helpers and call your own functions.

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Model = Callable[[Array], Array]
Learner = Callable[[Array, Array], Model]


def average(outputs: Array, weights: Array | None = None) -> Array:
    """Return the weighted mean of the members' outputs: shape (n,) from (T, n).

    weights is (T,) and not negative, with a positive sum that need not be 1.
    None gives every member the same weight.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def plurality_vote(votes: Array, weights: Array | None = None) -> Array:
    """Return the label with the most weight for each example, shape (n,).

    votes is (T, n) and holds integer labels from 0. weights is as in average.
    An exact tie goes to the lowest label.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def majority_vote(votes: Array) -> Array:
    """Return the label with more than half the votes for each example, or -1 if none has.

    votes is (T, n) and holds integer labels from 0. Return shape (n,).
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def soft_vote(probabilities: Array) -> Array:
    """Return the class of highest mean probability for each example, shape (n,).

    probabilities is (T, n, k), for k classes. An exact tie goes to the lowest class.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def majority_error(members: int, error: float) -> float:
    """Return the probability that a vote between two classes is wrong.

    Each of 1 to 200 members is wrong independently, with probability
    0 <= error <= 1. A tied vote is settled by a fair coin.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def ambiguity(outputs: Array, weights: Array | None = None) -> float:
    """Return the members' squared distance from the ensemble's output, on average.

    The ensemble's output is average(outputs, weights). Take the weighted mean
    over the members, with the same weights, and the plain mean over the examples.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def pair_diversity(first: Array, second: Array) -> tuple[float, float, float, float]:
    """Return (disagreement, correlation, Q, kappa) for two members' votes of -1 or 1.

    Let a, b, c and d be the shares of examples on which (first, second) vote
    (1, 1), (1, -1), (-1, 1) and (-1, -1). Each member casts both votes somewhere.

        disagreement = b + c
        correlation  = (ad - bc) / sqrt((a + b)(a + c)(c + d)(b + d))
        Q            = (ad - bc) / (ad + bc)
        kappa        = (a + d - chance) / (1 - chance)

    chance is how often they would agree if each kept its own share of 1s, but
    voted independently of the other.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def draw_samples(n: int, members: int, rng: np.random.Generator) -> Array:
    """Return one bootstrap sample of row numbers for each member, shape (members, n).

    Each is n >= 1 independent, uniform draws from 0 to n - 1, in any order, and
    independent of the others. Use rng for all randomness.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def bagging(learn: Learner, X: Array, y: Array, X_new: Array, samples: Array) -> Array:
    """Return the mean of the members' predictions for X_new, shape (m,).

    samples is (T, n). Member t learns from the rows that samples[t] lists,
    repeats included. The predictions are numbers, and are not rounded.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def out_of_bag_error(votes: Array, samples: Array, y: Array) -> float:
    """Return the error rate when each training row is judged by the members that never saw it.

    Member t learned from the rows samples[t], and gives row i the label
    votes[t, i]; both are (T, n). A row's prediction is the plurality_vote of the
    members whose samples lack it. Rows that every member saw are left out of the
    rate altogether. Return NaN if that leaves none.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def draw_features(d: int, k: int, nodes: int, rng: np.random.Generator) -> Array:
    """Return k distinct column numbers below d for each node of a tree, shape (nodes, k).

    1 <= k <= d and nodes >= 1. Every subset is equally likely, and the rows are
    independent. The order within a row is free. Use rng for all randomness.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def random_forest(
    grow: Callable[[Array, Array, Array], Model],
    X: Array,
    y: Array,
    X_new: Array,
    members: int,
    k: int,
    rng: np.random.Generator,
) -> tuple[Array, float]:
    """Return (the trees' plurality_vote on X_new, their out_of_bag_error).

    grow(X, y, features) returns a tree as a model, whose i-th split may use only
    the columns features[i]. Call it once for each member, with a fresh bootstrap
    sample and fresh features of shape (n, k), drawn as in draw_features: n rows
    never need more splits than that. Labels are integers from 0. Use rng for all
    randomness.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def adaboost_alpha(error: float) -> float:
    """Return a member's weight, ln((1 - error) / error) / 2, for 0 <= error < 1.

    First raise an error below 1e-10 to 1e-10, so that the weight is finite.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def adaboost_reweight(weights: Array, y: Array, predicted: Array, alpha: float) -> Array:
    """Return weights * exp(-alpha * y * predicted), scaled to sum to 1, shape (n,).

    The weights are positive. y and predicted hold -1 or 1.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def adaboost(
    learn: Callable[[Array, Array, Array], Model], X: Array, y: Array, X_new: Array, rounds: int
) -> tuple[Array, Array]:
    """Return (alphas, scores): each kept member's weight, and their weighted sum on X_new.

    Labels and predictions are -1 or 1. Each of up to `rounds` rounds calls
    learn(X, y, weights), with weights that sum to 1 and start equal. The member's
    error is the total weight of the rows that it gets wrong.

    - If the error is above 0.5 - 1e-9, discard the member and stop.
    - Otherwise keep it, with its adaboost_alpha. If it gets no row wrong, stop.
    - Otherwise go on, with the weights from adaboost_reweight.

    scores is (m,), and its signs are the labels. With no member kept it is all 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def gradient_boosting(
    learn: Learner, X: Array, y: Array, X_new: Array, rounds: int, lr: float = 0.1
) -> Array:
    """Return the predictions for X_new after each round, shape (rounds + 1, m).

    Row 0 is the mean of y. Each of rounds >= 0 rounds learns a model of the
    residuals, y less the ensemble's predictions for X so far, and adds lr times
    that model to the ensemble.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def out_of_fold(learners: list[Learner], X: Array, y: Array, folds: Array) -> Array:
    """Return each learner's cross-validated predictions as a column, shape (n, T).

    Row i is in fold folds[i], an integer from 0; at least two folds occur. Entry
    [i, t] is the number that learners[t] predicts for row i, having learned from
    all the rows of the other folds.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def stacking(
    learners: list[Learner], combine: Learner, X: Array, y: Array, X_new: Array, folds: Array
) -> Array:
    """Return a stacked ensemble's predictions for X_new, shape (m,).

    `combine` learns y from the out_of_fold predictions. Its model is then given
    the learners' predictions for X_new, each learner having learned from all of X.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError
