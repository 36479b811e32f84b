"""The syllabus and the example term say what the topics hold."""

import shutil

import pytest
from oracles import COURSE, ROOT
from support import write

from autograder.course.assignments import left_out
from autograder.course.course import Course


def syllabus_row(topic):
    settings, exercises = topic.settings, topic.exercises.values()
    required = [exercise for exercise in exercises if not exercise.optional]
    cells = [
        topic.number,
        f"[{settings.title}](../assignments/{topic.folder.name}/README.md)",
        topic.catalogue("zh").translate(settings.title),
        f"`{topic.name}`",
        ", ".join(COURSE.topic(name).number for name in settings.after) or "–",
        settings.chapter or "–",
        len(required),
        len(exercises) - len(required),
        topic.reading_minutes + sum(exercise.minutes for exercise in required),
    ]
    return f"| {' | '.join(map(str, cells))} |"


def test_the_syllabus_has_a_true_row_for_each_topic():
    lines = (ROOT / "docs/syllabus.md").read_text(encoding="utf-8").splitlines()
    rows = [line for line in lines if "](../assignments/" in line]
    assert rows == [syllabus_row(topic) for topic in COURSE.topics]


@pytest.fixture
def term(tmp_path):
    shutil.copy(ROOT / "examples/course.toml", tmp_path)
    for topic in COURSE.topics:
        folder = tmp_path / "assignments" / topic.folder.name
        write(folder / "topic.toml", (topic.folder / "topic.toml").read_bytes())
    return Course(tmp_path)


def test_the_example_term_leaves_out_no_prerequisite(term):
    assert len(term.assignments) == 16
    for name in term.assignments:
        earlier = term.narrowed(name).earlier_points()
        assert list(left_out(term.points_of(name), earlier, term.topics)) == []


def test_no_week_of_the_example_term_takes_over_six_hours(term):
    read = set()
    for name in term.assignments:
        topics = term.narrowed(name).topics
        reading = sum(COURSE.topic(t.name).reading_minutes for t in topics if t.name not in read)
        solving = sum(exercise.minutes for t in topics for exercise in t.exercises.values())
        assert 180 <= reading + solving <= 360, name
        read.update(topic.name for topic in topics)
