"""Commands that change marks after grading, and the one that explains a mark."""

import getpass
from pathlib import Path
from typing import Annotated

import typer

from autograder.classroom.storage.formats import Adjustment, Change
from autograder.cli.app import (
    CourseOption,
    instructor_command,
)
from autograder.cli.class_options import (
    MARKS,
    Results,
    Student,
    known_encoding,
)
from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.common.text import harmless
from autograder.common.wording import worded


@instructor_command
def explain(
    student: Student,
    exercise: Annotated[str, typer.Argument(metavar="EXERCISE")],
    out: Results = MARKS,
    course: CourseOption = None,
) -> None:
    """Show what was graded, and each failing check in full, hidden ones too."""
    from autograder.classroom.reports.explaining import explain
    from autograder.classroom.totals.graded_class import GradedClass
    from autograder.cli.results import opened

    with opened(out, course) as store:
        lines = list(explain(GradedClass(store), student, exercise))
    print(harmless("\n".join(lines)))


@instructor_command
def adjust(
    student: Annotated[
        str, typer.Argument(metavar="[STUDENT]", help="Any of their ids.", show_default=False)
    ] = "",
    exercise: Annotated[str, typer.Argument(metavar="[EXERCISE]", show_default=False)] = "",
    score: Annotated[
        float | None, typer.Option("--set", help="The exercise's score, or else the total.")
    ] = None,
    add: Annotated[float | None, typer.Option(help="Points to add to the total, or take.")] = None,
    days_late: Annotated[int | None, typer.Option(help="0 waives the penalty.")] = None,
    excuse: Annotated[
        bool, typer.Option("--excuse", help="Leave the assignment out of their final grade.")
    ] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Remove the latest adjustment.")] = False,
    extra_credit: Annotated[
        bool, typer.Option("--extra-credit", help="Let the total pass its maximum.")
    ] = False,
    reason: Annotated[str, typer.Option(help="The student sees it.", show_default=False)] = "",
    sheets: Annotated[
        list[Path] | None,
        typer.Option("--from", metavar="SHEET", help="A filled-in marking sheet. Repeatable."),
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Let the sheets change marks that are stored.")
    ] = False,
    by: Annotated[str, typer.Option(help="Who decided it. Default: your login.")] = "",
    encoding: Annotated[
        str | None,
        typer.Option(help="Of the sheets, if it is asked for.", callback=known_encoding),
    ] = None,
    out: Results = MARKS,
    course: CourseOption = None,
) -> None:
    """Change a student's mark, or read marking sheets. It survives a regrade, and needs none."""
    from autograder.classroom.amendments import adjusting
    from autograder.classroom.amendments.hand_marks import take_hand_marks
    from autograder.classroom.totals.marks import describe
    from autograder.cli.results import amending, print_line

    values: dict[Change, float | None] = {"set": score, "add": add, "days_late": days_late}
    values["excuse"] = 0 if excuse else None
    given = [(kind, value) for kind, value in values.items() if value is not None]
    if len(given) + undo + bool(sheets) != 1:
        raise CourseError(
            message("Give one of --set, --add, --days-late, --excuse, --undo and --from.")
        )
    if bool(student) == bool(sheets):
        raise CourseError(message("Name a student, or else give --from before each sheet."))
    by = harmless(by or _login())
    with amending(out, course) as graded:
        if sheets:
            for line in take_hand_marks(graded, sheets, by, encoding, replace):
                print_line(line)
        elif undo:
            print_line(
                worded(
                    "Removed. {adjustment}",
                    adjustment=describe(adjusting.withdraw(graded, student, exercise)),
                )
            )
        else:
            kind, value = given[0]
            change = Adjustment(
                student, kind, value, harmless(reason), exercise, extra_credit, by=by
            )
            adjusting.adjust(graded, change)


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        return "unknown"


@instructor_command
def settle(
    name: Annotated[str, typer.Argument(metavar="NAME", help="As `grade` listed it.")],
    students: Annotated[
        list[str] | None, typer.Option("--student", help="Whose it is. Repeat it for a group.")
    ] = None,
    nobody: Annotated[bool, typer.Option("--nobody", help="It is no student's here.")] = False,
    file: Annotated[str | None, typer.Option(help="Which of the differing files counts.")] = None,
    as_is: Annotated[
        bool, typer.Option("--as-is", help="Grade what was found. The rest earns nothing.")
    ] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Forget what was settled.")] = False,
    out: Results = MARKS,
    course: CourseOption = None,
) -> None:
    """Say whose a submission is, or which of its files counts. It is remembered."""
    from autograder.classroom.amendments import settling
    from autograder.cli.results import amending

    if sum(map(bool, (students, nobody, file, as_is, undo))) != 1:
        raise CourseError(message("Give one of --student, --nobody, --file, --as-is and --undo."))
    with amending(out, course) as graded:
        if file:
            settling.choose_file(graded, name, file)
        elif as_is:
            settling.accept_as_is(graded, name)
        elif undo:
            settling.forget(graded, name)
        else:
            settling.set_owners(graded, name, students or [])
