"""Finding topics by the chapters and sections of Zhou's Machine Learning."""

import re
from dataclasses import dataclass

from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.course.topic import Topic

Section = tuple[int, ...]  # 9.4.3 is (9, 4, 3), and chapter 9 is (9,).
SPAN = re.compile(r"(\d+(?:\.\d+)*)(?:\s*[-–—~]\s*(\d+(?:\.\d+)*))?")


@dataclass(frozen=True)
class Span:
    """The sections from `first` to `last`, with all their subsections."""

    first: Section
    last: Section

    def overlaps(self, other: "Span") -> bool:
        return not (_is_past(self.first, other.last) or _is_past(other.first, self.last))


def _is_past(section: Section, last: Section) -> bool:
    """Whether `section` comes after `last` and all its subsections."""
    return section[: len(last)] > last


def spans(text: str) -> list[Span]:
    """Read text such as "3.1–3.2" or "7.5, 14". Other words in it are passed over."""
    return [Span(_section(first), _section(last or first)) for first, last in SPAN.findall(text)]


def _section(number: str) -> Section:
    return tuple(map(int, number.split(".")))


def topics_covering(topics: list[Topic], wanted: str) -> list[Topic]:
    """Those that cover any part of a chapter or section."""
    if not (asked := spans(wanted)):
        raise CourseError(
            message("{wanted} is not a chapter or a section. Try 6, or 9.4.", wanted=repr(wanted))
        )
    return [
        topic
        for topic in topics
        if any(own.overlaps(span) for own in spans(topic.settings.chapter) for span in asked)
    ]


def chapters_of(topics: list[Topic]) -> list[int]:
    covered = [span for topic in topics for span in spans(topic.settings.chapter)]
    return sorted({n for span in covered for n in range(span.first[0], span.last[0] + 1)})
