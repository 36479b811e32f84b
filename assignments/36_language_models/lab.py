"""Lab: train your own network on Alice's Adventures in Wonderland, and let it write."""

import re
import textwrap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from autograder.lab import Datasets, Figure, Student, figure

Array = NDArray[Any]
Model = dict[str, Array]

ALPHABET = " abcdefghijklmnopqrstuvwxyz,.'!?"
STATE_SIZE = 96
STEPS = 700
BETA = 0.9
LIMIT = 0.3
ALPHA = 10.0
PROMPT = "alice looked at the "
TEMPERATURES = [0.0, 0.5, 1.0, 2.0]
WORD_LENGTH = 10

# Two figures use the trained network, which is kept here so that it is trained only once.
trained: dict[str, Any] = {}


def chapters(data: Datasets, first: int, last: int) -> str:
    """Those chapters in lower case, with one space for any run of spaces and rarer marks."""
    book = data("alice")
    lines = book["line"][(first <= book["chapter"]) & (book["chapter"] <= last)]
    return re.sub(r"[^a-z,.'!?]+", " ", " ".join(lines).lower())


def encode(text: str) -> Array:
    return np.array([ALPHABET.index(character) for character in text])


def output_layer(v: int, k: int) -> Model:
    """Weights of zero, so that an untrained model gives every token the same chance."""
    return {"W_out": np.zeros((v, k)), "b_out": np.zeros(v)}


def new_recurrent_model(v: int, k: int, rng: np.random.Generator) -> Model:
    W, U = rng.normal(size=(k, v)), rng.normal(0, 0.3 / np.sqrt(k), (k, k))
    return {"W": W, "U": U, "b": np.zeros(k)} | output_layer(v, k)


def new_attention_model(v: int, d: int, rng: np.random.Generator) -> Model:
    E, projections = rng.normal(0, 0.5, (v, d)), rng.normal(0, 1 / np.sqrt(d), (3, d, d))
    return {"E": E, "projections": projections} | output_layer(v, d)


def falling_rates(steps: int) -> Array:
    return np.linspace(0.7, 0, steps)


def trained_network(student: Student, data: Datasets) -> tuple[Model, Array]:
    """The network and its costs, after training on pieces of 25 characters, 16 to a batch."""
    if not trained:
        rng, tokens = np.random.default_rng(0), encode(chapters(data, 1, 10))
        model = new_recurrent_model(len(ALPHABET), STATE_SIZE, rng)
        starts = rng.integers(len(tokens) - 24, size=(STEPS, 16, 1))
        batches = tokens[starts + np.arange(25)]
        model, costs = student.train(model, batches, falling_rates(STEPS), BETA, LIMIT)
        trained.update(model=model, costs=costs)
    return trained["model"], trained["costs"]


def plot_perplexity(ax: Any, costs: Array, label: str) -> None:
    """One point for every 20 steps, since single batches vary a lot."""
    ends = np.arange(20, len(costs) + 1, 20)
    ax.plot(ends, [np.exp(np.mean(costs[end - 20 : end])) for end in ends], label=label)
    ax.set(xlabel="steps", ylabel="perplexity")


@figure
def counting_and_learning(student: Student, data: Datasets, fig: Figure) -> None:
    """Your network against your counts, on a chapter that neither has seen.

    Predict: after a few seconds of training, will the network beat a table of what follows the
    last two characters? And the last five?

    Every model learns from chapters 1 to 10, and is scored on the same characters of chapter 12.
    The settings of both kinds were chosen on chapter 11. The network beats the short contexts,
    so its state holds more than the last two characters. But well-smoothed counts of five
    characters beat it. On a text this small, counting is hard to improve on.

    Try: set `LIMIT` to 1000, which turns clipping off. Then put it back, and set `STATE_SIZE` to
    192 and `STEPS` to 5000. That takes about a minute if your functions work on whole batches, and
    too long if they do not. How much of the gap does it close?
    """
    model, costs = trained_network(student, data)
    known, unseen = chapters(data, 1, 10), chapters(data, 12, 12)
    tokens, scores = encode(unseen), {}
    for length in (1, 2, 5):
        contexts = [unseen[max(0, t - length) : t] for t in range(1, len(unseen))]
        chances = student.counting_chances(known, contexts, ALPHABET, ALPHA)
        name = f"counts, context of {length}"
        scores[name] = student.perplexity(chances, tokens[1:])
    cost, _ = student.rnn_gradients(model, tokens[None])
    scores["your network"] = np.exp(cost)
    left, right = fig.subplots(1, 2)
    plot_perplexity(left, costs, "your network")
    left.set(title="On the training batches", yscale="log")
    bars = right.barh(list(scores), list(scores.values()), color=["grey"] * 3 + ["C0"])
    right.bar_label(bars, fmt="%.2f", padding=3)
    right.set(title="On chapter 12", xlabel="perplexity (lower is better)")
    right.margins(x=0.15)
    right.invert_yaxis()


@figure
def samples(student: Student, data: Datasets, fig: Figure) -> None:
    """What your network writes.

    Predict: at which temperature will it spell best? Will that sample be the best to read?

    At a temperature of 0 it soon goes round in a circle. At 0.5 most words are real, at 1 it
    makes many up, and at 2 little is left of English. It has learnt spelling and some common
    phrases from the characters alone, but no meaning.

    Try: change `PROMPT`, using only the characters of `ALPHABET`. Does it finish "the mock tur"?
    """
    model, _ = trained_network(student, data)
    rng = np.random.default_rng(0)
    fig.set_size_inches(9, 1.05 * len(TEMPERATURES))
    axes = fig.subplots(len(TEMPERATURES), squeeze=False).flat
    for ax, temperature in zip(axes, TEMPERATURES, strict=True):
        tokens = student.generate(model, encode(PROMPT), 250, temperature, rng)
        text = PROMPT + "".join(ALPHABET[int(token)] for token in tokens)
        ax.text(0, 1, textwrap.fill(text, 100), family="monospace", va="top")
        ax.set_title(f"temperature {temperature:g}", loc="left", color="C0")
        ax.set_axis_off()


@figure
def vanishing_gradient(student: Student, data: Datasets, fig: Figure) -> None:
    """How much of a gradient arrives from far away.

    Predict: is there a size of U at which the gradient neither vanishes nor explodes?

    A cost depends on the last state only, and your backward pass takes its gradient to the
    first. U is one random matrix, scaled to three sizes. Each line is roughly straight on this
    logarithmic scale, so the gradient changes by about the same factor at every step. Clipping
    mends the line that rises, but can do nothing for the one that falls.
    """
    rng, k = np.random.default_rng(0), 40
    W, U = rng.normal(0, 0.3, (k, 1)), rng.normal(0, 1 / np.sqrt(k), (k, k))
    X, start, distances = rng.normal(size=(8, 60, 1)), np.zeros((8, k)), range(1, 61, 7)
    ax = fig.subplots()
    for size in (0.7, 1.5, 4.0):
        H, lengths = student.rnn_forward(X, start, W, size * U, np.zeros(k)), []
        for T in distances:
            upstream = np.zeros((8, T, k))
            upstream[:, -1] = 1 / np.sqrt(8 * k)
            dstart, *_ = student.rnn_backward(upstream, X[:, :T], start, H[:, :T], size * U)
            lengths.append(np.linalg.norm(dstart))
        ax.semilogy(distances, lengths, label=f"U times {size:g}")
    ax.set(xlabel="steps back", ylabel="length of the gradient")
    ax.legend()


@figure
def say_it_again(student: Student, data: Datasets, fig: Figure) -> None:
    """Two models learn to repeat a word.

    Predict: each text is a random word of ten letters, written twice. Which model will learn to
    predict the second copy?

    There are six letters, so guessing has a perplexity of 6. Nothing can predict the first copy,
    and the dashed line is what a perfect second copy gives. Both models have about 900
    weights, and get the same batches. The recurrent one would have to carry ten letters in its
    state. Attention only has to learn how far back to look, which the positional encoding allows.
    This one is tiny and briefly trained, so it gets only part of the way to the dashed line.

    Try: set `WORD_LENGTH` to 3. Which model is better now?
    """
    rng = np.random.default_rng(0)
    batches = np.tile(rng.integers(6, size=(300, 8, WORD_LENGTH)), 2)
    models = {
        "attention": (student.attention_gradients, new_attention_model(6, 16, rng)),
        "recurrent": (student.rnn_gradients, new_recurrent_model(6, 24, rng)),
    }
    ax = fig.subplots()
    for name, (objective, model) in models.items():
        _, costs = student.train(model, batches, falling_rates(300), BETA, LIMIT, objective)
        plot_perplexity(ax, costs, name)
    share_guessed = (WORD_LENGTH - 1) / (2 * WORD_LENGTH - 1)
    ax.axhline(6**share_guessed, color="grey", linestyle="--", label="the best possible")
    ax.legend()
