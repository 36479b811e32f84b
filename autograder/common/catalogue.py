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
        if text in self.entries or len(text) > MAX_MATCHED:
            return self.entries.get(text, text)
        for pattern, translation in self._templates:
            if match := pattern.fullmatch(text):
                return self._filled(translation, match.groupdict())
        return text

    def _filled(self, translation: str, values: dict[str, str]) -> str:
        return NUMBERED.sub(lambda n: self.translate(values.get(f"v{n[1]}", n[0])), translation)

    @cached_property
    def _templates(self) -> list[tuple[re.Pattern[str], str]]:
        """Each key that has numbered values, as a pattern. Those with the most words come first."""
        keys = [key for key in self.entries if NUMBERED.search(key) and NUMBERED.sub("", key)]
        keys.sort(key=lambda key: len(NUMBERED.sub("", key)), reverse=True)
        return [(_as_pattern(key), self.entries[key]) for key in keys]


def _as_pattern(key: str) -> re.Pattern[str]:
    first, *rest = map(re.escape, NUMBERED.split(key)[::2])
    groups = [f"(?P<v{number}>.*?){words}" for number, words in enumerate(rest)]
    return re.compile("".join([first, *groups]), re.DOTALL)
