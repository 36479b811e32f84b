"""What the options of `release` ask for."""

from collections.abc import Sequence
from datetime import datetime

from autograder.common.errors import CourseError
from autograder.common.messages import message, translated
from autograder.course.course import Course
from autograder.course.topic import Topic


def release_scope(
    course: Course, topics: Sequence[str], assignments: Sequence[str]
) -> tuple[list[Topic], list[str]]:
    """The topics and the assignments, in the course's order. Naming neither asks for all."""
    chosen = course.choose(topics)
    if not assignments:
        return chosen, [] if topics else list(course.assignments)
    names = [name for name in course.assignments if name in assignments]
    points = course.points_of_all(names)
    if topics and (outside := [topic.name for topic in chosen if topic not in points]):
        place = translated(" or ").join(names)
        raise CourseError(
            message("There is no topic {name} in {place}.", name=repr(outside[0]), place=place)
        )
    return [topic.narrowed(points[topic]) for topic in chosen if topic in points], names


def assignments_through(course: Course, last: str) -> list[str]:
    """`last` and all that come before it: by due date, or else by their order in the file."""
    so_far = [*course.narrowed(last).earlier_assignments, last]
    end = course.assignments[last].due
    names = []
    for name, assignment in course.assignments.items():
        lead = _seconds_between(assignment.due, end) if assignment.due and end else 0
        if lead > 0 or (lead == 0 and name in so_far):
            names.append(name)
    return names


def _seconds_between(first: datetime, second: datetime) -> float:
    """A time without an offset is taken to be on the clock of the other."""
    zone = first.tzinfo or second.tzinfo
    first, second = (time.replace(tzinfo=time.tzinfo or zone) for time in (first, second))
    return (second - first).total_seconds()
