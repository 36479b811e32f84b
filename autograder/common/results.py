"""What the judge says of an exercise. Every report and export reads this, and results store it."""

from collections.abc import Iterable
from typing import Literal, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from autograder.common.ladder import Measurement
from autograder.common.messages import Message

Status = Literal["passed", "partial", "failed", "todo", "error", "timeout", "missing", "ungraded"]
CORE = "core"  # The behaviour of being right on ordinary input.
INTEGERS = "test_integers"  # That of treating integers as the numbers that they are.
UNCHANGED = "unchanged arguments"  # That of leaving the caller's values as they were.
SYNTAX_ERRORS = ("SyntaxError", "IndentationError", "TabError")
# The exceptions that a hidden failure may name. A class of the student's could be named after an
# input, so only these of Python's and NumPy's are told.
KNOWN_EXCEPTIONS = frozenset(
    {
        "AssertionError",
        "AttributeError",
        "AxisError",
        "FloatingPointError",
        "ImportError",
        "IndexError",
        "KeyError",
        "LinAlgError",
        "MemoryError",
        "ModuleNotFoundError",
        "NameError",
        "NotImplementedError",
        "OverflowError",
        "RecursionError",
        "RuntimeError",
        "StopIteration",
        "TypeError",
        "UFuncTypeError",
        "UnboundLocalError",
        "ValueError",
        "ZeroDivisionError",
    }
)


class Origin(Struct, frozen=True):
    """The line that raised an exception, in a file that the topic's file imports."""

    path: str  # Of that file, in the student's folder or submission.
    line: int
    code: str  # The text of that line.

    @property
    def file(self) -> str:
        return self.path.rpartition("/")[2]


class Failure(Struct, omit_defaults=True):
    """Why a check failed. Any of its text may have been written by the student's code."""

    status: Status  # "failed", "error" or "timeout"; "ungraded" if the check itself is at fault.
    problem: Message | None = None  # What is wrong. None only where it is withheld.
    call: str = ""  # The call that failed, with its arguments.
    expected: str = ""  # The right result, where there is just one.
    actual: str = ""  # What the call returned.
    exception: str = ""  # The name of the exception's class, if the call raised one.
    line: int | None = None  # The line of the topic's file that raised it, or led to `origin`.
    code: str = ""  # The text of that line.
    printed: str = ""  # What the call printed.
    origin: Origin | None = None  # Only if it was raised in another file.

    @property
    def is_syntax_error(self) -> bool:
        return self.exception in SYNTAX_ERRORS

    def withheld(self) -> "Failure":
        """Only its status and, if it is a known one, the kind of exception."""
        kind = self.exception if self.exception in KNOWN_EXCEPTIONS else ""
        return Failure(self.status, exception=kind)


class CheckResult(Struct, omit_defaults=True):
    """How one check went."""

    label: str  # The first line of its docstring, which is also its key for translation.
    hidden: bool = False  # Whether it is from test_hidden.py.
    core: bool = False  # Whether the exercise scores nothing without it.
    failure: Failure | None = None  # None if it passed.
    # What it is charged under: CORE, or the name of the test, which it shares with its twin.
    behaviour: str = ""
    cost: float = 0.0  # If it failed, the share of the exercise's points that its behaviour costs.


class ExerciseResult(Struct, omit_defaults=True):
    """How one exercise of one submission went."""

    topic: str
    exercise: str
    status: Status  # That of its costliest failure, if any check failed.
    score: float | None  # None when ungraded: doubt is never a zero.
    points: float  # What the score is out of.
    optional: bool = False  # Whether totals leave it out.
    diagnoses: list[Message] = []  # The mistakes that the evidence shows, the costliest first.
    note: Message | None = None  # Why it is missing or ungraded, or what is amiss around it.
    note_is_for_student: bool = False  # It is ungraded for a cause in their own files.
    blocked_by: list[str] = []  # Prerequisites that it calls and that do not pass.
    missing_files: list[str] = []  # Those that it imports and needs, and that were not there.
    stand_ins: list[str] = []  # Those of them that the reference replaced for this score.
    checks: list[CheckResult] = []  # Those that were run, the public ones first.
    # Where it stands on its ladder, if it has one and passes its core checks. The score is then
    # multiplied by the rung's share, and below the top rung it is "partial" rather than "passed".
    measurement: Measurement | None = None

    @property
    def failed_checks(self) -> list[CheckResult]:
        """The costliest first and, of those that cost the same, the public ones first."""
        return sorted((c for c in self.checks if c.failure), key=lambda check: -check.cost)

    @property
    def failed_behaviours(self) -> list[CheckResult]:
        """The first of `failed_checks` for each behaviour."""
        first: dict[str, CheckResult] = {}
        for check in self.failed_checks:
            first.setdefault(check.behaviour or check.label, check)  # Format 1 had no behaviours.
        return list(first.values())

    @property
    def is_written(self) -> bool:
        return self.status not in ("todo", "missing")

    @property
    def is_below_top_rung(self) -> bool:
        return self.measurement is not None and self.measurement.next_rung is not None

    @property
    def diagnosis(self) -> str:
        """All the diagnoses in words."""
        return " ".join(map(str, self.diagnoses))

    @property
    def needs_attention(self) -> bool:
        """Whether it is ungraded, or fails for a reason of its own."""
        return self.status == "ungraded" or bool(self.failed_checks and not self.blocked_by)

    def for_student(self, labels_only: bool = False) -> "ExerciseResult":
        """What a student may see, by any road.

        Of a hidden check they see only the label and the kind of exception, since even an error's
        text or line could carry its inputs out. So could the text of a grader's fault, and so the
        reason for `ungraded` is withheld unless it is marked as theirs. With `labels_only`, public
        checks are treated as hidden ones.
        """
        checks = [
            replace(check, failure=check.failure.withheld())
            if check.failure and (check.hidden or labels_only)
            else check
            for check in self.checks
        ]
        # A diagnosis may quote values only where a public failure can have supplied them.
        may_quote = not labels_only and not all(check.hidden for check in self.failed_checks)
        diagnoses = [own for own in self.diagnoses if may_quote or not own.values]
        is_withheld = self.status == "ungraded" and not self.note_is_for_student
        note = None if is_withheld else self.note
        return replace(self, checks=checks, diagnoses=diagnoses, note=note)


class MayBeOptional(Protocol):
    """An exercise, or the result of one."""

    @property
    def optional(self) -> bool: ...


Item = TypeVar("Item", bound=MayBeOptional)


def counted(exercises: Iterable[Item]) -> list[Item]:
    """Those that count towards a total: the required ones, or all if every one is optional."""
    everything = list(exercises)
    return [exercise for exercise in everything if not exercise.optional] or everything
