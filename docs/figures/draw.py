"""Draws the figures of the introduction: python docs/figures/draw.py

Each catalogue beside this file, such as zh.po, gives a folder of the figures in its language.
"""

from pathlib import Path

import numpy as np
import polib
from matplotlib.figure import Figure

from autograder.common.catalogue import Catalogue
from autograder.common.files import write_atomically
from autograder.common.messages import ENGLISH, in_language, language
from autograder.course.course import Course
from autograder.course.data import Datasets
from autograder.lab.lesson_figures import with_palette
from autograder.lab.lettering import translating_text
from autograder.lab.runner import as_png

HERE = Path(__file__).resolve().parent
COURSE = Course(HERE.parents[1])
PENGUINS = Datasets(COURSE.root / "datasets")("penguins").complete()

# Each part of the course: its topics' numbers, and the centre of the top of its box.
PARTS = {
    "Tools": ([0, 2], (0, 10)),
    "Linear models": ([4, 5, 6, 7, 8], (1, 10)),
    "Other models": ([12, 13, 14, 15, 16, 17, 28], (2, 10)),
    "Beyond one table": ([26, 27, 29, 30, 31, 32], (3, 10)),
    "Deep learning": ([34, 35, 36], (4, 10)),
    "Why it works": ([3, 18], (0, 4.6)),
    "Judging a model": ([1, 9, 10, 11, 33], (1, 4.6)),
    "Awkward data": ([19, 20, 21], (2, 4.6)),
    "Without labels": ([22, 23, 24, 25], (3, 4.6)),
    "Projects": ([37, 38, 39, 40], (4, 4.6)),
}
ARROWS = [((x + 0.43, 9), (x + 0.57, 9)) for x in range(4)]


def kinds(fig: Figure) -> None:
    """The same penguins as a regression, a classification and a clustering problem."""
    fig.set_size_inches(9, 3.2)
    flipper, bill = PENGUINS["flipper_length_mm"], PENGUINS["bill_length_mm"]
    regression, classification, clustering = fig.subplots(1, 3, sharex=True)
    regression.scatter(flipper, PENGUINS["body_mass_g"], s=7)
    regression.set(title="Regression: how heavy?", ylabel="mass (g)")
    for species in np.unique(PENGUINS["species"]):
        rows = PENGUINS["species"] == species
        classification.scatter(flipper[rows], bill[rows], s=7, label=species)
    classification.legend(loc="lower right", handletextpad=0)
    classification.set(title="Classification: which species?", ylabel="bill length (mm)")
    clustering.scatter(flipper, bill, s=7, color="grey")
    clustering.set(title="Clustering: are there groups?", ylabel="bill length (mm)")
    fig.supxlabel("flipper length (mm)", fontsize=10)


def generalisation(fig: Figure) -> None:
    """Three curves fitted to ten made-up points, and their errors on new ones."""
    fig.set_size_inches(9, 3.2)
    rng = np.random.default_rng(2)
    x, x_new, grid = np.linspace(0, 1, 10), rng.uniform(0, 1, 40), np.linspace(0, 1, 200)
    y, y_new = (np.sin(2 * np.pi * own) + rng.normal(0, 0.25, len(own)) for own in (x, x_new))
    titles = {1: "Too simple", 3: "About right", 9: "Too flexible"}
    panels = fig.subplots(1, 3, sharey=True)
    for ax, (degree, title) in zip(panels, titles.items(), strict=True):
        curve = np.polynomial.Polynomial.fit(x, y, degree)
        old, new = np.mean(np.abs(curve(x) - y)), np.mean(np.abs(curve(x_new) - y_new))
        ax.scatter(x, y, zorder=3, label="training")
        ax.scatter(x_new, y_new, s=10, color="darkgrey", label="new")
        ax.plot(grid, curve(grid), "C1")
        ax.set(
            title=f"{title}\nerror: {old:.2f} training, {new:.2f} new", xlabel="x", ylim=(-2.6, 2.6)
        )
    panels[0].set_ylabel("y")
    panels[0].legend(loc="lower left")


def course_map(fig: Figure) -> None:
    """Every topic, in the part of the course that it belongs to."""
    fig.set_size_inches(12.5, 4.8)
    ax = fig.subplots()
    topics = {int(topic.number): topic for topic in COURSE.topics}
    for title, (numbers, (x, top)) in PARTS.items():
        height, colour = (4.9, "#e4eef5") if top == 10 else (3.8, "#f6efe2")
        ax.fill_between([x - 0.43, x + 0.43], top - height, top, color=colour)
        ax.text(x, top - 0.55, title, ha="center", weight="bold")
        for line, number in enumerate(numbers):
            topic = topics[number]
            name = topic.name.replace("_", " ") if language() == ENGLISH else topic.title
            ax.text(x - 0.39, top - 1.2 - 0.55 * line, f"{number:02} {name}", fontsize=9)
    for start, end in ARROWS:
        ax.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": "black"})
    ax.set(xlim=(-0.45, 4.45), ylim=(0.7, 10.1))
    ax.set_axis_off()


def write_figures(folder: Path) -> None:
    for draw in (kinds, generalisation, course_map):
        write_atomically(folder / f"{draw.__name__}.png", with_palette(as_png(draw)))


if __name__ == "__main__":
    write_figures(HERE)
    for path in HERE.glob("*.po"):
        code, labels = path.stem, Catalogue([polib.pofile(path).to_binary()])
        with in_language(code, COURSE.catalogue_files(code)), translating_text(labels):
            write_figures(HERE / code)
