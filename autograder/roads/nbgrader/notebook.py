"""A topic as the notebook that `nbgrader generate_assignment` starts from."""

import ast
import html
import textwrap
from collections.abc import Collection, Mapping
from typing import Any
from urllib.parse import quote

from autograder.common.text import number
from autograder.course.settings import Exercise
from autograder.course.stubs import BLANK_BODY
from autograder.course.topic import Topic
from autograder.roads.nbgrader.lesson import lesson
from autograder.source.notebook import TOPIC_KEY

Json = dict[str, Any]

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
INSTRUCTIONS = """\
## Exercises

Run the next two cells. Then write each function, run its cell, and run the test cell below it,
which explains what fails. The docstring is the whole task. Marking adds hidden checks of the same
docstrings on other inputs.

You may add cells of your own. If two cells define the same function, the lower one is marked.
Save the notebook before you hand it in."""
DROPPED = "This exercise has been taken out of the assignment, and carries no marks."
LAB = "## Lab\n\nSee your own functions at work on real data. The lab carries no marks."


def is_reading(cell_id: str) -> bool:
    """Whether a cell of ours is only there for the student to work from."""
    fixed = ("lesson", "instructions", "setup", "imports", "lab")
    return cell_id in fixed or cell_id.startswith("about-")


def answer_id(exercise: str) -> str:
    return f"answer-{exercise}"


def is_check(cell_id: str) -> bool:
    return cell_id.startswith(check_id(""))


def check_id(exercise: str) -> str:
    return f"test-{exercise}"


def source_notebook(
    topic: Topic,
    beside: Collection[Topic] = (),
    dropped: Collection[str] = (),
    manual: Mapping[str, float] | None = None,
) -> Json:
    """`beside` are the topics of the same assignment, to which the lesson can link.

    nbgrader cannot lose a cell that it has marked, so a `dropped` exercise stays, worth nothing.
    """
    setup = f'from autograder.roads.jupyter import Checker\n\nmlcourse = Checker("{topic.name}")'
    cells = [
        _reading("lesson", "") | lesson(topic, beside),
        _reading("instructions", INSTRUCTIONS),
        _code("setup", setup, locked=True),
        _code("imports", _preamble(topic), locked=True),
    ]
    for exercise in topic.exercises.values():
        cells += _exercise_cells(topic, exercise, f"{topic.name}.{exercise.name}" in dropped)
    for question, points in (manual or {}).items():
        cells += _question_cells(question, points)
    cells += [_reading("about-lab", LAB), _code("lab", "mlcourse.lab()", locked=True)]
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}, TOPIC_KEY: topic.name}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def _exercise_cells(topic: Topic, exercise: Exercise, is_dropped: bool) -> list[Json]:
    name = exercise.name
    answer = _code(answer_id(name), _answer(topic, name), solution=True)
    answer["metadata"][TOPIC_KEY] = topic.name
    counts = name in topic.counting
    points = exercise.points if counts and not is_dropped else 0
    test = _code(check_id(name), f'mlcourse.check("{name}")', grade=True, points=points)
    about = f"### `{name}`\n\n{DROPPED}" if is_dropped else _introduction(topic, exercise, counts)
    return [_reading(f"about-{name}", about), answer, test]


def _question_cells(question: str, points: float) -> list[Json]:
    """A heading, and the cell that a student answers in and a person marks in formgrader."""
    name = "manual-" + quote(question).replace("%", "")[:50]  # An id is short, and in ASCII.
    about = f"### {question}\n\n{_worth(points)}, marked by hand. Answer in the cell below."
    role = _role(name, grade=True, solution=True, points=points)
    answer = {"cell_type": "markdown", "id": name, "metadata": role, "source": "YOUR ANSWER HERE"}
    return [_reading(f"about-{name}", about), answer]


def _worth(points: float) -> str:
    return "1 point" if points == 1 else f"{number(points)} points"


def _introduction(topic: Topic, exercise: Exercise, counts: bool) -> str:
    facts = f"{_worth(exercise.points)}, about {exercise.minutes} minutes."
    if not counts:
        facts += " Optional: it is marked, but does not count towards your total."
    if elsewhere := [f"`{need}`" for need in exercise.needs if need not in topic.exercises]:
        facts += f" To use your {' or '.join(elsewhere)}, paste it into a cell of its own."
    hints = [
        f"<details><summary>Hint {position}</summary>{html.escape(hint)}</details>"
        for position, hint in enumerate(exercise.hints, 1)
    ]
    return "\n\n".join([f"### `{exercise.name}`", facts, *hints])


def _preamble(topic: Topic) -> str:
    """The stub down to its first function, with its docstring as a comment."""
    stub = topic.stub_program
    first = min(stub.definitions[name].start for name in topic.exercises)
    docstring = ast.get_docstring(ast.parse(topic.stub)) or ""
    start = stub.blocks[0].end if docstring else 1
    comment = [f"# {line}".rstrip() for line in docstring.splitlines()]
    return "\n".join([*comment, *stub.lines[start:first]]).strip()


def _answer(topic: Topic, name: str) -> str:
    """The reference. Its helpers and imports move inside it, so that they are cleared with it."""
    stub, solution = topic.stub_program, topic.solution_program
    contract = stub.text_of(name).removesuffix(BLANK_BODY)
    private = solution.needed_by(solution.definitions[name].uses, without=stub.definitions)
    helpers = [solution.text_of_block(b) for b in solution.blocks if b.names & private.keys()]
    body = [textwrap.indent(helper, "    ") + "\n" for helper in helpers]
    body.append(solution.text_of(name).removeprefix(contract))
    return contract + "\n".join(["    ### BEGIN SOLUTION", *body, "    ### END SOLUTION"])


def _reading(name: str, text: str) -> Json:
    return {"cell_type": "markdown", "id": name, "metadata": {"editable": False}, "source": text}


def _code(name: str, text: str, **role: object) -> Json:
    cell = {"cell_type": "code", "id": name, "metadata": _role(name, **role), "source": text}
    return cell | {"execution_count": None, "outputs": []}


def _role(name: str, **role: object) -> Json:
    """The metadata that says what nbgrader is to take a cell for."""
    plain = {"grade": False, "solution": False, "locked": False, "task": False}
    return {"nbgrader": {"schema_version": 3, "grade_id": name, **plain, **role}}
