"""One .po file, and the .mo file that is compiled from it."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import polib

from autograder.common.errors import CourseError
from autograder.common.files import write_atomically
from autograder.common.messages import PLACEHOLDER, Message, message
from autograder.course.texts import Text


class CatalogueFile:
    """The translations of some texts. One whose English has gone is kept as an obsolete entry."""

    def __init__(self, path: Path, texts: Iterable[Text]) -> None:
        self.path, self.compiled = path, path.with_suffix(".mo")
        old = {(entry.msgctxt or "", entry.msgid): entry for entry in _read(path)}
        self.entries = polib.POFile(wrapwidth=0)
        self.entries.metadata = {"Language": path.stem, "Content-Type": "text/plain; charset=UTF-8"}
        first: dict[tuple[str, str], Text] = {}
        for text in texts:
            first.setdefault((text.context, text.english), text)
        for key, text in first.items():
            blank = polib.POEntry(msgid=text.english, msgctxt=text.context or None)
            entry = old.pop(key, blank)
            entry.comment, entry.obsolete = text.place, False
            self.entries.append(entry)
        # The translator starts from these when the English was only reworded.
        if self.entries.untranslated_entries():
            for entry in old.values():
                entry.obsolete = True
            self.entries.extend(entry for entry in old.values() if entry.msgstr)

    def write(self) -> None:
        write_atomically(self.path, str(self.entries))
        write_atomically(self.compiled, self.entries.to_binary())

    def problems(self) -> Iterator[Message]:
        for entry in self.entries:
            facts = {"path": self.path, "text": re.sub(r"\s+", " ", entry.msgid)[:70]}
            if entry.obsolete:
                continue
            if not entry.translated():
                yield message("{path}: missing or outdated: {text}", **facts)
            elif set(PLACEHOLDER.findall(entry.msgstr)) != set(PLACEHOLDER.findall(entry.msgid)):
                yield message("{path}: the names in braces differ for: {text}", **facts)
        if not self.compiled.is_file() or self.compiled.read_bytes() != self.entries.to_binary():
            yield message("{path} is not up to date. Run `mlcourse translate`.", path=self.compiled)


def _read(path: Path) -> list[polib.POEntry]:
    try:
        return list(polib.pofile(path.read_text("utf-8-sig"))) if path.is_file() else []
    except (OSError, UnicodeDecodeError) as error:
        why = message("{path} is not a .po file in UTF-8: {error}", path=path, error=error)
        raise CourseError(why) from None
