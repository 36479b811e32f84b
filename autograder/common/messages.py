"""Sentences as data. Results say which message applies, and only a display puts it into words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from autograder.common.catalogue import Catalogue
from autograder.common.wrapping import WIDE

ENGLISH = "en"
LOCALES = Path(__file__).parents[1] / "locales"  # The engine's catalogues, such as zh.mo.
PLACEHOLDER = re.compile(r"\{(\w+)\}")
SPACE_IN_CHINESE = re.compile(f"{WIDE.pattern} {WIDE.pattern}")

_language, _catalogue = ENGLISH, Catalogue()


class Message(Struct, frozen=True, omit_defaults=True):
    """One sentence and its values. `str` gives it in the language in use."""

    id: str  # The English sentence, with a {name} for each value. It is also gettext's key.
    values: dict[str, "str | Message"] = {}

    def __str__(self) -> str:
        # Not str.format, which would let a worker's message reach into its values' attributes.
        text, *rest = PLACEHOLDER.split(translated(self.id))
        for name, after in zip(rest[::2], rest[1::2], strict=True):
            value = self.values.get(name, f"{{{name}}}")
            if isinstance(value, Message):
                text = _joined(_joined(text, str(value)), after)
            else:
                text += value + after
        return text


def _joined(left: str, right: str) -> str:
    """Chinese has a space beside a number or a name, but none beside a value that is Chinese."""
    if SPACE_IN_CHINESE.match(left[-2:] + right[:1]):
        return left[:-1] + right
    return left + right[1:] if SPACE_IN_CHINESE.match(left[-1:] + right[:2]) else left + right


def message(sentence: str, /, **values: object) -> Message:
    """Give `sentence` as a literal, so that gettext's tools can collect it."""
    return Message(sentence, {name: _storable(value) for name, value in values.items()})


def _storable(value: object) -> str | Message:
    if isinstance(value, Message):
        return value
    if isinstance(value, BaseException) and value.args and isinstance(value.args[0], Message):
        return value.args[0]  # An error of ours, whose text would be in the language in use.
    return str(value).encode(errors="backslashreplace").decode()  # A lone surrogate has no UTF-8.


def verbatim(text: object) -> Message:
    """Text that is not ours to translate, such as an exception's."""
    return text if isinstance(text, Message) else message("{text}", text=text)


def sentences(first: Message, second: Message) -> Message:
    """One after the other. Chinese puts no space between them."""
    return message("{sentence} {next}", sentence=first, next=second)


def placed(where: object, problem: object) -> Message:
    """A problem, after the file or the setting that has it."""
    return message("{where}: {problem}", where=where, problem=problem)


def all_of(names: Sequence[str]) -> Message:
    """As in "a and b"."""
    if len(names) < 2:
        return verbatim("".join(names))
    return message("{first} and {last}", first=all_of(names[:-1]), last=names[-1])


def in_english(value: object) -> str:
    """The text of a message or an error, for storing where only a string can go."""
    with in_language(ENGLISH):
        return str(value)


def translated(sentence: str) -> str:
    """For a sentence without values, such as a check's label or a diagnosis."""
    return _catalogue.translate(sentence) if sentence else ""


def translatable(sentence: str) -> str:
    """Marks a literal for the catalogue, and leaves it in English until a display translates it."""
    return sentence


def language() -> str:
    """The code of the language in use, such as "zh"."""
    return _language


def engine_languages() -> list[str]:
    """The codes of the languages that the engine's sentences are translated into."""
    return sorted(path.stem for path in LOCALES.glob("*.mo"))


def engine_catalogues(code: str) -> list[Path]:
    return [] if code == ENGLISH else list(LOCALES.glob(f"{code}.mo"))


def use_language(code: str, topic_catalogues: Iterable[Path] = ()) -> None:
    """Show messages from the engine's catalogue and these. What they lack stays in English."""
    global _language, _catalogue
    paths = [*engine_catalogues(code), *topic_catalogues]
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
