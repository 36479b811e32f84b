"""Reading the answers in a class's files, each file once."""

from collections.abc import Iterable
from functools import cache

from autograder.classroom.similarity.fingerprints import Answer, Fingerprint, answers_in
from autograder.classroom.similarity.given import given_code
from autograder.classroom.storage.formats import Question, Record
from autograder.course.course import Course
from autograder.source.program import parsed
from autograder.source.text import Unreadable


class AnswerReader:
    """Finds the answers to the exercises that were set, and remembers them."""

    def __init__(self, course: Course, exercises: dict[str, list[str]]) -> None:
        """`exercises` has, for each topic, those that were set."""
        self.course, self._set = course, exercises
        self.answers = cache(self._read)
        self._given = cache(self._read_given)

    def read_ahead(self, record: Record) -> None:
        for topic, work in record.works.items():
            if work.source and topic in self._set:
                self.answers(topic, work.source)

    def _read(self, topic: str, source: str) -> dict[str, Answer] | None:
        """By exercise. None if the file is unreadable, and so has been reported as ungraded."""
        try:
            program = parsed(source)
        except Unreadable:
            return None
        exercises = self.course.topic(topic).whole.exercises
        return answers_in(program, self._set[topic], exercises, self._given(topic))

    def _read_given(self, topic: str) -> frozenset[Fingerprint]:
        return given_code(self.course.topic(topic), self.course.topics)


def by_topic(questions: Iterable[Question]) -> dict[str, list[str]]:
    exercises: dict[str, list[str]] = {}
    for question in questions:
        exercises.setdefault(question.topic, []).append(question.exercise)
    return exercises
