"""Making a check's inputs and expected values once, since a whole class meets the same ones.

Most checks only compare results with what is expected, so nothing that a student returns can change
what they do next. Such a check is run once without a student, and its steps are written down.
"""

import ast
import copy
import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from autograder.checks.context import CheckContext, Step
from autograder.checks.expectations import expect
from autograder.checks.reference import is_plain
from autograder.source.names import nodes_in, statements_in

MAX_BYTES = 200_000  # Of one script, as pickled. A larger check is run in full each time.
# A failure inside these could be caught, by them or by whatever calls the inner function.
MAY_HIDE_FAILURE = (ast.Try, ast.TryStar, ast.With, ast.FunctionDef)

Script = list[Step]


def play(script: Script, context: CheckContext) -> None:
    """Do as the check itself would."""
    for step in script:
        expect(context.call(step.function, step.args, step.kwargs), step.expected, **step.options)


@dataclass
class _Rehearsal(CheckContext):
    """The context of a check that is run without a student."""

    script: Script = field(default_factory=list)

    def call(self, name: str, args: Sequence[Any], kwargs: dict[str, Any]) -> Step:
        """Return a new step, which the check hands straight to `expect` to be completed."""
        if not is_plain((args, kwargs)):
            raise TypeError("a function or a generator may have a state, so it cannot be kept")
        # The check may go on to change its own arrays.
        self.script.append(Step(name, *copy.deepcopy((args, kwargs))))
        return self.script[-1]


def script_of(run: Callable[[CheckContext], object], real: CheckContext) -> Script | None:
    """The steps that a check would take in this context, if they can be kept.

    `run` runs the check, and returns whatever it raised.
    """
    rehearsal = _Rehearsal(
        real.topic, real.exercise, real.session, real.check_name, real.hidden, real.seed
    )
    if run(rehearsal) is not None:  # Running it for a student will show why, at the right step.
        return None
    script = rehearsal.script
    can_keep = all(step.has_reached_expect and is_plain(step.expected) for step in script)
    if not can_keep or rehearsal.comparisons or len(pickle.dumps(script)) > MAX_BYTES:
        return None
    return script


def comparing_tests(check_file: bytes) -> set[int]:
    """The first lines of the tests that only compare, which a script can stand for."""
    return {
        node.decorator_list[0].lineno if node.decorator_list else node.lineno
        for node in statements_in(ast.parse(check_file))
        if isinstance(node, ast.FunctionDef) and _only_compares(node)
    }


def _only_compares(test: ast.FunctionDef) -> bool:
    """Whether it meets the student only in `agree(...)` and in `expect(student.f(...), ...)`."""
    statements = [own for statement in test.body for own in statements_in(statement)]
    if any(isinstance(statement, MAY_HIDE_FAILURE) for statement in statements):
        return False
    names = (node for node in nodes_in(test) if isinstance(node, ast.Name))
    uses = {name for name in names if name.id in ("agree", "student")}
    return bool(uses) and uses <= set(map(_comparing_use, statements))


def _comparing_use(statement: ast.AST) -> ast.expr | None:
    """The `agree` or the `student` of a statement that only compares."""
    match statement:
        case ast.Expr(ast.Call(ast.Name("agree") as agree)):
            return agree
        case ast.Expr(ast.Call(ast.Name("expect"), [ast.Call(ast.Attribute(student)), *_])):
            return student
    return None
