"""Moodle gives the work in one file and its time in another, and either may be out of date."""

from autograder.classroom.storage.formats import Dating, Record
from autograder.classroom.storage.store import code_hash
from autograder.classroom.times import possible_times
from autograder.common.messages import translatable

OLD_WORKSHEET = translatable(
    "The worksheet is older than this work. Download it again, and give it as --roster."
)
OLD_DOWNLOAD = translatable(
    "The worksheet says that it was handed in again. Download it again, and grade it."
)


def why_out_of_step(record: Record, time: str, known: Dating | None) -> str:
    """A resubmission changes both the code and the time. If only one has changed, say which."""
    if not time:
        return OLD_WORKSHEET
    if known is None:
        return ""
    has_new_code = code_hash(record) != known.code
    has_new_time = possible_times(time) != possible_times(known.time)
    if has_new_code == has_new_time:
        return ""
    return OLD_WORKSHEET if has_new_code else OLD_DOWNLOAD


def dating(record: Record, time: str, known: Dating | None, was_just_read: bool) -> Dating | None:
    """The pair to remember. Work that was just downloaded is as new as any worksheet."""
    reason = why_out_of_step(record, time, known)
    is_in_step = not reason or (was_just_read and reason == OLD_DOWNLOAD)
    return Dating(code_hash(record), time) if is_in_step else known
