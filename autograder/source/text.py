"""From the bytes of a file to its text."""

from dataclasses import dataclass
from pathlib import Path

from charset_normalizer import from_bytes

from autograder.errors import CourseError

MAX_SOURCE_BYTES = 500_000
ENCODINGS = ["ascii", "utf_8", "utf_16", "gb18030", "cp1252"]


class Unreadable(CourseError):
    """Work that cannot be graded as it stands. It is never given a zero."""


@dataclass(frozen=True)
class Text:
    content: str
    encoding: str


def decode(data: bytes, name: str) -> Text:
    if len(data) > MAX_SOURCE_BYTES:
        raise Unreadable(f"{name} is over the limit of {MAX_SOURCE_BYTES // 1000} kB of code.")
    match = from_bytes(data, cp_isolation=ENCODINGS, threshold=1).best()
    if match is None or "\0" in str(match):
        raise Unreadable(f"{name} is not a text file.")
    return Text(str(match).removeprefix("\ufeff"), match.encoding)


def read_text(path: Path) -> Text:
    try:
        with path.open("rb") as file:
            return decode(file.read(MAX_SOURCE_BYTES + 1), path.name)
    except OSError as error:
        raise Unreadable(f"Cannot read {path.name}: {error.strerror}.") from None
