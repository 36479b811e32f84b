"""Refusing the code that grows without bound as it is compiled, since the judge compiles it.

Python compiles a `finally` clause once for each way out of its `try`. So a few nested clauses can
turn fifty lines into gigabytes.
"""

import ast

from autograder.source.names import nodes_in, statements_in

MAX_NODES = 200_000  # In all the copies of the `finally` clauses of one top-level statement.
TRIES = (ast.Try, ast.TryStar)
JUMPS = (ast.Return, ast.Break, ast.Continue)


def is_too_slow_to_compile(statement: ast.stmt) -> bool:
    copies: dict[ast.AST, int] = {}  # Of each node that lies in a `finally` clause.
    total = 0
    for node in statements_in(statement):  # A clause comes before those that it holds.
        if isinstance(node, TRIES) and node.finalbody:
            count = copies.get(node, 1) * _ways_out(node)
            inside = [part for own in node.finalbody for part in nodes_in(own)]
            copies |= dict.fromkeys(inside, count)
            total += count * len(inside)
            if total > MAX_NODES:
                return True
    return False


def _ways_out(node: ast.Try | ast.TryStar) -> int:
    """Its end, an exception, and each jump."""
    guarded = [*node.body, *node.handlers, *node.orelse]
    return 2 + sum(isinstance(own, JUMPS) for part in guarded for own in statements_in(part))
