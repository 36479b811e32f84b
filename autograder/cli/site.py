"""The command that writes the course's web site."""

from importlib.util import find_spec
from typing import Annotated

import typer

from autograder.cli.app import CourseOption, Directory, Topics, instructor_command, open_course
from autograder.common.errors import CourseError
from autograder.common.messages import message

EXTRA = ("zensical", "markdown_it", "mdit_py_plugins", "platformdirs", "pip")


@instructor_command
def site(
    folder: Directory,
    topics: Topics = None,
    assignments: Annotated[
        list[str] | None,
        typer.Option("--assignment", help="Only this assignment of course.toml. Repeatable."),
    ] = None,
    through: Annotated[
        str | None,
        typer.Option(help="This assignment and all before it.", metavar="ASSIGNMENT"),
    ] = None,
    course: CourseOption = None,
) -> None:
    """Write a web site on which students read and practise, with nothing installed."""
    if not all(map(find_spec, EXTRA)):
        raise CourseError(message('The site needs more packages. Run: pip install -e ".[site]"'))
    from autograder.roads.site.build import write_site
    from autograder.student.edition.scope import assignments_through, release_scope

    found = open_course(course)
    assignments = assignments or []
    if through is not None:
        assignments = list(dict.fromkeys([*assignments_through(found, through), *assignments]))
    for name in assignments:
        open_course(course, name)  # Refuses a wrong name, and notes what it builds on.
    chosen, names = release_scope(found, topics or [], assignments)
    print(message("Building the site. The whole course takes a few minutes."), flush=True)
    write_site(found, chosen, folder, names)
    print(
        message("The site is in {folder}. It holds no solution and no hidden check.", folder=folder)
    )
    print(message("To try it: python -m http.server --directory {folder}", folder=folder))
