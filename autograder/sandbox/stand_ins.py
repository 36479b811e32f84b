"""Sending a stand-in's likely answers along with a call, to spare a round trip for each.

Students pass a stand-in what the check gave them, or something made from that in one of a few
ways. So what earlier students asked during a call is what the next is likely to ask.
"""

from functools import lru_cache
from typing import Any

import msgspec

from autograder.sandbox.worker.packets import Call
from autograder.sandbox.worker.sealed import Key
from autograder.sandbox.worker.wire import Function

MAX_TABLES = 1024  # In one process.
MAX_BYTES = 64_000  # In one table.
ENTRY_BYTES = 32  # What an answer counts for beside its value.
MAX_SECONDS = 0.25  # That one table can spare a worker, which uses each answer only once.
ROUND_TRIP_SECONDS = 0.0001
# The share of a check's time limit that all its tables together may spare. Without this bound, a
# slow answer could time out or pass according to who had been graded before.
MAX_SHARE_SPARED = 0.1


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
        self.seconds = 0.0  # What it would take to ask for them all.
        self._bytes = 0

    def add(self, question: Call, packed: Any, seconds: float) -> None:
        """Keep an answer that took this long, if it is small and quick. A full table is emptied."""
        answer = msgspec.msgpack.encode(packed)
        size, seconds = len(answer) + ENTRY_BYTES, seconds + ROUND_TRIP_SECONDS
        if size > MAX_BYTES or seconds > MAX_SECONDS:
            return
        if (key := Key(question)).label in self.sealed:
            return
        if self._bytes + size > MAX_BYTES or self.seconds + seconds > MAX_SECONDS:
            self._clear()
        self.sealed[key.label] = key.applied_to(answer)
        self._bytes += size
        self.seconds += seconds

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.stand_in(*args, **kwargs)


@lru_cache(maxsize=MAX_TABLES)
def table_for(stand_in: Repeatable, exercise: str, arguments: bytes, hidden: bool) -> AnswerTable:
    """The one table for a stand-in and a call of an exercise, whose `arguments` are a digest.

    Code that has met a `hidden` input gets tables of its own. Otherwise it could spell that input
    out in its questions, for a classmate's code to print in a public check.
    """
    return AnswerTable(stand_in)
