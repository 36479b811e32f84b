"""Loading a student's file and calling its functions, the same in every kind of worker."""

import io
import random
import warnings
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

import msgspec
import numpy as np
from numpy.random import bit_generator  # Now, or each forked worker would load np.random anew.

from autograder.common.messages import message
from autograder.sandbox.worker.evidence import Place
from autograder.sandbox.worker.float_errors import FloatErrorLog
from autograder.sandbox.worker.guards import CallGuard, Replace, keep_recursion_limit
from autograder.sandbox.worker.modules import StudentModules
from autograder.sandbox.worker.packets import MAX_TEXT, Call, Load, Raised, Reply, Returned
from autograder.sandbox.worker.sealed import Key
from autograder.sandbox.worker.wire import Function, NotData, clean_text, pack, unpack


class Printed(io.StringIO):
    """Keeps the start of what is printed and drops the rest."""

    def write(self, text: str) -> int:
        super().write(text[: max(MAX_TEXT - self.tell(), 0)])
        return len(text)

    def reconfigure(self, **_: object) -> None:
        """Scripts written on Windows often begin with this call."""


class Server:
    """Answers the judge's requests. It knows nothing of how they arrive."""

    def __init__(
        self,
        call_judge: Callable[[Call], Reply],
        announce: Callable[[Place], None] = lambda place: None,
        replace: Replace = setattr,
    ) -> None:
        """`call_judge` runs a callback, and `announce` reports how far a load has come.

        Every change to another module is made with `replace`, so that the caller can undo it.
        """
        self._call_judge, self._announce, self._replace = call_judge, announce, replace
        self._guard = CallGuard(replace)
        self._lent: list[Function] = []  # The student's functions that the judge may call back.
        keep_recursion_limit(replace)

    def answer(self, request: Load | Call) -> Reply:
        """Carry out a request, and add what the code printed to the reply."""
        printed = Printed()
        with redirect_stdout(printed), redirect_stderr(printed):
            reply = self._load(request) if isinstance(request, Load) else self._call(request)
        reply.printed = "" if printed.closed else clean_text(printed.getvalue())
        return reply

    def _load(self, request: Load) -> Returned:
        # Code that forgets the generator it was given still gets the same mark on every run.
        random.seed(0)
        np.random.seed(0)  # noqa: NPY002
        self._replace(bit_generator, "randbits", random.Random(0).getrandbits)
        self._guard.bar(request.barred)
        self._lent.clear()
        self._modules = StudentModules(request.files, request.name, self._announce)
        with warnings.catch_warnings():  # Scratch code may turn warnings into errors.
            self._modules.load()
        return Returned()

    def _call(self, call: Call) -> Reply:
        main = self._modules.main
        try:
            if isinstance(call.target, int):
                return self._invoke(self._lent[call.target], call)
            if cause := main.why_undefined(call.target):
                return cause
            self._guard.exercise = call.target
            stand_ins = {
                name: self._borrow(own.handle, own.answers) for name, own in call.stand_ins.items()
            }
            with main.replacing(stand_ins):
                return self._invoke(main.names[call.target], call)
        except BaseException as error:
            return self._modules.explain(error)

    def _invoke(self, function: Function, call: Call) -> Reply:
        """Call the function, and note what it does to its arguments and where it makes NaN."""
        args, kwargs = call.arguments(self._unpack)
        given = [*args, *kwargs.values()]
        before = [_snapshot(argument) for argument in given]
        log = FloatErrorLog()
        with np.errstate(all="log", under="ignore", call=log):
            result = function(*args, **kwargs)
            try:
                value = pack(result)
            except NotData as error:
                reason = message(
                    "The result holds {what}. "
                    "Return numbers, strings, arrays, or lists, tuples, sets and dicts of them.",
                    what=error.args[0],
                )
                return Raised("NotData", "", reason=reason)
        changed = {
            position: pack(argument, lent=[])  # It is only shown, so no function need be kept.
            for position, argument in enumerate(given)
            if _snapshot(argument) != before[position]
        }
        is_view = _shares_memory(result, given)
        return Returned(value, changed, is_view, log.overflowed, float_errors=log.errors)

    def _unpack(self, packed: Any) -> Any:
        return unpack(packed, self._borrow)

    def _borrow(self, handle: int, answers: Mapping[bytes, bytes] | None = None) -> Function:
        """Make a function that the judge has lent callable here.

        Each of the sealed `answers` that came with it spares one round trip.
        """
        unused = dict(answers or {})

        def callback(*args: Any, **kwargs: Any) -> Any:
            call = Call.of(handle, args, kwargs, self._lent)
            if unused and (key := Key(call)).label in unused:
                return self._unpack(msgspec.msgpack.decode(key.applied_to(unused.pop(key.label))))
            return self._unpack(self._call_judge(call).result())

        return callback


def _snapshot(value: Any) -> Any:
    """Something that compares equal only while `value` stays the same."""
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype, value.tobytes()
    if isinstance(value, np.number | np.bool_):
        value = value.item()  # NumPy's numbers would compare with a tuple entry by entry.
    if isinstance(value, dict):
        return [(key, _snapshot(item)) for key, item in value.items()]
    if isinstance(value, list | tuple):
        return [_snapshot(item) for item in value]
    if isinstance(value, set):
        return frozenset(value)
    return value if value == value else "nan"  # NaN is not equal to itself.


def _shares_memory(result: Any, arguments: list[Any]) -> bool:
    parts = result if isinstance(result, tuple) else (result,)
    arrays = [argument for argument in arguments if isinstance(argument, np.ndarray)]
    return any(
        np.may_share_memory(part, array)
        for part in parts
        if isinstance(part, np.ndarray)
        for array in arrays
    )
