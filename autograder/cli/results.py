"""What the commands that work on a folder of results share."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from autograder.classroom.reports.changes import unreported_changes
from autograder.classroom.reports.publish import publish
from autograder.classroom.storage.store import Store
from autograder.classroom.storage.upgrade import upgrade
from autograder.classroom.totals.graded_class import GradedClass
from autograder.common.errors import CourseError
from autograder.common.messages import message, translated
from autograder.common.text import harmless, listing
from autograder.common.wording import worded
from autograder.course.course import Course, find_course
from autograder.course.language import use_language_of


def course_of(named: Path | None, graded_with: str) -> Course:
    """The named course, else the one that the results were graded with, if it is still there."""
    if named is None and (Path(graded_with) / "course.toml").is_file():
        named = Path(graded_with)
    return find_course(named)


@contextmanager
def opened(out: Path, course: Path | None, may_be_new: bool = False) -> Iterator[Store]:
    """The folder of results, in today's format and with every other command shut out."""
    store = Store(out.resolve())
    if not may_be_new:
        store.require_results()
    with store.locked(
        lambda: print(message("Waiting for another command on {out}.", out=out), file=sys.stderr)
    ):
        upgrade(store, lambda graded_with: course_of(course, graded_with))
        if run := store.run():  # The command may have been given far from their course.
            use_language_of(course_of(course, run.course))
        yield store


@contextmanager
def amending(out: Path, course: Path | None) -> Iterator[GradedClass]:
    """The class, whose reports are written again afterwards."""
    with opened(out, course) as store:
        graded = GradedClass(store)
        if store.published().is_upgraded and (moved := unreported_changes(graded)):
            raise CourseError(
                message(
                    "{out} is from an older mlcourse, and with today's course.toml the marks of "
                    "{moved} would move too. Put its dates back if they have changed, and run "
                    "`mlcourse report`, which lists what moves.",
                    out=out,
                    moved=listing(list(moved)),
                )
            )
        yield graded
        write_reports(store, out, course, keep_replaced=False)


def write_reports(store: Store, out: Path, course: Path | None, keep_replaced: bool = True) -> bool:
    """Write the reports and say what stands out. Return whether every mark is settled."""
    graded = GradedClass(store)
    summary = publish(graded, course_of(course, graded.run.course), keep_replaced)
    changes = [worded("changed: {line}", line=line) for line in summary.changes]
    notes = [worded("note: {note}", note=line) for line in summary.notes]
    for line in (*changes, *notes, *summary.problems):
        print_line(line)
    statuses = _head_count(Counter(total.status for total in summary.totals.values()))
    print(message("Students: {statuses}.", statuses=statuses))
    files = [*summary.files, "scores.csv", "totals.csv", "report.html", "feedback/"]
    print(message("In {out}: {files}", out=out, files=", ".join(files)))
    if store.replaced.exists():
        folder = out / "replaced" / store.replaced.name
        print(message("The files that were replaced are in {folder}", folder=folder))
    return not summary.problems


def _head_count(counts: Counter[str]) -> str:
    phrases = {
        "excused": worded("{count} excused", count=counts["excused"]),
        "graded": worded("{count} graded", count=counts["graded"]),
        "nothing handed in": worded("{count} nothing handed in", count=counts["nothing handed in"]),
        "ungraded": worded("{count} ungraded", count=counts["ungraded"]),
    }
    return translated(", ").join(phrases[status] for status in sorted(counts)) or translated("none")


def print_line(text: str) -> None:
    """A student's file name must neither move the cursor nor pass for a line of ours."""
    print(harmless(text).replace("\n", " "))
