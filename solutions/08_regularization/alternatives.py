"""Right answers for regularisation, written in other ways."""

import math

import numpy as np

from autograder.variants import alternative, reference


@alternative("l2_penalty")
def with_a_mask(w, lam):
    weights = w * (np.arange(len(w)) > 0)
    return lam * (weights @ weights) / 2, lam * weights


@alternative("l1_penalty")
def right_hand_slope(w, lam):
    return lam * np.linalg.norm(w[1:], 1), [0] + [lam if x >= 0 else -lam for x in w[1:]]


@alternative("elastic_net_penalty")
def left_hand_slope(w, lam, alpha=0.5):
    value = lam * sum(alpha * abs(x) + (1 - alpha) * x * x / 2 for x in w[1:])
    return value, [0] + [lam * ((alpha if x > 0 else -alpha) + (1 - alpha) * x) for x in w[1:]]


@alternative("log_prior")
def from_the_penalties(w, family, scale):
    d = len(w) - 1
    if family == "laplace":
        return -reference.l1_penalty(w, 1 / scale)[0] - d * math.log(2 * scale)
    return -reference.l2_penalty(w, scale**-2)[0] - d * math.log(math.tau * scale**2) / 2


@alternative("prior_scale")
def as_a_power(lam, n, family):
    return (n * lam) ** {"normal": -0.5, "laplace": -1}[family]


@alternative("weight_decay_step")
def as_a_penalty(w, direction, lr, lam):
    return w - lr * (direction + reference.l2_penalty(w, lam)[1])


@alternative("dropout")
def binomial_mask(h, keep, rng):
    mask = rng.binomial(1, keep, h.shape)
    return np.where(mask, h, 0), mask


@alternative("dropout")
def choice_by_rows(h, keep, rng):
    mask = np.array([rng.choice([1.0, 0.0], len(row), p=[keep, 1 - keep]) for row in h])
    return mask * h, mask


@alternative("dropout_at_test")
def less_the_dropped(h, keep):
    return h - (1 - keep) * h


@alternative("mixup")
def row_by_row(X, y, n_classes, partner, share):
    inputs, targets = [], np.zeros((len(y), n_classes))
    for i, j in enumerate(partner):
        inputs.append(X[j] + share[i] * (X[i] - X[j]))
        targets[i, y[i]] += share[i]
        targets[i, y[j]] += 1 - share[i]
    return inputs, targets


@alternative("early_stopping")
def with_a_counter(losses, patience, min_delta=0.0):
    lowest, best, waited = math.inf, None, 0
    for epoch in range(len(losses)):
        waited += 1
        if losses[epoch] < lowest - min_delta:
            lowest, best, waited = losses[epoch], epoch, 0
        elif waited >= patience:
            return [best, epoch]
    return [best, len(losses) - 1]


@alternative("batch_norm_at_test")
def folded(Z, mean, var, gamma, beta, eps=1e-5):
    scale = gamma * (var + eps) ** -0.5
    return Z * scale + (beta - mean * scale)


@alternative("batch_norm_forward")
def from_the_moments(Z, gamma, beta, eps=1e-5):
    mean = Z.sum(axis=0) / len(Z)
    return beta + (Z - mean) * gamma / np.sqrt((Z**2).mean(axis=0) - mean**2 + eps)


@alternative("running_statistics")
def as_a_step(Z, mean, var, momentum=0.1):
    return mean + momentum * (Z.mean(0) - mean), var + momentum * (Z.std(0) ** 2 - var)


@alternative("batch_norm_backward")
def with_jacobians(upstream, Z, gamma, eps=1e-5):
    n, dZ, dgamma = len(Z), [], []
    for g, z, scale in zip(upstream.T, Z.T, gamma, strict=True):
        spread = math.sqrt(z.var() + eps)
        hat = (z - z.mean()) / spread
        dZ.append(scale * g @ (np.eye(n) - 1 / n - np.outer(hat, hat) / n) / spread)
        dgamma.append(g @ hat)
    return np.transpose(dZ), dgamma, upstream.sum(axis=0)


@alternative("fit_regularized")
def stopping_in_time(X, y, X_val, y_val, start, lr, steps, lam=0.0, alpha=0.5, patience=None):
    A, A_val = np.c_[np.ones(len(X)), X], np.c_[np.ones(len(X_val)), X_val]
    w = best = start
    waited = 0
    for _ in range(steps):
        w = w - lr * (A.T @ (A @ w - y) / len(y) + reference.elastic_net_penalty(w, lam, alpha)[1])
        waited += 1
        if np.linalg.norm(A_val @ w - y_val) < np.linalg.norm(A_val @ best - y_val):
            best, waited = w, 0
        if waited == patience:
            break
    return w if patience is None else best
