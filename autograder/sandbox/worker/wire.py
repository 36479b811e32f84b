"""The values that may cross between judge and worker: plain data, and handles to functions.

A packed value is None, a bool, an int, a float or a string, or else a list whose first item names
its type, such as ["tuple", 1, 2]. A function stays on its own side: it is lent, and crosses as a
handle, which is its position in that side's list of lent functions.
"""

import math
import numbers
from collections import deque
from collections.abc import Callable, Iterator, Mapping, MappingView, Set
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from typing import Any

import numpy as np

from autograder.common.messages import message

MAX_DEPTH = 150
MAX_ITEMS = 200_000
MAX_ARRAY_SIZE = 10_000_000
PLAIN_DTYPES = "biufcU"  # NumPy's codes for booleans, numbers and text.
SCALARS = (float, str, np.integer, np.bool_, numbers.Complex, Decimal)

Function = Callable[..., Any]


class NotData(TypeError):
    """A value cannot cross. The argument is a `Message` that describes the value."""


def pack(value: Any, lent: list[Function] | None = None, depth: int = 0) -> Any:
    """Turn a value into scalars and tagged lists. A function is added to `lent`, if given."""
    if value is None or type(value) in (bool, float):
        return value
    if type(value) is int and value.bit_length() < 64:  # Testing for abstract classes is slow.
        return value
    if depth > MAX_DEPTH:
        raise NotData(message("a value nested more than {n} deep", n=MAX_DEPTH))
    if isinstance(value, np.ndarray) and (dtype := _code_of(value.dtype)):
        if value.size > MAX_ARRAY_SIZE:
            raise NotData(message("an array of shape {n}, which is too large", n=value.shape))
        return ["array", dtype, [*value.shape], np.ndarray.tobytes(value)]
    if isinstance(value, np.random.Generator):
        # A seed drawn from it is repeatable, and unaffected by what the other side draws.
        return ["generator", int(value.integers(2**63))]
    if isinstance(value, SCALARS):
        return _pack_scalar(value)
    if lent is not None and callable(value):
        lent.append(value)
        return ["function", len(lent) - 1]
    tag, items = _open_container(value)
    items = list(islice(items, MAX_ITEMS + 1))
    if len(items) > MAX_ITEMS:
        raise NotData(message("a {kind} of over {n} items", kind=type(value).__name__, n=MAX_ITEMS))
    return [tag, *[pack(item, lent, depth + 1) for item in items]]


@lru_cache(maxsize=64)
def _code_of(dtype: np.dtype[Any]) -> str:
    """Such as "<f8", which NumPy is slow to work out. Empty if the entries are not plain data."""
    return dtype.str if dtype.kind in PLAIN_DTYPES else ""


def clean_text(text: str) -> str:
    """Replace any lone surrogate, which has no UTF-8 and so could not be sent."""
    return str.encode(text, errors="replace").decode()


def _pack_scalar(value: Any) -> Any:
    if isinstance(value, str):
        return clean_text(value)
    if isinstance(value, float):
        return float(value)
    if isinstance(value, np.bool_):
        return bool(value)
    if isinstance(value, numbers.Integral):
        whole = int(value)
        return whole if whole.bit_length() < 64 else ["int", hex(whole)]
    if isinstance(value, numbers.Real | Decimal):
        return float(value)
    return ["complex", float(value.real), float(value.imag)]


def _open_container(value: Any) -> tuple[str, Any]:
    """Return a container's tag and its items. A dict's keys and values take turns."""
    if isinstance(value, Mapping):
        return "dict", (part for item in value.items() for part in item)
    if isinstance(value, tuple):
        return "tuple", value
    if isinstance(value, list | range | deque | Iterator | MappingView):
        return "list", value
    if isinstance(value, Set):
        return "frozenset" if isinstance(value, frozenset) else "set", value
    if isinstance(value, np.ndarray) and value.dtype.kind in "OT":  # Objects, or StringDType.
        return "objects", (value.shape, value.ravel().tolist())
    raise NotData(message("an object of type {kind}", kind=type(value).__name__))


def unpack(packed: Any, borrow: Callable[[int], Function] | None = None, depth: int = 0) -> Any:
    """Undo `pack`, with `borrow` to turn a handle into a function. Anything malformed raises."""
    if packed is None or type(packed) in (bool, int, float, str):
        return packed
    if type(packed) is not list or depth > MAX_DEPTH + 1 or len(packed) > MAX_ITEMS + 1:
        raise ValueError("a malformed value")
    if packed[0] == "array":  # By far the commonest, and `match` takes as long as unpacking it.
        return _unpack_array(*packed[1:])
    match packed:
        case ["int", str(digits)]:
            return int(digits, 16)
        case ["complex", float(real), float(imaginary)]:
            return complex(real, imaginary)
        case ["generator", int(seed)]:
            return np.random.default_rng(seed)
        case ["function", int(handle)] if borrow:
            return borrow(handle)
    return _CONTAINERS[packed[0]](unpack(item, borrow, depth + 1) for item in packed[1:])


def _unpack_array(dtype: str, shape: list[int], data: bytes) -> Any:
    array = np.frombuffer(data, _plain_dtype(dtype)).reshape(shape if data else _checked(shape))
    if dtype[1] == "U":
        data.decode("utf-32-le")  # Raises on code points that would fail later, in a check.
    return array.copy()


@lru_cache(maxsize=64)
def _plain_dtype(code: str) -> np.dtype[Any]:
    if code[1] not in PLAIN_DTYPES or not code[2:].isdecimal():
        raise ValueError("a malformed array")
    return np.dtype(code)


def _unpack_objects(parts: Iterator[Any]) -> Any:
    shape, items = parts
    return np.fromiter(items, object, len(items)).reshape(_checked(shape))


def _checked(shape: list[int]) -> list[int]:
    """An empty array costs nothing to send, yet a loop over its 10**12 rows would never end."""
    if len(shape) > 32 or math.prod(max(int(size), 1) for size in shape) > MAX_ARRAY_SIZE:
        raise ValueError("a malformed array")
    return shape


_CONTAINERS: dict[str, Callable[[Iterator[Any]], Any]] = {
    "list": list,
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "dict": lambda parts: dict(zip(parts, parts, strict=True)),
    "objects": _unpack_objects,
}
