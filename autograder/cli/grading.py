"""Commands that grade a class."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.cli.app import INSTRUCTORS, CourseOption, Jobs, Topics, app, open_course


@app.command(rich_help_panel=INSTRUCTORS)
def grade(
    context: typer.Context,
    submissions: Annotated[Path, typer.Argument(help="A folder with a folder for each student.")],
    out: Annotated[Path, typer.Option(help="Where to write the results.")],
    topics: Topics = None,
    jobs: Jobs = None,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Run the code with your own rights.")
    ] = False,
    course: CourseOption = None,
) -> None:
    """Grade a class, with the public and the hidden checks."""
    from autograder.grading.run import grade_class
    from autograder.report.text import harmless

    found = open_course(context, course)
    marks = grade_class(found, submissions, out, topics, jobs, confined=not unconfined)
    doubts = {(s, r.topic, r.note) for s, rs in marks.items() for r in rs if r.status == "ungraded"}
    for student, topic, note in sorted(doubts):
        print(harmless(f"ungraded: {student}, {topic}: {note}"))
    print(f"Graded {len(marks)} students: {out / 'scores.csv'}")
    raise typer.Exit(2 if doubts else 0)


@app.command(rich_help_panel=INSTRUCTORS)
def demo(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    topics: Topics = None,
    students: Annotated[int, typer.Option(min=1)] = 8,
    course: CourseOption = None,
) -> None:
    """Write a made-up class to try `grade` on. Default: the course's first three topics."""
    from autograder.authoring.made_up import write_class

    found = open_course(context, course)
    write_class(found.choose(topics) if topics else found.topics[:3], students, folder)
    print(f"Wrote {students} made-up students. Now: mlcourse grade {folder} --out marks")
