"""Reading the student edition that `update` is given, as a folder or a zip."""

import zipfile
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.course.topic import BLANK_STUB
from autograder.student.edition.handout import Files
from autograder.student.workspace.folder import MANIFEST, SAFE_PATH, is_work_file, read_manifest

MAX_EDITION_BYTES = 200_000_000


def blank_of(work_file: str) -> str:
    """The path of the untouched stub that belongs to a student's file."""
    return f"{PurePosixPath(work_file).parent}/{BLANK_STUB}"


def read_edition(source: Path) -> Files:
    if source.is_dir():
        found = [source / MANIFEST, *source.glob(f"*/{MANIFEST}")]
        names = [path.relative_to(source).as_posix() for path in found if path.is_file()]
        return _listed_files(source, names, lambda name: (source / name).read_bytes())
    try:
        with zipfile.ZipFile(source) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_EDITION_BYTES:
                raise CourseError(
                    message(
                        "{source} unpacks to over {size} MB.",
                        source=source,
                        size=MAX_EDITION_BYTES // 10**6,
                    )
                )
            return _listed_files(source, archive.namelist(), archive.read)
    except (zipfile.BadZipFile, KeyError) as error:
        raise CourseError(
            message(
                "{source} is not a whole student edition: {error}",
                source=source,
                error=error.args[0],
            )
        ) from None


def _listed_files(source: Path, names: list[str], read: Callable[[str], bytes]) -> Files:
    """The files in the manifest, which may lie below a folder of the edition's own."""
    tops = [name.removesuffix(MANIFEST) for name in names if name.endswith(MANIFEST)]
    listed = read_manifest(read(tops[0] + MANIFEST)) if tops else {}
    if not listed:
        raise CourseError(
            message(
                "{source} is not a student edition: it has no readable {manifest}.",
                source=source,
                manifest=MANIFEST,
            )
        )
    if unsafe := [name for name in listed if not SAFE_PATH.fullmatch(name)]:
        raise CourseError(
            message(
                "{source} lists a file outside the course: {name}.",
                source=source,
                name=repr(unsafe[0]),
            )
        )
    # The copy may be somebody's solved one, so each stub is taken from its blank.
    return {n: read(tops[0] + (blank_of(n) if is_work_file(n) else n)) for n in listed}
