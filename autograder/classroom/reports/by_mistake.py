"""Sorting a class's failures on one exercise by mistake, with the students who made each."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from autograder.common.messages import Message, message
from autograder.common.results import ExerciseResult

NOT_WRITTEN = message("Not written, or not found.")
BELOW_THE_TOP = message("It works, but does not reach the top rung.")
VARIES = "…"
# This keeps the page small in a large class. Each student's feedback has all of their code.
MOST_EXAMPLES = 12

Code = tuple[tuple[int, str], ...]  # Lines with their numbers.


@dataclass
class Example:
    """Some code with a mistake, and who handed in just that code."""

    code: Code
    diagnosis: str  # As the first of them was told it. The line numbers are theirs too.
    students: list[str] = field(default_factory=list)


@dataclass
class Mistake:
    """One diagnosis or, where there is none, one failing check."""

    wording: Message  # What is the same in all its students' diagnoses.
    is_diagnosed: bool
    count: int = 0
    examples: dict[str, Example] = field(default_factory=dict)  # By the text of their code.
    other_students: list[str] = field(default_factory=list)  # Those who are in no example.


class Mistakes:
    """The mistakes that a class made in one exercise."""

    def __init__(self) -> None:
        self._by_kind: dict[Hashable, Mistake] = {}

    def add(self, student: str, result: ExerciseResult, read_code: Callable[[], Code]) -> None:
        """`read_code` has to parse the student's file, so it is called only for an example."""
        told = result.diagnoses or [_without_diagnosis(result)]
        for kind, own in {_kind(_general(own)): own for own in told}.items():
            wording = _general(own)
            mistake = self._by_kind.setdefault(kind, Mistake(wording, bool(result.diagnoses)))
            mistake.wording = _in_common(mistake.wording, wording)
            mistake.count += 1
            has_room = len(mistake.examples) < MOST_EXAMPLES
            if has_room and result.checks and (code := read_code()):
                text = "\n".join(line for _, line in code)
                mistake.examples.setdefault(text, Example(code, str(own))).students.append(student)
            else:
                mistake.other_students.append(student)

    def commonest_first(self) -> list[Mistake]:
        return sorted(self._by_kind.values(), key=lambda own: (-own.count, not own.is_diagnosed))


def _without_diagnosis(result: ExerciseResult) -> Message:
    if not result.failed_checks:
        return BELOW_THE_TOP if result.measurement else NOT_WRITTEN
    costliest = result.failed_checks[0]
    if costliest.failure and costliest.failure.is_syntax_error:
        return message("A syntax error.")
    if result.blocked_by:
        return message("It builds on an exercise that does not pass.")
    label = Message(costliest.label)
    if result.status == "timeout":
        return message("Too slow for this check: {label}", label=label)
    return message("No diagnosis. It fails this check: {label}", label=label)


def _general(diagnosis: Message) -> Message:
    """Without the opening that names a line, or that describes the student's variables."""
    if isinstance(explanation := diagnosis.values.get("explanation"), Message):
        return _general(explanation)
    if "seen" in diagnosis.values:
        return Message(diagnosis.id, diagnosis.values | {"seen": ""})
    return diagnosis


def _kind(diagnosis: Message) -> Hashable:
    """Its sentences, without the line numbers, names and values that are filled into them."""
    inner = ((name, own) for name, own in diagnosis.values.items() if isinstance(own, Message))
    return diagnosis.id, diagnosis.values.get("text"), *((name, _kind(own)) for name, own in inner)


def _in_common(first: Message, second: Message) -> Message:
    """Two diagnoses of one kind as one, with a gap for each value in which they differ."""
    values = dict(first.values)
    for name, own in first.values.items():
        other = second.values.get(name)
        if isinstance(own, Message) and isinstance(other, Message):
            values[name] = _in_common(own, other)
        elif own != other:
            values[name] = VARIES
    return Message(first.id, values)
