"""When each part of a student's folder was released, so that `update` never goes backwards."""

import re
from datetime import UTC, datetime
from importlib import metadata
from typing import Literal

import msgspec
from msgspec import Struct

from autograder.common.errors import CourseError
from autograder.common.messages import message

STAMPS_FILE = "assignments/.mlcourse/stamps.json"


class Stamp(Struct, frozen=True, array_like=True):
    """Where a part came from. The empty stamp is that of a folder which has no stamps file."""

    version: str = ""  # Of the mlcourse that wrote it.
    released: str = ""  # In UTC. Empty if it came from `init`, whose hour says nothing of its age.

    def is_before(self, other: "Stamp") -> bool:
        if self.released and other.released:
            return self.released < other.released
        return self._rank() < other._rank()

    def replaces(self, other: "Stamp") -> bool:
        """Two parts without stamps may be in either order, so neither replaces the other."""
        return self != UNSTAMPED and not self.is_before(other)

    def _rank(self) -> tuple[list[int], str]:
        return [int(part) for part in re.findall(r"\d+", self.version)[:3]], self.released


UNSTAMPED = Stamp()


class Listing(Struct, omit_defaults=True):
    """The stamps of a topic's exercises, or of the assignments. An edition may hold only some."""

    stamps: dict[str, Stamp] = {}  # By name.
    # Of the latest edition that held them all. Anything older that it lacked was withdrawn.
    complete: Stamp = UNSTAMPED


class Place(Struct, array_like=True):
    """Where an exercise stands in its whole topic, which a part of the topic cannot show."""

    position: int  # From 0.
    needs: list[str]  # All that it builds on, released or not.


class Stamps(Struct):
    """The contents of the stamps file."""

    format: Literal[1] = 1  # The version of this layout.
    engine: Stamp = UNSTAMPED  # Of every file that is not the course's own.
    files: dict[str, Stamp] = {}  # The course's own files, by path.
    assignments: Listing = msgspec.field(default_factory=Listing)
    exercises: dict[str, Listing] = {}  # By the topic's folder, such as assignments/14_svm.
    places: dict[str, dict[str, Place]] = {}  # By the topic's folder, and then by exercise.

    def encode(self) -> bytes:
        return msgspec.json.encode(self)


def read_stamps(data: bytes | None) -> Stamps:
    try:
        return msgspec.json.decode(data or b"{}", type=Stamps)
    except msgspec.DecodeError:
        raise CourseError(
            message(
                "{stamps_file} is damaged, or comes from a later mlcourse. Delete it, and "
                "try again.",
                stamps_file=STAMPS_FILE,
            )
        ) from None


def installed_stamp() -> Stamp:
    return Stamp(metadata.version("mlcourse"))


def release_stamp() -> Stamp:
    return Stamp(metadata.version("mlcourse"), datetime.now(UTC).isoformat(timespec="microseconds"))
