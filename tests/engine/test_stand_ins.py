"""A stand-in's earlier answers travel with a call, and tell a worker nothing new."""

import pytest
from support import TOPIC

from autograder.course.settings import Limits
from autograder.judge.check_runner import CheckRunner
from autograder.sandbox import stand_ins
from autograder.sandbox.in_process import InProcessWorkers
from autograder.sandbox.session import Session
from autograder.sandbox.stand_ins import AnswerTable, Repeatable
from autograder.sandbox.worker.packets import Call
from autograder.sandbox.worker.sealed import Key
from autograder.source.effects import is_repeatable
from autograder.source.program import Program


class Step:
    """A stand-in for `step`, which notes the calls that reach it."""

    def __init__(self, function, workers=None):
        self.asked, self._function = [], function
        self.stand_ins = {"f": {"step": Repeatable(self._answer)}}
        self._workers = workers or InProcessWorkers()

    def _answer(self, *args, **kwargs):
        self.asked.append(args)
        return self._function(*args, **kwargs)

    def for_student(self, expression, hidden=False):
        """The reply of a new student whose exercise returns `expression`."""
        program = Program(f"import numpy as np\ndef f(x): return {expression}")
        with Session(program, self._workers, Limits(), stand_ins=self.stand_ins) as session:
            session.has_met_hidden = hidden
            return session.call("f", [3], {})


def test_another_students_code_gets_the_same_answer_without_asking(confined_workers):
    double = Step(lambda values: 2 * values, confined_workers)
    assert double.for_student("step(np.arange(x))").value.tolist() == [0, 2, 4]
    assert double.for_student("step(np.array([0, 1, 2])) + 1").value.tolist() == [1, 3, 5]
    assert len(double.asked) == 1


def test_arguments_that_only_compare_equal_are_asked_apart():
    describe = Step(lambda value: repr(value))
    for value in ("1", "1.0", "True", "[1]", "(1,)", "0.0", "-0.0"):
        assert describe.for_student(f"step({value})").value == value
    assert describe.for_student("step(np.ones(1))").value == "array([1.])"
    assert describe.for_student("step(np.ones(1, dtype=bool))").value == "array([ True])"


def test_an_answer_is_spared_once_so_a_long_loop_costs_every_student_the_same():
    same = Step(lambda value: value)
    same.for_student("step(x)")
    assert same.for_student("[step(x) for _ in range(5)]").value == [3] * 5
    assert len(same.asked) == 1 + 4


def test_a_call_with_a_function_or_an_error_is_always_asked():
    apply = Step(lambda function: function())
    assert [apply.for_student(f"step(lambda: {n})").value for n in (1, 2)] == [1, 2]
    make = Step(lambda n: lambda: n)
    assert [make.for_student("step(x)()").value for _ in range(2)] == [3, 3]
    fail = Step(lambda n: n / 0)
    assert [fail.for_student("step(x)").kind for _ in range(2)] == ["ZeroDivisionError"] * 2
    assert len(apply.asked) == len(make.asked) == len(fail.asked) == 2


def test_what_is_asked_under_a_hidden_check_never_shows_under_a_public_one():
    same = Step(lambda value: value)
    same.for_student("step('a hidden input')", hidden=True)
    same.for_student("step('a hidden input')")
    assert len(same.asked) == 2


def test_a_hidden_check_marks_its_session():
    runner = CheckRunner(TOPIC, Limits())
    with runner.session(TOPIC.solution_program, InProcessWorkers()) as session:
        runner.run(runner.public["predict"], session)
        assert not session.has_met_hidden
        runner.run(runner.hidden["predict"] + runner.public["predict"], session)
        assert session.has_met_hidden


def question(*args):
    return Call.of(0, args, {}, [])


def test_only_the_same_arguments_open_an_answer():
    table = AnswerTable(Repeatable(str))
    table.add(question("the question"), "the answer", seconds=0)
    ((label, sealed),) = table.sealed.items()
    assert b"answer" not in label + sealed and b"question" not in label + sealed
    assert Key(question("the question")).applied_to(sealed).endswith(b"the answer")
    assert b"answer" not in Key(question("another")).applied_to(sealed)


@pytest.mark.parametrize(
    ("answer", "seconds"),
    [("x" * (stand_ins.MAX_BYTES // 3), 0), (1, stand_ins.MAX_SECONDS / 2.5)],
    ids=["bytes", "seconds"],
)
def test_a_table_holds_only_so_much(answer, seconds):
    table, sizes = AnswerTable(Repeatable(str)), []
    for number in range(5):
        table.add(question(number), answer, seconds)
        sizes.append(len(table.sealed))
    assert sizes == [1, 2, 1, 2, 1]


def test_tables_spare_a_check_only_a_small_share_of_its_time(monkeypatch):
    monkeypatch.setattr(stand_ins, "ROUND_TRIP_SECONDS", 0.2)
    same, program = Step(lambda value: value), Program("def f(x): return step(x)")
    with Session(program, InProcessWorkers(), Limits(5), stand_ins=same.stand_ins) as session:
        for _ in range(2):
            session.begin_check()
            assert [session.call("f", [x], {}).value for x in range(5)] == [0, 1, 2, 3, 4]
    assert len(same.asked) == 5 + 3  # Two answers fit into a tenth of the 5 seconds.


def test_an_answer_that_is_slow_to_work_out_is_not_kept():
    table = AnswerTable(Repeatable(str))
    table.add(question(1), 1, seconds=2 * stand_ins.MAX_SECONDS)
    assert not table.sealed


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("import numpy as np\ndef g(x): return np.sort(x)\ndef f(x): return g(x)", True),
        ("import numpy as np\ndef g(): return np.random.rand()\ndef f(x): return g()", False),
        ("from numpy.random import default_rng\ndef f(x): return default_rng().random()", False),
        ("from numpy.random import *\ndef f(x): return rand()", False),
        ("from numpy import random as r\ndef f(x): return r.rand()", False),
        ("import time\ndef f(x): return time.time()", False),
        ("seen = []\ndef f(x):\n    seen.append(x)\n    return len(seen)", False),
    ],
)
def test_only_a_reference_without_chance_or_memory_has_its_answers_kept(text, expected):
    assert is_repeatable(Program(text), "f") is expected
