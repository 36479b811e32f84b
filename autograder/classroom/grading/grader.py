"""Grading one submission. `grade`, nbgrader and Gradescope all do it here."""

import atexit
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from autograder.classroom.intake.attempts import Attempt
from autograder.classroom.intake.download import Submission
from autograder.classroom.intake.files import Entry
from autograder.classroom.intake.gathering import gather
from autograder.classroom.storage.formats import Record, Sender, Work
from autograder.common.errors import CourseError
from autograder.common.messages import ENGLISH, Message, in_language, message
from autograder.common.results import ExerciseResult
from autograder.course.course import INSTALLED, Course
from autograder.course.topic import Topic
from autograder.judge.hangs import remembering_hangs
from autograder.judge.judge import Judge
from autograder.judge.scoring import unscored
from autograder.sandbox.confined import ConfinedWorkers
from autograder.sandbox.unconfined import UnconfinedWorkers
from autograder.sandbox.workers import Stopped, Workers
from autograder.source.program import ImportedFile, parsed


@dataclass(frozen=True)
class GraderSetup:
    """All that a process needs in order to grade. It pickles, so any executor can carry it."""

    course: Path
    topics: tuple[Topic, ...]  # Each with just the exercises that are graded.
    seed: int | None  # None runs only the public checks.
    confined: bool = True
    private: tuple[Path, ...] = ()  # Other places that students' code must not read.
    spare_user: int = 0  # For root: whom students' code runs as where there is no Landlock.
    shared: Path | None = None  # A folder in which the processes of one run can share their work.


class Grader:
    """The judges and workers of one process, set up once and used for every submission.

    Making one proves the confinement. After that it raises nothing: a platform would turn an
    exception into a zero, so any fault leaves the work ungraded instead.
    """

    def __init__(self, setup: GraderSetup) -> None:
        self.setup = setup
        self.topics = {topic.name: topic for topic in setup.topics}
        self._start()

    def _start(self) -> None:
        setup, course = self.setup, Course(self.setup.course)
        limits, self._hang_seconds = course.settings.limits, course.settings.hang_seconds
        self._workers: Workers = (
            ConfinedWorkers(limits, [*_secrets(course), *setup.private], setup.spare_user)
            if setup.confined
            else UnconfinedWorkers()
        )
        self._judges = {
            topic.name: Judge(topic, limits, self._workers, setup.seed, setup.shared)
            for topic in setup.topics
        }

    def close(self) -> None:
        self._workers.close()

    def grade_folder(self, folder: Path) -> Record:
        """For a platform that hands over one student's files at a time."""
        attempt = Attempt((Entry("", folder.resolve()),))
        record = self.find_work(Submission(folder.name, Sender("plain", folder.name), (attempt,)))
        self.give_results(record, Record(record.student), dict.fromkeys(self.topics, ""))
        return record

    @in_language(ENGLISH)  # What is stored must not depend on who grades.
    def find_work(self, submission: Submission, encoding: str | None = None) -> Record:
        """A record of the file that counts for each topic, not yet graded."""
        try:
            return gather(submission, self.setup.topics, encoding)
        except Exception as error:
            name, reason = submission.sender.name, _reason(error)
            return Record(submission.id, name, list(self.topics), ungraded_reason=reason)

    @in_language(ENGLISH)
    def give_results(self, record: Record, earlier: Record, versions: Mapping[str, str]) -> bool:
        """Grade each file of a record, and return whether any code had to be run.

        A file keeps the results that it has in `earlier`, if the checks' version is the same.
        """
        topics = [name for name in self.topics if name in record.works]
        with remembering_hangs(self._hang_seconds):
            were_run = [self._give_topic(name, record, earlier, versions[name]) for name in topics]
        return any(were_run)

    def _give_topic(self, topic: str, record: Record, earlier: Record, version: str) -> bool:
        was_run = False
        before = _with_code(earlier.works.get(topic))
        for sha256, work in _with_code(record.works[topic]).items():
            old = before.get(sha256) or Work()
            work.checks, work.seed, work.results = version, self.setup.seed, old.results
            if not _still_holds(old, work):
                # An exercise that has left the course cannot be graded again.
                existing = self.topics[topic].whole.exercises
                kept = [result for result in old.results if result.exercise not in existing]
                work.results = self.grade_code(topic, work.source, work.imported) + kept
                was_run = True
        return was_run

    def grade_code(
        self, topic: str, source: str, imported: Mapping[str, ImportedFile] | None = None
    ) -> list[ExerciseResult]:
        """The results of one file with those that it imports, whatever goes wrong."""
        try:
            return self._judges[topic].grade(parsed(source).importing(topic, imported or {}))
        except (Exception, Stopped) as error:
            if not isinstance(error, CourseError):  # The workers may be in any state.
                self.close()
                self._start()
            exercises = self.topics[topic].exercises.values()
            return [unscored(topic, exercise, "ungraded", _reason(error)) for exercise in exercises]


@cache
def grader_for(setup: GraderSetup) -> Grader:
    """This process's grader for a setup, which is made at its first use."""
    grader = Grader(setup)
    atexit.register(grader.close)
    return grader


def _with_code(work: Work | None) -> dict[str, Work]:
    """The work and its rivals, as far as they have code to grade, by the hash of that code."""
    return {own.sha256: own for own in (work, *work.rivals) if own.source} if work else {}


def _still_holds(earlier: Work, work: Work) -> bool:
    same = (earlier.sha256, earlier.checks, earlier.seed) == (work.sha256, work.checks, work.seed)
    return same and all(result.status != "ungraded" for result in earlier.results)


def _secrets(course: Course) -> list[Path]:
    files = [path for topic in course.topics if topic.secret for path in topic.secret.glob("*.py")]
    installed = INSTALLED.glob("solutions/*/test_hidden.py")
    return [course.root / "solutions", INSTALLED / "solutions", *files, *installed]


def _reason(error: BaseException) -> Message:
    if isinstance(error, CourseError):
        return error.message
    kind, text = type(error).__name__, str(error)[:500]
    return message("The grader failed: {kind}: {text}", kind=kind, text=text)
