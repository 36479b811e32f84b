"""Right answers for data splits, written in other ways."""

import itertools
import statistics

import numpy as np

from autograder.variants import alternative, reference


@alternative("error_variance")
def second_moment_less_square(error, m):
    return (error - error**2) / m


@alternative("hoeffding_interval")
def as_an_array(error, m, delta=0.05):
    return error + np.array([-1, 1]) * (-np.log(delta / 2) / 2 / m) ** 0.5


@alternative("required_test_size")
def by_counting_up(radius, delta=0.05):
    return next(
        m for m in itertools.count(1) if reference.hoeffding_interval(0, m, delta)[1] <= radius
    )


@alternative("out_of_bag_chance")
def as_a_product(n):
    return np.prod(np.full(n, (n - 1) / n))


@alternative("holdout_split")
def shuffled_roles(n, validation_fraction, test_fraction, rng):
    sizes = np.floor(n * np.array([validation_fraction, test_fraction])).astype(int)
    roles = rng.permutation(np.repeat([0, 1, 2], [n - sizes.sum(), *sizes]))
    return [[i for i in range(n) if roles[i] == role] for role in range(3)]


@alternative("stratified_split")
def by_choice(y, test_fraction, rng):
    test = []
    for label in set(y):
        rows = np.where(y == label)[0]
        test.extend(rng.choice(rows, int(test_fraction * len(rows)), replace=False))
    return [i for i in range(len(y)) if i not in test], test


@alternative("repeated_holdout")
def child_generators(y, test_fraction, repeats, rng):
    for seed in rng.integers(2**60, size=repeats):
        yield reference.stratified_split(y, test_fraction, np.random.default_rng(seed))


@alternative("leave_one_out")
def by_rotating(n):
    return [(np.roll(np.arange(n), -i)[1:], [i]) for i in range(n)]


@alternative("k_fold")
def large_folds_last(n, k, rng):
    fold_of = rng.permutation(np.arange(n) % k)
    return [(np.where(fold_of != i)[0], np.where(fold_of == i)[0]) for i in reversed(range(k))]


@alternative("stratified_k_fold")
def always_the_smallest_fold(y, k, rng):
    folds = [[] for _ in range(k)]
    for row in np.lexsort((rng.random(len(y)), -y)):
        min(folds, key=len).append(row)
    return [(np.delete(np.arange(len(y)), fold), fold) for fold in sorted(folds)]


@alternative("repeated_k_fold")
def extending_a_list(n, k, repeats, rng):
    splits = []
    for _ in range(repeats):
        splits.extend(reversed(reference.k_fold(n, k, rng)))
    return splits


@alternative("bootstrap_split")
def from_counts(n, rng):
    counts = rng.multinomial(n, np.full(n, 1 / n))
    return np.repeat(np.arange(n), counts), np.flatnonzero(counts == 0)[::-1]


@alternative("cross_validate")
def one_row_at_a_time(learner, X, y, splits):
    errors = [
        statistics.fmean(learner(X[train], y[train], X[[i]])[0] != y[i] for i in test)
        for train, test in splits
    ]
    return statistics.fmean(errors), statistics.pstdev(errors)


@alternative("select_learner")
def last_of_the_best(learners, X, y, splits):
    positions = reversed(range(len(learners)))
    return min(positions, key=lambda i: reference.cross_validate(learners[i], X, y, splits)[0])


@alternative("tune_and_test")
def folds_numbered_as_in_x(learners, X, y, split, k, rng):
    train, test = split
    folds = [(train[a], train[b]) for a, b in reference.k_fold(len(train), k, rng)]
    best = reference.select_learner(learners, X, y, folds)
    return best, 1 - np.mean(learners[best](X[train], y[train], X[test]) == y[test])
