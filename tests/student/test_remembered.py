"""Progress is checked again when anything that it depends on has changed, and only then."""

import shutil
import sys

import numpy as np
import pytest
from support import TOPIC, edit, mlcourse, solved, write

from autograder.common.results import CheckResult, ExerciseResult, Failure
from autograder.course import version
from autograder.course.course import PACKAGE, Course
from autograder.judge.judge import Judge
from autograder.student.progress import WorkChecker

PASSED = ExerciseResult(TOPIC.name, "add_intercept", "passed", 1, 1)
FOLDER = TOPIC.place
RECORD = f".mlcourse/results/{TOPIC.name}"


@pytest.fixture
def is_checked(edition, monkeypatch):
    """Shows the progress as a new command would, and says whether the judge was asked."""
    write(edition.topics[0].work_file, f"import helper, later\n{TOPIC.stub}")
    write(edition.root / "assignments/helper.py", "import deeper")
    write(edition.root / "assignments/deeper.py", "")

    def is_checked(result=PASSED, checker=None, recall=True):
        asked = []
        monkeypatch.setattr(Judge, "check", lambda *_: asked.append(True) or [result])
        checker = checker or WorkChecker(Course(edition.root), workers=None)
        assert checker.check_all(recall)[0].results == [result]
        return bool(asked)

    return is_checked


def append(path, text="\n# Changed.\n"):
    write(path, (path.read_bytes() if path.exists() else b"") + text.encode())


def test_a_change_to_any_file_that_counts_is_noticed(edition, is_checked):
    assert is_checked()
    for name in [
        f"{FOLDER}/{TOPIC.name}.py",
        "assignments/helper.py",
        "assignments/deeper.py",
        "assignments/later.py",  # It was not there before.
        f"{FOLDER}/helper.py",  # It takes the place of the other helper.
        f"{FOLDER}/test_public.py",
        f"{FOLDER}/check_helpers.py",
        f"{FOLDER}/topic.toml",
        f"{FOLDER}/.mlcourse/stub.txt",
        f"{FOLDER}/.mlcourse/mistakes.msgpack",
        "datasets/new.csv",
    ]:
        assert not is_checked(), name
        append(edition.root / name)
        assert is_checked(), name
    (edition.root / FOLDER / "helper.py").unlink()
    assert is_checked()
    append(edition.root / FOLDER / "README.md")
    assert not is_checked()


def test_a_change_of_engine_limit_python_or_numpy_is_noticed(edition, is_checked, monkeypatch):
    engine = shutil.copytree(PACKAGE / "judge", edition.root / "engine/judge")
    monkeypatch.setattr(version, "PACKAGE", engine.parent)
    assert is_checked()
    append(engine / "scoring.py")
    assert is_checked()
    write(edition.root / "course.toml", "[limits]\ncpu_seconds = 7")
    assert is_checked()
    monkeypatch.setattr(sys, "version", "3.99.0")
    assert is_checked()
    monkeypatch.setattr(np, "__version__", "9.0.0")
    assert is_checked()


def test_a_process_that_outlives_an_update_vouches_only_for_what_it_loaded(edition, is_checked):
    watching = WorkChecker(Course(edition.root), workers=None)
    assert is_checked(checker=watching)
    append(edition.root / FOLDER / "test_public.py")
    assert is_checked(checker=watching, recall=False)
    assert is_checked()


def failing(status, exception=""):
    check = CheckResult("Works.", failure=Failure(status, exception=exception))
    return ExerciseResult(TOPIC.name, "add_intercept", status, 0, 1, checks=[check])


@pytest.mark.parametrize(
    "result",
    [
        failing("timeout"),
        failing("error"),
        failing("error", "Stopped"),
        failing("error", "MemoryError"),
        ExerciseResult(TOPIC.name, "add_intercept", "ungraded", None, 1),
    ],
)
def test_what_the_machine_may_have_caused_is_not_remembered(is_checked, result):
    assert is_checked()
    assert is_checked(result, recall=False)
    assert is_checked(result)


@pytest.mark.parametrize("result", [failing("failed"), failing("error", "TypeError")])
def test_an_ordinary_failure_is_remembered(is_checked, result):
    assert is_checked(result)
    assert not is_checked(result)


@pytest.mark.parametrize("damage", [b"", b"[1]", b'{"digest": "\xff'])
def test_a_damaged_record_is_ignored(edition, is_checked, damage):
    write(edition.root / RECORD, damage)
    assert is_checked()
    assert not is_checked()


def test_a_recalled_failure_reads_as_it_did_and_other_kinds_of_check_are_run_afresh(course):
    write(course.topics[0].work_file, solved(add_intercept="return X"))
    first = mlcourse("check", cwd=course.root).stdout
    assert mlcourse("check", cwd=course.root).stdout == first
    for arguments in (["--hidden"], ["--github"], [TOPIC.name]):
        edit(course.root / RECORD, "has shape", "was recalled with shape")
        assert "was recalled" in mlcourse("check", cwd=course.root).stdout
        assert "was recalled" not in mlcourse("check", *arguments, cwd=course.root).stdout
        mlcourse("check", TOPIC.name, cwd=course.root)
