"""A Python prompt that knows the student's functions."""

import ast
import doctest
import importlib
import io
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import chdir, redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct

from autograder.common.text import harmless
from autograder.course.own_files import working_copy
from autograder.course.topic import Topic
from autograder.roads.site.browser.timed_workers import SetAlarm
from autograder.sandbox.workers import too_slow

SECONDS = 20
MAX_OUTPUT = 10_000
TYPED = "<prompt>"  # What a traceback calls the code that was typed.


class Step(Struct):
    """Some code as a prompt shows it, and what it printed."""

    code: str
    output: str


class Prompt:
    """Keeps its variables from one line to the next, and follows changes to the student's files."""

    def __init__(self, topic: Topic, set_alarm: SetAlarm) -> None:
        self._topic, self._set_alarm = topic, set_alarm
        self._names: dict[str, Any] = {"__name__": "__main__", "np": np}
        self.is_stale = True  # Whether the student's files have changed since they were loaded.
        self._seen: set[str] = set()
        self._folders = [topic.folder, topic.folder.parent, *sorted(topic.folder.parent.glob("*/"))]
        sys.path += [str(folder) for folder in self._folders if str(folder) not in sys.path]

    def run(self, code: str, earlier: Sequence[str] = ()) -> list[Step]:
        """Run typed code, or an example. That may need the variables of `earlier` examples."""
        loading = self._output_of(self._load_work) if self.is_stale else ""
        for example in (own for own in earlier if own not in self._seen):
            self._steps(example)
        return [Step("", loading), *self._steps(code)] if loading else self._steps(code)

    def _steps(self, code: str) -> list[Step]:
        self._seen.add(code)
        return [
            Step(_with_prompts(source), self._output_of(partial(self._execute, source)))
            for source in _sources(code)
        ]

    def _execute(self, source: str) -> None:
        for statement in ast.parse(source, TYPED).body:
            exec(compile(ast.Interactive([statement]), TYPED, "single"), self._names)

    def _load_work(self) -> None:
        self.is_stale = False
        for name, module in list(sys.modules.items()):
            if Path(getattr(module, "__file__", None) or "").parent in self._folders:
                del sys.modules[name]
        importlib.invalidate_caches()
        # Names of its own, so that a variable at the prompt cannot change what a function does.
        names: dict[str, Any] = {"__name__": self._topic.name}
        try:
            exec(compile(working_copy(self._topic).runnable, self._topic.work_file, "exec"), names)
        finally:
            self._names |= {name: value for name, value in names.items() if name[:2] != "__"}

    def _output_of(self, action: Callable[[], None]) -> str:
        output = io.StringIO()
        with chdir(self._topic.folder), redirect_stdout(output), redirect_stderr(output):
            try:
                self._set_alarm(SECONDS)
                action()
            except KeyboardInterrupt:
                ending = str(too_slow(SECONDS).reason)
            except BaseException as error:
                ending = self._traceback(error)
            else:
                ending = ""
            self._set_alarm(0)
        printed = output.getvalue()
        shown = printed if len(printed) <= MAX_OUTPUT else f"{printed[:MAX_OUTPUT]}...\n"
        return harmless(shown + ending).rstrip()

    def _traceback(self, error: BaseException) -> str:
        """Only the lines in the student's files, and the error."""
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if Path(frame.filename).parent in self._folders]
        for frame in own:
            frame.filename = Path(frame.filename).name
        return "".join(traceback.format_list(own) + traceback.format_exception_only(error))


def _sources(code: str) -> list[str]:
    """What follows each >>> in an example, without the results. Other code is run as it is."""
    try:
        return [example.source for example in doctest.DocTestParser().get_examples(code)] or [code]
    except ValueError:
        return [code]


def _with_prompts(source: str) -> str:
    return ">>> " + source.rstrip().replace("\n", "\n... ")
