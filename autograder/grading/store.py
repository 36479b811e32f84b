"""The folder of results: what is kept there, and in which format."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from autograder.errors import CourseError
from autograder.files import write_atomically
from autograder.grading.intake.names import Platform
from autograder.results import ExerciseResult

FORMAT = 1

Change = Literal["set", "add", "days_late"]


class Stored(Struct, kw_only=True):
    format: int = FORMAT


class Work(Struct, omit_defaults=True):
    """One topic of one submission. With neither results nor doubt, it is an untouched stub."""

    file: str = ""
    attempt: tuple[int, int] = (1, 1)  # Which, of how many.
    time: datetime | None = None
    late: bool = False
    begun: bool = False  # Whether it shows that the class is working on this topic.
    doubt: str = ""
    sha256: str = ""  # Of `source`.
    checks: str = ""
    seed: int | None = None
    source: str = ""
    results: list[ExerciseResult] = []


class Record(Stored):
    """One student's raw marks."""

    student: str
    name: str = ""
    works: dict[str, Work] = {}
    doubt: str = ""  # Why the topics that have no work are ungraded, and not missing.
    time: datetime | None = None  # These two are of the attempt in doubt.
    late: bool = False
    unread: list[str] = []  # Why some files could not be read.


class Question(Struct):
    topic: str
    exercise: str
    points: float
    optional: bool

    @property
    def name(self) -> str:
        return f"{self.topic}.{self.exercise}"


class RosterOptions(Struct):
    file: str  # Its name when it was given. A copy is kept with the results.
    id_column: str | None = None
    column: str | None = None
    encoding: str | None = None


class Run(Stored):
    seed: int
    course: str = ""
    assignment: str | None = None
    finished: bool = False
    platform: Platform = "folders"
    questions: list[Question] = []
    students: list[str] = []
    strays: list[str] = []
    roster: RosterOptions | None = None


class Adjustment(Struct, frozen=True):
    student: str
    kind: Change
    value: float
    reason: str
    exercise: str = ""  # TOPIC.EXERCISE, or nothing for the total.


class Adjustments(Stored):
    adjustments: list[Adjustment] = []


class Published(Stored):
    """The marks last reported, against which the next are compared."""

    exercises: list[str] = []
    marks: dict[str, tuple[float | None, list[float | None]]] = {}  # The total, then each.


Kind = TypeVar("Kind", bound=Stored)


class Damaged(CourseError):
    """A stored file that does not parse."""


@dataclass(frozen=True)
class Store:
    folder: Path

    def record_file(self, student: str) -> Path:
        return self.folder / "results" / f"{file_name(student)}.json"

    def roster_file(self, options: RosterOptions) -> Path:
        return self.folder / "results" / "roster" / Path(options.file).name

    def keep_roster(self, run: Run, options: RosterOptions) -> None:
        """With a copy, an adjustment can fill the gradebook in again."""
        self.write(self.roster_file(options), Path(options.file).read_bytes())
        run.roster = options

    def run(self) -> Run | None:
        return _load(self.folder / "run.json", Run)

    def finished_run(self) -> Run:
        if (run := self.run()) is None:
            raise CourseError(f"{self.folder} holds no results. Name the --out of `grade`.")
        if not run.finished:
            raise CourseError(f"Grading into {self.folder} did not finish. Run `grade` again.")
        return run

    def record(self, student: str) -> Record:
        if (record := _load(self.record_file(student), Record)) is None:
            raise Damaged(f"{self.record_file(student)} is gone. Run `grade` again.")
        return record

    def adjustments(self) -> list[Adjustment]:
        return (_load(self.folder / "adjustments.json", Adjustments) or Adjustments()).adjustments

    def published(self) -> Published:
        try:
            return _load(self.folder / "published.json", Published) or Published()
        except Damaged:
            return Published()

    def save(self, value: Run | Record | Adjustments | Published) -> None:
        data = msgspec.json.encode(value)
        if isinstance(value, Record):
            self.write(self.record_file(value.student), data)
        else:
            name = f"{type(value).__name__.lower()}.json"
            self.write(name, data if isinstance(value, Published) else msgspec.json.format(data))

    def write(self, name: str | Path, content: str | bytes) -> None:
        """A file that would not change is left alone."""
        path, data = self.folder / name, content.encode() if isinstance(content, str) else content
        with self.writing():
            if not path.is_file() or path.read_bytes() != data:
                write_atomically(path, data)

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise CourseError(
                f"Cannot write to {self.folder}: {error.strerror}. The results so far are safe. "
                "Put that right, and run the same command again."
            ) from None

    def sweep(self) -> None:
        """Remove the half-written files of a run that was killed."""
        for pattern in ("", "results/", "feedback/", "sources/**/"):
            for draft in self.folder.glob(f"{pattern}.*.*.[0-9]*.tmp"):
                draft.unlink(missing_ok=True)


def file_name(student: str) -> str:
    """The id, if it is safe as a file's name on every system. Else a safe one of its own."""
    safe = re.sub(r"[^\w.@ -]|^[-. ]|[. ]$", "_", student[:50])
    if (
        student
        and safe == student
        and not re.fullmatch(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?", safe)
    ):
        return safe
    return f"{safe.replace('.', '_')}-{hashlib.sha256(student.encode()).hexdigest()[:8]}"


def _load(path: Path, kind: type[Kind]) -> Kind | None:
    try:
        data = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    try:
        if (found := msgspec.json.decode(data, type=Stored).format) != FORMAT:
            raise CourseError(f"{path} has format {found}, not {FORMAT}. Update mlcourse.")
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Damaged(f"{path} is damaged: {error}") from None
