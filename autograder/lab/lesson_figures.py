"""The figures of a lesson. Their code stays with the solutions, and students get the pictures."""

import io
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from PIL import Image

from autograder.common.errors import CourseError
from autograder.common.files import write_atomically
from autograder.common.messages import ENGLISH, in_language, message
from autograder.course.settings import Limits
from autograder.course.topic import Topic
from autograder.lab.runner import Panel, draw_figures
from autograder.sandbox.unconfined import UnconfinedWorkers
from autograder.sandbox.workers import Workers


def draw_lesson_figures(topic: Topic, workers: Workers, limits: Limits) -> Iterator[Panel]:
    """Draw with the reference's functions. A topic need not have a figures.py."""
    path = topic.secret_file("figures.py")
    if path.is_file():
        yield from draw_figures(path, topic, topic.solution_program, workers, limits)


def write_lesson_figures(topic: Topic, limits: Limits) -> Iterator[Path]:
    """Write each figure beside the lesson, named after its function, and yield its path.

    Those for a translated lesson go into a folder that is named after its language.
    """
    yield from _write_in(ENGLISH, topic.folder / "figures", topic, limits)
    for lesson in sorted(topic.folder.glob("README.*.md")):
        code = lesson.name.split(".")[1]
        yield from _write_in(code, topic.folder / "figures" / code, topic, limits)


def _write_in(code: str, folder: Path, topic: Topic, limits: Limits) -> Iterator[Path]:
    with closing(UnconfinedWorkers()) as workers, in_language(code):
        for panel in draw_lesson_figures(topic, workers, limits):
            if panel.problem:
                raise CourseError(
                    message(
                        "{topic}, figure {figure}: {problem}",
                        topic=topic.name,
                        figure=panel.name,
                        problem=panel.problem,
                    )
                )
            path = folder / f"{panel.name}.png"
            write_atomically(path, with_palette(panel.png))
            yield path


def with_palette(png: bytes) -> bytes:
    """A plot looks the same in 256 colours, at a third of the size."""
    image = Image.open(io.BytesIO(png)).convert("RGB")
    smaller = io.BytesIO()
    image.quantize(method=Image.Quantize.MAXCOVERAGE).save(smaller, "png", optimize=True)
    return smaller.getvalue()
