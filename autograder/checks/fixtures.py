"""What a check is given. `plugin` offers each of these to pytest."""

import copy
import zlib
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np
import pytest

from autograder.checks.compare import ATOL, RTOL
from autograder.checks.expectations import expect
from autograder.checks.trial import Student, Trial
from autograder.course.data import Datasets
from autograder.errors import CourseError


def student(trial: Trial, check: pytest.Item) -> Student:
    return Student(trial)


def reference(trial: Trial, check: pytest.Item) -> ModuleType:
    if _is_public(check):
        raise CourseError(f"{check.name} is public, so it cannot use the reference.")
    return trial.topic.reference


def agree(trial: Trial, check: pytest.Item) -> Callable[..., None]:
    """`agree(X, y)` expects the exercise to give what the reference gives."""
    name = str(trial.exercise)
    solution = getattr(reference(trial, check), name)

    def compare(*args: Any, rtol: float = RTOL, atol: float = ATOL, **kwargs: Any) -> None:
        __tracebackhide__ = True
        expected = solution(*map(copy.deepcopy, args), **copy.deepcopy(kwargs))
        expect(trial.call(name, args, kwargs), expected, rtol=rtol, atol=atol)

    return compare


def rng(trial: Trial, check: pytest.Item) -> np.random.Generator:
    """Each check's own stream: fixed for a public check, from the run's seed for a hidden one."""
    seed = 0 if _is_public(check) else trial.seed + 1
    return np.random.default_rng([seed, zlib.crc32(f"{trial.exercise}.{check.name}".encode())])


def data(trial: Trial, check: pytest.Item) -> Datasets:
    return Datasets(trial.topic.datasets)


def _is_public(check: pytest.Item) -> bool:
    return check.path.name == "test_public.py"


FIXTURES: dict[str, Callable[[Trial, pytest.Item], Any]] = {
    fixture.__name__: fixture for fixture in (student, reference, agree, rng, data)
}
