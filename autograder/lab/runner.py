"""Drawing a lab's figures with the student's functions."""

import inspect
import io
import traceback
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import matplotlib
from cycler import cycler
from matplotlib.figure import Figure

from autograder.checks.compare import numeric
from autograder.checks.context import CheckContext, Student
from autograder.common.catalogue import FIGURE
from autograder.common.errors import CourseError
from autograder.common.files import run_module
from autograder.common.messages import Message, language, message, translated
from autograder.common.results import Failure
from autograder.course.data import Datasets
from autograder.course.settings import Limits
from autograder.course.topic import Topic
from autograder.judge.failures import from_exception
from autograder.lab import LabFigure
from autograder.lab.lettering import font_families, give_chinese_its_font, translating_text
from autograder.sandbox.session import Session
from autograder.sandbox.worker.packets import RemoteError
from autograder.sandbox.workers import Stopped, Workers
from autograder.source.program import Program

# A lab's data is far larger than a check's, and a slow but right loop should still get its figure.
TIME_FACTOR = 24
PREDICT = ("Predict:", "预测：")  # How a paragraph opens that stands above its figure.
TASKS = (*PREDICT, "Try:", "试一试：")  # How one opens that asks something of the reader.
# Okabe and Ito's colours, which people with colour blindness can tell apart.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999"]
STYLE: Any = {
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
    "legend.fontsize": 9,
}


@dataclass
class Panel:
    """One figure with its words, or the reason why it could not be drawn."""

    name: str  # Of the function that draws it.
    title: str
    before: list[str]  # The paragraphs that ask for a prediction, and so stand above the figure.
    after: list[str]  # The other paragraphs.
    png: bytes = b""
    problem: str = ""  # Why there is no picture, in the language in use.
    used: list[str] = field(default_factory=list)  # The student's functions that it called.
    is_optional: bool = False  # Whether it lacks only an exercise that the student need not write.
    tasks: list[str] = field(default_factory=list)  # The paragraphs that ask the reader something.


class OptionalUnwritten(CourseError):
    """A figure needs an optional exercise, and every required one before that is written."""


class LabStudent(Student):
    """The student's module as a lab sees it, which may lack some of the topic's exercises."""

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if not name.startswith("_") and name not in self._context.topic.exercises:
            why = message("This figure needs {name}, which is not among your exercises.", name=name)
            raise CourseError(why)
        return super().__getattr__(name)


class LabContext(CheckContext):
    """Makes one figure's calls, and stops at the first that needs an unwritten exercise."""

    def call(self, name: str, args: Any, kwargs: dict[str, Any]) -> Any:
        program = self.session.program
        if not any(record.function == name for record in self.calls):
            used = program.reachable_from([name])
            for other in self.topic.exercises:
                if other in used and program.state(other) != "written":
                    raise self._ask_for(other)
        return _as_arrays(super().call(name, args, kwargs))

    def _ask_for(self, needed: str) -> CourseError:
        """Point to where the work goes on, which may be well before the exercise that is needed."""
        why = message("This figure needs {name}, which is not written yet.", name=needed)
        first = next(
            name
            for name, exercise in self.topic.exercises.items()
            if (name == needed or not exercise.optional)
            and self.session.program.state(name) != "written"
        )
        if first != needed:
            return CourseError(message("Write {name} next. {why}", name=first, why=why))
        if needed in self.topic.counting:
            return CourseError(why)
        return OptionalUnwritten(message("{why} It is optional.", why=why))


def _as_arrays(value: Any) -> Any:
    """The checks accept a list for an array, so the lab must as well."""
    if isinstance(value, tuple):
        return tuple(map(_as_arrays, value))
    array = numeric(value) if isinstance(value, list) and value else None
    return value if array is None else array


def draw_lab(topic: Topic, program: Program, workers: Workers, limits: Limits) -> Iterator[Panel]:
    """Draw each figure of the topic's lab.py with the functions of `program`."""
    return draw_figures(topic.folder / "lab.py", topic, program, workers, limits)


def draw_figures(
    path: Path, topic: Topic, program: Program, workers: Workers, limits: Limits
) -> Iterator[Panel]:
    """Draw each `@figure` of the file at `path` with the functions of `program`."""
    figures = [item for item in vars(run_module(path)).values() if isinstance(item, LabFigure)]
    if not figures:
        raise CourseError(message("{path} has no @figure.", path=path))
    limits = Limits(limits.cpu_seconds * TIME_FACTOR, limits.memory_mb)
    with Session(program, workers, limits, topic.barred) as session:
        for figure in figures:
            yield _panel(figure, LabContext(topic, None, session))


def _panel(figure: LabFigure, context: CheckContext) -> Panel:
    """Draw one figure, and take its title and its paragraphs from its docstring."""
    title, *paragraphs = (inspect.getdoc(figure.draw) or "").split("\n\n")
    before = [text for text in paragraphs if text.startswith(PREDICT)]
    after = [text for text in paragraphs if text not in before]
    panel = Panel(
        figure.draw.__name__,
        _translated(title).removesuffix(".").removesuffix("。"),
        list(map(_translated, before)),
        list(map(_translated, after)),
        tasks=[_translated(text) for text in paragraphs if text.startswith(TASKS)],
    )
    student, data = LabStudent(context), Datasets(context.topic.datasets)
    context.session.begin_check()
    try:
        with translating_text(context.topic.catalogue(language(), FIGURE)):
            panel.png = as_png(lambda canvas: figure.draw(student, data, canvas))
    except (Exception, Stopped) as error:
        panel.problem = str(_explain(error, context))
        panel.is_optional = isinstance(error, OptionalUnwritten)
    panel.used = list(dict.fromkeys(call.function for call in context.calls))
    return panel


def _translated(paragraph: str) -> str:
    """A catalogue has each paragraph on one line, so that wrapping it anew changes nothing."""
    key = " ".join(paragraph.split())
    return paragraph if translated(key) == key else translated(key)


def as_png(draw: Callable[[Figure], None]) -> bytes:
    """What `draw` puts on a new figure in the course's style."""
    style = STYLE | {"font.family": font_families()}
    with matplotlib.rc_context(style), warnings.catch_warnings(action="ignore"):
        canvas = Figure(figsize=(9, 3.8), dpi=110, layout="constrained")
        draw(canvas)
        give_chinese_its_font(canvas)
        canvas.savefig(png := io.BytesIO(), format="png", bbox_inches="tight")
    return png.getvalue()


def _failed(name: str, failure: Failure) -> Message:
    facts = {"name": name, "why": failure.problem}
    if origin := failure.origin:
        facts |= {"file": origin.file, "line": str(origin.line)}
        return message("{name} failed in {file}, line {line}: {why}", **facts)
    if failure.line:
        return message("{name} failed at line {line}: {why}", line=failure.line, **facts)
    return message("{name} failed: {why}", **facts)


def _explain(error: BaseException, context: CheckContext) -> Message:
    """Why a figure could not be drawn: the fault of the student's function, or of the drawing."""
    if isinstance(error, CourseError):
        return error.message
    name = context.calls[-1].function if context.calls else ""
    if isinstance(error, RemoteError):
        return _failed(name, from_exception(error.raised, context.session.program))
    if isinstance(error, Stopped):
        return message("{name} did not finish. {why}", name=name, why=error)
    place = ""
    for frame in traceback.extract_tb(error.__traceback__):
        if (file := Path(frame.filename).name) in ("lab.py", "figures.py"):
            place = f" ({file}:{frame.lineno})"
    return message("These results could not be drawn{place}: {why}", place=place, why=repr(error))
