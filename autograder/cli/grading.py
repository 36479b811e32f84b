"""Commands that grade a class."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.cli.app import (
    INSTRUCTORS,
    AssignmentOption,
    CourseOption,
    Jobs,
    Topics,
    app,
    open_course,
)
from autograder.errors import CourseError

if TYPE_CHECKING:
    from autograder.grading.cohort import Cohort
    from autograder.grading.store import RosterOptions

MARKS = Path("marks")

Results = Annotated[Path, typer.Option("--out", help="The folder that `grade` wrote.")]
Student = Annotated[str, typer.Argument(metavar="STUDENT", help="Any of the student's ids.")]
RosterFile = Annotated[
    Path | None,
    typer.Option("--roster", help="A roster, Canvas gradebook or Moodle worksheet to fill in."),
]
IdColumn = Annotated[str | None, typer.Option(help="The roster's column of ids.")]
Column = Annotated[str | None, typer.Option(help="The roster's column for the marks.")]
Encoding = Annotated[
    str | None, typer.Option(help="Of the names in zips, and the roster, if it is not UTF-8.")
]


@app.command(rich_help_panel=INSTRUCTORS)
def grade(
    context: typer.Context,
    submissions: Annotated[
        Path, typer.Argument(help="A platform's download, or a folder or zip for each student.")
    ],
    out: Annotated[Path, typer.Option(help="Where to write the results.")],
    assignment: AssignmentOption = None,
    topics: Topics = None,
    roster: RosterFile = None,
    id_column: IdColumn = None,
    column: Column = None,
    encoding: Encoding = None,
    jobs: Jobs = None,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Run the code with your own rights.")
    ] = False,
    course: CourseOption = None,
) -> None:
    """Grade a class, with the public and the hidden checks. A second run grades what changed."""
    from autograder.grading.cohort import Cohort
    from autograder.grading.run import Options, grade_class
    from autograder.grading.store import Store

    found, store = open_course(context, course, assignment), Store(out.resolve())
    sheet = _roster_options(roster, id_column, column, encoding)
    options = Options(topics, jobs, not unconfined, encoding, sheet)
    judged = grade_class(found, submissions, store, options)
    cohort = Cohort(found, store)
    print(f"Ran the checks on {judged} of {len(cohort.run.students)} submissions.")
    raise typer.Exit(0 if _publish(cohort, out) else 2)


@app.command(rich_help_panel=INSTRUCTORS)
def report(
    context: typer.Context,
    out: Results = MARKS,
    roster: RosterFile = None,
    id_column: IdColumn = None,
    column: Column = None,
    encoding: Encoding = None,
    course: CourseOption = None,
) -> None:
    """Write the reports again without grading: for a new roster, extension or late policy."""
    from autograder.grading.gradebook.roster import read_roster

    cohort = _cohort(context, course, out)
    if sheet := _roster_options(roster, id_column, column, encoding):
        read_roster(Path(sheet.file), sheet, cohort.run.platform).check(cohort.run.assignment)
        cohort.store.keep_roster(cohort.run, sheet)
        cohort.store.save(cohort.run)
    raise typer.Exit(0 if _publish(_cohort(context, course, out), out) else 2)


@app.command(rich_help_panel=INSTRUCTORS)
def explain(
    context: typer.Context,
    student: Student,
    exercise: Annotated[str, typer.Argument(metavar="EXERCISE")],
    out: Results = MARKS,
    course: CourseOption = None,
) -> None:
    """Show what was graded, and each failing check in full, hidden ones too."""
    from autograder.grading.appeals import explain
    from autograder.report.text import harmless

    for line in explain(_cohort(context, course, out), student, exercise):
        print(harmless(line))


@app.command(rich_help_panel=INSTRUCTORS)
def adjust(
    context: typer.Context,
    student: Student,
    exercise: Annotated[str, typer.Argument(metavar="[EXERCISE]", show_default=False)] = "",
    score: Annotated[
        float | None, typer.Option("--set", help="The exercise's score, or else the total.")
    ] = None,
    add: Annotated[float | None, typer.Option(help="Points to add to the total, or take.")] = None,
    days_late: Annotated[int | None, typer.Option(help="0 waives the penalty.")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Remove the latest adjustment.")] = False,
    reason: Annotated[str, typer.Option(help="The student sees it.", show_default=False)] = "",
    out: Results = MARKS,
    course: CourseOption = None,
) -> None:
    """Change a mark by hand. The change survives a regrade, and needs none."""
    from autograder.grading import appeals
    from autograder.grading.marks import describe
    from autograder.grading.store import Adjustment, Change
    from autograder.report.text import harmless

    values: dict[Change, float | None] = {"set": score, "add": add, "days_late": days_late}
    given = [(kind, value) for kind, value in values.items() if value is not None]
    if len(given) + undo != 1:
        raise CourseError("Give one of --set, --add, --days-late and --undo.")
    cohort = _cohort(context, course, out)
    student, target = cohort.student(student), cohort.question(exercise).name if exercise else ""
    if undo:
        print(harmless(f"Removed. {describe(appeals.withdraw(cohort, student, target))}"))
    else:
        appeals.adjust(cohort, Adjustment(student, *given[0], harmless(reason), target))
    _publish(_cohort(context, course, out), out)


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


def _roster_options(
    file: Path | None, id_column: str | None, column: str | None, encoding: str | None
) -> "RosterOptions | None":
    from autograder.grading.store import RosterOptions

    try:
        b"a".decode(encoding or "utf-8", "ignore")
    except LookupError:
        raise CourseError(f"There is no encoding {encoding!r}. Try gbk, or cp1252.") from None
    if file is None and (id_column or column):
        raise CourseError("--id-column and --column go with --roster.")
    return RosterOptions(str(file), id_column, column, encoding) if file else None


def _cohort(context: typer.Context, course: Path | None, out: Path) -> "Cohort":
    """With the course that it was graded with, if that is still there."""
    from autograder.grading.cohort import Cohort
    from autograder.grading.store import Store

    store = Store(out.resolve())
    earlier = Path(store.finished_run().course)
    course = course or context.obj or (earlier if (earlier / "course.toml").is_file() else None)
    return Cohort(open_course(context, course), store)


def _publish(cohort: "Cohort", out: Path) -> bool:
    """Write the reports and say what stands out. Return whether every mark is settled."""
    from autograder.grading.publish import publish
    from autograder.report.text import harmless

    findings = publish(cohort)
    changes = [f"changed: {line}" for line in findings.changes]
    for line in (*changes, *(f"note: {line}" for line in findings.notes), *findings.problems):
        print(harmless(line).replace("\n", " "))
    counts = Counter(total.status for total in findings.totals.values())
    print(f"Students: {', '.join(f'{n} {status}' for status, n in sorted(counts.items()))}.")
    gradebook = "gradebook.csv, " * bool(cohort.roster)
    print(f"In {out}: {gradebook}scores.csv, totals.csv, report.html, feedback/")
    return not findings.problems
