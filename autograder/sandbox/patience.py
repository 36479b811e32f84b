"""Bounding the time that one submission's hangs can cost.

Only a check that has to be stopped uses up patience, so slow work that finishes never does. Once
it is used up, a call gets a short wait. One that outlasts it might yet have finished in time, so
its exercise is ungraded, and not failed.
"""

from dataclasses import dataclass

from autograder.common.messages import message
from autograder.course.settings import Limits
from autograder.sandbox.workers import Stopped

SHORT_WAITS_SECONDS = 20.0  # For all the short waits together.
# Each takes this share of what is left, so that there is still time for the last exercise.
SHORT_WAIT_SHARE = 1 / 40
SHORTEST_WAIT = 0.1
STOPPING_SECONDS = 0.1  # About what it takes to notice a hang, and to replace the worker.


@dataclass
class Patience:
    """The seconds for which the judge has waited in vain, in all the topics of one submission."""

    hang_seconds: float  # How much of that may go on full waits.
    in_full_waits: float = 0.0
    in_short_waits: float = 0.0

    @property
    def is_used_up(self) -> bool:
        return self.in_full_waits >= self.hang_seconds

    @property
    def short_wait(self) -> float:
        return max(SHORT_WAIT_SHARE * (SHORT_WAITS_SECONDS - self.in_short_waits), SHORTEST_WAIT)

    def charge(self, stop: Stopped, limits: Limits) -> None:
        if stop.status == "timeout":
            self.in_full_waits += limits.cpu_seconds
        elif stop.status == "ungraded":
            self.in_short_waits += self.short_wait + STOPPING_SECONDS


def cut_short() -> Stopped:
    reason = message(
        "So much of this submission hangs that this exercise was not given its full time. "
        "Raise hang_seconds in course.toml and grade again, or mark it by hand."
    )
    return Stopped("ungraded", reason)
