"""Scoring on a ladder, and an exercise's own time limit."""

from contextlib import closing

import msgspec
import numpy as np
import pytest
from oracles import COURSE, data
from support import copy_course, edit, linux_only, mlcourse, read_scores, solved, write

from autograder.authoring.verify.ladders import LadderProof, lookup_table
from autograder.checks import Split, require_learning
from autograder.checks.context import CheckContext, Measured
from autograder.common.errors import CourseError
from autograder.common.ladder import Ladder, Rung
from autograder.common.verdicts import final_verdict
from autograder.course.course import Course
from autograder.course.settings import Limits, convert
from autograder.course.version import checks_versions
from autograder.judge.check_runner import CheckRun, CheckRunner
from autograder.judge.judge import Judge
from autograder.judge.scoring import scored
from autograder.roads.gradescope.bundle import minutes_if_all_hang
from autograder.roads.snapshot import snapshot
from autograder.sandbox.unconfined import UnconfinedWorkers
from autograder.sandbox.workers import ReusedWorkers
from autograder.source.program import Program
from autograder.student.edition.handout import handout
from autograder.student.progress import WorkChecker
from autograder.variants.catalogue import Catalogue

PROJECT = COURSE.topic("project_income")
ERRORS = Ladder("error", False, (Rung("a mean", 100, 0.5), Rung("a model", 60, 1)))
LEAST_SQUARES = """\
A, B = (np.column_stack([part, np.ones(len(part))]) for part in encode(X_train, X_new, [6, 7]))
return B @ np.linalg.lstsq(A, y_train)[0] > 0.5"""


@pytest.fixture(scope="module")
def workers():
    with closing(ReusedWorkers(UnconfinedWorkers())) as workers:
        yield workers


def answer(body=LEAST_SQUARES):
    """A student's file with a right `encode`, and this body for fit_predict."""
    helper = Program(PROJECT.solution).text_of("_known_values")
    return f"{solved('encode', topic=PROJECT, fit_predict=body)}\n\n{helper}\n"


def graded(workers, text, seed=0):
    return Judge(PROJECT, Limits(), workers, seed).grade(Program(text), ["fit_predict"])[0]


@pytest.mark.parametrize(("value", "share"), [(100.1, 0), (100, 0.5), (60.1, 0.5), (60, 1), (0, 1)])
def test_where_lower_is_better(value, share):
    assert ERRORS.place(value, held_out=True).share == share


@pytest.mark.parametrize("rungs", [[(1, 0.5), (1, 1)], [(1, 1), (2, 1)], [(1, 0.5)], []])
def test_a_ladder_must_rise_to_full_marks(rungs):
    tables = [{"name": "a model", "at": at, "share": share} for at, share in rungs]
    with pytest.raises(CourseError, match=r"topic\.toml"):
        convert({"figure": "f", "higher_is_better": True, "rungs": tables}, Ladder, "topic.toml")


def test_the_mark_is_the_held_out_rung_and_a_local_check_gives_an_estimate(workers):
    marked, local = graded(workers, answer()), graded(workers, answer(), seed=None)
    assert (marked.status, marked.score) == ("partial", 14)
    assert marked.measurement.value != local.measurement.value
    assert "on the held-out rows" in final_verdict(marked.for_student(labels_only=True))
    assert "estimate" in final_verdict(local)
    assert "0.855 or more" in " ".join(final_verdict(local).split())
    assert msgspec.json.decode(msgspec.json.encode(marked), type=type(marked)) == marked


def test_a_changed_argument_costs_its_share_of_the_rung(workers):
    result = graded(workers, answer(f"X_train[:, 0] += 1\nX_new[:, 0] += 1\n{LEAST_SQUARES}"))
    assert (result.status, result.score) == ("failed", 12.6)


def test_a_slip_in_a_guided_step_does_not_also_cost_a_rung(workers):
    text = solved(
        topic=PROJECT, encode="return X_train[:, :2], X_new[:, :2]", fit_predict=LEAST_SQUARES
    )
    result = graded(workers, text)
    assert (result.score, result.stand_ins) == (14, ["encode"])


def test_a_model_of_one_column_counts_as_learning(workers):
    body = "return group_baseline(X_train[:, 2], y_train, X_new[:, 2])"
    helper = Program(PROJECT.solution).text_of("_known_values")
    text = f"{solved('group_baseline', topic=PROJECT, fit_predict=body)}\n\n{helper}\n"
    assert graded(workers, text).score == 8


def test_a_table_of_the_training_rows_earns_nothing(workers):
    table = "dict(zip(map(bytes, X_train), y_train))"
    result = graded(
        workers, answer(f"table = {table}\nreturn [table.get(bytes(x), 0) for x in X_new]")
    )
    assert (result.status, result.score) == ("failed", 0)


def test_a_figure_that_is_too_good_is_left_to_the_instructor():
    check = CheckRunner(PROJECT, Limits()).hidden["fit_predict"][-1]
    context = CheckContext(PROJECT, "fit_predict", None, hidden=True)
    context.measured = Measured(0.97, None, too_good=0.885)
    result = scored(
        PROJECT.name, PROJECT.exercises["fit_predict"], [CheckRun(check, context, None)]
    )
    assert (result.status, result.score, result.measurement) == ("ungraded", None, None)


def test_a_regression_must_learn_too():
    table = data("bikes").matrix()
    split = Split(table[:9000, :-1], table[:9000, -1], table[9000:, :-1], table[9000:, -1])

    def line(X_train, y_train, X_new):
        return (X_new - X_train.mean(0)) @ np.linalg.lstsq(X_train - X_train.mean(0), y_train)[0]

    def pasted_and_turned(X_train, y_train, X_new):
        agreement = np.corrcoef(line(*split[:2], X_train), y_train)[0, 1]
        return np.sign(agreement) * line(*split[:2], X_new)

    def check(method):
        require_learning(method, split, np.random.default_rng(0))

    check(line)
    for cheat in (pasted_and_turned, lookup_table([split])):
        with pytest.raises(AssertionError, match="do not follow y_train"):
            check(cheat)


def test_verify_finds_a_wrong_rung_and_cheats_that_earn_marks(tmp_path, workers):
    topic = copy_course(tmp_path, [PROJECT.name]).topics[0]
    path = topic.secret / "alternatives.py"
    kept = path.read_text("utf-8").partition('@alternative("fit_predict", rung=2)')[0]
    write(path, kept.replace("rung=1", "rung=2"))
    edit(topic.secret / "test_hidden.py", "require_learning(student.", "print(student.")
    proof = LadderProof("fit_predict", CheckRunner(topic, Limits()), Catalogue(topic), workers)
    problems = "\n".join(proof.problems(topic.exercises["fit_predict"].ladder, [0]))
    assert "Show that three rungs can be reached" in problems
    assert "which is rung 1 and not rung 2" in problems
    assert "hidden checks on seed 0 accepts a table" in problems
    assert "hidden checks on seed 0 accepts a model that ignores y_train" in problems


def test_the_held_out_rows_go_to_graders_and_never_to_students():
    rows = (PROJECT.secret / "held_out.npz").read_bytes()
    assert rows in snapshot(COURSE, [PROJECT], None).values()
    assert rows not in handout(COURSE, [PROJECT], stand_alone=False).values()


@linux_only
def test_a_class_is_marked_and_no_worker_can_open_the_held_out_rows(tmp_path):
    topic = copy_course(tmp_path, [PROJECT.name], "seed = 1").topics[0]
    peek = f"np.load({str(topic.secret / 'held_out.npz')!r})\n{LEAST_SQUARES}"
    for student, text in {"student-01": answer(), "student-02": answer(peek)}.items():
        write(tmp_path / "class" / student / topic.work_file.name, text)
    mlcourse("grade", "class", "--out", "marks", "--jobs", 1, cwd=tmp_path)
    scores = read_scores(tmp_path / "marks")
    assert scores["student-01", "fit_predict"]["score"] == "14"
    assert scores["student-02", "fit_predict"]["status"] == "error"
    page = next((tmp_path / "marks").rglob("*student-01*.html")).read_text("utf-8")
    assert "the rung of a sound simple model" in page


def test_the_overview_recalls_a_rung_without_training_again(tmp_path, workers, monkeypatch):
    course = copy_course(tmp_path, [PROJECT.name])
    topic = course.topics[0]
    write(topic.work_file, answer())
    checker = WorkChecker(course, workers)
    first = checker.check(topic)
    assert first.results[-1].status == "partial"
    monkeypatch.delattr(WorkChecker, "judge")
    assert checker.check_all()[0].results == first.results


def test_an_exercises_own_time_limit(tmp_path, workers):
    course = copy_course(tmp_path)
    before = (
        checks_versions(course, course.topics, True),
        minutes_if_all_hang(course, course.topics),
    )
    settings = course.topics[0].folder / "topic.toml"
    edit(settings, "[exercises.add_intercept]", "[exercises.add_intercept]\ncpu_seconds = 0.2")
    edit(settings, "[exercises.ridge]", "[exercises.ridge]\ncpu_seconds = 305")
    course = Course(tmp_path)
    assert checks_versions(course, course.topics, True) != before[0]
    assert minutes_if_all_hang(course, course.topics) >= before[1] + 19
    text = solved(add_intercept="while True: pass", ridge="import time; time.sleep(0.5); 1 / 0")
    judge = Judge(course.topics[0], Limits(cpu_seconds=0.3), workers)
    hung, slow = judge.check(Program(text), ["add_intercept", "ridge"])
    assert "after 0.2 s" in str(hung.failed_checks[0].failure.problem)
    assert slow.failed_checks[0].failure.exception == "ZeroDivisionError"


def test_easier_public_rows_have_a_bound_of_their_own():
    ladder = Ladder("accuracy", True, (Rung("good", 0.8, 1, estimate_at=0.9),))
    assert [ladder.for_rows(held_out).height(0.85) for held_out in (True, False)] == [1, 0]
