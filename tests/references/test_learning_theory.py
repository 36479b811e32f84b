from itertools import combinations, product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracles import reference
from scipy import optimize, special, stats
from sklearn.metrics import zero_one_loss
from sklearn.tree import DecisionTreeClassifier

ours = reference("learning_theory")
rng = np.random.default_rng(0)
H, y = rng.choice([-1, 1], (9, 20)), rng.choice([-1, 1], 20)
CIRCLE = np.column_stack([np.cos(np.arange(6)), np.sin(np.arange(6)), np.ones(6)])


def separable(labels):
    rows = -np.array(labels)[:, None] * CIRCLE
    return optimize.linprog(np.zeros(3), rows, -np.ones(6), bounds=(None, None)).success


LINES = np.array([labels for labels in product([-1, 1], repeat=6) if separable(labels)])


def test_pac_sample_size():
    expected = np.ceil(stats.expon(scale=1 / 0.03).isf(0.05 / 700))
    assert ours.pac_sample_size(700, 0.03, 0.05) == expected


def test_finite_class_bound_inverts_hoeffding_and_covers_the_binomial_tails():
    root = optimize.brentq(lambda gap: 700 * 2 * np.exp(-2 * 90 * gap**2) - 0.05, 0, 1)
    assert_allclose(ours.finite_class_bound(90, 700, 0.05), root)
    assert 700 * 2 * stats.binom.sf(90 * (0.5 + root), 90, 0.5) <= 0.05


def test_agnostic_sample_size():
    n = np.arange(1, 10_000)
    enough = 700 * 2 * np.exp(-2 * n * 0.04**2) <= 0.05
    assert ours.agnostic_sample_size(700, 0.04, 0.05) == n[enough][0]


def test_loss_class_and_uniform_gap():
    sample = rng.integers(20, size=15)
    true = np.array([zero_one_loss(y, row) for row in H])
    training = [zero_one_loss(y[sample], row[sample]) for row in H]
    assert_allclose(ours.loss_class(H, y).mean(axis=1), true)
    assert_allclose(ours.uniform_gap(H, y, sample), np.abs(true - training).max())


def test_stump_labelings_are_what_a_tree_of_depth_one_can_fit():
    X, tree = rng.integers(4, size=(6, 2)), DecisionTreeClassifier(max_depth=1)
    fitted = {s for s in product([-1, 1], repeat=6) if tuple(tree.fit(X, s).predict(X)) == s}
    assert sorted(map(tuple, ours.stump_labelings(X))) == sorted(fitted)


@pytest.mark.parametrize("size", range(1, 7))
def test_lines_follow_covers_count(size):
    cover = 2 * special.comb(size - 1, [0, 1, 2]).sum()
    assert ours.growth_function(LINES, size) == cover
    for points in map(np.array, combinations(range(6), size)):
        assert ours.count_dichotomies(LINES, points) == cover
        assert ours.shatters(LINES, points) == (size <= 3)


def test_vc_dimension_of_lines_in_the_plane():
    assert ours.vc_dimension(LINES) == 3


def test_growth_bound():
    for n, d in product([0, 5, 40], [0, 3, 50]):
        assert_allclose(ours.growth_bound(n, d), 2**n * stats.binom.cdf(d, n, 0.5))
    assert ours.growth_bound(2001, 1000) == 2**2000


def vc_failure_chance(n, d, gap):
    return 4 * (2 * np.e * n / d) ** d * np.exp(-n * gap**2)


def test_vc_bound_and_sample_size_invert_the_tail_bound():
    gap = optimize.brentq(lambda gap: vc_failure_chance(500, 4, gap) - 0.05, 0, 1)
    assert_allclose(ours.vc_bound(500, 4, 0.05), gap)
    n = optimize.brentq(lambda n: vc_failure_chance(n, 4, 0.1) - 0.05, 5, 10**5)
    assert ours.vc_sample_size(0.1, 4, 0.05) == np.ceil(n)


def test_rademacher_estimate_is_one_minus_twice_the_least_error():
    signs = rng.choice([-1, 1], (5, 20))
    least = [min(zero_one_loss(s, row) for row in H) for s in signs]
    assert_allclose(ours.rademacher_estimate(H, signs), 1 - 2 * np.mean(least))


def test_rademacher_complexity():
    constants = np.outer([-1, 1], np.ones(9))
    walk = stats.binom(9, 0.5).expect(lambda heads: np.abs(2 * heads - 9))
    assert_allclose(ours.rademacher_complexity(constants), walk / 9)
    losses = ours.loss_class(LINES, y[:6])
    assert_allclose(ours.rademacher_complexity(losses), ours.rademacher_complexity(LINES) / 2)


def test_massart_bound_is_the_best_chernoff_bound():
    F = rng.normal(size=(7, 5))
    squared = max(row @ row for row in F)
    best = optimize.minimize_scalar(lambda t: np.log(7) / t + t * squared / 2, bounds=(0.01, 9))
    assert_allclose(ours.massart_bound(F), best.fun / 5)
    assert ours.rademacher_complexity(F) <= ours.massart_bound(F)


def test_rademacher_bound_inverts_mcdiarmid():
    def deviation(delta):
        return optimize.brentq(lambda t: np.exp(-2 * 80 * t**2) - delta, 0, 1)

    assert_allclose(ours.rademacher_bound(0.1, 80, 0.05), 0.2 + deviation(0.05))
    expected = 2 * (0.1 + deviation(0.025)) + deviation(0.025)
    assert_allclose(ours.rademacher_bound(0.1, 80, 0.05, empirical=True), expected)


def test_minimize_structural_risk_by_brute_force():
    classes, dims = [H[:2], H[2:5], H[5:]], [2, 1, 3]
    guarantees = {
        (k, j): zero_one_loss(y, row) + ours.vc_bound(20, dims[k], 0.1)
        for k in range(3)
        for j, row in enumerate(classes[k])
    }
    k, j, guarantee = ours.minimize_structural_risk(classes, dims, y, 0.3)
    assert_allclose([guarantee, guarantees[k, j]], min(guarantees.values()))
