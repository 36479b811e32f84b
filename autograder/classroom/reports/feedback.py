"""The page that one student gets."""

from contextlib import nullcontext, suppress
from functools import cache
from pathlib import Path

from autograder.classroom.reports.lost_points import losses
from autograder.classroom.storage.formats import GradingRun
from autograder.classroom.times import shown
from autograder.classroom.totals.marks import StudentMarks, describe
from autograder.common.errors import CourseError
from autograder.common.messages import in_language, language
from autograder.common.pages import render
from autograder.common.text import harmless, number
from autograder.course.course import Course
from autograder.course.language import course_language, known_language


class FeedbackPages:
    """Writes each page in the language that its student asked for, or else in the course's."""

    def __init__(self, run: GradingRun, course: Course) -> None:
        self._run, self._course = run, course
        self._language_for = cache(self._choose_language)
        self._catalogues = cache(self._find_catalogues)

    def page(self, marks: StudentMarks) -> str:
        code = self._language_for(marks.record.language)
        has_extension = marks.lateness.due != self._run.dates.due
        with nullcontext() if code == language() else in_language(code, self._catalogues(code)):
            return feedback_page(self._run.title, marks, has_extension)

    def _choose_language(self, asked: str) -> str:
        with suppress(CourseError):  # The course does not have it.
            if asked:
                return known_language(asked, self._course)
        return course_language(self._course)

    def _find_catalogues(self, code: str) -> list[Path]:
        graded = {question.topic for question in self._run.questions}
        topics = [topic for topic in self._course.topics if topic.name in graded]
        return [path for topic in topics for path in topic.catalogue_files(code)]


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
