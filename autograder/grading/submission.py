"""The unit of work: one submission, from its files to its stored record."""

import hashlib
from dataclasses import dataclass

from autograder.course.stubs import is_unedited
from autograder.course.topic import Topic
from autograder.errors import CourseError
from autograder.grading.bench import Setup, bench_for
from autograder.grading.choice import Pile, Source
from autograder.grading.intake.download import Submission
from autograder.grading.intake.files import files_of
from autograder.grading.intake.matching import SURE
from autograder.grading.store import Damaged, Record, Store, Work
from autograder.report.text import harmless
from autograder.sandbox.channel import Gone
from autograder.sandbox.meter import Stopped
from autograder.source.text import Unreadable

# What an attempt has of a topic. An earlier attempt counts only if it has more.
NOTHING, UNTOUCHED, POSSIBLE, SETTLED = range(4)


@dataclass(frozen=True)
class Job:
    setup: Setup
    store: Store
    versions: dict[str, str]  # The topics to look for, each with the version of its checks.
    encoding: str | None = None


@dataclass(frozen=True)
class Outcome:
    judged: bool  # Whether any code had to be run.
    begun: frozenset[str]
    touched: frozenset[str]
    doubt: str


def grade_submission(job: Job, submission: Submission) -> Outcome:
    topics = [t for t in bench_for(job.setup).course.topics if t.name in job.versions]
    record = Record(submission.student, submission.name)
    try:
        sources = gather(record, submission, topics, job.encoding)
    except Exception as error:
        record.works, record.doubt, sources = {}, _reason(error), {}
    try:
        earlier = job.store.record(submission.student).works
    except Damaged:
        earlier = {}
    judged = [
        _mark(job, topic, record.works[topic], source, earlier.get(topic))
        for topic, source in sources.items()
    ]
    job.store.save(record)
    begun = frozenset(topic for topic, work in record.works.items() if work.begun)
    return Outcome(any(judged), begun, frozenset(sources), record.doubt)


def gather(
    record: Record, submission: Submission, topics: list[Topic], encoding: str | None
) -> dict[str, Source]:
    """For each topic, the latest attempt that has work on it. Fills in `record.works`."""
    sources: dict[str, Source] = {}
    ranks = dict.fromkeys((topic.name for topic in topics), 0)
    count, no_code = len(submission.attempts), ""
    for age, attempt in enumerate(submission.attempts):
        if not (wanted := [topic for topic in topics if ranks[topic.name] < SETTLED]):
            break
        if not no_code:
            record.time, record.late = attempt.time, attempt.late
        try:
            pile = Pile(files_of(attempt.entries, encoding), topics)
        except Unreadable as error:
            record.doubt = str(error)
            break
        for topic in wanted:
            work, source, rank = _look(pile, topic)
            if rank > ranks[topic.name]:
                work.attempt, work.time, work.late = (
                    (count - age, count),
                    attempt.time,
                    attempt.late,
                )
                ranks[topic.name], record.works[topic.name] = rank, work
                sources.pop(topic.name, None)
                sources |= {topic.name: source} if source else {}
        record.unread += pile.sealed[:5]
        no_code = no_code or pile.doubt
        if pile.sealed:  # It may replace anything in an earlier attempt.
            record.doubt = pile.doubt
            break
    record.doubt = record.doubt or ("" if record.works else no_code)
    if record.doubt:
        record.works = {t: work for t, work in record.works.items() if ranks[t] == SETTLED}
    return {topic: source for topic, source in sources.items() if topic in record.works}


def _look(pile: Pile, topic: Topic) -> tuple[Work, Source | None, int]:
    """What an attempt has of a topic, the code to judge, and how far that settles the search."""
    try:
        source = pile.choose(topic)
    except Unreadable as error:
        sure = pile.has_code_for(topic)
        return Work(begun=sure, doubt=str(error)), None, SETTLED if sure else POSSIBLE
    if source is None:
        return Work(), None, NOTHING
    if not source.is_edited(topic):
        return Work(source.name), None if is_unedited(source.text) else source, UNTOUCHED
    sure = source.fit(topic) == SURE
    return Work(source.name, begun=sure), source, SETTLED if sure else POSSIBLE


def _mark(job: Job, topic: str, work: Work, source: Source, earlier: Work | None) -> bool:
    """Give `work` its results. Return whether the judge was needed."""
    work.source, work.sha256 = source.text, hashlib.sha256(source.text.encode()).hexdigest()
    work.checks, work.seed = job.versions[topic], job.setup.seed
    if earlier and _still_holds(earlier, work):
        work.results = earlier.results
        return False
    bench = bench_for(job.setup)
    try:
        work.results = bench.grade(topic, source.program)
    except (Exception, Stopped, Gone) as error:
        work.results = bench.without_grading(topic, "ungraded", _reason(error))
        if not isinstance(error, CourseError):
            bench_for.cache_clear()  # Its workers may be in any state: the next gets new ones.
            bench.close()
    return True


def _still_holds(earlier: Work, work: Work) -> bool:
    same = (earlier.sha256, earlier.checks, earlier.seed) == (work.sha256, work.checks, work.seed)
    return same and all(result.status != "ungraded" for result in earlier.results)


def _reason(error: BaseException) -> str:
    if isinstance(error, CourseError):
        return harmless(str(error))
    return harmless(f"The grader failed: {type(error).__name__}: {error}"[:500])
