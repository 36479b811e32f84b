"""The stored matches as today's roster has them: by student, and as similar.csv."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from autograder.classroom.reports.scores import ENCODING, as_text
from autograder.classroom.similarity.findings import Match, load_findings
from autograder.classroom.totals.graded_class import GradedClass
from autograder.common.messages import message
from autograder.common.text import csv_text, listing
from autograder.common.wording import in_turn, worded

COLUMNS = ["student", "other", "exercises", "evidence"]
CAUTION = message("This is evidence to read, not proof, and it changes no mark.")
MAY_BE_OWN = message("Both have one id, so this may be their own earlier work.")
LARGEST_GROUP = 8  # A larger group in a roster is a tutorial or a section, and not a team.


@dataclass(frozen=True)
class SimilarPair:
    """A match, with the students on either side. A group's submission has several."""

    students: list[str]
    others: list[str]
    match: Match

    @property
    def evidence(self) -> str:
        stored = self.match.evidence
        sentences = [stored] if isinstance(stored, str) else stored
        is_own = self.match.kind == "earlier" and self.match.other in self.students
        return in_turn([MAY_BE_OWN, *sentences] if is_own else sentences)


@dataclass(frozen=True)
class SimilarWork:
    """All that the reports say about similar work."""

    pairs: list[SimilarPair]
    terms: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def as_csv(self) -> bytes:
        rows = (
            [student, other, " ".join(pair.match.exercises), in_turn([pair.evidence, CAUTION])]
            for pair in self.pairs
            for student in pair.students
            for other in pair.others
        )
        return csv_text([COLUMNS, *(map(as_text, row) for row in rows)]).encode(ENCODING)


def similar_work(graded: GradedClass) -> SimilarWork | None:
    """None for results that were graded without a comparison."""
    if (findings := load_findings(graded.store)) is None:
        return None
    teams = _teams(graded)
    pairs = [_by_student(graded, match) for match in findings.matches]
    pairs = [pair for pair in pairs if pair.students and pair.others and not _is_team(pair, teams)]
    notes = [*map(str, findings.notes), *_summary(pairs, len(graded.members.submissions))]
    return SimilarWork(pairs, findings.terms, notes)


def _by_student(graded: GradedClass, match: Match) -> SimilarPair:
    """Unmatched work has no student. It may be a second upload of the work that it resembles."""
    others = {
        "classmate": graded.members.owners_of(match.other),
        "reference": ["reference"],
        "earlier": [worded("{student} in {term}", student=match.other, term=match.term)],
    }
    return SimilarPair(graded.members.owners_of(match.submission), others[match.kind], match)


def _teams(graded: GradedClass) -> dict[str, str]:
    """The group of each student who has one."""
    groups = {student: person.group.casefold() for student, person in graded.members.people.items()}
    sizes = Counter(groups.values())
    return {s: group for s, group in groups.items() if group and sizes[group] <= LARGEST_GROUP}


def _is_team(pair: SimilarPair, teams: dict[str, str]) -> bool:
    """Whether both sides are one student, or members of one group."""
    return pair.match.kind == "classmate" and any(
        student == other or (student in teams and teams[student] == teams.get(other))
        for student in pair.students
        for other in pair.others
    )


def _summary(pairs: list[SimilarPair], handed_in: int) -> Iterator[str]:
    students = {student for pair in pairs for student in pair.students}
    students |= {other for p in pairs if p.match.kind == "classmate" for other in p.others}
    if students:
        yield worded(
            "similar.csv lists the work of {students}. {caution}",
            students=listing(sorted(students)),
            caution=CAUTION,
        )
    like_ours = {s for pair in pairs if pair.match.kind == "reference" for s in pair.students}
    if len(like_ours) > max(2, handed_in / 2):
        yield worded(
            "{count} of {handed_in} students match the reference. So does the class that "
            "`demo` makes from it. In a real class, first ask if the solutions were handed out.",
            count=len(like_ours),
            handed_in=handed_in,
        )
