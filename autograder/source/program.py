"""A student's file as the judge sees it."""

import ast
import re
from functools import cached_property
from typing import Literal

from autograder.source.blocks import Block, split_blocks
from autograder.source.names import reachable, used_names


class Program:
    def __init__(self, text: str) -> None:
        self.lines = re.split(r"\r\n|\r|\n", text)
        self.blocks = split_blocks(self.lines)

    @cached_property
    def definitions(self) -> dict[str, Block]:
        """For each name, its last definition that is not an untouched stub, else the stub."""
        found: dict[str, Block] = {}
        for block in self.blocks:
            for name in block.names:
                if name not in found or not (block.is_stub or _only_uses(block, found[name], name)):
                    found[name] = block
        return found

    def state(self, name: str) -> Literal["written", "todo", "missing"]:
        if name not in self.definitions:
            return "missing"
        return "todo" if self.definitions[name].is_stub else "written"

    @property
    def syntax_errors(self) -> list[SyntaxError]:
        return [block.error for block in self.blocks if block.error]

    @cached_property
    def runnable(self) -> str:
        """The text without what does not parse or has been superseded. Lines keep their numbers."""
        lines = list(self.lines)
        for block in self.blocks:
            if block.error or self._is_superseded(block):
                lines[block.start : block.end] = [""] * (block.end - block.start)
        return "\n".join(lines)

    def _is_superseded(self, block: Block) -> bool:
        if not isinstance(block.node, ast.FunctionDef):
            return False
        winner = self.definitions[block.node.name]
        return winner is not block and (block.is_stub or winner.error is not None)

    def reaches(self, name: str) -> set[str]:
        """The names that `name` uses, directly or through other definitions."""
        nodes = {key: block.node for key, block in self.definitions.items() if block.node}
        return reachable([name], nodes) - {name}

    def text_of(self, name: str) -> str:
        block = self.definitions.get(name)
        return "\n".join(self.lines[block.start : block.end]) if block else ""

    def line(self, number: int | None) -> str:
        return self.lines[number - 1].strip() if number and 0 < number <= len(self.lines) else ""


def _only_uses(block: Block, earlier: Block, name: str) -> bool:
    """Trying a function out, as in `recall = recall(y, p)`, does not define it anew."""
    if block.node is None or not isinstance(earlier.node, ast.FunctionDef):
        return False
    return not isinstance(block.node, ast.FunctionDef) and name in used_names(block.node)
