"""Grading a download into a folder of results, beside whatever was graded there before."""

import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from autograder.classroom.amendments.renewing import (
    adopt_dates,
    check_roster,
    keep_roster,
    open_roster,
)
from autograder.classroom.grading.grader import GraderSetup, grader_for
from autograder.classroom.grading.resubmissions import note_addresses, told_apart, with_renames
from autograder.classroom.grading.scope import Scope, scope_of, state_scope
from autograder.classroom.grading.submission import Job, grade_and_store
from autograder.classroom.intake.download import Submission, read_download
from autograder.classroom.similarity.comparing import compare_class, remember_earlier
from autograder.classroom.similarity.reading import AnswerReader, by_topic
from autograder.classroom.storage.formats import GradingRun, Platform, Question, RosterOptions
from autograder.classroom.storage.store import Store, file_name
from autograder.classroom.totals.graded_class import GradedClass, own_topics
from autograder.common.errors import CourseError
from autograder.common.messages import message, translated
from autograder.common.parallel import run_all
from autograder.common.text import listing
from autograder.common.wording import worded
from autograder.course.course import Course
from autograder.course.topic import Topic, Waiver
from autograder.course.version import checks_versions


@dataclass(frozen=True)
class Options:
    """What the instructor gave to `grade`."""

    assignment: str | None
    topics: Sequence[str]
    jobs: int | None  # How many processes grade at once. None means one for each core.
    confined: bool
    encoding: str | None  # Of the names in zips.
    platform: Platform | None  # None lets the download's names decide.
    roster: RosterOptions
    earlier: Sequence[Path] = ()  # Results of earlier terms, to look for copies in.


def grade_class(course: Course, source: Path, store: Store, options: Options) -> list[str]:
    """Store everybody's raw marks, and return lines that say what was done."""
    if not course.topics:
        raise CourseError(message("{root} has no topics.", root=course.root))
    run = store.run() or GradingRun(secrets.randbits(63))
    state_scope(run, course, options.assignment, options.topics)
    remember_earlier(run, store, options.earlier)
    scope = scope_of(run, course)
    submissions = _read(source, run, course, store, options)
    if course.settings.seed is not None:
        run.seed = course.settings.seed
    job = _job(course, source, run, scope, store, options)
    grader = grader_for(job.setup)  # Proves the confinement, before anything is run or written.
    if run.finished:
        submissions = list(told_apart(submissions, _nameless(store), grader, store))

    if run.questions and run.has_scope and run.questions != scope.questions:
        store.keep_copy(store.path_of(GradingRun))
    adopt_dates(run, course, store)
    keep_roster(run, store, options.roster)
    run.finished = False
    store.save(run)
    senders = {submission.id: submission.sender for submission in submissions}
    earlier = sorted(run.submissions.keys() - senders.keys())
    kept = [Submission(key, run.submissions[key], attempts=()) for key in earlier]
    reader = AnswerReader(course, by_topic(scope.questions))
    with store.sharing():
        judged = _grade_all(job, submissions + kept, options.jobs, reader)
    arrived = [key for key in senders if key not in run.submissions]
    gone = [key for key in earlier if run.submissions[key].download == str(source.resolve())]
    run.submissions = with_renames(run.submissions | senders, arrived, gone, store)
    note_addresses(run, submissions)
    _keep_exercises(run, scope, course, store, source)
    GradedClass(store, run).note_datings(just_read=senders)
    compare_class(reader, run, store)
    run.finished = True
    store.save(run)
    notes = list(scope.notes)
    if earlier:
        notes.append(worded("Kept from an earlier download: {earlier}.", earlier=listing(earlier)))
    lines = [worded("note: {note}", note=note) for note in notes]
    return [
        *lines,
        worded(
            "Ran the checks on {judged} of {count} submissions.",
            judged=judged,
            count=len(run.submissions),
        ),
    ]


def _read(
    source: Path, run: GradingRun, course: Course, store: Store, options: Options
) -> list[Submission]:
    """The download's submissions, having made sure that the roster can be used with them."""
    roster = open_roster(run, store, options.roster)
    own_files = [store.folder, Path(options.roster.file)] if options.roster.file else [store.folder]
    submissions = read_download(
        source,
        known_ids=roster.all_ids if roster else (),
        assignment=run.assignment,
        other_assignments=course.assignments.keys() - {run.assignment} if run.assignment else (),
        encoding=options.encoding,
        platform=options.platform,
        left_out=[path.resolve() for path in own_files],
        earlier=run.submissions,
    )
    if all(s.sender.is_loose for s in submissions) and not (roster and submissions):
        raise CourseError(
            message(
                "{source} holds no student's work. It should have a folder or a zip for each "
                "student, or be a download from Canvas, Moodle, Blackboard or Brightspace.",
                source=source,
            )
        )
    _check_ids({*run.submissions, *(submission.id for submission in submissions)})
    platforms = {submission.sender.platform for submission in submissions}
    check_roster(open_roster(run, store, options.roster, platforms), run)
    return submissions


def _nameless(store: Store) -> set[str]:
    """The stored submissions whose names do not say whose they are."""
    graded = GradedClass(store)
    return graded.run.submissions.keys() & {*graded.members.unmatched, *graded.settled.owners}


def _check_ids(ids: set[str]) -> None:
    """On Windows and macOS, one such student's feedback would overwrite the other's."""
    counts = Counter(file_name(key).lower() for key in ids)
    if alike := sorted(key for key in ids if counts[file_name(key).lower()] > 1):
        raise CourseError(
            message(
                "Some ids differ only in letter case: {alike}. Rename them.", alike=", ".join(alike)
            )
        )


def _job(
    course: Course, source: Path, run: GradingRun, scope: Scope, store: Store, options: Options
) -> Job:
    topics = _topics(course, scope.questions)
    private = (source.resolve(), store.folder, *map(Path, run.earlier))
    setup = GraderSetup(
        course.root, tuple(topics), run.seed, options.confined, private, shared=store.shared
    )
    versions = checks_versions(course, topics, options.confined)
    return Job(setup, store, versions, options.encoding, wants_documents=bool(scope.manual))


def _topics(course: Course, questions: Iterable[Question]) -> list[Topic]:
    """Each topic with just the exercises that are graded, their points and their waivers."""
    points: dict[str, dict[str, float]] = {}
    waived: dict[str, list[Waiver]] = {}
    for question in questions:
        points.setdefault(question.topic, {})[question.exercise] = question.points
        own = waived.setdefault(question.topic, [])
        own += [(question.exercise, behaviour) for behaviour in question.waived]
    return [course.topic(name).narrowed(points[name], waived[name]) for name in points]


def _grade_all(
    job: Job, submissions: list[Submission], processes: int | None, reader: AnswerReader
) -> int:
    """Return for how many the checks had to be run."""
    console = Console(stderr=True)
    columns = [*Progress.get_default_columns(), MofNCompleteColumn()]
    # It has no thread of its own, which would allocate while the judge's memory is capped.
    progress = Progress(
        *columns, console=console, auto_refresh=False, disable=not console.is_terminal
    )
    outcomes = run_all(partial(grade_and_store, job), submissions, processes)
    judged = 0
    try:
        with progress:
            tracked = progress.track(outcomes, len(submissions), description=translated("Grading"))
            for submission, was_judged in tracked:
                judged += was_judged
                # Left until the class is compared, this would keep all cores but one waiting.
                reader.read_ahead(job.store.record(submission.id))
    except BrokenExecutor:
        raise CourseError(
            message(
                "A grading process was killed, perhaps for want of memory. The results so far are "
                "safe. Run the same command again, with fewer --jobs."
            )
        ) from None
    return judged


def _keep_exercises(
    run: GradingRun, scope: Scope, course: Course, store: Store, source: Path
) -> None:
    """Store the exercises with the results. With no stated scope, only those that were begun."""
    topics = {q.topic for q in scope.questions} if run.has_scope else _begun(run, store, source)
    run.questions = [question for question in scope.questions if question.topic in topics]
    run.whole_topics = {name: own for name, own in scope.whole_topics.items() if name in topics}
    run.manual = scope.manual
    for topic in _topics(course, run.questions):
        stub = store.folder / "sources" / "base" / topic.work_file.name
        store.write(stub, topic.stub.encode(), keep_old=True)


def _begun(run: GradingRun, store: Store, source: Path) -> set[str]:
    """The topics that anybody in the class has worked on."""
    topics: set[str] = set()
    doubts = []
    for record in map(store.record, run.submissions):
        if any(work.source or work.begun for work in record.works.values()):
            topics |= own_topics(record)
        elif record.ungraded_reason:
            doubts.append(f"\n{record.student}: {record.ungraded_reason}")
    if not topics:
        raise CourseError(
            message(
                "Nobody in {source} has worked on any topic.{doubts}",
                source=source,
                doubts="".join(doubts[:10]),
            )
        )
    return topics
