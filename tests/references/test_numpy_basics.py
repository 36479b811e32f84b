from itertools import chain
from statistics import fmean

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from oracles import reference
from scipy import constants, stats
from sklearn.neighbors import NearestCentroid
from sklearn.preprocessing import StandardScaler, normalize

ours = reference("numpy_basics")
rng = np.random.default_rng(0)
X, y = rng.uniform(1, 9, (5, 3)), np.array([0, 1, 0, 0, 1])
rows = X.tolist()


def test_to_fahrenheit():
    assert_allclose(ours.to_fahrenheit(X), constants.convert_temperature(X, "C", "F"))


def test_flatten_images():
    images = rng.normal(size=(2, 3, 4))
    assert ours.flatten_images(images).tolist() == [list(chain(*image)) for image in images]


def test_split_last_column():
    first, last = ours.split_last_column(X)
    assert [[*a, b] for a, b in zip(first, last, strict=True)] == rows


def test_means_ranges_and_broadcasting():
    scaler = StandardScaler(with_std=False).fit(X)
    assert_allclose(ours.column_means(X), scaler.mean_)
    assert_allclose(ours.centre_columns(X), scaler.transform(X))
    assert_allclose(ours.row_ranges(X), [max(row) - min(row) for row in rows])
    assert_allclose(ours.row_shares(X), normalize(X, "l1"))


def test_masks_and_indexing():
    assert ours.count_between(np.arange(12).reshape(3, 4), 2, 7) == len(range(2, 8))
    assert ours.rows_of_class(X, y, 1).tolist() == [rows[1], rows[4]]
    assert ours.pick_from_rows(X, y).tolist() == [row[j] for row, j in zip(rows, y, strict=True)]


def test_shopping_bills():
    prices = rng.uniform(size=(2, 3))
    bills = [[sum(row[j] * shop[j] for j in range(3)) for shop in prices] for row in rows]
    assert_allclose(ours.shopping_bills(X, prices), bills)


def test_views_and_copies():
    view, copy = ours.every_other_row(X), ours.with_zero_column(X, 1)
    assert view.tolist() == [rows[0], rows[2], rows[4]]
    assert copy.tolist() == [[a, 0, c] for a, _, c in rows]
    assert np.shares_memory(view, X)
    assert not np.shares_memory(copy, X)


def test_roll_dice():
    faces, counts = np.unique(ours.roll_dice(6000, 6, np.random.default_rng(1)), return_counts=True)
    assert_array_equal(faces, range(1, 7))
    assert stats.chisquare(counts).pvalue > 0.001


def test_group_gap():
    centres = NearestCentroid().fit(X, y).centroids_
    assert_allclose(ours.group_gap(X, y), centres[1] - centres[0])


def test_shuffled_gaps_follow_the_exact_permutation_distribution():
    groups = X[y == 1, 0], X[y == 0, 0]
    exact = stats.permutation_test(groups, lambda a, b: fmean(a) - fmean(b)).null_distribution
    gaps = ours.shuffled_gaps(X, y, 2000, np.random.default_rng(1))
    assert_allclose(np.isclose(gaps[:, :1], exact).mean(axis=0), 0.1, atol=0.03)
