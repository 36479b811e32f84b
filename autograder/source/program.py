"""A Python file as named definitions: a student's work, a stub, a reference or its mistakes."""

import ast
import copy
from collections.abc import Container, Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Literal

from msgspec import Struct

from autograder.common.messages import message
from autograder.source.blocks import Block, intended_names, split_blocks
from autograder.source.names import MAIN, reachable
from autograder.source.text import LINE_END, Unreadable


class Program:
    """A file's top-level statements. It is never run here, and it may hold syntax errors."""

    def __init__(self, text: str) -> None:
        self.lines = LINE_END.split(text)
        self.blocks = split_blocks(self.lines)
        self.name = MAIN  # By which the files that it imports may import it in turn.
        self.imported: Mapping[str, ImportedFile] = {}  # The student's other files, by module.

    def importing(self, name: str, imported: Mapping[str, "ImportedFile"]) -> "Program":
        """A copy that is the module `name`, and carries these files with it."""
        program = copy.copy(self)
        program.name, program.imported = name, imported
        return program

    @property
    def files(self) -> dict[str, "Program"]:
        """This file and then those that it imports, by module."""
        return {MAIN: self} | {module: file.program for module, file in self.imported.items()}

    @cached_property
    def definitions(self) -> dict[str, Block]:
        """For each name, its last definition that is not an untouched stub, else the stub."""
        found: dict[str, Block] = {}
        for block in self.blocks:
            for name in sorted(block.names):
                if name not in found or not (block.is_stub or _only_uses(block, found[name], name)):
                    found[name] = block
        return found

    @cached_property
    def functions(self) -> dict[str, ast.FunctionDef]:
        """The syntax trees of those definitions that are functions, and parse."""
        nodes = {name: block.node for name, block in self.definitions.items()}
        return {name: node for name, node in nodes.items() if isinstance(node, ast.FunctionDef)}

    @property
    def preamble(self) -> list[str]:
        """The text of each import, alias and constant."""
        return [self.text_of_block(b) for b in self.blocks if b.names and not b.is_function]

    @property
    def title(self) -> str:
        """The docstring at the top of the file, with its quotes, or nothing."""
        match self.blocks:
            case [Block(node=ast.Expr(ast.Constant(str())) as docstring), *_]:
                return self.source_of(docstring)
        return ""

    def docstring(self, name: str) -> str:
        return ast.get_docstring(self.functions[name]) or ""

    def state(self, name: str) -> Literal["written", "todo", "missing"]:
        """Whether `name` has been written, is still a stub, or is not defined at all."""
        if name not in self.definitions:
            return "missing"
        return "todo" if self.definitions[name].is_stub else "written"

    def written(self, names: Iterable[str]) -> list[str]:
        """Those of the names that are defined, and are more than stubs."""
        return [name for name in names if self.state(name) == "written"]

    @property
    def written_functions(self) -> list[str]:
        """Including any that has a syntax error."""
        return self.written(name for name, block in self.definitions.items() if block.is_function)

    @property
    def syntax_errors(self) -> list[SyntaxError]:
        return [block.error for block in self.blocks if block.error]

    @cached_property
    def broken_names(self) -> dict[str, SyntaxError]:
        """The syntax error to blame for each name, should it turn out to have no value."""
        intended = {
            name: block.error
            for block in self.blocks
            if block.error
            for name in intended_names(self.lines[block.start : block.end])
        }
        return intended | {name: b.error for name, b in self.definitions.items() if b.error}

    def syntax_error_near(self, name: str) -> SyntaxError | None:
        """An error in no function, which may yet have swallowed this one or cut it short."""
        own = self.definitions.get(name)
        for block in self.blocks:
            if own and block.start <= own.start:
                continue
            if own and block.is_function:
                break
            if block.error and not block.is_function:
                return block.error
        return None

    @cached_property
    def runnable(self) -> str:
        """The text without what does not parse or has been superseded. Lines keep their numbers."""
        lines = list(self.lines)
        for block in self.blocks:
            if not self.is_run(block):
                lines[block.start : block.end] = [""] * (block.end - block.start)
        return "\n".join(lines)

    def is_run(self, block: Block) -> bool:
        return not (block.error or self._is_superseded(block))

    def _is_superseded(self, block: Block) -> bool:
        """Whether a function must not run, lest it stand in for the definition that counts."""
        if not isinstance(block.node, ast.FunctionDef):
            return False
        winner = self.definitions[block.node.name]
        return winner is not block and (block.is_stub or winner.error is not None)

    def needed_by(self, names: Iterable[str], without: Container[str] = ()) -> dict[str, str]:
        """The texts of these definitions and of all that they use, in the file's order.

        A name in `without` is left out, and so is whatever only it uses.
        """
        blocks = {name: block for name, block in self.definitions.items() if name not in without}
        used = reachable(names, lambda name: blocks[name].uses if name in blocks else ())
        return {name: self.text_of(name) for name in blocks if name in used}

    def reaches(self, name: str) -> set[str]:
        """The names that `name` uses, directly or through other definitions."""
        return self.reachable_from([name]) - {name}

    def reachable_from(self, names: Iterable[str]) -> set[str]:
        """These names and all that they use."""
        blocks = self.definitions
        return reachable(names, lambda name: blocks[name].uses if name in blocks else ())

    def text_of(self, name: str) -> str:
        """The whole lines of a definition, or nothing if there is none."""
        block = self.definitions.get(name)
        return self.text_of_block(block) if block else ""

    def text_of_block(self, block: Block) -> str:
        return "\n".join(self.lines[block.start : block.end])

    def essence_of(self, block: Block) -> str:
        """The same for two blocks that differ only in layout, comments and their docstrings."""
        match node := block.node:
            case None:
                return self.text_of_block(block)
            case ast.Expr(ast.Constant(str())):
                return ""
            case ast.FunctionDef(body=[ast.Expr(ast.Constant(str())), *code]):
                node = copy.copy(node)
                node.body = code
        return ast.dump(node)

    def source_of(self, node: ast.AST) -> str:
        """Exactly the text of one node of this file's syntax tree."""
        return ast.get_source_segment("\n".join(self.lines), node) or ""

    def line(self, number: int | None) -> str:
        """The text of a line, counted from 1, or nothing if there is no such line."""
        return self.lines[number - 1].strip() if number and 0 < number <= len(self.lines) else ""


class ImportedFile(Struct, frozen=True, dict=True):
    """Another topic of a student's, or a helper module. Results store it."""

    path: str  # Where it lies, in the student's folder or submission.
    text: str

    @cached_property
    def program(self) -> Program:
        return parsed_file(self.path, self.text)

    @cached_property
    def essence(self) -> tuple[str, ...]:
        """The same for two files that differ only in layout, comments and docstrings."""
        return tuple(filter(None, map(self.program.essence_of, self.program.blocks)))


@lru_cache(maxsize=64)
def parsed(text: str) -> Program:
    """Choosing a file and grading it need the same program, which is slow to make twice."""
    return Program(text)


def parsed_file(path: str, text: str) -> Program:
    """Like `parsed`, but an error says which of a student's files is unreadable."""
    try:
        return parsed(text)
    except Unreadable as error:
        raise Unreadable(message("{file}: {error}", file=path, error=error.message)) from None


def valid_program(text: str) -> Program:
    """Read one of the course's own files, in which a syntax error is raised and not put up with."""
    program = Program(text)
    if program.syntax_errors:
        raise program.syntax_errors[0]
    return program


def _only_uses(block: Block, earlier: Block, name: str) -> bool:
    """Scratch code such as `recall = recall(y, p)` or `recall = 0.8` does not define it anew."""
    if not earlier.is_function or block.is_function or isinstance(block.node, ast.ImportFrom):
        return False
    return name in block.uses or not earlier.is_stub
