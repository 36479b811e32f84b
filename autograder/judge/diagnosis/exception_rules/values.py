"""Values of the wrong type for an operation, and values that it cannot work with."""

import ast

from autograder.common.messages import Message, message
from autograder.judge.diagnosis.exception_rules.crash import ITERATORS, SEQUENCES, Crash, quoted
from autograder.source.positions import own_expressions

BITWISE = (ast.BitAnd, ast.BitOr)


def none_as_value(crash: Crash) -> Message | None:
    none = crash.operand("NoneType")
    is_given_to_numpy = crash.library == "numpy" and none and not isinstance(none, ast.Constant)
    if not crash.says("NoneType") and not (is_given_to_numpy and none is crash.operands[0]):
        return None
    return message(
        "{seen}None is used where a value is needed. It comes from a variable that starts as None "
        "and is never set, from a function that ends without `return`, or from the result of "
        "`.append`, `.sort`, `.reverse` or `shuffle`, which work in place.",
        seen=crash.seen(none or crash.assigned),
    )


def iterator_as_list(crash: Crash) -> Message | None:
    if not crash.is_a("TypeError") or not crash.says(*ITERATORS):
        return None
    return message(
        "`zip`, `map`, a generator and a dict's `.keys()` or `.values()` hand out their items one "
        "by one, and are not lists. One of them is used as a list here: put `list(...)` round it."
    )


def caret_as_power(crash: Crash) -> Message | None:
    if isinstance(crash.operator, ast.BitXor) and crash.is_a("TypeError"):
        return message("`^` is not a power in Python, but an operation on bits. Write `x ** 2`.")
    return None


def comparison_without_brackets(crash: Crash) -> Message | None:
    """As in `a >= b & a <= c`, which fails either at the `&` or at the chain of comparisons."""
    if not (crash.is_a("TypeError") and crash.operator) and not crash.says("ambiguous"):
        return None
    for node in _parts(crash.statement):
        middle = node.comparators[:-1] if isinstance(node, ast.Compare) else []
        if any(isinstance(part, ast.BinOp) and isinstance(part.op, BITWISE) for part in middle):
            return message(
                "`&` and `|` are worked out before a comparison such as `<` or `==`. "
                "Put each comparison in brackets: `(a >= b) & (a <= c)`."
            )
    return None


def array_as_condition(crash: Crash) -> Message | None:
    if not crash.says("truth value of an"):
        return None
    parts = _parts(crash.node)
    if isinstance(crash.node, ast.Call) or any(map(_is_membership_test, parts)):
        advice = message(
            "That also happens when arrays are sorted, or looked for in a list. "
            "Compare single numbers or tuples, or use `np.array_equal` or `np.isin`."
        )
    elif any(_joins_arrays(crash, part) for part in parts):
        advice = message(
            "`and`, `or`, `not` and `a < x < b` need just that. On arrays, "
            "use `&`, `|` and `~`, with each comparison in brackets."
        )
    else:
        advice = message(
            "Say what you mean: `.any()`, `.all()`, `len(a) == 0` for an empty array, "
            "or `np.where(condition, a, b)` to choose entry by entry."
        )
    return message(
        "A whole array is used where one True or False is needed. {advice}", advice=advice
    )


def _parts(node: ast.stmt | ast.expr) -> list[ast.AST]:
    roots = own_expressions(node) if isinstance(node, ast.stmt) else [node]
    return [part for root in roots for part in ast.walk(root)]


def _is_membership_test(node: ast.AST) -> bool:
    return isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn)


def _joins_arrays(crash: Crash, node: ast.AST) -> bool:
    if isinstance(node, ast.BoolOp):
        return all(crash.fact(value).kind == "array" for value in node.values)
    return isinstance(node, ast.Compare) and len(node.ops) > 1


def bad_unpacking(crash: Crash) -> Message | None:
    node = crash.node
    if not isinstance(node, ast.Tuple | ast.List) or not crash.says("unpack"):
        return None
    return message(
        "{seen}`{names}` has {count} names, and gets {amount} values than that. "
        "Check how many there are, and give each a name.",
        seen=crash.seen(crash.assigned),
        names=quoted(node),
        count=len(node.elts),
        amount=message("more") if crash.says("too many") else message("fewer"),
    )


def number_as_sequence(crash: Crash) -> Message | None:
    phrases = ("not iterable", "not a container", "has no len()", "unsized object", "over a 0-d")
    if not crash.says(*phrases):
        return None
    nodes = [crash.node] if isinstance(crash.node, ast.Name) else crash.operands
    if isinstance(crash.node, ast.Call | ast.Compare):
        advice = message("See where it was meant to hold several items.")
    else:
        advice = message("To loop n times, write `for i in range(n)`.")
    return message(
        "{seen}A single value is used where a list or an array is needed. {advice}",
        advice=advice,
        seen=crash.seen(*[node for node in nodes if not crash.fact(node).shape]),
    )


def not_a_whole_number(crash: Crash) -> Message | None:
    phrases = ("interpreted as an integer", "integer scalar arrays", "sequence of integers")
    if not isinstance(crash.node, ast.Call) or not crash.says(*phrases):
        return None
    if crash.operand("float") or (crash.says("float") and not crash.operand("array")):
        advice = message("`/` always gives a float: use `//`, or `int(...)`.")
    else:
        advice = message("For the length of a list or an array, use `len(...)`.")
    return message(
        "{seen}`{function}` needs a whole number here, and is given something else. {advice}",
        seen=crash.seen(*crash.node.args),
        function=quoted(crash.node.func),
        advice=advice,
    )


def unhashable(crash: Crash) -> Message | None:
    if not crash.says("unhashable"):
        return None
    return message(
        "An array, a list or another value that can change is used as a key of a dict or a member "
        "of a set, which Python does not allow. Turn it into a tuple first: `tuple(row)`."
    )


def float_into_integers(crash: Crash) -> Message | None:
    if not isinstance(crash.node, ast.AugAssign) or not crash.says("Cannot cast ufunc"):
        return None
    if crash.fact(crash.node.target).dtype not in ("i", "u", "b"):
        return None
    return message(
        "`{target}` holds integers or booleans, and an update in place, such as `+=`, cannot "
        "change its type. Make it of floats first, with `dtype=float` or `.astype(float)`.",
        target=quoted(crash.node.target),
    )


def wrong_operands(crash: Crash) -> Message | None:
    is_operation = crash.operator or isinstance(crash.node, ast.UnaryOp | ast.Compare)
    if not is_operation or not crash.is_a("TypeError"):
        return None
    kinds = {crash.fact(node).kind for node in crash.operands}
    if "function" in kinds:
        advice = message("To use a function's result, call it with round brackets.")
    elif crash.says("numpy boolean"):  # This error's text mentions bitwise_xor too.
        advice = message("Turn True and False into numbers first, with `.astype(int)`.")
    elif crash.says("bitwise_", "'invert'"):
        advice = message("`&`, `|` and `~` need True and False: make the mask with `dtype=bool`.")
    elif kinds == {"set"}:
        advice = message("Sets are joined with `|`, and `&` gives what they share.")
    elif crash.says("only concatenate list", "only concatenate tuple"):
        advice = message(
            "`+` joins a list to a list, or a tuple to a tuple. Convert one side, "
            "or use `np.array(...)` to add entry by entry."
        )
    elif "tuple" in kinds or crash.says("'tuple'"):
        advice = message("If the tuple holds several results, pick the one you need.")
    elif kinds & {*SEQUENCES, "range"} or crash.says("'list'", "multiply sequence"):
        advice = message("A list does not work entry by entry: use `np.array(...)` on it first.")
    else:
        advice = message("Check that each side is the number or the array that you mean.")
    return message(
        "{seen}`{code}` cannot be worked out for values of these types. {advice}",
        seen=crash.seen(*crash.operands),
        code=quoted(crash.node),
        advice=advice,
    )


def nothing_to_choose_from(crash: Crash) -> Message | None:
    phrases = ("empty sequence", "is empty", "zero-size array", "at least one array", "from empty")
    if not isinstance(crash.node, ast.Call) or not crash.says(*phrases):
        return None
    return message(
        "`{function}` needs at least one item, and there is none. "
        "See why it is empty here, and handle that case before this line.",
        function=quoted(crash.node.func),
    )


def impossible_arithmetic(crash: Crash) -> Message | None:
    if crash.is_a("ZeroDivisionError"):
        return message(
            "It divides by zero. See when the divisor can be 0, as with a count of nothing, "
            "and handle that case before dividing."
        )
    if crash.library == "math" and crash.function.startswith(("log", "sqrt")):
        if crash.is_a("ValueError"):
            return message(
                "A logarithm needs a number above 0, and a square root one that is not negative. "
                "See why this value is out of range, and treat that case apart."
            )
    elif crash.is_a("OverflowError") and crash.says("range", "too large"):
        return message("A number grows too large. Rearrange the formula so that none is huge.")
    elif crash.says("negative integer powers"):
        return message("NumPy cannot raise integers to a negative power. Make the base a float.")
    elif crash.says("NaN to integer", "infinity to integer", "infs or NaNs", "contain NaN"):
        return message(
            "A value here is NaN or inf. Look for an earlier division by 0, or a logarithm of 0."
        )
    return None


def impossible_count(crash: Crash) -> Message | None:
    if crash.says("negative dimensions"):
        return message("A size of the new array is below 0. Check how the sizes are worked out.")
    if crash.function == "bincount" and crash.says("cast", "negative"):
        return message(
            "`np.bincount` counts only integers from 0 up. For floats or negative labels, "
            "use `np.unique(values, return_counts=True)`."
        )
    return None


def impossible_draw(crash: Crash) -> Message | None:
    if crash.says("larger sample"):
        return message("It draws more items than there are, and none may be drawn twice.")
    if crash.says("high <= 0", "low >= high", "cannot be empty"):
        return message("It draws from an empty range or list. See why there is nothing in it.")
    if crash.says("do not sum to 1"):
        return message("The probabilities `p` must add up to 1. Divide them by their sum.")
    return None


def item_not_found(crash: Crash) -> Message | None:
    if not crash.is_a("ValueError") or not crash.says("not in list"):
        return None
    return message(
        "`.index` and `.remove` look for a value, not a position, and the list does not hold "
        "this one. Test with `in` first, or use `.pop(i)` to remove by position."
    )


def changed_while_looping(crash: Crash) -> Message | None:
    if not crash.is_a("RuntimeError") or not crash.says("during iteration"):
        return None
    return message(
        "The loop adds to or removes from the very thing that it goes through. "
        "Loop over a copy, such as `list(items)`."
    )


def singular_matrix(crash: Crash) -> Message | None:
    if not crash.is_a("LinAlgError") or not crash.says("Singular"):
        return None
    return message(
        "The matrix is singular: some of its rows or columns depend on the others, so it has no "
        "inverse. Check how it is built. If the data can make it so, `np.linalg.lstsq` and "
        "`np.linalg.pinv` still work."
    )


RULES = (
    none_as_value,
    iterator_as_list,
    caret_as_power,
    comparison_without_brackets,
    array_as_condition,
    bad_unpacking,
    number_as_sequence,
    not_a_whole_number,
    unhashable,
    float_into_integers,
    wrong_operands,
    nothing_to_choose_from,
    impossible_arithmetic,
    impossible_count,
    impossible_draw,
    item_not_found,
    changed_while_looping,
    singular_matrix,
)
