"""What `mlcourse term` does, and prints."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from autograder.classroom.gradebook.roster import read_roster
from autograder.classroom.storage.formats import GradingRun, RosterOptions
from autograder.classroom.storage.store import Store
from autograder.classroom.term.files import write_files
from autograder.classroom.term.term import Term, term_of
from autograder.classroom.totals.graded_class import GradedClass
from autograder.cli.results import course_of, opened, print_line
from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.common.wording import worded


def write_term(
    folders: Sequence[Path],
    roster: RosterOptions,
    outside: Sequence[Path],
    letter_column: str | None,
    out: Path,
    course: Path | None,
) -> bool:
    """Return whether every student has a final grade."""
    if Store(out).path_of(GradingRun).exists():
        raise CourseError(
            message(
                "{out} holds an assignment's results. Give the term an --out of its own.", out=out
            )
        )
    with opened(folders[0], course) as first:
        found = course_of(course, first.finished_run().course)
    tables = [read_roster(p, RosterOptions(str(p), encoding=roster.encoding)) for p in outside]
    term = term_of(found, _classes(folders, course), read_roster(Path(roster.file), roster), tables)
    with opened(out, course, may_be_new=True) as store:
        files, moved = write_files(term, store, letter_column)
    for line in _lines(term, moved):
        print_line(line)
    blank = sum(grade.total is None for grade in term.grades.values())
    count = len(term.grades) - blank
    print(
        message("Students: {count} with a final grade, {blank} without.", count=count, blank=blank)
    )
    print(message("In {out}: {files}", out=out, files=", ".join(files)))
    return not blank


def _classes(folders: Sequence[Path], course: Path | None) -> Iterator[GradedClass]:
    """Each stays locked while it is being read."""
    for folder in folders:
        with opened(folder, course) as store:
            yield GradedClass(store)


def _lines(term: Term, moved: list[str]) -> Iterator[str]:
    yield from (worded("changed: {line}", line=line) for line in moved)
    yield from (worded("note: {note}", note=note) for note in term.notes)
    for student, grade in term.grades.items():
        yield from (
            worded("ungraded: {student}: {doubt}", student=student, doubt=doubt)
            for doubt in grade.doubts
        )
