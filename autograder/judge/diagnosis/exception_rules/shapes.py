"""Arrays whose shapes do not fit an operation, or each other."""

import ast
import re

from autograder.common.messages import Message, all_of, message
from autograder.judge.diagnosis.exception_rules.calls import JOINS
from autograder.judge.diagnosis.exception_rules.crash import Crash, quoted

SHAPE = re.compile(r"\([\d,]{0,40}\)")  # As NumPy writes one in an error.


def ragged_array(crash: Crash) -> Message | None:
    if not crash.says("inhomogeneous"):
        return None
    mixed = next((n for n in crash.operands if len(crash.fact(n).item_shapes) > 1), None)
    if mixed and crash.fact(mixed).kind == "tuple" and not isinstance(mixed, ast.Tuple):
        return message(
            "`{code}` is a tuple of several results, and is used as if it were one array. "
            "Pick the result that you need, as in `{code}[0]`.",
            code=quoted(mixed),
        )
    return message(
        "{shapes}Items of different shapes cannot form one array. "
        "Keep them in a list, or join them end to end with `np.concatenate`.",
        shapes=_item_shapes(crash, mixed),
    )


def bad_product(crash: Crash) -> Message | None:
    is_product = isinstance(crash.operator, ast.MatMult) or crash.function in ("dot", "matmul")
    if not is_product or not crash.is_a("ValueError"):
        return None
    if crash.operand("function"):
        advice = message("To use a function's result, call it with round brackets.")
    elif any(crash.fact(node).shape == () for node in crash.operands) or crash.says("enough dim"):
        advice = message("`@` needs two arrays. To multiply by a single number, use `*`.")
    elif crash.says("mismatch", "not aligned"):
        advice = message(
            "In a matrix product, the left side needs as many columns as the right side has rows: "
            "(n, k) @ (k, m). Check the order, a `.T` too many or too few, and each side's size."
        )
    else:
        return None
    return message("{seen}{advice}", seen=crash.seen(*crash.operands), advice=advice)


def bad_join(crash: Crash) -> Message | None:
    if not crash.is_a("ValueError") or crash.is_a("AxisError"):
        return None
    if crash.says("zero-dimensional arrays cannot"):
        advice = message(
            "Each item to be joined must be an array or a list, and one is a single number or "
            "None. Put a number in a list, `[x]`. None comes from a call that returns nothing."
        )
    elif crash.says("same number of dimensions"):
        advice = message(
            "Arrays that are joined need the same number of axes. "
            "`v[:, None]` makes a vector a column, and `v[None, :]` makes it a row."
        )
    elif crash.says("concatenation axis", "input arrays must have the same shape"):
        advice = message(
            "The sizes of these arrays do not let them be joined this way. "
            "Side by side they need equally many rows; one above the other, equally many columns."
        )
    else:
        return None
    if crash.function in JOINS and crash.operands:
        seen = _item_shapes(crash, crash.operands[0])
    else:
        seen = crash.seen(*crash.operands)
    return message("{seen}{advice}", seen=seen, advice=advice)


def _item_shapes(crash: Crash, node: ast.expr | None) -> Message:
    shapes = crash.fact(node).item_shapes if node else []
    if len(shapes) < 2:
        return crash.seen(node)
    return message("The items have the shapes {shapes}. ", shapes=", ".join(map(str, shapes)))


def bad_assignment(crash: Crash) -> Message | None:
    phrases = (
        "broadcast",
        "with a sequence",
        "cannot assign",
        "Python scalar",
        "dimensional input",
    )
    if not isinstance(crash.node, ast.Subscript) or not crash.says(*phrases):
        return None
    if not isinstance(crash.node.ctx, ast.Store):
        return None
    return message(
        "{seen}The value does not fit the place that it is assigned to. Give both the same shape.",
        seen=crash.seen(crash.node, crash.assigned),
    )


def bad_broadcast(crash: Crash) -> Message | None:
    if not crash.is_a("ValueError") or not crash.says("broadcast") or crash.function == "einsum":
        return None
    operands = [node for node in crash.operands if crash.fact(node).shape]
    shapes = [crash.fact(node).shape or () for node in operands]
    if len(operands) >= 2 and (crash.library or not isinstance(crash.node, ast.Call)):
        seen = crash.seen(*operands)
    elif named := SHAPE.findall(crash.raised.text)[:2]:
        seen, shapes = message("The shapes are {shapes}. ", shapes=all_of(named)), []
    else:
        return None
    if crash.says("non-broadcastable output"):
        return message(
            "{seen}An update in place, such as `+=`, cannot change the shape of its left side.",
            seen=seen,
        )
    return message(
        "{seen}These cannot be combined entry by entry. {advice}",
        seen=seen,
        advice=_broadcast_advice(shapes, isinstance(crash.operator, ast.Mult)),
    )


def _broadcast_advice(shapes: list[tuple[int, ...]], is_multiplied: bool) -> Message:
    match sorted(shapes, key=len):
        case [(length,), (rows, _)] if length == rows:
            return message(
                "NumPy lines a vector up with the last axis. For one value per row, "
                "make it a column with `[:, None]`, or keep its axis with `keepdims=True`."
            )
    if is_multiplied and len(shapes) == 2 and len(shapes[0]) == 2 and shapes[0][1] == shapes[1][0]:
        return message("If you mean the matrix product, write `@` instead of `*`.")
    return message(
        "Counting from the last axis, the sizes must be equal or one of them must be 1. "
        "Find out which side has a size that you did not intend."
    )


def bad_axis(crash: Crash) -> Message | None:
    if not crash.is_a("AxisError"):
        return None
    return message(
        "{seen}The array does not have the axis that is asked for. "
        "Axes count from 0: a vector has only axis 0, and a matrix has 0 and 1.",
        seen=crash.seen(*crash.operands[:1]),
    )


def bad_reshape(crash: Crash) -> Message | None:
    if not crash.says("cannot reshape"):
        return None
    return message(
        "{seen}Reshaping keeps every entry, so the new sizes must multiply to the number of "
        "entries, and these do not. A size of -1 is worked out for you.",
        seen=crash.seen(*crash.operands),
    )


def bad_matrix(crash: Crash) -> Message | None:
    if crash.is_a("LinAlgError") and crash.says("square", "two-dimensional"):
        advice = message("`{name}` needs a matrix with two axes here.", name=crash.function)
        if crash.says("square"):
            advice = message("This needs a square matrix, with as many rows as columns.")
    elif crash.function in ("solve", "lstsq") and crash.says("mismatch", "Incompatible dim"):
        advice = message("The right-hand side needs one entry for each row of the matrix.")
    else:
        return None
    return message("{seen}{advice}", seen=crash.seen(*crash.operands), advice=advice)


def refused_by_numpy(crash: Crash) -> Message | None:
    """For any other error of a NumPy function, the shapes of its arguments are still a help."""
    node = crash.node
    if not isinstance(node, ast.Call) or not crash.library.startswith("numpy"):
        return None
    if not crash.is_a("ValueError", "TypeError", "IndexError") or not crash.operand("array"):
        return None
    return message(
        "{seen}`{function}` cannot work with the arguments that it is given. "
        "Compare their shapes, types and order with what its documentation asks for.",
        seen=crash.seen(*crash.operands),
        function=quoted(node.func),
    )


RULES = (
    ragged_array,
    bad_product,
    bad_join,
    bad_assignment,
    bad_broadcast,
    bad_axis,
    bad_reshape,
    bad_matrix,
    refused_by_numpy,
)
