"""Working out a stand-in's answer once, however many students' code asks for it.

Their code passes on what a check gave it, or something made from that in one of a few ways. So the
same calls come up throughout a class.
"""

import hashlib
from typing import Any, NamedTuple

import msgspec

from autograder.sandbox.worker.packets import Call
from autograder.sandbox.worker.wire import Function

MAX_BYTES = 30_000_000  # For all the stand-ins of one process.
ENTRY_BYTES = 400  # About what Python takes to keep an answer, beside its value.


class Repeatable:
    """A stand-in whose result depends on its arguments alone."""

    def __init__(self, function: Function) -> None:
        self.function = function

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)


Question = tuple[Repeatable, bytes]  # A stand-in, and the hash of a call's arguments.


class Answer(NamedTuple):
    """What a stand-in returned."""

    value: Any  # It is packed.
    # The CPU time that it took. Whoever asks is charged that, so no mark depends on who came first.
    seconds: float


class Answers:
    """The answers that have been given so far, as far as there is room."""

    def __init__(self) -> None:
        self._answers: dict[Question, Answer] = {}
        self._size = 0

    def get(self, question: Question) -> Answer | None:
        return self._answers.get(question)

    def keep(self, question: Question, answer: Answer) -> None:
        size = len(msgspec.msgpack.encode(answer.value)) + ENTRY_BYTES
        if self._size + size > MAX_BYTES:  # What is still in use soon comes back.
            self._answers.clear()
            self._size = 0
        self._answers[question] = answer
        self._size += size


ANSWERS = Answers()


def question_of(stand_in: Repeatable, call: Call) -> Question:
    return stand_in, hashlib.sha256(msgspec.msgpack.encode([call.args, call.kwargs])).digest()
