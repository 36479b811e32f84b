"""Every student's share of each assignment, and of each mark that was given elsewhere."""

from collections.abc import Iterator, Sequence

from autograder.classroom.gradebook import titles
from autograder.classroom.gradebook.roster import Roster
from autograder.classroom.gradebook.sheet import read_number
from autograder.classroom.grading.scope import dates_of, require_current
from autograder.classroom.term.grades import ABSENT, EXCUSED, Column, Share, exact
from autograder.classroom.term.placing import Placing, Register
from autograder.classroom.totals.graded_class import GradedClass
from autograder.common.errors import CourseError
from autograder.common.messages import all_of, message, translated
from autograder.common.text import listing, number, plain
from autograder.common.wording import either, in_turn, worded
from autograder.course.course import Course
from autograder.course.settings import OutsideMark


class ColumnReader:
    """Reads the columns of one term, and keeps notes on whom it could not place."""

    def __init__(self, course: Course, roster: Roster) -> None:
        self._course, self._roster = course, roster
        self._register = Register(roster, course.settings.term.students)
        self.notes: list[str] = []

    def assignment(self, graded: GradedClass) -> Column:
        """Results that were graded with --topic are named after their folder, and weigh 1."""
        _require_final(graded, self._course)
        name = graded.run.assignment or graded.store.folder.name
        own = _shares_in(graded)
        placing = self._register.place_class(name, graded)
        # Where somebody who handed in nothing cannot be placed, nothing is lost.
        placing.unplaced = {s: found for s, found in placing.unplaced.items() if s in own}
        absent = _unless_unmatched(graded)
        own |= {student: absent for student in graded.members.students if student not in own}
        joined_late = worded(
            "They are not in its roster. Give one that has them to `mlcourse report --out "
            "{folder} --roster`. They then count as absent, unless you excuse them.",
            folder=graded.store.folder,
        )
        unlisted = Share(doubt=joined_late) if graded.roster else absent
        shares = self._by_roster(name, placing, own, unlisted)
        weight = self._course.assignments[name].weight if graded.run.assignment else 1
        return Column(name, exact(weight), shares)

    def outside(self, name: str, mark: OutsideMark, tables: Sequence[Roster]) -> Column:
        """From the one table that has marks under this title, or else from the roster."""
        having = [table for table in tables if table.sheet.column_of_marks(name) is not None]
        if len(having) > 1:
            files = all_of([table.options.file for table in having])
            raise CourseError(
                message(
                    "Both {files} have a column {name}. Give only one as --outside.",
                    files=files,
                    name=name,
                )
            )
        table = having[0] if having else self._roster
        if (column := table.sheet.column_of_marks(name)) is None:
            raise CourseError(
                message("The roster has no column {name}. Give its table as --outside.", name=name)
            )
        people = {person.student: person for person in table.people}
        own = {s: _outside_share(table.sheet.cell(p.row, column), mark) for s, p in people.items()}
        placing = self._register.place_people(name, people)
        missing = Share(doubt=worded("{file} has no row for them.", file=table.options.file))
        shares = self._by_roster(name, placing, own, missing)
        return Column(name, exact(mark.percent), shares, is_outside=True)

    def _by_roster(
        self, name: str, placing: Placing, own: dict[str, Share], unlisted: Share
    ) -> dict[str, Share]:
        """`own` is by the folder's ids. `unlisted` is for a student who is not there."""
        self.notes += _unplaced(name, placing)
        shares = {}
        for person in self._register.people:
            if person in placing.own_ids:
                shares[person.student] = own[placing.own_ids[person]]
                continue
            maybe = [s for s, found in placing.unplaced.items() if person in found or not found]
            doubt = worded("The mark of {maybe} may be theirs.", maybe=listing(maybe))
            shares[person.student] = Share(doubt=doubt) if maybe else unlisted
        return shares


def _require_final(graded: GradedClass, course: Course) -> None:
    """Raise unless the results are what today's course.toml would give."""
    run, folder = graded.run, graded.store.folder
    if not run.has_scope:
        raise CourseError(
            message("{folder} must be graded with --assignment or --topic.", folder=folder)
        )
    require_current(run, course)
    if run.assignment and dates_of(course.narrowed(run.assignment)) != run.dates:
        raise CourseError(
            message(
                "The dates of {assignment} have changed. Run: mlcourse report --out {folder}",
                assignment=run.assignment,
                folder=folder,
            )
        )
    if names := [*graded.unplaced_adjustments, *graded.unplaced_extensions]:
        raise CourseError(
            message(
                "{folder} has an adjustment or extension for {student}, who is not in its class. "
                "Say whose it is with `mlcourse settle`.",
                folder=folder,
                student=names[0],
            )
        )


def _shares_in(graded: GradedClass) -> dict[str, Share]:
    """Of each student who is not simply absent."""
    shares = {}
    for student in graded.members.students:
        marks = graded.marks(student)
        total = marks.total
        if total.status == "excused":
            shares[student] = EXCUSED
        elif total.value is not None:
            shares[student] = Share(exact(total.value) / exact(total.points))
        elif total.status == "ungraded":
            shares[student] = Share(doubt=in_turn(marks.reasons_for_blank))
    return shares


def _unless_unmatched(graded: GradedClass) -> Share:
    """An absence counts 0, but not while some work in the folder belongs to nobody yet."""
    if unmatched := [*filter(graded.may_earn_marks, graded.members.unmatched)]:
        return Share(
            doubt=worded(
                "{unmatched} may be theirs. Say whose with `mlcourse settle`.",
                unmatched=listing(unmatched),
            )
        )
    return ABSENT


def _outside_share(text: str, mark: OutsideMark) -> Share:
    if plain(text) in titles.ABSENT:
        return ABSENT
    if plain(text) in titles.EXCUSED:
        return EXCUSED
    out_of = 100 if text.endswith("%") else mark.out_of
    if (value := read_number(text.removesuffix("%").strip())) is None or value > out_of:
        found = worded("It is {text}.", text=repr(text)) if text else translated("It is empty.")
        return Share(
            doubt=worded(
                "{found} Give from 0 to {out_of}, absent or excused.",
                found=found,
                out_of=number(mark.out_of),
            )
        )
    return Share(exact(value) / exact(out_of))


def _unplaced(name: str, placing: Placing) -> Iterator[str]:
    for student, found in placing.unplaced.items():
        ids = [person.student for person in found]
        why = (
            worded("{student} of {name} may be {ids}.", student=student, name=name, ids=either(ids))
            if ids
            else worded("{student} of {name} is not in the roster.", student=student, name=name)
        )
        yield worded(
            '{why} In course.toml, under [term.students], write "{name}/{student}" = "ID", or "" '
            "if they have left.",
            why=why,
            name=name,
            student=student,
        )
