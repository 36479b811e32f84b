"""Looking up translations in gettext's compiled catalogues."""

import gettext
import io
import re
from collections.abc import Iterable
from functools import cached_property

# A check or a lab may write an f-string. Its key has {0}, {1} and so on where the values go.
NUMBERED = re.compile(r"\{(\d+)\}")
MAX_MATCHED = 400  # The longest text that is tried against such keys.
# Texts of these two kinds are kept apart from the rest, under gettext's `msgctxt`.
DOCSTRING, FIGURE = "docstring", "figure"


def as_opening(words: str) -> str:
    """A check's own words, which open a sentence. A name such as `w` keeps its small letter."""
    return f"T{words[1:]}" if words.startswith("the ") else words


class Catalogue:
    """The translations in some .mo files, by their English. The first file with a text wins."""

    def __init__(self, files: Iterable[bytes] = (), context: str = "") -> None:
        """`files` is read only once a translation is wanted."""
        self._files, self._context = files, context

    @cached_property
    def entries(self) -> dict[str, str]:
        entries: dict[str, str] = {}
        for data in self._files:
            # gettext has no public way to list what it has read.
            for key, text in vars(gettext.GNUTranslations(io.BytesIO(data)))["_catalog"].items():
                context, _, english = str(key).rpartition("\x04")
                if english and context == self._context:
                    entries.setdefault(english, text)
        return entries

    def translate(self, text: str) -> str:
        """The translation of a text, or the text itself if there is none."""
        # A check's "the slope" is listed as "The slope", since it mostly opens a sentence.
        return self._look_up(text) or self._look_up(as_opening(text)) or text

    def _look_up(self, text: str) -> str | None:
        if text in self.entries or len(text) > MAX_MATCHED:
            return self.entries.get(text)
        for words, key in self._templates:
            if words in text and (match := _as_pattern(key).fullmatch(text)):
                return self._filled(self.entries[key], match.groupdict())
        return None

    def _filled(self, translation: str, values: dict[str, str]) -> str:
        return NUMBERED.sub(lambda n: self.translate(values.get(f"v{n[1]}", n[0])), translation)

    @cached_property
    def _templates(self) -> list[tuple[str, str]]:
        """Each key that has numbered values, after its longest run of words. The longest key first.

        Looking for those words spares compiling a pattern for each of a whole course's keys.
        """
        keys = [key for key in self.entries if NUMBERED.search(key) and NUMBERED.sub("", key)]
        keys.sort(key=lambda key: len(NUMBERED.sub("", key)), reverse=True)
        return [(max(NUMBERED.split(key)[::2], key=len), key) for key in keys]


def _as_pattern(key: str) -> re.Pattern[str]:
    first, *rest = map(re.escape, NUMBERED.split(key)[::2])
    groups = [f"(?P<v{number}>.*?){words}" for number, words in enumerate(rest)]
    return re.compile("".join([first, *groups]))
