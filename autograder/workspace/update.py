"""Bringing a newer course into a workspace, keeping every line that the student wrote."""

import re
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath

from autograder.course.course import INSTALLED, Course
from autograder.course.topic import BLANK_STUB
from autograder.errors import CourseError
from autograder.export.handout import Files, handout
from autograder.source.text import Unreadable
from autograder.workspace.editing import Merge, Stub, WorkFile
from autograder.workspace.folder import MANIFEST, Folder, is_work_file, read_manifest

MAX_EDITION_BYTES = 200_000_000
# A path that stays inside the workspace on every system, and out of its git repository.
SAFE_PATH = re.compile(r"(?!.*(^|/)(\.\.?|(?i:\.git))(/|$))[\w.\-]+(/[\w.\-]+)*")
COURSE_FILES = ("assignments/", "datasets/", "docs/", "course.toml", "pytest.ini")


def update(course: Course, source: Path | None) -> Iterator[str]:
    """Update from a student edition or the installed package. Yields what to tell the student."""
    folder = Folder(course.root)
    if folder.read(MANIFEST) is None:
        raise CourseError(
            f"{course.root} is neither a workspace nor a student edition. Update a clone with git."
        )
    files = _read_edition(source) if source else _installed_files(course)
    if not (course.root / "autograder").is_dir():
        files = {name: data for name, data in files.items() if name.startswith(COURSE_FILES)}
    for name in filter(is_work_file, list(files)):
        yield from _update_work(folder, name, files)
    for name, data in files.items():
        if folder.is_edited(name, data):
            yield f"You had changed {name}. Your copy is kept as {folder.back_up(name)}."
    renewed = sum(not folder.holds(name, data) for name, data in files.items())
    # The blank stubs go last: until they do, an interrupted update can simply be run again.
    folder.write(files)
    yield f"Renewed {renewed} of the course's files." if renewed else "Everything is up to date."


def _update_work(folder: Folder, name: str, files: Files) -> Iterator[str]:
    """Merge into an edited file, and take it out of `files`."""
    blank = _blank_of(name)
    new, old, module = files[name], folder.read(blank), PurePosixPath(name).stem
    if not folder.is_edited(name, new):
        if old is None:
            yield f"{module} is a new topic."
        return
    del files[name]
    try:
        work = WorkFile(folder.root / name)
        merge = Merge(work.text, _stub(old or b""), _stub(new))
        merge.run()
    except Unreadable as error:
        del files[blank]
        yield f"{module} was left as it is. {error}"
        return
    if merge.text != work.text:
        folder.back_up(name)
        work.save(merge.text)
    yield from (f"{module}.{news}" for news in merge.news)


def _blank_of(work_file: str) -> str:
    return f"{PurePosixPath(work_file).parent}/{BLANK_STUB}"


def _stub(data: bytes) -> Stub:
    return Stub(data.decode().replace("\r\n", "\n"))


def _installed_files(course: Course) -> Files:
    installed = Course(INSTALLED)
    if course.root == INSTALLED or any(topic.secret is None for topic in course.topics):
        raise CourseError("Name the newer student edition: mlcourse update FOLDER_OR_ZIP")
    return handout(installed, installed.topics, stand_alone=not installed.is_installed_in_full)


def _read_edition(source: Path) -> Files:
    if source.is_dir():
        found = [source / MANIFEST, *source.glob(f"*/{MANIFEST}")]
        names = [path.relative_to(source).as_posix() for path in found if path.is_file()]
        return _listed_files(source, names, lambda name: (source / name).read_bytes())
    try:
        with zipfile.ZipFile(source) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_EDITION_BYTES:
                raise CourseError(f"{source} unpacks to over {MAX_EDITION_BYTES // 10**6} MB.")
            return _listed_files(source, archive.namelist(), archive.read)
    except (zipfile.BadZipFile, KeyError) as error:
        raise CourseError(f"{source} is not a whole student edition: {error.args[0]}") from None


def _listed_files(source: Path, names: list[str], read: Callable[[str], bytes]) -> Files:
    tops = [name.removesuffix(MANIFEST) for name in names if name.endswith(MANIFEST)]
    listed = read_manifest(read(tops[0] + MANIFEST)) if tops else {}
    if not listed:
        raise CourseError(f"{source} is not a student edition: it has no readable {MANIFEST}.")
    if unsafe := [name for name in listed if not SAFE_PATH.fullmatch(name)]:
        raise CourseError(f"{source} lists a file outside the course: {unsafe[0]!r}.")
    # The copy may be somebody's solved one, so each stub is taken from its blank.
    return {n: read(tops[0] + (_blank_of(n) if is_work_file(n) else n)) for n in listed}
