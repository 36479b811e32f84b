# Your work goes in this file. (stub 8239bb30)
"""Text features: from tokens and counts to word vectors and a search engine.

A text is a str, and a document is a list of tokens, each a str. A table of
counts is (n, v): a row for each document, and a column for each token of a
vocabulary of size v. A token's id is its column. Word vectors are rows.
"""

# Unless a docstring says otherwise:
# - Arguments are NumPy arrays, of floats or of integers. Do not change them.
# - Labels and indices count from 0. Logarithms are natural. A weight vector has its bias first.
# - Use only NumPy and the standard library. You may add helpers and call your own functions.

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def tokenize(text: str) -> list[str]:
    """Return the tokens of text, in order. There may be none.

    Each unbroken run of the ASCII letters and digits (A-Z, a-z, 0-9) is one token,
    in lower case, however short. Chinese has no spaces, so each character from
    U+4E00 to U+9FFF inclusive is a token by itself, even next to a letter.
    Every other character only separates tokens: apostrophes, underscores, accented
    letters such as U+00E9, and Chinese punctuation such as U+3002 and U+FF0C.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def ngrams(tokens: list[str], n: int) -> list[str]:
    """Return every run of n >= 1 neighbouring tokens, joined by single spaces, in order.

    Runs overlap, and repeats are kept. Fewer than n tokens give an empty list.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def build_vocabulary(documents: list[list[str]], min_count: int = 1) -> dict[str, int]:
    """Return {token: id} for the tokens that occur at least min_count times in all.

    Every occurrence counts, also within one document. The ids run 0, 1, 2, ... in
    the order in which Python sorts the kept tokens. There may be none.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def bag_of_words(documents: list[list[str]], vocabulary: dict[str, int]) -> Array:
    """Return how often each token occurs in each document, shape (n, v).

    vocabulary maps each token to its column, in any order. Other tokens are
    ignored. A document may be empty.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def term_frequency(counts: Array) -> Array:
    """Return each count divided by its row's total, shape (n, v). A row of zeros stays so."""
    # TODO: replace the next line with your code.
    raise NotImplementedError


def inverse_document_frequency(counts: Array) -> Array:
    """Return ln(n / df) for each token, shape (v,), with no smoothing.

    df is the number of the n documents in which the token occurs. Where it is 0, return 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def tf_idf(counts: Array, corpus: Array) -> Array:
    """Return the term_frequency of counts times the inverse_document_frequency of corpus.

    counts is (m, v), corpus is a table of counts (n, v), and the result is (m, v).
    Do not scale the rows afterwards.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def cosine_similarity(A: Array, B: Array) -> Array:
    """Return the cosine of the angle between each row of A and each row of B, shape (m, n).

    A is (m, d) and B is (n, d). A row of zeros has similarity 0 with everything.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def cooccurrence(sentences: list[list[int]], v: int, window: int = 2) -> Array:
    """Return how often each token has each other near it, shape (v, v).

    A sentence is a list of ids from 0 to v - 1, and may be empty. For every ordered
    pair of different positions in one sentence that are at most window >= 1 apart,
    add 1 to C[id at the first, id at the second]. So C is symmetric, and a token
    next to a copy of itself adds 2 to the diagonal.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def ppmi(C: Array) -> Array:
    """Return the positive pointwise mutual information of a table of counts, in its shape.

    It is max(0, ln(C[i, j] * total / (sum of row i * sum of column j))), and 0 where
    C[i, j] is 0. C need not be square, and whole rows or columns of it may be 0.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def word_vectors(M: Array, k: int) -> Array:
    """Return a vector for each row of the (v, w) table M, shape (v, k), for 1 <= k <= min(v, w).

    Column j is the left singular vector of the j-th largest singular value of M,
    times that value's square root. M is not centred. Each column may have either
    sign, and where singular values repeat, any orthonormal choice will do.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def skip_gram_step(
    U: Array, V: Array, centre: int, context: int, negatives: Array, lr: float
) -> tuple[Array, Array]:
    """Return new (U, V), each (v, k), after one step of gradient descent with rate lr.

    U holds the centre vectors and V the context vectors. With u = U[centre] and s the
    sigmoid, the cost is -ln s(V[context] . u) - sum of ln s(-V[j] . u) over the ids j in
    negatives. That array may be empty, repeat an id or hold context; every entry
    counts. All gradients are taken at the old U and V, and stay finite for any scores.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def glove_loss(
    C: Array, U: Array, V: Array, b: Array, c: Array, x_max: float = 100.0, power: float = 0.75
) -> float:
    """Return the sum of f(C[i, j]) * (U[i] . V[j] + b[i] + c[j] - ln C[i, j])^2 where C[i, j] > 0.

    f(x) = min(1, (x / x_max)^power), with x_max > 0 and power > 0. C is (v, w) and not
    negative, but may hold fractions. U is (v, k), V is (w, k), b is (v,) and c is (w,).
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def mask_tokens(
    ids: Array, v: int, rng: np.random.Generator, rate: float = 0.15
) -> tuple[Array, Array]:
    """Return (inputs, targets) for a masked language model, each shaped like ids, (T,).

    ids run from 0 to v - 1, and the id v means [MASK]. Choose each position
    independently with probability rate. A chosen position's target is its id, and its
    input is [MASK] with probability 0.8, an id drawn evenly from 0 to v - 1 (perhaps
    its own) with 0.1, and its own id with 0.1. Any other position keeps its id as
    input, and has the target -1. Take all draws from rng, in any way.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def search(passages: list[str], query: str, k: int = 3) -> tuple[Array, Array]:
    """Return (indices, scores) of the k >= 1 passages most like the query, best first.

    tokenize every text. The passages alone, of which at least one has a token, give
    the vocabulary and the document frequencies. A score is the cosine_similarity of a
    passage's tf_idf and the query's. Leave out passages that score 0, so fewer than k
    may come back, or none. Passages with equal scores may be taken in any order.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError
