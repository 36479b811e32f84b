"""Packing what is to be handed in."""

import zipfile
from collections.abc import Sequence
from pathlib import Path

from autograder.common.errors import CourseError
from autograder.common.files import drafting
from autograder.common.messages import message
from autograder.course.own_files import is_topics
from autograder.course.topic import Topic
from autograder.course.topic_files import IMPORTED
from autograder.source.program import Program
from autograder.student.progress import read_work

LANGUAGE_FILE = "language.txt"


def pack_submission(
    topics: list[Topic],
    destination: Path,
    attachments: Sequence[Path] = (),
    chosen: str | None = None,
) -> dict[Topic, Program]:
    """Zip each file with work in it and all that those import. Return the former, by topic.

    `chosen` is the language that the student has chosen, in which they will get their feedback.
    """
    _check_attachments(attachments, destination)
    if destination.suffix != ".zip":
        raise CourseError(
            message(
                "The name of the submission must end in .zip, unlike {destination}.",
                destination=destination,
            )
        )
    present = {topic: read_work(topic) for topic in topics if topic.work_file.exists()}
    packed = {topic: work for topic, work in present.items() if work.written(topic.exercises)}
    if not packed:
        raise CourseError(
            message("There is nothing to hand in: no exercise is written. Is your file saved?")
        )
    with drafting(destination) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as out:
        for path, name in _names_in_zip(packed).items():
            out.writestr(name, path.read_bytes())
        for path in attachments:
            out.writestr(f"reports/{path.name}", path.read_bytes())
        if chosen:
            out.writestr(LANGUAGE_FILE, f"{chosen}\n")
    return packed


def _check_attachments(attachments: Sequence[Path], destination: Path) -> None:
    names = [path.name.lower() for path in attachments]
    for path in attachments:
        if not path.is_file() or path.resolve() == destination.resolve():
            raise CourseError(message("{path} is not a file that can be attached.", path=path))
        if names.count(path.name.lower()) > 1:
            raise CourseError(
                message("Two attachments are called {file}. Rename one of them.", file=path.name)
            )


def _names_in_zip(packed: dict[Topic, Program]) -> dict[Path, str]:
    """With imports the files keep their folders, since each topic may have its own helpers.py."""
    own = [topic.work_file for topic in packed]
    imported = [t.root / file.path for t, work in packed.items() for file in work.imported.values()]
    if not imported:
        return {path: path.name for path in own}
    carried = {path.parent for path in imported if is_topics(path) and path not in own}
    names = {path: path.relative_to(own[0].parents[1]).as_posix() for path in (*own, *imported)}
    return {p: f"{IMPORTED}/{name}" if p.parent in carried else name for p, name in names.items()}
