"""Sending a stand-in's likely answers along with a call, to spare a round trip for each.

Students pass a stand-in what the check gave them, or something made from that in one of a few
ways. So what earlier students asked during a call is what the next is likely to ask.
"""

from functools import lru_cache
from typing import Any

from autograder.sandbox.worker.packets import Call
from autograder.sandbox.worker.sealed import Seal
from autograder.sandbox.worker.wire import Function

MAX_TABLES = 1024  # In one process.
MAX_BYTES = 64_000  # In one table.
ENTRY_BYTES = 32  # What an answer counts for beside its value.
# A worker uses each answer once. So this is the most of the reference's time that a table can
# spare a student, and the order in which a class is graded decides no timeout.
MAX_SECONDS = 0.1


class Repeatable:
    """A stand-in whose result depends on its arguments alone."""

    def __init__(self, function: Function) -> None:
        self._function = function

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._function(*args, **kwargs)


class AnswerTable:
    """What one stand-in has answered during one call of an exercise, to any student."""

    def __init__(self, stand_in: Repeatable) -> None:
        self.stand_in = stand_in
        self._clear()

    def _clear(self) -> None:
        self.sealed: dict[bytes, bytes] = {}  # By label.
        self._bytes, self._seconds = 0, 0.0

    def add(self, question: Call, packed: Any, seconds: float) -> None:
        """Keep an answer that took this long. A full table begins again."""
        seal = Seal(question)
        if seal.label in self.sealed or seconds > MAX_SECONDS:
            return
        answer = seal.close(packed)
        if (size := len(answer) + ENTRY_BYTES) > MAX_BYTES:
            return
        if self._bytes + size > MAX_BYTES or self._seconds + seconds > MAX_SECONDS:
            self._clear()
        self.sealed[seal.label] = answer
        self._bytes += size
        self._seconds += seconds

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.stand_in(*args, **kwargs)


@lru_cache(maxsize=MAX_TABLES)
def table_for(stand_in: Repeatable, exercise: str, arguments: bytes, hidden: bool) -> AnswerTable:
    """`arguments` is their digest.

    Code that has met a `hidden` input gets tables of its own. Otherwise it could spell that input
    out in its questions, for a classmate's code to print in a public check.
    """
    return AnswerTable(stand_in)
