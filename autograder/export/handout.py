"""The files that students get. They are chosen by name, so nothing else can slip in."""

import ast
import json
import re
from contextlib import closing
from datetime import datetime
from functools import partial

import msgspec
import tomlkit

from autograder.checks.plugin import is_group_of
from autograder.course.assignments import Assignment
from autograder.course.course import INSTALLED, Course
from autograder.course.settings import Limits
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
    earlier = course.earlier_points()
    # Students keep what earlier assignments gave them of the same topic.
    topics = [
        t.narrowed(earlier.get(t.whole, {}) | dict(t.assigned)) if t.assigned else t for t in topics
    ]
    for topic in topics:
        own = {name: (topic.folder / name).read_bytes() for name in PUBLIC_FILES}
        if topic.assigned:
            own |= {
                "topic.toml": _assigned_settings(topic),
                "test_public.py": assigned_checks(topic),
            }
        own[topic.work_file.name] = own[BLANK_STUB] = topic.stub.encode()
        files |= _in_folder(topic, own)
    if stand_alone:
        for topic, recorded in run_all(partial(_record, course.settings.limits), topics):
            files |= _in_folder(topic, recorded)
    return dict(sorted(files.items()))


def _in_folder(topic: Topic, files: Files) -> Files:
    return {f"assignments/{topic.folder.name}/{name}": data for name, data in files.items()}


def _public_settings(course: Course) -> bytes:
    """Neither the seed, nor anybody's extension, nor the assignments still to come."""
    settings, current = course.settings, course.assignment_name
    public = {"format": settings.format, "title": settings.title, "limits": settings.limits}
    if names := [*course.earlier_assignments, current] if current else list(course.assignments):
        public["assignments"] = {name: _public_assignment(course, name) for name in names}
    return tomlkit.dumps(msgspec.to_builtins(public, builtin_types=[datetime])).encode()


def _public_assignment(course: Course, name: str) -> Assignment:
    """With each exercise spelt out, since a released topic.toml marks none as optional."""
    points = {
        f"{topic.name}.{exercise}": value
        for topic, own in course.points_of(name).items()
        for exercise, value in own.items()
    }
    assignment = course.assignments[name]
    return Assignment((), tuple(points), points, assignment.due, assignment.late)


def _assigned_settings(topic: Topic) -> bytes:
    settings = msgspec.to_builtins(topic.settings) | {"exercises": {}}
    for name, exercise in topic.exercises.items():
        table = topic.settings.exercises[name] | {"points": exercise.points, "optional": False}
        table["needs"] = [need for need in topic.prerequisites(name) if need in topic.exercises]
        settings["exercises"][name] = table
    return tomlkit.dumps(settings).encode()


def assigned_checks(topic: Topic) -> bytes:
    """test_public.py without the classes of the exercises that are not assigned."""
    text = (topic.folder / "test_public.py").read_text(encoding="utf-8-sig")
    lines, others = text.split("\n"), topic.whole.exercises.keys() - topic.exercises.keys()
    for node in reversed(ast.parse(text).body):
        if isinstance(node, ast.ClassDef) and any(is_group_of(node.name, n) for n in others):
            first = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
            del lines[first - 1 : node.end_lineno]
    return re.sub(r"\n{4,}", "\n\n\n", "\n".join(lines)).rstrip().encode() + b"\n"


def _record(limits: Limits, topic: Topic) -> Files:
    examiner = Examiner(topic.whole, limits)
    shares = {name: examiner.public_shares[name] for name in topic.exercises}
    with closing(PlainWorkers(reuse=True)) as workers:
        recording = Doctor(examiner, workers).recording(topic.exercises)
    return {RECORDED_MISTAKES: recording, PUBLIC_SHARES: json.dumps(shares, indent=1).encode()}
