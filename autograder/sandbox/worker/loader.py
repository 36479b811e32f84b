"""Running a student's file statement by statement, so that one that fails spoils no other."""

import __future__

import ast
import copy
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from autograder.sandbox.worker.packets import Raised, SourceFile, Statement
from autograder.sandbox.worker.shadows import Shadows


class StudentModule:
    """The names that a student's file defines and, for each that it fails to define, the reason."""

    def __init__(
        self,
        module: ModuleType,
        source: SourceFile,
        filename: str,
        announce: Callable[[int], None],
        explain: Callable[[BaseException], Raised],
    ) -> None:
        """`announce` is given the line of each statement that might hang, before it is run."""
        self.module = module
        self.names: dict[str, Any] = vars(module)
        self.names["__file__"] = f"{module.__name__.rpartition('.')[2]}.py"
        self.filename = filename  # What the code is compiled under.
        self.failures = dict(source.broken)
        self._source, self._announce, self._explain = source, announce, explain
        self._statements, self._lines = source.statements, source.text.encode().split(b"\n")
        self._shadows = Shadows(self.names, self._statements)
        self._errors: dict[Statement, str] = {}  # The kind of error that stopped each statement.

    def load(self) -> None:
        for statement in self._statements:
            self._run(statement)
        self.retry("NameError")  # A notebook's cell may come before a name that it needs.

    def retry(self, *kinds: str) -> None:
        """Run again what met such an error, or used a name that scratch code had overwritten."""
        restored = self._shadows.restore()
        for statement, kind in list(self._errors.items()):
            deserves_retry = kind in kinds or statement.uses & restored
            if deserves_retry and statement.binds - self.names.keys():
                self._run(statement)
        self._shadows.restore()

    def _run(self, statement: Statement) -> None:
        """Run one statement. If it fails, blame that for the names that it would define."""
        with self._shadows.watching(statement):
            failure = self._execute(statement)
        if failure:
            self._errors[statement] = failure.kind
            self.failures.update(dict.fromkeys(statement.binds, failure))

    def _execute(self, statement: Statement) -> Raised | None:
        line = statement.line
        if reason := self._source.fatal_lines.get(line):
            return Raised("Stopped", "", line=line, reason=reason)
        if self._source.only_lines is not None and line not in self._source.only_lines:
            return None
        if statement.may_hang:
            self._announce(line)
        try:
            code, flags = self._code_of(statement), __future__.annotations.compiler_flag
            exec(compile(code, self.filename, "exec", flags, dont_inherit=True), self.names)
        except BaseException as error:
            return self._explain(error)
        return None

    def _code_of(self, statement: Statement) -> str | ast.Module:
        """Its text, unless a part is to be left out. Text compiles much faster than a tree."""
        text = self._text_of(statement)
        if statement.only_name is None and not statement.idle_imports:
            return text
        node: Any = ast.parse(text).body[-1]
        if statement.only_name is not None:
            node.names = [node.names[statement.only_name]]
        for place in statement.idle_imports:
            node.body[place] = ast.copy_location(ast.Pass(), node.body[place])
        return ast.Module([node], [])

    def _text_of(self, statement: Statement) -> str:
        """The statement alone, on its own lines and in its own columns, which count bytes."""
        first_line, column, last_line, last_column = statement.span
        lines = self._lines[first_line - 1 : last_line]
        lines[-1] = lines[-1][:last_column]
        if lines[0][:column].strip(b"\f"):  # It follows a semicolon, and spaces would indent it.
            lines[0] = b"0;".ljust(column) + lines[0][column:]
        return "\n" * (first_line - 1) + b"\n".join(lines).decode()

    @contextmanager
    def replacing(self, functions: dict[str, Any]) -> Iterator[None]:
        """Put other functions in the place of the student's own, for the length of a call."""
        own = {name: self.names[name] for name in functions if name in self.names}
        self.names.update(functions)
        try:
            yield
        finally:
            for name in functions:
                self.names.pop(name, None)
            self.names.update(own)

    def why_undefined(self, name: str | None) -> Raised | None:
        """The failure that left a name without a value. It is a copy, for the caller to add to."""
        return None if name in self.names else copy.copy(self.failures.get(name or ""))

    def tree_at(self, line: int) -> ast.Module:
        """The syntax tree of the top-level statements on a line."""
        there = (own for own in self._statements if own.span[0] <= line <= own.span[2])
        return ast.Module([ast.parse(self._text_of(own)).body[-1] for own in there], [])

    @property
    def starred(self) -> list[str]:
        """The modules from which it imports `*`."""
        return [own.starred for own in self._statements if own.starred is not None]
