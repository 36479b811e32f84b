"""Commands that hand the course out."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.cli.app import INSTRUCTORS, AssignmentOption, CourseOption, Topics, app, open_course


@app.command(rich_help_panel=INSTRUCTORS)
def release(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    topics: Topics = None,
    assignment: AssignmentOption = None,
    course: CourseOption = None,
) -> None:
    """Write the student edition: a repository with no solutions and no hidden checks."""
    from autograder.export.edition import release

    found = open_course(context, course, assignment)
    for name in release(found, found.choose(topics), folder):
        print(f"Edited, so left as it was: {folder / name}")
    print(f"The student edition is in {folder}.")
