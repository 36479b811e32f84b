"""Finding the piece of syntax that the interpreter was running, from its position in the file."""

import ast

from autograder.source.names import nodes_in

Span = tuple[int, int, int, int]  # The first line and column, then the last line and column.


def enclosing(tree: ast.AST, span: Span) -> list[ast.stmt | ast.expr]:
    """The statements and expressions that hold a span, from the outermost to the innermost."""
    return [
        node
        for node in nodes_in(tree)
        if isinstance(node, ast.stmt | ast.expr)
        and (node.lineno, node.col_offset) <= span[:2]
        and span[2:] <= (node.end_lineno or 0, node.end_col_offset or 0)
    ]


def own_expressions(statement: ast.AST) -> list[ast.expr]:
    """The expressions of a statement, without those of the statements in its body."""
    return [node for node in ast.iter_child_nodes(statement) if isinstance(node, ast.expr)]
