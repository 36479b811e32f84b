"""Explaining an exception of the student's code in plain words."""

from autograder.common.messages import Message, message
from autograder.judge.diagnosis.exception_rules import calls, indexing, names, shapes, values
from autograder.judge.diagnosis.exception_rules.crash import Crash
from autograder.judge.diagnosis.symptoms import Symptoms
from autograder.sandbox.worker.packets import Raised, RemoteError
from autograder.source.imports import line_in
from autograder.source.names import MAIN
from autograder.source.positions import enclosing
from autograder.source.program import Program

# The first rule that has something to say is used, so the more specific ones come first.
RULES = (*names.RULES, *calls.RULES, *indexing.RULES, *values.RULES, *shapes.RULES)


def explain_exception(symptoms: Symptoms, program: Program) -> Message | None:
    """Explain the first exception that failed a public check and that a rule understands."""
    errors = [run.error.raised for run in symptoms.runs if isinstance(run.error, RemoteError)]
    return next(filter(None, (explain(raised, program) for raised in errors)), None)


def explain(raised: Raised, program: Program) -> Message | None:
    """Say what went wrong and what to try, or nothing if the evidence does not show it."""
    module, line = (
        (raised.origin.module, raised.origin.line) if raised.origin else (MAIN, raised.line)
    )
    if raised.scene is None or (file := program.files.get(module)) is None:
        return None
    span = raised.scene.span
    near = [block.node for block in file.blocks if block.start < span[0] <= block.end]
    nodes = [node for statement in near if statement for node in enclosing(statement, span)]
    if not nodes:
        return None
    crash, place = Crash(raised, raised.scene.facts, nodes, file), line_in(program, module, line)
    for rule in RULES:
        if explanation := rule(crash):
            return message("Line {line}: {explanation}", line=place, explanation=explanation)
    return None
