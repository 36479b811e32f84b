"""A check that only compares is run once without a student, and nobody can tell the difference."""

from contextlib import closing

import pytest
from support import TOPIC, solved

from autograder.checks.script import comparing_tests
from autograder.course.settings import Limits
from autograder.judge import suite
from autograder.judge.check_runner import CheckRunner
from autograder.judge.judge import Judge
from autograder.sandbox.in_process import InProcessWorkers
from autograder.source.program import Program
from autograder.variants.catalogue import Catalogue

CHECK = """

_ran = []


class TestAddIntercept(TestAddIntercept):
    def test_own(self, student, agree, rng):
        "A check of the test's own."
        _ran.append(1)
"""


def as_test(body):
    return "def test(self, student, agree):\n" + "".join(
        f"    {line}\n" for line in body.split("\n")
    )


@pytest.mark.parametrize(
    "body", ["agree(1)", "expect(student.f(1), 2, atol=1)", "for x in xs:\n    if x: agree(x)"]
)
def test_these_only_compare(body):
    assert comparing_tests(as_test(body).encode()) == {1}


@pytest.mark.parametrize(
    "body",
    [
        "result = student.f(1)\nexpect(result, 2)",
        "expect(student.f(1)[0], 2)",
        "expect(student.f(student.f(1)), 2)",
        "expect(student.f(1), student.f(2))",
        "expect(student.f(1), 2)\nrequire(not student.last_call.changed, 'Changed.')",
        "agree(1)\nself.more(agree)",
        "try:\n    agree(1)\nexcept AssertionError:\n    agree(2)",
        "with pytest.raises(ValueError):\n    expect(student.f(1), 2)",
        "def both():\n    agree(1)\neither(both)",
        "inner(**locals())",
    ],
)
def test_these_may_depend_on_what_a_student_returns(body):
    assert 1 not in comparing_tests(as_test(body).encode())


@pytest.fixture
def run_own(course):
    """Runs a new hidden check with some seeds. Gives the runs, and how often its code ran."""

    def run(body, seeds, answer=TOPIC.solution):
        topic = course.topic(TOPIC.name)
        path = topic.secret_file("test_hidden.py")
        code = CHECK + "".join(f"        {line}\n" for line in body.split("\n"))
        path.write_text(path.read_text(encoding="utf-8") + code, encoding="utf-8")
        runner = CheckRunner(topic, Limits())
        check = next(c for c in runner.hidden["add_intercept"] if c.item.name == "test_own")
        with runner.session(Program(answer), InProcessWorkers()) as session:
            runs = [runner.run_one(check, session, seed) for seed in seeds]
        return runs, len(check.item.function.__globals__["_ran"])

    return run


def inputs(run):
    return [call.arguments["X"].tolist() for call in run.context.calls]


def test_inputs_are_made_once_a_seed(run_own):
    runs, count = run_own("agree(rng.normal(size=(2, 1)))", seeds=[1, 2, 1, 2])
    assert [run.error for run in runs] == [None] * 4
    assert inputs(runs[0]) == inputs(runs[2]) != inputs(runs[1]) == inputs(runs[3])
    assert count == 2


def test_a_check_may_change_its_arrays_between_calls(run_own):
    step = "expect(student.add_intercept(X), want)"
    body = f"X, want = np.zeros((1, 1)), [[1, 0]]\n{step}\nX += 5\nwant[0][1] = 5\n{step}"
    (run,), _ = run_own(body, seeds=[1])
    assert (run.error, inputs(run)) == (None, [[[0]], [[5]]])


@pytest.mark.parametrize("argument", ["rng", "lambda: 1", "np.zeros(100_000)"])
def test_a_check_with_a_state_or_much_data_is_run_each_time(run_own, argument):
    body = f"expect(student.add_intercept({argument}), 0)"
    runs, count = run_own(body, seeds=[1, 1], answer=solved(add_intercept="return 0"))
    assert [run.error for run in runs] == [None, None]
    assert count == 3  # The first was the attempt at a script.


def test_a_check_that_skips_half_way_still_fails_a_wrong_answer(run_own):
    body = "import pytest\nagree(np.ones((2, 1)))\npytest.skip()"
    (run,), _ = run_own(body, seeds=[1], answer=solved(add_intercept="return X"))
    assert run.error and not run.is_skipped


def test_scripts_change_no_result_of_any_known_mistake(monkeypatch):
    catalogue = Catalogue(TOPIC)
    mistakes = [
        m for name in ("add_intercept", "predict", "cost") for m in catalogue.mistakes(name)
    ]

    def results():
        with closing(InProcessWorkers()) as workers:
            judge = Judge(TOPIC, Limits(), workers, seed=3)
            return [judge.check(catalogue.program(m), [m.exercise]) for m in mistakes]

    with_scripts = results()
    monkeypatch.setattr(suite, "script_of", lambda run, context: None)
    assert results() == with_scripts
    assert all(result.status != "passed" for (result,) in with_scripts)
