"""Commands for students."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from autograder.cli.app import STUDENTS, CourseOption, app, open_course


@app.callback(invoke_without_command=True)
def progress(context: typer.Context, course: CourseOption = None) -> None:
    context.obj = course


@app.command(rich_help_panel=STUDENTS)
def lab(
    context: typer.Context,
    topic: Annotated[str, typer.Argument(help="A topic's name or number.")],
    out: Annotated[Path | None, typer.Option(help="Where to write. Default: labs/.")] = None,
    reference: Annotated[bool, typer.Option("--reference", help="Use the solution.")] = False,
    course: CourseOption = None,
) -> None:
    """Run your own functions on real data, and draw the figures into a page."""
    from autograder.lab.page import write_page
    from autograder.lab.runner import draw_lab
    from autograder.sandbox.plain import PlainWorkers
    from autograder.source.program import Program

    found = open_course(context, course)
    chosen = found.topic(topic)
    with closing(PlainWorkers()) as workers:
        panels = draw_lab(chosen, Program(chosen.solution), workers, found.settings.limits)
    for panel in panels:
        print(panel.title, panel.problem)
    print(write_page(out or found.root / "labs", chosen, panels, []))
