"""Exceptions, NaN and inf, explained in plain words."""

import msgspec
import numpy as np
import pytest
from support import solved

from autograder.course.settings import Limits
from autograder.judge.diagnosis.exceptions import explain
from autograder.sandbox.in_process import InProcessWorkers
from autograder.sandbox.session import Session
from autograder.sandbox.worker import packets
from autograder.sandbox.worker.evidence import MAX_FACTS, Fact, Scene
from autograder.source.program import Program

PREDICT = "(w[0] + X @ w[1:])"


def run(body):
    """Call a function with this body, and return its reply and the explanation of that."""
    lines = "".join(f"    {line}\n" for line in body.splitlines())
    program = Program(f"import math\nimport numpy as np\ndef f(X, v, n):\n{lines}")
    with Session(program, InProcessWorkers(), Limits()) as session:
        reply = session.call("f", [np.arange(6.0).reshape(3, 2), np.arange(3.0), 3], {})
    return reply, str(explain(reply, program) or "")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("X / X.sum(axis=1)", "`X.sum(axis=1)` is an array of shape (3,)"),
        ("X - v", "keepdims=True"),
        ("X.T * X", "write `@`"),
        ("(lambda: X)() + v", "The shapes are (3,2) and (3,)"),
        ("v += v[:, None]", "cannot change the shape"),
        ("X[:, :1].T @ X.T", "`X[:, :1].T` is an array of shape (1, 3)"),
        ("(X\n  .dot(v))", "`X` is an array of shape (3, 2). `v` is an array of shape (3,). In a"),
        ("v @ n", "use `*`"),
        ("(v > 0) - (v > 1)", "into numbers first"),
        ("v & v", "make the mask"),
        ("X[0] = v", "`X[0]` is an array of shape (2,). `v` is an array of shape (3,)"),
        ("v[0] = v", "does not fit the place"),
        ("v.sum(axis=1)", "does not have the axis"),
        ("np.max((lambda: v)(), 1)", "does not have the axis"),
        ("X.reshape(4, 2)", "Reshaping keeps every entry"),
        ("np.hstack([np.ones(n), X])", "shapes (3,), (3, 2)"),
        ("np.vstack([X, v])", "equally many columns"),
        ("np.hstack(v, v)", "`np.hstack((v, v))`"),
        ("np.array([v, X[0]])", "different shapes"),
        ("w = np.linalg.lstsq(X, v, rcond=None)\nX @ w", "`w[0]`"),
        ("'left' in n", "meant to hold several items"),
        ("v[n]", "no position 3 on axis 0"),
        ("a = [1]\n[a[i] for i in range(n)]", "lies outside `a`"),
        ("a = []\na[0] = 1", "empty list"),
        ("v[:n / 2]", "`n / 2` is of type float"),
        ("v[0, 1]", "more axes"),
        ("X[X[0] > 0]", "A mask"),
        ("[[1]][0, 0]", "make it an array"),
        ("n[0]", "A single number has no items"),
        ("len[v]", "round brackets"),
        ("if v > 0:\n    pass", "`.any()`"),
        ("v > 0 and v < 2", "use `&`"),
        ("v >= 0 & v <= 2", "each comparison in brackets: `(a"),
        ("v ^ 2", "`x ** 2`"),
        ("np.ones(n, 1)", "`np.ones((n, 1))`"),
        ("np.max(0, v)", "`np.maximum`"),
        ("max(0, v)", "`np.maximum(a, b)`"),
        ("math.exp(v)", "`np.exp`"),
        ("[1, 2] - 1", "A list does not work entry by entry"),
        ("a, b = v", "gets more values"),
        ("a, b, c = X.shape", "gets fewer values"),
        ("v = v.sort()\nv[0]", "`v` is None"),
        ("for i in n:\n    pass", "`n` is the number 3"),
        ("range(n / 2)", "use `//`"),
        ("X.shape(0)", "is not a function"),
        ("len(zip(v, v))", "`list(...)`"),
        ("pair = np.linalg.eigh(np.eye(2))\npair[:, 0]", "tuple of several results"),
        ("X.transpose @ v", "call it with round brackets"),
        ("np.bincount(-np.arange(3))", "integers from 0 up"),
        ("math.exp(1000)", "too large"),
        ("2.0**5000", "too large"),
        ("Counter(v)", "from collections import Counter"),
        ("f(X)", "It takes `(X, v, n)`"),
        ("total = 1\ntotl", "Did you mean `total`?"),
        ("sqrt(n)", "`np.sqrt`"),
        ("X.shpe", "`X.shape`"),
        ("np.inv(X)", "`np.linalg.inv`"),
        ("total += 1", "`total` is used before"),
        ("{1: 2}[n]", "has no key 3"),
        ("{v}", "tuple(row)"),
        ("a = np.arange(3)\na += v", "`a` holds integers"),
        ("v[v > 9].max()", "at least one item"),
        ("1 / (n - 3)", "divides by zero"),
        ("math.log(0)", "above 0"),
        ("np.linalg.inv(np.ones((2, 2)))", "singular"),
        ("np.linalg.inv(X)", "square matrix"),
        ("f(X, v, n)", "a case in which it stops"),
    ],
)
def test_an_exception_is_explained(body, words):
    assert words in run(body)[1]


@pytest.mark.parametrize(
    "body",
    [
        "raise ValueError('operands could not be broadcast, (1,) (2,)')",
        "assert n == 0",
        "sorted([1, 2], key=lambda a, b: a)",
    ],
)
def test_nothing_is_said_without_evidence(body):
    assert run(body)[1] == ""


def test_a_loop_variable_is_not_taken_for_another_of_its_name():
    explanation = run("row = X\n[row + v for row in X]")[1]
    assert "cannot be combined" in explanation
    assert "(3, 2)" not in explanation


def test_the_students_code_is_not_run_again():
    body = """class Loud:
    @property
    def T(self):
        print("property")
        return X
def mean(a):
    print("function")
    return a
loud = Loud()
mean(X) + loud.T + v"""
    assert run(body)[0].printed == "function\nproperty\n"


def test_a_scene_that_is_too_large_is_refused():
    scene = Scene((1, 0, 1, 1), {str(i): Fact() for i in range(MAX_FACTS + 1)})
    packet = packets.encode(packets.Raised("ValueError", "", scene=scene))
    with pytest.raises(msgspec.ValidationError):
        packets.decode(packet[packets.HEADER_BYTES :])


def test_the_explanation_is_the_diagnosis(grade_both_ways):
    result = grade_both_ways(solved(predict="return X @ w"))["predict"]
    assert "`w` is an array of shape" in result.diagnosis


def test_an_exception_in_a_hidden_check_alone_is_not_explained(grade):
    result = grade(solved(predict=f"if len(X) > 6:\n    X @ w\nreturn {PREDICT}"))["predict"]
    assert {check.hidden for check in result.failed_checks} == {True}
    assert "shape" not in result.diagnosis


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("bad = np.ones(1) / 0", "divides by 0"),
        ("bad = np.zeros(1) / 0", "divides 0 by 0"),
        ("bad = 0 * np.log(np.zeros(1))", "logarithm of 0"),
        ("bad = 0 * np.exp(1000)", "too large for a float"),
        ("bad = np.sqrt(-np.ones(1))", "negative number"),
        ("bad = np.mean(X[:0])", "too few values"),
    ],
)
def test_the_line_that_makes_nan_or_inf_is_named(grade, line, words):
    harmless = "np.exp(-1e4), np.where(False, np.log(0), 0)"
    result = grade(solved(predict=f"{harmless}\n{line}\nreturn {PREDICT} + bad"))["predict"]
    assert f"`{line}`" in result.diagnosis
    assert words in result.diagnosis


@pytest.mark.parametrize("result", [f"{PREDICT} ** 3", "np.full(len(X), np.nan)"])
def test_an_inf_that_is_not_behind_the_failure_is_not_blamed(grade, result):
    graded = grade(solved(predict=f"np.log(0)\nreturn {result}"))["predict"]
    assert graded.status == "failed"
    assert "np.log(0)" not in graded.diagnosis


def test_a_forgotten_breakpoint_does_nothing(grade_both_ways):
    result = grade_both_ways(solved(predict=f"breakpoint()\nreturn {PREDICT}"))["predict"]
    assert result.status == "passed"


def test_a_forgotten_set_trace_points_to_the_debug_command(grade_unhurried):
    body = f"import pdb\npdb.set_trace()\nreturn {PREDICT}"
    result = grade_unhurried(solved(predict=body))["predict"]
    assert "mlcourse debug" in str(result.failed_checks[0].failure.problem)
