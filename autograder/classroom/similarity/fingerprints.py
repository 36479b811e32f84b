"""What is left of a statement without its variables' names, its comments and its layout.

A fingerprint is a hash of one statement's syntax tree. Libraries of fingerprints, which hash runs
of tokens, could not tell which exercise a match is in, nor leave out what a lesson shows.
"""

import ast
import builtins
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from autograder.source.positions import own_expressions
from autograder.source.program import Program

Fingerprint = int  # Python's own hash, so it is never stored.
VARIABLE = hash("variable")
MIRRORED: dict[type, type[ast.cmpop]] = {ast.Gt: ast.Lt, ast.GtE: ast.LtE}
BUILTINS = frozenset(dir(builtins))
# These are nodes of their own in the tree, but add nothing to the size of the node above them.
OPERATORS = (ast.expr_context, ast.operator, ast.unaryop, ast.cmpop, ast.boolop)


@dataclass(frozen=True, slots=True)
class Statement:
    """One statement of an answer. Of a loop or an `if`, it is only the head."""

    size: int  # How many operations and operands it has.
    weight: int  # The same, without whatever the course itself shows.
    lines: range  # Where it stands in the file.


Answer = dict[Fingerprint, Statement]


class Expression(NamedTuple):
    """A part of a statement, with the same two measures."""

    fingerprint: Fingerprint
    size: int = 1
    weight: int = 1


class Fingerprinter:
    """Takes the fingerprints of one function or example."""

    def __init__(self, names: Mapping[str, str], given: Collection[Fingerprint] = ()) -> None:
        """`names` has the meaning of each name that is no variable, such as `np` or `len`."""
        self._names, self._given = names, given

    def of(self, node: ast.AST) -> Expression:
        if isinstance(node, OPERATORS):
            return Expression(hash((type(node).__name__, None)), 0, 0)
        if name := self._full_name(node):
            return Expression(hash(name))
        match node:
            case ast.Name() | ast.arg():
                return Expression(VARIABLE)
            case ast.JoinedStr():  # A message, which is as easily changed as a comment.
                return Expression(hash("text"))
            case ast.Constant(value):
                return Expression(hash(("constant", value)))  # 1 and 1.0 have one hash.
            case ast.Compare(left, [operator], [right]) if type(operator) in MIRRORED:
                return self.of(ast.Compare(right, [MIRRORED[type(operator)]()], [left]))
        parts = [self.of(child) for child in self._children(node)]
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Mult):
            parts.sort()  # `a * b` is `b * a`.
        label = getattr(node, "attr", None) or getattr(node, "arg", None)
        fingerprint = hash((type(node).__name__, label, *(part.fingerprint for part in parts)))
        weight = 1 if fingerprint in self._given else 1 + sum(part.weight for part in parts)
        return Expression(fingerprint, 1 + sum(part.size for part in parts), weight)

    def _children(self, node: ast.AST) -> Iterable[ast.AST]:
        """The names of a helper's parameters are the student's choice, so they are left out."""
        if isinstance(node, ast.Call) and self._is_variable(node.func):
            return [node.func, *node.args, *(keyword.value for keyword in node.keywords)]
        return ast.iter_child_nodes(node)

    def _is_variable(self, node: ast.AST) -> bool:
        return isinstance(node, ast.Name) and node.id not in self._names

    def _full_name(self, node: ast.AST) -> str:
        """Such as numpy.linalg.solve, however it was imported. A variable has none."""
        if isinstance(node, ast.Attribute) and (owner := self._full_name(node.value)):
            return f"{owner}.{node.attr}"
        return self._names.get(node.id, "") if isinstance(node, ast.Name) else ""


def answers_in(
    program: Program,
    wanted: Iterable[str],
    exercises: Collection[str],
    given: Collection[Fingerprint],
) -> dict[str, Answer]:
    """The statements of each wanted exercise and its helpers. `exercises` are all the topic's.

    A statement counts once, in the first exercise that has it, so that a habit or a helper does
    not make many exercises alike.
    """
    names = fixed_names((block.node for block in program.blocks if block.node), exercises)
    for own in program.definitions.keys() & BUILTINS - set(exercises):
        if names[own] == own:
            del names[own]
    answers, seen = {}, set[Fingerprint]()
    for exercise in wanted:
        answer: Answer = {}
        for name in program.needed_by([exercise], without=set(exercises) - {exercise}):
            if name in program.functions:
                nodes = program.definitions[name].nodes
                with suppress(RecursionError):  # Such code is left out, and the rest is compared.
                    answer = dict(_statements(nodes, names, given)) | answer
        if answer := {key: statement for key, statement in answer.items() if key not in seen}:
            answers[exercise] = answer
            seen.update(answer)
    return answers


def fixed_names(statements: Iterable[ast.AST], exercises: Iterable[str]) -> dict[str, str]:
    """The names that cannot be changed at will: Python's own, the exercises, and imported ones."""
    return {name: name for name in (*BUILTINS, *exercises)} | {"np": "numpy"} | _imports(statements)


def _imports(statements: Iterable[ast.AST]) -> dict[str, str]:
    return {
        alias.asname or alias.name: f"{node.module}.{alias.name}"
        if isinstance(node, ast.ImportFrom)
        else alias.name
        for node in statements
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }


def _statements(
    nodes: list[ast.AST], names: Mapping[str, str], given: Collection[Fingerprint]
) -> Iterator[tuple[Fingerprint, Statement]]:
    """`nodes` are all those of one function, beginning with its own."""
    variables = [node for node in nodes if isinstance(node, ast.Name)]
    read = {node.id for node in variables if isinstance(node.ctx, ast.Load)}
    local = {node.id for node in variables if isinstance(node.ctx, ast.Store)}
    local |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    local |= {node.name for node in nodes[1:] if isinstance(node, ast.FunctionDef)}
    in_force = {name: names[name] for name in read - local if name in names} | _imports(nodes)
    fingerprinter = Fingerprinter(in_force, given)
    for node in nodes:
        if isinstance(node, ast.stmt) and (expressions := _substance(node, read)):
            parts = [fingerprinter.of(expression) for expression in expressions]
            if any(part.size > 1 for part in parts):  # `n = 0` and `return n` say nothing.
                size = sum(part.size for part in parts)
                weight = sum(part.weight for part in parts if part.weight > 1)
                lines = range(node.lineno, (expressions[-1].end_lineno or node.lineno) + 1)
                yield hash(tuple(p.fingerprint for p in parts)), Statement(size, weight, lines)


def _substance(statement: ast.stmt, read: Collection[str]) -> list[ast.expr]:
    """What a statement works out. Padding, which does nothing for the result, has none."""
    match statement:
        case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), value=value):
            return [value] if value and name in read else []
        case ast.Assert() | ast.Raise() | ast.FunctionDef() | ast.Expr(ast.Call(ast.Name("print"))):
            return []
    return own_expressions(statement)
