"""Finished text in the language in use. Whatever is stored must be a `Message` instead."""

from collections.abc import Iterable
from functools import reduce

from autograder.common.messages import message


def worded(sentence: str, /, **values: object) -> str:
    """A sentence that is shown at once. Give it as a literal, as for `message`."""
    return str(message(sentence, **values))


def either(names: Iterable[str]) -> str:
    return reduce(lambda a, b: worded("{one} or {other}", one=a, other=b), list(names) or [""])


def in_turn(sentences: Iterable[object]) -> str:
    """Sentences as one paragraph. Chinese has no space between them."""
    texts = list(map(str, sentences)) or [""]
    return reduce(lambda a, b: worded("{sentence} {next}", sentence=a, next=b), texts)
