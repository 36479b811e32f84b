"""Writing a script that repeats one call of a student's function."""

import os
import zlib
from pathlib import Path
from typing import Any

from autograder.checks.layout import Brackets, Code, lines_of, prefixed
from autograder.checks.literals import NoLiteral, Seeded, literal
from autograder.common.errors import CourseError
from autograder.common.files import write_atomically
from autograder.common.messages import message, translated
from autograder.source.libraries import is_allowed
from autograder.student.debugging import ChosenCall, Inputs

WIDTH = 79
SCRIPT = """\
# {heading}
# {label}

{imports}
{callbacks}
{call}
print(result)
"""
ONE_FILE = """\
import sys

import numpy as np

sys.path.insert(0, {folder!r})
from {module} import {exercise}"""
SEVERAL_FILES = """\
import numpy as np

from autograder.student.own_process import function_of

# {comment}
{exercise} = function_of(
    course={course!r},
    target={target!r},
)"""
CALLBACKS = """\
from autograder.student.debugging import inputs_of

# {comment}
from_check = inputs_of(
    course={course!r},
    target={target!r},
    check={check!r},
    call={number},
)
"""


def script_for(chosen: ChosenCall, inputs: Inputs) -> str:
    """The script needs only NumPy and the student's file, unless it has a callback or imports."""
    topic, check = chosen.run.context.topic, chosen.run.check
    values = inputs.by_name | {name: Seeded(seed) for name, seed in chosen.record.seeds.items()}
    literals = {name: _literal_if_any(value) for name, value in values.items()}
    # By position where the check does so, since the student may have renamed a parameter.
    arguments = [name for name in values if name not in inputs.kwargs]
    arguments += [f"{name}={name}" for name in inputs.kwargs]
    statements = [
        *(
            prefixed(f"{name} = ", code or f"from_check[{name!r}]")
            for name, code in literals.items()
        ),
        "",
        Brackets(f"result = {check.exercise}(", [*arguments], ")"),
    ]
    where = {"course": str(topic.root), "target": f"{topic.name}.{check.exercise}"}
    comment = message("A function cannot be written out, so it is fetched from the check.")
    callbacks = CALLBACKS.format(
        **where, comment=comment, check=check.item.name, number=chosen.number
    )
    if chosen.run.context.session.program.imported:
        comment = message(
            "This loads your file, and finds those that it imports just as the checks do."
        )
        imports = SEVERAL_FILES.format(**where, comment=comment, exercise=check.exercise)
    else:
        imports = ONE_FILE.format(
            folder=str(topic.folder), module=topic.name, exercise=check.exercise
        )
    return SCRIPT.format(
        heading=message(
            "One call of {exercise}, with exactly the inputs that this check gives it:",
            exercise=check.exercise,
        ),
        label=translated(check.label),
        imports=imports,
        callbacks="" if all(literals.values()) else callbacks,
        call="\n".join(line for code in statements for line in lines_of(code, WIDTH)),
    )


def _literal_if_any(value: Any) -> Code | None:
    try:
        return literal(value)
    except NoLiteral:
        return None


def write_script(path: Path, script: str) -> None:
    """Write a new file, or replace a script of ours that nobody has edited."""
    if os.path.lexists(path) and not _is_untouched(path):
        raise CourseError(
            message(
                "{path} is already there, and may hold your work. Name another file.", path=path
            )
        )
    if is_allowed(path.stem):
        raise CourseError(
            message(
                "{file} would hide the module {module}. Name another file.",
                file=path.name,
                module=path.stem,
            )
        )
    body = script.encode()
    write_atomically(path, _stamp(body) + b"\n" + body)


def _stamp(body: bytes) -> bytes:
    return f"# Written by mlcourse debug (checksum {zlib.crc32(body):08x}).".encode()


def _is_untouched(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    first_line, _, body = path.read_bytes().partition(b"\n")
    return first_line == _stamp(body)
