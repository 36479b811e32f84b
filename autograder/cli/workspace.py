"""Commands that look after a student's folder."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.cli.app import (
    AssignmentOption,
    CourseOption,
    Topics,
    open_course,
    open_workspace,
    student_command,
)
from autograder.cli.screens.terminal import (
    print_assignments,
    print_import_warnings,
    say,
    say_wrapped,
    short_path,
)
from autograder.common.messages import Message, message, use_language
from autograder.common.wrapping import padded
from autograder.course.language import (
    VARIABLE,
    known_language,
    language_of,
    languages_of,
    name_of,
    own_choice,
)
from autograder.source.imports import missing_files, missing_note


@student_command
def init(
    folder: Annotated[Path, typer.Argument(help="Where to work.", metavar="DIR")],
    language: Annotated[
        str | None,
        typer.Option(help="Such as en or zh. Default: the course's.", metavar="CODE"),
    ] = None,
    course: CourseOption = None,
) -> None:
    """Write a workspace: the lessons, and a file to fill in for each topic."""
    from autograder.student.workspace.create import create_workspace

    found = open_course(course)
    chosen = None if language is None else known_language(language, found)
    if chosen:
        use_language(chosen)
    for name in create_workspace(found, folder, chosen):
        say(message("Left as it was: {path}", path=folder / name))
    say_wrapped(message("Your workspace is {folder}. Go there, and run: mlcourse", folder=folder))


@student_command
def language(
    code: Annotated[
        str | None, typer.Argument(help="Such as en or zh. Default: show the one in use.")
    ] = None,
    course: CourseOption = None,
) -> None:
    """Choose the language of the terminal and of your files' docstrings."""
    from autograder.student.workspace.prose import choose_language

    found = open_workspace(course)
    chosen = language_of(found) if code is None else known_language(code, found)
    if code is not None:
        use_language(chosen)
        for news in choose_language(found, chosen):
            say_wrapped(news)
    say(message("The language is {name} ({code}).", name=name_of(chosen), code=chosen))
    if code is None:
        for other in languages_of(found):
            say(f"  mlcourse language {padded(other, 6)} {name_of(other)}")
    elif language_of(found) != chosen:
        say_wrapped(
            message("{variable} is set, and comes first. Unset it.", variable=VARIABLE), "yellow"
        )


@student_command
def reset(
    target: Annotated[str, typer.Argument(metavar="TOPIC.EXERCISE")],
    course: CourseOption = None,
) -> None:
    """Make one exercise blank again, keeping a backup."""
    from autograder.student.workspace.reset import reset

    found = open_workspace(course)
    backup = reset(found, *found.target(target))
    if backup:
        say(
            message(
                "{target} is blank. Your old file is\n  {backup}",
                target=target,
                backup=short_path(backup),
            )
        )
    else:
        say(message("{target} is blank.", target=target))


@student_command
def update(
    source: Annotated[
        Path | None,
        typer.Argument(
            help="A newer student edition: folder or zip. Default: the installed course."
        ),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Use the edition even where it is older than yours.")
    ] = False,
    course: CourseOption = None,
) -> None:
    """Bring in new topics, new exercises and corrections. Your own lines are kept."""
    from autograder.student.workspace.update import update

    for news in update(open_workspace(course), source, force):
        say_wrapped(news)


@student_command
def submit(
    topics: Topics = None,
    out: Annotated[Path | None, typer.Option(help="Default: submission.zip.")] = None,
    attach: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A report or a picture to hand in too. Repeatable."),
    ] = None,
    assignment: AssignmentOption = None,
    course: CourseOption = None,
) -> None:
    """Pack your work into a zip to hand in, and show what it holds."""
    from autograder.student.workspace.submit import pack_submission

    found = open_workspace(course, assignment)
    destination = out or found.root / "submission.zip"
    packed = pack_submission(found.choose(topics), destination, attach or (), own_choice(found))
    for topic, work in packed.items():
        written = work.written(topic.exercises)
        say(
            message(
                "{file}: {written} of {total} exercises written",
                file=topic.work_file.name,
                written=len(written),
                total=len(topic.exercises),
            )
        )
        if owed := [name for name in topic.counting if name not in written]:
            say_wrapped(message("  not written: {names}", names=", ".join(owed)))
        for error in work.syntax_errors:
            say_wrapped(
                message(
                    "  syntax error at line {line}: {error}",
                    line=error.lineno,
                    error=Message(error.msg),
                )
            )
        for file in work.imported.values():
            say(message("  with {path}", path=file.path))
        if missing := missing_files(work, written):
            say_wrapped(
                message("  {note} What needs it earns nothing.", note=missing_note(missing)), "red"
            )
        print_import_warnings(topic, work)
    for path in attach or ():
        say(message("{file}: attached", file=path.name))
    print_assignments(found)
    assignments = [found.assignment] if found.assignment else found.assignments.values()
    if not attach and any(own.manual for own in assignments):
        say_wrapped(message("No report is attached. To hand one in, add: --attach FILE"), "yellow")
    say(
        message(
            "Packed into {destination}. Nothing was sent: upload it to hand in.",
            destination=short_path(destination),
        )
    )
