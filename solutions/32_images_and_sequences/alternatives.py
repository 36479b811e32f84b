"""Right answers for images and sequences, written in other ways."""

import numpy as np

from autograder.variants import alternative, reference


def logistic(z):
    return 1 / (1 + np.exp(-z))


@alternative("flip")
def with_numpy(image, vertical=False):
    return np.flipud(image) if vertical else np.fliplr(image)


@alternative("rotate")
def case_by_case(image, turns=1):
    swapped = np.swapaxes(image, 0, 1)
    return [image, swapped[::-1], image[::-1, ::-1], swapped[:, ::-1]][turns % 4]


@alternative("crop")
def pad_then_slice(image, top, left, height, width):
    m = abs(top) + abs(left) + height + width
    return np.pad(image, [(m, m), (m, m), (0, 0)])[top + m :, left + m :][:height, :width]


@alternative("jitter")
def as_a_blend(image, contrast=1.0, brightness=0.0):
    channels = [contrast * c + (1 - contrast) * c.mean() for c in np.moveaxis(image, 2, 0)]
    return np.minimum(1, np.maximum(0, np.dstack(channels) + brightness))


@alternative("add_noise")
def channels_first(image, sigma, rng):
    return (image + sigma * rng.standard_normal(image.T.shape).T).clip(0, 1)


@alternative("convolve")
def window_by_window(image, kernels, stride=1, padding=0):
    _, h, w, _ = kernels.shape
    tops = range(-padding, image.shape[0] + padding - h + 1, stride)
    lefts = range(-padding, image.shape[1] + padding - w + 1, stride)
    return [
        [np.tensordot(kernels, reference.crop(image, i, j, h, w), 3) for j in lefts] for i in tops
    ]


@alternative("pool")
def with_slices(image, size, stride, mode="max"):
    tops, lefts = (range(0, length - size + 1, stride) for length in image.shape[:2])
    summary = getattr(np, mode)
    return [[summary(image[i : i + size, j : j + size], (0, 1)) for j in lefts] for i in tops]


@alternative("difference")
def in_a_loop(x, lag=1):
    return [x[t] - x[t - lag] for t in range(lag, len(x))]


@alternative("decompose")
def two_averages(x, period):
    h, trend, groups = period // 2, [float("nan")] * len(x), [[] for _ in range(period)]
    for t in range(h, len(x) - h):
        window = x[t - h : t + h + 1]
        trend[t] = (window[:period].mean() + window[-period:].mean()) / 2
        groups[t % period].append(x[t] - trend[t])
    means = [np.mean(group) for group in groups]
    return trend, np.subtract(means, np.mean(means))


@alternative("fit_autoregression")
def normal_equation(x, p):
    A = np.array([[1, *x[t - p : t][::-1]] for t in range(p, len(x))])
    return np.linalg.inv(A.T @ A) @ A.T @ x[p:]


@alternative("arima_forecast")
def with_a_stack(x, w, theta, d, steps):
    u, p, errors = list(np.diff(x, d)), len(w) - 1, {}
    for t in range(p, len(u) + steps):
        guess = w[0] + sum(w[i] * u[t - i] for i in range(1, p + 1))
        guess += sum(c * errors.get(t - 1 - j, 0) for j, c in enumerate(theta))
        if t == len(u):
            u.append(guess)
        errors[t] = u[t] - guess
    for order in reversed(range(d)):
        u = np.cumsum([np.diff(x, order)[0], *u])
    return u[-steps:]


@alternative("seasonal_forecast")
def one_step_at_a_time(x, period, p, steps):
    w = reference.fit_autoregression(x[period:] - x[:-period], p)
    for _ in range(steps):
        recent = (x[period:] - x[:-period])[::-1][:p]
        x = np.append(x, x[-period] + w[0] + w[1:] @ recent)
    return x[-steps:]


@alternative("rnn_cell")
def one_matrix(x, h, W, U, b):
    return np.tanh(np.c_[b, W, U] @ np.r_[1, x, h])


@alternative("lstm_cell")
def gate_by_gate(x, h, c, W, U, b):
    squashes = [logistic, logistic, np.tanh, logistic]
    i, f, g, o = (squash(W[n] @ x + U[n] @ h + b[n]) for n, squash in enumerate(squashes))
    c = f * c + i * g
    return [o * np.tanh(c), c]


@alternative("gru_cell")
def as_a_step(x, h, W, U, b):
    r, z = (logistic(W[n] @ x + U[n] @ h + b[n]) for n in (0, 1))
    g = reference.rnn_cell(x, r * h, W[2], U[2], b[2])
    return g + z * (h - g)


@alternative("attention")
def large_negative_mask(Q, K, V, causal=False):
    scores = np.inner(Q, K) * K.shape[1] ** -0.5
    scores -= 1e9 * causal * np.triu(np.ones(scores.shape), 1)
    weights = np.exp(scores - np.logaddexp.reduce(scores, axis=1)[:, None])
    return weights @ V, weights


@alternative("self_attention")
def sum_over_heads(X, projections, heads, causal=False):
    total = 0
    for columns in np.arange(X.shape[1]).reshape(heads, -1):
        output, _ = reference.attention(*(X @ P[:, columns] for P in projections[:3]), causal)
        total = total + output @ projections[3][columns]
    return total


@alternative("transformer_block")
def row_by_row(X, projections, W1, W2, heads, causal=False):
    def norm(row):
        return (row - row.mean()) / (row.std() ** 2 + 1e-5) ** 0.5

    rows = map(norm, X + reference.self_attention(X, projections, heads, causal))
    return [norm(y + (y @ W1).clip(0) @ W2) for y in rows]
