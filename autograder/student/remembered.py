"""The last results of each topic, so that only what has changed is checked again."""

import sys
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import msgspec

from autograder.common.files import hash_of, write_atomically
from autograder.common.results import ExerciseResult
from autograder.course.course import Course
from autograder.course.topic import Topic
from autograder.course.version import shared_version, topic_version
from autograder.source.program import Program

# The `exception` of a failure in which a process died, a file took too long to load, or memory ran
# out. Like a timeout, any of these may be the machine's doing.
INTERRUPTIONS = ("", "Stopped", "MemoryError")


class Record(msgspec.Struct):
    """What a workspace remembers of a topic, as JSON in .mlcourse/results/TOPIC."""

    digest: str  # Of all that gave these results.
    results: list[ExerciseResult]  # Of the public checks.


class RememberedResults:
    """The records of one workspace. A record counts only while its digest is still true."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._versions: dict[Topic, str] = {}

    def digest(self, topic: Topic, program: Program) -> str:
        """Take it before checking, so that a file which changes meanwhile spoils the record.

        A process loads the course's files only once, and so it hashes them only once too. Otherwise
        a `watch` that outlives an `update` would store old checks' results as the new ones'.
        """
        if topic not in self._versions:
            self._versions[topic] = topic_version(topic, self._shared_version)
        code = (program.lines, program.imported)
        return hash_of([], self._versions[topic], topic.settings, sys.version, code)

    @cached_property
    def _shared_version(self) -> str:
        return shared_version(self._course, confined=False)

    def recall(self, topic: Topic, digest: str) -> list[ExerciseResult] | None:
        with suppress(OSError, msgspec.DecodeError, UnicodeError):  # It is absent or damaged.
            record = msgspec.json.decode(_path(topic).read_bytes(), type=Record)
            if record.digest == digest:
                return record.results
        return None

    def keep(self, topic: Topic, digest: str, results: list[ExerciseResult]) -> None:
        with suppress(OSError):  # A folder that is read-only can still be checked.
            if all(map(_is_repeatable, results)):
                write_atomically(_path(topic), msgspec.json.encode(Record(digest, results)))
            else:
                _path(topic).unlink()


def _path(topic: Topic) -> Path:
    return topic.root / ".mlcourse" / "results" / topic.name


def _is_repeatable(result: ExerciseResult) -> bool:
    """Whether a busier or a quieter machine would give the same result."""
    failures = [check.failure for check in result.checks if check.failure]
    was_interrupted = any(f.status != "failed" and f.exception in INTERRUPTIONS for f in failures)
    return result.status != "ungraded" and not was_interrupted
