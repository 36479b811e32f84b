"""The pytest plugin. It loads check files, and lets plain `pytest` run them on a working copy."""

import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import pytest

from autograder.checks.context import CURRENT, CheckContext
from autograder.checks.fixtures import FIXTURES, Fixture
from autograder.common.errors import CourseError
from autograder.common.files import run_module
from autograder.common.messages import in_language, message
from autograder.course.course import Course
from autograder.course.language import language_of
from autograder.course.own_files import working_copy
from autograder.course.topic import Topic
from autograder.course.topic_files import CHECK_HELPERS, HIDDEN_CHECKS, PUBLIC_CHECKS
from autograder.sandbox.session import Session


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "core: the exercise scores nothing unless this passes")


def pytest_pycollect_makemodule(module_path: Path, parent: pytest.Collector) -> Any:
    if module_path.name in (PUBLIC_CHECKS, HIDDEN_CHECKS) and _helpers(module_path).is_file():
        return CheckFileWithHelpers.from_parent(parent, path=module_path)
    return None


def _helpers(check_file: Path) -> Path:
    """Both of a topic's check files share the check_helpers.py in its public folder."""
    folder = check_file.parent
    return folder.parent.parent / "assignments" / folder.name / CHECK_HELPERS


class CheckFileWithHelpers(pytest.Module):
    """A check file that can import `check_helpers`."""

    def collect(self) -> list[pytest.Item | pytest.Collector]:
        # Any topic may have a module of this name, so it is there only while this file loads.
        # The folder stays off sys.path, since it also holds the student's code.
        with pytest.MonkeyPatch.context() as patch:
            patch.setitem(sys.modules, "check_helpers", run_module(_helpers(self.path)))
            return list(super().collect())


def is_group_of(class_name: str, exercise: str) -> bool:
    """The checks of `best_split` are the methods of `TestBestSplit`."""
    return class_name.lower() == "test" + exercise.replace("_", "").lower()


def exercise_of(item: pytest.Item, topic: Topic) -> str:
    """The name of the exercise that a check belongs to."""
    group = getattr(getattr(item, "cls", None), "__name__", "")
    for name in topic.exercises:
        if is_group_of(group, name):
            return name
    raise CourseError(
        message(
            "{path}: {check} is not in a class named after an exercise.",
            path=item.path,
            check=item.name,
        )
    )


@pytest.fixture(scope="module")
def _working_copy(request: pytest.FixtureRequest) -> Iterator[tuple[Topic, Session, int]]:
    """The topic of a check file, a session with the student's file in it, and the course's seed."""
    # Imported here, since the judge loads this plugin and must not need psutil.
    from autograder.sandbox.unconfined import UnconfinedWorkers

    course = Course(request.path.parents[2])
    topic = course.topic(request.path.parent.name)
    program, code = working_copy(topic), language_of(course)
    with (
        in_language(code, topic.catalogue_files(code)),
        closing(UnconfinedWorkers()) as workers,
        Session(program, workers, course.settings.limits, topic.barred) as session,
    ):
        yield topic, session, course.settings.seed or 0


@pytest.fixture
def _own_context(
    request: pytest.FixtureRequest, _working_copy: tuple[Topic, Session, int]
) -> Iterator[CheckContext]:
    """One check's context under plain pytest. The judge makes its own."""
    topic, session, seed = _working_copy
    check, hidden = request.node, request.path.name != PUBLIC_CHECKS
    exercise = exercise_of(check, topic)
    session.begin_check(topic.exercises[exercise].cpu_seconds)
    context = CheckContext(topic, exercise, session, check.name, hidden, seed)
    CURRENT.set(context)
    yield context
    CURRENT.set(None)
    if call := context.changing_call():
        why = message(
            "{call} changed its argument {names}.", call=call, names=", ".join(call.changed)
        )
        pytest.fail(str(why), pytrace=False)


def _offer(make: Fixture) -> Any:
    return pytest.fixture(lambda _own_context: make(_own_context), name=make.__name__)


student, reference, agree, rng, data, held_out = map(_offer, FIXTURES)
