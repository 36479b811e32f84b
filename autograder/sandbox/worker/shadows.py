"""Giving back the names that scratch code takes, as in `cost = cost(X, y)` or `len = len(X)`."""

import builtins
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from autograder.sandbox.worker.packets import Statement


class Shadows:
    """The functions, classes and modules that top-level statements have replaced with data."""

    def __init__(self, names: dict[str, Any], statements: Sequence[Statement]) -> None:
        self._names = names
        self._definitions = [statement for statement in statements if statement.is_definition]
        self._defined = {name for definition in self._definitions for name in definition.binds}
        self._hidden: dict[str, tuple[Any, int]] = {}  # The old value, and the line that hid it.

    @contextmanager
    def watching(self, statement: Statement) -> Iterator[None]:
        """Note what a statement replaces, while it is run inside this context."""
        before = {name: self._value(name) for name in statement.overwrites}
        spared = {} if statement.starred is None else self._own_definitions()
        yield
        self._names.update(spared)  # `from numpy import *` has a `gradient` too.
        for name, old in before.items():
            if _is_code(old) and not _is_code(self._value(name)):
                self._hidden[name] = old, statement.line

    def restore(self) -> set[str]:
        """Put back what the file's functions need, and return those names."""
        restored = {
            name: old
            for name, (old, line) in self._hidden.items()
            if not _is_code(self._value(name)) and not self._is_constant(name, old, line)
        }
        self._names.update(restored)
        return set(restored)

    def _own_definitions(self) -> dict[str, Any]:
        return {name: self._names[name] for name in self._defined & self._names.keys()}

    def _value(self, name: str) -> Any:
        return self._names.get(name, getattr(builtins, name, None))

    def _is_constant(self, name: str, old: Any, line: int) -> bool:
        """Whether the new value is wanted, like an `iter = 100` that a function below reads."""
        if isinstance(old, ModuleType) or name in self._defined:
            return False
        readers = [d for d in self._definitions if name in d.uses]
        is_read_below = any(reader.line > line for reader in readers)
        return is_read_below and not any(name in reader.calls for reader in readers)


def _is_code(value: Any) -> bool:
    return callable(value) or isinstance(value, ModuleType)
