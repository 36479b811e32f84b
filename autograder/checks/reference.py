"""Working out each of the reference's answers once, since a class meets the same inputs."""

import functools
import inspect
import io
import pickle
from types import ModuleType
from typing import Any

import numpy as np

from autograder.sandbox.worker.wire import Function

MAX_BYTES = 40_000_000  # For all the topics of one process.
BYTES_PER_ENTRY = 200  # About what Python needs for one, beside its contents.


class Answers:
    """The results of calls whose arguments and result are plain data, and that change nothing."""

    def __init__(self) -> None:
        self._results: dict[tuple[Function, bytes], bytes] = {}
        self._size = 0

    def call(self, function: Function, /, *args: Any, **kwargs: Any) -> Any:
        """Do as `function(*args, **kwargs)` does. Each caller gets a result of its own."""
        if (arguments := _as_bytes((args, kwargs))) is None:
            return function(*args, **kwargs)
        if (stored := self._results.get((function, arguments))) is None:
            result = function(*args, **kwargs)
            if (stored := _as_bytes(result)) is None or _as_bytes((args, kwargs)) != arguments:
                return result
            self._keep(function, arguments, stored)
        return pickle.loads(stored)

    def _keep(self, function: Function, arguments: bytes, result: bytes) -> None:
        size = len(arguments) + len(result) + BYTES_PER_ENTRY
        if self._size + size > MAX_BYTES:  # What is still in use soon comes back.
            self._results.clear()
            self._size = 0
        self._results[function, arguments] = result
        self._size += size


ANSWERS = Answers()


@functools.cache
def remembering(reference: ModuleType) -> ModuleType:
    """A copy of the module whose functions go through `ANSWERS`. Its inner calls do not."""
    module = ModuleType(reference.__name__)
    for name, value in vars(reference).items():
        setattr(module, name, _remembered(value) if inspect.isfunction(value) else value)
    return module


def _remembered(function: Function) -> Function:
    @functools.wraps(function)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        return ANSWERS.call(function, *args, **kwargs)

    return wrapper


class _DataPickler(pickle.Pickler):
    """Refuses all but Python's plain types and NumPy's: a function or a generator has a state."""

    def reducer_override(self, value: Any) -> Any:
        is_array = isinstance(value, np.ndarray | np.generic | np.dtype)
        # NumPy pickles an array as a call of one of its own functions or classes.
        if is_array or (callable(value) and value.__module__.partition(".")[0] == "numpy"):
            return NotImplemented
        raise pickle.PicklingError


def _as_bytes(value: Any) -> bytes | None:
    stream = io.BytesIO()
    try:
        _DataPickler(stream, protocol=4).dump(value)
    except Exception:
        return None
    return stream.getvalue()
