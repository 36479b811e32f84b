"""Changing a student's file by as little as possible. It need not parse."""

import re
import statistics
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from pathlib import Path

from autograder.common.errors import CourseError
from autograder.common.files import write_atomically
from autograder.common.messages import Message, message
from autograder.common.wrapping import WIDE
from autograder.source.program import Program
from autograder.source.text import BYTE_ORDER_MARK, LINE_END, STRAY_BYTE, Text, read_text


class WorkFile:
    """Reads a file with plain line ends, and saves each unchanged line with the bytes it had."""

    def __init__(self, path: Path, may_be_gbk: bool = False) -> None:
        """Give `may_be_gbk` where translated text is to be found in the file, or written to it."""
        saved = read_text(path)
        self._path, self._saved = path, _with_gbk_read(saved) if may_be_gbk else saved
        self.text = LINE_END.sub("\n", self._saved.exact.removeprefix(BYTE_ORDER_MARK))

    def can_hold(self, text: str) -> bool:
        """Whether its encoding has every character of a text."""
        try:
            text.encode(self._saved.encoding, "surrogateescape")
        except UnicodeEncodeError:
            return False
        return True

    def save(self, text: str) -> None:
        encoding = self._saved.encoding
        mark = BYTE_ORDER_MARK if self._saved.exact.startswith(BYTE_ORDER_MARK) else ""
        try:
            data = (mark + self._with_line_ends(text)).encode(encoding, "surrogateescape")
        except UnicodeEncodeError as error:
            raise CourseError(
                message(
                    "{file} was left as it is: its encoding, {encoding}, has no {character}. "
                    "Delete its `coding` line, save it as UTF-8, and run this again.",
                    file=self._path.name,
                    encoding=encoding,
                    character=repr(error.object[error.start]),
                )
            ) from None
        write_atomically(self._path, data)

    def _with_line_ends(self, text: str) -> str:
        """An old line ends as it did, and a new one as most of the file's lines do."""
        old_ends = LINE_END.findall(self._saved.exact)
        *lines, last = text.split("\n")
        ends = [statistics.mode(old_ends or ["\n"])] * len(lines)
        matcher = SequenceMatcher(None, self.text.split("\n")[:-1], lines, autojunk=False)
        for old, new, size in matcher.get_matching_blocks():
            ends[new : new + size] = old_ends[old : old + size]
        return "".join(line + end for line, end in zip(lines, ends, strict=True)) + last


def _with_gbk_read(saved: Text) -> Text:
    """Editors on Chinese Windows save as GBK without saying so. What we add must be GBK too."""
    if saved.encoding == "utf-8" and STRAY_BYTE.search(saved.exact):
        with suppress(UnicodeError):
            text = saved.exact.encode(errors="surrogateescape").decode("gb18030")
            if re.search(f"{WIDE.pattern}{{2}}", text):  # An accent in Latin-1 may pass for one.
                return Text(text, "gb18030")
    return saved


def restore(text: str, name: str, stub: Program) -> str:
    """Put the blank function in place of every definition of it."""
    program = Program(text)
    blocks = [b for b in program.blocks if name in b.names and b.is_function]
    if not blocks:
        return _append(text, stub.text_of(name))
    lines = list(program.lines)
    for block in reversed(blocks):
        end = block.end
        while not lines[end - 1].strip() or lines[end - 1].startswith("#"):
            end -= 1  # A block that does not parse runs up to the next one.
        lines[block.start : end] = [stub.text_of(name)] if block is blocks[0] else []
    return "\n".join(lines)


def _append(text: str, function: str) -> str:
    gap = 3 - (len(text) - len(text.rstrip("\n")))
    return text + "\n" * gap + function + "\n"


@dataclass
class Merge:
    """Brings a newer stub into a student's text, replacing only what came from the older one."""

    topic: str
    text: str
    old: Program
    new: Program
    news: list[Message] = field(default_factory=list)  # What to tell the student.

    def run(self) -> None:
        self._swap(self.old.title, self.new.title)
        for statement in self.new.preamble:
            if statement not in self.old.preamble and statement not in self.text.split("\n"):
                self._add_before_functions(statement)
        for name in self.new.functions:
            exercise = f"{self.topic}.{name}"
            if name in self.old.functions:
                self.news += self._correct(name, exercise)
            elif Program(self.text).state(name) == "missing":
                self.text = _append(self.text, self.new.text_of(name))
                self.news.append(message("{name} is new.", name=exercise))
            elif _docstring(self.new, name) not in self.text:
                self.news.append(
                    message(
                        "{name} is new, but you have a function of that name already.",
                        name=exercise,
                    )
                )

    def _correct(self, name: str, exercise: str) -> Iterator[Message]:
        old, new = self.old, self.new
        if old.text_of(name) == new.text_of(name) or new.text_of(name) in self.text:
            return
        if Program(self.text).state(name) == "todo" and self._swap(
            old.text_of(name), new.text_of(name)
        ):
            yield message("{name} was corrected.", name=exercise)
            return
        if _signature(old, name) != _signature(new, name):
            signature = " ".join(_signature(new, name).split())
            yield message("{name} has a new signature: {code}", name=exercise, code=signature)
        if _docstring(new, name) not in self.text:
            if self._swap(_docstring(old, name), _docstring(new, name)):
                advice = message("read it again")
            else:
                advice = message("you had changed yours, so `hint` shows it")
            yield message("{name} has a corrected docstring: {how}.", name=exercise, how=advice)

    def _swap(self, old: str, new: str) -> bool:
        """Replace text that stands in just one place, and return whether it did."""
        if not old or self.text.count(old) != 1:
            return False
        self.text = self.text.replace(old, new)
        return True

    def _add_before_functions(self, statement: str) -> None:
        first = re.search(r"^(def |class |@)", self.text, re.MULTILINE)
        at = first.start() if first else len(self.text)
        head = self.text[:at].rstrip("\n")
        self.text = f"{head}\n{statement}\n\n\n{self.text[at:]}"


def _docstring(stub: Program, name: str) -> str:
    """A function's docstring as it is written, with its quotes."""
    return stub.source_of(stub.functions[name].body[0])


def _signature(stub: Program, name: str) -> str:
    return stub.text_of(name).partition(_docstring(stub, name))[0]
