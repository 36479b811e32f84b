"""The files that students get. They are chosen by name, so nothing else can slip in."""

import json
from contextlib import closing

import msgspec
import tomlkit

from autograder.course.course import INSTALLED, Course
from autograder.course.topic import BLANK_STUB, PUBLIC_SHARES, RECORDED_MISTAKES, Topic
from autograder.diagnosis.doctor import Doctor
from autograder.judge.examiner import Examiner
from autograder.parallel import run_all
from autograder.sandbox.plain import PlainWorkers

Files = dict[str, bytes]  # By path from the top of the student's folder, with forward slashes.

PUBLIC_FILES = ("README.md", "topic.toml", "test_public.py", "lab.py")
MANUAL = "docs/students.md"
PYTEST_INI = b"[pytest]\naddopts = --import-mode=importlib\n"


def handout(course: Course, topics: list[Topic], stand_alone: bool) -> Files:
    """With `stand_alone`, add what checking would otherwise read from the solutions."""
    files = {"course.toml": _public_settings(course), "pytest.ini": PYTEST_INI}
    for source in (INSTALLED, course.root):
        if (source / MANUAL).is_file():
            files[MANUAL] = (source / MANUAL).read_bytes()
    for path in (*course.root.glob("datasets/*.csv"), *course.root.glob("datasets/README.md")):
        files[f"datasets/{path.name}"] = path.read_bytes()
    for topic in topics:
        own = {name: (topic.folder / name).read_bytes() for name in PUBLIC_FILES}
        own[topic.work_file.name] = own[BLANK_STUB] = topic.stub.encode()
        files |= _in_folder(topic, own)
    if stand_alone:
        examiners = [Examiner(Topic(t.folder, t.secret), course.settings.limits) for t in topics]
        for examiner, recorded in run_all(_record, examiners):
            files |= _in_folder(examiner.topic, recorded)
    return dict(sorted(files.items()))


def _in_folder(topic: Topic, files: Files) -> Files:
    return {f"assignments/{topic.folder.name}/{name}": data for name, data in files.items()}


def _public_settings(course: Course) -> bytes:
    """Neither the seed nor anything about a student."""
    settings = course.settings
    public = {"format": settings.format, "title": settings.title, "limits": settings.limits}
    return tomlkit.dumps(msgspec.to_builtins(public)).encode()


def _record(examiner: Examiner) -> Files:
    with closing(PlainWorkers(reuse=True)) as workers:
        return {
            RECORDED_MISTAKES: Doctor(examiner, workers).recording(),
            PUBLIC_SHARES: json.dumps(examiner.public_shares, indent=1).encode(),
        }
