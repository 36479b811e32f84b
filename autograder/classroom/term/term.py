"""A whole term: its columns, and each student's final grade."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from autograder.classroom.gradebook.roster import Roster
from autograder.classroom.term.columns import ColumnReader
from autograder.classroom.term.grades import Column, FinalGrade, final_grade
from autograder.classroom.totals.graded_class import GradedClass
from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.common.text import listing, plain
from autograder.common.wording import worded
from autograder.course.course import Course

OWN_TITLES = ("student", "name", "total", "letter", "note")  # Those of term.csv.


@dataclass(frozen=True)
class Term:
    """All that the term's files are written from."""

    roster: Roster
    columns: list[Column]
    grades: dict[str, FinalGrade]  # By the roster's id.
    notes: list[str]


def term_of(
    course: Course, classes: Iterable[GradedClass], roster: Roster, tables: Sequence[Roster]
) -> Term:
    """`classes` are the assignments' results, and `tables` hold the marks from outside."""
    settings, reader = course.settings.term, ColumnReader(course, roster)
    for name in settings.never_drop:
        course.narrowed(name)  # Refuses a wrong name.
    if tables and not settings.outside:
        raise CourseError(
            message("In course.toml, [term] needs `outside` to say which columns count.")
        )
    columns = _in_course_order([reader.assignment(graded) for graded in classes], course)
    columns += [reader.outside(name, mark, tables) for name, mark in settings.outside.items()]
    _check_names(columns)
    grades = {p.student: final_grade(p.student, columns, settings) for p in roster.people}
    notes = reader.notes
    if absent := [name for name in course.assignments if name not in {c.name for c in columns}]:
        notes.append(
            worded(
                "No folder is given for {absent}, so the totals leave that out.",
                absent=listing(absent, 30),
            )
        )
    return Term(roster, columns, grades, notes)


def _in_course_order(columns: list[Column], course: Course) -> list[Column]:
    """A shell gives hw10 before hw2."""
    order = [*course.assignments, *(column.name for column in columns)]
    return sorted(columns, key=lambda column: order.index(column.name))


def _check_names(columns: list[Column]) -> None:
    counts = Counter(map(plain, [*OWN_TITLES, *(column.name for column in columns)]))
    if twice := [column.name for column in columns if counts[plain(column.name)] > 1]:
        raise CourseError(
            message(
                "Two columns would be called {twice}. Give one folder for each assignment, and "
                "let no two things share a name.",
                twice=twice[0],
            )
        )
