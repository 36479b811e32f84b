"""A copy of what grading needs, secrets included, for a platform to keep."""

import hashlib
import secrets
import tomllib
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from autograder.classroom.grading.grader import GraderSetup
from autograder.common.errors import CourseError
from autograder.common.messages import in_language
from autograder.course.course import Course
from autograder.course.data import ARCHIVE, is_named_in
from autograder.course.language import course_language
from autograder.course.topic import BLANK_STUB, Topic
from autograder.course.topic_files import (
    CATALOGUES,
    CHECK_HELPERS,
    GRADING_FILES,
    HELD_OUT,
    HIDDEN_CHECKS,
    PUBLIC_CHECKS,
    SETTINGS,
)
from autograder.judge.waivers import check_waivers
from autograder.student.edition.handout import Files, course_toml, read_files, under

MARKING_KEYS = ("topics", "exercises", "points", "drop", "waive")  # Those of an assignment.


def snapshot(course: Course, topics: list[Topic], earlier: bytes | None) -> Files:
    """A course of its own, with a fixed seed. `earlier` is the course.toml that it replaces."""
    check_waivers(topics)
    files = {"course.toml": _settings(course, earlier)}
    # Every topic's outline, by which `grade` too tells what a renamed file is about.
    for topic in course.whole.topics:
        with suppress(CourseError, OSError):  # It is still being written.
            settings = (topic.folder / SETTINGS).read_bytes()
            files |= under(topic.place, {SETTINGS: settings, BLANK_STUB: topic.stub.encode()})
    for topic in topics:
        for path in topic.paths(GRADING_FILES):  # The secret ones may be in the installed package.
            files |= read_files(path.parents[2], [path])
        for path in topic.secret_file(CATALOGUES).glob("*.mo"):
            files |= read_files(path.parents[3], [path])
    # Archives are large and nbgrader has a snapshot for each assignment, so unused ones stay out.
    datasets = [p for p in course.datasets if p.suffix != ARCHIVE or is_named_in(files, p)]
    return files | read_files(course.root, datasets)


def _settings(course: Course, earlier: bytes | None) -> bytes:
    seed = course.settings.seed
    if seed is None:
        seed = tomllib.loads(earlier.decode())["seed"] if earlier else secrets.randbits(63)
    assignments = {}
    if name := course.assignment_name:
        own = course.settings.assignments[name]
        # The platform keeps the calendar.
        assignments[name] = {key: own[key] for key in MARKING_KEYS if key in own}
    return course_toml(course, assignments, seed=seed, hang_seconds=course.settings.hang_seconds)


def in_language_of(course: Course) -> AbstractContextManager[None]:
    """For what a whole class will read, whichever language the instructor works in."""
    code = course_language(course)
    return in_language(code, course.catalogue_files(code))


def digest_of(root: Path) -> str:
    """A hash of the snapshot's seed, limits, points, references and checks.

    Marked notebooks store it, so any change in how it is worked out would blank their marks.
    """
    course = Course(root)
    settings = course.settings
    digest = hashlib.sha256(repr((settings.seed, settings.limits, settings.assignments)).encode())
    for topic in _graded_topics(course):
        rules = [(e.name, e.points, e.needs, e.barred) for e in topic.exercises.values()]
        secret = map(topic.secret_file, (topic.work_file.name, HIDDEN_CHECKS))
        digest.update(repr(rules).encode())
        for exercise in topic.exercises.values():
            if exercise.cpu_seconds or exercise.ladder:
                digest.update(repr((exercise.name, exercise.cpu_seconds, exercise.ladder)).encode())
        optional = (*topic.folder.glob(CHECK_HELPERS), *topic.secret_file(".").glob(HELD_OUT))
        for path in (topic.folder / PUBLIC_CHECKS, *secret, *optional):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def setup_of(root: Path, private: tuple[Path, ...]) -> GraderSetup:
    """How to grade with the snapshot in `root`. Students' code must not read what is `private`."""
    settings = Course(root).settings
    course = Course(root, next(iter(settings.assignments), None))
    return GraderSetup(root, tuple(_graded_topics(course)), settings.seed, private=private)


def _graded_topics(snapshot: Course) -> list[Topic]:
    """The topics that have more than an outline here."""
    solutions = snapshot.root / "solutions"
    return [topic for topic in snapshot.topics if (solutions / topic.folder.name).is_dir()]
