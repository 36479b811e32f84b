"""Right answers for hypothesis spaces. Lists of hypotheses come in other orders."""

import numpy as np

from autograder.variants import alternative, reference


@alternative("count_hypotheses")
def running_product(sizes):
    count = 1
    for size in sizes:
        count += count * size
    return count + 1


@alternative("count_concepts")
def by_shifting(sizes):
    return 1 << int(np.prod(sizes))


@alternative("covers")
def row_by_row(h, X):
    return [h is not None and all(v < 0 or v == x[j] for j, v in enumerate(h)) for x in X]


@alternative("is_consistent")
def each_kind_apart(h, X, y):
    return reference.covers(h, X[y == 1]).all() and not reference.covers(h, X[y == 0]).any()


@alternative("all_hypotheses")
def one_attribute_at_a_time(sizes):
    found = [[]]
    for size in sizes:
        found = [[*start, value] for value in [*range(size), -1] for start in found]
    return [*found, None]


@alternative("at_least_as_general")
def h_as_an_instance(g, h):
    return h is None or reference.covers(g, np.array([h]))[0]


@alternative("most_specific")
def find_s(X, y):
    h = None
    for x, label in zip(X, y, strict=True):
        if label:
            h = x if h is None else np.where(h == x, h, -1)
    return h


@alternative("version_space")
def strike_out(X, y, sizes):
    space = set(reference.all_hypotheses(sizes))
    for x, label in zip(X, y, strict=True):
        space = {h for h in space if reference.covers(h, x[None])[0] == label}
    return list(space)


@alternative("most_general")
def keep_a_frontier(hypotheses):
    frontier = []
    for h in hypotheses:
        if not any(reference.at_least_as_general(g, h) for g in frontier):
            frontier = [h, *(g for g in frontier if not reference.at_least_as_general(h, g))]
    return frontier


@alternative("version_space_vote")
def add_the_row_as_positive(X, y, sizes, X_new):
    size = len(reference.version_space(X, y, sizes))
    if size == 0:
        raise ValueError
    spaces = [reference.version_space(np.vstack([X, x]), np.append(y, 1), sizes) for x in X_new]
    return [len(space) / size for space in spaces]


@alternative("off_training_error")
def instance_by_instance(predicted, target, train, p):
    return sum(p[i] * abs(predicted[i] - target[i]) for i in range(len(p)) if i not in train)


@alternative("all_targets")
def by_bits(n):
    return (np.arange(2**n)[:, None] >> np.arange(n)[::-1] & 1).astype(bool)


@alternative("no_free_lunch")
def ask_only_about_the_unseen(learner, instances, train, p):
    seen, unseen = np.sort(train), np.setdiff1d(np.arange(len(p)), train)
    return [
        p[unseen] @ (learner(instances[seen], target[seen], instances[unseen]) != target[unseen])
        for target in reference.all_targets(len(p))
    ]
