import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from oracles import data, finite_differences, reference
from scipy import special, stats
from scipy.spatial.distance import cdist
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.preprocessing import scale
from sklearn.svm import SVC

ours = reference("linear_classification")
rng = np.random.default_rng(0)
X, y, w = rng.normal(1, 2, (40, 3)), rng.integers(2, size=40), rng.normal(0, 0.3, 4)
z = np.r_[rng.normal(0, 5, 19), 0, 800, -800, 1e6, -1e6].reshape(2, 3, 4)
flowers, (species, _) = scale(data("iris").matrix()), data("iris").labels("species")


def logistic(n, lam):
    return LogisticRegression(C=1 / (n * lam), solver="newton-cholesky", tol=1e-10)


def weights(model):
    return np.vstack([model.intercept_, model.coef_.T]).squeeze()


def test_unit_step():
    assert_array_equal(ours.unit_step(z), np.heaviside(z, 0.5))


def test_sign_rule():
    model = LogisticRegression().fit(X, 2 * y - 1)
    assert_array_equal(ours.sign_rule(X, weights(model)), model.predict(X))


def test_sigmoid_its_slope_and_its_inverse():
    assert_allclose(ours.sigmoid(z), special.expit(z), rtol=1e-14)
    assert_allclose(ours.sigmoid_slope(z), stats.logistic.pdf(z), rtol=0, atol=1e-15)
    p = np.r_[1e-200, rng.uniform(size=9)]
    assert_allclose(ours.logit(p), special.logit(p))


def test_softmax_and_its_logarithm():
    assert_allclose(ours.softmax(z), special.softmax(z, axis=-1))
    assert_allclose(ours.log_softmax(z), special.log_softmax(z, axis=-1))


def test_log_likelihood():
    expected = -log_loss(y, special.expit(w[0] + X @ w[1:]), normalize=False)
    assert_allclose(ours.log_likelihood(X, y, w), expected)


def test_logistic_gradient():
    slope = finite_differences(lambda v: -ours.log_likelihood(X, y, v) / 40 + v[1:] @ v[1:], w)
    assert_allclose(ours.logistic_gradient(X, y, w, 2), slope, rtol=1e-6)


def test_newton_step():
    def slope(v):
        return ours.logistic_gradient(X, y, v, 0.7)

    hessian = [finite_differences(lambda v, j=j: slope(v)[j], w) for j in range(4)]
    assert_allclose(hessian @ (w - ours.newton_step(X, y, w, 0.7)), slope(w), rtol=1e-6)


@pytest.mark.parametrize("lam", [1e-12, 0.7])
def test_fit_logistic(lam):
    assert_allclose(ours.fit_logistic(X, y, lam), weights(logistic(40, lam).fit(X, y)), atol=1e-7)


def test_softmax_gradient():
    def cost(W):
        P = special.softmax(W[0] + flowers @ W[1:], axis=1)
        return -np.log(P[np.arange(150), species]).mean() + np.sum(W[1:] ** 2)

    W = rng.normal(size=(5, 3))
    slope = finite_differences(cost, W)
    assert_allclose(ours.softmax_gradient(flowers, species, W, 2), slope, atol=1e-7)


def test_fit_softmax():
    W = ours.fit_softmax(flowers, species, 3, 0.1)
    expected = logistic(150, 0.1).fit(flowers, species).predict_proba(flowers)
    assert_allclose(special.softmax(W[0] + flowers @ W[1:], axis=1), expected, atol=1e-3)


def test_fit_lda():
    found = ours.fit_lda(X, y)
    direction = LinearDiscriminantAnalysis().fit(X, y).coef_[0]
    assert_allclose(found[1:], direction / np.linalg.norm(direction))
    # With equal priors, scikit-learn's boundary passes through the midpoint too.
    model = LinearDiscriminantAnalysis(priors=[0.5, 0.5]).fit(X, y)
    assert_allclose(found[0] / found[1], model.intercept_[0] / model.coef_[0, 0])


@pytest.mark.parametrize(
    ("scheme", "theirs"),
    [(ours.one_vs_rest, OneVsRestClassifier), (ours.one_vs_one, OneVsOneClassifier)],
)
def test_many_classes_from_two(scheme, theirs):
    def fit(rows, labels):
        return weights(SVC(kernel="linear").fit(rows, labels))

    expected = theirs(SVC(kernel="linear")).fit(flowers, species).predict(flowers)
    assert_array_equal(scheme(flowers, species, 3, flowers, fit), expected)


@pytest.mark.parametrize(("distance", "metric"), [("hamming", "cityblock"), ("euclidean",) * 2])
def test_ecoc_decode(distance, metric):
    code, outputs = rng.integers(-1, 2, (5, 8)), rng.choice([-1, 1], (99, 8))
    expected = cdist(outputs, code, metric).argmin(axis=1)
    assert_array_equal(ours.ecoc_decode(code, outputs, distance), expected)


def test_ecoc_classify_with_a_column_for_each_pair_is_one_vs_one():
    code = np.array([[1, 1, 0], [-1, 0, 1], [0, -1, -1]])
    expected = OneVsOneClassifier(logistic(100, 0.1)).fit(flowers, species).predict(flowers)
    assert_array_equal(ours.ecoc_classify(flowers, species, code, flowers, 0.1), expected)
