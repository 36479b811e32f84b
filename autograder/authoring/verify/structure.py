"""What can be told of a topic without running it."""

import re
from collections.abc import Iterator

from autograder.common.messages import translated
from autograder.common.wording import worded
from autograder.course.settings import Exercise
from autograder.course.topic import Topic
from autograder.source.program import Program
from autograder.variants.catalogue import Catalogue

LESSON_FIGURE = re.compile(r"\]\((figures/[^)\s]+)\)")


def topic_problems(topic: Topic) -> Iterator[str]:
    """A sentence for each file that is missing, and each function that is not accounted for."""
    for name in ("README.md", "lab.py"):
        if not (topic.folder / name).is_file():
            yield worded("{name} is missing.", name=name)
    for name in Program(topic.solution).functions:
        if not name.startswith("_") and name not in topic.exercises:
            yield worded("{name} is neither listed in topic.toml nor a _helper.", name=name)
    for name in LESSON_FIGURE.findall(topic.lesson):
        if not (topic.folder / name).is_file():
            yield worded(
                "The lesson shows {name}, which is missing. Run: mlcourse figures {topic}",
                name=name,
                topic=topic.name,
            )


def exercise_problems(catalogue: Catalogue, exercise: Exercise) -> Iterator[str]:
    """A sentence for each thing that an exercise lacks, or fails to declare."""
    topic, name = catalogue.topic, exercise.name
    if len(exercise.hints) not in (2, 3):
        yield translated("It needs two or three hints.")
    if len(catalogue.mistakes(name)) < 2:
        yield translated("It needs at least two known mistakes.")
    if not catalogue.alternatives(name):
        yield translated("It needs a right answer written another way.")
    called = catalogue.reference.reaches(name) & topic.exercises.keys()
    for other in sorted(called.difference(topic.prerequisites(name))):
        yield worded("The reference calls {other}, so `needs` must list it.", other=other)
    for need in exercise.needs:
        if topic.exercises[need].optional and not exercise.optional:
            yield worded("It is required, but needs {need}, which is optional.", need=need)
    for path in exercise.barred:
        if path.replace("numpy.", "np.") not in topic.stub_program.docstring(name):
            yield worded("It bars {path}, so its docstring must say so.", path=path)
