"""Changing a student's file by as little as possible. It need not parse."""

import ast
import re
from dataclasses import dataclass, field
from pathlib import Path

from autograder.files import write_atomically
from autograder.source.program import Program
from autograder.source.text import read_text


class WorkFile:
    """Reads a file with plain line ends, and saves it the way that its editor did."""

    def __init__(self, path: Path) -> None:
        self._path, self._saved = path, read_text(path)
        self.text = self._saved.content.replace("\r\n", "\n")

    def save(self, text: str) -> None:
        if "\r\n" in self._saved.content:
            text = text.replace("\n", "\r\n")
        write_atomically(self._path, text.encode(self._saved.encoding))


class Stub:
    """The pieces of a blank stub, as text."""

    def __init__(self, text: str) -> None:
        self._text = text
        tree = ast.parse(text)
        self.functions = {n.name: n for n in tree.body if isinstance(n, ast.FunctionDef)}
        others = [self._source(n) for n in tree.body if not isinstance(n, ast.FunctionDef)]
        self.title = others.pop(0) if ast.get_docstring(tree) else ""
        self.preamble = others

    def _source(self, node: ast.AST) -> str:
        return ast.get_source_segment(self._text, node) or ""

    def whole(self, name: str) -> str:
        return self._source(self.functions[name])

    def docstring(self, name: str) -> str:
        return self._source(self.functions[name].body[0])

    def signature(self, name: str) -> str:
        return self.whole(name).partition(self.docstring(name))[0]


def restore(text: str, name: str, stub: Stub) -> str:
    """Put the blank function in place of every definition of it."""
    program = Program(text)
    blocks = [b for b in program.blocks if name in b.names and b.is_function]
    if not blocks:
        return _append(text, stub.whole(name))
    lines = list(program.lines)
    for block in reversed(blocks):
        end = block.end
        while not lines[end - 1].strip() or lines[end - 1].startswith("#"):
            end -= 1  # A block that does not parse runs up to the next one.
        lines[block.start : end] = [stub.whole(name)] if block is blocks[0] else []
    return "\n".join(lines)


def _append(text: str, function: str) -> str:
    gap = 3 - (len(text) - len(text.rstrip("\n")))
    return text + "\n" * gap + function + "\n"


@dataclass
class Merge:
    """Brings a newer stub into a student's text, replacing only what came from the older one."""

    text: str
    old: Stub
    new: Stub
    news: list[str] = field(default_factory=list)

    def run(self) -> None:
        self._swap(self.old.title, self.new.title)
        for statement in self.new.preamble:
            if statement not in self.old.preamble and statement not in self.text.split("\n"):
                self._add_before_functions(statement)
        for name in self.new.functions:
            if name in self.old.functions:
                self._correct(name)
            elif Program(self.text).state(name) == "missing":
                self.text = _append(self.text, self.new.whole(name))
                self.news.append(f"{name} is new.")
            elif self.new.docstring(name) not in self.text:
                self.news.append(f"{name} is new, but you have a function of that name already.")

    def _correct(self, name: str) -> None:
        old, new = self.old, self.new
        if old.whole(name) == new.whole(name) or new.whole(name) in self.text:
            return
        if Program(self.text).state(name) == "todo" and self._swap(
            old.whole(name), new.whole(name)
        ):
            self.news.append(f"{name} was corrected.")
            return
        if old.signature(name) != new.signature(name):
            self.news.append(f"{name} has a new signature: {' '.join(new.signature(name).split())}")
        if new.docstring(name) not in self.text:
            swapped = self._swap(old.docstring(name), new.docstring(name))
            how = "read it again" if swapped else "you had changed yours, so `hint` shows it"
            self.news.append(f"{name} has a corrected docstring: {how}.")

    def _swap(self, old: str, new: str) -> bool:
        if found := bool(old) and self.text.count(old) == 1:
            self.text = self.text.replace(old, new)
        return found

    def _add_before_functions(self, statement: str) -> None:
        first = re.search(r"^(def |class |@)", self.text, re.MULTILINE)
        at = first.start() if first else len(self.text)
        head = self.text[:at].rstrip("\n")
        self.text = f"{head}\n{statement}\n\n\n{self.text[at:]}"
