from itertools import combinations, product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracles import data, reference
from scipy import integrate, optimize, signal, special
from sklearn.linear_model import LogisticRegression, SGDRegressor
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer, SGDOptimizer
from sklearn.preprocessing import add_dummy_feature, scale
from sklearn.utils import gen_batches

ours = reference("optimizers")
rng = np.random.default_rng(0)
X, y, start = rng.normal(size=(12, 3)), rng.normal(size=12), rng.normal(size=3)
HESSIAN = X.T @ X / 12
GRADS = rng.normal(size=(8, 3)) * 0.5 ** np.arange(8)[:, None]
T = np.arange(1, 9)[:, None]


def squared_error_gradient(theta, rows):
    return X[rows].T @ (X[rows] @ theta - y[rows]) / len(rows)


def moving_average(values, beta):
    return signal.lfilter([1 - beta], [1, -beta], values, axis=0)


def run(step, states):
    """Where step(theta, grad, *state, t) ends on GRADS."""
    theta, state = start, np.zeros((states, 3))
    for t, grad in enumerate(GRADS, start=1):
        theta, *state = step(theta, grad, *state, t)
    return theta


def test_gradient_descent_against_a_matrix_power():
    path = ours.gradient_descent(HESSIAN.dot, start, 0.1, 9)
    assert_allclose(path[9], np.linalg.matrix_power(np.eye(3) - 0.1 * HESSIAN, 9) @ start)


def test_strongly_convex_bound_is_met_along_the_flattest_direction():
    (mu, _, smoothness), basis = np.linalg.eigh(HESSIAN)
    end = np.linalg.matrix_power(np.eye(3) - 0.1 * HESSIAN, 9) @ (2 * basis[:, 0])
    assert_allclose(ours.strongly_convex_bound(2, 0.1, mu, smoothness, 9), np.linalg.norm(end))


def test_convex_bound_is_within_a_factor_of_the_worst_huber_cost():
    width = 3 / (2 * 0.5 * 20 + 1)
    end = ours.gradient_descent(lambda p: np.clip(p, -width, width), np.array([3]), 0.5, 20)[-1, 0]
    assert_allclose(ours.convex_bound(3, 0.5, 1, 20) / special.huber(width, end), 2 + 1 / 10)


def test_learning_rate():
    steps = range(1, 7)
    inverse = [ours.learning_rate("inverse_time", 1, t, 1) for t in steps]
    assert_allclose(sum(inverse), special.digamma(8) - special.digamma(2))
    geometric = [ours.learning_rate("exponential", 64, t) for t in steps]
    assert_allclose(geometric, np.geomspace(32, 1, 6))
    sk = SGDOptimizer([start], 0.3, lr_schedule="invscaling", power_t=0.5)
    sk.iteration_ends(6)  # It counts from 0.
    assert_allclose(ours.learning_rate("inverse_sqrt", 0.3, 7), sk.learning_rate)


@pytest.mark.parametrize(("power", "ratio"), list(product([0, 0.5, 0.75, 1, 2], [0.9, 1])))
def test_robbins_monro_by_the_integral_test(power, ratio):
    def tail(k):  # Of the k-th powers, with t = exp(u).
        return integrate.quad(
            lambda u: ratio ** (k * np.exp(u)) * np.exp(u * (1 - k * power)), 30, 31
        )[0]

    assert ours.robbins_monro(power, ratio) == (tail(1) > 0.01, tail(2) < 0.01)


def test_make_batches():
    order = np.random.default_rng(1).permutation(11)
    batches = ours.make_batches(11, 4, np.random.default_rng(1))
    assert [list(rows) for rows in batches] == [list(order[part]) for part in gen_batches(11, 4)]


def test_minibatch_descent():
    sk = SGDRegressor(penalty=None, fit_intercept=False, shuffle=False, eta0=0.1, power_t=0.5)
    batches = list(np.arange(12)[:, None])
    path = ours.minibatch_descent(
        squared_error_gradient, np.zeros(3), batches, lambda t: 0.1 / t**0.5
    )
    assert_allclose(path[-1], sk.partial_fit(X, y).coef_)


def test_sgd():
    rows = np.random.default_rng(1).integers(12, size=30)
    sk = SGDRegressor(penalty=None, fit_intercept=False, shuffle=False, eta0=0.1, power_t=1)
    generator = np.random.default_rng(1)
    path = ours.sgd(squared_error_gradient, np.zeros(3), 12, lambda t: 0.1 / t, 30, generator)
    assert_allclose(path[-1], sk.partial_fit(X[rows], y[rows]).coef_)


def test_minibatch_variance_by_enumeration():
    for replace, batches in [(True, product(GRADS, repeat=3)), (False, combinations(GRADS, 3))]:
        means = np.mean(list(batches), axis=1)
        assert_allclose(ours.minibatch_variance(GRADS, 3, replace), means.var(axis=0))


def test_momentum_step():
    theta = start.copy()
    sk = SGDOptimizer([theta], 0.3 * (1 - 0.9), momentum=0.9, nesterov=False)
    for grad in GRADS:
        sk.update_params([theta], [grad])
    assert_allclose(run(lambda p, g, v, t: ours.momentum_step(p, g, v, 0.3), 1), theta)


def test_nesterov_step():
    ahead, theta, velocity = start.copy(), start, np.zeros(3)
    sk = SGDOptimizer([ahead], 0.3 * (1 - 0.9), momentum=0.9, nesterov=True)
    for _ in range(8):
        sk.update_params([ahead], [HESSIAN @ ahead])
        theta, velocity = ours.nesterov_step(theta, HESSIAN.dot, velocity, 0.3)
    assert_allclose(theta - 0.3 * 0.9 * velocity, ahead)


def test_adagrad_and_rmsprop_in_closed_form():
    moves = GRADS / np.sqrt(np.cumsum(GRADS**2, axis=0) + 1e-8)
    assert_allclose(run(lambda p, g, s, t: ours.adagrad_step(p, g, s, 1), 1), start - moves.sum(0))
    moves = GRADS / np.sqrt(moving_average(GRADS**2, 0.9) + 1e-8)
    assert_allclose(run(lambda p, g, s, t: ours.rmsprop_step(p, g, s, 1), 1), start - moves.sum(0))


def test_adam_step():
    theta = start.copy()
    sk = AdamOptimizer([theta], 0.1, epsilon=1e-30)
    for grad in GRADS:
        sk.update_params([theta], [grad])
    assert_allclose(run(lambda *args: ours.adam_step(*args, 0.1, eps=1e-30), 2), theta)


def test_adam_variants_in_closed_form():
    m, v = moving_average(GRADS, 0.6), moving_average(GRADS**2, 0.7)
    m_hat, correction = m / (1 - 0.6**T), 1 - 0.7**T
    u = 0.7**T * np.maximum.accumulate(np.abs(GRADS) / 0.7**T)
    ahead = 0.6 * m / (1 - 0.6 ** (T + 1)) + 0.4 * GRADS / (1 - 0.6**T)
    for step, states, moves in [
        (ours.adamax_step, 2, m_hat / u),
        (ours.nadam_step, 2, ahead / np.sqrt(v / correction)),
        (ours.amsgrad_step, 3, m_hat / np.sqrt(np.maximum.accumulate(v) / correction)),
    ]:
        found = run(lambda *args, step=step: step(*args, 1, 0.6, 0.7, 0), states)
        assert_allclose(found, start - moves.sum(axis=0))


def test_newton_step_solves_least_squares():
    found = ours.newton_step(start, squared_error_gradient(start, np.arange(12)), HESSIAN)
    assert_allclose(found, np.linalg.lstsq(X, y, rcond=None)[0])


def test_bfgs_update():
    scipy_bfgs, H = optimize.BFGS(init_scale=1.0), np.eye(3)
    scipy_bfgs.initialize(3, "inv_hess")
    for s in X[:4]:
        scipy_bfgs.update(s, HESSIAN @ s)
        H = ours.bfgs_update(H, s, HESSIAN @ s)
    assert_allclose(H, scipy_bfgs.get_matrix())


def test_lbfgs_direction():
    S, Y = X[:4], X[:4] @ HESSIAN
    gamma = S[-1] @ Y[-1] / (Y[-1] @ Y[-1])
    # SciPy starts from I. Scaling Y, and then the result, starts it from gamma * I.
    expected = -gamma * optimize.LbfgsInvHessProduct(S, gamma * Y).matvec(start)
    assert_allclose(ours.lbfgs_direction(start, S, Y), expected)


def test_bfgs():
    def cost(p):
        return special.logsumexp(X @ p) + p @ p / 2

    path = ours.bfgs(cost, lambda p: special.softmax(X @ p) @ X + p, start)
    assert_allclose(path[-1], optimize.minimize(cost, start).x, atol=1e-4)


def test_train_adam_fits_logistic_regression():
    table = data("iris")
    A = add_dummy_feature(scale(table.matrix("petal_length", "petal_width")))
    labels = np.arange(150) >= 100

    def gradient(theta, rows):
        return (special.expit(A[rows] @ theta) - labels[rows]) @ A[rows] / len(rows) + 0.1 * theta

    history = ours.train_adam(gradient, np.zeros(3), 150, 50, 400, 0.005, np.random.default_rng(1))
    sk = LogisticRegression(C=1 / 15, fit_intercept=False).fit(A, labels)
    assert_allclose(history[-1], sk.coef_[0], atol=0.01)
