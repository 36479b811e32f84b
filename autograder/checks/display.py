"""Values as short text for a student to read."""

import re
from itertools import islice
from typing import Any

import numpy as np

ONE_LINE = 58
MAX_ITEMS = 12
MAX_IN_FULL = 500
MAX_CHARACTERS = 900


def show(value: Any) -> str:
    text = _show(value, depth=0)
    return text if len(text) <= MAX_CHARACTERS else f"{text[:MAX_CHARACTERS]} ..."


def show_in_full(value: Any) -> str:
    """For an appeal: an array with every digit, ready to paste, unless it is very large."""
    if (
        isinstance(value, np.ndarray)
        and value.dtype.kind in "biuf"
        and 0 < value.size <= MAX_IN_FULL
    ):
        return repr(value.tolist())
    if isinstance(value, tuple) and 1 < len(value) <= MAX_ITEMS:
        parts = (show(part) if isinstance(part, tuple) else show_in_full(part) for part in value)
        return f"({', '.join(parts)})"
    return repr(float(value)) if isinstance(value, float) else show(value)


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
        items = _join(_show(item, depth + 1) for item in value)
        if isinstance(value, tuple):
            return f"({items},)" if len(value) == 1 else f"({items})"
        return f"[{items}]" if isinstance(value, list) else f"{{{items}}}" if value else "set()"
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
    line = re.sub(r"(?<=\[) +| +(?=[,\]])", "", " ".join(text.split()))
    return (line if flat or len(line) <= ONE_LINE else text) + shape


def _join(items: Any) -> str:
    first = list(islice(items, MAX_ITEMS + 1))
    return ", ".join(first[:MAX_ITEMS] + ["..."] * (len(first) > MAX_ITEMS))


def describe(value: Any) -> str:
    """What kind of thing a value is."""
    if value is None:
        return "None"
    if isinstance(value, np.ndarray) and value.ndim:
        kind = {"U": "strings", "O": "objects", "c": "complex numbers"}.get(value.dtype.kind)
        return f"an array of {kind}" if kind else f"an array of shape {value.shape}"
    if isinstance(value, np.ndarray | np.generic):
        value = value.item()
    if isinstance(value, int | float):
        return "True or False" if isinstance(value, bool) else "a number"
    if isinstance(value, list | tuple):
        return f"a {type(value).__name__} of {len(value)} item{'s' * (len(value) != 1)}"
    return "a string" if isinstance(value, str) else f"a {type(value).__name__}"
