"""Making sure that what an assignment waives exists, since a misspelt name would waive nothing."""

from collections.abc import Iterable

from autograder.common.errors import CourseError
from autograder.common.messages import message, translated
from autograder.common.results import CORE, UNCHANGED
from autograder.course.topic import Topic
from autograder.judge.scoring import UNCHANGED_LABEL
from autograder.judge.suite import Check, collect


def check_waivers(topics: Iterable[Topic]) -> None:
    for topic in topics:
        if not topic.waived:
            continue
        suites = [collect(topic.whole, hidden) for hidden in (True, False)]
        for exercise, behaviour in topic.waived:
            labels = _behaviours(check for suite in suites for check in suite[exercise])
            if behaviour not in labels:
                choices = "".join(
                    f"\n  {name}: {translated(label)}" for name, label in labels.items()
                )
                raise CourseError(
                    message(
                        "`waive` names {behaviour}, but {topic}.{exercise} has no such edge case. "
                        "Its core cannot be waived: `drop` the exercise. It has:{choices}",
                        behaviour=behaviour,
                        topic=topic.name,
                        exercise=exercise,
                        choices=choices,
                    )
                )


def _behaviours(checks: Iterable[Check]) -> dict[str, str]:
    """The label of each behaviour that can be waived, by its name."""
    labels = {check.behaviour: check.label for check in checks if check.behaviour != CORE}
    return labels | {UNCHANGED: UNCHANGED_LABEL}
