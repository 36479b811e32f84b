"""Cutting a file into top-level statements, so that a syntax error spoils only its own."""

import ast
import re
import warnings
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any

from autograder.common.messages import message, translatable
from autograder.source.names import DEFINITIONS, bound_names, is_stub, nodes_in, used_names
from autograder.source.text import Unreadable, printable

MAX_SYNTAX_ERRORS = 100
MAX_NODES = 500  # In the syntax tree of a statement that is compiled here, outside any limit.
# A line at the margin that does not continue a statement, or a `def` that has slipped off it.
STATEMENT_START = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]| {1,3}def\s")
DEFINED_NAME = re.compile(r"^ {0,3}(?:def|class)\s+(\w+)", re.MULTILINE)
ASSIGNED_NAME = re.compile(r" {0,3}(\w+)\s*(?::[^=]+)?=(?!=)")
RETURN = re.compile(r"\s*return\b")
CONFLICT_MARKER = re.compile(r"(<{7}|={7}|>{7}|\|{7})( |$)")
MISSPELT_DEF = re.compile(r"(?!(?:if|for|while|with|return)\b)\w+ +\w+ *\(")  # As in `dfe f(`.
# These two stand where Python's own text of a syntax error would.
TOO_DEEP = translatable("this code is nested too deeply")
CONFLICT = translatable(
    "this line marks a merge conflict. Keep one version, and delete the markers"
)


@dataclass(frozen=True)
class Block:
    """A top-level statement, or else the lines that a syntax error spoils."""

    start: int  # The index of its first line, from 0.
    end: int  # The index after its last line.
    node: ast.stmt | None  # None if it has an error.
    error: SyntaxError | None = None
    broken_name: str | None = None  # The function or class that the error spoils, if any.

    @cached_property
    def names(self) -> set[str]:
        """The global names that it defines, or was meant to."""
        if self.node is None:
            return {self.broken_name} if self.broken_name else set()
        return bound_names(self.node)

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Every node of its syntax tree. Walking a tree is slow, and much is read from this one."""
        return nodes_in(self.node) if self.node else []

    @cached_property
    def uses(self) -> set[str]:
        return used_names(self.nodes) if self.node else set()

    @property
    def is_function(self) -> bool:
        return isinstance(self.node, ast.FunctionDef) or self.broken_name is not None

    @property
    def is_stub(self) -> bool:
        return self.node is not None and is_stub(self.node)


def split_blocks(lines: list[str]) -> list[Block]:
    """Cut the lines into blocks, in their order. Only blank lines and comments are in none."""
    blocks: deque[Block] = deque()
    start = 0
    for _ in range(MAX_SYNTAX_ERRORS):
        end, statements = _longest_valid_run(lines, start)
        blocks += [_statement_block(node, lines) for node in statements]
        if end == len(lines):
            return list(_with_whole_functions(blocks, lines))
        blocks.append(_broken_block(lines, end))
        start = blocks[-1].end
    reason = message("The file is not Python: it has over {n} syntax errors.", n=MAX_SYNTAX_ERRORS)
    raise Unreadable(reason)


def _compiled(source: str | ast.Module, flags: int = 0, line: int | None = None) -> Any:
    """Like `compile`, but it returns its SyntaxError. `line` is blamed if Python names none."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return compile(source, "", "exec", flags, dont_inherit=True)
    except SyntaxError as error:
        return error
    except (RecursionError, MemoryError, ValueError):
        return SyntaxError(TOO_DEEP, ("", line, 0, ""))


def _parse(lines: list[str], start: int, end: int) -> ast.Module | SyntaxError:
    """Parse some of the lines, with their own line numbers."""
    text = "\n" * start + printable("\n".join(lines[start:end])) + "\n"
    return _compiled(text, ast.PyCF_ONLY_AST)


def _statement_starts(lines: list[str], start: int, end: int) -> Iterator[int]:
    """The lines after `start` that look like the first of a statement."""
    for index in range(start + 1, min(end, len(lines))):
        if STATEMENT_START.match(lines[index]) and not lines[index - 1].startswith("@"):
            yield index


def _longest_valid_run(lines: list[str], start: int) -> tuple[int, list[ast.stmt]]:
    """Back away from each error, statement by statement, until what is left parses."""
    end = len(lines)
    while isinstance(parsed := _parse(lines, start, end), SyntaxError):
        end = max(_statement_starts(lines, start, min(parsed.lineno or end, end)), default=start)
    return end, parsed.body


def _statement_block(node: ast.stmt, lines: list[str]) -> Block:
    first = node.lineno
    if decorators := getattr(node, "decorator_list", None):
        first = decorators[0].lineno
        while first > 1 and not lines[first - 1].lstrip().startswith("@"):  # As after `@(`.
            first -= 1
    end = node.end_lineno or node.lineno
    if not isinstance(node, DEFINITIONS) and _is_quick_to_compile(node):
        # The parser alone accepts a `return` or a `break` that has lost its indentation.
        compiled = _compiled(ast.Module([node], []), line=node.lineno)
        if isinstance(compiled, SyntaxError):
            return Block(first - 1, end, None, compiled)
    return Block(first - 1, end, node)


def _is_quick_to_compile(statement: ast.stmt) -> bool:
    """Compiling can take far more than linear time, so any other statement is left to a worker.

    Python works out a long sum of constant strings step by step, and writes a `finally` clause out
    once for each way into it.
    """
    nodes = nodes_in(statement)
    return len(nodes) <= MAX_NODES and not any(getattr(node, "finalbody", None) for node in nodes)


def _broken_block(lines: list[str], start: int) -> Block:
    """The block from a line that does not parse up to the next statement."""
    end = next(_statement_starts(lines, start, len(lines)), len(lines))
    parsed = _parse(lines, start, end)
    error = parsed if isinstance(parsed, SyntaxError) else SyntaxError("invalid syntax")
    error.lineno = min(error.lineno or start + 1, end)
    if CONFLICT_MARKER.match(lines[start]):
        error = SyntaxError(CONFLICT, ("", start + 1, 0, ""))
    name = DEFINED_NAME.search("\n".join(lines[start:end]))
    return Block(start, end, None, error, name[1] if name else None)


def _with_whole_functions(blocks: deque[Block], lines: list[str]) -> Iterator[Block]:
    """A broken line at the margin cuts a function short. Give the function back its remainder."""
    while blocks:
        block = blocks.popleft()
        rest = list(takewhile(_is_fragment, blocks)) if _is_unfinished(block) else []
        if rest and _continues_a_function(lines[rest[0].start : rest[-1].end]):
            (name,) = block.names
            block = Block(block.start, rest[-1].end, None, block.error or rest[0].error, name)
            for _ in rest:
                blocks.popleft()
        yield block


def _is_fragment(block: Block) -> bool:
    """Whether this is broken text that begins no function or class of its own."""
    return block.error is not None and block.broken_name is None


def _is_unfinished(block: Block) -> bool:
    """Whether this is a function that is broken, or that does not end in a `return`."""
    if isinstance(block.node, ast.FunctionDef):
        return not isinstance(block.node.body[-1], ast.Return)
    return block.is_function


def _continues_a_function(lines: list[str]) -> bool:
    """Whether broken lines look like the rest of the function above them."""
    if CONFLICT_MARKER.match(lines[0]):
        return any(line[:1].isspace() and line.strip() for line in lines)
    return not MISSPELT_DEF.match(lines[0]) and any(map(RETURN.match, lines))


def intended_names(lines: list[str]) -> Iterator[str]:
    """The names that lines around a syntax error were meant to import or assign."""
    for line in lines:
        if assigned := ASSIGNED_NAME.match(line):
            yield assigned[1]
        elif re.match(r"\s*(import|from) ", line):
            parsed = _parse([line.strip()], 0, 1)
            if isinstance(parsed, SyntaxError):
                yield from re.findall(r"\w+", line)
            else:
                yield from bound_names(parsed)
