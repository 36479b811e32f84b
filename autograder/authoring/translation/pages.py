"""Translated pages. Each ends with a digest of the English page that it was made from."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from autograder.common.files import translation_of
from autograder.common.messages import Message, message


def source_line(page: Path) -> str:
    """The digest ignores line breaks, so wrapping the English anew outdates nothing."""
    words = " ".join(page.read_text("utf-8-sig").split())
    return f"<!-- Translated from {page.name} {hashlib.sha256(words.encode()).hexdigest()[:8]} -->"


def page_problems(page: Path, code: str) -> Iterator[Message]:
    path = translation_of(page, code)
    if not path.is_file():
        yield message("{path} is missing.", path=path)
    elif source_line(page) not in path.read_text("utf-8-sig"):
        yield message(
            "{path} is outdated. Make it agree with {english}, and end it with: {line}",
            path=path,
            english=page.name,
            line=source_line(page),
        )
