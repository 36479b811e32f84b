import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracles import finite_differences, reference
from scipy import optimize, special, stats
from sklearn import metrics
from sklearn.linear_model import LinearRegression, LogisticRegression

ours = reference("losses")
rng = np.random.default_rng(0)
y, pred = rng.normal(0, 2, (2, 21))
signs, p = rng.choice([-1, 1], 21), rng.uniform(0.1, 0.9, 21)
labels = np.arange(6) % 3
teacher, logits = rng.normal(0, 2, (2, 6, 3))


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("squared_loss", (y, pred), metrics.mean_squared_error(y, pred)),
        ("absolute_loss", (y, pred), metrics.mean_absolute_error(y, pred)),
        ("huber_loss", (y, pred, 1.5), special.huber(1.5, pred - y).mean()),
        ("quantile_loss", (y, pred, 0.9), metrics.mean_pinball_loss(y, pred, alpha=0.9)),
        ("hinge_loss", (signs, pred), metrics.hinge_loss(signs, pred)),
        ("squared_hinge_loss", (signs, pred), np.mean((signs - pred) ** 2 * (signs * pred < 1))),
        ("exponential_loss", (signs, pred), np.mean(1 / special.expit(signs * pred) - 1)),
        ("logistic_loss", (signs, pred), metrics.log_loss(signs, special.expit(pred))),
        ("binary_cross_entropy", ((signs + 1) // 2, p), metrics.log_loss(signs, p)),
        ("cross_entropy", (labels, logits), metrics.log_loss(labels, special.softmax(logits, 1))),
        (
            "distillation_loss",
            (teacher, logits, 3),
            9 * stats.entropy(*special.softmax([teacher / 3, logits / 3], 2), axis=1).mean(),
        ),
    ],
)
def test_losses_and_slopes(name, arguments, expected):
    loss = getattr(ours, name)
    targets, point, *rest = arguments
    losses, slopes = loss(*arguments)
    assert_allclose(losses.mean(), expected)
    numeric = finite_differences(lambda v: loss(targets, v, *rest)[0].sum(), point)
    assert_allclose(slopes, numeric, atol=1e-5)


def test_zero_one_loss_and_empirical_risk():
    risk = ours.empirical_risk(ours.zero_one_loss, labels, logits.argmax(axis=1))
    assert_allclose(risk, metrics.zero_one_loss(labels, logits.argmax(axis=1)))


def test_cross_entropy_parts():
    a, b = np.array([0.2, 0, 0.8]), np.array([0.5, 0.4, 0.1])
    for u, v in [(a, b), (b, a)]:
        assert_allclose(ours.cross_entropy_parts(u, v), (stats.entropy(u), stats.entropy(u, v)))


def test_expected_risk():
    joint = rng.dirichlet(np.ones(6))
    expected = metrics.mean_squared_error(
        np.tile(y[:3], 2), pred[:2].repeat(3), sample_weight=joint
    )
    risk = ours.expected_risk(lambda a, b: (a - b) ** 2, y[:3], pred[:2], joint.reshape(2, 3))
    assert_allclose(risk, expected)


@pytest.mark.parametrize(
    ("name", "rest"), [("squared", ()), ("absolute", ()), ("quantile", (0.8,))]
)
def test_best_constant(name, rest):
    best = optimize.minimize_scalar(lambda c: getattr(ours, f"{name}_loss")(y, c, *rest)[0].sum())
    assert_allclose(ours.best_constant(y, name, *rest), best.x, atol=1e-6)


def test_best_label():
    assert ours.best_constant(signs, "zero_one") == stats.mode(signs).mode


def test_best_huber_constant():
    best = optimize.minimize_scalar(lambda c: special.huber(0.7, y - c).sum())
    assert_allclose(ours.best_huber_constant(y, 0.7), best.x, atol=1e-6)


@pytest.mark.parametrize("name", ["hinge", "squared_hinge", "exponential", "logistic"])
def test_best_score(name):
    loss = getattr(ours, f"{name}_loss")
    best = optimize.minimize_scalar(lambda s: loss(np.array([1, -1]), s)[0] @ [0.3, 0.7])
    assert_allclose(ours.best_score(0.3, name), best.x, atol=1e-6)


def test_fit_linear():
    X = pred[:, None]
    for loss, targets, model in [
        (ours.squared_loss, y, LinearRegression()),
        (ours.logistic_loss, signs, LogisticRegression(C=1e12, tol=1e-10)),
    ]:
        model.fit(X, targets)
        expected = np.r_[model.intercept_, model.coef_.ravel()]
        assert_allclose(ours.fit_linear(loss, X, targets, 0.1, 1500), expected, atol=1e-6)
