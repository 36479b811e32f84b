"""Right answers for learning theory, written in other ways."""

import math
from itertools import count, product

import numpy as np

from autograder.variants import alternative, reference


@alternative("pac_sample_size")
def counting_up(n_hypotheses, epsilon, delta):
    return next(n for n in count() if math.log(n_hypotheses) - epsilon * n <= math.log(delta))


@alternative("finite_class_bound")
def in_bits(n, n_hypotheses, delta):
    return ((1 + math.log2(n_hypotheses) - math.log2(delta)) * math.log(2) / 2 / n) ** 0.5


@alternative("agnostic_sample_size")
def as_a_float(n_hypotheses, epsilon, delta):
    return np.ceil((math.log(2 * n_hypotheses) - np.log(delta)) / (2 * epsilon**2))


@alternative("loss_class")
def from_the_margin(H, y):
    return (1 - H * y) / 2


@alternative("loss_class")
def as_booleans(H, y):
    return y != H


@alternative("uniform_gap")
def by_weights(H, y, sample):
    weights = np.bincount(sample, minlength=len(y)) / len(sample) - 1 / len(y)
    return max(abs(weights[row != y].sum()) for row in H)


@alternative("stump_labelings")
def midpoints_into_a_set(X):
    found = set()
    for column in X.T:
        values = np.unique(column)
        for cut, side in product([-np.inf, *(values[1:] + values[:-1]) / 2], [-1, 1]):
            found.add(tuple(side * np.sign(column - cut)))
    return list(found)


@alternative("count_dichotomies")
def unique_rows(H, points):
    return len(np.unique(H[:, points], axis=0))


@alternative("shatters")
def looks_for_each_labelling(H, points):
    wanted = product([-1, 1], repeat=len(points))
    return np.all([(H[:, points] == row).all(axis=1).any() for row in wanted])


def subsets(n):
    return [np.flatnonzero(mask) for mask in product([0, 1], repeat=n) if any(mask)]


@alternative("growth_function")
def over_all_masks(H, size):
    return max(unique_rows(H, points) for points in subsets(H.shape[1]) if len(points) == size)


@alternative("vc_dimension")
def largest_of_all(H):
    return max((len(s) for s in subsets(H.shape[1]) if reference.shatters(H, s)), default=0)


@alternative("growth_bound")
def each_term_from_the_last(n, d):
    total = term = 1
    for k in range(min(n, d)):
        term = term * (n - k) // (k + 1)
        total += term
    return total


@alternative("vc_bound")
def with_e_inside(n, d, delta):
    if not (n > d and 0 < delta < 1):
        raise ValueError
    return np.sqrt(d / n * np.log(2 * np.e * n / d) - np.log(delta / 4) / n)


@alternative("vc_sample_size")
def one_at_a_time(epsilon, d, delta):
    return next(n for n in count(d + 1) if with_e_inside(n, d, delta) <= epsilon)


@alternative("rademacher_estimate")
def draw_by_draw(F, signs):
    return sum(max(np.mean(f * s) for f in F) for s in signs) / len(signs)


@alternative("rademacher_complexity")
def from_binary_digits(F):
    n = F.shape[1]
    signs = 1 - 2 * (np.arange(2**n)[:, None] >> np.arange(n) & 1)
    return (F @ signs.T).max(axis=0).mean() / n


@alternative("massart_bound")
def under_one_root(F):
    rows = set(map(tuple, F))
    return math.sqrt(2 * max(np.dot(row, row) for row in rows) * math.log(len(rows))) / F.shape[1]


@alternative("rademacher_bound")
def one_formula(complexity, n, delta, empirical=False):
    return 2 * complexity + (1 + 2 * empirical) * np.sqrt(np.log((1 + empirical) / delta) / 2 / n)


@alternative("minimize_structural_risk")
def last_of_the_ties(classes, dims, y, delta):
    best = [0, 0, math.inf]
    for k, H in enumerate(classes):
        for j, row in enumerate(H):
            guarantee = np.mean(row != y) + reference.vc_bound(len(y), dims[k], delta / len(dims))
            if guarantee <= best[2]:
                best = [k, j, guarantee]
    return best
