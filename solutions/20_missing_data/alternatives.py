"""Right answers for missing data, written in other ways."""

import math
import statistics

import numpy as np

from autograder.variants import alternative, reference


@alternative("add_noise")
def scaled_standard_normal(X, sigma, rng):
    return X - sigma * rng.standard_normal(X.shape[::-1]).T


@alternative("outlier_mask")
def from_the_middle(X, factor=1.5):
    q1, q3 = np.transpose([np.percentile(x[~np.isnan(x)], [25, 75]) for x in X.T])
    return np.abs(X - (q1 + q3) / 2) > (factor + 0.5) * (q3 - q1)


@alternative("mcar_mask")
def zeros_and_ones(n, d, rate, rng):
    return rng.binomial(1, rate, (n, d))


@alternative("mar_mask")
def entry_by_entry(X, column, driver, threshold, rates, rng):
    chances = [rates[int(row[driver] > threshold)] for row in X]
    return [[j == column and rng.random() < p for j in range(X.shape[1])] for p in chances]


@alternative("mnar_mask")
def table_of_chances(X, column, threshold, rates, rng):
    chances = np.where(threshold < X, rates[1], rates[0]) * (np.arange(X.shape[1]) == column)
    return rng.random(X.shape) < chances


@alternative("drop_missing")
def with_lists(X, max_share=0.5):
    columns = [x for x in X.T if np.isnan(x).sum() <= max_share * len(x)]
    return [row for row in np.transpose(columns) if not np.isnan(row.sum())]


@alternative("fill_values")
def with_nan_functions(X, strategy="mean"):
    if strategy == "mode":
        return [min(statistics.multimode(x[~np.isnan(x)])) for x in X.T]
    if strategy in ("mean", "median"):
        return (np.nanmean if strategy == "mean" else np.nanmedian)(X, axis=0)
    raise ValueError(strategy)


@alternative("fill")
def into_a_copy(X, values):
    result, gaps = X.astype(float), np.isnan(X)
    result[gaps] = np.broadcast_to(values, X.shape)[gaps]
    return result


@alternative("fill_with_indicators")
def by_arithmetic(X_train, X_new, strategy="mean"):
    gaps = 1 - np.isfinite(X_new)
    return np.c_[np.nan_to_num(X_new) + gaps * reference.fill_values(X_train, strategy), gaps]


@alternative("nan_distances")
def by_matrix_products(X):
    seen, Z = 1.0 * ~np.isnan(X), np.nan_to_num(X)
    sums = np.maximum(Z**2 @ seen.T + seen @ Z.T**2 - 2 * Z @ Z.T, 0)
    shared = seen @ seen.T
    return np.where(shared == 0, np.inf, np.sqrt(sums * X.shape[1] / shared))


@alternative("knn_impute")
def ties_to_the_last(X, k):
    distances, result = reference.nan_distances(X), X.astype(float)
    for i, j in np.argwhere(np.isnan(X)):
        order = sorted(range(len(X)), key=lambda other: (distances[i, other], -other))
        values = [X[r, j] for r in order if math.isfinite(distances[i, r] + X[r, j])]
        result[i, j] = np.mean(values[:k]) if values else np.nanmean(X[:, j])
    return result


@alternative("regression_impute")
def ones_in_place_of_the_target(X):
    base = np.where(np.isnan(X), np.nanmean(X, axis=0), X)
    result = base.copy()
    for j in np.flatnonzero(np.isnan(X).any(axis=0)):
        A, seen = base.copy(), ~np.isnan(X[:, j])
        A[:, j] = 1
        result[~seen, j] = A[~seen] @ np.linalg.inv(A[seen].T @ A[seen]) @ A[seen].T @ X[seen, j]
    return result


@alternative("low_rank_impute")
def with_eigenvectors(X, rank, steps):
    table, gaps = np.where(np.isnan(X), np.nanmean(X, axis=0), X), np.isnan(X)
    for _ in range(steps):
        centred = table - table.mean(axis=0)
        V = np.linalg.eigh(centred.T @ centred)[1][:, -rank:]
        table[gaps] += (centred @ V @ V.T - centred)[gaps]
    return table


@alternative("pool_estimates")
def with_statistics(estimates, variances):
    between = statistics.variance(estimates.tolist())
    return [np.mean(estimates), np.mean(variances) + between + between / len(estimates)]


@alternative("multiple_imputation")
def round_by_round(X, column, sigma, rounds, rng):
    gaps, results = np.isnan(X[:, column]), []
    predicted = reference.regression_impute(X)[:, column]
    for _ in range(rounds):
        draft = predicted.copy()
        draft[gaps] += rng.normal(0, sigma, gaps.sum())
        results.append((draft.mean(), np.var(draft) / (len(X) - 1)))
    return reference.pool_estimates(*np.transpose(results))
