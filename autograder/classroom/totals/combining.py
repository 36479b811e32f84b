"""Putting together all that one student handed in, with the instructor's choices applied."""

from collections.abc import Sequence

from msgspec.structs import replace

from autograder.classroom.storage.formats import Arrival, Choice, Record, Settlements, Work
from autograder.common.messages import Message, in_english, message
from autograder.common.text import listing


def combined(student: str, name: str, records: Sequence[Record], settled: Settlements) -> Record:
    """One record for a student, who may have several submissions or none."""
    records = [_as_accepted(record, settled.accepted.get(record.student, [])) for record in records]
    whole = Record(student, name)
    if records:
        whole.topics = [t for t in records[0].topics if all(t in r.topics for r in records)]
        whole.topics = whole.topics or records[0].topics
    for record in records:
        whole.name = whole.name or record.name
        whole.language = whole.language or record.language
        whole.unread += record.unread
        whole.documents += record.documents
        whole.ungraded_reason = whole.ungraded_reason or record.ungraded_reason
        if whole.arrival == Arrival():
            whole.arrival = record.arrival
    submissions = [record.student for record in records]
    for topic in dict.fromkeys(topic for record in records for topic in record.works):
        whole.works[topic] = _one_work(_candidates(records, topic), submissions, settled.choices)
    return whole


def choice_of(rival: Work, rivals: Sequence[Work], submissions: Sequence[str]) -> Choice:
    return Choice(sorted(submissions), sorted(work.sha256 for work in rivals), rival.sha256)


def doubts_of(record: Record) -> list[Message]:
    """The doubts about a submission that the instructor can set aside by taking it as it is."""
    own = [work.ungraded_reason for work in record.works.values() if not work.rivals]
    return list(filter(None, [record.ungraded_reason, *record.unread, *own]))


def undecided(rivals: list[Work]) -> Work:
    """The work that stands for several differing files, until the instructor chooses one."""
    reason = message("Edited files differ: {names}.", names=listing([r.file for r in rivals]))
    work = Work(attempt=rivals[0].attempt, arrival=rivals[0].arrival, rivals=rivals)
    return replace(work, begun=any(rival.begun for rival in rivals), ungraded_reason=reason)


def _as_accepted(record: Record, accepted: list[Message]) -> Record:
    """The record without the doubts that the instructor has set aside."""
    set_aside = set(map(in_english, accepted))

    def is_accepted(doubt: Message | None) -> bool:
        """Compares the words, since an older mlcourse may have stored them in other parts."""
        return bool(set_aside) and in_english(doubt) in set_aside

    works = {t: work for t, work in record.works.items() if not is_accepted(work.ungraded_reason)}
    reason = None if is_accepted(record.ungraded_reason) else record.ungraded_reason
    unread = [why for why in record.unread if not is_accepted(why)]
    return replace(record, works=works, ungraded_reason=reason, unread=unread)


def _candidates(records: Sequence[Record], topic: str) -> list[Work]:
    """Each different file that the submissions offer for a topic."""
    found: dict[str, Work] = {}
    for record in (record for record in records if topic in record.works):
        for work in record.works[topic].rivals or [record.works[topic]]:
            if len(records) > 1 and not work.file.startswith(record.student):
                work = replace(work, file=f"{record.student}/{work.file}")
            found.setdefault(work.sha256 or str(work.ungraded_reason), work)
    return list(found.values())


def _one_work(candidates: list[Work], submissions: list[str], choices: list[Choice]) -> Work:
    """The candidate that counts: the only one with answers, or the one that was chosen."""
    if unreadable := [work for work in candidates if work.ungraded_reason]:
        return unreadable[0]
    rivals = [work for work in candidates if work.has_answers] or candidates[:1]
    for rival in rivals:
        if len(rivals) == 1 or choice_of(rival, rivals, submissions) in choices:
            return rival
    return replace(undecided(rivals), begun=True)
