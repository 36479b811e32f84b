"""Add disguised copies to a class of honest work, and count what is listed as similar.

    python benchmarks/similarity.py FOLDER           # FOLDER has STUDENT/TOPIC.py
    python benchmarks/similarity.py FOLDER --scale   # CPU time for 250 and 1,000 students

Nothing is graded, so the evidence of wrong outputs plays no part.
"""

import argparse
import itertools
import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from disguises import DISGUISES, disguised, joined, pieces

from autograder.classroom.similarity.authors import Author
from autograder.classroom.similarity.comparing import Comparison
from autograder.classroom.similarity.reading import AnswerReader
from autograder.classroom.similarity.search import suspects
from autograder.course.course import Course

COURSE = Course(Path(__file__).resolve().parents[1])
SHARES = {"whole": 1, "three quarters": 3 / 4, "half": 1 / 2, "quarter": 1 / 4}
REPEATS = 3

Files = dict[str, str]  # By topic.
Pair = frozenset[str]


@dataclass
class Trial:
    """A class with some copies in it."""

    kind: str
    disguise: str
    authors: list[Author]
    source: str  # Whose work was copied.
    copiers: list[str]


class Homework:
    """The honest students' work on some topics, from which classes with copies are made."""

    def __init__(self, work: dict[str, Files], topics: list[str]) -> None:
        self.exercises = {topic: list(COURSE.topic(topic).exercises) for topic in topics}
        self.comparison = Comparison(AnswerReader(COURSE, self.exercises), self.exercises)
        self.draw = random.Random(" ".join(topics))
        self.honest = [self.author(name, own) for name, own in work.items() if own.keys() & topics]

    def author(self, name: str, files: Files) -> Author:
        return self.comparison.read(Author(name), files)

    def listed(self, authors: list[Author]) -> set[Pair]:
        found = suspects(authors, self.comparison.reference)
        return {Pair((suspect.author.name, suspect.other.name)) for suspect in found}

    def copy(self, source: Author, disguise: str) -> Files:
        return {
            topic: disguised(text, disguise, self.exercises[topic], self.draw)
            for topic, text in source.sources.items()
        }

    def partial_copy(self, copier: Author, source: Author, disguise: str, share: float) -> Files:
        """The copier's own work, with a random share of the exercises taken from `source`."""
        files = dict(copier.sources)
        for topic, text in self.copy(source, disguise).items():
            names = self.exercises[topic]
            taken = self.draw.sample(names, round(share * len(names)))
            own, stolen = pieces(files.get(topic, ""), names, "a"), pieces(text, names, "b")
            files[topic] = joined([(stolen if name in taken else own)[name] for name in names])
        return files

    def trials(self) -> Iterator[Trial]:
        reference = self.comparison.reference
        kinds = itertools.product(DISGUISES, SHARES.items(), range(REPEATS))
        for disguise, (extent, share), _ in kinds:
            copier, classmate = self.draw.sample(self.honest, 2)
            for whose, source in (("a classmate", classmate), ("the reference", reference)):
                files = self.partial_copy(copier, source, disguise, share)
                authors = [self.author(a.name, files) if a is copier else a for a in self.honest]
                yield Trial(f"{extent}, of {whose}", disguise, authors, source.name, [copier.name])
        for kind, source, count in (
            ("3 of the reference", reference, 3),
            ("10 of the reference", reference, 10),
            ("a ring of five", self.draw.choice(self.honest), 4),
        ):
            names = [f"copy-{number}" for number in range(count)]
            copies = [self.author(name, self.copy(source, "all three")) for name in names]
            yield Trial(kind, "all three", self.honest + copies, source.name, names)

    def large_class(self, size: int) -> dict[str, Files]:
        """Each student has each exercise from a random honest one, and every 50th is a copy.

        No answer is rare in such a class, so a copy is harder to find than in a real one.
        """
        pool = {
            topic: [
                pieces(a.sources[topic], names, str(n))
                for n, a in enumerate(self.honest)
                if topic in a.sources
            ]
            for topic, names in self.exercises.items()
        }
        work: dict[str, Files] = {}
        for number in range(size - size // 50):
            work[f"student-{number}"] = {
                topic: joined([self.draw.choice(pool[topic])[name] for name in names])
                for topic, names in self.exercises.items()
            }
        for name in self.draw.sample(list(work), size // 50):
            work[f"{name} copy"] = self.copy(Author(name, sources=work[name]), "all three")
        return dict(self.draw.sample(list(work.items()), size))


def accuracy(work: dict[str, Files], assignments: list[list[str]]) -> None:
    found: dict[str, Counter[str]] = defaultdict(Counter)
    planted: dict[str, Counter[str]] = defaultdict(Counter)
    accused, pairs = set(), 0
    for topics in assignments:
        homework = Homework(work, topics)
        count = len(homework.honest)
        if count < 2:
            continue
        pairs += count * (count + 1) // 2
        accused |= {(*topics, *sorted(pair)) for pair in homework.listed(homework.honest)}
        for trial in homework.trials():
            listed, guilty = homework.listed(trial.authors), {trial.source, *trial.copiers}
            accused |= {(*topics, *sorted(pair)) for pair in listed if not pair <= guilty}
            for copier in trial.copiers:
                planted[trial.kind][trial.disguise] += 1
                found[trial.kind][trial.disguise] += Pair((copier, trial.source)) in listed
    print(f"{'Copies found':<34}" + "".join(f"{disguise:>14}" for disguise in DISGUISES))
    for kind, counts in planted.items():
        cells = (f"{found[kind][own]}/{counts[own]}" if counts[own] else "" for own in DISGUISES)
        print(f"{kind:<34}" + "".join(f"{cell:>14}" for cell in cells))
    print(f"Honest pairs listed, with or without the copies: {len(accused)} of {pairs}")
    for names in sorted(accused):
        print("  " + " ".join(name or "reference" for name in names))


def scale(work: dict[str, Files], topics: list[str]) -> None:
    homework = Homework(work, topics)
    for size in (250, 1000):
        students = homework.large_class(size)
        start = time.process_time()
        authors = [homework.author(name, files) for name, files in students.items()]
        read = time.process_time()
        matches = homework.comparison.matches(authors)
        end = time.process_time()
        copies = sum(m.submission.split()[0] == m.other.partition(" ")[0] for m in matches)
        print(
            f"{size} students: {read - start:.1f} s to read, {end - read:.1f} s to compare. "
            f"{copies} of {size // 50} copies found, {len(matches) - copies} other pairs listed."
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scale", action="store_true", help="measure the time for large classes")
    parser.add_argument("--topic", action="append", help="only this topic; repeatable")
    arguments = parser.parse_args()
    work: dict[str, Files] = defaultdict(dict)
    for path in sorted(arguments.folder.glob("*/*.py")):
        work[path.parent.name][path.stem] = path.read_text(encoding="utf-8-sig")
    if len(work) < 2:
        parser.error(f"{arguments.folder} needs STUDENT/TOPIC.py for at least two students")
    topics = arguments.topic or sorted({topic for files in work.values() for topic in files})
    print(f"{len(work)} honest students, in {', '.join(topics)}")
    if arguments.scale:
        scale(work, topics)
        return
    print("\nEach topic as an assignment of its own")
    accuracy(work, [[topic] for topic in topics])
    if len(topics) > 1:
        print("\nAll the topics as one assignment")
        accuracy(work, [topics])


if __name__ == "__main__":
    main()
