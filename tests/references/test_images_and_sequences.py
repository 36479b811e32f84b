import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracles import reference
from scipy import linalg, ndimage, signal, special, stats
from sklearn.linear_model import LinearRegression

ours = reference("images_and_sequences")
rng = np.random.default_rng(0)
image, series = rng.uniform(size=(7, 9, 3)), np.cumsum(rng.normal(size=40))
x, (h, c) = rng.normal(size=2), rng.normal(size=(2, 3))
W, U, b = rng.normal(size=(4, 3, 2)), rng.normal(size=(4, 3, 3)), rng.normal(size=(4, 3))
tokens, projections = rng.normal(size=(5, 6)), rng.normal(0, 0.5, (4, 6, 6))


def test_flip_rotate_and_crop():
    assert_allclose(ours.flip(image), np.fliplr(image))
    assert_allclose(ours.flip(image, True), np.flipud(image))
    for turns in range(-2, 6):
        assert_allclose(ours.rotate(image, turns), ndimage.rotate(image, 90 * turns, order=0))
    assert_allclose(
        ours.crop(image, -2, 6, 4, 5), ndimage.shift(image, (2, -6, 0), order=0)[:4, :5]
    )


def test_jitter_sets_the_moments():
    found = ours.jitter(image, 0.5, 0.1)
    assert_allclose(found.mean(axis=(0, 1)), image.mean(axis=(0, 1)) + 0.1)
    assert_allclose(stats.zscore(found.reshape(-1, 3)), stats.zscore(image.reshape(-1, 3)))
    assert_allclose(found.std(axis=(0, 1)), image.std(axis=(0, 1)) / 2)


def test_add_noise():
    noisy = ours.add_noise(np.full((30, 30, 3), 0.5), 0.05, np.random.default_rng(1))
    assert stats.kstest(noisy.ravel(), stats.norm(0.5, 0.05).cdf).pvalue > 1e-3


def test_convolve():
    kernels = rng.normal(size=(2, 3, 3, 3))
    full = [signal.correlate(image, kernel)[::2, ::2, 2] for kernel in kernels]
    assert_allclose(ours.convolve(image, kernels, 2, 2), np.dstack(full))


@pytest.mark.parametrize(
    ("mode", "sweep"), [("max", ndimage.maximum_filter), ("mean", ndimage.uniform_filter)]
)
def test_pool(mode, sweep):
    assert_allclose(ours.pool(image, 3, 2, mode), sweep(image, (3, 3, 1))[1:-1:2, 1:-1:2])


def test_difference():
    assert_allclose(ours.difference(series, 3), signal.lfilter([1, 0, 0, -1], 1, series)[3:])


@pytest.mark.parametrize("period", [4, 5])
def test_decompose_recovers_a_line_and_a_season(period):
    line, pattern = 2 + 0.3 * np.arange(23), stats.zscore(series[:period])
    trend, season = ours.decompose(line + np.resize(pattern, 23), period)
    assert_allclose(trend, np.r_[np.nan, np.nan, line[2:-2], np.nan, np.nan])
    assert_allclose(season, pattern)


def autoregression(values, p):
    lags = linalg.toeplitz(values[p - 1 : -1], values[p - 1 :: -1])
    model = LinearRegression().fit(lags, values[p:])
    return np.r_[model.intercept_, model.coef_]


def test_fit_autoregression():
    assert_allclose(ours.fit_autoregression(series, 3), autoregression(series, 3))


@pytest.mark.parametrize("d", [0, 1, 2])
def test_arima_forecast_continues_a_process_whose_shocks_end(d):
    shocks = np.r_[np.zeros(5), rng.normal(size=20), np.zeros(6)]
    process = signal.lfilter([1, 0.4, -0.3], np.polymul([1, -0.5, 0.2], np.poly([1] * d)), shocks)
    found = ours.arima_forecast(process[:-6], np.array([0, 0.5, -0.2]), np.array([0.4, -0.3]), d, 6)
    assert_allclose(found, process[-6:])


def test_seasonal_forecast():
    w = autoregression(series[4:] - series[:-4], 2)
    poles = np.polymul(np.r_[1, -w[1:]], [1, 0, 0, 0, -1])
    state = signal.lfiltic([1], poles, series[::-1])
    expected, _ = signal.lfilter([1], poles, np.full(9, w[0]), zi=state)
    assert_allclose(ours.seasonal_forecast(series, 4, 2, 9), expected)


def unit_by_unit(gate, state):
    return np.array([sum(W[gate, j] * x) + sum(U[gate, j] * state) + b[gate, j] for j in range(3)])


def test_cells():
    assert_allclose(ours.rnn_cell(x, h, W[0], U[0], b[0]), np.tanh(unit_by_unit(0, h)))
    first, second, _, last = special.expit([unit_by_unit(gate, h) for gate in range(4)])
    memory = second * c + first * np.tanh(unit_by_unit(2, h))
    assert_allclose(ours.lstm_cell(x, h, c, W, U, b), (last * np.tanh(memory), memory))
    candidate = np.tanh(unit_by_unit(2, first * h))
    assert_allclose(ours.gru_cell(x, h, W[:3], U[:3], b[:3]), candidate + second * (h - candidate))


def test_attention():
    Q, K, V = rng.normal(size=(3, 5, 4))
    weights = special.softmax(Q @ K.T / 2, axis=1)
    assert_allclose(ours.attention(Q, K, V)[1], weights)
    prefixes = [np.average(V[: t + 1], 0, weights[t, : t + 1]) for t in range(5)]
    assert_allclose(ours.attention(Q, K, V, causal=True)[0], prefixes)


def test_self_attention_and_transformer_block():
    Q, K, V = (tokens @ projections[:3]).reshape(3, 5, 2, 3)
    weights = special.softmax(np.einsum("ihd,jhd->hij", Q, K) / 3**0.5, axis=2)
    attended = np.einsum("hij,jhd->ihd", weights, V).reshape(5, 6) @ projections[3]
    assert_allclose(ours.self_attention(tokens, projections, 2), attended)
    W1, W2 = projections[:2]
    Y = stats.zscore(tokens + attended, axis=1)
    expected = stats.zscore(Y + (Y @ W1).clip(0) @ W2, axis=1)
    assert_allclose(ours.transformer_block(tokens, projections, W1, W2, 2), expected, atol=1e-4)
