"""Cutting a file into top-level statements, so that a syntax error spoils only its own."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from autograder.source.names import bound_names, is_stub, used_names
from autograder.source.text import Unreadable

MAX_SYNTAX_ERRORS = 100
STATEMENT_START = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]| {1,3}def\s")
DEFINED_NAME = re.compile(r"^ {0,3}(?:def|class)\s+(\w+)", re.MULTILINE)


@dataclass(frozen=True)
class Block:
    """Lines `start` up to `end`, from 0: a statement, or the text around a syntax error."""

    start: int
    end: int
    node: ast.stmt | None
    error: SyntaxError | None = None
    broken_name: str | None = None

    @cached_property
    def names(self) -> set[str]:
        if self.node is None:
            return {self.broken_name} if self.broken_name else set()
        return bound_names(self.node)

    @cached_property
    def uses(self) -> set[str]:
        return used_names(self.node) if self.node else set()

    @property
    def is_function(self) -> bool:
        return isinstance(self.node, ast.FunctionDef) or self.broken_name is not None

    @property
    def is_stub(self) -> bool:
        return self.node is not None and is_stub(self.node)


def split_blocks(lines: list[str]) -> list[Block]:
    blocks: list[Block] = []
    start = 0
    for _ in range(MAX_SYNTAX_ERRORS):
        end, statements = _longest_valid_run(lines, start)
        blocks += [_statement_block(node) for node in statements]
        if end == len(lines):
            return blocks
        blocks.append(_broken_block(lines, end))
        start = blocks[-1].end
    raise Unreadable(f"The file is not Python: it has over {MAX_SYNTAX_ERRORS} syntax errors.")


def _parse(lines: list[str], start: int, end: int) -> list[ast.stmt] | SyntaxError:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse("\n" * start + "\n".join(lines[start:end]) + "\n").body
    except SyntaxError as error:
        return error
    except (RecursionError, MemoryError, ValueError):
        return SyntaxError("this code is nested too deeply", ("", None, 0, ""))


def _statement_starts(lines: list[str], start: int, end: int) -> Iterator[int]:
    for index in range(start + 1, min(end, len(lines))):
        if STATEMENT_START.match(lines[index]) and not lines[index - 1].startswith("@"):
            yield index


def _longest_valid_run(lines: list[str], start: int) -> tuple[int, list[ast.stmt]]:
    """Back away from each error, statement by statement, until what is left parses."""
    end = len(lines)
    while isinstance(parsed := _parse(lines, start, end), SyntaxError):
        end = max(_statement_starts(lines, start, min(parsed.lineno or end, end)), default=start)
    return end, parsed


def _statement_block(node: ast.stmt) -> Block:
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    return Block(first - 1, node.end_lineno or first, node)


def _broken_block(lines: list[str], start: int) -> Block:
    end = next(_statement_starts(lines, start, len(lines)), len(lines))
    parsed = _parse(lines, start, end)
    error = parsed if isinstance(parsed, SyntaxError) else SyntaxError("invalid syntax")
    error.lineno = min(error.lineno or start + 1, end)
    name = DEFINED_NAME.search("\n".join(lines[start:end]))
    return Block(start, end, None, error, name[1] if name else None)
