"""The in-process worker agrees with a subprocess, needs no system library, and leaves no trace."""

import builtins
import random
import subprocess
import sys
import warnings
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from oracles import COURSE, ROOT
from support import TOPIC, solved

from autograder.checks import require
from autograder.course.settings import Limits
from autograder.judge.judge import Judge
from autograder.sandbox.in_process import InProcessWorkers
from autograder.sandbox.session import Session
from autograder.sandbox.unconfined import UnconfinedWorkers
from autograder.sandbox.workers import ReusedWorkers
from autograder.source.program import Program
from autograder.variants.catalogue import Catalogue

ANSWER = "return np.insert(X, 0, 1, axis=1)"


@pytest.fixture(scope="module")
def both_kinds():
    with closing(ReusedWorkers(UnconfinedWorkers())) as subprocesses:
        yield InProcessWorkers(), subprocesses


def call(text, *args, barred=()):
    with Session(Program(text), InProcessWorkers(), Limits(), {"f": barred}) as session:
        return session.call("f", args, {})


def test_an_array_that_is_replaced_by_a_number_counts_as_a_change():
    reply = call("def f(weights):\n    weights['w'] = weights['w'] + 1", {"w": np.array(1.0)})
    assert reply.changed == {0: {"w": 2.0}}


# Between them they have barred calls, generators, callbacks and exercises that build on others.
@pytest.mark.slow
@pytest.mark.parametrize("name", ["features", "data_splits", "optimizers"])
def test_references_and_mistakes_get_the_same_results(both_kinds, name):
    topic = COURSE.topic(name)
    ours, theirs = (Judge(topic, Limits(), workers, seed=0) for workers in both_kinds)
    assert {result.status for result in ours.grade(Program(topic.solution))} == {"passed"}
    catalogue = Catalogue(topic)
    for exercise in topic.exercises:
        for mistake in catalogue.mistakes(exercise):
            program = catalogue.program(mistake)
            assert ours.grade(program, [exercise]) == theirs.grade(program, [exercise])


@pytest.mark.parametrize(
    "body",
    [
        "print('so far', X.shape)\nreturn X",
        "return X[99]",
        "return (X +",
        "return input()",
        "exit()",
        "return add_intercept(X)",
        "return object()",
        "return np.random.rand(2), np.random.default_rng().random()",
        f"X += 1\nX -= 0.5\n{ANSWER}",
        f"import pytest\npytest.approx\n{ANSWER}",
        f"import statistics\nnp.savetxt('debug.txt', X)\n{ANSWER}",
    ],
)
def test_ordinary_slips_get_the_same_results(both_kinds, body):
    program = Program(solved("normal_equation", add_intercept=body))
    ours, theirs = (
        Judge(TOPIC, Limits(), workers).grade(program, ["add_intercept", "normal_equation"])
        for workers in both_kinds
    )
    assert ours == theirs


def test_a_barred_call_is_refused():
    reply = call("from numpy import cov\ndef f(): cov([1, 2])", barred=["numpy.cov"])
    assert reply.kind == "BarredCall"


def test_a_verdict_inside_a_callback_cannot_be_caught():
    text = "def f(g):\n    try: g()\n    except BaseException: return 1"
    with pytest.raises(AssertionError, match="Wrong rows"):
        call(text, lambda: require(False, "Wrong rows."))


def interpreter_state():
    return {
        "streams": (sys.stdin, sys.stdout, sys.stderr),
        "imports": (builtins.__import__, [*sys.meta_path], sys.modules.get("submission")),
        "recursion": (sys.getrecursionlimit(), sys.setrecursionlimit),
        "random": (random.getstate(), str(np.random.get_state())),  # noqa: NPY002
        "numpy": (np.cov, np.random.bit_generator.randbits, np.geterr(), np.get_printoptions()),
        "others": (Path.cwd(), [*warnings.filters]),
    }


UNTIDY = """import os, random, sys, warnings
import numpy as np
np.seterr(all="raise"), np.set_printoptions(precision=1), warnings.simplefilter("error")
sys.setrecursionlimit(9999), random.random(), np.random.rand()
open("debug.txt", "w").close()
def f(interrupted):
    sys.stdout = None
    os.chdir("..")
    if interrupted: raise KeyboardInterrupt
    return 1"""


def test_the_host_is_left_as_it_was(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = interpreter_state()
    assert call(UNTIDY, False, barred=["numpy.cov"]).value == 1
    assert interpreter_state() == before
    with pytest.raises(KeyboardInterrupt):
        call(UNTIDY, True, barred=["numpy.cov"])
    assert interpreter_state() == before
    assert not list(tmp_path.iterdir())


JUDGING = """
from pathlib import Path
import autograder.checks
from autograder.course.course import Course
from autograder.judge.judge import Judge
from autograder.sandbox.in_process import InProcessWorkers
from autograder.source.program import Program

course = Course(Path({root!r}))
workers = InProcessWorkers()
judge = Judge(course.topic("linear_regression"), course.settings.limits, workers)
for text in {texts!r}:
    [result] = judge.check(Program(text), ["add_intercept"])
    print("result:", result.status, bool(result.diagnosis))
"""
LIKE_A_BROWSER = """
import _thread, sys
for name in "psutil py_landlock pyseccomp resource fcntl termios ctypes multiprocessing".split():
    sys.modules[name] = None
_thread.start_new_thread = _thread.start_joinable_thread = None
def refuse(event, arguments):
    assert event not in ("subprocess.Popen", "os.fork", "socket.__new__", "sys.addaudithook"), event
sys.addaudithook(refuse)
"""


def in_a_new_interpreter(texts, before=""):
    script = before + JUDGING.format(root=str(ROOT), texts=texts)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_an_exercise_is_judged_without_system_libraries():
    texts = [solved("add_intercept"), solved(add_intercept="print(X)")]
    output = in_a_new_interpreter(texts, before=LIKE_A_BROWSER)
    assert output.splitlines() == ["result: passed False", "result: failed True"]
