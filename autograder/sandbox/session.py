"""One student's file in a worker, which is replaced whenever it hangs or dies."""

import math
import signal
import time
from collections.abc import Mapping, Sequence
from typing import Any, Self

from autograder.common.messages import Message, message
from autograder.course.settings import Limits
from autograder.sandbox.loading import Lines, lines_behind, source_files
from autograder.sandbox.patience import Patience
from autograder.sandbox.scratch import MAX_SCRATCH_BYTES, limit_files
from autograder.sandbox.stand_ins import MAX_SHARE_SPARED, AnswerTable, Repeatable, table_for
from autograder.sandbox.worker.evidence import Place
from autograder.sandbox.worker.packets import (
    Call,
    Load,
    Raised,
    Reply,
    Returned,
    StandIn,
    describe_error,
)
from autograder.sandbox.worker.sealed import digest_of
from autograder.sandbox.worker.wire import Function, pack, unpack
from autograder.sandbox.workers import Gone, Stopped, Worker, Workers
from autograder.source.effects import definition_lines
from autograder.source.program import Program

# After this many loads of a file have hung or crashed, only its definitions are run.
LOADS_BEFORE_DEFINITIONS_ONLY = 4
MAX_FAILED_LOADS = 8
MAX_NESTED_CALLS = 20
# A worker that leaves more in files is replaced, so that they do not count against the next check.
MAX_LEFTOVER_BYTES = MAX_SCRATCH_BYTES // 8
WINDOWS_CRASH = 0xC0000000  # Exit statuses from here up are Windows' codes for a fatal error.

# For an exercise, the functions that take the place of the student's own while it is called.
StandIns = Mapping[str, Mapping[str, Function]]


class Verdict(AssertionError):
    """A check's finding. Raised in a callback, it ends the call, so no student can catch it."""


class Session:
    """Calls the functions of one program, in any kind of worker. Use it in a `with` statement."""

    def __init__(
        self,
        program: Program,
        workers: Workers,
        limits: Limits,
        barred: Mapping[str, Sequence[str]] | None = None,
        stand_ins: StandIns | None = None,
        refusals: bool = True,
    ) -> None:
        """`barred` lists, for every exercise, the NumPy functions that it may not call.

        A stand-in's code stays in this process. Only a test of the confinement goes without
        `refusals`, which would answer before the kernel could.
        """
        self.program, self.workers, self.limits = program, workers, limits
        self.check_limits = limits  # Those of the check that is running. Loading has `limits`.
        self._barred = barred or {}
        self.stand_ins = stand_ins or {}
        self.patience: Patience | None = None  # Without it, every hang is waited for in full.
        self.hurried: set[str] = set()  # Functions that get only a short wait in any case.
        self.has_met_hidden = False  # Whether a hidden check has begun.
        self._refusals = refusals
        self._worker: Worker | None = None
        self._lent: list[Function] = []  # Our functions that the student's code may call back.
        self._borrowed = 0  # How many of its own functions it has passed to those.
        self._spared = 0.0  # The seconds that tables of answers may have spared this check.
        self._fatal_lines: dict[Place, Message] = {}  # Statements that stopped a load, and how.
        self._failed_loads = 0
        self._depth = 0  # How many requests are under way, each inside a callback of the last.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._worker:
            self.workers.release(self._worker)
        self._worker = None

    def begin_check(self, cpu_seconds: float | None = None) -> None:
        """Give the next calls a fresh budget, and take back the functions lent to earlier ones.

        `cpu_seconds` is their exercise's own time limit, if it has one.
        """
        self.check_limits = Limits(cpu_seconds or self.limits.cpu_seconds, self.limits.memory_mb)
        self._lent.clear()
        self._spared = 0.0
        if self._worker:
            self._worker.renew_budget(self.check_limits)

    def end_check(self) -> Stopped | None:
        """Count the worker's files, since the meter never looks at a check that is quick."""
        try:
            if self._worker and limit_files(self._worker.scratch) > MAX_LEFTOVER_BYTES:
                self.replace_worker()
        except Stopped as too_much:
            self.replace_worker()
            return too_much
        return None

    def replace_worker(self) -> int | None:
        """Stop the worker and return its exit status. The next call loads the file afresh."""
        worker, self._worker = self._worker, None
        return worker.stop() if worker else None

    def call(self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Reply:
        """Call a student's function. The values in the reply are unpacked."""
        while self._worker is None:
            self._load()
        request = Call.of(name, args, kwargs, self._lent)
        request.stand_ins = self._lend_stand_ins(name, request)
        reply = self._ask_patiently(name, request, self._worker)
        if isinstance(reply, Raised) and reply.builtin == "MemoryError" and not self._depth:
            self.replace_worker()  # It may still be holding the memory.
        return reply

    def _lend_stand_ins(self, exercise: str, request: Call) -> dict[str, StandIn]:
        if not (functions := self.stand_ins.get(exercise)):
            return {}
        lent, arguments = {}, digest_of(request)
        for name, function in functions.items():
            lent[name] = StandIn(handle=len(self._lent))
            if isinstance(function, Repeatable):
                function = table_for(function, exercise, arguments, self.has_met_hidden)
                lent[name].answers = self._answers_to_send(function)
            self._lent.append(function)
        return lent

    def _answers_to_send(self, table: AnswerTable) -> dict[bytes, bytes]:
        if self._spared + table.seconds > MAX_SHARE_SPARED * self.check_limits.cpu_seconds:
            return {}
        self._spared += table.seconds
        return table.sealed

    def _ask_patiently(self, name: str, request: Call, worker: Worker) -> Reply:
        """An exercise with a longer limit of its own is meant to be slow, and always gets it."""
        has_own_limit = self.check_limits.cpu_seconds > self.limits.cpu_seconds
        if self.patience is None or has_own_limit or self._depth:
            return self._ask(request)
        is_short = name in self.hurried or self.patience.is_used_up
        worker.limit_call(self.patience.short_wait if is_short else math.inf)
        try:
            return self._ask(request)
        except Stopped as stop:
            self.patience.charge(stop, self.check_limits)
            raise

    def _load(self) -> None:
        """Start a worker. If a top-level line stops it, note the line for the next attempt."""
        if self._failed_loads >= MAX_FAILED_LOADS:
            reason = message("The file cannot be loaded: too many lines hang or crash.")
            raise Stopped("error", reason)
        self._worker = worker = self.workers.start()
        worker.renew_budget(self.limits)
        try:
            self._ask(self._load_request())
            limit_files(worker.scratch)
        except Stopped as stop:
            self.replace_worker()
            if self.patience:
                self.patience.charge(stop, self.limits)
            # The first time, scratch code may have spent the budget of the line that was running.
            if self._failed_loads and worker.reached:
                self._fatal_lines[worker.reached] = stop.reason
            self._failed_loads += 1
        worker.renew_budget(self.check_limits)

    def _load_request(self) -> Load:
        files = source_files(self.program, self._lines_to_run())
        for place, reason in self._fatal_lines.items():
            if place.module in files:  # The worker's word is not trusted.
                files[place.module].fatal_lines[place.line] = reason
        return Load(
            files=files,
            name=self.program.name,
            barred=self._barred,
            memory_mb=self.limits.memory_mb,
            refusals=self._refusals,
        )

    def _lines_to_run(self) -> Lines | None:
        """Everything at first. Once that has hung or crashed, only what the exercises need."""
        if not self._failed_loads:
            return None
        if self._failed_loads < LOADS_BEFORE_DEFINITIONS_ONLY:
            return lines_behind(self.program, self._barred)
        return {module: definition_lines(file) for module, file in self.program.files.items()}

    def _ask(self, request: Load | Call) -> Reply:
        """Make a request and unpack the reply. A worker that is left in mid-request is stopped."""
        self._depth += 1
        try:
            if self._worker is None or self._depth > MAX_NESTED_CALLS:
                raise Gone
            reply = self._worker.ask(request, self._run_callback)
            if isinstance(reply, Returned):
                reply.value = self._unpack(reply.value, functions=False)
                reply.changed = {at: self._unpack(value) for at, value in reply.changed.items()}
            return reply
        except Gone:
            raise Stopped("error", _how_it_ended(self.replace_worker())) from None
        except BaseException:
            self.replace_worker()
            raise
        finally:
            self._depth -= 1

    def _run_callback(self, call: Call) -> Reply:
        """Answer the student's call to a function that a check has lent."""
        if not isinstance(call.target, int) or not 0 <= call.target < len(self._lent):
            return Raised("RuntimeError", "That function was for an earlier call.")
        function = self._lent[call.target]
        if isinstance(function, AnswerTable):
            return self._answer_and_keep(function, call)
        return self._answer(function, call)

    def _answer_and_keep(self, table: AnswerTable, call: Call) -> Reply:
        began, before = time.process_time(), (len(self._lent), self._borrowed)
        reply = self._answer(table, call)
        has_only_data = (len(self._lent), self._borrowed) == before  # No function went either way.
        if has_only_data and isinstance(reply, Returned):
            table.add(call, reply.value, time.process_time() - began)
        return reply

    def _answer(self, function: Function, call: Call) -> Reply:
        args, kwargs = call.arguments(self._unpack)
        try:
            return Returned(pack(function(*args, **kwargs), self._lent))
        except Verdict:
            raise
        except Exception as error:
            return describe_error(error)

    def _unpack(self, packed: Any, functions: bool = True) -> Any:
        try:
            return unpack(packed, self._borrow if functions else None)
        except Exception:
            raise Gone from None

    def _borrow(self, handle: int) -> Function:
        """Make a function that the student's code has passed to a callback callable here."""
        self._borrowed += 1

        def students_function(*args: Any, **kwargs: Any) -> Any:
            return self._ask(Call.of(handle, args, kwargs, self._lent)).result()

        return students_function


def _how_it_ended(status: int | None) -> Message:
    if status in (-signal.SIGSEGV, -signal.SIGABRT) or (status or 0) >= WINDOWS_CRASH:
        return message("It crashed the Python process.")
    if status is None or status < 0:
        return message("It crashed the Python process, or broke its connection to the grader.")
    return message("It ended the Python process (exit status {n}) instead of returning.", n=status)
