# Your work goes in this file. (stub 3a671e38)
"""Density estimation: kernels, Gaussian mixtures, and the objectives of VAEs and GANs.

X is (n, d), one example to a row. A mixture of k normals is given by weights (k,), which
are positive and sum to 1, means (k, d) and covariances (k, d, d). Every covariance that
is passed in is symmetric and positive definite.
"""

# Unless a docstring says otherwise:
# - Arguments are NumPy arrays, of floats or of integers. Do not change them.
# - Labels and indices count from 0. Logarithms are natural. A weight vector has its bias first.
# - Use only NumPy and the standard library. You may add helpers and call your own functions.

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Mixture = tuple[Array, Array, Array]  # (weights, means, covariances)


def kde(X: Array, X_new: Array, h: float) -> Array:
    """Return the kernel density estimate at each of the m rows of X_new, shape (m,).

    It is the average of n normal densities, one centred on each row of X, each
    with standard deviation h > 0 in every direction and no correlation.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def leave_one_out_score(X: Array, h: float) -> float:
    """Return the mean, over the n >= 2 rows, of ln(the kde of all other rows, at that row).

    Only the row itself is left out: a copy of it stays. No density is too small
    for a float, but one may be far smaller than the bump that was left out.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def gaussian_log_density(X: Array, mean: Array, covariance: Array) -> Array:
    """Return the log of the normal density at each row, shape (n,).

    mean is (d,) and covariance (d, d). The result is finite even where the
    density, or the determinant, is too small or too large for a float.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def gmm_log_density(X: Array, weights: Array, means: Array, covariances: Array) -> Array:
    """Return the log of the mixture's density at each row, shape (n,).

    The result is finite even far from every component.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def e_step(X: Array, weights: Array, means: Array, covariances: Array) -> Array:
    """Return the responsibilities, shape (n, k): P(component j | row i) at [i, j].

    Each row sums to 1, even far from every component.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def m_step(X: Array, responsibilities: Array, reg: float = 0.0) -> Mixture:
    """Return the (weights, means, covariances) that best fit these responsibilities (n, k).

    With N_j > 0 the sum of column j, the weight is N_j / n. The mean is the
    average of the rows x, weighted by that column, and the covariance is the
    same weighted average of (x - mean)(x - mean)^T. Finally add reg >= 0 to each
    covariance's diagonal.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def fit_gmm(
    X: Array, start: Mixture, max_steps: int = 100, tol: float = 1e-4, reg: float = 0.0
) -> tuple[Mixture, Array]:
    """Run EM from the mixture `start`. Return (the last mixture, history).

    A step is an E step and then an M step with reg. history[t] is the mean
    log-density of the rows after t steps, so it begins with that of `start` and
    ends with that of the mixture returned. Stop after max_steps >= 0 steps, or
    after the first step that raises it by less than tol; that step is kept.
    tol may be negative. Components keep their order, and none collapses.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def reparameterise(mean: Array, log_var: Array, noise: Array) -> Array:
    """Shift and scale standard normal `noise` to have this mean and the variance exp(log_var).

    mean and log_var are (n, q). noise is (n, q), or (s, n, q) for s draws; the
    result has its shape. Scale by a positive number, and draw nothing yourself.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def kl_to_standard_normal(mean: Array, log_var: Array) -> Array:
    """Return KL(Q_i || N(0, I)) for each row i, shape (n,).

    mean and log_var are (n, q). Q_i is normal with independent coordinates, of
    means mean[i] and variances exp(log_var[i]).
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def elbo(
    X: Array,
    mean: Array,
    log_var: Array,
    noise: Array,
    decoder: Callable[[Array], Array],
    sigma: float = 1.0,
) -> Array:
    """Estimate a VAE's evidence lower bound for each row of X, shape (n,).

    mean and log_var (n, q) are the encoder's outputs, and noise (s, n, q) gives s
    codes z for each row, as in reparameterise. decoder maps a matrix of codes
    (any number of rows, q columns) to a matrix with d columns. Return the mean
    over the s codes of ln p(x | z), minus the exact KL term. p(x | z) is normal
    around decoder(z), with standard deviation sigma > 0 in each of the d
    independent coordinates; include its constants.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def discriminator_loss(real_logits: Array, fake_logits: Array) -> float:
    """Return -(mean of ln D over the real examples) - (mean of ln(1 - D) over the fake ones).

    D = 1 / (1 + exp(-logit)) is the discriminator's probability of "real". The
    two vectors may differ in length. Be accurate for logits up to 1e6 in size.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def generator_loss(fake_logits: Array, saturating: bool = False) -> float:
    """Return the mean of -ln D over the fake examples or, if saturating, the mean of ln(1 - D).

    D is as in discriminator_loss. Be accurate for logits up to 1e6 in size.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def best_discriminator(p_data: Array, p_generator: Array) -> Array:
    """Return the D of least expected discriminator_loss at each of m points, shape (m,).

    The arguments (m,) are the two densities at those points. D is a probability,
    not a logit. Where both densities are exactly 0, return 0.5.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError


def find_anomalies(X: Array, X_new: Array, start: Mixture, fraction: float = 0.05) -> Array:
    """Return, for each of the m rows of X_new, whether it is unusual for X; shape (m,).

    Fit a mixture to X from `start`, with fit_gmm's defaults. A new row is
    unusual if its log-density is below np.quantile(the log-densities of X, fraction).
    0 <= fraction <= 1. At the threshold itself either answer will do.
    """
    # TODO: replace the next line with your code.
    raise NotImplementedError
