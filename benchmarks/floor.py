"""The least that grading can cost: a topic's checks and the students' code, in one process.

Nothing is confined, metered, copied, tried twice or diagnosed, and an exercise ends at its first
failure.
"""

import time
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from autograder.checks.context import CheckContext
from autograder.course.settings import Limits
from autograder.course.topic import Topic
from autograder.judge.suite import collect
from autograder.sandbox.in_process import InProcessWorkers
from autograder.sandbox.session import Session
from autograder.sandbox.worker.packets import Returned
from autograder.source.program import Program


class DirectSession(Session):
    """Calls the student's functions itself, and never starts a worker."""

    def __init__(self, text: str) -> None:
        super().__init__(Program(""), InProcessWorkers(), Limits())
        self._names: dict[str, Any] = {}
        exec(text, self._names)

    def call(self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Returned:
        return Returned(self._names[name](*args, **kwargs))


def floor(topic: Topic, texts: Iterable[str]) -> float:
    """The seconds that these submissions take. The first of them is the reference."""
    public, hidden = collect(topic, hidden=False), collect(topic, hidden=True)

    def passes(name: str, session: Session) -> bool:
        return not any(
            check.run(CheckContext(topic, name, session, check.item.name, check.hidden, seed=1))
            for check in public[name] + hidden[name]
        )

    start = time.perf_counter()
    verdicts = [
        [passes(name, own) for name in topic.exercises] for own in map(DirectSession, texts)
    ]
    assert all(verdicts[0]), "the floor did not pass the reference"
    return time.perf_counter() - start
