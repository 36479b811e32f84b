"""similar.json: what `grade` found, from which every later round of reports is written.

Where there is now a message, a file from an older mlcourse has its English.
"""

import msgspec
from msgspec import Struct

from autograder.classroom.similarity.authors import Kind
from autograder.classroom.storage.store import Store
from autograder.common.messages import Message

FILE = "similar.json"


class Line(Struct, frozen=True, array_like=True):
    """One line of code, to be shown."""

    number: int
    text: str
    is_shared: bool  # Whether it is part of a statement that both have.


class SideBySide(Struct, frozen=True):
    """Two answers to one exercise."""

    exercise: str  # TOPIC.EXERCISE
    remark: Message | str  # How rare the likeness is.
    own: list[Line]
    other: list[Line]


class Match(Struct, frozen=True):
    """A submission that resembles other work. Whose it is, the roster says when it is reported."""

    submission: str
    other: str  # A submission or a student of an earlier term. Empty for the reference.
    kind: Kind  # Which of these `other` is.
    term: str  # For an earlier student, the name of their folder of results.
    exercises: list[str]  # Each as TOPIC.EXERCISE.
    evidence: list[Message] | str  # Its sentences.
    code: list[SideBySide]  # The weightiest first. In a long list, the weaker matches have none.


class Findings(Struct):
    """The whole file."""

    matches: list[Match] = []  # The strongest first.
    terms: list[str] = []  # The folders of the earlier terms that were compared.
    notes: list[Message | str] = []  # What could not be compared.


def save_findings(store: Store, findings: Findings) -> None:
    store.write(store.folder / FILE, msgspec.json.encode(findings))


def load_findings(store: Store) -> Findings | None:
    """None if the class has not been compared. The next `grade` replaces a damaged file."""
    try:
        return msgspec.json.decode((store.folder / FILE).read_bytes(), type=Findings)
    except (OSError, msgspec.DecodeError, UnicodeDecodeError):
        return None
