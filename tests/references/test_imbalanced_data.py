from itertools import combinations

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from oracles import reference
from scipy import optimize, stats
from sklearn import metrics
from sklearn.neighbors import NearestNeighbors
from sklearn.utils.class_weight import compute_class_weight

ours = reference("imbalanced_data")
rng = np.random.default_rng(0)
y = rng.permutation(np.repeat([0, 1], [32, 8]))
p = rng.beta(1 + 2 * y, 3)
X = rng.normal(size=(7, 3))


def test_balanced_accuracy():
    assert_allclose(ours.balanced_accuracy(y, p > 0.4), metrics.balanced_accuracy_score(y, p > 0.4))


def test_class_weights_and_loss():
    weights = compute_class_weight("balanced", classes=np.arange(2), y=y)
    assert_allclose(ours.class_weights(y), weights)
    total = metrics.log_loss(y, p, sample_weight=weights[y], normalize=False)
    assert_allclose(ours.cost_sensitive_loss(y, p, weights), total)


def test_cost_threshold():
    assert_allclose(ours.cost_threshold(2, 7), optimize.brentq(lambda p: 2 * (1 - p) - 7 * p, 0, 1))


def test_move_threshold_is_the_rule_for_equal_priors():
    likelihoods = np.array([(1 - p) / 32, p / 8])
    assert_array_equal(ours.move_threshold(p, y), likelihoods.argmax(axis=0))


def test_best_threshold_is_youdens_point():
    false, true, cuts = metrics.roc_curve(y, p)
    assert ours.best_threshold(y, p) in cuts[np.isclose(true - false, max(true - false))]


def test_resampling_uses_each_row_as_often_as_expected():
    source = np.random.default_rng(1)
    for sample, uses in [(ours.undersample, [0.25, 1]), (ours.oversample, [1, 4])]:
        draws = np.array([sample(y, source) for _ in range(1500)])
        assert_array_equal(y[draws].mean(axis=1), 0.5)
        assert_allclose(np.bincount(draws.ravel()) / 1500, np.take(uses, y), rtol=0.2)


def test_nearest_others():
    assert_array_equal(
        ours.nearest_others(X, 3), NearestNeighbors(n_neighbors=3).fit(X).kneighbors()[1]
    )


def test_smote_is_uniform_on_the_segments_to_neighbours():
    neighbours = NearestNeighbors(n_neighbors=2).fit(X).kneighbors()[1]
    u = np.linspace(0, 1, 400)[:, None]
    grid = np.vstack([(1 - u) * X[i] + u * X[j] for i in range(7) for j in neighbours[i]])
    new = ours.smote(X, 2000, 2, np.random.default_rng(1))
    assert NearestNeighbors(n_neighbors=1).fit(grid).kneighbors(new)[0].max() < 0.01
    assert stats.ks_2samp(new[:, 0], grid[:, 0]).pvalue > 0.001


def top_negative(X_train, y_train, X_new):
    return X_new[:, 0] * X_train[y_train == 0].max()


def test_ensembles_against_enumerating_every_subset():
    values, labels = np.array([0.1, 0.8, 0.3, 0.2, 0.9, 0.5, 0.4, 1]), np.array([0] * 6 + [1] * 2)
    table, one, source = values[:, None], np.ones((1, 1)), np.random.default_rng(1)
    pools = [values[:6], [0.5, 0.8, 0.9], [0.8, 0.9]]
    exact = [np.mean([max(pair) for pair in combinations(pool, 2)]) for pool in pools]
    easy = ours.easy_ensemble(top_negative, table, labels, one, 2000, source)
    assert_allclose(easy, exact[0], atol=0.02)
    runs = [
        ours.balance_cascade(top_negative, table, labels, one, 3, 0.5, source) for _ in range(500)
    ]
    assert_allclose(np.mean(runs), np.mean(exact), atol=0.01)
