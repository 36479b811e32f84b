"""The reference's answers are worked out once, and no check can tell the difference."""

import numpy as np
import pytest
from support import TOPIC, solved

from autograder.checks import reference
from autograder.checks.reference import Answers


class Counted:
    """A function that is called through its own `Answers`, and counts how often it really runs."""

    def __init__(self, function):
        self.function, self.runs, self._answers = function, 0, Answers()

    def __call__(self, *args, **kwargs):
        return self._answers.call(self._run, args, kwargs)

    def _run(self, *args, **kwargs):
        self.runs += 1
        return self.function(*args, **kwargs)


def test_equal_arguments_are_answered_once_and_each_caller_gets_a_copy():
    double = Counted(lambda x, by: {"x": x * by})
    for _ in range(3):
        result = double(np.ones(2), by=2)
        assert result["x"].tolist() == [2, 2]
        result["x"] += 1
    assert double.runs == 1


def test_values_that_only_compare_equal_are_told_apart():
    values = [1, 1.0, True, "1", np.float64(1), np.int64(1), np.array(1), 0.0, -0.0, None, "None"]
    values += [[1], (1,), {1}, {1: 2}, [(1, 2)], [[1], 2], [1, [2]]]
    values += [np.zeros(2), np.zeros(2, dtype=int), np.zeros((2, 1))]
    describe = Counted(lambda value: (str(type(value)), repr(value)))
    assert [*map(describe, values)] == [*map(describe.function, values)]


@pytest.mark.parametrize(
    ("function", "argument"),
    [
        (lambda values: values.fill(0), lambda: np.ones(2)),
        (lambda rng: rng.random(), lambda: np.random.default_rng(0)),
        (lambda callback: callback(), lambda: dict),
        (lambda n: iter(range(n)), lambda: 3),
        (lambda n: lambda: n, lambda: 3),
        (len, lambda: np.array([None])),
    ],
)
def test_a_call_with_an_effect_or_a_state_is_always_made(function, argument):
    counted = Counted(function)
    counted(argument())
    counted(argument())
    assert counted.runs == 2


def test_the_answers_do_not_outgrow_their_room(monkeypatch):
    monkeypatch.setattr(reference, "MAX_BYTES", 20_000)
    fill = Counted(lambda value: np.full(1000, value))
    assert [fill(value)[0] for value in (1, 2, 1, 3, 1)] == [1, 2, 1, 3, 1]
    assert fill.runs == 4


def test_the_second_submission_costs_the_reference_nothing(grade, monkeypatch):
    grade(solved("project"))
    monkeypatch.setattr(TOPIC.reference, "np", None)  # Any further use of NumPy would raise.
    assert grade(solved(project="return A @ np.linalg.pinv(A) @ y"))["project"].status == "passed"
