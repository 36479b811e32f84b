"""One run of one check: the student's functions as the check sees them, and what they did."""

from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from autograder.checks.call_text import call_text
from autograder.checks.literals import Seeded
from autograder.common.errors import CourseError
from autograder.common.ladder import Ladder
from autograder.common.messages import message
from autograder.course.topic import Topic
from autograder.sandbox.session import Session
from autograder.sandbox.worker.packets import Raised, Returned, rebuild_error
from autograder.sandbox.worker.wire import Function, pack


@dataclass
class CallRecord:
    """One call that a check made of a student's function."""

    function: str
    arguments: dict[str, Any]  # By the names of the function's parameters.
    reply: Returned | Raised | None = None  # None if it never came back.
    seeds: dict[str, int] = field(default_factory=dict)  # Of the generators that it received.
    debug_target: str = ""  # What to give `mlcourse debug`. Only a public check's call has one.

    @property
    def changed(self) -> dict[str, Any]:
        """The new value of each argument that the call changed."""
        if not (isinstance(self.reply, Returned) and (values := self.reply.changed)):
            return {}
        return {name: values[at] for at, name in enumerate(self.arguments) if at in values}

    @property
    def shares_memory(self) -> bool:
        """Whether the result is a view of an argument."""
        return isinstance(self.reply, Returned) and self.reply.shares_memory

    def __str__(self) -> str:
        """The call as code that can be pasted."""
        seeded = {name: Seeded(seed) for name, seed in self.seeds.items()}
        return call_text(self.function, self.arguments | seeded, self.debug_target)


def _seeds(arguments: dict[str, Any]) -> dict[str, int]:
    """The seed that each generator will cross as. The generators are left as they were."""
    generators = {n: g for n, g in arguments.items() if isinstance(g, np.random.Generator)}
    if not generators:
        return {}
    # Copying a generator takes ten times as long as putting its state back.
    states = [(g.bit_generator, g.bit_generator.state) for g in generators.values()]
    seeds = {name: pack(generator)[1] for name, generator in generators.items()}
    for bit_generator, state in states:
        bit_generator.state = state
    return seeds


class Comparison(NamedTuple):
    """One `expect` of a whole result."""

    actual: Any
    expected: Any
    agreed: bool


@dataclass
class Step:
    """One call of a student's function and what it must return, as a check's script holds them."""

    function: str
    args: Sequence[Any]
    kwargs: dict[str, Any]
    expected: Any = None
    options: dict[str, Any] = field(default_factory=dict)  # The other arguments of `expect`.
    has_reached_expect: bool = False


class Split(NamedTuple):
    """A project's problem: rows to learn from, and new rows whose targets stay in the judge."""

    X_train: NDArray[Any]
    y_train: NDArray[Any]
    X_new: NDArray[Any]
    y_new: NDArray[Any]


class Measured(NamedTuple):
    """What one call of `measure` found."""

    value: float
    split: Split
    too_good: float | None  # A figure that no honest method reaches.

    def is_too_good(self, ladder: Ladder) -> bool:
        return self.too_good is not None and ladder.reaches(self.value, self.too_good)


@dataclass
class CheckContext:
    """What one run of a check works with, and a record of what it has done."""

    topic: Topic
    exercise: str | None  # None in a lab, which may call any.
    session: Session
    check_name: str = ""  # Pytest's name for the check, such as "test_ties".
    hidden: bool = False
    seed: int = 0  # That of the whole run of grading.
    # When probing for a diagnosis, `expect` notes a mismatch and lets the check go on.
    probing: bool = False
    calls: list[CallRecord] = field(default_factory=list)
    comparisons: list[Comparison] = field(default_factory=list)
    measured: Measured | None = None

    def call(self, name: str, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        """Call a student's function, and return its value or raise its error."""
        names = self.topic.parameters(name)
        arguments = {**dict(zip(names[: len(args)], args, strict=True)), **kwargs}
        # A check may go on to change a dict or a list that it has passed.
        copies = {n: v.copy() for n, v in arguments.items() if isinstance(v, dict | list)}
        record = CallRecord(name, arguments | copies)
        record.seeds = _seeds(record.arguments)
        record.debug_target = "" if self.hidden else f"{self.topic.number}.{name}"
        self.calls.append(record)
        record.reply = reply = self.session.call(name, args, kwargs)
        if isinstance(reply, Raised):
            raise rebuild_error(reply)
        return reply.value

    @property
    def last_call(self) -> CallRecord | None:
        return self.calls[-1] if self.calls else None

    def call_behind(self, value: Any) -> CallRecord | None:
        """The call that returned `value`, or else the latest call."""
        for record in reversed(self.calls):
            if isinstance(record.reply, Returned) and record.reply.value is value:
                return record
        return self.last_call

    def changing_call(self) -> CallRecord | None:
        """The first call that changed an argument, unless the exercise allows that."""
        if self.exercise and self.topic.exercises[self.exercise].in_place:
            return None
        return next((record for record in self.calls if record.changed), None)


# The context of the check that is running, so that `expect` and the others need not be given it.
CURRENT: ContextVar[CheckContext | None] = ContextVar("check_context", default=None)


class Student:
    """Stands for the student's module. Each call runs in the worker."""

    def __init__(self, context: CheckContext) -> None:
        self._context = context

    @property
    def last_call(self) -> CallRecord:
        return self._context.calls[-1]

    def __getattr__(self, name: str) -> Function:
        if name.startswith("_"):
            raise AttributeError(name)
        self._context.topic.exercise(name)  # Raises if there is no such exercise.
        if self._context.exercise not in (name, None):
            raise CourseError(
                message(
                    "A check of {exercise} may not call {name}.",
                    exercise=self._context.exercise,
                    name=name,
                )
            )

        def function(*args: Any, **kwargs: Any) -> Any:
            return self._context.call(name, args, kwargs)

        function.__name__ = name
        return function
