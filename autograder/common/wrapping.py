"""Wrapping and aligning by the columns that text takes in a terminal. Chinese takes two each."""

import re
import textwrap
from collections.abc import Iterator

# The characters of Chinese, Japanese and Korean, with their punctuation.
WIDE = re.compile("[\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe4f\uff01-\uff60]")
CHINESE = re.compile("[\u3000-\u9fff\uff00-\uffef]")  # With its punctuation.
OPENING = "（【《「『“‘(["  # No line ends with one of these.
CLOSING = "，。、；：！？）】》」』”’…—,.;:!?)]%"  # No line starts with one of these.


def width_of(text: str) -> int:
    return len(text) + len(WIDE.findall(text))


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def wrapped(text: str, width: int, indent: str = "", break_long_words: bool = True) -> list[str]:
    """The lines of a paragraph, with `indent` before all but the first."""
    if not WIDE.search(text):
        return textwrap.wrap(
            text, width, subsequent_indent=indent, break_long_words=break_long_words
        )
    lines = [""]
    for piece in _pieces(re.sub(r"[\t\n]", " ", text)):
        is_too_long = break_long_words and width_of(indent + piece.strip()) > width
        for part in piece if is_too_long else [piece]:
            if lines[-1].strip() and width_of(lines[-1] + part.rstrip()) > width:
                lines.append(indent)
            lines[-1] += part
    return [line.rstrip() for line in lines]


def _pieces(text: str) -> Iterator[str]:
    """What must stay on one line, each with the spaces after it."""
    start = 0
    for at in range(1, len(text)):
        if _may_break(text[at - 1], text[at]):
            yield text[start:at]
            start = at
    yield text[start:]


def _may_break(before: str, after: str) -> bool:
    if after == " " or after in CLOSING or before in OPENING:
        return False
    return before == " " or WIDE.search(before + after) is not None
