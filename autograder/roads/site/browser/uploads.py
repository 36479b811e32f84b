"""Finding a student's work in what they open: Python files, a submission, or a zipped folder."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from msgspec import Struct

from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.course.course import TOPIC_FOLDER
from autograder.course.stubs import is_unedited
from autograder.course.topic import Topic
from autograder.course.topic_files import COURSE_FILES
from autograder.source.text import LINE_END, MAX_SOURCE_BYTES, decode

# Where a student's folder holds Python files that are not their current work.
OTHER_FOLDERS = {"solutions", "backups", "autograder", "site-packages", "__MACOSX"}
# What browsers and file managers add to the name of a second copy.
COPY_MARK = re.compile(r"( ?\(\d+\)| copy( \d+)?| - (Copy|副本)|-\d+)+$")
DECLARED_ENCODING = re.compile(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+")


class Upload(Struct):
    """A file from the student's machine."""

    name: str
    data: bytes


def work_in(uploads: Sequence[Upload], topics: Sequence[Topic]) -> dict[str, str]:
    """The text of each file that holds work, by its path in the course's folder."""
    found: dict[str, str] = {}
    for name, data in (file for upload in uploads for file in _python_files(upload)):
        if not (path := _place_of(name, topics)):
            continue
        text = _as_saved_here(decode(data, name.name).content)
        if not text.strip() or is_unedited(text):
            continue  # A blank file must not take the place of work.
        if found.setdefault(path, text) != text:
            why = message("There are two versions of {file}. Open just one.", file=name.name)
            raise CourseError(why)
    if not found:
        raise CourseError(
            message(
                "That holds no work. Open a .py file that you have written in, or a zip of them."
            )
        )
    return found


def _python_files(upload: Upload) -> Iterator[tuple[PurePosixPath, bytes]]:
    if not upload.name.lower().endswith(".zip"):
        yield PurePosixPath(upload.name), upload.data
        return
    try:
        with zipfile.ZipFile(io.BytesIO(upload.data)) as archive:
            for entry in archive.infolist():
                path = PurePosixPath(entry.filename.replace("\\", "/"))
                if path.suffix == ".py" and not any(map(_is_other_folder, path.parent.parts)):
                    with archive.open(entry) as file:
                        yield path, file.read(MAX_SOURCE_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        why = message("{file} cannot be unpacked: {why}", file=upload.name, why=error)
        raise CourseError(why) from None


def _is_other_folder(name: str) -> bool:
    return name in OTHER_FOLDERS or name.startswith(".")


def _place_of(file: PurePosixPath, topics: Sequence[Topic]) -> str | None:
    """Where a topic's file or a helper belongs. Anything else has no place."""
    module = COPY_MARK.sub("", file.stem)
    name, folder = f"{module}.py", file.parent.name
    if file.suffix != ".py" or not module.isidentifier() or name in COURSE_FILES:
        return None
    if topic := next((topic for topic in topics if topic.name == module), None):
        return f"{topic.place}/{name}"
    if TOPIC_FOLDER.fullmatch(folder):
        return f"assignments/{folder}/{name}"
    return f"assignments/{name}" if folder == "assignments" or len(file.parts) <= 2 else None


def _as_saved_here(text: str) -> str:
    """The editor has plain line ends, and its files are always saved as UTF-8."""
    return DECLARED_ENCODING.sub(r"\g<1>utf-8", LINE_END.sub("\n", text))
