"""How late a submission is, and what that costs."""

import math
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from autograder.course.assignments import LatePolicy

# Moodle's, in English.
TIME_FORMATS = ("%A, %d %B %Y, %I:%M %p", "%A, %d %B %Y, %H:%M", "%A, %B %d, %Y, %I:%M %p")


def days_late(time: datetime, due: datetime, policy: LatePolicy) -> int | None:
    """Each day begun counts. None if `due` has no offset by which to compare the two."""
    if time.tzinfo and not due.tzinfo:
        return None
    # A time without an offset is on the clock of the due date. 23:59:30 is not after 23:59.
    time = time.replace(second=0, microsecond=0, tzinfo=time.tzinfo or due.tzinfo)
    if time - due <= timedelta(minutes=policy.grace_minutes):
        return 0
    return math.ceil((time - due) / timedelta(days=1))


def penalty_percent(days: float, policy: LatePolicy) -> float:
    if policy.max_days is not None and days > policy.max_days:
        return 100
    return min(100, days * policy.percent_per_day)


def read_time(text: str) -> datetime | None:
    """Never 01/02/2027, which could be either of two days."""
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    for pattern in TIME_FORMATS:
        with suppress(ValueError):
            return datetime.strptime(text, pattern)
    return None


def shown(time: datetime, due: datetime | None = None) -> str:
    if time.tzinfo:
        time = time.astimezone(due.tzinfo if due and due.tzinfo else UTC)
    return f"{time:%Y-%m-%d %H:%M %Z}".rstrip()
