"""The regrade key: a hash of all that a topic's results depend on, apart from the work itself."""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from autograder.common.files import hash_of
from autograder.course.course import PACKAGE, Course
from autograder.course.topic import BLANK_STUB, RECORDED_MISTAKES, Topic
from autograder.course.topic_files import GRADING_FILES, TOPIC_FILES

# The parts of the engine that cannot change a stored result. Any other part counts, so one that is
# added or renamed causes a needless regrade at worst, and never a stale mark.
WITHOUT_EFFECT = ("authoring", "bundled", "cli", "lab", "roads", "student")


def checks_versions(course: Course, topics: Sequence[Topic], confined: bool) -> dict[str, str]:
    """Each topic's key. A stored result is used again only under the key that it was made with."""
    shared = shared_version(course, confined)
    return {topic.name: topic_version(topic, shared) for topic in topics}


def shared_version(course: Course, confined: bool) -> str:
    """The part of the key that is the same for every topic."""
    platform = (sys.version_info[:2], np.__version__, confined)
    datasets = sorted(path.name for path in course.datasets)
    return hash_of([*_engine_files(), *course.datasets], platform, datasets, course.settings.limits)


def topic_version(topic: Topic, shared: str) -> str:
    return hash_of(_files(topic), shared, topic.assigned, topic.waived)


def _engine_files() -> list[Path]:
    """Its code and pytest's settings. Its templates and translations only show results."""
    parts = [path for path in PACKAGE.iterdir() if path.name not in WITHOUT_EFFECT]
    files = [*parts, *(path for part in parts for path in part.rglob("*"))]
    return [path for path in files if path.suffix in (".py", ".ini")]


def _files(topic: Topic) -> list[Path]:
    files = topic.paths(file for file in GRADING_FILES if topic.secret or not file.secret)
    files += [topic.folder / BLANK_STUB, topic.folder / RECORDED_MISTAKES]
    if topic.secret:
        # The hidden checks may load any other module that an author keeps beside them.
        files += set(topic.secret.glob("*.py")) - set(topic.paths(TOPIC_FILES))
    return [path for path in files if path.exists()]
