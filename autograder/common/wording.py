"""Putting lists and sentences into words, in a way that any language can follow."""

from collections.abc import Iterable, Sequence
from functools import reduce

from autograder.common.messages import Message, message


def worded(sentence: str, /, **values: object) -> str:
    """A message in the language in use, for text that is shown at once and never stored."""
    return str(message(sentence, **values))


def listed(names: Sequence[str], most: int = 5) -> str | Message:
    """The first few names, as a value for a message."""
    shown = ", ".join(names[:most])
    if len(names) <= most:
        return shown
    return message("{names} and {count} more", names=shown, count=len(names) - most)


def either(names: Iterable[str]) -> str:
    return reduce(lambda a, b: worded("{one} or {other}", one=a, other=b), list(names) or [""])


def both(names: Iterable[str]) -> str:
    return reduce(lambda a, b: worded("{one} and {other}", one=a, other=b), list(names) or [""])


def in_turn(sentences: Iterable[object]) -> str:
    """Sentences as one paragraph. Chinese has no space between them."""
    texts = list(map(str, sentences)) or [""]
    return reduce(lambda a, b: worded("{sentence} {next}", sentence=a, next=b), texts)
