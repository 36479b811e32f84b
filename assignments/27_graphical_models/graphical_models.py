# Your work goes in this file. (stub f3480bb3)
"""Graphical models: Bayesian networks, hidden Markov models, chain CRFs and sampling.

A network has discrete variables 0, ..., n - 1. parents[i] is the list of i's parents, in any
order; there are no cycles, but a parent may have a higher number than its child. tables[i]
has one axis for each of parents[i], in that order, and a last axis for i: it holds
P(i | its parents). A state (n,) gives each variable an integer value.

An HMM has k hidden states and v symbols. initial[s] is P(first state s), transition[s, r] is
P(next state r | state s), and emission[s, o] is P(symbol o | state s). Any may hold zeros.
symbols (T,) is the observed sequence, with T >= 1 and a probability above 0. It may be
thousands long, and its probability far too small for a float: results must not underflow.
Logarithms and rescaling at each step are both good enough for the sequences checked.
"""

# Unless a docstring says otherwise:
# - Arguments are NumPy arrays, of floats or of integers. Do not change them.
# - Labels and indices count from 0. Logarithms are natural. A weight vector has its bias first.
# - Use only NumPy and the standard library. You may add helpers and call your own functions.

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Parents = list[list[int]]
Factor = tuple[list[int], Array]  # (distinct variables, a table with one axis for each)
Hmm = tuple[Array, Array, Array]  # (initial, transition, emission)


def joint_probability(parents: Parents, tables: list[Array], state: Array) -> float:
    """Return the probability that the network's variables have the values in `state`."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def d_separated(parents: Parents, a: int, b: int, given: list[int]) -> bool:
    """Return whether the variables in `given` block every path between a and b.

    A path may follow arrows either way. It is blocked at a collider (-> m <-) if
    neither m nor any descendant of m is given, and at any other inner variable
    if that is given. a and b differ, and neither is in `given`, which may be empty.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def multiply_factors(first: Factor, second: Factor) -> Factor:
    """Return the product of two factors, as (variables, table).

    Its variables are those of either factor, ascending. Each entry is the product
    of the two entries that agree with it. An argument's variables are in any
    order; if it has none, its table has shape ().
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def variable_elimination(
    parents: Parents, tables: list[Array], query: int, evidence: dict[int, int]
) -> Array:
    """Return P(query | evidence), with one entry for each value of the variable `query`.

    evidence maps other variables to their values. It may be empty, and has a
    probability above 0. There may be 40 variables, too many for the whole joint
    table, but eliminating them in ascending order keeps every factor small.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def forward(initial: Array, transition: Array, emission: Array, symbols: Array) -> Array:
    """Return ln P(symbols[0], ..., symbols[t], state s at time t) at [t, s], shape (T, k).

    An entry is -inf where the probability is exactly 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def backward(transition: Array, emission: Array, symbols: Array) -> Array:
    """Return ln P(symbols[t + 1], ..., symbols[T - 1] | state s at time t) at [t, s].

    The shape is (T, k), and the last row is 0. An entry is -inf where the
    probability is exactly 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def state_posteriors(initial: Array, transition: Array, emission: Array, symbols: Array) -> Array:
    """Return P(state s at time t | all the symbols) at [t, s], shape (T, k)."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def viterbi(
    initial: Array, transition: Array, emission: Array, symbols: Array
) -> tuple[Array, float]:
    """Return (path, ln P(path, symbols)) for the most probable path of states, shape (T,).

    Of equally probable paths, any will do.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def baum_welch_step(initial: Array, transition: Array, emission: Array, symbols: Array) -> Hmm:
    """Return (initial, transition, emission) after one EM step, in their old shapes.

    Under the old model, and given the symbols, find the expected number of times
    that each state comes first, moves to each state, and emits each symbol. Scale
    those counts into distributions, without smoothing. A row whose counts are
    all 0 keeps its old values.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def baum_welch(start: Hmm, symbols: Array, steps: int) -> tuple[Hmm, Array]:
    """Take exactly steps >= 0 EM steps from the model `start`. Return (the last model, history).

    history[t] is ln P(symbols) under the model after t steps, shape (steps + 1,).
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def crf_log_partition(unary: Array, pairwise: Array) -> float:
    """Return ln Z, where Z is the sum of exp(score) over all k^T sequences y of labels.

    unary is (T, k) with T >= 1, and pairwise (k, k). The score of y is the sum of
    unary[t, y[t]] over all t, plus that of pairwise[y[t - 1], y[t]] over t >= 1.
    T may be thousands, and the entries as large as 1000 in size.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def full_conditional(parents: Parents, tables: list[Array], state: Array, i: int) -> Array:
    """Return the distribution of variable i, given that all the others are as in `state`.

    It has one entry for each value of i. Those other values have a probability
    above 0; state[i] itself is ignored, and may be impossible.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def gibbs_sample(
    parents: Parents,
    tables: list[Array],
    start: Array,
    observed: list[int],
    sweeps: int,
    rng: np.random.Generator,
) -> Array:
    """Return the state after each of sweeps >= 1 sweeps from the state `start`, shape (sweeps, n).

    The variables in `observed` keep their values. A sweep redraws each of the others
    once, in ascending order, from its full conditional given the latest values.
    `start` has a probability above 0. Take all randomness from rng.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def acceptance_probability(weights: Array, proposal: Array, current: int, candidate: int) -> float:
    """Return the chance that Metropolis-Hastings accepts a move from `current` to `candidate`.

    The target gives each of m states a probability in proportion to weights (m,) >= 0.
    proposal[a, b] is the chance of proposing b from a. weights[current] and
    proposal[current, candidate] are positive; the reverse move may be impossible.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def metropolis_hastings(
    weights: Array, proposal: Array, start: int, steps: int, rng: np.random.Generator
) -> Array:
    """Return the state after each of steps >= 1 steps from `start`, shape (steps,).

    weights and proposal are as in acceptance_probability, and weights[start] > 0.
    A step proposes one candidate, and moves there with that probability;
    otherwise it stays. Take all randomness from rng.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError
