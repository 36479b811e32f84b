"""The pytest plugin. It serves the judge, and lets plain `pytest` run a check file too."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pytest

from autograder.checks.fixtures import FIXTURES
from autograder.checks.trial import CURRENT, Trial
from autograder.course.course import Course
from autograder.course.topic import Topic
from autograder.errors import CourseError
from autograder.sandbox.plain import PlainWorkers
from autograder.sandbox.session import Session
from autograder.source.program import Program
from autograder.source.text import read_text


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "core: the exercise scores nothing unless this passes")


def is_group_of(class_name: str, exercise: str) -> bool:
    """The checks of `best_split` are the methods of `TestBestSplit`."""
    return class_name.lower() == "test" + exercise.replace("_", "").lower()


def exercise_of(item: pytest.Item, topic: Topic) -> str:
    group = getattr(getattr(item, "cls", None), "__name__", "")
    for name in topic.exercises:
        if is_group_of(group, name):
            return name
    raise CourseError(f"{item.path}: {item.name} is not in a class named after an exercise.")


@pytest.fixture(scope="module")
def _working_copy(request: pytest.FixtureRequest) -> Iterator[tuple[Topic, Session, int]]:
    course = Course(request.path.parents[2])
    topic = course.topic(request.path.parent.name)
    program = Program(read_text(topic.work_file).content)
    with (
        closing(PlainWorkers()) as workers,
        Session(program, workers, course.settings.limits, topic.barred) as session,
    ):
        yield topic, session, course.settings.seed or 0


@pytest.fixture
def _own_trial(
    request: pytest.FixtureRequest, _working_copy: tuple[Topic, Session, int]
) -> Iterator[Trial]:
    topic, session, seed = _working_copy
    session.begin_check()
    trial = Trial(topic, exercise_of(request.node, topic), session, seed)
    CURRENT.set(trial)
    yield trial
    CURRENT.set(None)
    if call := trial.changing_call():
        pytest.fail(f"{call} changed its argument {', '.join(call.changed)}.", pytrace=False)


def _offer(name: str) -> Any:
    @pytest.fixture(name=name)
    def fixture(request: pytest.FixtureRequest) -> Any:
        # The judge's trial or, under plain pytest, one of the student's working copy.
        trial = CURRENT.get() or request.getfixturevalue("_own_trial")
        return FIXTURES[name](trial, request.node)

    return fixture


student, reference, agree, rng, data = map(_offer, FIXTURES)
