"""Grading a class."""

import secrets
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from autograder.course.course import Course
from autograder.course.topic import Topic
from autograder.errors import CourseError
from autograder.grading.bench import Setup, bench_for
from autograder.grading.gradebook.roster import Roster, read_roster
from autograder.grading.intake.download import Download, Submission, read_download
from autograder.grading.store import Question, RosterOptions, Run, Store, file_name
from autograder.grading.submission import Job, Outcome, grade_submission
from autograder.grading.version import checks_versions
from autograder.parallel import run_all


@dataclass(frozen=True)
class Options:
    topics: Sequence[str] | None = None
    jobs: int | None = None
    confined: bool = True
    encoding: str | None = None
    roster: RosterOptions | None = None


def grade_class(course: Course, source: Path, store: Store, options: Options) -> int:
    """Store everybody's raw marks, and return for how many the judge was needed."""
    topics = course.choose(options.topics)
    if not topics:
        raise CourseError(f"{course.root} has no topics.")
    versions = checks_versions(course, topics, options.confined)
    run = _resumed(course, source, store)
    roster = _roster(run, store, options.roster)
    ours = [store.folder, *([Path(options.roster.file).resolve()] if options.roster else [])]
    known = roster.ids if roster else ()
    download = read_download(source, known, course.assignment_name, options.encoding, ours)
    _check_ids(download)
    if roster:
        replace(roster, platform=download.platform).check(course.assignment_name)
    private = (source.resolve(), store.folder)
    setup = Setup(course.root, run.seed, options.confined, private, course.assignment_name)
    bench_for(setup)  # Proves the confinement, before anything is run or written.

    if options.roster:
        store.keep_roster(run, options.roster)
    store.sweep()
    store.save(run)
    job = Job(setup, store, versions, options.encoding)
    outcomes = dict(_grade_all(job, download.submissions, options.jobs))
    if not (options.topics or course.assignment_name):
        topics = _worked_on(topics, outcomes, source)
    run.platform, run.students, run.strays = download.platform, sorted(outcomes), download.strays
    run.questions, run.finished = _questions(topics), True
    store.save(run)
    return sum(outcome.judged for outcome in outcomes.values())


def _resumed(course: Course, source: Path, store: Store) -> Run:
    """The seed is the course's own, else one that is drawn once and kept."""
    if store.folder == source.resolve():
        raise CourseError("--out must not be the folder of submissions.")
    run = store.run() or Run(secrets.randbits(63), assignment=course.assignment_name)
    if run.students and run.assignment != course.assignment_name:
        how = f"with --assignment {run.assignment}" if run.assignment else "without --assignment"
        raise CourseError(f"{store.folder} was graded {how}. Do the same, or choose another --out.")
    run.seed = run.seed if course.settings.seed is None else course.settings.seed
    run.course, run.assignment, run.finished = str(course.root), course.assignment_name, False
    return run


def _roster(run: Run, store: Store, given: RosterOptions | None) -> Roster | None:
    if given:
        return read_roster(Path(given.file), given)
    return read_roster(store.roster_file(run.roster), run.roster) if run.roster else None


def _check_ids(download: Download) -> None:
    """On Windows and macOS, one such student's feedback would overwrite the other's."""
    counts = Counter(file_name(found.student).lower() for found in download.submissions)
    alike = [s.student for s in download.submissions if counts[file_name(s.student).lower()] > 1]
    if alike:
        raise CourseError(f"Some ids differ only in letter case: {', '.join(alike)}. Rename them.")


def _grade_all(
    job: Job, submissions: list[Submission], jobs: int | None
) -> Iterator[tuple[str, Outcome]]:
    console = Console(stderr=True)
    columns = [*Progress.get_default_columns(), MofNCompleteColumn()]
    # It has no thread of its own, which would allocate while the judge's memory is capped.
    progress = Progress(
        *columns, console=console, auto_refresh=False, disable=not console.is_terminal
    )
    with progress:
        task = progress.add_task("Grading", total=len(submissions))
        try:
            for submission, outcome in run_all(partial(grade_submission, job), submissions, jobs):
                progress.update(task, advance=1, refresh=True)
                yield submission.student, outcome
        except BrokenExecutor:
            raise CourseError(
                "A grading process was killed, perhaps for want of memory. The results so far are "
                "safe. Run the same command again, with fewer --jobs."
            ) from None


def _worked_on(topics: list[Topic], outcomes: dict[str, Outcome], source: Path) -> list[Topic]:
    begun = {topic for outcome in outcomes.values() for topic in outcome.begun}
    names = begun or {topic for outcome in outcomes.values() for topic in outcome.touched}
    if not names:
        doubts = [f"\n{s}: {outcome.doubt}" for s, outcome in outcomes.items() if outcome.doubt]
        raise CourseError(f"Nobody in {source} has worked on any topic.{''.join(doubts[:10])}")
    return [topic for topic in topics if topic.name in names]


def _questions(topics: Iterable[Topic]) -> list[Question]:
    return [
        Question(topic.name, exercise.name, exercise.points, exercise.optional)
        for topic in topics
        for exercise in topic.exercises.values()
    ]
