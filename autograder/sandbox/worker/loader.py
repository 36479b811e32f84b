"""Running a student's file statement by statement, so that one that fails spoils no other."""

import ast
import copy
import marshal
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
        announce: Callable[[int], None],
        explain: Callable[[BaseException], Raised],
    ) -> None:
        """`announce` is given the line of each statement that might hang, before it is run."""
        self.module = module
        self.names: dict[str, Any] = vars(module)
        self.names["__file__"] = f"{module.__name__.rpartition('.')[2]}.py"
        self.filename = source.filename
        self.failures = dict(source.broken)
        self._source, self._announce, self._explain = source, announce, explain
        self._statements = source.statements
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
        if isinstance(statement.code, Raised):
            return statement.code
        if statement.may_hang:
            self._announce(line)
        try:
            exec(marshal.loads(statement.code), self.names)
        except BaseException as error:
            return self._explain(error)
        return None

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
        """The syntax tree of the top-level statement that holds a line."""
        extents = (statement.extent for statement in self._statements)
        start, end = next((start, end) for start, end in extents if start < line <= end)
        return ast.parse("\n" * start + "\n".join(self._source.text.split("\n")[start:end]))

    @property
    def starred(self) -> list[str]:
        """The modules from which it imports `*`."""
        return [own.starred for own in self._statements if own.starred is not None]
