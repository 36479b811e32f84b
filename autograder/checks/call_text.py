"""Showing a call as code that can be pasted into Python."""

import textwrap
from typing import Any

import numpy as np

from autograder.checks.display import MAX_IN_FULL, describe, show
from autograder.checks.layout import ROOM, Brackets, Code, lines_of, prefixed
from autograder.checks.literals import NoLiteral, literal
from autograder.common.messages import Message, in_english, message
from autograder.common.shown_code import HOW_TO_WRITE_OUT

MAX_LINES = 20  # Of one argument, for a student.
MAX_WIDTH = 200  # A string or a number cannot be broken, so it may run over the line's end.


def call_text(function: str, arguments: dict[str, Any], debug_target: str) -> str:
    """The call with its exact inputs. Comments below it say which of them had to be left out.

    It is stored with a result, so it is in English. `translated_code` shows it in any language.
    Without a `debug_target`, such as "4.ridge", no command repeats the call, so more is shown.
    """
    most_lines = MAX_LINES if debug_target else MAX_IN_FULL
    items: list[Code] = []
    remarks: list[Message] = []
    for name, value in arguments.items():
        code, remark = _argument(name, value, most_lines)
        items.append(code)
        remarks += [remark] if remark else []
    lines = lines_of(Brackets(f"{function}(", items, ")"))
    if remarks and debug_target:
        comments = textwrap.wrap(" ".join(map(in_english, remarks)), ROOM - 2)
        comments.append(HOW_TO_WRITE_OUT)
        comments.append(f"mlcourse debug {debug_target} --out call.py")
        lines += [f"# {comment}" for comment in comments]
    return "\n".join(lines)


def _argument(name: str, value: Any, most_lines: int) -> tuple[Code, Message | None]:
    """Code for `name=value`, or else a placeholder and the reason for it."""
    if callable(value):
        return f"{name}={show(value)}", message("{name} is a function.", name=name)
    reason = message("{name} is too large to show.", name=name)
    if not (isinstance(value, np.ndarray) and value.size > MAX_IN_FULL):
        try:
            code = prefixed(f"{name}=", literal(value))
            lines = lines_of(code, ROOM - 2, ",")
            if len(lines) <= most_lines and max(map(len, lines)) <= MAX_WIDTH:
                return code, None
        except NoLiteral:
            reason = message("{name} holds a function or a generator.", name=name)
    return f"{name}=<{in_english(describe(value))}>", reason
