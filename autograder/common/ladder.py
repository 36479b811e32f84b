"""The ladder on which a project's predictions are scored, and where one answer stands on it."""

from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from autograder.common.messages import Message, message, translatable


class Rung(Struct, frozen=True, forbid_unknown_fields=True):
    """One step of a ladder."""

    name: str  # The kind of method that reaches it, such as "a sound linear model".
    at: float  # The figure that it needs.
    share: Annotated[float, Meta(gt=0, le=1)]  # The share of the exercise's points that it earns.
    estimate_at: float | None = None  # In place of `at`, where the public rows are known to differ.


class Measurement(Struct, frozen=True):
    """How good an answer's predictions are, and what that earns."""

    figure: str  # The name of what was measured, such as "accuracy".
    value: float  # To four significant digits.
    higher_is_better: bool
    held_out: bool  # False for an estimate from public rows, on which no mark depends.
    rung: Rung | None  # The highest that it reaches. None below the first.
    next_rung: Rung | None  # None at the top.

    @property
    def share(self) -> float:
        return self.rung.share if self.rung else 0.0

    def sentences(self) -> dict[str, Message]:
        """The figure, its rung and any next rung in words, each under its label."""
        facts = {"figure": Message(self.figure), "value": f"{self.value:g}"}
        if self.held_out:
            told = {
                translatable("measured"): message(
                    "The {figure} is {value} on the held-out rows.", **facts
                )
            }
        else:
            estimate = message(
                "The {figure} is {value} on public rows. This is an estimate: the mark comes "
                "from held-out rows, where the figure will differ.",
                **facts,
            )
            told = {translatable("estimate"): estimate}
        below = message("That is below the first rung, and earns nothing.")
        told[translatable("rung")] = _reached(self.rung) if self.rung else below
        if self.next_rung:
            told[translatable("next rung")] = _to_reach(self.next_rung, self.higher_is_better)
        return told


def _reached(rung: Rung) -> Message:
    return message(
        "That is the rung of {name}, which earns {percent}% of the points.",
        name=Message(rung.name),
        percent=f"{100 * rung.share:g}",
    )


def _to_reach(rung: Rung, higher_is_better: bool) -> Message:
    at = f"{rung.at:g}"
    return message(
        "The rung of {name} needs {bound}, and earns {percent}%.",
        name=Message(rung.name),
        bound=message("{at} or more", at=at)
        if higher_is_better
        else message("{at} or less", at=at),
        percent=f"{100 * rung.share:g}",
    )


class Ladder(Struct, frozen=True, forbid_unknown_fields=True):
    """The keys of an [exercises.NAME.ladder] table in topic.toml."""

    figure: str  # The name of what is measured.
    higher_is_better: bool
    rungs: Annotated[tuple[Rung, ...], Meta(min_length=1)]  # From the lowest up.

    def __post_init__(self) -> None:
        for lower, upper in pairwise(self.rungs):
            if self.reaches(lower.at, upper.at) or lower.share >= upper.share:
                raise ValueError(
                    message("Each rung must need more and earn more than the one before it")
                )
        if self.rungs[-1].share != 1:
            raise ValueError(message("The last rung must have a share of 1"))

    def for_rows(self, held_out: bool) -> "Ladder":
        """The ladder for the mark, or else that for the estimate."""
        rungs = (
            rung if held_out or rung.estimate_at is None else replace(rung, at=rung.estimate_at)
            for rung in self.rungs
        )
        return Ladder(self.figure, self.higher_is_better, tuple(rungs))

    def reaches(self, value: float, bound: float) -> bool:
        """Whether a figure is at least as good as `bound`."""
        return value >= bound if self.higher_is_better else value <= bound

    def height(self, value: float) -> int:
        """The number of the highest rung that a figure reaches, from 1. It is 0 below the first."""
        return sum(self.reaches(value, rung.at) for rung in self.rungs)

    def place(self, value: float, held_out: bool) -> Measurement:
        height = self.height(value)
        rung = self.rungs[height - 1] if height else None
        next_rung = self.rungs[height] if height < len(self.rungs) else None
        return Measurement(self.figure, value, self.higher_is_better, held_out, rung, next_rung)
