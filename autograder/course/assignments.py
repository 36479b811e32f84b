"""Which exercises an assignment of course.toml holds, and for how many points."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from autograder.common.errors import CourseError
from autograder.common.messages import Message, message
from autograder.common.text import plain
from autograder.course.settings import Positive
from autograder.course.topic import Topic, Waiver

Points = dict[Topic, dict[str, float]]  # By topic, and then by exercise.
Finder = Callable[[str], tuple[Topic, str | None]]  # Reads TOPIC or TOPIC.EXERCISE.
# The marking sheet's own columns, whose titles no question may take.
SHEET_COLUMNS = ("student", "name", "files", "comments", "marker", "version")


class LatePolicy(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The keys of an assignment's `late` table."""

    percent_per_day: Annotated[float, Meta(ge=0, le=100)] = 0  # Taken off for each day begun.
    grace_minutes: Annotated[float, Meta(ge=0, le=1e6)] = 0  # Work this late is still on time.
    max_days: Annotated[int, Meta(ge=0)] | None = None  # Work that is later earns nothing.

    @property
    def costs(self) -> bool:
        return bool(self.percent_per_day) or self.max_days is not None


class Assignment(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The keys of an [assignments.NAME] table in course.toml."""

    topics: tuple[str, ...] = ()  # Each with its required exercises.
    exercises: tuple[str, ...] = ()  # Single ones, optional or not, as TOPIC.EXERCISE.
    points: dict[str, Positive] = {}  # By TOPIC.EXERCISE, in place of those of topic.toml.
    due: datetime | None = None
    late: LatePolicy = LatePolicy()
    extensions: dict[str, datetime] = {}  # Later due dates, by student.
    manual: dict[str, Positive] = {}  # The points of each question that is marked by hand.
    drop: tuple[str, ...] = ()  # Exercises that are taken out again, as TOPIC.EXERCISE.
    waive: tuple[str, ...] = ()  # Behaviours that cost nothing, as TOPIC.EXERCISE.TEST.
    weight: Annotated[float, Meta(ge=0, le=1e6)] = 1  # In the final grade, against the others.

    def __post_init__(self) -> None:
        self._check_questions()
        self._check_dates()

    def _check_questions(self) -> None:
        """Each must be told from the others as the title of a spreadsheet's column."""
        taken = set(SHEET_COLUMNS)
        for name in self.manual:
            if not re.fullmatch(r"[^\W_][\w -]*", name):
                raise ValueError(
                    message(
                        "Name `manual.{name}` with only letters, digits, spaces and -.", name=name
                    )
                )
            if plain(name) in taken:
                raise ValueError(
                    message(
                        "Rename `manual.{name}`: the marking sheet has such a column.", name=name
                    )
                )
            taken.add(plain(name))

    def _check_dates(self) -> None:
        if self.due is None and (self.late.costs or self.extensions):
            raise ValueError(message("`late` and `extensions` need a `due` date."))
        for student, time in self.extensions.items():
            assert self.due
            if (time.tzinfo is None) != (self.due.tzinfo is None):
                raise ValueError(
                    message(
                        "`extensions.{student}` and `due` need an offset each, or neither.",
                        student=student,
                    )
                )
            if time < self.due:
                raise ValueError(
                    message("`extensions.{student}` is earlier than `due`.", student=student)
                )


def assigned_points(assignment: Assignment, find: Finder) -> Points:
    """The assignment's exercises with their points, without those that it drops."""
    points = points_before_drops(assignment, find)
    dropped = dropped_exercises(assignment, find)
    kept = {
        topic: {name: value for name, value in own.items() if f"{topic.name}.{name}" not in dropped}
        for topic, own in points.items()
    }
    if not any(kept.values()):
        raise CourseError(message("`drop` leaves none of its exercises."))
    return {topic: own for topic, own in kept.items() if own}


def points_before_drops(assignment: Assignment, find: Finder) -> Points:
    """The exercises that the assignment names, with their points."""
    points: Points = {}
    for target in (*assignment.topics, *assignment.exercises):
        topic, name = find(target)
        for exercise in topic.exercises.values():
            if exercise.name == name or (name is None and not exercise.optional):
                points.setdefault(topic, {})[exercise.name] = exercise.points
    for target, value in assignment.points.items():
        topic, name = _own_exercise("points", target, points, find)
        points[topic][name] = value
    if not points:
        raise CourseError(message("It has no `topics` and no `exercises`."))
    return points


def dropped_exercises(assignment: Assignment, find: Finder) -> set[str]:
    """Each as TOPIC.EXERCISE, however `drop` spells the topic."""
    points = points_before_drops(assignment, find)
    found = (_own_exercise("drop", target, points, find) for target in assignment.drop)
    return {f"{topic.name}.{name}" for topic, name in found}


def waived_behaviours(assignment: Assignment, find: Finder) -> dict[Topic, list[Waiver]]:
    points = points_before_drops(assignment, find)
    waived: dict[Topic, list[Waiver]] = {}
    for entry in assignment.waive:
        target, _, behaviour = entry.rpartition(".")
        if "." not in target:
            raise CourseError(
                message("`waive` names {entry}. Write it as TOPIC.EXERCISE.TEST.", entry=entry)
            )
        topic, name = _own_exercise("waive", target, points, find)
        waived.setdefault(topic, []).append((name, behaviour))
    return waived


def _own_exercise(key: str, target: str, points: Points, find: Finder) -> tuple[Topic, str]:
    topic, name = find(target)
    if name is None or name not in points.get(topic, {}):
        raise CourseError(
            message(
                "`{key}` names {target}, which is not one of its exercises.", key=key, target=target
            )
        )
    return topic, name


def left_out(points: Points, earlier: Points, topics: Iterable[Topic]) -> Iterator[Message]:
    """A sentence for each prerequisite that students have not been asked to write."""
    unassigned = {topic.name for topic in topics if topic not in points and topic not in earlier}
    for topic, names in points.items():
        if skipped := [name for name in topic.settings.after if name in unassigned]:
            yield message(
                "{topic} comes after {names}, which is not assigned.",
                topic=topic.name,
                names=", ".join(skipped),
            )
        known = {*names, *earlier.get(topic, ())}
        for name in names:
            if absent := [need for need in topic.exercises[name].needs if need not in known]:
                yield message(
                    "{exercise} builds on {names}, which is not assigned.",
                    exercise=f"{topic.name}.{name}",
                    names=", ".join(absent),
                )
