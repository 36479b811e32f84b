import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracles import reference
from scipy import optimize, stats
from sklearn import metrics
from sklearn.linear_model import LinearRegression

ours = reference("regression_metrics")
rng = np.random.default_rng(0)
X = rng.normal(size=(40, 3))
y = 1 + X @ [2, -1, 0.5] + rng.normal(size=40)
y_pred, sigma = y + rng.normal(0.3, 1, 40), rng.uniform(0.5, 2, 40)


@pytest.mark.parametrize("shape", [(40,), (10, 4)])
def test_mse_rmse_and_mae(shape):
    pair = y.reshape(shape), y_pred.reshape(shape)
    assert_allclose(ours.mse(*pair), metrics.mean_squared_error(*pair))
    assert_allclose(ours.rmse(*pair), metrics.root_mean_squared_error(y, y_pred))
    assert_allclose(ours.mae(*pair), metrics.mean_absolute_error(*pair))


def test_mape():
    assert_allclose(ours.mape(y, y_pred), 100 * metrics.mean_absolute_percentage_error(y, y_pred))


def test_r_squared_and_skill_score():
    assert_allclose(ours.r_squared(y, y_pred), metrics.r2_score(y, y_pred))
    assert_allclose(ours.skill_score(y, y_pred, y.mean()), metrics.r2_score(y, y_pred))
    # Measured from a rival's predictions, an error twice as large gives 1 - 4.
    assert_allclose(ours.skill_score(y, y + 2 * sigma, y - sigma), -3)


def test_adjusted_r_squared_is_a_ratio_of_unbiased_variances():
    fitted = LinearRegression().fit(X, y).predict(X)
    expected = 1 - np.var(y - fitted, ddof=4) / np.var(y, ddof=1)
    assert_allclose(ours.adjusted_r_squared(y, fitted, 3), expected)


def test_gaussian_nll():
    assert_allclose(
        ours.gaussian_nll(y, y_pred, sigma), -stats.norm.logpdf(y, y_pred, sigma).mean()
    )


def test_interval_coverage():
    low, high = stats.norm.interval(0.8, y_pred, sigma)
    found = ours.interval_coverage(y, y_pred, sigma, stats.norm.ppf(0.9))
    assert_allclose(found, np.mean((low <= y) & (y <= high)))


def test_calibrate_sigma():
    best = optimize.minimize_scalar(
        lambda c: -stats.norm.logpdf(y, y_pred, c * sigma).sum(), bounds=(0.1, 10)
    )
    assert_allclose(ours.calibrate_sigma(y, y_pred, sigma), best.x * sigma, rtol=1e-4)


def test_best_models():
    models = {str(i): y + rng.standard_t(2, 40) for i in range(30)}
    scores = {
        "rmse": metrics.root_mean_squared_error,
        "mae": metrics.mean_absolute_error,
        "mape": metrics.mean_absolute_percentage_error,
        "r_squared": lambda *pair: -metrics.r2_score(*pair),
    }
    expected = {
        key: str(np.argmin([score(y, guess) for guess in models.values()]))
        for key, score in scores.items()
    }
    assert ours.best_models(y, models) == expected


def test_evaluate():
    model = LinearRegression().fit(X[:25], y[:25])
    truth, guess = y[25:], model.predict(X[25:])
    spread = metrics.root_mean_squared_error(y[:25], model.predict(X[:25]))
    baseline = metrics.mean_squared_error(truth, np.full(15, y[:25].mean()))
    expected = {
        "rmse": metrics.root_mean_squared_error(truth, guess),
        "mae": metrics.mean_absolute_error(truth, guess),
        "r_squared": model.score(X[25:], truth),
        "skill": 1 - metrics.mean_squared_error(truth, guess) / baseline,
        "nll": -stats.norm.logpdf(truth, guess, spread).mean(),
    }
    found = ours.evaluate(
        lambda *rows: LinearRegression().fit(*rows).predict, X[:25], y[:25], X[25:], truth
    )
    assert found == pytest.approx(expected)
