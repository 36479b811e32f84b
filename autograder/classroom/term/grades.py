"""The arithmetic of a final grade. It is exact, so that no rounding error moves a letter."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from autograder.common.messages import placed, translated
from autograder.course.settings import TermSettings


@dataclass(frozen=True)
class Share:
    """How one student did on one assignment or exam. With no value and no doubt, it is excused."""

    value: Fraction | None = None  # 1 is full marks.
    doubt: str = ""  # Why it is not known.
    is_absent: bool = False  # Whether it is 0 because nothing was handed in.


ABSENT, EXCUSED = Share(Fraction(0), is_absent=True), Share()


@dataclass(frozen=True)
class Column:
    """An assignment, or a mark from outside, with every student's share."""

    name: str
    weight: Fraction  # For a mark from outside, its per cent of the final grade.
    shares: dict[str, Share]  # By the student's id in the term's roster.
    is_outside: bool = False


@dataclass(frozen=True)
class FinalGrade:
    """One student's result for the term."""

    total: Fraction | None = None  # Out of 100, and rounded.
    letter: str = ""
    dropped: Sequence[str] = ()  # The assignments that `drop_lowest` left out.
    doubts: Sequence[str] = ()  # Why there is no total.


Part = tuple[Fraction, Fraction]  # A weight, and the share that was earned of it.


def exact(value: float) -> Fraction:
    """The decimal that was written, and not the float that is nearest to it."""
    return Fraction(str(value))


def final_grade(student: str, columns: Sequence[Column], settings: TermSettings) -> FinalGrade:
    """Each mark from outside has its per cent, and the assignments share the rest by weight."""
    counting = [column for column in columns if column.weight]
    if doubts := [str(placed(c.name, why)) for c in counting if (why := c.shares[student].doubt)]:
        return FinalGrade(doubts=doubts)
    assignments = _parts(student, [column for column in counting if not column.is_outside])
    dropped = _lowest(assignments, settings)
    parts = list(_parts(student, [column for column in counting if column.is_outside]).values())
    if kept := [part for name, part in assignments.items() if name not in dropped]:
        rest = 100 - sum(column.weight for column in columns if column.is_outside)
        parts.append((Fraction(rest), _weighted_mean(kept)))
    if not parts:
        return FinalGrade(doubts=[translated("Everything that counts is excused.")])
    total = _rounded(100 * _weighted_mean(parts), settings.decimals)
    return FinalGrade(total, _letter(total, settings), dropped)


def _parts(student: str, columns: list[Column]) -> dict[str, Part]:
    """By the column's name, without those that the student is excused from."""
    shares = ((column, column.shares[student].value) for column in columns)
    return {column.name: (column.weight, share) for column, share in shares if share is not None}


def _lowest(assignments: dict[str, Part], settings: TermSettings) -> list[str]:
    """Of equal shares the heavier goes first, which helps the student more. One always stays."""

    def rank(name: str) -> tuple[Fraction, Fraction]:
        weight, share = assignments[name]
        return share, -weight

    may_go = sorted((name for name in assignments if name not in settings.never_drop), key=rank)
    return may_go[: min(settings.drop_lowest, max(0, len(assignments) - 1))]


def _weighted_mean(parts: list[Part]) -> Fraction:
    earned = sum(weight * share for weight, share in parts)
    return Fraction(earned) / sum(weight for weight, _ in parts)


def _rounded(value: Fraction, decimals: int) -> Fraction:
    """A half goes up, where Python's `round` would take 88.5 to 88."""
    return Fraction(math.floor(value * 10**decimals + Fraction(1, 2)), 10**decimals)


def _letter(total: Fraction, settings: TermSettings) -> str:
    earned = [letter for letter, least in settings.letters.items() if total >= exact(least)]
    return max(earned, key=lambda letter: settings.letters[letter], default="")
