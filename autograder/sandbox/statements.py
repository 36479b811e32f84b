"""Compiling a file statement by statement, once for all the workers that will run it."""

import __future__

import ast
import copy
import marshal
import warnings
from collections.abc import Iterator
from functools import lru_cache

from autograder.sandbox.worker.packets import Raised, Statement, describe_error
from autograder.source.blocks import Block
from autograder.source.libraries import is_allowed
from autograder.source.names import DEFINITIONS, IMPORTS, bound_names, modules_imported
from autograder.source.program import Program


@lru_cache(maxsize=16)
def statements_of(file: Program, filename: str) -> tuple[Statement, ...]:
    with warnings.catch_warnings(action="ignore"):
        return tuple(
            _statement(node, block, filename)
            for block in filter(file.is_run, file.blocks)
            for node in _rearranged(block)
        )


def _statement(node: ast.stmt, block: Block, filename: str) -> Statement:
    is_definition = isinstance(node, DEFINITIONS)
    called = [own.func for own in block.nodes if isinstance(own, ast.Call)]
    is_star = isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
    return Statement(
        line=node.lineno,
        extent=(block.start, block.end),
        code=_compiled(node, filename),
        binds=bound_names(node),
        uses=block.uses,
        calls={function.id for function in called if isinstance(function, ast.Name)},
        overwrites=set() if is_definition else _assigned_or_deleted(block),
        is_definition=is_definition,
        may_hang=not _is_plain_function(node),
        starred=(getattr(node, "module", None) or "") if is_star else None,
    )


def _compiled(node: ast.stmt, filename: str) -> bytes | Raised:
    tree, flags = ast.Module([node], []), __future__.annotations.compiler_flag
    try:
        return marshal.dumps(compile(tree, filename, "exec", flags, dont_inherit=True, optimize=0))
    except Exception as error:
        return describe_error(error)


def _rearranged(block: Block) -> Iterator[ast.stmt]:
    """A block's statement, rearranged so that a failed import spoils as little as it can."""
    if isinstance(block.node, IMPORTS):
        # `import pandas as pd, numpy as np` still gives np.
        for alias in block.node.names:
            single = copy.copy(block.node)
            single.names = [alias]
            yield single
    elif isinstance(block.node, ast.FunctionDef):
        function = copy.copy(block.node)
        function.body = [own for own in function.body if not _is_idle_import(own, block)]
        function.body.append(ast.copy_location(ast.Pass(), function))  # Never empty.
        yield function
    elif block.node:
        yield block.node


def _is_idle_import(statement: ast.stmt, function: Block) -> bool:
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
