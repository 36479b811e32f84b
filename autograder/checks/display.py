"""Showing values as text that is short enough for a student to read."""

import re
from collections.abc import Iterator
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np

from autograder.checks.layout import Brackets, Code, lines_of, prefixed
from autograder.checks.literals import is_tree
from autograder.common.messages import Message, message

ONE_LINE = 58  # An array whose text is longer than this keeps its rows on separate lines.
MAX_ITEMS = 12  # Of a list, tuple, set or dict.
MAX_IN_FULL = 500  # Entries of an array that is shown with every digit.
MAX_CHARACTERS = 900
MAX_TREE_DEPTH = 12  # In dicts, of which a level of a tree may take two.
UNUSUAL_ARRAYS = {
    "U": message("an array of strings"),
    "O": message("an array of objects"),
    "c": message("an array of complex numbers"),
}


def show(value: Any) -> str:
    """The value much as Python would print it, but rounded, and cut short if it is large."""
    text = "\n".join(lines_of(_tree(value, depth=0))) if is_tree(value) else _show(value, depth=0)
    return text if len(text) <= MAX_CHARACTERS else f"{text[:MAX_CHARACTERS]} ..."


def show_in_full(value: Any) -> str:
    """The value with every digit, so that an instructor can see just how two results differ."""
    holds_numbers = isinstance(value, np.ndarray) and value.dtype.kind in "biuf"
    if holds_numbers and 0 < value.size <= MAX_IN_FULL:
        return repr(value.tolist())
    if isinstance(value, tuple) and 1 < len(value) <= MAX_ITEMS:
        parts = (show(part) if isinstance(part, tuple) else show_in_full(part) for part in value)
        return f"({', '.join(parts)})"
    return repr(float(value)) if isinstance(value, float) else show(value)


def _tree(value: Any, depth: int) -> Code:
    if not isinstance(value, dict):
        return _show(value, depth=1)
    if depth > MAX_TREE_DEPTH:
        return "..."
    pairs = islice(value.items(), MAX_ITEMS)
    items = [prefixed(f"{_show(key, depth=1)}: ", _tree(item, depth + 1)) for key, item in pairs]
    if len(value) > MAX_ITEMS:
        items.append("...")
    return Brackets("{", items, "}", is_tree(value))


def _show(value: Any, depth: int) -> str:
    if depth > 5:
        return "..."
    if isinstance(value, np.ndarray):
        return _show_array(value, flat=depth > 0)
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        return repr(float(f"{value:.10g}"))
    if isinstance(value, int) and value.bit_length() > 2000:
        return f"<an integer of {value.bit_length()} bits>"
    if isinstance(value, dict):
        pairs = (f"{_show(k, depth + 1)}: {_show(v, depth + 1)}" for k, v in value.items())
        return f"{{{_join(pairs)}}}"
    if isinstance(value, list | tuple | set | frozenset):
        items = _join(_in_order(value, (_show(item, depth + 1) for item in value)))
        if isinstance(value, list):
            return f"[{items}]"
        if isinstance(value, tuple):
            return f"({items},)" if len(value) == 1 else f"({items})"
        return f"{{{items}}}" if value else "set()"
    if isinstance(value, np.random.Generator):
        return "<a random generator>"
    if callable(value):
        name = getattr(value, "__name__", "<lambda>")
        return "<a function>" if name == "<lambda>" else f"<the function {name}>"
    return repr(value)


def _show_array(array: Any, flat: bool) -> str:
    if array.dtype == object or array.size == 0 or array.ndim > 4:
        return f"<an array of shape {array.shape}>"
    text = np.array2string(
        array, max_line_width=62, precision=7, separator=", ", threshold=40, edgeitems=3
    )
    shape = f"  shape {array.shape}" if array.size > 40 else ""
    # NumPy pads the numbers to line them up in columns, which is of no use on one line.
    line = re.sub(r"(?<=\[) +| +(?=[,\]])", "", " ".join(text.split()))
    return (line if flat or len(line) <= ONE_LINE else text) + shape


def _in_order(value: Any, texts: Iterator[str]) -> Iterator[str]:
    """A set's own order changes from run to run, unless it holds only numbers."""
    if isinstance(value, set | frozenset) and not all(isinstance(item, Real) for item in value):
        return iter(sorted(texts))
    return texts


def _join(items: Any) -> str:
    first = list(islice(items, MAX_ITEMS + 1))
    return ", ".join(first if len(first) <= MAX_ITEMS else [*first[:MAX_ITEMS], "..."])


def describe(value: Any) -> Message:
    """What kind of thing a value is, such as "a number" or "a list of 3 items"."""
    if value is None:
        return message("None")
    if isinstance(value, np.ndarray) and value.ndim:
        of_numbers = message("an array of shape {shape}", shape=value.shape)
        return UNUSUAL_ARRAYS.get(value.dtype.kind, of_numbers)
    if isinstance(value, np.ndarray | np.generic):
        value = value.item()
    if isinstance(value, int | float):
        return message("True or False") if isinstance(value, bool) else message("a number")
    kind = type(value).__name__
    if isinstance(value, list | tuple):
        items = message("1 item") if len(value) == 1 else message("{n} items", n=len(value))
        return message("a {kind} of {items}", kind=kind, items=items)
    return message("a string") if isinstance(value, str) else message("a {kind}", kind=kind)
