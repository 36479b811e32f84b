"""What the tests of the engine share."""

import csv
import io
import os
import shutil
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest
from oracles import COURSE, ROOT

from autograder.cli import main
from autograder.common.messages import in_language, language
from autograder.course.course import Course
from autograder.course.data import is_named_in
from autograder.source.program import Program

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")

TOPIC = COURSE.topic("linear_regression")


def mlcourse(*arguments, cwd=".", env=None):
    """Run the command as a user would. No input may ever show a traceback of ours.

    Starting Python takes longer than most commands do, so one gets its own process only for a
    reason: an edition brings its own engine, and `grade` keeps its workers until the process ends.
    """
    if env or "grade" in arguments or Path(cwd, "autograder").is_dir():
        return in_a_new_process(*arguments, cwd=cwd, env=env)
    return in_this_process(*arguments, cwd=cwd)


def in_this_process(*arguments, cwd="."):
    out, err = io.StringIO(), io.StringIO()
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(out), redirect_stderr(err):
        patch.chdir(cwd)
        patch.setattr(sys, "argv", ["mlcourse", *map(str, arguments)])
        with in_language(language()), pytest.raises(SystemExit) as end:  # It sets its own.
            main()
    return subprocess.CompletedProcess(arguments, end.value.code, out.getvalue(), err.getvalue())


def in_a_new_process(*arguments, cwd=".", env=None):
    done = subprocess.run(
        [sys.executable, "-m", "autograder", *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def copy_course(root, topics=("linear_regression",), settings=""):
    """An instructor's repository with only these topics and their archives, and blank stubs."""
    root.mkdir(parents=True, exist_ok=True)
    (root / "course.toml").write_text(f"format = 1\n{settings}\n", encoding="utf-8")
    for topic in map(COURSE.topic, topics):
        for folder in (topic.folder, topic.secret):
            copy = root / folder.relative_to(ROOT)
            shutil.copytree(folder, copy, ignore=shutil.ignore_patterns("__pycache__"))
        (root / topic.work_file.relative_to(ROOT)).write_bytes(topic.stub.encode())
    code = {str(path): path.read_bytes() for path in root.glob("*/*/*.py")}
    unused = [path.name for path in ROOT.glob("datasets/*.npz") if not is_named_in(code, path)]
    shutil.copytree(ROOT / "datasets", root / "datasets", ignore=shutil.ignore_patterns(*unused))
    return Course(root)


def solved(*names, topic=TOPIC, **bodies):
    """The stub with some exercises solved by the reference, and others given a body."""
    text, stub, solution = topic.stub, Program(topic.stub), Program(topic.solution)
    for name in names:
        text = text.replace(stub.text_of(name), solution.text_of(name))
    for name, body in bodies.items():
        blank = stub.text_of(name)
        code = "\n".join(f"    {line}" for line in body.split("\n"))
        text = text.replace(blank, blank[: blank.index("    # TODO")] + code)
    return text


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_bytes(text.replace(old, new).encode())


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read_scores(out):
    """The rows of scores.csv by student and exercise."""
    with (out / "scores.csv").open(encoding="utf-8-sig", newline="") as file:
        return {(row["student"], row["exercise"]): row for row in csv.DictReader(file)}
