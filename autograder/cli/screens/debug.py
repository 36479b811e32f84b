"""The screen of `mlcourse debug`."""

from bdb import BdbQuit
from contextlib import suppress
from pathlib import Path
from typing import Any

from autograder.checks.display import show
from autograder.checks.expectations import Mismatch
from autograder.cli.screens.terminal import say, say_wrapped, short_path
from autograder.common.messages import message, placed, translated
from autograder.common.shown_code import translated_code
from autograder.common.text import field
from autograder.sandbox.worker.packets import Returned, describe_error
from autograder.sandbox.worker.wire import Function, NotData
from autograder.student.call_script import script_for, write_script
from autograder.student.debugging import ChosenCall, Inputs, PublicCalls, as_received
from autograder.student.own_process import load_function, own_frames


def write_call(calls: PublicCalls, path: Path) -> None:
    chosen = calls.choose()
    inputs = calls.inputs(chosen.run.check.item.name, chosen.number)
    write_script(path, script_for(chosen, inputs))
    _show_heading(calls, chosen)
    say(message("To repeat the call, run this file with python: {path}", path=short_path(path)))


def run_call(calls: PublicCalls) -> bool:
    """Make the chosen call in this process, and return whether the public checks pass."""
    chosen = calls.choose()
    inputs = calls.inputs(chosen.run.check.item.name, chosen.number)
    function = load_function(calls.program, calls.topic, calls.exercise)
    _show_heading(calls, chosen)
    _row(translated("call"), str(chosen.record))
    if chosen.failure and chosen.failure.status == "timeout":
        say_wrapped(message("This call may never end. Press Ctrl+C to see where it is."), "yellow")
    say()
    try:
        _call_and_show(function, inputs, chosen)
    except BdbQuit:
        say(message("You left the debugger."))
    return chosen.failure is None


def _call_and_show(function: Function, inputs: Inputs, chosen: ChosenCall) -> None:
    try:
        result = function(*inputs.args, **inputs.kwargs)
    except BdbQuit:
        raise
    except BaseException as error:
        _show_error(error, chosen)
    else:
        _show_result(result, chosen)  # Your function has returned. Type c to see the result.


def _show_heading(calls: PublicCalls, chosen: ChosenCall) -> None:
    which = (
        message("the first call that fails") if chosen.failure else message("no public call fails")
    )
    say(placed(f"{calls.topic.name}.{calls.exercise}", which), bold=True)
    say(field(translated("check"), translated(chosen.run.check.label)))


def _show_error(error: BaseException, chosen: ChosenCall) -> None:
    context = chosen.run.context
    if frames := own_frames(error, context.session.program, context.topic):
        say(message("Traceback (most recent call last):\n{frames}", frames=frames))
    problem = error.problem if isinstance(error, Mismatch) else describe_error(error).problem
    say_wrapped(problem, "red")


def _show_result(result: Any, chosen: ChosenCall) -> None:
    with suppress(NotData):
        result = as_received(result)
    shown, reply, failure = show(result), chosen.record.reply, chosen.failure
    _row(translated("result"), shown)
    if failure:
        _show_verdict(chosen)
    elif isinstance(reply, Returned):
        for comparison in chosen.run.context.comparisons:
            if comparison.actual is reply.value:
                _row(translated("expected"), show(comparison.expected))
                break
    if isinstance(reply, Returned) and show(reply.value) != shown:
        _row(translated("in check"), show(reply.value))
        note = translated(
            "The same call gave another result in the check. Unless you changed a value in "
            "the debugger, look for a global, a default argument or np.random."
        )
        say(field(translated("note"), note))


def _show_verdict(chosen: ChosenCall) -> None:
    """What the check found. It may have compared a part of the result, or an argument."""
    failure, reply = chosen.failure, chosen.record.reply
    assert failure
    _row(translated("expected"), failure.expected)
    if isinstance(reply, Returned) and failure.actual != show(reply.value):
        _row(translated("actual"), failure.actual)
    say(field(translated("problem"), str(failure.problem)))


def _row(label: str, code: str) -> None:
    if code:
        say(field(label, translated_code(code), wrap="\n" not in code))
