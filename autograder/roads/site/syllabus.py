"""What the pages and their scripts are told about the topics."""

from collections.abc import Sequence

from autograder.common.messages import message, translated
from autograder.course.settings import Exercise
from autograder.course.topic import Topic


def stages(topics: Sequence[Topic]) -> list[list[Topic]]:
    """The topics in rows, each one row below the lowest of those that it builds on.

    If the site lacks one of those, the topic goes below every earlier one instead.
    """
    depths: dict[str, int] = {}
    for topic in topics:
        lowest = max(depths.values(), default=-1)
        earlier = [depths.get(name, lowest) for name in topic.settings.after]
        depths[topic.name] = max(earlier, default=-1) + 1
    rows = sorted(set(depths.values()))
    return [[topic for topic in topics if depths[topic.name] == row] for row in rows]


def minutes_of(topic: Topic) -> int:
    """For the lesson and the exercises that count."""
    return topic.reading_minutes + sum(topic.exercises[name].minutes for name in topic.counting)


def summary_of(topic: Topic) -> dict[str, object]:
    return {
        "name": topic.name,
        "title": topic.title,
        "path": f"{topic.place}/{topic.work_file.name}",
        "after": topic.settings.after,
        "required": [name for name in topic.counting if not topic.exercises[name].ladder],
    }


def exercises_of(topic: Topic) -> list[dict[str, object]]:
    return [
        {
            "name": exercise.name,
            "facts": _facts(exercise),
            "hints": [translated(hint) for hint in exercise.hints],
            "isOptional": exercise.optional,
            "isProject": exercise.ladder is not None,
        }
        for exercise in topic.exercises.values()
    ]


def _facts(exercise: Exercise) -> str:
    if exercise.ladder:
        return str(message("checked on your own machine"))
    if exercise.optional:
        return str(message("optional, about {n} minutes", n=exercise.minutes))
    return str(message("about {n} minutes", n=exercise.minutes))
