"""Against brute force, in which a hypothesis is just the set of instances that it covers."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from oracles import reference
from sklearn.metrics import zero_one_loss
from sklearn.tree import DecisionTreeClassifier

ours = reference("hypothesis_space")
SIZES = (2, 3, 2)
INSTANCES = np.array(list(np.ndindex(SIZES)))
LABELLINGS = np.unpackbits(np.arange(4096, dtype=">u2").view(np.uint8)).reshape(-1, 16)[:, 4:]


def members(mask):
    return frozenset(np.flatnonzero(mask).tolist())


def extension(h):
    return members(ours.covers(h, INSTANCES))


# Every intersection of sets of the form "attribute j has value v".
CONJUNCTIONS = {frozenset(range(12))}
for j, v in product(range(3), repeat=2):
    CONJUNCTIONS |= {found & members(INSTANCES[:, j] == v) for found in CONJUNCTIONS}


def test_counts_and_enumerations():
    assert ours.count_hypotheses(SIZES) == len(ours.all_hypotheses(SIZES)) == len(CONJUNCTIONS)
    assert set(map(extension, ours.all_hypotheses(SIZES))) == CONJUNCTIONS
    assert ours.count_concepts(SIZES) == len(np.unique(LABELLINGS, axis=0))
    assert_array_equal(ours.all_targets(12), LABELLINGS)


def test_generality_is_inclusion():
    for g, h in product(ours.all_hypotheses(SIZES), repeat=2):
        assert ours.at_least_as_general(g, h) == (extension(g) >= extension(h))


@pytest.mark.parametrize("labels", list(product([0, 1], repeat=4)))
def test_version_space_and_its_boundaries(labels):
    rows, y = np.array([3, 5, 6, 1]), np.array(labels)
    X, positives = INSTANCES[rows], set(rows[y == 1])
    fitting = {found for found in CONJUNCTIONS if found & set(rows) == positives}
    space = ours.version_space(X, y, SIZES)
    assert set(map(extension, space)) == fitting
    for h in ours.all_hypotheses(SIZES):
        assert ours.is_consistent(h, X, y) == (extension(h) in fitting)
    smallest = min((found for found in CONJUNCTIONS if found >= positives), key=len)
    assert extension(ours.most_specific(X, y)) == smallest
    largest = {found for found in fitting if not any(other > found for other in fitting)}
    assert set(map(extension, ours.most_general(space))) == largest
    if fitting:
        shares = [np.mean([i in found for found in fitting]) for i in range(12)]
        assert_allclose(ours.version_space_vote(X, y, SIZES, INSTANCES), shares)


def test_off_training_error():
    p = np.random.default_rng(0).dirichlet(np.ones(12))
    predicted, target = LABELLINGS[[1234, 2931]]
    expected = zero_one_loss(target[4:], predicted[4:], sample_weight=p[4:], normalize=False)
    assert_allclose(ours.off_training_error(predicted, target, np.arange(4), p), expected)


def test_a_tree_gets_no_free_lunch():
    def tree(X, y, X_new):
        return DecisionTreeClassifier(random_state=0).fit(X, y).predict(X_new)

    p = np.random.default_rng(0).dirichlet(np.ones(6))
    errors = ours.no_free_lunch(tree, INSTANCES[:6], np.arange(3), p)
    assert_allclose(errors.mean(), p[3:].sum() / 2)
    assert errors[0] == errors[-1] == 0
