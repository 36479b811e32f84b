"""An nbgrader course that commit 3083d26 wrote, and what may run in it: `tox run -e nbgrader`."""

import base64
import csv
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from compatibility.kit import FOLDER, REFERENCE, sample
from support import edit, mlcourse, write

MARKS = {"student-01": "3", "student-02": "0.5"}
TRUST = "\nc.GuardedKernels.run_submissions = True\n"


@pytest.fixture
def school(tmp_path, monkeypatch):
    for variable in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(variable, str(tmp_path / "jupyter"))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    root = sample("nbgrader", tmp_path)
    with closing(sqlite3.connect(root / "gradebook.db")) as database:
        database.executescript((root / "gradebook.sql").read_text("utf-8"))
    return root


@pytest.fixture
def course(tmp_path):
    return sample("course", tmp_path)


def nbgrader(school, command, status=0):
    arguments = [sys.executable, "-m", "nbgrader", *command.split()]
    done = subprocess.run(arguments, cwd=school, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def exported(school, assignment="hw1"):
    nbgrader(school, f"export --assignment {assignment}")
    with (school / "grades.csv").open(encoding="utf-8", newline="") as file:
        return {row["student_id"]: row["score"] for row in csv.DictReader(file)}


def renew(school, course):
    assert mlcourse("nbgrader", school, "--assignment", "hw1", cwd=course).returncode == 0


def trust(school):
    write(school / "nbgrader_config.py", (school / "nbgrader_config.py").read_text() + TRUST)


def notebook_that_writes(path):
    source = f"open({str(path)!r}, 'w').close()"
    cell = {"cell_type": "code", "id": "a", "metadata": {}, "source": source, "outputs": []}
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [cell | {"execution_count": None}]
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5})


def test_its_marks_and_override_stand_and_are_given_again(school):
    assert exported(school) == MARKS
    shutil.copytree(school / "submitted/student-01", school / "submitted/student-03")
    nbgrader(school, "autograde hw1 --force")
    assert exported(school) == MARKS | {"student-03": "3"}


def test_marks_are_blank_from_a_change_of_checks_until_the_next_autograde(school, course):
    nbgrader(school, "autograde hw1 --force")
    edit(course / FOLDER / "README.md", "One outlier", "A single outlier")
    renew(school, course)
    assert exported(school) == MARKS
    edit((course / REFERENCE).with_name("test_hidden.py"), "(3, 10, 50)", "(3, 10, 60)")
    renew(school, course)
    assert exported(school) == dict.fromkeys(MARKS, "")
    nbgrader(school, "autograde hw1 --force")
    assert exported(school) == MARKS


def test_a_mark_from_nbgraders_own_executor_is_blank(school):
    (school / "nbgrader_config.json").rename(school / "away.json")
    nbgrader(school, "autograde hw1 --force --student student-01")
    (school / "away.json").rename(school / "nbgrader_config.json")
    assert exported(school) == MARKS | {"student-01": ""}


def test_a_time_in_an_unknown_zone_is_never_on_time(school):
    nbgrader(school, "db assignment add hw1 --duedate 2027-03-01T12:00:00")
    edit(school / "submitted/student-01/hw1/timestamp.txt", "UTC", "XYZ")
    assert exported(school) == MARKS | {"student-01": ""}


def test_an_instructors_own_assignment_is_refused_with_ways_on(school, tmp_path):
    write(school / "source/own/own.ipynb", notebook_that_writes(tmp_path / "unused"))
    write(school / "submitted/student-01/own/own.ipynb", notebook_that_writes(tmp_path / "ran"))
    nbgrader(school, "generate_assignment own")
    for wanted in ("own", "*"):
        refusal = nbgrader(school, f"autograde {wanted}", status=1)
        assert "--no-execute" in refusal
        assert TRUST.strip() in refusal
    nbgrader(school, "autograde own --no-execute")
    assert (school / "autograded/student-01/own/own.ipynb").exists()
    assert not (tmp_path / "ran").exists()
    trust(school)
    nbgrader(school, "autograde own --force")
    assert (tmp_path / "ran").exists()


def test_a_test_cell_that_never_ran_waits_for_a_mark(school):
    notebook = json.loads(notebook_that_writes("unused"))
    marks = {"grade": True, "solution": False, "locked": True, "task": False, "points": 2}
    notebook["cells"][0]["metadata"]["nbgrader"] = marks | {"grade_id": "t", "schema_version": 3}
    write(school / "source/own/own.ipynb", json.dumps(notebook))
    nbgrader(school, "generate_assignment own")
    shutil.copytree(school / "release/own", school / "submitted/student-01/own")
    nbgrader(school, "autograde own --no-execute")
    assert exported(school, "own")["student-01"] == ""


def test_without_confinement_it_names_nbgraders_own_way_on(school):
    refusal = """
from autograder.sandbox import confined
def refuse(*arguments, **options):
    raise confined.NoConfinement("this is a test")
confined.ConfinedWorkers.__init__ = refuse
"""
    write(school / "nbgrader_config.py", (school / "nbgrader_config.py").read_text() + refusal)
    assert "c.Marker.unconfined = True" in nbgrader(school, "autograde hw1 --force", status=1)


def test_validate_runs_no_submission(school, course, tmp_path):
    renew(school, course)
    submission = "submitted/student-01/hw1/middles.ipynb"
    write(school / submission, notebook_that_writes(tmp_path / "ran"))
    assert TRUST.strip() in nbgrader(school, f"validate {submission}", status=1)
    assert not (tmp_path / "ran").exists()
    assert "Success" in nbgrader(school, "validate source/hw1/middles.ipynb")
    trust(school)
    nbgrader(school, f"validate {submission}")
    assert (tmp_path / "ran").exists()


def test_a_figure_survives_generate_assignment(school, course):
    figure = write(course / FOLDER / "figures/line.png", b"\x89PNG\r\n\x1a\n")
    write(course / FOLDER / "README.md", "![A line](figures/line.png)")
    renew(school, course)
    nbgrader(school, "generate_assignment hw1 --force")
    lesson = json.loads((school / "release/hw1/middles.ipynb").read_bytes())["cells"][0]
    assert base64.b64decode(lesson["attachments"]["line.png"]["image/png"]) == figure.read_bytes()
