"""Finding each folder's students in the term's roster, where one student is one row."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from autograder.classroom.gradebook.roster import Person, Roster
from autograder.classroom.totals.graded_class import GradedClass
from autograder.classroom.totals.identity import Directory, Match, one_of
from autograder.common.errors import CourseError
from autograder.common.messages import message


@dataclass
class Placing:
    """Where the students of one folder of results, or of one table, stand in the term's roster."""

    own_ids: dict[Person, str] = field(default_factory=dict)  # Each one's id in that folder.
    unplaced: dict[str, list[Person]] = field(default_factory=dict)  # By such an id, who it may be.


class Register:
    """The term's roster. Moodle's numbers are never used: it deals them anew each assignment."""

    def __init__(self, roster: Roster, stated: Mapping[str, str]) -> None:
        """`stated` is the table [term.students]."""
        self.people, self._directory, self._stated = roster.people, Directory(roster), stated
        self._by_canvas = {p.numbers["canvas"]: p for p in self.people if "canvas" in p.numbers}

    def place_class(self, name: str, graded: GradedClass) -> Placing:
        if graded.roster:
            return self.place_people(name, graded.members.people)
        students = graded.members.students
        return self._place(name, {student: self._match(student, graded) for student in students})

    def place_people(self, name: str, people: Mapping[str, Person]) -> Placing:
        """Place another roster's rows. Names decide only if the two rosters share no id."""
        by_id = {student: self._with_ids_of(person) for student, person in people.items()}
        has_common_ids = any(by_id.values())
        matches = {}
        for student, person in people.items():
            match = one_of(by_id[student] or self._directory.with_name(person.name))
            is_a_guess = has_common_ids and not by_id[student]
            matches[student] = Match([], match.owners + match.candidates) if is_a_guess else match
        return self._place(name, matches)

    def _with_ids_of(self, person: Person) -> set[Person]:
        found = set[Person]().union(*map(self._directory.with_id, person.ids))
        on_canvas = self._by_canvas.get(person.numbers.get("canvas", ""))
        return found | {on_canvas} if on_canvas else found

    def _match(self, student: str, graded: GradedClass) -> Match:
        """Who a student is that was graded without a roster."""
        sender = graded.run.submissions.get(student)
        if sender is None:  # `settle` gave this id.
            return one_of(self._directory.find(student))
        if sender.platform == "moodle":
            return one_of(self._directory.with_name(sender.name))
        return self._directory.match(sender)

    def _place(self, name: str, matches: dict[str, Match]) -> Placing:
        """A row that two students fit is given to neither."""
        placing, claims = Placing(), defaultdict(list)
        for student, match in matches.items():
            if (stated := self._stated.get(f"{name}/{student}")) is not None:
                match = Match([self._person(stated)] if stated else [])
            elif not match.owners:
                placing.unplaced[student] = match.candidates
            for person in match.owners:
                claims[person].append(student)
        for person, students in claims.items():
            if len(students) == 1:
                placing.own_ids[person] = students[0]
            else:
                placing.unplaced |= {student: [person] for student in students}
        return placing

    def _person(self, stated: str) -> Person:
        if len(people := self._directory.with_id(stated)) != 1:
            raise CourseError(
                message(
                    "[term.students] names {stated}, which is no id in the roster.", stated=stated
                )
            )
        return people.pop()
