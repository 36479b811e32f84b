"""Commands that hand the course out."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.cli.app import (
    AssignmentOption,
    CourseOption,
    Directory,
    Topics,
    instructor_command,
    open_course,
)
from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.common.results import counted
from autograder.course.course import Course


@instructor_command
def release(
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
    """Write the student edition: a repository with no solutions and no hidden checks."""
    from autograder.student.edition.edition import release
    from autograder.student.edition.scope import assignments_through, release_scope

    found = open_course(course)
    assignments = assignments or []
    if through is not None:
        assignments = list(dict.fromkeys([*assignments_through(found, through), *assignments]))
    for name in assignments:
        open_course(course, name)  # Refuses a wrong name, and notes what it builds on.
    chosen, names = release_scope(found, topics or [], assignments)
    for name in release(found, chosen, folder, names):
        path = folder / name
        print(message("Edited, so left as it was: {path}", path=path))
    print(message("The student edition is in {folder}.", folder=folder))
    if names:
        print(message("Its assignments: {names}.", names=", ".join(names)))
    earlier = found.narrowed(names[-1]).earlier_assignments if names and not through else []
    if absent := [name for name in earlier if name not in names]:
        print(
            message(
                "It holds nothing of {absent}. For more, repeat --assignment.",
                absent=", ".join(absent),
            )
        )
        print(
            message(
                "For a student who joins late, use --through {assignment}.", assignment=names[-1]
            )
        )


@instructor_command
def nbgrader(
    folder: Directory,
    topics: Topics = None,
    assignment: AssignmentOption = None,
    course: CourseOption = None,
) -> None:
    """Write an nbgrader course, or renew one. Submissions, marks and settings are kept."""
    from autograder.roads.nbgrader.course import write_course

    if topics and assignment:
        raise CourseError(message("Name either topics or an --assignment."))
    found = open_course(course, assignment)
    chosen = found.choose(topics)
    for name in write_course(found, chosen, folder):
        path = folder / name
        print(message("Edited, so left as it was: {path}", path=path))
    print(
        message(
            "The nbgrader course is in {folder}. It holds the solutions: hand out only release/.",
            folder=folder,
        )
    )
    print(
        message(
            "Go there, and run: nbgrader generate_assignment {assignment}",
            assignment=assignment or chosen[0].name,
        )
    )
    _note_calendar(found, "nbgrader")


@instructor_command
def gradescope(
    topic: Annotated[str | None, typer.Argument(help="A topic's name or number.")] = None,
    assignment: AssignmentOption = None,
    out: Annotated[Path | None, typer.Option(help="Default: NAME-gradescope.zip.")] = None,
    minutes: Annotated[
        int, typer.Option(min=1, max=40, help="The autograder's timeout, as set on Gradescope.")
    ] = 10,
    course: CourseOption = None,
) -> None:
    """Write a Gradescope autograder for a topic or an assignment."""
    from autograder.roads.gradescope.bundle import minutes_if_all_hang, write_bundle

    if bool(topic) == bool(assignment):
        raise CourseError(message("Name either a topic or an --assignment."))
    found = open_course(course, assignment)
    chosen = found.choose([topic] if topic else None)
    destination = out or Path(f"{assignment or chosen[0].name}-gradescope.zip")
    write_bundle(found, chosen, minutes, destination)
    points = sum(e.points for e in counted(e for t in chosen for e in t.exercises.values()))
    print(
        message(
            "Upload {destination} as the autograder, worth {points} points.",
            destination=destination,
            points=f"{points:g}",
        )
    )
    for question, worth in found.assignment.manual.items() if found.assignment else ():
        print(
            message(
                "Turn on manual grading, and add {question} to its outline, worth {worth} points.",
                question=question,
                worth=f"{worth:g}",
            )
        )
    print(message("It holds the solutions: keep it from students."))
    if (needed := minutes_if_all_hang(found, chosen)) > minutes:
        print(
            message(
                "Work in which everything hangs would need about {needed} minutes, and be left "
                "NOT GRADED. Raise the timeout on Gradescope and with --minutes, or lower "
                "cpu_seconds.",
                needed=needed,
            )
        )
    _note_calendar(found, "Gradescope")


def _note_calendar(course: Course, platform: str) -> None:
    if course.assignment and course.assignment.due:
        print(
            message(
                "{platform} does not read course.toml's due date, late policy or extensions. Set "
                "them in {platform} too, or late work counts as on time.",
                platform=platform,
            )
        )
