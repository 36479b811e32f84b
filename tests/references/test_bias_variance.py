import statistics

import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracles import reference
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import learning_curve, validation_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

ours = reference("bias_variance")
rng = np.random.default_rng(0)
x, x_new = rng.uniform(-2, 2, 30), np.linspace(-2, 2, 7)
targets = np.sin(x) + rng.normal(0, 0.3, (6, 30))
y = targets[0]
SPLIT = [(np.arange(20), np.arange(20, 30))]
SCORING = "neg_mean_squared_error"


def model(degree):
    return make_pipeline(PolynomialFeatures(degree), LinearRegression(fit_intercept=False))


def fits(degree):
    return model(degree).fit(x[:, None], targets.T).predict(x_new[:, None]).T


def test_polynomials():
    fitted = model(3).fit(x[:, None], y)
    assert_allclose(ours.powers(x, 3), fitted[0].transform(x[:, None]))
    assert_allclose(ours.fit_polynomial(x, y, 3), fitted[1].coef_)
    assert_allclose(ours.predict_polynomial(x, fitted[1].coef_), fitted.predict(x[:, None]))
    assert_allclose(ours.many_fits(x, targets, 3, x_new), fits(3))


def test_the_parts_add_up_to_the_error():
    predictions, truth = fits(2), np.sin(x_new)
    variance = [statistics.pvariance(column) for column in predictions.T.tolist()]
    error = mean_squared_error(np.tile(truth, (6, 1)), predictions, multioutput="raw_values")
    assert_allclose(ours.prediction_variance(predictions), variance)
    assert_allclose(ours.squared_bias(predictions, truth), error - variance)
    expected = np.mean(error - variance), np.mean(variance), 0.09
    assert_allclose(ours.decompose(predictions, truth, 0.3), expected)


def test_noisy_targets():
    noise = ours.noisy_targets(x, 0.3, 200, np.random.default_rng(1)) - x
    assert stats.kstest(noise.ravel() / 0.3, "norm").pvalue > 0.001


def test_exact_decomposition_and_simulate():
    average, covariance = np.polyfit(x, np.sin(x), 2, cov="unscaled")
    rows = np.vander(x_new, 3)
    bias = mean_squared_error(np.sin(x_new), rows @ average)
    expected = bias, 0.09 * np.diag(rows @ covariance @ rows.T).mean(), 0.09
    assert_allclose(ours.exact_decomposition(np.sin, x, 2, x_new, 0.3), expected)
    found = ours.simulate(np.sin, x, 2, x_new, 0.3, 2000, np.random.default_rng(1))
    assert_allclose(found, expected, rtol=0.1)


def test_best_degree():
    errors = [mean_squared_error(np.tile(np.sin(x_new), (6, 1)), fits(d)) for d in range(8)]
    assert ours.best_degree(x, targets, list(range(8)), x_new, np.sin(x_new)) == np.argmin(errors)


def test_learning_curve():
    sizes = [5, 12, 20]
    _, *scores = learning_curve(
        model(2), x[:, None], y, train_sizes=sizes, cv=SPLIT, scoring=SCORING
    )
    assert_allclose(
        ours.learning_curve(x[:20], y[:20], x[20:], y[20:], 2, sizes), -np.squeeze(scores)
    )


@pytest.mark.parametrize(
    ("training", "validation", "verdict"),
    [(2, 2, "high bias"), (2, 0, "high bias"), (0, 2, "high variance"), (1, 1, "good fit")],
)
def test_diagnose(training, validation, verdict):
    assert ours.diagnose(training, validation, 1) == verdict


def test_select_model():
    _, scores = validation_curve(
        model(1),
        x[:, None],
        y,
        param_name="polynomialfeatures__degree",
        param_range=range(8),
        cv=SPLIT,
        scoring=SCORING,
    )
    w, verdict = ours.select_model(x[:20], y[:20], x[20:], y[20:], 7, 1.0)
    assert_allclose(w, model(int(scores.argmax())).fit(x[:20, None], y[:20])[1].coef_)
    assert verdict == "good fit"
