"""What a folder of results stores. `upgrade.py` brings the folders of older formats up to this."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from autograder.common.messages import Message
from autograder.common.results import ExerciseResult
from autograder.course.assignments import LatePolicy
from autograder.source.program import ImportedFile

FORMAT = 3
# Format 3 only adds fields with defaults, so a file in format 2 is read as it is.
READABLE_FORMATS = (2, 3)

# Whose rules a download's names follow. In a plain one, each folder or zip is a student's.
Platform = Literal["moodle", "blackboard", "brightspace", "canvas", "nbgrader", "plain"]
# The options of `adjust`. A "mark" is that of a question which is marked by hand.
Change = Literal["set", "add", "days_late", "excuse", "mark"]


class Stored(Struct, kw_only=True):
    """A whole JSON file."""

    format: int = FORMAT


class Arrival(Struct, frozen=True, omit_defaults=True):
    """What a download says about when an attempt was handed in."""

    time: datetime | None = None  # Without an offset, it is on the clock of the due date.
    late: bool = False  # Canvas says that it is late, but not by how much.
    upload: int = 0  # Canvas numbers its uploads in order.
    unread: Message | None = None  # Why a time that is there could not be read.


class Work(Struct, omit_defaults=True):
    """One topic of one submission. With no code and no reason, it is a blank stub."""

    file: str = ""  # Its path inside the submission.
    download: str = ""  # The path of the download that it was read from.
    attempt: tuple[int, int] = (1, 1)  # Which attempt it is from, and how many there are.
    arrival: Arrival = Arrival()
    begun: bool = False  # Whether it is surely work on this topic, and not a stray helper.
    ungraded_reason: Message | None = None  # Why it cannot be graded.
    rivals: list["Work"] = []  # Files that differ, each graded, for the instructor to choose from.
    sha256: str = ""  # Of `source`, and of `imported` if there is any.
    checks: str = ""  # The version of the checks that gave `results`.
    seed: int | None = None  # Of the hidden checks.
    source: str = ""  # The code that was graded.
    imported: dict[str, ImportedFile] = {}  # The student's other files that it imports, by module.
    results: list[ExerciseResult] = []  # One for each exercise that was graded.

    @property
    def has_answers(self) -> bool:
        return any(result.is_written for result in self.results)


class Document(Struct, frozen=True, omit_defaults=True):
    """A file that a person is to read and mark, such as a report or a photograph."""

    name: str  # That of its copy, in its submission's folder under marking/.
    sha256: str
    arrival: Arrival = Arrival()
    is_copied: bool = True  # False if it is too large, or of a kind that may not be safe to open.


class Record(Stored):
    """results/ID.json: one submission's raw marks."""

    student: str  # The id that the download gives. The roster says whose it is.
    name: str = ""  # The name that the download gives.
    topics: list[str] = []  # The topics that were looked for.
    works: dict[str, Work] = {}  # What was found of them.
    ungraded_reason: Message | None = None  # Why topics that were not found are not just missing.
    arrival: Arrival = Arrival()  # Of the attempt that `ungraded_reason` is about.
    unread: list[Message] = []  # Why some files, which may hold other work, could not be read.
    # The download and the hash of each file that one from a later download has replaced.
    superseded: list[tuple[str, str]] = []
    documents: list[Document] = []  # From every attempt, if a question is marked by hand.
    language: str = ""  # The code in its language.txt, which is for the feedback page alone.

    @property
    def is_handed_in(self) -> bool:
        """False for the empty record of a student who is only on the roster."""
        return bool(self.topics or self.ungraded_reason)


class Sender(Struct, frozen=True, omit_defaults=True):
    """What a download says about whose a submission is."""

    platform: Platform
    label: str  # The platform's id for the student, or else the whole name of the folder or file.
    name: str = ""  # The student's or the group's, where the platform gives it.
    is_loose: bool = False  # A file whose name follows no rule, so that only a roster can place it.
    is_code: bool = True  # False for a loose file, such as a PDF, that need not be anybody's.
    download: str = ""  # The path of the latest download that held it.
    renamed_to: str = ""  # A submission that has since appeared there with the same code.


class Address(Struct, frozen=True):
    """What Canvas or Moodle needs, beside a submission's id, to take its feedback back."""

    platform: Platform
    name: str  # The student's or the group's.
    upload: int = 0  # Canvas's number for the latest file.


class Dating(Struct, frozen=True):
    """A Moodle submission's code and its time in the worksheet, when they last went together."""

    code: str  # A hash of all its code.
    time: str  # As the worksheet writes it.


class Question(Struct, frozen=True):
    """An exercise as the class was graded on it."""

    topic: str
    exercise: str
    points: float
    optional: bool  # Graded and listed, but not counted.
    waived: tuple[str, ...] = ()  # Its behaviours that cost nothing.

    @property
    def name(self) -> str:
        return f"{self.topic}.{self.exercise}"


class Dates(Struct, frozen=True):
    """An assignment's keys of these names, as they were at the latest `grade` or `report`."""

    due: datetime | None = None
    late: LatePolicy = LatePolicy()
    extensions: dict[str, datetime] = {}


class RosterOptions(Struct, frozen=True):
    """The roster, and the options that say how to read it."""

    file: str = ""  # Its path as it was given. A copy is kept with the results.
    id_column: str | None = None  # For each column, None says that its usual titles find it.
    column: str | None = None  # The one that takes the marks.
    encoding: str | None = None
    time_column: str | None = None  # Empty says that no column holds the times.
    due_column: str | None = None  # Empty says that no column holds students' own due dates.
    group_column: str | None = None
    origin: str = ""  # The full path of the file that was copied, to notice when that is edited.


class GradingRun(Stored):
    """run.json: what the class is graded on, and which submissions there are."""

    seed: int  # Of the hidden checks.
    course: str = ""  # The course's folder.
    title: str = ""  # For the pages.
    assignment: str | None = None  # From --assignment.
    topics: list[str] = []  # From --topic. With neither, each student has their own topics.
    # For each topic that is set as a whole, the exercises that it had when it was first graded.
    whole_topics: dict[str, list[str]] = {}
    questions: list[Question] = []  # The exercises that are graded, in the course's order.
    manual: dict[str, float] = {}  # The points of each question that is marked by hand.
    dates: Dates = Dates()
    submissions: dict[str, Sender] = {}  # By the id of each one's record, from every download.
    datings: dict[str, Dating] = {}  # By the same ids, for those from Moodle.
    addresses: dict[str, Address] = {}  # By the same ids. Work added by hand replaces none.
    roster: RosterOptions | None = None
    earlier: list[str] = []  # From --earlier: the full path of each folder to compare with.
    finished: bool = False  # False while `grade` runs, and after it was interrupted.

    @property
    def has_scope(self) -> bool:
        """Whether the instructor said what the marks are out of."""
        return bool(self.assignment or self.topics)

    @property
    def platforms(self) -> set[Platform]:
        return {sender.platform for sender in self.submissions.values()}


class Basis(Struct, frozen=True):
    """How an exercise, or the total, stood when it was adjusted."""

    work: str  # A hash of the code that had been graded, and of any documents.
    score: float | None  # What the checks gave.
    points: float  # What that was out of.


class Adjustment(Struct, frozen=True):
    """A change that the instructor made by hand."""

    student: str  # Their id at the time. The roster finds them by any of their ids.
    kind: Change  # Which option of `adjust` was given.
    value: float  # Points, or days.
    reason: str  # The student sees it.
    exercise: str = ""  # TOPIC.EXERCISE, the question of a "mark", or nothing for the total.
    extra_credit: bool = False  # Whether it may take the total past its maximum.
    basis: Basis | None = None  # None for one from format 1 that fitted no student or exercise.
    by: str = ""  # Who made it. This and `at` are empty for one from before format 3.
    at: datetime | None = None


class Adjustments(Stored):
    """adjustments.json, oldest first."""

    adjustments: list[Adjustment] = []


class Choice(Struct, frozen=True):
    """Which of some differing files counts. It lapses when the files change."""

    submissions: list[str]  # Those that hold the files.
    among: list[str]  # The SHA-256 of each file, sorted.
    chosen: str  # The SHA-256 of the file that counts.


class Settlements(Stored):
    """settled.json: the instructor's answers to what the downloads left open."""

    # For a submission, or a name in an extension or adjustment, whose it is. Empty means nobody's.
    owners: dict[str, list[str]] = {}
    choices: list[Choice] = []  # From `settle --file`.
    accepted: dict[str, list[Message]] = {}  # By submission, reasons that block no mark any more.


class Published(Stored):
    """published.json: what was last reported, against which the next reports are compared."""

    exercises: list[str] = []  # Each as TOPIC.EXERCISE.
    # For each student, the total and then the score of each of `exercises`.
    marks: dict[str, tuple[float | None, list[float | None]]] = {}
    points: dict[str, float] = {}  # What each student's total is out of.
    files: dict[str, str] = {}  # The SHA-256 of each report, to tell ours from other people's.
    is_upgraded: bool = False  # Whether these marks were reported in an older format.
