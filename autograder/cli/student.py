"""Commands for working through the exercises."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import Annotated

import typer

from autograder.cli.app import (
    AssignmentOption,
    CourseOption,
    Target,
    app,
    open_workspace,
    student_command,
)
from autograder.cli.screens import views
from autograder.cli.screens.terminal import give_hint, say
from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.course.course import Course
from autograder.roads.github import commands_stopped, report
from autograder.sandbox.unconfined import UnconfinedWorkers
from autograder.student.hints import contract
from autograder.student.progress import WorkChecker, current


@contextmanager
def checking(course: Course, hidden: bool = False) -> Iterator[WorkChecker]:
    """A checker whose first worker is already starting."""
    with closing(UnconfinedWorkers()) as workers:
        workers.warm_up()
        yield WorkChecker(course, workers, hidden)


@app.callback(invoke_without_command=True)
def overview(context: typer.Context, course: CourseOption = None) -> None:
    if context.invoked_subcommand:
        return
    with checking(open_workspace(course)) as checker:
        views.show_course(checker, every_topic=True)


@student_command
def check(
    target: Target = None,
    hidden: Annotated[bool, typer.Option("--hidden", help="Run the hidden checks too.")] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Count a TODO as a failure.")] = False,
    github: Annotated[bool, typer.Option("--github", help="Report to GitHub Actions.")] = False,
    assignment: AssignmentOption = None,
    course: CourseOption = None,
) -> None:
    """Check your work, and explain what fails."""
    found = open_workspace(course, assignment)
    with checking(found, hidden) as checker, commands_stopped() if github else nullcontext():
        if target:
            all_progress = [views.show_topic(checker, *found.target(target))]
        else:
            all_progress = views.show_course(checker, every_topic=False, recall=not github)
    if github:
        report(all_progress)
    raise typer.Exit(views.exit_status(all_progress, strict))


@student_command
def debug(
    target: Annotated[str, typer.Argument(metavar="TOPIC.EXERCISE")],
    out: Annotated[
        Path | None, typer.Option(help="Write a script that repeats the call.", metavar="FILE")
    ] = None,
    course: CourseOption = None,
) -> None:
    """Run the first failing call here, so that breakpoint() and debuggers work."""
    found = open_workspace(course)
    topic, exercise = found.target(target)
    if not exercise:
        example = f"{topic.name}.{next(iter(topic.exercises))}"
        raise CourseError(
            message("Name one exercise, as in: mlcourse debug {example}", example=example)
        )
    with checking(found) as checker:
        from autograder.cli.screens.debug import run_call, write_call
        from autograder.student.debugging import PublicCalls

        calls = PublicCalls(found, topic, exercise, checker.workers)
        if out:
            write_call(calls, out)
        elif not run_call(calls):
            raise typer.Exit(1)


@student_command
def watch(target: Target = None, course: CourseOption = None) -> None:
    """Check again each time you save."""
    with checking(open_workspace(course)) as checker:
        from autograder.cli.screens.watch import Watcher

        if target:
            Watcher(checker, *checker.course.target(target)).run()
        else:
            all_progress = checker.check_all()
            Watcher(checker, (current(all_progress) or all_progress[0]).topic, None).run()


@student_command
def hint(
    target: Target = None,
    everything: Annotated[bool, typer.Option("--all", help="Show every step at once.")] = False,
    course: CourseOption = None,
) -> None:
    """Give a hint, and one more each time you ask. Default: for your next exercise."""
    found = open_workspace(course)
    topic, exercise = found.target(target) if target else (None, None)
    if not (topic and exercise):
        with checking(found) as checker:
            progress = current(
                [checker.check(topic, recall=True)] if topic else checker.check_all()
            )
        if not (progress and progress.next):
            raise CourseError(
                message("Nothing required is left to do. Name an exercise: TOPIC.EXERCISE")
            )
        topic, exercise = progress.topic, progress.next.exercise
    say(f"{contract(topic, exercise)}\n")
    give_hint(topic, exercise, everything)


@student_command
def chapter(
    number: Annotated[
        str | None, typer.Argument(help="A chapter or section, as in 6 or 9.4. Default: all.")
    ] = None,
    course: CourseOption = None,
) -> None:
    """List the lessons on a chapter of Zhou's Machine Learning."""
    views.show_chapters(open_workspace(course), number)


@student_command
def lab(
    topic: Annotated[str, typer.Argument(help="A topic's name or number.")],
    out: Annotated[Path | None, typer.Option(help="Where to write. Default: labs/.")] = None,
    reference: Annotated[bool, typer.Option("--reference", help="Use the solution.")] = False,
    course: CourseOption = None,
) -> None:
    """Run your own functions on real data, and draw the figures into a page."""
    with checking(open_workspace(course)) as checker:
        folder = out or checker.course.root / "labs"
        complete = views.show_lab(checker, checker.course.topic(topic), folder, reference)
    raise typer.Exit(int(not complete))
