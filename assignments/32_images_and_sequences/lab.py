"""Lab: filters on digits, a forecast of carbon dioxide, and what a sequence model remembers."""

import numpy as np

from autograder.lab import Datasets, Figure, Student, figure


@figure
def augmentations(student: Student, data: Datasets, fig: Figure) -> None:
    """Five ways to change a digit.

    A shifted crop, less contrast and a little noise keep the label. Flips and turns, which are
    harmless for photographs of cats, do not: the turned 6 reads as a 9.
    """
    rng = np.random.default_rng(0)
    digits = data("digits").matrix()[[3, 6], :64].reshape(2, 8, 8, 1) / 16
    axes = fig.subplots(2, 6, subplot_kw={"xticks": [], "yticks": []})
    for row, digit in zip(axes, digits, strict=True):
        versions = {
            "original": digit,
            "crop": student.crop(digit, 0, -1, 8, 8),
            "jitter": student.jitter(digit, 0.5, 0.1),
            "noise": student.add_noise(digit, 0.2, rng),
            "flip": student.flip(digit),
            "rotate": student.rotate(digit, 2),
        }
        for ax, (name, version) in zip(row, versions.items(), strict=True):
            ax.imshow(np.squeeze(version), cmap="gray_r", vmin=0, vmax=1)
            ax.set(title=name)


@figure
def filters(student: Student, data: Datasets, fig: Figure) -> None:
    """Two edge detectors slide over a row of digits.

    Red is positive and blue negative. The first kernel answers to upright strokes, the second
    to level ones. Max pooling halves the size, and keeps the strongest positive answers.
    """
    strip = np.hstack(list(data("digits").matrix()[:10, :64].reshape(10, 8, 8, 1)))
    upright = np.outer([1, 2, 1], [-1, 0, 1])
    edges = np.array(student.convolve(strip, np.array([upright, upright.T])[..., None], padding=1))
    pooled = np.array(student.pool(edges, 2, 2))
    fig.set_size_inches(9, 4.6)
    first, *rest = fig.subplots(4, 1, subplot_kw={"xticks": [], "yticks": []})
    first.imshow(strip[..., 0], cmap="gray_r")
    maps = {"upright": edges[..., 0], "level": edges[..., 1], "level, pooled": pooled[..., 1]}
    for ax, (name, values) in zip(rest, maps.items(), strict=True):
        ax.imshow(values, cmap="RdBu_r", vmin=-60, vmax=60)
        ax.set(ylabel=name)


@figure
def co2_forecast(student: Student, data: Datasets, fig: Figure) -> None:
    """Carbon dioxide at Mauna Loa.

    The season peaks in May, before the northern forests grow. The forecast has seen nothing
    after 1995. It keeps the season's shape, but falls behind when the rise speeds up.
    """
    co2 = data("co2")
    recent = co2["year"] >= 1965
    x, years = co2["co2"][recent], (co2["year"] + (co2["month"] - 1) / 12)[recent]
    known = int(np.sum(years < 1996))
    trend, season = student.decompose(x, 12)
    left, right = fig.subplots(1, 2, width_ratios=[1, 2.5])
    left.bar(range(1, 13), season)
    left.set(xlabel="month", ylabel="season (ppm)")
    right.plot(years[300:], x[300:], color="grey", label="measured")
    right.plot(years[300:], trend[300:], label="trend")
    right.plot(
        years[known:], student.seasonal_forecast(x[:known], 12, 2, len(x) - known), label="forecast"
    )
    right.set(xlabel="year", ylabel="CO2 (ppm)")
    right.legend()


@figure
def memory(student: Student, data: Datasets, fig: Figure) -> None:
    """How long one input is remembered.

    Both cells have the same small random weights, see one input, and then only zeros. The plain
    cell's state soon fades. The LSTM's forget gate has a bias of 4, so its state lasts.
    """
    rng = np.random.default_rng(0)
    W, U = rng.normal(size=(4, 8, 1)), rng.normal(0, 0.1, (4, 8, 8))
    b = np.outer([0, 4, 0, 0], np.ones(8))
    plain, h, c = np.zeros((3, 8))
    sizes = []
    for x in np.eye(15, 1):
        plain = np.array(student.rnn_cell(x, plain, W[2], U[2], b[2]))
        h, c = np.array(student.lstm_cell(x, h, c, W, U, b))
        sizes.append([np.linalg.norm(plain), np.linalg.norm(h)])
    ax = fig.subplots()
    ax.semilogy(sizes, label=["plain recurrent cell", "LSTM"])
    ax.set(xlabel="steps since the input", ylabel="length of the state")
    ax.legend()
