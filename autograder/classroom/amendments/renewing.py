"""Applying a new roster, or changed dates, to a folder of results."""

from collections.abc import Collection
from pathlib import Path

from msgspec.structs import asdict, replace

from autograder.classroom.gradebook.columns import MarkColumn
from autograder.classroom.gradebook.roster import Roster, read_roster
from autograder.classroom.grading.scope import dates_of, require_current
from autograder.classroom.storage.formats import GradingRun, Platform, RosterOptions
from autograder.classroom.storage.store import Store
from autograder.classroom.totals.graded_class import GradedClass
from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.course.course import Course


def open_roster(
    run: GradingRun, store: Store, given: RosterOptions, platforms: Collection[Platform] = ()
) -> Roster | None:
    """The roster that a command gives, or else the one that the results remember."""
    if (options := _options_in_force(given, run.roster)) is None:
        return None
    origin, copy = Path(options.origin), store.roster_file(options)
    if not given.file and origin.is_file() and origin.read_bytes() != copy.read_bytes():
        raise CourseError(
            message(
                "{origin} has changed since it was given. To use it, give it as --roster again. "
                "To keep what it held before, give --roster {copy}",
                origin=origin,
                copy=copy,
            )
        )
    return read_roster(Path(given.file or copy), options, {*platforms, *run.platforms})


def check_roster(roster: Roster | None, run: GradingRun) -> None:
    """Raise now whatever would later stop the gradebook from being filled in."""
    rows = [person.row for person in roster.people] if roster else []
    if roster and run.has_scope:
        column = MarkColumn(roster, run.assignment)
        for row in rows:
            column.maximum(row)


def keep_roster(run: GradingRun, store: Store, given: RosterOptions) -> None:
    """Keep a copy with the results, so that an adjustment can fill the gradebook in again."""
    run.roster = _options_in_force(given, run.roster)
    if given.file:
        store.write(store.roster_file(given), Path(given.file).read_bytes(), keep_old=True)


def _options_in_force(given: RosterOptions, kept: RosterOptions | None) -> RosterOptions | None:
    """A new file brings its own options. Without one, the given options amend the kept ones."""
    if given.file:
        return replace(given, origin=str(Path(given.file).resolve()))
    if kept:
        unset = asdict(RosterOptions())
        return replace(
            kept, **{k: value for k, value in asdict(given).items() if value != unset[k]}
        )
    if given != RosterOptions(encoding=given.encoding):
        raise CourseError(message("The options that name a column go with --roster."))
    return None


def adopt_dates(run: GradingRun, course: Course, store: Store) -> None:
    """Take the due date, the late policy and the extensions from today's course.toml."""
    dates = dates_of(course.narrowed(run.assignment))
    if dates != run.dates:
        store.keep_copy(store.path_of(GradingRun))
    run.course, run.title = str(course.root), run.assignment or course.settings.title
    run.dates = dates


def renew(store: Store, course: Course, roster: RosterOptions) -> None:
    """What `report` does before it writes: all that can change without running any code."""
    run = store.finished_run()
    require_current(run, course)
    check_roster(open_roster(run, store, roster), run)
    adopt_dates(run, course, store)
    keep_roster(run, store, roster)
    GradedClass(store, run).note_datings()
    store.save(run)
