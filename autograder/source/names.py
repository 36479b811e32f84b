"""Which names a statement defines and uses."""

import ast
from collections.abc import Callable, Iterable, Iterator

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
MAIN = ""  # Where a program's files are listed by module, this stands for the topic's own.


def bound_names(statement: ast.AST) -> set[str]:
    """The global names that a top-level statement gives a value."""
    names, pending = set(), [statement]
    while pending:
        node = pending.pop()
        if isinstance(node, DEFINITIONS):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add((node.asname or node.name).partition(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif not isinstance(node, ast.Lambda | ast.comprehension):
            pending += ast.iter_child_nodes(node)
    return names


def used_names(nodes: list[ast.AST]) -> set[str]:
    """The names that a statement reads, less a function's own parameters and variables.

    `nodes` are all that `nodes_in` finds in the statement.
    """
    read: set[str] = set()
    local: set[str] = set()
    for node in nodes:
        if isinstance(node, ast.Name):
            (read if isinstance(node.ctx, ast.Load) else local).add(node.id)
        elif isinstance(node, ast.arg):
            local.add(node.arg)
    return read - local if isinstance(nodes[0], DEFINITIONS) else read


def nodes_in(root: ast.AST) -> list[ast.AST]:
    """What ast.walk yields, in the same order but in half the time. It begins with the root."""
    nodes = [root]
    for node in nodes:  # The list grows meanwhile.
        for field in node._fields:
            value = getattr(node, field, None)
            if isinstance(value, ast.AST):
                nodes.append(value)
            elif value and isinstance(value, list):
                nodes += [item for item in value if isinstance(item, ast.AST)]
    return nodes


def statements_in(node: ast.AST) -> Iterator[ast.AST]:
    """Like ast.walk, but several times quicker, as it passes over expressions."""
    yield node
    for part in ("body", "orelse", "handlers", "finalbody", "cases"):
        for child in getattr(node, part, ()):
            yield from statements_in(child)


def modules_imported(statement: ast.stmt) -> Iterator[str]:
    """The top-level packages that a statement imports, itself or in its body."""
    for node in statements_in(statement):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield (node.module or "").partition(".")[0]


def reachable(names: Iterable[str], uses: Callable[[str], Iterable[str]]) -> set[str]:
    """`names` and all that their definitions use, directly or not."""
    seen, pending = set(), list(names)
    while pending:
        if (name := pending.pop()) not in seen:
            seen.add(name)
            pending += uses(name)
    return seen


def is_stub(statement: ast.stmt) -> bool:
    """Whether this is a function with nothing written in it."""
    return isinstance(statement, ast.FunctionDef) and all(map(_is_filler, statement.body))


def _is_filler(statement: ast.stmt) -> bool:
    """Whether this is `pass`, `...`, a docstring or `raise NotImplementedError`."""
    match statement:
        case ast.Pass() | ast.Expr(value=ast.Constant()):
            return True
        case ast.Raise(exc=ast.Name(id=name) | ast.Call(func=ast.Name(id=name))):
            return name == "NotImplementedError"
    return False
