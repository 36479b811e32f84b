"""The regrade key changes with all that a mark can depend on, and not with what is only read."""

import ast
import shutil

import pytest
from support import write

from autograder.course import version
from autograder.course.course import BUNDLED, PACKAGE, Course

PACKAGES = sorted(path.parent.name for path in PACKAGE.glob("*/__init__.py"))
PUBLIC, SECRET = "assignments/04_linear_regression", "solutions/04_linear_regression"


@pytest.fixture
def engine(tmp_path, monkeypatch):
    """A copy of the engine, from which the key is worked out."""
    copy = tmp_path / "autograder"
    shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("__pycache__", "bundled"))
    monkeypatch.setattr(version, "PACKAGE", copy)
    return copy


def changes_key(course, path):
    def key():
        return version.checks_versions(found := Course(course.root), found.topics, confined=True)

    before = key()
    write(path, (path.read_bytes() if path.exists() else b"") + b"\n# Changed.\n")
    return key() != before


def test_every_part_of_the_engine_that_grading_can_reach_counts(course, engine):
    reached = {"classroom"}
    while more := {name for own in reached for name in imported_by(own)} - reached:
        reached |= more
    assert {"judge", "checks", "sandbox", "source", "course", "common", "variants"} <= reached
    assert not reached & set(version.WITHOUT_EFFECT)
    for package in reached:
        assert changes_key(course, engine / package / "__init__.py"), package
    for name in ("classroom/grading/grader.py", "judge/pytest.ini", "a_new_package/module.py"):
        assert changes_key(course, engine / name), name


def imported_by(package):
    """The packages of the engine that one of them imports, also inside a function."""
    modules = set()
    for path in (PACKAGE / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                modules |= {start + alias.name for alias in node.names}
    return {name.split(".")[1] for name in modules if name.startswith("autograder.")}


def test_no_name_without_effect_is_out_of_date():
    assert set(version.WITHOUT_EFFECT) <= {*PACKAGES, BUNDLED.name}


@pytest.mark.parametrize(
    "name",
    [
        f"{PUBLIC}/topic.toml",
        f"{PUBLIC}/test_public.py",
        f"{PUBLIC}/check_helpers.py",
        f"{SECRET}/test_hidden.py",
        f"{SECRET}/linear_regression.py",
        f"{SECRET}/mistakes.py",
        f"{SECRET}/alternatives.py",
        f"{SECRET}/an_authors_own_module.py",
        "datasets/penguins.csv",
    ],
)
def test_a_file_that_grading_reads_counts(course, name):
    assert changes_key(course, course.root / name)


def test_what_is_only_read_by_people_does_not_count(course, engine):
    public = ("README.md", "README.zh.md", "figures/line.png", "lab.py", "linear_regression.py")
    paths = [course.root / PUBLIC / name for name in public] + [course.root / SECRET / "figures.py"]
    paths += [engine / f"common/locales/zh/LC_MESSAGES/mlcourse.{kind}" for kind in ("po", "mo")]
    paths += [engine / name / "__init__.py" for name in version.WITHOUT_EFFECT]
    assert not [path for path in paths if changes_key(course, path)]
