"""The zip to upload: the engine, a snapshot of the course, and Gradescope's two scripts."""

import io
import math
import sys
import zipfile
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from autograder.common.files import write_atomically
from autograder.course.course import Course
from autograder.course.topic import Topic
from autograder.roads.gradescope.results import results_json
from autograder.roads.snapshot import in_language_of, snapshot
from autograder.sandbox.patience import SHORT_WAITS_SECONDS
from autograder.student.edition.edition import engine_files, requirements

SCRIPTS = ("setup.sh", "run_autograder")
# At its own time limit Gradescope discards the result, so the grader stops a little before.
MARGIN_SECONDS = 45
CPU_SHARE = 0.5  # Of one core, in Gradescope's smallest container.
# A project's slow answer is not stopped at its first check: it may use most of the limit in each.
LADDER_RUNS = 4


def write_bundle(course: Course, topics: list[Topic], minutes: int, destination: Path) -> None:
    files = engine_files() | snapshot(course, topics, _earlier_settings(destination))
    # The same Python and NumPy as here, so that the marks are those of `mlcourse grade`.
    needed = [*requirements(), f"numpy=={metadata.version('numpy')}"]
    with in_language_of(course):
        unfinished = results_json([], None)
    files |= {
        "python-version": f"{sys.version_info.major}.{sys.version_info.minor}".encode(),
        "requirements.txt": "\n".join(needed).encode(),
        "seconds": str(60 * minutes - MARGIN_SECONDS).encode(),
        "unfinished.json": unfinished.encode(),
    }
    for name in SCRIPTS:  # Git on Windows may have changed their line ends.
        files[name] = Path(__file__).with_name(name).read_bytes().replace(b"\r\n", b"\n")
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, or the modes would not count.
            entry.external_attr = (0o100755 if name in SCRIPTS else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    write_atomically(destination, content.getvalue())


def minutes_if_all_hang(course: Course, topics: list[Topic]) -> int:
    """An exercise that builds on another is tried twice, and each try waits for the limit."""
    limits = course.settings.limits
    bounded = unbounded = 0.0
    for exercise in (exercise for topic in topics for exercise in topic.exercises.values()):
        limit = exercise.cpu_seconds or limits.cpu_seconds
        wait = (2 if exercise.needs else 1) * (LADDER_RUNS if exercise.ladder else 1) * limit
        if exercise.ladder or limit > limits.cpu_seconds:
            unbounded += wait
        else:
            bounded += wait
    # The short waits are doubled, since the work is graded twice.
    patience = course.settings.hang_seconds + limits.cpu_seconds + 2 * SHORT_WAITS_SECONDS
    seconds = (min(bounded, patience) + unbounded) / CPU_SHARE
    return math.ceil((seconds + 2 * MARGIN_SECONDS) / 60)


def _earlier_settings(destination: Path) -> bytes | None:
    with suppress(OSError, KeyError, zipfile.BadZipFile), zipfile.ZipFile(destination) as archive:
        return archive.read("course.toml")
    return None
