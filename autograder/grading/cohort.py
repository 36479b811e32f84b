"""A graded class: the stored records, joined with the roster, extensions and adjustments."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property

from autograder.course.course import Course
from autograder.course.topic import suggest
from autograder.errors import CourseError
from autograder.grading.gradebook.roster import Person, key, read_roster
from autograder.grading.marks import Marks
from autograder.grading.store import Adjustment, Question, Record, Store


class Cohort:
    def __init__(self, course: Course, store: Store) -> None:
        self.store, self.run = store, store.finished_run()
        self.course = course.narrowed(self.run.assignment)
        options = self.run.roster
        platform = self.run.platform
        self.roster = (
            read_roster(store.roster_file(options), options, platform) if options else None
        )
        self._with_record = set(self.run.students)

    @property
    def title(self) -> str:
        return self.run.assignment or self.course.settings.title

    @cached_property
    def people(self) -> dict[str, Person]:
        """The roster's row for each student who has one, also for those who handed in nothing."""
        if self.roster is None:
            return {}
        matched = self.roster.match(self.run.students)
        present = set(matched.values())
        absent = [person for person in self.roster.people if person not in present]
        return {p.student: p for p in absent if p.student not in self._with_record} | matched

    @cached_property
    def students(self) -> list[str]:
        return sorted({*self.run.students, *self.people})

    def marks(self, student: str) -> Marks:
        record = self.store.record(student) if student in self._with_record else Record(student)
        person = self.people.get(student)
        record.name = (person.name if person else "") or record.name
        return Marks(
            record,
            self.run.questions,
            self.course.assignment,
            self._extensions.get(student),
            person.submitted if person else "",
            self._adjustments.get(student, []),
        )

    @cached_property
    def _aliases(self) -> dict[str, set[str]]:
        aliases = defaultdict(set)
        for student in self.students:
            person = self.people.get(student)
            for alias in (student, *((*person.ids, person.name) if person else ())):
                aliases[key(alias)].add(student)
        return aliases

    def lookup(self, name: str) -> str | None:
        """A student by the id in the results, or by any id or the name in the roster."""
        if name in self._with_record or name in self.people:
            return name
        found = self._aliases.get(key(name), set())
        return next(iter(found)) if name and len(found) == 1 else None

    def student(self, name: str) -> str:
        if (found := self.lookup(name)) is None:
            raise CourseError(f"{name!r} is not the id of one student in {self.store.folder}.")
        return found

    def question(self, name: str) -> Question:
        """By EXERCISE or TOPIC.EXERCISE."""
        known = {q.name: q for q in self.run.questions}
        found = [full for full, question in known.items() if name in (full, question.exercise)]
        if len(found) > 1:
            raise CourseError(f"Which {name}: {' or '.join(found)}?")
        if not found:
            choices = list(known) if "." in name else [q.exercise for q in known.values()]
            raise CourseError(f"No exercise {name!r} was graded. {suggest(name, choices)}")
        return known[found[0]]

    @cached_property
    def _extensions(self) -> dict[str | None, datetime]:
        given = self.course.assignment.extensions if self.course.assignment else {}
        return {self.lookup(name): due for name, due in given.items()}

    @cached_property
    def _adjustments(self) -> dict[str | None, list[Adjustment]]:
        by_student = defaultdict(list)
        for adjustment in self.store.adjustments():
            by_student[self.lookup(adjustment.student)].append(adjustment)
        return by_student

    def unused(self) -> Iterator[str]:
        """Extensions and adjustments that fit nobody, and so change nothing."""
        for name in self.course.assignment.extensions if self.course.assignment else ():
            if self.lookup(name) is None:
                yield f"`extensions` in course.toml names {name}, who is not in this class."
        for adjustment in self._adjustments.get(None, []):
            yield f"An adjustment is kept for {adjustment.student}, who is not in this class."
