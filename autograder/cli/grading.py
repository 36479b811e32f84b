"""Commands that grade a class and a term."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.classroom.storage.formats import Platform, RosterOptions
from autograder.cli.app import (
    AssignmentOption,
    CourseOption,
    Directory,
    Jobs,
    Topics,
    instructor_command,
    open_course,
)
from autograder.cli.class_options import (
    MARKS,
    Column,
    DueColumn,
    Encoding,
    GroupColumn,
    IdColumn,
    Results,
    RosterFile,
    TimeColumn,
)
from autograder.common.errors import CourseError
from autograder.common.messages import message


@instructor_command
def grade(
    submissions: Annotated[
        Path, typer.Argument(help="A platform's download, or a folder or zip for each student.")
    ],
    out: Annotated[Path, typer.Option(help="Where to write the results.")],
    assignment: AssignmentOption = None,
    topics: Topics = None,
    roster: RosterFile = "",
    id_column: IdColumn = None,
    column: Column = None,
    time_column: TimeColumn = None,
    due_column: DueColumn = None,
    group_column: GroupColumn = None,
    platform: Annotated[
        Platform | None, typer.Option(help="Where the download is from, if it is asked for.")
    ] = None,
    earlier: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", help="An earlier term's results, to find copies. Repeatable."),
    ] = None,
    encoding: Encoding = None,
    jobs: Jobs = None,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Run the code with your own rights.")
    ] = False,
    course: CourseOption = None,
) -> None:
    """Grade a class, with the public and the hidden checks. A second run grades what changed."""
    from autograder.classroom.grading.run import Options, grade_class
    from autograder.cli.results import opened, print_line, write_reports

    if out.resolve() == submissions.resolve():
        raise CourseError(message("--out must not be the folder of submissions."))
    found = open_course(course, assignment)
    given = RosterOptions(
        roster, id_column, column, encoding, time_column, due_column, group_column
    )
    assignment, confined = found.assignment_name, not unconfined
    options = Options(
        assignment, topics or (), jobs, confined, encoding, platform, given, earlier or ()
    )
    with opened(out, found.root, may_be_new=True) as store:
        for line in grade_class(found.whole, submissions, store, options):
            print_line(line)
        raise typer.Exit(0 if write_reports(store, out, course) else 2)


@instructor_command
def report(
    out: Results = MARKS,
    roster: RosterFile = "",
    id_column: IdColumn = None,
    column: Column = None,
    time_column: TimeColumn = None,
    due_column: DueColumn = None,
    group_column: GroupColumn = None,
    encoding: Encoding = None,
    course: CourseOption = None,
) -> None:
    """Write the reports again without grading: for a new roster, extension or late policy."""
    from autograder.classroom.amendments.renewing import renew
    from autograder.cli.results import course_of, opened, write_reports

    given = RosterOptions(
        roster, id_column, column, encoding, time_column, due_column, group_column
    )
    with opened(out, course) as store:
        renew(store, course_of(course, store.finished_run().course), given)
        raise typer.Exit(0 if write_reports(store, out, course) else 2)


@instructor_command
def term(
    folders: Annotated[
        list[Path], typer.Argument(metavar="DIR...", help="Each assignment's folder of results.")
    ],
    roster: Annotated[str, typer.Option(metavar="FILE", help="The registrar's list of the class.")],
    out: Annotated[Path, typer.Option(help="Where to write the final grades.")],
    outside: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="A table with other marks, such as an exam's. Repeatable."
        ),
    ] = None,
    id_column: IdColumn = None,
    column: Annotated[str | None, typer.Option(help="The roster's column for the total.")] = None,
    letter_column: Annotated[str | None, typer.Option(help="That for the letter.")] = None,
    encoding: Encoding = None,
    course: CourseOption = None,
) -> None:
    """Make the final grades, by the weights and the `term` table of course.toml."""
    from autograder.cli.term import write_term

    options = RosterOptions(roster, id_column, column, encoding)
    is_settled = write_term(folders, options, outside or [], letter_column, out, course)
    raise typer.Exit(0 if is_settled else 2)


@instructor_command
def demo(
    folder: Directory,
    topics: Topics = None,
    students: Annotated[int, typer.Option(min=1)] = 8,
    course: CourseOption = None,
) -> None:
    """Write a made-up class to try `grade` on. Default: the course's first three topics."""
    from autograder.authoring.made_up import write_class

    found = open_course(course)
    write_class(found.choose(topics) if topics else found.topics[:3], students, folder)
    print(
        message(
            "Wrote {students} made-up students. Now: mlcourse grade {folder} --out marks",
            students=students,
            folder=folder,
        )
    )
    print(
        message(
            "They are put together from the solutions, so similar.csv will list some as copies."
        )
    )
