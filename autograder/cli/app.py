"""The application, and the options that commands share."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from autograder.cli.help import TranslatedCommand, TranslatedGroup
from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.course.assignments import left_out
from autograder.course.course import BUNDLED, Course, find_course

app = typer.Typer(
    cls=TranslatedGroup,
    help="An auto-graded machine-learning course. With no command, shows your progress.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
# Each of these declares a command, under its own heading in the help.
student_command = app.command(cls=TranslatedCommand, rich_help_panel="For students")
instructor_command = app.command(cls=TranslatedCommand, rich_help_panel="For instructors")
author_command = app.command(cls=TranslatedCommand, rich_help_panel="For authors")


def _only_one(assignment: str | None) -> str | None:
    """The parser silently keeps the last of a repeated option, so count them in the arguments."""
    if sum(word.partition("=")[0] == "--assignment" for word in sys.argv[1:]) > 1:
        raise CourseError(message("This command takes one --assignment. Run it once for each."))
    return assignment


def _or_before_the_command(context: typer.Context, course: Path | None) -> Path | None:
    """--course may stand before the command or after it."""
    context.obj = course or context.obj
    return context.obj


CourseOption = Annotated[
    Path | None,
    typer.Option(
        "--course",
        help="The course's folder. Default: the nearest, else the installed.",
        callback=_or_before_the_command,
    ),
]
Target = Annotated[
    str | None, typer.Argument(help="A topic's name or number, or TOPIC.EXERCISE.", metavar="TOPIC")
]
Directory = Annotated[Path, typer.Argument(metavar="DIR")]
Topics = Annotated[list[str] | None, typer.Option("--topic", help="Only this topic. Repeatable.")]
AssignmentOption = Annotated[
    str | None,
    typer.Option("--assignment", help="Only this assignment of course.toml.", callback=_only_one),
]
Jobs = Annotated[int | None, typer.Option(min=1, help="Processes to use. Default: one a core.")]


def open_course(named: Path | None, assignment: str | None = None) -> Course:
    """The course for an instructor's command, who is told what the assignment leaves out."""
    course = find_course(named).narrowed(assignment)
    if assignment:
        points, topics = course.points_of(assignment), course.whole.topics
        for sentence in left_out(points, course.earlier_points(), topics):
            print(message("mlcourse: note: {sentence}", sentence=sentence), file=sys.stderr)
    return course


def open_workspace(named: Path | None, assignment: str | None = None) -> Course:
    """A course that may be worked in, which the one inside the installed package is not."""
    course = find_course(named)
    if course.root == BUNDLED:
        raise CourseError(
            message("There is no workspace here. Go to yours, or make one: mlcourse init DIR")
        )
    return course.narrowed(assignment)
