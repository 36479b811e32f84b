"""pyproject.toml cannot read the table of a topic's files, so it is compared with it."""

import re
import tomllib
from fnmatch import fnmatchcase

from oracles import COURSE, ROOT

from autograder.course.topic_files import PUBLIC_FILES, TOPIC_FILES

TOOLS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]
TARGETS = TOOLS["hatch"]["build"]["targets"]
PUBLIC = {f"/assignments/*/{file.pattern}" for file in PUBLIC_FILES}
PUBLIC_CODE = {pattern for pattern in PUBLIC if pattern.endswith(".py")}


def test_the_wheel_takes_just_the_public_files_from_assignments():
    assert {path for path in TARGETS["wheel"]["include"] if "assignments" in path} == PUBLIC


def test_the_sdist_takes_no_other_code_from_assignments():
    everything, *exceptions = TARGETS["sdist"]["exclude"]
    assert everything == "/assignments/*/*.py"
    assert set(exceptions) == {f"!{pattern}" for pattern in PUBLIC_CODE}


def ruff_skips(path):
    for pattern in TOOLS["ruff"]["extend-exclude"]:
        head, choices, tail = re.fullmatch(r"([^{]*)\{?([^}]*)\}?(.*)", pattern).groups()
        if any(fnmatchcase(path, head + choice + tail) for choice in choices.split(",")):
            return True
    return False


def test_ruff_reads_the_public_code_and_no_stub():
    for topic in COURSE.topics:
        assert ruff_skips(f"{topic.place}/{topic.work_file.name}")
        for pattern in PUBLIC_CODE:
            assert not ruff_skips(pattern.replace("/assignments/*", topic.place))


def test_the_table_lists_every_file_of_every_topic():
    for topic in COURSE.topics:
        folders = (topic.folder, topic.secret)
        kinds = ("*.py", "*.md", "*.toml", "*.png", "*.npz", "*.mo")
        present = {path for folder in folders for kind in kinds for path in folder.rglob(kind)}
        assert present == {*topic.paths(TOPIC_FILES), topic.work_file}
