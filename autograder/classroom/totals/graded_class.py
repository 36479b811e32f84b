"""A graded class: the stored records, joined with the roster, extensions and adjustments."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from functools import cached_property

from autograder.classroom.gradebook.columns import MarkColumn
from autograder.classroom.gradebook.roster import Roster, read_roster
from autograder.classroom.storage.formats import Adjustment, Arrival, GradingRun, Question, Record
from autograder.classroom.storage.store import Store
from autograder.classroom.times import possible_times
from autograder.classroom.totals.combining import combined
from autograder.classroom.totals.late import Lateness, RosterTimes, lateness
from autograder.classroom.totals.marks import StudentMarks
from autograder.classroom.totals.membership import Membership
from autograder.classroom.totals.worksheet import dating, why_out_of_step
from autograder.common.errors import CourseError
from autograder.common.messages import message, translated
from autograder.common.wording import either, worded
from autograder.course.topic import suggest

NOT_MATCHED = message("Some work could not be matched to one student.")
NOT_DOWNLOADED = message("The roster has a time for it, but no download has it.")


class GradedClass:
    """Every student's marks, worked out from the folder of results alone and never the course."""

    def __init__(
        self,
        store: Store,
        run: GradingRun | None = None,
        adjustments: list[Adjustment] | None = None,
    ) -> None:
        """`run` and `adjustments` are the stored ones, unless they are given."""
        self.store, self.run = store, run or store.finished_run()
        self.adjustments = store.adjustments() if adjustments is None else adjustments
        self.settled = store.settlements()
        self.roster: Roster | None = None
        if options := self.run.roster:
            self.roster = read_roster(store.roster_file(options), options, self.run.platforms)
        self.members = Membership(self.run.submissions, self.roster, self.settled.owners)

    def student(self, name: str) -> str:
        """The id of the one student whom the instructor can mean by `name`."""
        if (found := self.members.lookup(name)) is None:
            raise CourseError(
                message(
                    "{name} is not the id of one student in {folder}. To add somebody who handed "
                    "in nothing, give `mlcourse report` a --roster that has them.",
                    name=repr(name),
                    folder=self.store.folder,
                )
            )
        return found

    def question(self, name: str) -> Question:
        """The graded exercise that is called EXERCISE or TOPIC.EXERCISE."""
        known = {q.name: q for q in self.run.questions}
        found = [full for full, question in known.items() if name in (full, question.exercise)]
        if len(found) > 1:
            raise CourseError(message("Which {name}: {found}?", name=name, found=either(found)))
        if not found:
            choices = list(known) if "." in name else [q.exercise for q in known.values()]
            choices += self.run.manual
            advice = suggest(name, choices)
            raise CourseError(
                message("No exercise {name} was graded. {advice}", name=repr(name), advice=advice)
            )
        return known[found[0]]

    def submissions_of(self, student: str) -> list[str]:
        return self.members.submissions.get(student, [])

    def marks(self, student: str) -> StudentMarks:
        """Read one student's records, and join them with all else that bears on their mark."""
        person = self.members.people.get(student)
        records = [self.store.record(submission) for submission in self.submissions_of(student)]
        record = combined(student, person.name if person else "", records, self.settled)
        owner_doubt = self._owner_doubts.get(student, "")
        if owner_doubt and not records:
            record.ungraded_reason = NOT_MATCHED
        elif person and not records and possible_times(person.times.submitted):
            record.ungraded_reason = NOT_DOWNLOADED
        questions = self._questions(record)
        timing = self._timing(record, questions) if records else Lateness()
        adjustments = self._adjustments.get(student, [])
        marks = StudentMarks(
            record, questions, self.run.dates.late, timing, adjustments, owner_doubt
        )
        marks.manual, marks.is_excused_in_roster = self.run.manual, student in self._excused
        return marks

    @cached_property
    def _excused(self) -> set[str]:
        """Those who have `EX` or the like in the roster's column for these marks."""
        if not (self.roster and self.run.has_scope):
            return set()
        column, people = MarkColumn(self.roster, self.run.assignment), self.members.people
        return {student for student, person in people.items() if column.is_excused(person.row)}

    def _questions(self, record: Record) -> list[Question]:
        """With no stated scope, a total is out of the student's own topics, not the class's."""
        if self.run.has_scope:
            return self.run.questions
        topics = own_topics(record)
        return [q for q in self.run.questions if q.topic in topics] or self.run.questions

    def _timing(self, record: Record, questions: list[Question]) -> Lateness:
        dates, student = self.run.dates, record.student
        due = self._extensions.get(student, dates.due)
        found = lateness(_arrivals(record, questions), self._roster_times(student), due, dates.late)
        if found.days and self.unplaced_extensions and student not in self._extensions:
            name = self.unplaced_extensions[0]
            doubt = worded("It is late, unless the extension for {name} is theirs.", name=name)
            return replace(found, days=None, doubt=doubt)
        return replace(found, is_assumed=found.is_assumed and not self._is_from(student, "canvas"))

    def _roster_times(self, student: str) -> RosterTimes:
        """The roster's times for a student, as far as they can be about the graded code."""
        if student not in self.members.people:
            return RosterTimes()
        times = replace(self.members.people[student].times, submitted=self._listed_time(student))
        if self._is_from(student, "canvas"):  # It marks late work itself.
            return replace(times, submitted_doubt="")
        for submission in filter(self._is_dated_by_worksheet, self.submissions_of(student)):
            record, known = self.store.record(submission), self.run.datings.get(submission)
            if reason := why_out_of_step(record, times.submitted, known):
                return replace(times, submitted="", submitted_doubt=translated(reason))
        return times

    def _listed_time(self, student: str) -> str:
        """A group's time may stand beside one member alone."""
        group = (o for own in self.submissions_of(student) for o in self.members.owners_of(own))
        listed = (self.members.people[member].times.submitted for member in (student, *group))
        return next(filter(None, listed), "")

    def _is_dated_by_worksheet(self, submission: str) -> bool:
        if not self.roster or self.run.submissions[submission].platform != "moodle":
            return False
        return self.roster.kind == "moodle" and self.roster.time_column is not None

    def note_datings(self, just_read: Collection[str] = ()) -> None:
        """Remember in the run which of the worksheet's times goes with which code."""
        for submission in filter(self._is_dated_by_worksheet, self.run.submissions):
            for student in self.members.owners_of(submission)[:1]:
                record, known = self.store.record(submission), self.run.datings.get(submission)
                time = self._listed_time(student)
                if pair := dating(record, time, known, submission in just_read):
                    self.run.datings[submission] = pair

    def _is_from(self, student: str, platform: str) -> bool:
        senders = (self.run.submissions[submission] for submission in self.submissions_of(student))
        return all(sender.platform == platform for sender in senders)

    @cached_property
    def _owner_doubts(self) -> dict[str, str]:
        """For each student who may own an unmatched submission, the sentence that says so."""
        return {
            student: worded(
                "The unmatched submission {submission} may be theirs.", submission=repr(submission)
            )
            for submission, candidates in self.members.unmatched.items()
            for student in candidates
            if self.may_earn_marks(submission)
        }

    def may_earn_marks(self, submission: str) -> bool:
        """A loose file without code matters only where a question is marked by hand."""
        return self.run.submissions[submission].is_code or bool(self.run.manual)

    @cached_property
    def _extensions(self) -> dict[str | None, datetime]:
        """By student. Of two extensions under different ids, the later one counts."""
        by_date = sorted(self.run.dates.extensions.items(), key=lambda pair: pair[1])
        return {self.members.lookup(name): due for name, due in by_date}

    @cached_property
    def _adjustments(self) -> dict[str | None, list[Adjustment]]:
        by_student = defaultdict(list)
        for adjustment in self.adjustments:
            by_student[self.members.lookup(adjustment.student)].append(adjustment)
        return by_student

    @cached_property
    def unplaced_extensions(self) -> list[str]:
        return [name for name in self.run.dates.extensions if self._is_unplaced(name)]

    @property
    def unplaced_adjustments(self) -> list[str]:
        names = dict.fromkeys(adjustment.student for adjustment in self.adjustments)
        return [name for name in names if self._is_unplaced(name)]

    def _is_unplaced(self, name: str) -> bool:
        """Whether a name fits no student, and the instructor has not said that it is nobody's."""
        return self.members.lookup(name) is None and not self.members.is_nobodys(name)


def own_topics(record: Record) -> set[str]:
    """The topics that a submission is about."""
    begun = {topic for topic, work in record.works.items() if work.begun}
    touched = {topic for topic, work in record.works.items() if work.source}
    return begun or touched or set(record.works)


def _arrivals(record: Record, questions: list[Question]) -> list[Arrival]:
    """Those of the attempts that count. A blank stub counts only if there is nothing else."""
    topics = {question.topic for question in questions}
    works = [work for topic, work in record.works.items() if topic in topics]
    arrivals = [work.arrival for work in works if work.source or work.ungraded_reason]
    # Work that was unpacked by hand has the time of the archive that it came from.
    is_undated = all(arrival == Arrival() for arrival in arrivals)
    if (arrivals and is_undated) or (record.ungraded_reason and not topics <= record.works.keys()):
        arrivals.append(record.arrival)
    arrivals += [document.arrival for document in record.documents]
    return arrivals or [work.arrival for work in works]
