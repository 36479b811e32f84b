"""The class report: what the class found hard, and why."""

import statistics
from collections import Counter
from dataclasses import dataclass, field
from functools import cache, partial
from urllib.parse import quote

from autograder.classroom.reports.by_mistake import Code, Mistakes
from autograder.classroom.reports.leaderboard import Leaderboard
from autograder.classroom.reports.quoting import quoted
from autograder.classroom.similarity.listing import SimilarWork
from autograder.classroom.storage.formats import Question
from autograder.classroom.storage.store import file_name
from autograder.classroom.totals.marks import StudentMarks
from autograder.common.pages import render
from autograder.common.text import harmless, number
from autograder.source.program import parsed

BANDS = 10
MOST_DIAGNOSES = 5
MOST_LEADERS = 10  # The rest of a leaderboard is folded.
MOST_LINES = 80  # Of one piece of code.
LONGEST_LINE = 200


@dataclass
class Tally:
    """How the class did on one exercise."""

    question: Question
    statuses: Counter[str] = field(default_factory=Counter)
    lost: float = 0.0  # By all students together, with the scores that were set by hand.
    mistakes: Mistakes = field(default_factory=Mistakes)
    leaderboard: Leaderboard = field(default_factory=Leaderboard)

    @property
    def graded(self) -> int:
        return self.statuses.total() - self.statuses["ungraded"]

    @property
    def unwritten(self) -> int:
        return self.statuses["todo"] + self.statuses["missing"]

    @property
    def wrong(self) -> int:
        return self.graded - self.unwritten - self.statuses["passed"] - self.statuses["partial"]


class Overview:
    """Adds up the class for its report. Of the students' code it keeps only some examples."""

    def __init__(self, questions: list[Question]) -> None:
        self._tallies = {question.name: Tally(question) for question in questions}
        self._statuses = Counter[str]()
        self._totals: list[tuple[float, float]] = []  # Each with what it is out of.
        self._names: dict[str, str] = {}  # By student.

    def add(self, marks: StudentMarks) -> None:
        self._statuses[marks.total.status] += 1
        if marks.total.value is not None:
            self._totals.append((marks.total.value, marks.points))
        self._names[marks.record.student] = marks.record.name
        if marks.handed_in and not marks.is_excused:
            self._add_exercises(marks)

    def _add_exercises(self, marks: StudentMarks) -> None:
        def code_of(question: Question) -> Code:
            program = parsed(marks.works[question.topic].source)
            exercises = {q.exercise for q in marks.questions if q.topic == question.topic}
            return tuple(quoted(program, question.exercise, exercises))

        for question, result in zip(marks.questions, marks.results, strict=True):
            tally, score = self._tallies[question.name], marks.score(result)
            tally.statuses[result.status] += 1
            tally.leaderboard.add(marks.record.student, result.measurement)
            if score is not None:
                tally.lost += result.points - score
            if result.status not in ("passed", "ungraded"):
                tally.mistakes.add(marks.record.student, result, partial(code_of, question))

    def page(
        self, title: str, problems: list[str], notes: list[str], similar: SimilarWork | None
    ) -> str:
        maxima = {points for _, points in self._totals}
        # Students who were graded on different topics can be compared only in per cent.
        out_of = maxima.pop() if len(maxima) == 1 else 100
        totals = [total * out_of / points for total, points in self._totals]
        bands = Counter(min(int(BANDS * total / out_of + 1e-9), BANDS - 1) for total in totals)
        tallies = sorted(self._tallies.values(), key=lambda t: (t.question.optional, -t.lost))
        diagnoses = [
            (mistake, tally, place)
            for tally in tallies
            for place, mistake in enumerate(tally.mistakes.commonest_first(), 1)
            if mistake.is_diagnosed
        ]
        page = render(
            "autograder.classroom.reports",
            "class.html",
            title=title,
            statuses=self._statuses,
            points=out_of,
            totals=totals,
            mean=statistics.fmean(totals) if totals else None,
            median=statistics.median(totals) if totals else None,
            bands=[bands[band] for band in range(BANDS)],
            diagnoses=sorted(diagnoses, key=lambda found: -found[0].count)[:MOST_DIAGNOSES],
            tallies=tallies,
            leaderboards={
                tally.question.name: standings
                for tally in tallies
                if (standings := tally.leaderboard.standings())
            },
            most_leaders=MOST_LEADERS,
            problems=problems,
            notes=notes,
            similar=similar,
            names=self._names,
            feedback_link=cache(_feedback_link),
            most_lines=MOST_LINES,
            longest_line=LONGEST_LINE,
            number=number,
        )
        return harmless(page)


def _feedback_link(student: str) -> str:
    return f"feedback/{quote(file_name(student))}.html"
