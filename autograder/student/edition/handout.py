"""The files that students get. They are chosen by name, so nothing else can slip in."""

import posixpath
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import closing
from datetime import datetime
from functools import partial
from pathlib import Path

import msgspec
import tomlkit

from autograder.common.errors import CourseError
from autograder.common.messages import ENGLISH, message
from autograder.common.parallel import run_all
from autograder.course.assignments import Assignment
from autograder.course.course import INSTALLED, INTRODUCTION, Course
from autograder.course.language import course_language
from autograder.course.settings import Limits
from autograder.course.topic import BLANK_STUB, RECORDED_MISTAKES, Topic
from autograder.course.topic_files import CHECK_HELPERS, PUBLIC_CHECKS, PUBLIC_FILES, SETTINGS
from autograder.judge.check_runner import CheckRunner
from autograder.judge.diagnosis.known_mistakes import MistakeMatcher
from autograder.sandbox.unconfined import UnconfinedWorkers
from autograder.sandbox.workers import ReusedWorkers
from autograder.student.edition.catalogues import public_catalogues
from autograder.student.edition.check_files import with_helpers, without_checks
from autograder.student.edition.links import is_page, with_live_links
from autograder.student.edition.stamps import STAMPS_FILE, UNSTAMPED, Listing, Place, Stamp, Stamps
from autograder.student.workspace.folder import SAFE_PATH

Files = dict[str, bytes]  # By path from the top of the student's folder, with forward slashes.

READING = ("datasets/README.md", INTRODUCTION, "docs/introduction.*.md", "docs/figures/**/*.png")
MANUAL = "docs/students.md"
TRANSLATED_MANUALS = "docs/students.*.md"
PYTEST_INI = b"[pytest]\naddopts = --import-mode=importlib\n"


def handout(
    course: Course,
    topics: list[Topic],
    stand_alone: bool,
    assignments: Sequence[str] = (),
    code: str | None = None,
) -> Files:
    """These topics and assignments, and nothing of any other.

    With `stand_alone`, add what checking would otherwise read from the solutions. The files
    to fill in are in the language of `code`, or else in that of course.toml.
    """
    public = {name: _public_assignment(course, name) for name in assignments}
    files = {"course.toml": course_toml(course, public), "pytest.ini": PYTEST_INI}
    # A course's own manual replaces the installed one, of which a translation would mislead.
    root = course.root if (course.root / MANUAL).is_file() else INSTALLED
    files |= read_files(root, [*root.glob(MANUAL), *root.glob(TRANSLATED_MANUALS)])
    reading = [path for pattern in READING for path in course.root.glob(pattern)]
    files |= read_files(course.root, [*course.datasets, *reading])
    for topic in topics:
        files |= under(topic.place, _topic_files(topic, code or course_language(course)))
    if stand_alone:
        for topic, recorded in run_all(partial(recordings, course.settings.limits), topics):
            files |= under(topic.place, recorded)
    paths = {*files, *map(posixpath.dirname, files)}
    for name in filter(is_page, files):
        files[name] = with_live_links(name, files[name], lambda path: path in paths)
    return dict(sorted(files.items()))


def stamped_handout(
    course: Course,
    topics: list[Topic],
    stand_alone: bool,
    assignments: Sequence[str],
    stamp: Stamp,
    code: str | None = None,
) -> Files:
    """The same, for a folder that `update` will read from or write to."""
    files = handout(course, topics, stand_alone, assignments, code)
    if unsafe := [name for name in files if not SAFE_PATH.fullmatch(name)]:
        raise CourseError(
            message("Rename {name} with only letters, digits, dots, _ and -.", name=unsafe[0])
        )
    stamps = Stamps(engine=stamp, files=dict.fromkeys(files, stamp))
    stamps.assignments = _listing(assignments, course.assignments, stamp)
    for topic in topics:
        whole = list(topic.whole.exercises)
        stamps.exercises[topic.place] = _listing(topic.exercises, whole, stamp)
        stamps.places[topic.place] = {
            name: Place(whole.index(name), topic.prerequisites(name)) for name in topic.exercises
        }
    return files | {STAMPS_FILE: stamps.encode()}


def _listing(names: Collection[str], everything: Collection[str], stamp: Stamp) -> Listing:
    complete = stamp if set(names) == set(everything) else UNSTAMPED
    return Listing(dict.fromkeys(names, stamp), complete)


def read_files(root: Path, paths: Iterable[Path]) -> Files:
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": data for name, data in files.items()}


def as_text(data: bytes) -> str:
    return data.decode("utf-8-sig").replace("\r\n", "\n")


def public_checks(topic: Files) -> str:
    """The topic's test_public.py, made to need no other file."""
    return with_helpers(as_text(topic[PUBLIC_CHECKS]), as_text(topic.get(CHECK_HELPERS, b"")))


def _topic_files(topic: Topic, code: str) -> Files:
    files = read_files(topic.folder, topic.paths(PUBLIC_FILES))
    try:
        checks = public_checks(files)  # Also for a whole topic, which `update` may have to cut up.
    except (SyntaxError, CourseError) as error:
        raise CourseError(
            message(
                "The checks in {folder} cannot be handed out: {error}",
                folder=topic.folder,
                error=error,
            )
        ) from None
    if topic.assigned:
        files[SETTINGS] = _assigned_settings(topic)
        unassigned = topic.whole.exercises.keys() - topic.exercises.keys()
        files[PUBLIC_CHECKS] = without_checks(checks, unassigned).encode()
        files.pop(CHECK_HELPERS, None)
    files[topic.work_file.name] = topic.stub_in(code).encode()
    files[BLANK_STUB] = topic.stub.encode()
    return files | public_catalogues(topic)


def course_toml(course: Course, assignments: Mapping[str, object], **more: object) -> bytes:
    """The settings for a copy of the course. It has a seed or an assignment only if given one."""
    settings = course.settings
    table = {"format": settings.format, "title": settings.title, "limits": settings.limits, **more}
    if (code := course_language(course)) != ENGLISH:  # An earlier mlcourse knows no such key.
        table["language"] = code
    if assignments:
        table["assignments"] = assignments
    return tomlkit.dumps(msgspec.to_builtins(table, builtin_types=[datetime])).encode()


def _public_assignment(course: Course, name: str) -> Assignment:
    """Without anybody's extension. It names each exercise, optional or not in the course."""
    points = {
        f"{topic.name}.{exercise}": value
        for topic, own in course.points_of(name).items()
        for exercise, value in own.items()
    }
    assignment = course.assignments[name]
    return Assignment(
        (), tuple(points), points, assignment.due, assignment.late, manual=assignment.manual
    )


def _assigned_settings(topic: Topic) -> bytes:
    settings = msgspec.to_builtins(topic.settings) | {"exercises": {}}
    for name, exercise in topic.exercises.items():
        table = topic.settings.exercises[name] | {"points": exercise.points, "optional": False}
        table["needs"] = [need for need in topic.prerequisites(name) if need in topic.exercises]
        settings["exercises"][name] = table
    return tomlkit.dumps(settings).encode()


def recordings(limits: Limits, topic: Topic) -> Files:
    """What stands in for the secret folder: the known mistakes' outputs."""
    runner = CheckRunner(topic.whole, limits)
    with closing(ReusedWorkers(UnconfinedWorkers())) as workers:
        recording = MistakeMatcher(runner, workers).recording(topic.exercises)
    return {RECORDED_MISTAKES: recording}
