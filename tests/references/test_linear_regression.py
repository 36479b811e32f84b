from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracles import data, finite_differences, reference
from scipy import linalg, optimize, stats
from sklearn.compose import TransformedTargetRegressor
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import mean_squared_error
from sklearn.preprocessing import add_dummy_feature

ours = reference("linear_regression")
rng = np.random.default_rng(0)
X, y, w = rng.normal(1, 2, (30, 3)), rng.uniform(1, 9, 30), rng.normal(size=4)


def weights(model):
    return np.r_[model.intercept_, model.coef_]


def test_add_intercept():
    assert_allclose(ours.add_intercept(X), add_dummy_feature(X))


def test_predict_and_cost():
    model = LinearRegression().fit(X, y)
    assert_allclose(ours.predict(X, weights(model)), model.predict(X))
    assert_allclose(ours.cost(X, y, weights(model)), mean_squared_error(y, model.predict(X)) / 2)


@pytest.mark.parametrize("fit", [ours.normal_equation, ours.least_squares])
def test_least_squares(fit):
    assert_allclose(fit(X, y), weights(LinearRegression().fit(X, y)))


def test_least_squares_on_longley_against_exact_arithmetic():
    table = np.vectorize(lambda value: Fraction(str(value)))(data("longley").matrix())
    A = np.column_stack([np.full(16, Fraction(1)), table[:, 1:]])
    system = np.column_stack([A.T @ A, A.T @ table[:, 0]])
    for pivot in range(7):
        row = system[pivot] / system[pivot, pivot]
        system -= np.outer(system[:, pivot], row)
        system[pivot] = row
    floats = table.astype(float)
    found = ours.least_squares(floats[:, 1:], floats[:, 0])
    assert_allclose(found, system[:, -1].astype(float), rtol=1e-10)


@pytest.mark.parametrize("n", [2, 30])
def test_ridge(n):
    model = Ridge(alpha=n * 0.7).fit(X[:n], y[:n])
    assert_allclose(ours.ridge(X[:n], y[:n], 0.7), weights(model))


def test_gradient():
    slope = finite_differences(lambda v: ours.cost(X, y, v, 0.7), w)
    assert_allclose(ours.gradient(X, y, w, 0.7), slope, rtol=1e-6)


def test_gradient_descent_reaches_the_ridge_solution():
    path = ours.gradient_descent(X, y, w, 0.05, 2000, 0.7)
    assert_allclose(path[-1], weights(Ridge(alpha=30 * 0.7).fit(X, y)))


def test_gaussian_log_likelihood():
    expected = stats.norm.logpdf(y, w[0] + X @ w[1:], 1.7).sum()
    assert_allclose(ours.gaussian_log_likelihood(X, y, w, 1.7), expected)


def test_map_estimate():
    def negative_log_posterior(v):
        likelihood = stats.norm.logpdf(y, v[0] + X @ v[1:], 1.7).sum()
        return -likelihood - stats.norm.logpdf(v[1:], 0, 5**-0.5).sum()

    best = optimize.minimize(negative_log_posterior, w).x
    assert_allclose(ours.map_estimate(X, y, 1.7, 5), best, atol=1e-5)


def test_project():
    A = np.column_stack([X, X[:, 0]])
    basis = linalg.orth(A)
    assert_allclose(ours.project(A, y), basis @ basis.T @ y)


def test_fit_outputs():
    Y = np.column_stack([y, y**2])
    model = LinearRegression().fit(X, Y)
    assert_allclose(ours.fit_outputs(X, Y), np.vstack([model.intercept_, model.coef_.T]))


def test_fit_log_linear_and_predict_with_link():
    model = TransformedTargetRegressor(func=np.log, inverse_func=np.exp).fit(X, y)
    assert_allclose(ours.fit_log_linear(X, y), weights(model.regressor_))
    assert_allclose(ours.predict_with_link(X, y, X + 1, np.log, np.exp), model.predict(X + 1))
