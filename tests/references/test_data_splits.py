from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracles import data, reference
from scipy import stats
from sklearn import model_selection as sk
from sklearn.neighbors import KNeighborsClassifier

ours = reference("data_splits")
X, y = data("wine").matrix(), data("wine").labels("cultivar")[0]
NEIGHBOURS = [40, 1, 9]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def knn(k):
    return lambda X, y, X_new: KNeighborsClassifier(k).fit(X, y).predict(X_new)


def layout(splits, labels):
    """For each class, its sorted counts in the test parts. Also proves that each is a split."""
    splits = list(splits)
    assert all(sorted([*train, *test]) == list(range(len(labels))) for train, test in splits)
    return np.sort([np.bincount(labels[test]) for _, test in splits], axis=0).tolist()


def test_error_variance():
    assert_allclose(ours.error_variance(0.3, 40), stats.binom(40, 0.3).var() / 40**2)


@pytest.mark.parametrize("error", [0.1, 0.5])
def test_hoeffding_interval_keeps_its_promise(error):
    low, high = ours.hoeffding_interval(error, 1000)
    assert_allclose(2 * np.exp(-2 * 1000 * np.array([error - low, high - error]) ** 2), 0.05)
    assert np.diff(stats.binom(1000, error).cdf([1000 * low, 1000 * high])) >= 0.95


def test_required_test_size_by_search():
    enough = (m for m in range(1, 9999) if 2 * np.exp(-2 * m * 0.03**2) <= 0.05)
    assert ours.required_test_size(0.03) == next(enough)


def test_out_of_bag_chance_by_enumeration():
    misses = [0 not in draws for draws in product(range(5), repeat=5)]
    assert_allclose(ours.out_of_bag_chance(5), np.mean(misses))


def test_holdout_split(rng):
    parts = ours.holdout_split(40, 0.25, 0.125, rng)
    rest, test = sk.train_test_split(range(40), test_size=0.125)
    assert [len(part) for part in parts] == [len(rest) - 10, 10, len(test)]
    assert sorted(np.concatenate(parts)) == list(range(40))


def test_stratified_split_and_repeated_holdout(rng):
    labels = np.repeat([0, 1, 2], [20, 8, 4])
    theirs = list(sk.StratifiedShuffleSplit(3, test_size=0.25).split(labels, labels))
    assert layout([ours.stratified_split(labels, 0.25, rng)], labels) == layout(theirs[:1], labels)
    assert layout(ours.repeated_holdout(labels, 0.25, 3, rng), labels) == layout(theirs, labels)


def test_leave_one_out():
    np.testing.assert_equal(ours.leave_one_out(5), list(sk.LeaveOneOut().split(range(5))))


def test_folds(rng):
    same = np.zeros_like(y)
    repeated = sk.RepeatedKFold(n_splits=7, n_repeats=3).split(y)
    assert layout(ours.k_fold(len(y), 7, rng), same) == layout(sk.KFold(7).split(y), same)
    assert layout(ours.repeated_k_fold(len(y), 7, 3, rng), same) == layout(repeated, same)
    folds, theirs = ours.stratified_k_fold(y, 7, rng), list(sk.StratifiedKFold(7).split(y, y))
    assert (layout(folds, y), layout(folds, same)) == (layout(theirs, y), layout(theirs, same))


def test_bootstrap_split(rng):
    train, test = ours.bootstrap_split(20_000, rng)
    counts = np.bincount(train, minlength=20_000)
    assert set(test) == set(np.flatnonzero(counts == 0))
    assert_allclose(np.bincount(counts)[:4] / 20_000, stats.poisson(1).pmf(range(4)), atol=0.01)


def test_cross_validate_and_select_learner(rng):
    splits = ours.k_fold(len(y), 5, rng)
    errors = 1 - sk.cross_val_score(KNeighborsClassifier(9), X, y, cv=splits)
    assert_allclose(ours.cross_validate(knn(9), X, y, splits), [errors.mean(), errors.std()])
    search = sk.GridSearchCV(KNeighborsClassifier(), {"n_neighbors": NEIGHBOURS}, cv=splits)
    best = ours.select_learner([knn(k) for k in NEIGHBOURS], X, y, splits)
    assert best == search.fit(X, y).best_index_


def test_tune_and_test(rng):
    train, test = ours.stratified_split(y, 0.3, rng)
    folds = ours.k_fold(len(train), 4, np.random.default_rng(1))
    search = sk.GridSearchCV(KNeighborsClassifier(), {"n_neighbors": NEIGHBOURS}, cv=folds)
    search.fit(X[train], y[train])
    learners = [knn(k) for k in NEIGHBOURS]
    found = ours.tune_and_test(learners, X, y, (train, test), 4, np.random.default_rng(1))
    assert_allclose(found, [search.best_index_, 1 - search.score(X[test], y[test])])
