"""The folder of results: reading and writing its files, one command at a time."""

import hashlib
import re
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import msgspec
from filelock import FileLock, Timeout

from autograder.classroom.storage.formats import (
    FORMAT,
    READABLE_FORMATS,
    Adjustment,
    Adjustments,
    GradingRun,
    Published,
    Record,
    RosterOptions,
    Settlements,
    Stored,
)
from autograder.common.errors import CourseError
from autograder.common.files import is_draft, write_atomically
from autograder.common.messages import message

FILE_NAMES: dict[type[Stored], str] = {
    GradingRun: "run.json",
    Adjustments: "adjustments.json",
    Settlements: "settled.json",
    Published: "published.json",
}
RESERVED_ON_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")

Kind = TypeVar("Kind", bound=Stored)


class Damaged(CourseError):
    """A stored file that does not parse."""


@dataclass(frozen=True)
class Store:
    """One folder of results. Whoever writes to it must hold `locked`."""

    folder: Path

    @contextmanager
    def locked(self, before_waiting: Callable[[], None]) -> Iterator[None]:
        """Shut every other command out, and clear away the drafts of one that was killed."""
        lock = FileLock(self.folder / ".lock")
        with self._writing():
            self.folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            before_waiting()
            lock.acquire()
        try:
            for draft in filter(is_draft, list(self.folder.rglob(".*.tmp"))):
                draft.unlink()
            yield
        finally:
            lock.release()

    @property
    def shared(self) -> Path:
        """Where the processes of one `grade` leave work for each other."""
        return self.folder / ".shared"

    @contextmanager
    def sharing(self) -> Iterator[None]:
        """Nothing in `shared` outlasts this block, or is left from a command that was killed."""
        if self.shared.exists():
            shutil.rmtree(self.shared)
        try:
            yield
        finally:
            shutil.rmtree(self.shared, ignore_errors=True)

    def path_of(self, kind: type[Stored]) -> Path:
        return self.folder / FILE_NAMES[kind]

    def record_file(self, submission: str) -> Path:
        return self.folder / "results" / f"{file_name(submission)}.json"

    def documents_folder(self, submission: str) -> Path:
        return self.folder / "marking" / "files" / file_name(submission)

    def roster_file(self, options: RosterOptions) -> Path:
        return self.folder / "results" / "roster" / Path(options.file).name

    def run(self) -> GradingRun | None:
        return _load(self.path_of(GradingRun), GradingRun)

    def require_results(self) -> None:
        if not self.path_of(GradingRun).is_file():
            raise CourseError(
                message("{folder} holds no results. Name the --out of `grade`.", folder=self.folder)
            )

    def finished_run(self) -> GradingRun:
        self.require_results()
        run = self.run()
        if not (run and run.finished):
            raise CourseError(
                message(
                    "Grading into {folder} did not finish. Run `grade` again.", folder=self.folder
                )
            )
        return run

    def record(self, submission: str) -> Record:
        path = self.record_file(submission)
        if (record := _load(path, Record)) is None:
            raise Damaged(message("{path} is gone. Run `grade` again.", path=path))
        return record

    def adjustments(self) -> list[Adjustment]:
        return (_load(self.path_of(Adjustments), Adjustments) or Adjustments()).adjustments

    def settlements(self) -> Settlements:
        return _load(self.path_of(Settlements), Settlements) or Settlements()

    def published(self) -> Published:
        try:
            return _load(self.path_of(Published), Published) or Published()
        except Damaged:
            return Published()

    def save(self, value: Stored) -> None:
        data = msgspec.json.encode(value)
        if isinstance(value, Record):
            self.write(self.record_file(value.student), data)
        elif isinstance(value, Published):
            self.write(self.path_of(Published), data)
        else:  # These are small, and people may want to read them.
            self.write(self.path_of(type(value)), msgspec.json.format(data))

    def write(self, path: Path, data: bytes, keep_old: bool = False) -> None:
        """A file that would not change is left alone."""
        if path.is_file() and path.read_bytes() == data:
            return
        if keep_old:
            self.keep_copy(path)
        with self._writing():
            write_atomically(path, data)

    def keep_copy(self, path: Path) -> None:
        """Copy a file that is about to be replaced, if it exists, into `replaced`."""
        copy = self.replaced / path.relative_to(self.folder)
        if path.is_file() and not copy.exists():
            self.write(copy, path.read_bytes())

    @cached_property
    def replaced(self) -> Path:
        """This command's own folder for the files that it replaces."""
        path = self.folder / "replaced" / time.strftime("%Y-%m-%d-%H%M%S")
        while path.exists():
            path = path.with_name(f"{path.name}+")
        return path

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise CourseError(
                message(
                    "Cannot write to {folder}: {why}. The results so far are safe. Put that "
                    "right, and run the same command again.",
                    folder=self.folder,
                    why=error.strerror,
                )
            ) from None


def file_name(student: str) -> str:
    """The id, if it is safe as a file's name on every system. Else a safe one of its own."""
    safe = re.sub(r"[^\w.@ -]|^[-. ]|[. ]$", "_", student[:50])
    if student and safe == student and not RESERVED_ON_WINDOWS.fullmatch(safe):
        return safe
    return f"{safe.replace('.', '_')}-{sha256(student)[:8]}"


def sha256(content: str | bytes) -> str:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()


def code_hash(record: Record) -> str:
    """One hash for all the code of a submission. It is empty if there is none."""
    hashes = sorted(own.sha256 for work in record.works.values() for own in (work, *work.rivals))
    return sha256("".join(hashes)) if any(hashes) else ""


def _load(path: Path, kind: type[Kind]) -> Kind | None:
    try:
        data = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    try:
        if (found := msgspec.json.decode(data, type=Stored).format) not in READABLE_FORMATS:
            raise CourseError(
                message(
                    "{path} has format {found}, not {format}. Update mlcourse.",
                    path=path,
                    found=found,
                    format=FORMAT,
                )
            )
        return msgspec.structs.replace(msgspec.json.decode(data, type=kind), format=FORMAT)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Damaged(message("{path} is damaged: {error}", path=path, error=error)) from None
