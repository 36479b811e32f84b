"""Sentences as data. Results say which message applies, and only a display puts it into words."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from autograder.common.catalogue import Catalogue

ENGLISH = "en"
LOCALES = Path(__file__).parents[1] / "locales"  # The engine's catalogues, such as zh.mo.
PLACEHOLDER = re.compile(r"\{(\w+)\}")

_language, _catalogue = ENGLISH, Catalogue()


class Message(Struct, frozen=True, omit_defaults=True):
    """One sentence and its values. `str` gives it in the language in use."""

    id: str  # The English sentence, with a {name} for each value. It is also gettext's key.
    values: dict[str, "str | Message"] = {}

    def __str__(self) -> str:
        # Not str.format, which would let a worker's message reach into its values' attributes.
        text = translated(self.id)
        return PLACEHOLDER.sub(lambda match: str(self.values.get(match[1], match[0])), text)


def message(sentence: str, /, **values: object) -> Message:
    """Give `sentence` as a literal, so that gettext's tools can collect it."""
    return Message(sentence, {name: _storable(value) for name, value in values.items()})


def _storable(value: object) -> str | Message:
    if isinstance(value, Message):
        return value
    return str(value).encode(errors="backslashreplace").decode()  # A lone surrogate has no UTF-8.


def verbatim(text: object) -> Message:
    """Text that is not ours to translate, such as an exception's."""
    return text if isinstance(text, Message) else message("{text}", text=text)


def translated(sentence: str) -> str:
    """For a sentence without values, such as a check's label or a diagnosis."""
    return _catalogue.translate(sentence) if sentence else ""


def translatable(sentence: str) -> str:
    """Marks a literal for the catalogue, and leaves it in English until a display translates it."""
    return sentence


def language() -> str:
    """The code of the language in use, such as "zh"."""
    return _language


def use_language(code: str, topic_catalogues: Iterable[Path] = ()) -> None:
    """Show messages from the engine's catalogue and these. What they lack stays in English."""
    global _language, _catalogue
    paths = [*LOCALES.glob(f"{code}.mo"), *topic_catalogues]
    _language, _catalogue = code, Catalogue(path.read_bytes() for path in paths)


@contextmanager
def in_language(code: str, topic_catalogues: Iterable[Path] = ()) -> Iterator[None]:
    """Use a language for a while, as for a file that somebody else will read."""
    global _language, _catalogue
    before = _language, _catalogue
    use_language(code, topic_catalogues)
    try:
        yield
    finally:
        _language, _catalogue = before
