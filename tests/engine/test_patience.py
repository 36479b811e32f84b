"""Hangs cost a bounded time, and what is cut short for that is ungraded, never failed."""

from contextlib import closing

import pytest
from support import TOPIC, copy_course, linux_only, solved, write

from autograder.classroom.grading.grader import Grader, GraderSetup
from autograder.course.settings import Limits
from autograder.judge.hangs import PATIENCE, remembering_hangs
from autograder.judge.judge import Judge
from autograder.sandbox import patience
from autograder.sandbox.session import Session
from autograder.sandbox.workers import too_slow
from autograder.source.program import Program

HANG = "while True: pass"
LIMIT = 0.8
# The first call in each worker takes longer than a short wait, and less than the limit.
SLOW = """import time
end = time.process_time() + (_first.pop() if _first else 0)
while time.process_time() < end: pass
"""
FIRST = "\n_first = [0.35]\n"
PROJECT = "return A @ np.linalg.pinv(A) @ y"


@pytest.fixture(autouse=True)
def shortest_waits(monkeypatch):
    monkeypatch.setattr(patience, "SHORT_WAIT_SHARE", 0)


@pytest.fixture
def grade(confined_workers):
    """Gives the written exercises' results, and how many hangs were waited for in full."""
    judge = Judge(TOPIC, Limits(cpu_seconds=LIMIT), confined_workers, seed=0)

    def grade(full_waits, *names, **bodies):
        with remembering_hangs(hang_seconds=full_waits * LIMIT):
            results = judge.grade(Program(solved(*names, **bodies) + FIRST))
            waited = round(PATIENCE.get().in_full_waits / LIMIT)
        return {result.exercise: result for result in results if result.is_written}, waited

    return grade


def marks(results):
    return [(result.status, result.score) for result in results.values()]


def test_after_many_hangs_the_last_exercise_keeps_its_mark(grade):
    results, waited = grade(1, "project", add_intercept=HANG, predict=HANG, ridge=HANG)
    full = results["project"].points
    assert marks(results) == [("timeout", 0), *[("ungraded", None)] * 2, ("passed", full)]
    assert waited == 1
    assert "hang_seconds" in str(results["ridge"].note)


def test_a_wrong_answer_after_them_is_still_failed(grade):
    results, _ = grade(1, add_intercept=HANG, project="return y")
    assert marks(results)[-1] == ("failed", 0)


@pytest.mark.parametrize(("full_waits", "status"), [(1, "ungraded"), (2, "passed")])
def test_slow_work_is_passed_or_else_ungraded_and_uses_no_patience(grade, full_waits, status):
    results, waited = grade(full_waits, add_intercept=HANG, project=SLOW + PROJECT)
    assert (results["project"].status, waited) == (status, 1)


@pytest.mark.parametrize("full_waits", [1, 5])
def test_a_helper_that_hangs_is_waited_for_once(grade, full_waits):
    results, waited = grade(full_waits, "predict", "cost", "ridge", add_intercept=HANG)
    assert [status for status, _ in marks(results)] == ["timeout", "passed", "passed", "passed"]
    assert waited == 1


@pytest.mark.parametrize(("full_waits", "status"), [(1, "ungraded"), (5, "passed")])
def test_a_hurried_first_try_is_repeated_if_it_might_beat_the_second(grade, full_waits, status):
    # It is wrong only when the reference stands in, as it does in the second try.
    body = "if add_intercept.__name__ != 'add_intercept': return X\nreturn X @ w[1:] + w[0]"
    results, _ = grade(full_waits, add_intercept=HANG, predict=SLOW + body)
    assert (results["predict"].status, results["predict"].stand_ins) == (status, [])


def test_an_exercise_with_a_longer_limit_is_never_cut_short(confined_workers):
    program = Program(solved(project=SLOW + "return 1") + FIRST)
    with Session(program, confined_workers, Limits(cpu_seconds=LIMIT)) as session:
        session.patience = patience.Patience(hang_seconds=0)
        session.begin_check(cpu_seconds=20)
        assert session.call("project", [0, 0], {}).value == 1


def test_the_waits_for_forty_exercises_that_hang_in_both_tries_fit_in_a_minute(monkeypatch):
    monkeypatch.undo()
    own, limits = patience.Patience(hang_seconds=30), Limits()
    for _ in range(2 * 40):
        own.charge(patience.cut_short() if own.is_used_up else too_slow(5), limits)
    assert own.in_full_waits + own.in_short_waits < 55


@linux_only
def test_the_topics_of_a_submission_share_its_patience_and_the_next_has_its_own(tmp_path):
    settings = "hang_seconds = 0.3\n[limits]\ncpu_seconds = 0.3"
    course = copy_course(tmp_path / "course", [TOPIC.name, "regression_metrics"], settings)
    for topic in course.topics:
        text = solved(topic=topic, **{next(iter(topic.exercises)): HANG})
        write(tmp_path / "student" / topic.work_file.name, text)
    with closing(Grader(GraderSetup(course.root, tuple(course.topics), seed=0))) as grader:
        for _ in range(2):
            works = grader.grade_folder(tmp_path / "student").works
            statuses = [works[topic.name].results[0].status for topic in course.topics]
            assert statuses == ["timeout", "ungraded"]
