"""Working out each of the reference's answers once, since a whole class meets the same inputs."""

import functools
import inspect
import pickle
from types import ModuleType
from typing import Any

import numpy as np

from autograder.sandbox.worker.wire import PLAIN_DTYPES, Function

MAX_BYTES = 10_000_000  # As pickled, for all the topics of one process.


class Answers:
    """The results of calls whose arguments and result are plain data, and that change nothing."""

    def __init__(self) -> None:
        self._results: dict[tuple[Function, object], bytes] = {}
        self._size = 0

    def call(self, function: Function, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """Do as `function(*args, **kwargs)` does. Each caller gets a result of its own."""
        if (key := _key((args, kwargs))) is None:
            return function(*args, **kwargs)
        if (stored := self._results.get((function, key))) is None:
            result = function(*args, **kwargs)
            if not is_plain(result) or _key((args, kwargs)) != key:
                return result
            stored = pickle.dumps(result, protocol=4)
            self._make_room(len(stored) + len(pickle.dumps(key)))
            self._results[function, key] = stored
        return pickle.loads(stored)

    def _make_room(self, size: int) -> None:
        if self._size + size > MAX_BYTES:  # What is still in use soon comes back.
            self._results.clear()
            self._size = 0
        self._size += size


ANSWERS = Answers()


@functools.cache
def remembering(reference: ModuleType) -> ModuleType:
    """A copy of the module whose functions go through `ANSWERS`. Their own calls do not."""
    module = ModuleType(reference.__name__)
    for name, value in vars(reference).items():
        setattr(module, name, _remembered(value) if inspect.isfunction(value) else value)
    return module


def _remembered(function: Function) -> Function:
    @functools.wraps(function)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        return ANSWERS.call(function, args, kwargs)

    return wrapper


def is_plain(value: Any) -> bool:
    return _key(value) is not None


def _key(value: Any) -> object:
    """None unless the value is plain data. A function or a generator, say, may have a state."""
    try:
        return _frozen(value)
    except (ValueError, RecursionError):
        return None


def _frozen(value: Any) -> object:
    """Equal only for values of the same types and contents, unlike 1 and 1.0."""
    kind = type(value)
    if (kind is np.ndarray or isinstance(value, np.generic)) and value.dtype.kind in PLAIN_DTYPES:
        return kind, value.dtype, value.shape, value.tobytes()
    if value is None or kind in (bool, int, float, str):
        return repr(value)
    if kind in (list, tuple, set, frozenset, dict):
        return kind, *map(_frozen, value.items() if kind is dict else value)
    raise ValueError("not plain data")
