import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracles import finite_differences, reference
from scipy import linalg, signal, stats
from sklearn.linear_model import ElasticNet, SGDRegressor
from sklearn.metrics import mean_squared_error
from sklearn.preprocessing import StandardScaler, label_binarize

ours = reference("regularization")
rng = np.random.default_rng(0)
w, (Z, upstream), (gamma, beta) = (
    rng.normal(size=4),
    rng.normal(1, 2, (2, 8, 3)),
    rng.normal(size=(2, 3)),
)
L1, L2 = linalg.norm(w[1:], 1), linalg.norm(w[1:]) ** 2 / 2


@pytest.mark.parametrize(
    ("penalty", "rest", "norm"),
    [
        (ours.l1_penalty, (), L1),
        (ours.l2_penalty, (), L2),
        (ours.elastic_net_penalty, (0.2,), 0.2 * L1 + 0.8 * L2),
    ],
)
def test_penalties(penalty, rest, norm):
    value, slope = penalty(w, 0.7, *rest)
    assert_allclose(value, 0.7 * norm)
    assert_allclose(slope, finite_differences(lambda v: penalty(v, 0.7, *rest)[0], w), atol=1e-8)


@pytest.mark.parametrize(
    ("family", "law", "penalty"),
    [("normal", stats.norm, ours.l2_penalty), ("laplace", stats.laplace, ours.l1_penalty)],
)
def test_priors(family, law, penalty):
    assert_allclose(ours.log_prior(w, family, 1.7), law.logpdf(w[1:], 0, 1.7).sum())
    prior = law(0, ours.prior_scale(0.7, 20, family))
    assert_allclose(np.sum(prior.logpdf(0) - prior.logpdf(w[1:])), 20 * penalty(w, 0.7)[0])


def test_weight_decay_step():
    model = SGDRegressor(alpha=0.7, learning_rate="constant", eta0=0.05)
    mine = np.zeros(4)
    for x, y in zip(Z, upstream[:, 0], strict=True):
        model.partial_fit([x], [y])
        row = np.r_[1, x]
        mine = ours.weight_decay_step(mine, (row @ mine - y) * row, 0.05, 0.7)
    assert_allclose(mine, np.r_[model.intercept_, model.coef_])


def test_dropout_and_its_expectation():
    output, mask = ours.dropout(np.tile(w, (50_000, 1)), 0.8, np.random.default_rng(1))
    assert stats.binomtest(mask.sum(), mask.size, 0.8).pvalue > 1e-3
    assert_allclose(output.mean(axis=0), ours.dropout_at_test(w, 0.8), rtol=0.01)


def test_mixup():
    y, partner, share = rng.integers(3, size=8), rng.permutation(8), rng.uniform(size=8)
    table = np.hstack([Z, label_binarize(y, classes=range(4))])
    expected = [np.average(table[[i, partner[i]]], 0, [s, 1 - s]) for i, s in enumerate(share)]
    assert_allclose(np.hstack(ours.mixup(Z, y, 4, partner, share)), expected)


def test_early_stopping_against_prefixes():
    for losses in rng.integers(20, size=(100, 9)):
        stop = next((t for t in range(9) if t - losses[: t + 1].argmin() >= 3), 8)
        assert ours.early_stopping(losses, 3) == (losses[: stop + 1].argmin(), stop)


def test_batch_norm():
    scaler = StandardScaler().fit(Z)
    assert_allclose(ours.batch_norm_forward(Z, gamma, beta, 1e-14), gamma * stats.zscore(Z) + beta)
    found = ours.batch_norm_at_test(upstream, scaler.mean_, scaler.var_, gamma, beta, 1e-14)
    assert_allclose(found, gamma * scaler.transform(upstream) + beta)


def test_running_statistics():
    batches, stored = rng.normal(size=(5, 8, 3)), np.zeros((2, 3))
    for batch in batches:
        stored = ours.running_statistics(batch, *stored)
    moments = [(scaler.mean_, scaler.var_) for scaler in (StandardScaler().fit(b) for b in batches)]
    assert_allclose(stored, signal.lfilter([0.1], [1, -0.9], moments, axis=0)[-1])


def test_batch_norm_backward():
    def loss(Z=Z, gamma=gamma, beta=beta):
        return np.sum(upstream * ours.batch_norm_forward(Z, gamma, beta, 0.1))

    dZ, dgamma, dbeta = ours.batch_norm_backward(upstream, Z, gamma, 0.1)
    assert_allclose(dZ, finite_differences(loss, Z), atol=1e-7)
    assert_allclose(dgamma, finite_differences(lambda v: loss(gamma=v), gamma), atol=1e-7)
    assert_allclose(dbeta, finite_differences(lambda v: loss(beta=v), beta), atol=1e-7)


def test_fit_regularized():
    y = 1 + Z @ [2, -3, 4]
    model = ElasticNet(alpha=0.3, l1_ratio=0.2, tol=1e-12).fit(Z, y)
    found = ours.fit_regularized(Z, y, Z, y, w, 0.1, 1000, 0.3, 0.2)
    assert_allclose(found, np.r_[model.intercept_, model.coef_], atol=1e-6)
    path = [ours.fit_regularized(Z, y, Z, y / 2, w, 0.02, steps) for steps in range(30)]
    best = min(path, key=lambda v: mean_squared_error(y / 2, v[0] + Z @ v[1:]))
    assert_allclose(ours.fit_regularized(Z, y, Z, y / 2, w, 0.02, 29, patience=30), best)
