import numpy as np
from numpy.testing import assert_allclose
from oracles import finite_differences, reference
from scipy import linalg, special, stats
from sklearn.linear_model import LinearRegression, Ridge, SGDRegressor
from sklearn.metrics import mean_squared_error
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.naive_bayes import GaussianNB
from sklearn.neural_network import MLPRegressor

ours = reference("learning_paradigms")
rng = np.random.default_rng(0)
X, y, W, v = (
    rng.normal(size=(20, 3)),
    rng.normal(size=20),
    rng.normal(size=(2, 3)),
    rng.normal(size=3),
)
target = rng.normal(2, 1, (15, 3)) @ rng.normal(size=(3, 3))
probabilities = rng.dirichlet(np.ones(4), 20)


def weights(model):
    return np.r_[model.intercept_, model.coef_]


def cost(W, v, rows=slice(None)):
    return mean_squared_error(y[rows], ours.network_predict(X[rows], W, v)) / 2


def test_network_predict():
    model = MLPRegressor(hidden_layer_sizes=(2,), activation="tanh").partial_fit(X, y)
    model.coefs_, model.intercepts_ = [W.T, v[1:, None]], [np.zeros(2), v[:1]]
    assert_allclose(ours.network_predict(X, W, v), model.predict(X))


def test_fit_head():
    model = Ridge(alpha=20 * 0.3).fit(np.tanh(X @ W.T), y)
    assert_allclose(ours.fit_head(X, y, W, 0.3), weights(model))


def test_network_gradient_and_fine_tune():
    dW, dv = (
        finite_differences(lambda a: cost(a, v), W),
        finite_differences(lambda a: cost(W, a), v),
    )
    for found, expected in zip(
        (*ours.network_gradient(X, y, W, v), *ours.fine_tune(X, y, W, v, 0.1, 0.4, 1)),
        (dW, dv, W - 0.1 * dW, v - 0.4 * dv),
        strict=True,
    ):
        assert_allclose(found, expected, atol=1e-8)
    _, head = ours.fine_tune(X, y, W, v, 0, 0.5, 2000)
    assert_allclose(head, weights(LinearRegression().fit(np.tanh(X @ W.T), y)))


def test_domain_gap():
    signs = np.r_[np.full(20, 1 / 20), np.full(15, -1 / 15)]
    kernel = rbf_kernel(np.vstack([X, target]), gamma=0.2)
    assert_allclose(ours.domain_gap(X, target, 0.2), signs @ kernel @ signs)


def test_align_domains():
    assert_allclose(np.cov(ours.align_domains(X, target).T, ddof=0), np.cov(target.T, ddof=0))
    S, T = (linalg.sqrtm(np.cov(A.T, ddof=0) + 0.5 * np.eye(3)) for A in (X, target))
    expected = (X - X.mean(axis=0)) @ linalg.solve(S, T) + target.mean(axis=0)
    assert_allclose(ours.align_domains(X, target, 0.5), expected)


def test_multitask():
    tasks, heads, shares = [(X[:5], y[:5]), (X, y)], np.array([v, v**2]), np.array([2, 0.5])

    def loss(W=W, heads=heads):
        return ours.multitask_loss(tasks, W, heads, shares)

    assert_allclose(loss(), 2 * cost(W, v, slice(5)) + 0.5 * cost(W, v**2))
    dW, dheads = ours.multitask_gradient(tasks, W, heads, shares)
    assert_allclose(dW, finite_differences(loss, W), atol=1e-7)
    assert_allclose(dheads, finite_differences(lambda a: loss(heads=a), heads), atol=1e-7)


def test_online_descent_and_regret():
    model, paid = SGDRegressor(penalty=None, eta0=0.2, power_t=0.5), [y[0] ** 2 / 2]
    for t in range(20):
        model.partial_fit(X[[t]], y[[t]])
        if t < 19:
            paid.append(mean_squared_error(y[[t + 1]], model.predict(X[[t + 1]])) / 2)
    w, losses = ours.online_descent(X, y, np.zeros(4), 0.2)
    assert_allclose(w, weights(model))
    assert_allclose(losses, paid)
    best = 10 * mean_squared_error(y, LinearRegression().fit(X, y).predict(X))
    assert_allclose(ours.regret(X, y, losses), sum(paid) - best)


def test_uncertainty():
    assert_allclose(ours.uncertainty(probabilities), stats.entropy(probabilities, axis=1))
    assert_allclose(ours.uncertainty(probabilities, "least_confident"), (1 - probabilities).min(1))
    gaps = [max(p[j] - np.delete(p, j).max() for j in range(4)) for p in probabilities]
    assert_allclose(1 - ours.uncertainty(probabilities, "margin"), gaps)


def test_vote_entropy():
    votes = rng.integers(4, size=(7, 10))
    assert_allclose(ours.vote_entropy(votes), [stats.entropy(np.bincount(c)) for c in votes.T])


def test_expected_model_change():
    model, row = rng.normal(size=(3, 4)), np.r_[1, X[0]]
    p = special.softmax(model @ row)
    slopes = [
        finite_differences(lambda m, j=j: -special.log_softmax(m @ row)[j], model) for j in range(3)
    ]
    assert_allclose(
        ours.expected_model_change(X[:1], p[None]), p @ linalg.norm(slopes, axis=(1, 2))
    )


def test_select_queries():
    assert (
        ours.select_queries(y, [3, 7], 15) == sorted({*range(20)} - {3, 7}, key=y.item)[::-1][:15]
    )


def test_active_learning_picks_the_highest_entropy_each_time():
    def learn(X, y):
        return GaussianNB(var_smoothing=0.1).fit(X, y).predict_proba

    labels = np.arange(20) % 2
    rows = ours.active_learning(X, labels.item, [0, 1, 2, 3], learn, 6)
    for n in range(4, 10):
        entropy = stats.entropy(learn(X[rows[:n]], labels[rows[:n]])(X), axis=1)
        assert rows[n] == max({*range(20)} - {*rows[:n]}, key=entropy.item)
