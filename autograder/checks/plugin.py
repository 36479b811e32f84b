"""The fixtures of a check file. They serve the judge, and plain `pytest` too."""

import copy
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing
from types import ModuleType
from typing import Any

import numpy as np
import pytest

from autograder.checks.compare import ATOL, RTOL
from autograder.checks.expectations import expect
from autograder.checks.trial import CURRENT, Student, Trial
from autograder.course.course import Course
from autograder.course.data import Datasets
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


def _trial(request: pytest.FixtureRequest) -> Trial:
    """The judge's trial or, under plain pytest, one of the student's working copy."""
    return CURRENT.get() or request.getfixturevalue("_own_trial")


@pytest.fixture
def student(request: pytest.FixtureRequest) -> Student:
    return Student(_trial(request))


@pytest.fixture
def reference(request: pytest.FixtureRequest) -> ModuleType:
    """The reference solution, for hidden checks."""
    if request.path.name == "test_public.py":
        raise CourseError(f"{request.node.name} is public, so it cannot use the reference.")
    return _trial(request).topic.reference


@pytest.fixture
def agree(request: pytest.FixtureRequest, reference: ModuleType) -> Callable[..., None]:
    """`agree(X, y)` expects the exercise to give what the reference gives."""
    trial = _trial(request)

    def compare(*args: Any, rtol: float = RTOL, atol: float = ATOL, **kwargs: Any) -> None:
        __tracebackhide__ = True
        name = str(trial.exercise)
        expected = getattr(reference, name)(*copy.deepcopy(args), **copy.deepcopy(kwargs))
        expect(trial.call(name, args, kwargs), expected, rtol=rtol, atol=atol)

    return compare


@pytest.fixture
def rng(request: pytest.FixtureRequest) -> np.random.Generator:
    """Each check's own stream: fixed for a public check, from the run's seed for a hidden one."""
    trial = _trial(request)
    seed = 0 if request.path.name == "test_public.py" else trial.seed + 1
    identity = f"{trial.exercise}.{request.node.name}"
    return np.random.default_rng([seed, zlib.crc32(identity.encode())])


@pytest.fixture
def data(request: pytest.FixtureRequest) -> Datasets:
    return Datasets(_trial(request).topic.datasets)
