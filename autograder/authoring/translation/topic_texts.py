"""All of a topic's texts: those that students are handed, and those of its secret folder."""

from collections.abc import Iterator

from autograder.course.texts import Text, check_texts, figure_texts, public_texts
from autograder.course.topic import Topic
from autograder.course.topic_files import HIDDEN_CHECKS
from autograder.variants.catalogue import Catalogue


def topic_texts(topic: Topic) -> Iterator[Text]:
    yield from public_texts(topic)
    variants = Catalogue(topic)
    for name in topic.exercises:
        for mistake in variants.mistakes(name):
            if mistake.diagnosis:
                yield Text(mistake.diagnosis, f"diagnosis of {name}")
    yield from check_texts(topic.secret_file(HIDDEN_CHECKS).read_bytes(), HIDDEN_CHECKS)
    if (figures := topic.secret_file("figures.py")).is_file():
        yield from figure_texts(topic, figures)
