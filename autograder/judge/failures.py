"""Turning what a check raised into a `Failure`, which says what went wrong."""

import re
import traceback
from collections.abc import Callable
from typing import Any

import pytest

from autograder.checks.context import CallRecord, CheckContext
from autograder.checks.display import show, show_in_full
from autograder.checks.expectations import Mismatch
from autograder.common.errors import CourseError
from autograder.common.messages import Message, in_english, message, placed
from autograder.common.results import Failure, Origin
from autograder.sandbox.worker.evidence import Place
from autograder.sandbox.worker.packets import MAX_TEXT, Raised, RemoteError, Returned
from autograder.sandbox.workers import Stopped
from autograder.source.program import ImportedFile, Program

MAX_CODE = 200  # The most characters that are quoted of a line.

# Errors whose own text would tell a beginner nothing.
PLAIN_WORDS = {
    "NotImplementedError": message(
        "It reached `raise NotImplementedError`. Delete that line once the function is written."
    ),
    "SystemExit": message("It called exit() instead of returning."),
    "BdbQuit": message(
        "It started the debugger, but nobody is there to type. Remove the call that starts it, "
        "or run the exercise with `mlcourse debug`, where the debugger works."
    ),
    "EOFError": message(
        "It called input(), but nobody is there to type. Use the arguments instead."
    ),
}


def is_verdict(error: BaseException) -> bool:
    """Whether the check meant to fail. Anything else may be a fault in the check itself."""
    return isinstance(error, AssertionError | RemoteError | Stopped | pytest.fail.Exception)


def explain(error: BaseException, context: CheckContext) -> Failure:
    """Describe the error that ended a check, with the call that led to it."""
    call = error.call if isinstance(error, Mismatch) else context.last_call
    if call is None or isinstance(error, CourseError):
        return Failure("ungraded", message("The check is at fault: {error}", error=_named(error)))
    # No file shows an instructor a hidden check's inputs, so they are kept in full.
    display = show_in_full if context.hidden else show
    failure = _failure(error, call, context.session.program, display)
    failure.call = str(call)
    failure.printed = call.reply.printed[:MAX_TEXT] if call.reply else ""
    return failure


def changed_argument(call: CallRecord) -> Failure:
    """Describe the first argument that a call changed, with its value before and after."""
    name, after = next(iter(call.changed.items()))
    problem = message("The argument {name} was changed by the call.", name=name)
    return Failure("failed", problem, str(call), show(call.arguments[name]), show(after))


def _failure(
    error: BaseException, call: CallRecord, program: Program, display: Callable[[Any], str]
) -> Failure:
    if isinstance(error, Stopped):
        return Failure(error.status, error.reason)
    if isinstance(error, RemoteError):
        return from_exception(error.raised, program)
    if isinstance(error, Mismatch):
        shown = {name: display(value) for name, value in error.values.items()}
        expected, actual = shown.get("expected", ""), shown.get("actual", "")
        return Failure("failed", error.problem, expected=expected, actual=actual)
    actual = display(call.reply.value) if isinstance(call.reply, Returned) else ""
    return Failure("failed", _problem_in_check(error), actual=actual)


def from_exception(raised: Raised, program: Program) -> Failure:
    """Describe an exception that the student's code raised, with the line that raised it."""
    problem = PLAIN_WORDS.get(raised.kind, raised.problem)
    code = program.line(raised.line)[:MAX_CODE]
    line = raised.line if code else None
    failure = Failure("error", problem, exception=raised.kind, line=line, code=code)
    if (place := raised.origin) and (file := program.imported.get(place.module)):
        failure.origin = Origin(file.path, place.line, file.program.line(place.line)[:MAX_CODE])
        if raised.kind == "NotImplementedError":
            failure.problem = _unwritten(place, file) or problem
    return failure


def _unwritten(place: Place, file: ImportedFile) -> Message | None:
    """Name the function at this place, if it is still a stub."""
    for name, block in file.program.definitions.items():
        if block.is_stub and block.start < place.line <= block.end:
            return message(
                "It uses {name} from {module}, which is not written yet. Write that first.",
                name=name,
                module=place.module,
            )
    return None


def _problem_in_check(error: BaseException) -> Message:
    """What to say of an error from a check's own code: `assert`, `pytest.raises` or a crash."""
    # Pytest gives the class that `raises` was waiting for only in its text.
    unraised = re.match(r"DID NOT RAISE (?:<class ')?(.+?)(?:'>)?$", str(error))
    if unraised and isinstance(error, pytest.fail.Exception):
        return message("It should raise {kind}, but returned a value.", kind=unraised[1])
    if not is_verdict(error):
        return message("The check could not use the result ({error}).", error=_named(error))
    if text := in_english(error):
        return Message(text[:MAX_TEXT])  # The topic's catalogue may have it.
    assertion = traceback.extract_tb(error.__traceback__)[-1].line
    return message("This does not hold: {assertion}", assertion=assertion)


def _named(error: BaseException) -> Message | str:
    if isinstance(error, CourseError):
        return placed(type(error).__name__, error)
    return f"{type(error).__name__}: {in_english(error)}"[:MAX_TEXT]
