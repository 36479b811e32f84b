"""The one result model, which every report and export reads."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Status = Literal["passed", "failed", "todo", "error", "timeout", "missing", "ungraded"]


class Failure(Struct, omit_defaults=True):
    """Why a check failed. Any of its text may have been written by the student's code."""

    status: Status
    problem: str
    call: str = ""
    expected: str = ""
    actual: str = ""
    line: int | None = None
    code: str = ""
    printed: str = ""


class CheckResult(Struct, omit_defaults=True):
    label: str
    hidden: bool = False
    core: bool = False
    failure: Failure | None = None


class ExerciseResult(Struct, omit_defaults=True):
    topic: str
    exercise: str
    status: Status
    score: float | None  # None when ungraded: doubt is never a zero.
    points: float
    optional: bool = False
    diagnosis: str = ""
    note: str = ""  # Why it is missing or ungraded.
    blocked_by: list[str] = []  # Prerequisites that it calls and that do not pass.
    stand_ins: list[str] = []  # Those of them that the reference replaced for this score.
    checks: list[CheckResult] = []

    @property
    def failed_checks(self) -> list[CheckResult]:
        return [check for check in self.checks if check.failure]

    def for_student(self) -> "ExerciseResult":
        """Of a hidden check, only the label: even an error's text could carry its inputs out."""
        checks = [
            replace(check, failure=Failure(check.failure.status, ""))
            if check.hidden and check.failure
            else check
            for check in self.checks
        ]
        return replace(self, checks=checks)
