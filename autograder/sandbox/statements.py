"""Describing a file's statements, so that no worker has to walk its syntax tree again."""

import ast
from collections.abc import Iterator

from msgspec.structs import replace

from autograder.sandbox.worker.packets import Statement
from autograder.source.blocks import Block
from autograder.source.libraries import is_allowed
from autograder.source.names import DEFINITIONS, IMPORTS, bound_names, modules_imported
from autograder.source.program import Program


def statements_of(file: Program) -> Iterator[Statement]:
    """Those to be run, arranged so that a failed import spoils as little as it can."""
    for block in file.blocks:
        if (node := block.node) is None or not file.is_run(block):
            continue
        statement = _statement(node, block)
        if isinstance(node, IMPORTS) and len(node.names) > 1:
            # `import pandas as pd, numpy as np` still gives np.
            for place, alias in enumerate(node.names):
                yield replace(statement, binds=bound_names(alias), only_name=place)
        else:
            yield statement


def _statement(node: ast.stmt, block: Block) -> Statement:
    is_definition = isinstance(node, DEFINITIONS)
    called = [own.func for own in block.nodes if isinstance(own, ast.Call)]
    statement = Statement(
        line=node.lineno,
        span=(block.start + 1, node.col_offset, block.end, node.end_col_offset or 0),
        uses=block.uses,
        calls={function.id for function in called if isinstance(function, ast.Name)},
        overwrites=set() if is_definition else _assigned_or_deleted(block),
        is_definition=is_definition,
        may_hang=not _is_plain_function(node),
        binds=block.names,
    )
    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        statement.starred = node.module or ""
    if isinstance(node, ast.FunctionDef):
        statement.idle_imports = [at for at, own in enumerate(node.body) if _is_idle(own, block)]
    return statement


def _is_idle(statement: ast.stmt, function: Block) -> bool:
    """Whether this is a refused import, inside a function that never uses it."""
    if not isinstance(statement, IMPORTS) or any(map(is_allowed, modules_imported(statement))):
        return False
    return bound_names(statement).isdisjoint(function.uses)


def _assigned_or_deleted(block: Block) -> set[str]:
    names = (node for node in block.nodes if isinstance(node, ast.Name))
    return {name.id for name in names if not isinstance(name.ctx, ast.Load)}


def _is_plain_function(statement: ast.stmt) -> bool:
    """Whether this is a `def` that cannot hang, having no decorator or default to work out."""
    return (
        isinstance(statement, ast.FunctionDef)
        and not statement.decorator_list
        and all(isinstance(default, ast.Constant) for default in statement.args.defaults)
    )
