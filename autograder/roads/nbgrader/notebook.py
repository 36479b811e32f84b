"""A topic as the notebook that `nbgrader generate_assignment` starts from."""

import ast
import html
import textwrap
from collections.abc import Collection, Mapping
from typing import Any
from urllib.parse import quote

from autograder.common.messages import language, message, translated
from autograder.common.text import number
from autograder.common.wording import either, in_turn, worded
from autograder.course.settings import Exercise
from autograder.course.topic import Topic
from autograder.roads.nbgrader.lesson import lesson
from autograder.source.notebook import TOPIC_KEY
from autograder.source.program import Program, valid_program

Json = dict[str, Any]

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
INSTRUCTIONS = message("""\
## Exercises

Run the next two cells. Then write each function, run its cell, and run the test cell below it,
which explains what fails. The docstring is the whole task. Marking adds hidden checks of the same
docstrings on other inputs.

You may add cells of your own. If two cells define the same function, the lower one is marked.
Save the notebook before you hand it in.""")
DROPPED = message("This exercise has been taken out of the assignment, and carries no marks.")
NO_ANSWER = message("YOUR ANSWER HERE")
LAB = message("## Lab\n\nSee your own functions at work on real data. The lab carries no marks.")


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
    stub = valid_program(topic.stub_in(language()))
    cells = [
        _reading("lesson", "") | lesson(topic, beside),
        _reading("instructions", str(INSTRUCTIONS)),
        _code("setup", setup, locked=True),
        _code("imports", _preamble(topic, stub), locked=True),
    ]
    for exercise in topic.exercises.values():
        cells += _exercise_cells(topic, stub, exercise, f"{topic.name}.{exercise.name}" in dropped)
    for question, points in (manual or {}).items():
        cells += _question_cells(question, points)
    cells += [_reading("about-lab", str(LAB)), _code("lab", "mlcourse.lab()", locked=True)]
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}, TOPIC_KEY: topic.name}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def _exercise_cells(
    topic: Topic, stub: Program, exercise: Exercise, is_dropped: bool
) -> list[Json]:
    name = exercise.name
    answer = _code(answer_id(name), _answer(topic, stub, name), solution=True)
    answer["metadata"][TOPIC_KEY] = topic.name
    counts = name in topic.counting
    points = exercise.points if counts and not is_dropped else 0
    test = _code(check_id(name), f'mlcourse.check("{name}")', grade=True, points=points)
    about = f"### `{name}`\n\n{DROPPED}" if is_dropped else _introduction(topic, exercise, counts)
    return [_reading(f"about-{name}", about), answer, test]


def _question_cells(question: str, points: float) -> list[Json]:
    """A heading, and the cell that a student answers in and a person marks in formgrader."""
    name = "manual-" + quote(question).replace("%", "")[:50]  # An id is short, and in ASCII.
    task = worded("{worth}, marked by hand. Answer in the cell below.", worth=_worth(points))
    about = f"### {question}\n\n{task}"
    role = _role(name, grade=True, solution=True, points=points)
    answer = {"cell_type": "markdown", "id": name, "metadata": role, "source": str(NO_ANSWER)}
    return [_reading(f"about-{name}", about), answer]


def _worth(points: float) -> str:
    if points == 1:
        return translated("1 point")
    return worded("{points} points", points=number(points))


def _introduction(topic: Topic, exercise: Exercise, counts: bool) -> str:
    worth = _worth(exercise.points)
    facts = [message("{worth}, about {minutes} minutes.", worth=worth, minutes=exercise.minutes)]
    if not counts:
        facts.append(message("Optional: it is marked, but does not count towards your total."))
    if names := either(f"`{need}`" for need in exercise.needs if need not in topic.exercises):
        facts.append(message("To use your {names}, paste it into a cell of its own.", names=names))
    hints = [_folded_hint(position, hint) for position, hint in enumerate(exercise.hints, 1)]
    return "\n\n".join([f"### `{exercise.name}`", in_turn(facts), *hints])


def _folded_hint(position: int, hint: str) -> str:
    title = message("Hint {number}", number=position)
    return f"<details><summary>{title}</summary>{html.escape(translated(hint))}</details>"


def _preamble(topic: Topic, stub: Program) -> str:
    """The stub down to its first function, with its docstring as a comment."""
    first = min(stub.definitions[name].start for name in topic.exercises)
    docstring = ast.get_docstring(ast.parse(stub.runnable)) or ""
    start = stub.blocks[0].end if docstring else 1
    comment = [f"# {line}".rstrip() for line in docstring.splitlines()]
    return "\n".join([*comment, *stub.lines[start:first]]).strip()


def _answer(topic: Topic, stub: Program, name: str) -> str:
    """The reference. Its helpers and imports move inside it, so that they are cleared with it."""
    solution = topic.solution_program
    private = solution.needed_by(solution.definitions[name].uses, without=stub.definitions)
    helpers = [solution.text_of_block(b) for b in solution.blocks if b.names & private.keys()]
    body = [textwrap.indent(helper, "    ") + "\n" for helper in helpers]
    body.append(solution.text_of(name).removeprefix(_contract(topic.stub_program, name)))
    return _contract(stub, name) + "\n".join(
        ["    ### BEGIN SOLUTION", *body, "    ### END SOLUTION"]
    )


def _contract(stub: Program, name: str) -> str:
    """A function's signature and docstring, down to the end of that line."""
    function = stub.functions[name]
    return "\n".join(stub.lines[function.lineno - 1 : function.body[0].end_lineno]) + "\n"


def _reading(name: str, text: str) -> Json:
    return {"cell_type": "markdown", "id": name, "metadata": {"editable": False}, "source": text}


def _code(name: str, text: str, **role: object) -> Json:
    cell = {"cell_type": "code", "id": name, "metadata": _role(name, **role), "source": text}
    return cell | {"execution_count": None, "outputs": []}


def _role(name: str, **role: object) -> Json:
    """The metadata that says what nbgrader is to take a cell for."""
    plain = {"grade": False, "solution": False, "locked": False, "task": False}
    return {"nbgrader": {"schema_version": 3, "grade_id": name, **plain, **role}}
