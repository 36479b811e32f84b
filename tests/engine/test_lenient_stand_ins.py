"""A stand-in takes the arguments that the student's own function would have taken."""

import numpy as np
import pytest
from oracles import COURSE
from support import solved

from autograder.checks.context import CallRecord
from autograder.course.settings import Limits
from autograder.judge.judge import Judge
from autograder.judge.lenient import array_kinds, lenient
from autograder.sandbox.in_process import InProcessWorkers
from autograder.source.program import Program

METRICS = COURSE.topic("classification_metrics")


@pytest.mark.parametrize(
    "labels", ["scores >= t", "[int(s >= t) for s in scores]", "np.where(scores >= t, 1.0, 0.0)"]
)
def test_a_slip_costs_once_whatever_form_its_callers_arguments_have(labels):
    best = f"return max(scores, key=lambda t: f_beta(list(y_true), {labels}, beta))"
    text = solved(topic=METRICS, f_beta="return 0.5", best_threshold=best)
    judge = Judge(METRICS, Limits(), InProcessWorkers(), seed=1)
    (result,) = judge.grade(Program(text), ["best_threshold"])
    assert (result.status, result.stand_ins) == ("passed", ["f_beta"])


@pytest.mark.parametrize(
    ("checked_with", "given", "received"),
    [
        ([np.array([2])], [True, False], np.array([1, 0])),
        ([np.array([2])], np.array([1.0, 3.0]), np.array([1, 3])),
        ([np.array([2])], np.array([1.5]), np.array([1.5])),
        ([np.array([True])], (1, 0), np.array([True, False])),
        ([np.array([True])], np.array([2, 0]), np.array([2, 0])),
        ([np.array([0.5])], np.array([True]), np.array([1.0])),
        ([np.array([0.5]), np.array([2])], np.array([3.0]), np.array([3.0])),
        ([np.array([0.5]), None], [0.5], np.array([0.5])),
        ([np.array([0.5])], [[1], [2, 3]], [[1], [2, 3]]),
        ([np.array([0.5])], 3, 3),
        ([[1, 2], np.array([2])], [True], [True]),
    ],
)
def test_a_refused_argument_is_converted_where_nothing_is_lost(checked_with, given, received):
    seen = []

    def refuse(x):
        seen.append(repr(x))
        raise TypeError

    kinds = array_kinds(CallRecord("f", {"x": value}) for value in checked_with)
    for args, kwargs in (([given], {}), ([], {"x": given})):
        with pytest.raises(TypeError):
            lenient(refuse, ["x"], kinds)(*args, **kwargs)
        assert seen[-1] == repr(received)


def test_a_mask_that_the_reference_accepts_stays_a_mask():
    take = lenient(lambda rows: np.array([5, 6, 7])[rows], ["rows"], {"rows": {"i"}})
    assert take([False, True, True]).tolist() == [6, 7]
