"""Against scikit-learn's metrics and brute force, with rules tested as sets of cells."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from oracles import reference
from scipy import stats
from sklearn.metrics import confusion_matrix, precision_score

ours = reference("rule_learning")
rng = np.random.default_rng(0)
X = rng.integers(3, size=(50, 3))
y = (((X[:, 0] == 1) | (X[:, 1] == X[:, 2])) ^ (rng.random(50) < 0.15)).astype(int)
RULES = [
    [(j, v) for j, v in enumerate(values) if v >= 0] for values in product(range(-1, 3), repeat=3)
]


def mask(rule, X=X):
    return np.array([set(rule) <= set(enumerate(x)) for x in X.tolist()], dtype=bool)


def accuracy(rule, X=X, y=y):
    return np.mean(y[mask(rule, X)]) if mask(rule, X).any() else 0


def gain(rule, condition):
    """The bits saved on each positive row that stays covered."""
    longer = [*rule, condition]
    return sum(np.log2(accuracy(longer) / accuracy(rule)) for label in y[mask(longer)] if label)


def exhaustive_best(X, y, max_length):
    rules = sorted((rule for rule in RULES if len(rule) <= max_length), key=lambda r: (len(r), r))
    return max(rules, key=lambda rule: (accuracy(rule, X, y), y[mask(rule, X)].sum()))


@pytest.mark.parametrize("rule", RULES[::7])
def test_scores(rule):
    assert_array_equal(ours.covers(rule, X), mask(rule))
    q, p = confusion_matrix(y, mask(rule))[:, 1]
    assert ours.coverage(rule, X, y) == (p, q)
    assert_allclose(ours.rule_accuracy(rule, X, y), precision_score(y, mask(rule), zero_division=0))
    posterior = stats.beta(p + 3 * y.mean(), q + 3 * (1 - y.mean()))
    assert_allclose(ours.m_estimate(rule, X, y, 3), posterior.mean())


def test_candidates_and_their_gains():
    for rule in RULES:
        longer = [set(r) for r in RULES if len(r) == len(rule) + 1 and set(r) > set(rule)]
        expected = {(r - set(rule)).pop() for r in longer if accuracy(r) > 0}
        assert set(ours.candidate_conditions(rule, X, y)) == expected
        for condition in expected:
            assert_allclose(ours.foil_gain(rule, condition, X, y), gain(rule, condition))


def test_grow_rule():
    rule = ours.grow_rule(X, y)
    taken = [gain(rule[:k], condition) for k, condition in enumerate(rule)]
    conditions = list(product(range(3), repeat=2))
    best = [max(gain(rule[:k], c) for c in conditions) for k in range(len(rule) + 1)]
    assert_allclose([*taken, 0], best)


@pytest.mark.parametrize("max_length", [0, 1, 2, 3])
def test_a_wide_beam_is_an_exhaustive_search(max_length):
    assert ours.beam_search(X, y, 100, max_length) == exhaustive_best(X, y, max_length)


def test_sequential_covering_and_predict_rule_set():
    rules, left = ours.sequential_covering(X, y, 100, 2, 0.7), np.full(50, True)
    for rule in rules:
        assert rule == exhaustive_best(X[left], y[left], 2)
        left &= ~mask(rule)
    assert accuracy(exhaustive_best(X[left], y[left], 2), X[left], y[left]) < 0.7
    assert_array_equal(ours.predict_rule_set(rules, X), ~left)


def test_prune_rule():
    for rule in RULES[1:]:
        scores = [accuracy(rule[: k + 1]) for k in range(len(rule))]
        assert ours.prune_rule(rule, X, y) == rule[: np.argmax(scores) + 1]


def test_pruning_rules_that_never_overlap_is_optimal():
    def errors(rules):
        return np.sum(np.any([mask(rule) for rule in [*rules, [(0, 9)]]], axis=0) != y)

    rules = [[(0, 0), (1, 0)], [(0, 1), (2, 1)], [(0, 2), (1, 1)]]
    options = product(*[[rule, rule[:1], None] for rule in rules])
    fewest = min(errors(filter(None, option)) for option in options)
    assert errors(ours.reduced_error_prune(rules, X, y)) == fewest < errors(rules)


def test_a_decision_list_fits_labels_that_are_a_function_of_the_row():
    labels = np.minimum(X[:, 0] + X[:, 1] * X[:, 2], 3)
    entries, default = ours.learn_decision_list(X, labels, 100, 3)
    selected = np.select([mask(rule) for rule, _ in entries], [k for _, k in entries], default)
    assert_array_equal(selected, labels)
    assert_array_equal(ours.predict_decision_list(entries, default, X), selected)
    assert np.all(np.diff(np.bincount(labels)[[*(k for _, k in entries), default]]) >= 0)
