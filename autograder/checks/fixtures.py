"""What a check can ask for by naming it as a parameter. Each is offered to pytest as a fixture."""

import copy
import zlib
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np

from autograder.checks.compare import ATOL, RTOL
from autograder.checks.context import CheckContext, Student
from autograder.checks.expectations import expect
from autograder.checks.reference import remembering
from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.course.data import Datasets, Table
from autograder.course.topic_files import HELD_OUT

__tracebackhide__ = True  # Plain pytest then points at the line of the check, and not at ours.

Fixture = Callable[[CheckContext], Any]


def student(context: CheckContext) -> Student:
    """The student's module, as in `student.ridge(X, y, 0.5)`."""
    return Student(context)


def reference(context: CheckContext) -> ModuleType:
    """The reference solution's module. Students do not have it, so only a hidden check may ask."""
    if not context.hidden:
        raise CourseError(
            message("{check} is public, so it cannot use the reference.", check=context.check_name)
        )
    return remembering(context.topic.reference)


def agree(context: CheckContext) -> Callable[..., None]:
    """`agree(X, y)` expects the exercise to return what the reference returns."""
    name = str(context.exercise)
    solution = getattr(reference(context), name)

    def compare(*args: Any, rtol: float = RTOL, atol: float = ATOL, **kwargs: Any) -> None:
        expected = solution(*map(copy.deepcopy, args), **copy.deepcopy(kwargs))
        expect(context.call(name, args, kwargs), expected, rtol=rtol, atol=atol)

    return compare


def rng(context: CheckContext) -> np.random.Generator:
    """The check's own generator: fixed for a public check, from the run's seed for a hidden one."""
    seed = context.seed + 1 if context.hidden else 0
    name = f"{context.exercise}.{context.check_name}"
    return np.random.default_rng([seed, zlib.crc32(name.encode())])


def data(context: CheckContext) -> Datasets:
    """The course's tables, as in `data("penguins")`."""
    return Datasets(context.topic.datasets)


def held_out(context: CheckContext) -> Table:
    """A project's held-out rows. Students do not have them, so only a hidden check may ask."""
    if not context.hidden:
        raise CourseError(
            message(
                "{check} is public, so it cannot use the held-out rows.", check=context.check_name
            )
        )
    path = context.topic.secret_file(HELD_OUT)
    return Datasets(path.parent)(path.stem)


FIXTURES: list[Fixture] = [student, reference, agree, rng, data, held_out]
