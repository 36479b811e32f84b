# Your work goes in this file. (stub 7f107a1f)
"""NumPy basics: the few ideas about arrays that the rest of the course is built on.

A table X has shape (n, d): n rows, one for each example, and d columns. n and d are at least 1.
Most answers are one to three lines. A loop that gives the right answer earns full marks too.
"""

# Unless a docstring says otherwise:
# - Arguments are NumPy arrays, of floats or of integers. Do not change them.
# - Labels and indices count from 0. Logarithms are natural. A weight vector has its bias first.
# - Use only NumPy and the standard library. You may add helpers and call your own functions.

from typing import Any

import numpy as np
from numpy.typing import NDArray

# In a signature, Array just means "a NumPy array".
Array = NDArray[Any]


def to_fahrenheit(celsius: Array) -> Array:
    """Convert every temperature: multiply it by 1.8, then add 32.

    The array may have any shape, and the result has the same.
    Example: [0, 100] gives [32, 212].
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def flatten_images(images: Array) -> Array:
    """Turn n images, shape (n, height, width), into a table of shape (n, height * width).

    Row i holds image i, read like a page: its top row, then its second, and so on.
    Example: [[[1, 2], [3, 4]]], which is one image, gives [[1, 2, 3, 4]].
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def split_last_column(table: Array) -> tuple[Array, Array]:
    """Return the pair (X, y): all columns but the last, and the last column.

    table is (n, d + 1). X has shape (n, d), and y is flat, shape (n,).
    Example: [[1, 2, 3], [4, 5, 6]] gives ([[1, 2], [4, 5]], [3, 6]).
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def column_means(X: Array) -> Array:
    """Return the mean of each column, shape (d,).

    Example: [[1, 10], [2, 30]] gives [1.5, 20].
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def row_ranges(X: Array) -> Array:
    """Return each row's largest value minus its smallest, shape (n,).

    Example: [[3, 9, 4], [5, 5, 5]] gives [6, 0].
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def centre_columns(X: Array) -> Array:
    """Subtract from each entry the mean of its column. Return shape (n, d).

    Example: [[1, 10], [2, 30]] gives [[-0.5, -10], [0.5, 10]].
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def row_shares(X: Array) -> Array:
    """Divide each entry by the sum of its row. Return shape (n, d).

    No entry is negative, and no row sums to 0.
    Example: [[1, 3], [5, 5]] gives [[0.25, 0.75], [0.5, 0.5]].
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def count_between(values: Array, low: float, high: float) -> int:
    """Count the entries from low to high, both ends included.

    values may have any shape, and low <= high.
    Example: [1, 2, 3, 4] with low = 2 and high = 3 gives 2.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def rows_of_class(X: Array, y: Array, label: int) -> Array:
    """Return the rows X[i] for which y[i] equals label, in their original order.

    y is (n,). If m rows match, the result has shape (m, d); m may be 0.
    Example: X = [[1, 2], [3, 4], [5, 6]], y = [1, 0, 1] and label = 1 give [[1, 2], [5, 6]].
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def pick_from_rows(X: Array, columns: Array) -> Array:
    """Pick one entry from each row: from row i, the one in column columns[i].

    columns holds n integers from 0 to d - 1. Return shape (n,).
    Example: X = [[1, 2, 3], [4, 5, 6]] and columns = [2, 0] give [3, 4].
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def shopping_bills(baskets: Array, prices: Array) -> Array:
    """Return what each of n customers would pay in each of k shops, shape (n, k).

    baskets is (n, d): baskets[i, j] is how much of item j customer i wants.
    prices is (k, d): prices[s, j] is the price of item j in shop s.
    Example: baskets = [[2, 1]] and prices = [[3, 4], [1, 9]] give [[10, 11]].
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def every_other_row(X: Array) -> Array:
    """Return rows 0, 2, 4, ... of X as a view: an array that shares its memory with X.

    Example: [[1, 2], [3, 4], [5, 6]] gives [[1, 2], [5, 6]].
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def with_zero_column(X: Array, column: int) -> Array:
    """Return a copy of X in which one column, from 0 to d - 1, is all zeros.

    X itself stays as it was, and shares no memory with the result.
    Example: [[1, 2], [3, 4]] and column = 0 give [[0, 2], [0, 4]].
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def roll_dice(n: int, sides: int, rng: np.random.Generator) -> Array:
    """Roll n >= 1 fair dice, independently. Return the faces, shape (n,).

    Each face is a whole number from 1 to sides, both included. Take all
    randomness from rng, so that equal generators give equal rolls.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def group_gap(X: Array, y: Array) -> Array:
    """Return, for each column, its mean in class 1 minus its mean in class 0. Shape (d,).

    y is (n,) and holds 0s and 1s, at least one of each.
    Example: X = [[1], [3], [7]] and y = [0, 0, 1] give [5].
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def shuffled_gaps(X: Array, y: Array, rounds: int, rng: np.random.Generator) -> Array:
    """Return the gaps that luck alone produces, shape (rounds, d), for rounds >= 1.

    Each row is group_gap of X with the labels y in a fresh random order, every
    order being equally likely. Take all randomness from rng.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError
