"""What mistakes.py and alternatives.py import. docs/authoring.md explains it."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

# A variant's code runs in a worker, where this name holds the reference's functions.
reference: Any = None


@dataclass(frozen=True)
class Variant:
    """An exercise done another way: by a function of its own, or by an edit to the reference."""

    exercise: str
    name: str
    diagnosis: str = ""
    edit: tuple[str, str] | None = None


DECLARED: ContextVar[list[Variant]] = ContextVar("declared")


def mistake(exercise: str, diagnosis: str = "") -> Callable[[Function], Function]:
    """Declare a wrong answer. Leave out `diagnosis` where a check's `rule_out` gives it."""

    def declare(function: Function) -> Function:
        DECLARED.get([]).append(Variant(exercise, function.__name__, diagnosis))
        return function

    return declare


def slip(exercise: str, diagnosis: str = "", *, right: str, wrong: str) -> None:
    """Declare a wrong answer that is the reference with `wrong` written in place of `right`."""
    DECLARED.get([]).append(Variant(exercise, f"{right!r} -> {wrong!r}", diagnosis, (right, wrong)))


def alternative(exercise: str) -> Callable[[Function], Function]:
    """Declare a right answer that is written another way."""
    return mistake(exercise)
