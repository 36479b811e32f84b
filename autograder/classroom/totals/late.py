"""How late a student's work is, and what that costs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from autograder.classroom.storage.formats import Arrival
from autograder.classroom.times import possible_times
from autograder.common.messages import message
from autograder.common.wording import in_turn, worded
from autograder.course.assignments import LatePolicy

SAY_HOW_LATE = message("Say how late it is with `mlcourse adjust --days-late`.")
NO_OFFSET = message("Its time has a time zone, so give the due date an offset, such as +08:00.")


@dataclass(frozen=True)
class RosterTimes:
    """What a student's row of the roster says about time, as it is written there."""

    submitted: str = ""
    due: Sequence[str] = ()  # Their own due dates, of which the latest counts.
    submitted_doubt: str = ""  # Why the roster may have a time that is not in `submitted`.
    others: dict[str, str] = field(default_factory=dict)  # By title, times in unknown columns.


@dataclass(frozen=True)
class Lateness:
    """When work came, and how late that is."""

    days: float | None = 0  # None if that cannot be told.
    time: datetime | None = None
    due: datetime | None = None  # With any extension.
    doubt: str = ""  # Why `days` is None.
    is_assumed: bool = False  # Nothing says when it came, so it is taken as on time.


def days_late(time: datetime, due: datetime, policy: LatePolicy) -> int:
    """Each day begun counts, but seconds do not: 23:59:30 is not after 23:59."""
    late_by = _on_clock(time, due).replace(second=0, microsecond=0) - due
    if late_by <= timedelta(minutes=policy.grace_minutes):
        return 0
    return math.ceil(late_by / timedelta(days=1))


def penalty_percent(days: float, policy: LatePolicy) -> float:
    if policy.max_days is not None and days > policy.max_days:
        return 100
    return min(100, days * policy.percent_per_day)


def lateness(
    arrivals: Sequence[Arrival], roster: RosterTimes, due: datetime | None, policy: LatePolicy
) -> Lateness:
    """How late work is, going by the latest time that the download or the roster gives."""
    downloaded = [arrival.time for arrival in arrivals if arrival.time]
    listed = possible_times(roster.submitted)
    if due is None:
        return Lateness(0, downloaded[0] if downloaded else _if_certain(listed))
    if roster.submitted and not listed:
        return _unknown(
            due,
            worded(
                "Cannot read the time {submitted}. {advice}",
                submitted=repr(roster.submitted),
                advice=SAY_HOW_LATE,
            ),
        )
    if not listed and (doubt := _unread(arrivals, roster)):
        return _unknown(due, doubt)
    if not listed and not downloaded:
        return Lateness(0, None, due, is_assumed=True)
    if due.tzinfo is None and any(time.tzinfo for time in (*listed, *downloaded)):
        return _unknown(due, str(NO_OFFSET))
    readings = [[time, *downloaded] for time in listed] or [downloaded]
    times = [max(known, key=lambda time: _on_clock(time, due)) for known in readings]
    return _against_own_due_date(times, roster, due, policy)


def _against_own_due_date(
    times: list[datetime], roster: RosterTimes, due: datetime, policy: LatePolicy
) -> Lateness:
    """`times` are the moments at which the work may have come."""
    dues, doubt = [due], _why_maybe_extended(roster, due)
    for text in roster.due:
        readings = [time for time in possible_times(text) if due.tzinfo or not time.tzinfo]
        if readings:
            dues = [max(known, _on_clock(own, due)) for known in dues for own in readings]
        else:
            doubt = worded(
                "Cannot read the due date {text}. {advice}", text=repr(text), advice=SAY_HOW_LATE
            )
    days = {days_late(time, own, policy) for time in times for own in dues}
    if len(days) > 1:
        texts = (roster.submitted, *roster.due)
        vague = next(text for text in texts if len(possible_times(text)) > 1)
        return _unknown(
            due,
            worded(
                "{vague} can be read in several ways. Write 2027-03-04 08:15.", vague=repr(vague)
            ),
        )
    if doubt and days != {0}:
        return _unknown(due, doubt)
    return Lateness(days.pop(), _if_certain(times), max(dues))


def _why_maybe_extended(roster: RosterTimes, due: datetime) -> str:
    for title, text in roster.others.items():
        if any(time.date() >= due.date() for time in possible_times(text)):
            return worded(
                'The roster may give an extension in {title}. Say with --due-column, or give "".',
                title=repr(title),
            )
    return ""


def _unread(arrivals: Sequence[Arrival], roster: RosterTimes) -> str:
    """Why a time that exists somewhere is not known here."""
    for arrival in arrivals:
        if arrival.unread:
            return in_turn([arrival.unread, SAY_HOW_LATE])
        if arrival.late:
            return worded("Canvas says late, but not by how much. {advice}", advice=SAY_HOW_LATE)
    return "" if any(arrival.time for arrival in arrivals) else roster.submitted_doubt


def _unknown(due: datetime, doubt: str) -> Lateness:
    return Lateness(None, None, due, doubt)


def _if_certain(times: Sequence[datetime]) -> datetime | None:
    return times[0] if len(set(times)) == 1 else None


def _on_clock(time: datetime, due: datetime) -> datetime:
    """A time without an offset is on the clock of the due date."""
    return time.replace(tzinfo=time.tzinfo or due.tzinfo)
