"""The figures of the lesson on rule learning."""

from functools import reduce
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from autograder.lab import Datasets, Figure, Student, figure

Rule = tuple[tuple[int, int], ...]
PALE = ["#cce3f0", "#f7dfcc", "#ccece3"]
WORDS = [["clear", "grey", "rain"], ["calm", "gale"], ["dry", "wet"]]
LONG_BILL = 43

# The lesson's nine days, and the eight that also note the road.
DAYS = np.column_stack([[0, 0, 0, 1, 1, 1, 1, 2, 2], [0, 0, 1, 0, 0, 1, 1, 0, 1]])
CYCLE = np.array([1, 1, 1, 1, 1, 0, 0, 0, 0])
ROAD_DAYS = np.column_stack(
    [[0, 1, 1, 0, 0, 1, 1, 1], [0, 0, 0, 1, 0, 0, 1, 1], [0, 0, 0, 1, 1, 1, 0, 0]]
)
ROAD_CYCLE = np.array([1, 1, 1, 1, 0, 0, 0, 0])


def in_words(rule: Any) -> str:
    words = [WORDS[column][category] for column, category in rule] or ["the empty rule"]
    return reduce(lambda first, second: f"{first} and {second}", words)


def rule_box(ax: Axes, solution: Student, rule: Rule, at: tuple[float, float], kept: bool) -> None:
    p, q = solution.coverage(list(rule), ROAD_DAYS, ROAD_CYCLE)
    colour = PALE[1] if kept else "white"
    style = {"boxstyle": "round,pad=0.4", "facecolor": colour, "edgecolor": "grey"}
    ax.text(*at, f"{in_words(rule)}\n{p} of {p + q}", ha="center", va="center", bbox=style)


def extensions(solution: Student, rule: Rule) -> set[Rule]:
    conditions = solution.candidate_conditions(list(rule), ROAD_DAYS, ROAD_CYCLE)
    return {tuple(sorted([*rule, (int(column), int(value))])) for column, value in conditions}


@figure
def penguins(solution: Student, data: Datasets, fig: Figure) -> None:
    """A decision list on island and bill length, and the birds that each rule covers."""
    fig.set_size_inches(9, 3.6)
    birds = data("penguins").complete()
    (y, species), (island, islands) = birds.labels("species"), birds.labels("island")
    bills = birds["bill_length_mm"]
    X = np.column_stack([bills >= LONG_BILL, island]).astype(int)
    entries, default = solution.learn_decision_list(X, y, 3, 2)
    cells = np.array([(long, place) for long in range(2) for place in range(3)])
    labels = solution.predict_decision_list(entries, default, cells)
    ax = fig.subplots()
    for (long, place), label in zip(cells, labels, strict=True):
        ends = (LONG_BILL, 61) if long else (31, LONG_BILL)
        ax.fill_between(ends, place - 0.5, place + 0.5, color=PALE[label], lw=0)
    heights = island + np.random.default_rng(0).uniform(-0.35, 0.35, len(y))
    for label, name in enumerate(species):
        ax.scatter(bills[y == label], heights[y == label], s=10, marker="o^s"[label], label=name)
    right = np.sum(solution.predict_decision_list(entries, default, X) == y)
    ax.set(title=f"The shading is the card's answer: {right} of {len(y)} right")
    ax.set(xlabel="bill length (mm)", ylabel="island", xlim=(31, 61), ylim=(-0.5, 2.5))
    ax.set_yticks(range(3), islands)
    ax.legend(loc="upper right", title="true species")


@figure
def evidence(solution: Student, data: Datasets, fig: Figure) -> None:
    """The m-estimate moves from the prior to the accuracy as a rule covers more rows."""
    fig.set_size_inches(8, 3)
    y, ranks = np.repeat([1, 0], 40), np.tile(np.arange(40), 2)
    ax = fig.subplots()
    for colour, accuracy, sizes in (("C0", 1, range(31)), ("C1", 0.8, range(0, 31, 5))):
        scores = []
        for size in sizes:
            p = round(accuracy * size)
            covered = ranks < np.where(y == 1, p, size - p)
            scores.append(solution.m_estimate([(0, 1)], covered.astype(int)[:, None], y))
        ax.axhline(accuracy, color=colour, linestyle=":")
        ax.plot(sizes, scores, "o", color=colour, markersize=4, label=f"accuracy {accuracy}")
    ax.axhline(0.5, color="grey", linestyle="--", label="the prior")
    ax.set(xlabel="rows covered, p + q", ylabel="m-estimate, m = 2")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))


@figure
def beam(solution: Student, data: Datasets, fig: Figure) -> None:
    """Every rule that a beam of width 2 meets in two rounds."""

    def rank(rule: Rule) -> tuple[float, int, Rule]:
        p, q = solution.coverage(list(rule), ROAD_DAYS, ROAD_CYCLE)
        return -p / (p + q), -p, rule

    fig.set_size_inches(10, 3.6)
    ax = fig.subplots()
    kept: dict[Rule, tuple[float, float]] = {(): (1.5, 0)}
    rule_box(ax, solution, (), kept[()], True)
    for depth in (1, 2):
        children = {parent: extensions(solution, parent) for parent in kept}
        rules = sorted(set().union(*children.values()), key=rank)
        places = {rule: (i + 0.5 * (depth == 1), -depth) for i, rule in enumerate(rules)}
        for parent, longer in children.items():
            for rule in sorted(longer):
                (x0, y0), (x1, y1) = kept[parent], places[rule]
                ax.plot([x0, x1], [y0 - 0.2, y1 + 0.2], color="grey", lw=1)
        for rule in rules:
            rule_box(ax, solution, rule, places[rule], rule in rules[:2])
        kept = {rule: places[rule] for rule in rules[:2]}
    note = "Each box counts the positive days among those covered.\nShaded rules are in the beam."
    ax.text(6.5, 0, note, ha="right", va="center", color="dimgrey")
    ax.set(xlim=(-0.55, 6.55), ylim=(-2.3, 0.3))
    ax.set_axis_off()


@figure
def covering(solution: Student, data: Datasets, fig: Figure) -> None:
    """Sequential covering on the nine days, one rule to a panel."""
    fig.set_size_inches(9, 2.9)
    rules = solution.sequential_covering(DAYS, CYCLE, 2, 2)
    spots = DAYS + np.outer([-1, 1, 0, -1, 1, -1, 1, 0, 0], [0.2, 0])
    for step, ax in enumerate(fig.subplots(1, 3, sharey=True)):
        remaining = solution.predict_rule_set(rules[:step], DAYS) == 0
        ax.set_title("No positive day is left")
        if step < len(rules):
            ax.set_title(f"Rule {step + 1}: {in_words(rules[step])}")
            for sky, wind in np.unique(DAYS[solution.covers(rules[step], DAYS)], axis=0):
                ax.add_patch(Rectangle((sky - 0.5, wind - 0.5), 1, 1, color=PALE[1]))
        for label, name in enumerate(["negative", "positive"]):
            x, y = spots[remaining & (label == CYCLE)].T
            ax.scatter(x, y, s=80, color=f"C{label}", marker="o^"[label], label=name)
        ax.vlines([0.5, 1.5], -0.5, 1.5, color="lightgrey")
        ax.axhline(0.5, color="lightgrey")
        ax.set_xticks(range(3), WORDS[0])
        ax.set_yticks(range(2), WORDS[1])
        ax.set(xlim=(-0.5, 2.5), ylim=(-0.5, 1.5))
    fig.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=2)
