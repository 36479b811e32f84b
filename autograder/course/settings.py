"""The contents of course.toml and topic.toml."""

import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from autograder.common.errors import CourseError
from autograder.common.ladder import Ladder
from autograder.common.messages import message, placed, translatable

Positive = Annotated[float, Meta(gt=0, le=1e6)]
Kind = TypeVar("Kind")
# The default, and that of our own course.toml. An instructor's title is shown as it is written.
OUR_TITLES = (translatable("Machine learning"), translatable("Machine learning from scratch"))


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    """What a student's code may use."""

    cpu_seconds: Positive = 5  # For each check.
    # With less, NumPy cannot get the buffer for its linear algebra, and ends the process.
    memory_mb: Annotated[float, Meta(ge=50, le=1e6)] = 400


class OutsideMark(Struct, frozen=True, forbid_unknown_fields=True):
    """A column of marks that were given elsewhere, such as an exam's."""

    percent: Annotated[float, Meta(gt=0, le=100)]  # Of the final grade.
    out_of: Positive = 100


class TermSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The keys of [term], which say how the final grade is made."""

    drop_lowest: Annotated[int, Meta(ge=0)] = 0  # How many of each student's assignments.
    never_drop: tuple[str, ...] = ()  # The assignments that always count.
    outside: dict[str, OutsideMark] = {}  # By the title of the column.
    decimals: Annotated[int, Meta(ge=0, le=2)] = 2  # Of the total. A half is rounded up.
    letters: dict[str, Annotated[float, Meta(ge=0)]] = {}  # The least total that earns each.
    # Whose each DIR/ID is that the roster cannot place. An empty id is nobody's.
    students: dict[str, str] = {}

    def __post_init__(self) -> None:
        if sum(mark.percent for mark in self.outside.values()) >= 100:
            raise ValueError(message("The `percent` of `outside` must add up to less than 100."))
        least = list(self.letters.values())
        if least and (min(least) != 0 or len(set(least)) < len(least)):
            raise ValueError(
                message("`letters` must each begin at another total, and one of them at 0.")
            )


class CourseSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The keys of course.toml."""

    format: Literal[1] = 1  # The version of this layout.
    title: str = OUR_TITLES[0]
    language: str = "en"  # The code of the one that everybody reads, unless they choose another.
    seed: Annotated[int, Meta(ge=0)] | None = None  # Of the hidden inputs. None draws one.
    limits: Limits = Limits()
    # How long one submission's hangs are waited for in full. It is not among the limits, since it
    # changes no mark: it decides only how much is left ungraded.
    hang_seconds: Positive = 30
    assignments: dict[str, dict[str, Any]] = {}  # By name. Each is read as an `Assignment`.
    term: TermSettings = TermSettings()


class Exercise(Struct, frozen=True, forbid_unknown_fields=True):
    """The keys of an [exercises.NAME] table in topic.toml."""

    name: str  # Of the table, and of the function that students write.
    points: Positive
    minutes: int  # About how long it takes.
    hints: tuple[str, ...] = ()  # In the order in which they are given.
    needs: tuple[str, ...] = ()  # The earlier exercises that it may call.
    optional: bool = False  # Whether totals leave it out.
    barred: tuple[str, ...] = ()  # Library functions that it may not call, as dotted paths.
    in_place: bool = False  # Whether it may change its arguments.
    cpu_seconds: Positive | None = None  # For each of its checks, in place of the course's limit.
    ladder: Ladder | None = None  # If it has one, it is scored by how well it predicts.


class TopicSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The keys of topic.toml."""

    title: str
    exercises: dict[str, dict[str, Any]]  # By name, in order. Each is read as an `Exercise`.
    title_zh: str = ""  # The title in Chinese, for a topic that has no catalogue.
    chapter: str = ""  # The sections of Zhou's Machine Learning that it covers, as "3.1-3.2, 14".
    after: tuple[str, ...] = ()  # The topics to do first.


def read_settings(path: Path, kind: type[Kind]) -> Kind:
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise CourseError(
            message("{path} is not UTF-8 text. Save it as UTF-8.", path=path)
        ) from None
    except tomllib.TOMLDecodeError as error:
        raise CourseError(
            message("{path} is not valid TOML: {error}", path=path, error=error)
        ) from None
    return convert(table, kind, str(path))


def convert(table: dict[str, Any], kind: type[Kind], where: str) -> Kind:
    """Check a TOML table against `kind`, naming the key that is wrong."""
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        # msgspec starts the key's path with JSON's `$.`, and gives that path only in its text.
        raise CourseError(placed(where, str(error).replace("`$.", "`"))) from None
