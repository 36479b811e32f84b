"""The last step of `grade`: comparing the class with itself, the reference and earlier terms."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from autograder.classroom.similarity.authors import Author
from autograder.classroom.similarity.describing import describe
from autograder.classroom.similarity.findings import Findings, Match, save_findings
from autograder.classroom.similarity.reading import AnswerReader, by_topic
from autograder.classroom.similarity.search import suspects
from autograder.classroom.storage.formats import GradingRun
from autograder.classroom.storage.store import Store
from autograder.classroom.totals.combining import combined
from autograder.common.errors import CourseError
from autograder.common.messages import message

# Every format of results has this folder, so an earlier term is read without being upgraded.
EARLIER_CODE = Path("sources", "students")
MOST_MATCHES_WITH_CODE = 150


class Comparison:
    """Reads authors' work on some topics, and finds the matches among them."""

    def __init__(self, reader: AnswerReader, topics: Iterable[str]) -> None:
        self._reader, course = reader, reader.course
        self._all = {name: list(course.topic(name).whole.exercises) for name in topics}
        solutions = {name: course.topic(name).solution for name in self._all}
        self.reference = self.read(Author("", "reference"), solutions)

    def read(self, author: Author, sources: dict[str, str]) -> Author:
        """Give an author the answers in `sources`, which has a file for each topic."""
        for topic in self._all:
            source = sources.get(topic)
            if source and (found := self._reader.answers(topic, source)) is not None:
                author.sources[topic], author.answers[topic] = source, found
        return author

    def matches(self, authors: Sequence[Author]) -> list[Match]:
        """`authors` are the class and then any earlier terms."""
        return [
            describe(suspect, self.reference, self._all, with_code=place < MOST_MATCHES_WITH_CODE)
            for place, suspect in enumerate(suspects(authors, self.reference))
        ]


def remember_earlier(run: GradingRun, store: Store, folders: Sequence[Path]) -> None:
    """Keep the folders of --earlier in the run. Given again, they replace those that it had."""
    for folder in folders:
        if folder.resolve() == store.folder:
            raise CourseError(message("--earlier must not be the folder of --out."))
        if not (folder / EARLIER_CODE).is_dir():
            raise CourseError(
                message(
                    "{folder} holds no graded code. Give --earlier the --out of a `grade`.",
                    folder=folder,
                )
            )
    if folders:
        run.earlier = list(dict.fromkeys(str(folder.resolve()) for folder in folders))


def compare_class(reader: AnswerReader, run: GradingRun, store: Store) -> None:
    """Store the matches of a class that has just been graded."""
    topics = list(by_topic(run.questions))
    comparison, findings, settled = Comparison(reader, topics), Findings(), store.settlements()
    authors = []
    for submission in sorted(run.submissions):
        works = combined(submission, "", [store.record(submission)], settled).works
        author = Author(submission)
        author.add_results(result for work in works.values() for result in work.results)
        authors.append(comparison.read(author, {t: work.source for t, work in works.items()}))
    for folder in map(Path, run.earlier):
        try:
            students = list(_earlier_work(folder, topics))
        except OSError as error:
            findings.notes.append(
                message("Not compared with {folder}: {why}.", folder=folder, why=error.strerror)
            )
            continue
        for student, sources in students:
            authors.append(
                comparison.read(Author(student, "earlier", _short_name(folder)), sources)
            )
        if students:
            findings.terms.append(str(folder))
        else:
            findings.notes.append(
                message(
                    "Not compared with {folder}: It has no work on these topics.", folder=folder
                )
            )
    findings.matches = comparison.matches(authors)
    save_findings(store, findings)


def _earlier_work(folder: Path, topics: list[str]) -> Iterator[tuple[str, dict[str, str]]]:
    """Each student who has work on these topics, with their files. It only reads."""
    for student in sorted((folder / EARLIER_CODE).iterdir()):
        paths = [path for topic in topics if (path := student / f"{topic}.py").is_file()]
        if paths:
            yield student.name, {p.stem: p.read_text("utf-8-sig", "replace") for p in paths}


def _short_name(folder: Path) -> str:
    """Every term's folder may be called `marks` or `hw1`, so the one above it is named too."""
    return Path(*folder.parts[-2:]).as_posix()
