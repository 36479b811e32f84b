"""Finding a submission's work on each topic, among all its attempts."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache

from autograder.classroom.intake.blank import is_blank
from autograder.classroom.intake.choice import AttemptFiles, FilesDiffer, Source, holds_all_of
from autograder.classroom.intake.download import Submission
from autograder.classroom.intake.files import files_of
from autograder.classroom.intake.imported import ImportFinder
from autograder.classroom.intake.matching import SURE
from autograder.classroom.storage.formats import Record, Work
from autograder.classroom.storage.store import sha256
from autograder.classroom.totals.combining import undecided
from autograder.course.topic import Topic
from autograder.source.text import Unreadable

# Each of several differing files is graded, so that the instructor's choice needs no regrade.
MAX_RIVALS = 10


class Found(IntEnum):
    """What an attempt has of a topic. An earlier attempt counts only if it has more."""

    NOTHING = 0
    BLANK_STUB = 1
    A_FEW_FUNCTIONS = 2  # In a file that is not named for the topic, and so perhaps mere helpers.
    WORK = 3  # Whether or not it can be read.


def gather(submission: Submission, topics: Sequence[Topic], encoding: str | None) -> Record:
    """A record with the code of the latest attempt that has work on each topic, but no marks."""
    record = Record(submission.id, submission.sender.name, [topic.name for topic in topics])
    found = dict.fromkeys(record.topics, Found.NOTHING)

    @cache
    def files_at(age: int) -> AttemptFiles:
        return AttemptFiles(files_of(submission.attempts[age].entries, encoding), topics)

    for age, attempt in enumerate(submission.attempts):
        if not (wanted := [topic for topic in topics if found[topic.name] < Found.WORK]):
            break
        files = files_at(age)
        record.language = record.language or files.language
        for topic in wanted:
            work, amount = _look(files, topic)
            work = _with_imports(work, topic, ImportFinder(submission, files_at, age))
            if amount > found[topic.name]:
                if found[topic.name] == Found.A_FEW_FUNCTIONS:
                    work = _against_later(work, record.works[topic.name], topic)
                found[topic.name], record.works[topic.name] = amount, work
        if files.unopened:  # What cannot be opened may replace anything in an earlier attempt.
            record.ungraded_reason, record.arrival = files.unopened[0], attempt.arrival
            record.unread = [] if submission.is_unpacked_by_hand else files.unopened[:5]
            record.works = {t: work for t, work in record.works.items() if found[t] == Found.WORK}
            break
        reason = files.stray_code(topics) or (None if record.works else files.no_code())
        if reason and not record.ungraded_reason:
            record.ungraded_reason, record.arrival = reason, attempt.arrival
    return record


def _look(files: AttemptFiles, topic: Topic) -> tuple[Work, Found]:
    """What one attempt holds of a topic."""
    try:
        source = files.choose(topic)
    except FilesDiffer as error:
        rivals = [_work(source, topic) for source in error.sources[:MAX_RIVALS]]
        return undecided(rivals), Found.WORK if rivals[0].begun else Found.A_FEW_FUNCTIONS
    except Unreadable as error:
        return Work(begun=files.has_code_for(topic), ungraded_reason=error.message), Found.WORK
    if source is None:
        return Work(), Found.NOTHING
    work = _work(source, topic)
    if not source.is_edited(topic):
        return work, Found.BLANK_STUB
    return work, Found.WORK if work.begun else Found.A_FEW_FUNCTIONS


def _with_imports(work: Work, topic: Topic, finder: ImportFinder) -> Work:
    """Add the files that it imports, and its date. Copies that differ make rivals."""
    try:
        works = [
            whole
            for own in work.rivals or [work]
            for whole in finder.complete(own, topic.name, MAX_RIVALS)
        ]
    except Unreadable as error:
        return finder.dated(Work(begun=work.begun, ungraded_reason=error.message))
    return works[0] if len(works) == 1 else undecided(works[:MAX_RIVALS])


def _work(source: Source, topic: Topic) -> Work:
    if is_blank(source.text):
        return Work(source.name)
    begun = source.is_edited(topic) and source.fit(topic) == SURE
    return Work(source.name, begun=begun, sha256=sha256(source.text), source=source.text)


def _against_later(earlier: Work, later: Work, topic: Topic) -> Work:
    """A later attempt with a function or two may be a correction, or only a scratch file."""
    if not earlier.source or (later.source and holds_all_of(earlier.source, later.source, topic)):
        return earlier
    return undecided([*(later.rivals or [later]), earlier])
