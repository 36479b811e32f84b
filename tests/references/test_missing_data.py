import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from oracles import data, reference
from scipy import stats
from sklearn.decomposition import PCA
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.metrics.pairwise import nan_euclidean_distances

ours = reference("missing_data")
source = np.random.default_rng(0)
full = source.normal(size=(30, 1)) * [1, 2, 3, -1] + source.normal(5, 1, (30, 4))
gaps = source.random(full.shape) < [0, 0.1, 0.2, 0.4]
X = np.where(gaps, np.nan, full)


@pytest.fixture
def rng():
    return np.random.default_rng(1)


def test_add_noise(rng):
    noisy = ours.add_noise(np.full((500, 4), 3), 2.0, rng)
    assert stats.kstest(noisy.ravel(), stats.norm(3, 2).cdf).pvalue > 0.001


def test_outlier_mask():
    areas = data("breast_cancer").matrix("mean_area")
    q1, q3 = stats.scoreatpercentile(areas, [25, 75])
    outside = areas != areas.clip(q1 - stats.iqr(areas) / 2, q3 + stats.iqr(areas) / 2)
    assert_array_equal(ours.outlier_mask(areas, 0.5), outside)


def test_masks_are_binomial(rng):
    table = rng.normal(size=(4000, 2))
    mar, mnar = (
        ours.mar_mask(table, 0, 1, 0, (0.1, 0.6), rng),
        ours.mnar_mask(table, 0, 0, (0.1, 0.6), rng),
    )
    groups = [(ours.mcar_mask(100, 20, 0.3, rng), 0.3)]
    for mask, above in [(mar, table[:, 1] > 0), (mnar, table[:, 0] > 0)]:
        groups += [(mask[~above, 0], 0.1), (mask[above, 0], 0.6), (mask[:, 1], 0)]
    for group, rate in groups:
        assert stats.binomtest(int(group.sum()), group.size, rate).pvalue > 0.001


def test_drop_missing():
    columns = [j for j in range(4) if sum(gaps[:, j]) <= 7]
    assert_allclose(
        ours.drop_missing(X, 0.25), np.ma.compress_rows(np.ma.masked_invalid(X[:, columns]))
    )


@pytest.mark.parametrize(
    ("name", "theirs"), [("mean", "mean"), ("median", "median"), ("mode", "most_frequent")]
)
def test_simple_fills(name, theirs):
    train = X[:20].round()
    imputer = SimpleImputer(strategy=theirs).fit(train)
    assert_allclose(ours.fill_values(train, name), imputer.statistics_)
    expected = np.hstack([imputer.transform(X[20:]), gaps[20:]])
    assert_allclose(ours.fill_with_indicators(train, X[20:], name), expected)


def test_constant_fill():
    assert_allclose(
        ours.fill(X, -1), SimpleImputer(strategy="constant", fill_value=-1).fit_transform(X)
    )


def test_distances_and_knn():
    assert_allclose(ours.nan_distances(X), nan_euclidean_distances(X), atol=1e-6)
    assert_allclose(ours.knn_impute(X, 3), KNNImputer(n_neighbors=3).fit_transform(X))


@pytest.mark.parametrize("j", range(4))
def test_regression_impute(j):
    others, seen = np.delete(SimpleImputer().fit_transform(X), j, axis=1), ~gaps[:, j]
    predicted = LinearRegression().fit(others[seen], X[seen, j]).predict(others)
    assert_allclose(ours.regression_impute(X)[:, j], np.where(seen, X[:, j], predicted))


def test_low_rank_impute():
    table = SimpleImputer().fit_transform(X)
    for _ in range(4):
        model = PCA(2).fit(table)
        table[gaps] = model.inverse_transform(model.transform(table))[gaps]
    assert_allclose(ours.low_rank_impute(X, 2, 4), table)


def test_pool_estimates():
    estimates, variances = full[:5, 0], full[:5, 3]
    total = np.mean(variances) + stats.tvar(estimates) + stats.sem(estimates) ** 2
    assert_allclose(ours.pool_estimates(estimates, variances), (np.mean(estimates), total))


def test_multiple_imputation_against_its_expected_value(rng):
    column = ours.regression_impute(X)[:, 3]
    from_noise = gaps[:, 3].sum() * 2.0**2 / 30**2
    expected = column.mean(), stats.sem(column) ** 2 + 2 * from_noise
    assert_allclose(ours.multiple_imputation(X, 3, 2.0, 20_000, rng), expected, rtol=0.02)
