"""Right answers for rule learning, written in other ways."""

import copy
from collections import Counter
from fractions import Fraction

import numpy as np

from autograder.variants import alternative, reference


@alternative("covers")
def as_subsets(rule, X):
    return [set(rule) <= set(enumerate(x)) for x in X]


@alternative("coverage")
def by_products(rule, X, y):
    covered = reference.covers(rule, X).astype(float)
    return [covered @ y, covered @ (1 - y)]


@alternative("rule_accuracy")
def mean_label(rule, X, y):
    labels = y[reference.covers(rule, X)]
    return labels.mean() if len(labels) else 0


@alternative("m_estimate")
def as_a_blend(rule, X, y, m=2.0):
    estimates = [reference.rule_accuracy(rule, X, y), np.mean(y)]
    return np.average(estimates, weights=[reference.covers(rule, X).sum(), m])


@alternative("foil_gain")
def difference_of_logs(rule, condition, X, y):
    before = reference.covers(rule, X)
    after = before & (X[:, condition[0]] == condition[1])
    p = y[after].sum()
    return p and p * (np.log2(y[after].mean()) - np.log2(y[before].mean()))


@alternative("candidate_conditions")
def try_every_cell(rule, X, y):
    cells = {(j, v) for x in X for j, v in enumerate(x) if all(j != used for used, _ in rule)}
    return [list(cell) for cell in cells if reference.coverage([*rule, cell], X, y)[0]]


@alternative("grow_rule")
def last_best_on_shrinking_rows(X, y):
    options = reference.candidate_conditions([], X, y)
    gain, best = max([(reference.foil_gain([], c, X, y), c) for c in options], default=(0, None))
    if gain <= 1e-9:
        return []
    rows = X[:, best[0]] == best[1]
    return [best, *last_best_on_shrinking_rows(X[rows], y[rows])]


@alternative("beam_search")
def with_exact_fractions(X, y, width, max_length):
    def scored(rule):
        p, q = reference.coverage(list(rule), X, y)
        return Fraction(q, p + q), -p, len(rule), tuple(sorted(rule))

    beam = [best := scored(())]
    for _ in range(max_length):
        longer = set()
        for *_, rule in beam:
            longer |= {scored((*rule, c)) for c in reference.candidate_conditions(list(rule), X, y)}
        beam = sorted(longer)[:width]
        best = min([best, *beam])
    return best[-1]


@alternative("predict_rule_set")
def as_booleans(rules, X):
    return [any(all(x[j] == v for j, v in rule) for rule in rules) for x in X]


@alternative("sequential_covering")
def by_recursion(X, y, width, max_length, min_accuracy=0.5):
    if 1 not in y:
        return []
    rule = reference.beam_search(X, y, width, max_length)
    hit = reference.covers(rule, X)
    if y[hit].mean() < min_accuracy:
        return []
    return [rule, *by_recursion(X[~hit], y[~hit], width, max_length, min_accuracy)]


@alternative("prune_rule")
def from_the_end(rule, X_val, y_val):
    best = rule
    while rule := rule[:-1]:
        if reference.rule_accuracy(rule, X_val, y_val) >= reference.rule_accuracy(
            best, X_val, y_val
        ):
            best = rule
    return best


@alternative("reduced_error_prune")
def edit_a_copy(rules, X_val, y_val):
    rules = copy.deepcopy(rules)
    while True:
        best, most = None, np.sum(reference.predict_rule_set(rules, X_val) == y_val)
        for i in range(len(rules)):
            for shorten in (False, True)[: 1 + (len(rules[i]) > 1)]:
                trial = copy.deepcopy(rules)
                trial[i].pop() if shorten else trial.pop(i)
                right = np.sum(reference.predict_rule_set(trial, X_val) == y_val)
                if right > most:
                    best, most = trial, right
        if best is None:
            return rules
        rules = best


@alternative("predict_decision_list")
def first_match(entries, default, X):
    return [
        next((label for rule, label in entries if all(x[j] == v for j, v in rule)), default)
        for x in X
    ]


@alternative("learn_decision_list")
def with_a_mask(X, y, width, max_length):
    counts = Counter(y)
    order = sorted(counts, key=lambda label: (counts[label], label))
    entries = []
    for label in order[:-1]:
        rows = reference.predict_decision_list(entries, -1, X) < 0
        rules = reference.sequential_covering(X[rows], 1 * (y[rows] == label), width, max_length)
        entries.extend([rule, label] for rule in rules)
    return [entries, order[-1]]
