"""Hints, one more each time they are asked for."""

import textwrap
from pathlib import Path
from typing import Annotated

import msgspec

from autograder.common.files import write_atomically
from autograder.common.messages import language
from autograder.course.topic import Topic
from autograder.source.program import valid_program


class HintRecord(msgspec.Struct):
    """What a workspace remembers of one exercise, as JSON in .mlcourse/hints/TOPIC.EXERCISE."""

    shown: Annotated[int, msgspec.Meta(ge=0)]  # How many of its hints the student has seen.


def next_hints(topic: Topic, name: str, everything: bool) -> tuple[str, ...]:
    """The hints that the student has seen, and one more."""
    path = topic.root / ".mlcourse" / "hints" / f"{topic.name}.{name}"
    hints = topic.exercises[name].hints
    if not everything:
        hints = hints[: _read_record(path).shown + 1]
    write_atomically(path, msgspec.json.encode(HintRecord(shown=len(hints))))
    return hints


def _read_record(path: Path) -> HintRecord:
    data = path.read_bytes() if path.exists() else b""
    try:
        return msgspec.json.decode(data, type=HintRecord)
    except msgspec.DecodeError:  # An older workspace has a bar for each hint that was shown.
        return HintRecord(shown=data.count(b"|"))


def contract(topic: Topic, name: str) -> str:
    stub = valid_program(topic.stub_in(language()))
    docstring = textwrap.indent(stub.docstring(name), "  ")
    return f"{topic.name}.{name}({', '.join(topic.parameters(name))})\n{docstring}"
