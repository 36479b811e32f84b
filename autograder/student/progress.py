"""Checking a student's own files, and choosing what they should do next."""

import secrets
from dataclasses import dataclass
from typing import TYPE_CHECKING

from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.common.results import ExerciseResult, counted
from autograder.course.course import Course
from autograder.course.own_files import working_copy
from autograder.course.topic import Topic
from autograder.course.topic_files import HIDDEN_CHECKS
from autograder.sandbox.unconfined import UnconfinedWorkers
from autograder.source.program import Program
from autograder.student.remembered import RememberedResults

if TYPE_CHECKING:
    from autograder.judge.judge import Judge


@dataclass
class TopicProgress:
    """A student's file for one topic, and the result of checking each exercise in it."""

    topic: Topic
    program: Program
    results: list[ExerciseResult]

    @property
    def started(self) -> bool:
        return any(result.is_written for result in self.results)

    @property
    def next(self) -> ExerciseResult | None:
        """A failure of its own first, then the first exercise that counts and does not pass."""
        failing = [r for r in self.results if r.failed_checks and not r.blocked_by]
        waiting = [r for r in counted(self.results) if r.status != "passed"]
        return next(iter(failing + waiting), None)


def read_work(topic: Topic) -> Program:
    if not topic.work_file.exists():
        raise CourseError(
            message(
                "{path} is missing. `mlcourse reset {topic}` writes a blank one.",
                path=topic.work_file,
                topic=topic.name,
            )
        )
    return working_copy(topic)


class WorkChecker:
    """Checks the files of a workspace, keeping each topic's judge from one save to the next."""

    def __init__(self, course: Course, workers: UnconfinedWorkers, hidden: bool = False) -> None:
        self.course, self.workers = course, workers
        seed = secrets.randbits(32) if course.settings.seed is None else course.settings.seed
        self.seed = seed if hidden else None  # None runs only the public checks.
        self._judges: dict[Topic, Judge] = {}
        self._remembered = RememberedResults(course)

    def judge(self, topic: Topic) -> "Judge":
        # It loads pytest, which is slow. By now a worker is starting, so the two overlap.
        from autograder.judge.judge import Judge

        if topic not in self._judges:
            if self.seed is not None:
                topic.secret_file(HIDDEN_CHECKS)  # Refuses at once where the course has none.
            self._judges[topic] = Judge(topic, self.course.settings.limits, self.workers, self.seed)
        return self._judges[topic]

    def check(
        self, topic: Topic, exercise: str | None = None, recall: bool = False
    ) -> TopicProgress:
        """Run the checks. With `recall`, take the last results instead if nothing has changed."""
        program = read_work(topic)
        if exercise or self.seed is not None:  # Only a whole topic's public results are kept.
            results = self.judge(topic).check(program, [exercise] if exercise else None)
            return TopicProgress(topic, program, results)
        digest = self._remembered.digest(topic, program)
        if recall and (recalled := self._remembered.recall(topic, digest)):
            return TopicProgress(topic, program, recalled)
        results = self.judge(topic).check(program)
        self._remembered.keep(topic, digest, results)
        return TopicProgress(topic, program, results)

    def check_all(self, recall: bool = True) -> list[TopicProgress]:
        """Every topic whose file is there: one that was deleted must not hide the others."""
        topics = [topic for topic in self.course.topics if topic.work_file.exists()]
        if not topics:
            raise CourseError(
                message(
                    "There is no exercise file in {assignments}.",
                    assignments=self.course.root / "assignments",
                )
            )
        return [self.check(topic, recall=recall) for topic in topics]


def current(all_progress: list[TopicProgress]) -> TopicProgress | None:
    """The unfinished topic that was worked on last, else the first unfinished one after it."""
    started = [progress for progress in all_progress if progress.started]
    started.sort(key=lambda progress: progress.topic.work_file.stat().st_mtime, reverse=True)
    later = all_progress[all_progress.index(started[0]) :] if started else []
    return next((progress for progress in (*started, *later, *all_progress) if progress.next), None)
