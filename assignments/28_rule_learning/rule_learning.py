# Your work goes in this file. (stub e39f0fe2)
"""Rule learning: from scoring one if-then rule to learning a decision list.

X is (n, d) and holds integer categories, with n >= 1 unless stated. y is (n,), with 1 for a
positive row and 0 for a negative, except in a decision list.

A condition is a tuple (column, category), met by the rows that have that category in that column.
A rule is a list of conditions on different columns, such as [(0, 2), (3, 1)]. It covers the rows
that meet them all, so the empty rule covers every row. Below, p and q are the numbers of positive
and of negative rows that a rule covers. Lists that are passed in must stay unchanged too.
"""

# Unless a docstring says otherwise:
# - Arguments are NumPy arrays, of floats or of integers. Do not change them.
# - Labels and indices count from 0. Logarithms are natural. A weight vector has its bias first.
# - Use only NumPy and the standard library. You may add helpers and call your own functions.

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Rule = list[tuple[int, int]]


def covers(rule: Rule, X: Array) -> Array:
    """Return whether the rule covers each row, as booleans of shape (n,), for n >= 0."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def coverage(rule: Rule, X: Array, y: Array) -> tuple[int, int]:
    """Return (p, q): how many positive rows the rule covers, and how many negative."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def rule_accuracy(rule: Rule, X: Array, y: Array) -> float:
    """Return p / (p + q), or 0 if the rule covers no row."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def m_estimate(rule: Rule, X: Array, y: Array, m: float = 2.0) -> float:
    """Return (p + m * prior) / (p + q + m), for m > 0. prior is the positive share of all y."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def foil_gain(rule: Rule, condition: tuple[int, int], X: Array, y: Array) -> float:
    """Return the FOIL gain of adding a condition to a rule, in bits.

    It is p * (log2 of the accuracy after - log2 of the accuracy before), with p
    counted after. It may be negative. Return 0 if that p is 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def candidate_conditions(rule: Rule, X: Array, y: Array) -> list[tuple[int, int]]:
    """Return a list of the conditions worth adding to a rule, each once and in any order.

    They are those on a column that the rule does not use yet, with which it would
    still cover at least one positive row.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def grow_rule(X: Array, y: Array) -> Rule:
    """Grow a rule greedily from the empty one. Return its conditions in the order added.

    Each step adds any one of the candidate_conditions with the highest foil_gain.
    Stop when none has a gain above 1e-9.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def beam_search(X: Array, y: Array, width: int, max_length: int) -> Rule:
    """Return the best rule that a beam search meets, with its conditions sorted by column.

    The beam starts as the empty rule alone. Each of max_length >= 0 rounds extends
    every rule of the beam by each of its candidate_conditions. Rules with the same
    conditions are one rule. The best width >= 1 of these extensions are the next beam.

    The best rule has the highest rule_accuracy. Ties go to the highest p, then to the
    fewest conditions, then to the sorted list of conditions that is lowest by Python's
    `<`. Return the best rule of all the beams, the first included.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def predict_rule_set(rules: list[Rule], X: Array) -> Array:
    """Return 1 for each row that some rule covers and 0 for the rest, shape (n,).

    There may be no rules, and n may be 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def sequential_covering(
    X: Array, y: Array, width: int, max_length: int, min_accuracy: float = 0.5
) -> list[Rule]:
    """Return a list of rules for the positive rows, in the order learned.

    While a positive row remains, find a rule by beam_search on the remaining rows.
    If its accuracy on them is below min_accuracy, discard it and stop. Otherwise
    keep it, and remove all the rows that it covers, positive or not. Here n may be 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def prune_rule(rule: Rule, X_val: Array, y_val: Array) -> Rule:
    """Return the prefix of a non-empty rule with the highest accuracy on validation rows.

    A prefix is the first k conditions, for k from 1 up to all of them. A tie goes
    to the shortest.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def reduced_error_prune(rules: list[Rule], X_val: Array, y_val: Array) -> list[Rule]:
    """Simplify a rule set for as long as that strictly lowers its validation errors.

    A step deletes one rule, or drops the last condition of a rule that has two or
    more. Always take the step after which predict_rule_set makes the fewest errors.
    Ties go to the earliest rule, and then to deleting it. Keep the rules' order.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def predict_decision_list(entries: list[tuple[Rule, int]], default: int, X: Array) -> Array:
    """Return for each row the label of the first (rule, label) that covers it, shape (n,).

    Labels are integers from 0. A row that no rule covers gets `default`. There may
    be no entries.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def learn_decision_list(
    X: Array, y: Array, width: int, max_length: int
) -> tuple[list[tuple[Rule, int]], int]:
    """Return (entries, default) for predict_decision_list. y holds integer labels from 0.

    Order the labels that occur in y from rarest to commonest, once, with the lower
    label first in a tie. The last is the default. For each other label in turn, run
    sequential_covering on the remaining rows, with that label as positive and
    min_accuracy=0.5. Append a (rule, label) for each of its rules, and remove all
    the rows that they cover.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError
