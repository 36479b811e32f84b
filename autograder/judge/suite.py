"""Collecting a file of checks once with pytest, and running each as often as needed."""

import inspect
import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, cast

import numpy as np
import pytest

from autograder.checks import plugin
from autograder.checks.context import CURRENT, CheckContext
from autograder.checks.expectations import Mismatch, expect
from autograder.checks.fixtures import FIXTURES, Fixture
from autograder.checks.script import Script, comparing_tests, play, script_of
from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.common.results import CORE
from autograder.course.topic import Topic
from autograder.course.topic_files import HIDDEN_CHECKS, PUBLIC_CHECKS
from autograder.sandbox.worker.packets import RemoteError

# The judge reports for itself, so most of pytest's built-in plugins would only cost time.
UNUSED_PLUGINS = """
    assertion cacheprovider capture debugging doctest faulthandler junitxml logging pastebin
    setuponly setupplan stepwise subtests terminal terminalprogress threadexception unittest
    unraisableexception warnings
"""


@dataclass(frozen=True, eq=False)
class Check:
    """One test of a check file, which the judge runs once for each submission."""

    item: pytest.Function
    exercise: str
    label: str  # The first line of its docstring.
    core: bool  # Whether the exercise scores nothing without it.
    hidden: bool  # Whether it is from test_hidden.py.
    fixtures: tuple[Fixture, ...] | None  # All that it needs. None if it needs more of pytest.
    only_compares: bool  # Whether it takes the same steps whatever the student returns.
    _scripts: dict[int, Script | None] = field(default_factory=dict)  # By seed.

    @property
    def behaviour(self) -> str:
        """What a failure is charged under. Twins share it, as do the cases of one test."""
        return CORE if self.core else self.item.originalname

    def run(self, context: CheckContext) -> BaseException | None:
        """Run the check, and return whatever it raised."""
        context.session.has_met_hidden |= self.hidden
        script = self._script(context)
        return self._attempt(partial(play, script) if script else self._call, context)

    def _attempt(
        self, action: Callable[[CheckContext], None], context: CheckContext
    ) -> BaseException | None:
        """Carry out the check or its script, with a budget of its own."""
        session = context.session
        token = CURRENT.set(context)
        session.begin_check(context.topic.exercises[self.exercise].cpu_seconds)
        # Twice the student's limit, since the check's own work counts here as well.
        seconds = 2 * session.check_limits.cpu_seconds + 1
        try:
            with (
                np.errstate(all="ignore"),
                warnings.catch_warnings(action="ignore"),
                session.workers.restrain_judge(seconds),
            ):
                action(context)
        except KeyboardInterrupt:
            raise
        except (Mismatch, RemoteError) as verdict:
            return verdict.with_traceback(None)  # Its frames would keep the whole run in memory.
        except BaseException as error:
            return error
        finally:
            CURRENT.reset(token)
        return None

    def _script(self, context: CheckContext) -> Script | None:
        if self.fixtures is None or not self.only_compares:
            return None
        seed = context.seed if self.hidden else 0
        if seed not in self._scripts:
            self._scripts[seed] = script_of(partial(self._attempt, self._call), context)
        return self._scripts[seed]

    def _call(self, context: CheckContext) -> None:
        """Pytest's setup takes longer than most checks do, so those that can do without it."""
        vars(self.item.instance).clear()  # Nothing is left on `self` from the last submission.
        if self.fixtures is None:
            _run_test(self.item)
        else:
            self.item.obj(**{make.__name__: make(context) for make in self.fixtures})


def _run_test(item: pytest.Function) -> None:
    """Run a test with its marks and fixtures. Pytest's reports are slow, so they are left out."""
    item._initrequest()  # No fixture's value is left over from the last submission.
    try:
        item.ihook.pytest_runtest_setup(item=item)
        item.runtest()
    finally:
        item.ihook.pytest_runtest_teardown(item=item, nextitem=None)


def _offer(make: Fixture) -> Any:
    """A pytest fixture made from the judge's context. Taking `request` would double its cost."""
    return pytest.fixture(lambda self: make(cast(CheckContext, CURRENT.get())), name=make.__name__)


class _JudgePlugin:
    """Keeps the tests that pytest finds, and gives them the submission that is being judged."""

    student, reference, agree, rng, data, held_out = map(_offer, FIXTURES)

    def __init__(self) -> None:
        self.items: list[pytest.Item] = []
        self.errors: list[str] = []

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.errors.append(report.longreprtext)

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        self.items = session.items
        return True  # This tells pytest that the tests are dealt with.


def collect(topic: Topic, hidden: bool) -> dict[str, list[Check]]:
    """The topic's public or hidden checks by exercise, with the core ones first."""
    path = topic.secret_file(HIDDEN_CHECKS) if hidden else topic.folder / PUBLIC_CHECKS
    items, comparing = _collect_items(path), comparing_tests(path.read_bytes())
    checks = [_as_check(item, topic, hidden, comparing) for item in items]
    checks.sort(key=lambda check: not check.core)
    suite = {name: [c for c in checks if c.exercise == name] for name in topic.exercises}
    for name, found in suite.items():
        if not found or not found[0].core:
            raise CourseError(
                message("{path} has no @core check for {name}.", path=path, name=name)
            )
    return suite


def _collect_items(path: Path) -> list[pytest.Item]:
    """Have pytest find a file's tests, with none of this machine's plugins or settings."""
    if not path.is_file():
        raise CourseError(message("{path} is missing.", path=path))
    own = _JudgePlugin()
    options = [f"-pno:{name}" for name in UNUSED_PLUGINS.split()]
    options += ["--import-mode=importlib", "--noconftest", f"--rootdir={path.parent}"]
    options += [f"--confcutdir={path.parent}", "-c", str(Path(__file__).with_name("pytest.ini"))]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
        patch.delenv("PYTEST_ADDOPTS", raising=False)
        patch.delenv("PYTEST_PLUGINS", raising=False)
        patch.chdir(path.parent)  # pytest would read brackets in the full path as parameters.
        # The later plugin's fixtures replace those for a working copy.
        status = pytest.main([*options, path.name], plugins=[plugin, own])
    # Every topic's file has the same name, and pytest would reuse this one for the next.
    for name in [name for name in sys.modules if name.endswith(path.stem)]:
        del sys.modules[name]
    if own.errors:
        raise CourseError(
            message("{path} cannot be loaded:\n{error}", path=path, error=own.errors[0])
        )
    if status == pytest.ExitCode.INTERRUPTED:
        raise KeyboardInterrupt
    return own.items


def _as_check(item: pytest.Item, topic: Topic, hidden: bool, comparing: set[int]) -> Check:
    assert isinstance(item, pytest.Function)
    label = (inspect.getdoc(item.function) or "").partition("\n")[0]
    if not label:
        raise CourseError(
            message(
                "{path}: {check} needs a docstring, which is its label.",
                path=item.path,
                check=item.name,
            )
        )
    core = item.get_closest_marker("core") is not None
    exercise, fixtures = plugin.exercise_of(item, topic), _plain_fixtures(item)
    return Check(item, exercise, label, core, hidden, fixtures, _only_compares(item, comparing))


def _only_compares(item: pytest.Function, lines: set[int]) -> bool:
    """`lines` are those of `comparing_tests`. They hold only if `expect` is ours in that file."""
    if not inspect.isfunction(function := item.function):
        return False
    code = function.__code__
    is_ours = function.__globals__.get("expect", expect) is expect
    return is_ours and Path(code.co_filename) == item.path and code.co_firstlineno in lines


def _plain_fixtures(item: pytest.Function) -> tuple[Fixture, ...] | None:
    """The fixtures of a test that has only ours, and no mark such as `skipif` or `parametrize`."""
    is_marked = any(mark.name != "core" for mark in item.iter_markers())
    if is_marked or inspect.iscoroutinefunction(item.obj):
        return None
    for name in item.fixturenames:
        definitions = item._fixtureinfo.name2fixturedefs.get(name)
        owner = getattr(definitions[-1].func, "__self__", None) if definitions else None
        if not isinstance(owner, _JudgePlugin):
            return None
    return tuple(make for make in FIXTURES if make.__name__ in item.fixturenames)
