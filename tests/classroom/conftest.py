import sys
from dataclasses import replace

import pytest
from classroom.kit import SETTINGS
from support import copy_course, in_this_process

from autograder.classroom.grading.grader import grader_for


@pytest.fixture(scope="session")
def hw1(tmp_path_factory):
    """A course that no test changes, so that one bench serves them all."""
    return copy_course(tmp_path_factory.mktemp("hw1"), settings=f"seed = 7\n{SETTINGS}")


@pytest.fixture
def command(monkeypatch, tmp_path):
    """Run mlcourse in this process, in the test's folder."""

    def shared(setup):
        confined = sys.platform == "linux"
        return grader_for(replace(setup, private=(), shared=None, confined=confined))

    for module in ("run", "submission"):
        monkeypatch.setattr(f"autograder.classroom.grading.{module}.grader_for", shared)
    monkeypatch.chdir(tmp_path)
    return in_this_process


@pytest.fixture
def grade(command, hw1):
    """Grade hw1 into marks/."""
    fixed = ["--out", "marks", "--assignment", "hw1", "--jobs", 1]

    def run(source, *options, course=hw1):
        return command("grade", source, *fixed, "--course", course.root, *options)

    return run


@pytest.fixture
def out(tmp_path):
    return tmp_path / "marks"
