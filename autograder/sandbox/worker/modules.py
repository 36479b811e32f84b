"""A topic's file and the student's other files, as modules that import each other.

Their text comes with the request. No import of a student's ever looks for a file of theirs, so a
worker needs no right to read one, and cannot find one of the course's in its place.
"""

import builtins
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from types import ModuleType, TracebackType
from typing import Any, NoReturn

from autograder.common.messages import message
from autograder.sandbox.worker.evidence import Place
from autograder.sandbox.worker.guards import filename_for, refuse_import
from autograder.sandbox.worker.loader import StudentModule
from autograder.sandbox.worker.packets import Raised, SourceFile, describe_error
from autograder.sandbox.worker.scene import scene_of
from autograder.source.names import MAIN, reachable

# The name of the topic's file in sys.modules. The others go below it, so that they hide nothing.
STUDENT_MODULE = "submission"


class Undefined(ImportError):
    """Student code asked one of its modules for a name whose definition had failed."""

    def __init__(self, cause: Raised) -> None:
        super().__init__(cause.problem)
        self.cause = cause


class StudentModules:
    """Loads all the files of one program, and says in which of them an error lies."""

    def __init__(
        self,
        files: Mapping[str, SourceFile],
        name: str,
        announce: Callable[[Place], None] = lambda place: None,
        filename: Callable[[str], str] = filename_for,
    ) -> None:
        """`name` is the topic's. A debugger needs `filename` to give each module's real path."""
        self._name, self._announce = name, announce
        self._reached = Place(MAIN, 0)
        self._begun: list[str] = []
        self._modules = {
            module: StudentModule(
                ModuleType(STUDENT_MODULE if module == MAIN else f"{STUDENT_MODULE}.{module}"),
                source,
                filename(module),
                announce=partial(self._reach, module),
                explain=self.explain,
            )
            for module, source in files.items()
        }
        self.main = self._modules[MAIN]

    def load(self) -> None:
        """Run every file now, even one that only a function imports, lest it hang in a check."""
        forget_modules()
        for module, own in self._modules.items():
            sys.modules[own.module.__name__] = own.module
            if len(self._modules) > 1:
                own.names["__builtins__"] = vars(builtins) | {"__import__": self._import}
                own.names["__getattr__"] = partial(self._explain_absence, module)
        for module in self._modules:
            self._load_once(module)
        if len(self._modules) > 1:
            # Where files import each other, one was only half run when the other asked for a name.
            for module in reversed(self._begun):
                self._modules[module].retry("ImportError", "AttributeError")

    def _load_once(self, module: str) -> None:
        if module not in self._begun:
            self._begun.append(module)
            self._modules[module].load()

    def _reach(self, module: str, line: int) -> None:
        self._reached = Place(module, line)
        self._announce(self._reached)

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        """Takes the place of `__import__`, in the student's files alone."""
        module = self._module_called(name)
        if level or module not in self._modules:
            if not level and name.partition(".")[0] != STUDENT_MODULE:  # pickle asks for that.
                refuse_import(name)
            return builtins.__import__(name, globals, locals, fromlist, level)
        if module not in self._begun:
            importer = self._reached
            self._load_once(module)
            self._reach(importer.module, importer.line)  # That statement may yet hang.
        return self._modules[module].module

    def _module_called(self, name: str) -> str:
        return MAIN if name == self._name else name

    def _explain_absence(self, module: str, name: str) -> NoReturn:
        """Python calls this when a module is asked for a name that it lacks."""
        if cause := self._why_undefined(module, name):
            raise Undefined(cause)
        raise AttributeError(f"module {module or self._name!r} has no attribute {name!r}")

    def _why_undefined(self, module: str, name: str | None) -> Raised | None:
        """What left a name without a value, in this module or one from which it imports `*`."""
        for other in (module, *sorted(reachable([module], self._starred))):
            if cause := self._modules[other].why_undefined(name):
                if other != MAIN and cause.line and not cause.origin:
                    cause.origin, cause.line = Place(other, cause.line), None
                return cause
        return None

    def _starred(self, module: str) -> set[str]:
        return set(map(self._module_called, self._modules[module].starred)) & self._modules.keys()

    def explain(self, error: BaseException) -> Raised:
        """Describe an error. For a name that never got its value, describe what prevented that."""
        entries = list(self._students_entries(error.__traceback__))
        module, entry = entries[-1] if entries else (MAIN, None)
        line = next((own.tb_lineno for name, own in reversed(entries) if name == MAIN), None)
        if cause := self._cause_of(error, module):
            cause.line = (line or cause.line) if cause.origin else cause.line
            return cause
        raised = Raised("BdbQuit", "") if _is_exit_from_debugger(error) else describe_error(error)
        if isinstance(error, NameError) and (star := self._modules[module].failures.get("*")):
            raised.reason = message(
                "{error}. Note that `import *` failed: {cause}",
                error=raised.problem,
                cause=star.problem,
            )
        raised.line = line if entry else getattr(error, "lineno", None)
        raised.origin = Place(module, entry.tb_lineno) if entry and module != MAIN else None
        if entry and not raised.reason and not isinstance(error, MemoryError):
            with suppress(Exception):  # The error is reported all the same, without its scene.
                raised.scene = scene_of(entry, self._modules[module].tree_at(entry.tb_lineno))
        return raised

    def _cause_of(self, error: BaseException, module: str) -> Raised | None:
        if isinstance(error, Undefined):
            return error.cause
        cause = self._why_undefined(module, error.name) if isinstance(error, NameError) else None
        # A NameError in the same file says no more than this one does.
        return cause if cause and (cause.kind != "NameError" or cause.origin) else None

    def _students_entries(self, entry: TracebackType | None) -> Iterator[tuple[str, TracebackType]]:
        """The entries of a traceback that lie in the student's files, each with its module."""
        modules = {own.filename: module for module, own in self._modules.items()}
        while entry:
            if (filename := entry.tb_frame.f_code.co_filename) in modules:
                yield modules[filename], entry
            entry = entry.tb_next


def forget_modules() -> None:
    """Remove the last program's modules from the interpreter."""
    if STUDENT_MODULE not in sys.modules:  # A new worker is slow to read all the names.
        return
    for name in [name for name in sys.modules if name.partition(".")[0] == STUDENT_MODULE]:
        del sys.modules[name]


def _is_exit_from_debugger(error: BaseException) -> bool:
    """From Python 3.14 on, pdb calls exit() where it used to raise BdbQuit."""
    modules = (f.f_globals.get("__name__") for f, _ in traceback.walk_tb(error.__traceback__))
    return isinstance(error, SystemExit) and "pdb" in modules
