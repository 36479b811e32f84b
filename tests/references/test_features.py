from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracles import data, reference
from scipy import stats
from sklearn import preprocessing as sk
from sklearn.metrics import confusion_matrix

ours = reference("features")
rng = np.random.default_rng(0)
X, X_new = rng.normal(2, 3, (20, 3)), rng.normal(size=(4, 3))
ORDER = ["low", "mid", "high"]
words = np.array(["high", "low", "mid", "high"])


def test_ordinal_encode():
    theirs = sk.OrdinalEncoder(categories=[ORDER]).fit_transform(words[:, None])
    assert_allclose(ours.ordinal_encode(words, ORDER), theirs[:, 0] + 1)


def test_one_hot():
    encoder = sk.OneHotEncoder(categories=[ORDER[1:]], handle_unknown="ignore", sparse_output=False)
    assert_allclose(ours.one_hot(words, ORDER[1:]), encoder.fit_transform(words[:, None]))


def test_covariance_and_correlation():
    assert_allclose(ours.covariance_matrix(X), np.cov(X.T, bias=True))
    assert_allclose(ours.correlation_matrix(X), np.corrcoef(X.T))


@pytest.mark.parametrize(
    ("scale", "scaler"), [(ours.z_score, sk.StandardScaler), (ours.min_max, sk.MinMaxScaler)]
)
def test_scaling_with_a_constant_column(scale, scaler):
    train = np.column_stack([X[:, :2], np.full(20, 0.1)])
    assert_allclose(scale(train, X_new), scaler().fit(train).transform(X_new))


def test_polynomials():
    quadratic, cubic = (
        sk.PolynomialFeatures(p, include_bias=False).fit_transform(X) for p in (2, 3)
    )
    assert_allclose(ours.quadratic_features(X), quadratic[:, [0, 1, 2, 3, 6, 8, 4, 5, 7]])
    assert_allclose(ours.polynomial_features(X, 3), cubic)


def test_smooth_labels_and_noise_matrix_are_mixtures_with_the_uniform():
    y = np.array([2, 0, 1])
    parts = [sk.label_binarize(y, classes=range(4)), np.full((3, 4), 0.25)]
    mixture = np.average(parts, axis=0, weights=[0.7, 0.3])
    assert_allclose(ours.smooth_labels(y, 4, 0.3), mixture)
    assert_allclose(ours.noise_matrix(4, 0.3)[y], mixture)


def test_soft_labels():
    votes = np.array([[0, 2, 2, -1], [1, 1, 0, 1]])
    counts = [[Counter(row)[label] for label in range(3)] for row in votes]
    assert_allclose(ours.soft_labels(votes, 3), sk.normalize(counts, "l1"))


def test_corrupt_labels():
    y, T = np.arange(6000) % 2, np.array([[0.9, 0.1], [0.4, 0.6]])
    noisy = ours.corrupt_labels(y, T, np.random.default_rng(1))
    assert_allclose(confusion_matrix(y, noisy, normalize="true"), T, atol=0.03)


def test_kl_divergence_and_category_shift():
    p, q = np.array([0.3, 0, 0.7]), np.array([0.5, 0.1, 0.4])
    assert_allclose(ours.kl_divergence(p, q), stats.entropy(p, q))
    assert ours.kl_divergence(q, p) == stats.entropy(q, p)
    shift = ours.category_shift(words, np.array(["low", "top"]))
    assert_allclose(shift, stats.entropy([1, 2, 1, 2], [3, 2, 2, 1]))


def test_encode_table():
    penguins, sexes = data("penguins").complete(), ["male", "female"]
    steps = {
        "island": sk.OneHotEncoder(sparse_output=False),
        "body_mass_g": sk.StandardScaler(),
        "sex": sk.OrdinalEncoder(categories=[sexes]),
    }
    train, new = ({name: penguins[name][start::2] for name in steps} for start in (0, 1))
    blocks = [
        s.fit(train[name][:, None]).transform(new[name][:, None]) for name, s in steps.items()
    ]
    blocks[-1] += 1
    assert_allclose(ours.encode_table(train, new, {"sex": sexes}), np.hstack(blocks))
