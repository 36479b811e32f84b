"""A course on disk, and finding the one in use."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from pathlib import Path

from autograder.common.errors import CourseError
from autograder.common.messages import message, placed, sentences
from autograder.course.assignments import (
    Assignment,
    Finder,
    Points,
    assigned_points,
    waived_behaviours,
)
from autograder.course.data import SUFFIXES
from autograder.course.settings import CourseSettings, Kind, convert, read_settings
from autograder.course.topic import RECORDED_MISTAKES, Topic, suggest

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the course inside the package; a clone has it beside the package.
BUNDLED = PACKAGE / "bundled"
INSTALLED = BUNDLED if BUNDLED.is_dir() else PACKAGE.parent
INTRODUCTION = "docs/introduction.md"
TOPIC_FOLDER = re.compile(r"\d+_[a-z][a-z0-9_]*")
# Our topics stay below this number, so that an instructor's own never clash with a new one.
FIRST_OWN_NUMBER = 70


@dataclass(frozen=True)
class Course:
    """An instructor's repository, a student edition or a workspace: all have the same layout."""

    root: Path
    assignment_name: str | None = None  # Narrows `topics` to what that assignment holds.

    @cached_property
    def settings(self) -> CourseSettings:
        return read_settings(self.root / "course.toml", CourseSettings)

    @property
    def datasets(self) -> list[Path]:
        return [path for suffix in SUFFIXES for path in self.root.glob(f"datasets/*{suffix}")]

    def catalogue_files(self, code: str) -> list[Path]:
        """Every topic's compiled catalogues for a language, as `use_language` takes them."""
        return [path for topic in self.whole.topics for path in topic.catalogue_files(code)]

    @cached_property
    def assignments(self) -> dict[str, Assignment]:
        tables = self.settings.assignments.items()
        return {name: convert(table, Assignment, self._where(name)) for name, table in tables}

    @property
    def assignment(self) -> Assignment | None:
        return None if self.assignment_name is None else self.assignments[self.assignment_name]

    @cached_property
    def whole(self) -> "Course":
        """The course with all its topics, whatever is assigned."""
        return self if self.assignment_name is None else Course(self.root)

    def narrowed(self, assignment: str | None) -> "Course":
        """The course with only what this assignment holds. None leaves it as it is."""
        if assignment is not None and assignment not in self.assignments:
            why = message("course.toml has no assignment {name}.", name=repr(assignment))
            if self.assignments:
                why = sentences(why, suggest(assignment, list(self.assignments)))
            raise CourseError(why)
        return self if assignment is None else Course(self.root, assignment)

    def points_of(self, assignment: str) -> Points:
        return self._interpret(assignment, assigned_points)

    def _interpret(self, assignment: str, read: Callable[[Assignment, Finder], Kind]) -> Kind:
        try:
            return read(self.assignments[assignment], self.whole.target)
        except CourseError as error:
            raise CourseError(placed(self._where(assignment), error)) from None

    @property
    def earlier_assignments(self) -> list[str]:
        names = list(self.assignments)
        return names[: names.index(self.assignment_name)] if self.assignment_name else []

    def earlier_points(self) -> Points:
        """All that the assignments before this one held."""
        return self.points_of_all(self.earlier_assignments)

    def points_of_all(self, assignments: Sequence[str]) -> Points:
        """What these assignments hold. An exercise in two has the points of the later one."""
        points: Points = {}
        for name in assignments:
            for topic, own in self.points_of(name).items():
                points.setdefault(topic, {}).update(own)
        return points

    def _where(self, assignment: str) -> str:
        return f"{self.root / 'course.toml'}, [assignments.{assignment}]"

    @cached_property
    def topics(self) -> list[Topic]:
        if self.assignment_name is not None:
            points = self.points_of(self.assignment_name)
            waived = self._interpret(self.assignment_name, waived_behaviours)
            assigned = [topic for topic in self.whole.topics if topic in points]
            return [topic.narrowed(points[topic], waived.get(topic, ())) for topic in assigned]
        folders = [path.parent for path in self.root.glob("assignments/*/topic.toml")]
        topics = [Topic(f, self._secret(f)) for f in folders if TOPIC_FOLDER.fullmatch(f.name)]
        topics.sort(key=lambda topic: (int(topic.number), topic.name))
        # Only an author can put this right, so it must not lock a student out of their work.
        if (self.root / "solutions").is_dir():
            _refuse_clashes(topics)
        return topics

    @property
    def is_installed_in_full(self) -> bool:
        """Whether a workspace made from this course could use the installed package's solutions."""
        installed = INSTALLED / "solutions"
        return all(topic.secret and topic.secret.parent == installed for topic in self.topics)

    def _secret(self, folder: Path) -> Path | None:
        if (own := self.root / "solutions" / folder.name).is_dir():
            return own
        # A workspace uses the installed solutions. A student edition has recordings instead.
        installed = INSTALLED / "solutions" / folder.name
        stands_alone = (folder / RECORDED_MISTAKES).exists()
        return installed if installed.is_dir() and not stands_alone else None

    def topic(self, name: str) -> Topic:
        """Find a topic by its module name, its number, or a path to its folder or file."""
        wanted = Path(name).name.removesuffix(".py").lower()
        for topic in self.topics:
            numbered = wanted.isdecimal() and int(wanted) == int(topic.number)
            if numbered or wanted in (topic.name, topic.folder.name):
                return topic
        advice = suggest(wanted, [topic.name for topic in self.topics])
        why = message("There is no topic {name}.", name=repr(name))
        if place := self.assignment_name:
            why = message("There is no topic {name} in {place}.", name=repr(name), place=place)
        raise CourseError(sentences(why, advice))

    def choose(self, names: Sequence[str] | None) -> list[Topic]:
        """The named topics in course order, or all of them."""
        chosen = [self.topic(name) for name in names or ()]
        return [topic for topic in self.topics if not chosen or topic in chosen]

    def target(self, name: str) -> tuple[Topic, str | None]:
        """Read TOPIC or TOPIC.EXERCISE."""
        topic_name, _, exercise = Path(name).name.removesuffix(".py").partition(".")
        topic = self.topic(topic_name)
        return topic, topic.exercise(exercise).name if exercise else None


def _refuse_clashes(topics: list[Topic]) -> None:
    """A topic is found by its number or by its name, so each must point to only one."""
    for one, other in combinations(topics, 2):
        first, second = one.folder.name, other.folder.name
        if one.name == other.name:
            raise CourseError(
                message(
                    "The topics {first} and {second} have the same name. Give your own "
                    "another: rename its folder and its {name}.py, in both assignments/ and "
                    "solutions/, and change the name in its lesson and in course.toml.",
                    first=first,
                    second=second,
                    name=one.name,
                )
            )
        if int(one.number) == int(other.number):
            raise CourseError(
                message(
                    "The topics {first} and {second} have the same number. Give your own a "
                    "free one from {first_own_number} up: rename its folder, in both "
                    "assignments/ and solutions/.",
                    first=first,
                    second=second,
                    first_own_number=FIRST_OWN_NUMBER,
                )
            )


def find_course(named: Path | None = None) -> Course:
    """The named course, else the nearest one above the current folder, else the installed one."""
    if named is not None:
        if not (named / "course.toml").is_file():
            raise CourseError(
                message("{named} is not a course: it has no course.toml.", named=named)
            )
        return Course(named.resolve())
    return Course(nearest_root() or INSTALLED)


def nearest_root() -> Path | None:
    """The current folder or the first above it that has a course.toml."""
    here = Path.cwd().resolve()
    return next((path for path in (here, *here.parents) if (path / "course.toml").is_file()), None)
