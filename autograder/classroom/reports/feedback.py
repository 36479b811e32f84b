"""The page that one student gets."""

from contextlib import nullcontext
from functools import cache
from pathlib import Path

from autograder.classroom.reports.lost_points import losses
from autograder.classroom.storage.formats import GradingRun
from autograder.classroom.times import shown
from autograder.classroom.totals.marks import StudentMarks, describe
from autograder.common.messages import ENGLISH, LOCALES, in_language, language
from autograder.common.pages import render
from autograder.common.text import harmless, number
from autograder.course.course import Course


class FeedbackPages:
    """Writes each page in the language that its student asked for, or else in the course's."""

    def __init__(self, run: GradingRun, course: Course | None) -> None:
        """Without a course, the language in use stands for the course's."""
        self._run, self._course = run, course
        self._usual = course.settings.language if course else language()
        self._catalogues = cache(self._find_catalogues)

    def page(self, marks: StudentMarks) -> str:
        asked = marks.record.language
        code = asked if self._is_offered(asked) else self._usual
        has_extension = marks.lateness.due != self._run.dates.due
        with nullcontext() if code == language() else in_language(code, self._catalogues(code)):
            return feedback_page(self._run.title, marks, has_extension)

    def _is_offered(self, code: str) -> bool:
        return code == ENGLISH or (LOCALES / f"{code}.mo").is_file() or bool(self._catalogues(code))

    def _find_catalogues(self, code: str) -> list[Path]:
        graded = {question.topic for question in self._run.questions}
        topics = self._course.topics if self._course and code else []
        return [path for t in topics if t.name in graded for path in t.catalogue_files(code)]


def feedback_page(title: str, marks: StudentMarks, has_extension: bool) -> str:
    results = marks.results if marks.handed_in else []
    full = [result for result in results if marks.score(result) == result.points]
    short = [result for result in results if marks.score(result) != result.points]
    required = losses(marks, (result for result in short if result in marks.counted))
    time, due = marks.lateness.time, marks.lateness.due
    page = render(
        "autograder.classroom.reports",
        "feedback.html",
        title=title,
        marks=marks,
        lost=[loss for loss in required if loss.score is not None],
        ungraded=[loss for loss in required if loss.score is None],
        optional=losses(marks, (result for result in short if result not in marks.counted)),
        full=full,
        submitted=shown(time, due) if time else "",
        due=shown(due, due) if due else "",
        has_extension=has_extension,
        adjustments=[describe(adjustment) for adjustment in marks.corrections],
        number=number,
    )
    return harmless(page)
