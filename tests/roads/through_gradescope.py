"""The zip in Gradescope's folder layout, from setup.sh on: `tox run -e gradescope`."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest
from roads.mishaps import as_bytes, magics, notebook_of
from support import TOPIC, copy_course, edit, linux_only, mlcourse, read_scores, solved, write

from autograder.authoring.made_up import work
from autograder.variants.catalogue import Catalogue

pytestmark = linux_only

# Unlike one in root's home, the system's Python is open to every user.
SYSTEM_PYTHON = Path("/usr/bin/python{}.{}".format(*sys.version_info))
as_root = pytest.mark.skipif(
    not SYSTEM_PYTHON.exists() or os.geteuid() != 0, reason="needs root, and the system's Python"
)
# Runs a command on a kernel that seems to have no Landlock.
WITHOUT_LANDLOCK = """
import errno, os, sys, pyseccomp as seccomp
calls = seccomp.SyscallFilter(seccomp.ALLOW)
calls.add_rule(seccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
calls.load()
os.execv(sys.argv[1], sys.argv[1:])
"""
KERNELS = [pytest.param(True, id="landlock"), pytest.param(False, id="no landlock", marks=as_root)]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    course = copy_course(root, settings="seed = 7\n[limits]\ncpu_seconds = 1")
    table = "[exercises.add_intercept]\n"
    edit(course.topics[0].folder / "topic.toml", table, f"{table}optional = true\n")
    return course


@pytest.fixture(scope="module")
def container(course):
    assert mlcourse("gradescope", "4", cwd=course.root).returncode == 0
    with tempfile.TemporaryDirectory() as folder:
        (root := Path(folder)).chmod(0o755)
        with zipfile.ZipFile(course.root / "linear_regression-gradescope.zip") as archive:
            archive.extractall(root / "source")
            mode = archive.getinfo("run_autograder").external_attr >> 16
        Path(shutil.copy(root / "source/run_autograder", root)).chmod(mode)
        write(root / "submission_metadata.json", "{}")
        env = {**os.environ, "AUTOGRADER_ROOT": folder, "PATH": f"{tools(root)}:/usr/bin:/bin"}
        subprocess.run(["bash", root / "source/setup.sh"], env=env, check=True)
        yield root


def tools(root):
    """Stand-ins for the image's programs, so that this machine's own are never changed."""
    python = f'#!/bin/sh\nexec "{sys.base_prefix}/bin/python3" "$@"\n'
    for name, script in {"apt-get": "#!/bin/sh\nexit 1\n", "python3": python}.items():
        write(root / "bin" / name, script).chmod(0o755)
    if SYSTEM_PYTHON.exists():
        (root / "bin" / SYSTEM_PYTHON.name).symlink_to(SYSTEM_PYTHON)
    return root / "bin"


def submit(root, name, content, landlock=True, script="run_autograder"):
    shutil.rmtree(root / "submission", ignore_errors=True)
    write(root / "submission" / name, content)
    prefix = [] if landlock else [sys.executable, "-c", WITHOUT_LANDLOCK]
    env = {"AUTOGRADER_ROOT": str(root), "PATH": "/usr/bin:/bin"}
    subprocess.run([*prefix, root / script], env=env, cwd=root, check=True)
    return json.loads((root / "results/results.json").read_bytes())


def visible(results):
    return [test for test in results["tests"] if test["visibility"] == "visible"]


@pytest.mark.parametrize("landlock", KERNELS)
def test_the_marks_are_those_of_grade(container, course, tmp_path, landlock):
    text = work(Catalogue(TOPIC), 5).text + "\ndef fit_outputs(X, Y):\n    while True: pass\n"
    write(tmp_path / "class/student-01/linear_regression.py", text)
    mlcourse("grade", tmp_path / "class", "--out", tmp_path / "marks", cwd=course.root)
    fair = {name: row for (_, name), row in read_scores(tmp_path / "marks").items()}
    magics(notebook := notebook_of(TOPIC, text), TOPIC)
    results = submit(container, "linear_regression.ipynb", as_bytes(notebook), landlock)
    marks = [test for test in results["tests"] if test["visibility"] == "after_published"]
    facts = {test["extra_data"]["exercise"]: test["extra_data"] for test in marks}
    assert {name: (own["status"], own["score"]) for name, own in facts.items()} == {
        name: (row["status"], float(row["score"])) for name, row in fair.items()
    }
    required = sum(float(row["score"]) for row in fair.values() if row["optional"] == "no")
    assert facts["add_intercept"]["score"] > 0
    assert results["score"] == pytest.approx(required)
    assert sum(test.get("score", 0) for test in marks) == pytest.approx(required)


def test_what_shows_at_once_does_not_depend_on_the_hidden_checks(container):
    hidden = container / f"source/solutions/{TOPIC.folder.name}/test_hidden.py"
    text = solved("add_intercept", predict="return X @ w[1:]")
    before = submit(container, "linear_regression.py", text)
    original = hidden.read_bytes()
    try:
        write(hidden, "broken(")
        after = submit(container, "linear_regression.py", text)
    finally:
        write(hidden, original)
    assert visible(before) == visible(after)
    assert not any("score" in test for test in visible(before))
    assert "NOT GRADED" in after["output"]
    assert "NOT GRADED" not in before["output"]


@pytest.mark.parametrize("landlock", KERNELS)
def test_students_code_is_kept_out_of_source_and_results(container, landlock):
    tries = [
        (f"{container}/source/solutions/{TOPIC.folder.name}/test_hidden.py", "r"),
        (f"{container}/source/course.toml", "r"),
        (f"{container}/results/results.json", "a"),
        (f"{container}/results/new.json", "w"),
        (f"{container}/runtime/venv/pyvenv.cfg", "a"),
    ]
    body = f"""import os, decimal
refused = 0
for path, mode in {tries}:
    try:
        open(path, mode).close()
    except PermissionError:
        refused += 1
open("scratch.txt", "w").close()
raise ValueError(f"refused {{refused}} as {{os.getuid()}}")"""
    results = submit(container, "linear_regression.py", solved(add_intercept=body), landlock)
    user = os.getuid() if landlock else 65534
    assert f"refused {len(tries)} as {user}" in visible(results)[0]["output"]


@as_root
def test_nothing_is_graded_where_a_worker_could_read_the_secrets(container):
    careless = (container / "run_autograder").read_text().replace("go-rwx", "go+rX")
    write(container / "careless", careless).chmod(0o755)
    results = submit(container, "linear_regression.py", TOPIC.solution, False, "careless")
    assert "NOT GRADED" in results["output"]
    assert results["tests"] == []


def test_unreadable_work_says_so_and_has_no_mark(container):
    results = submit(container, "linear_regression.ipynb", '{"cells": [')
    assert "NOT GRADED" in results["output"]
    assert "is not a notebook" in results["output"]
    assert not any("score" in test for test in results["tests"])


def test_running_out_of_time_leaves_a_result(container):
    seconds = (container / "source/seconds").read_text()
    try:
        write(container / "source/seconds", "0.01")
        results = submit(container, "linear_regression.py", TOPIC.solution)
    finally:
        write(container / "source/seconds", seconds)
    assert "NOT GRADED" in results["output"]
    assert results["extra_data"]["graded"] is False
