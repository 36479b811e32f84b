"""The topic's own checks, called in the process that holds the student's code.

This is how nbgrader and otter run checks, so they are given this file. It imports neither pytest
nor the judge, so that they pay nothing for those.
"""

import importlib
import inspect
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

import autograder
from autograder.course.data import Datasets


def core(check: Callable[..., None]) -> Callable[..., None]:
    return check


def require(condition: Any, problem: str) -> None:
    assert condition, problem


def rule_out(symptom: Any, diagnosis: str) -> None:
    assert not symptom, diagnosis


def as_number(value: Any) -> float:
    return float(value)


def as_array(value: Any, shape: Any = None, what: str = "") -> Any:
    return np.asarray(value, dtype=float)


def as_parts(value: Any, count: int | None = None, what: str = "") -> list[Any]:
    return list(value)


def expect(
    actual: Any, expected: Any, rtol: float = 1e-6, atol: float = 1e-9, what: str = ""
) -> None:
    if isinstance(expected, dict):
        assert actual.keys() == expected.keys(), what
        for key in expected:
            expect(actual[key], expected[key], rtol, atol, what)
    else:
        assert np.shape(actual) == np.shape(expected), what
        assert np.allclose(actual, expected, rtol, atol), what


def check(exercise: str, names: dict[str, Any], file: str) -> None:
    """Run one exercise's checks from `file`, and raise at the first that fails."""
    reference = importlib.import_module("reference")

    def agree(*args: Any, **kwargs: Any) -> None:
        expect(names[exercise](*args, **kwargs), getattr(reference, exercise)(*args, **kwargs))

    fixtures = {"student": SimpleNamespace(**names), "reference": reference, "agree": agree}
    fixtures["data"] = Datasets(Path(autograder.__file__).parents[1] / "datasets")
    group = getattr(importlib.import_module(file), "Test" + exercise.title().replace("_", ""))()
    for name, test in inspect.getmembers(group, inspect.ismethod):
        if name.startswith("test"):
            fixtures["rng"] = np.random.default_rng(0)
            with np.errstate(all="ignore"):
                test(*(fixtures[parameter] for parameter in inspect.signature(test).parameters))
