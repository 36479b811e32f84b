"""Grading every submission."""

import json
import secrets
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from autograder.course.course import Course
from autograder.course.topic import Topic
from autograder.errors import CourseError
from autograder.files import write_atomically
from autograder.grading.bench import Setup, bench_for
from autograder.grading.choice import choose_work, is_edited
from autograder.grading.submissions import Submission, find_submissions
from autograder.parallel import run_all
from autograder.report.scores import write_scores
from autograder.results import ExerciseResult
from autograder.source.text import Unreadable


def grade_class(
    course: Course,
    folder: Path,
    out: Path,
    names: Sequence[str] | None,
    jobs: int | None,
    confined: bool,
) -> dict[str, list[ExerciseResult]]:
    submissions = find_submissions(folder)
    topics = course.choose(names)
    if not names:
        topics = [topic for topic in topics if any(_worked_on(s, topic) for s in submissions)]
    if not topics:
        raise CourseError(f"Nobody in {folder} has worked on any topic.")
    for topic in topics:
        topic.secret_file("test_hidden.py")
    setup = Setup(course.root, _seed(course, out), confined, (folder.resolve(), out.resolve()))
    work = partial(grade_submission, setup, [topic.name for topic in topics])
    marks = {found.student: results for found, results in run_all(work, submissions, jobs)}
    write_scores(out / "scores.csv", marks)
    return marks


def grade_submission(
    setup: Setup, topics: list[str], submission: Submission
) -> list[ExerciseResult]:
    """The unit of work."""
    bench, results = bench_for(setup), []
    for topic in topics:
        try:
            if program := choose_work(submission.folder, bench.course.topic(topic)):
                results += bench.grade(topic, program)
            else:
                results += bench.without_grading(topic, "missing", f"There is no {topic}.py.")
        except CourseError as error:
            results += bench.without_grading(topic, "ungraded", str(error))
    return results


def _worked_on(submission: Submission, topic: Topic) -> bool:
    try:
        program = choose_work(submission.folder, topic)
    except Unreadable:
        return True
    return program is not None and is_edited(program, topic)


def _seed(course: Course, out: Path) -> int:
    """The course's own seed, else one that is drawn once and stored with the results."""
    if course.settings.seed is not None:
        return course.settings.seed
    if not (stored := out / "run.json").exists():
        write_atomically(stored, json.dumps({"format": 1, "seed": secrets.randbits(63)}))
    return int(json.loads(stored.read_bytes())["seed"])
