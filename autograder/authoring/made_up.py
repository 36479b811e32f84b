"""A made-up class, put together from the references, mistakes and alternatives."""

import random
from dataclasses import dataclass
from pathlib import Path

from autograder.common.errors import CourseError
from autograder.common.files import write_atomically
from autograder.common.messages import message
from autograder.course.topic import Topic
from autograder.variants import Variant
from autograder.variants.catalogue import Catalogue, Code

NOTICE = message("""\
These students are made up. Their files are put together from the course's solutions and
known mistakes, so keep them from real students. For the same reason, `grade` lists some of
them in similar.csv, as copies of the reference or of each other.""")


@dataclass
class MadeUpWork:
    """One student's file for one topic, with what was done to it, so that a test can mark it."""

    text: str
    mistakes: dict[str, Variant]  # By exercise.
    unwritten: set[str]  # The exercises that are left as stubs.


def write_class(topics: list[Topic], size: int, folder: Path) -> None:
    """Write a folder for each of `size` students, with their file for each topic."""
    if folder.exists() and any(folder.iterdir()):
        raise CourseError(message("{folder} is not empty.", folder=folder))
    write_atomically(folder / "README.txt", f"{NOTICE}\n")
    for topic in topics:
        catalogue = Catalogue(topic)
        for number in range(1, size + 1):
            student = f"student-{number:0{max(2, len(str(size)))}}"
            write_atomically(folder / student / topic.work_file.name, work(catalogue, number).text)


def work(catalogue: Catalogue, number: int) -> MadeUpWork:
    """Student 1 has the reference, 2 other right answers, and the rest a mixture."""
    topic = catalogue.topic
    draw = random.Random(f"{topic.name} {number}")
    error_rate = draw.uniform(0.05, 0.45) if number > 2 else 0
    made, changes = MadeUpWork("", {}, set()), Code()
    # An alternative may return a list, which the references that call it do not expect.
    built_on = {need for exercise in topic.exercises.values() for need in exercise.needs}
    for name in topic.exercises if number > 1 else ():
        if draw.random() < error_rate / 4:
            changes[name] = topic.stub_program.text_of(name)
            made.unwritten.add(name)
            continue
        wrong = draw.random() < error_rate
        if not wrong and (name in built_on or (number > 2 and draw.random() < 0.5)):
            continue
        variant = draw.choice(catalogue.mistakes(name) if wrong else catalogue.alternatives(name))
        if number == 2 and variant.rung:  # It would fall short of full marks.
            continue
        own = catalogue.changes(variant)
        # Pass over a variant that would change a helper of other exercises or other variants.
        so_far = catalogue.reference.needed_by(own) | changes
        if all(own[helper] == so_far[helper] for helper in own.keys() & so_far.keys() - {name}):
            changes |= own
            if wrong:
                made.mistakes[name] = variant
    made.text = catalogue.submission(changes)
    return made
