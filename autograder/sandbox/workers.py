"""The interface between a session and whatever runs the student's code."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Literal, Protocol

from autograder.common.messages import Message, message
from autograder.course.settings import Limits
from autograder.sandbox.worker.evidence import Place
from autograder.sandbox.worker.packets import Call, Load, Reply


class Stopped(BaseException):
    """Student code had to be stopped, or died. No `except Exception` in a check may hide that."""

    def __init__(self, status: Literal["timeout", "error", "ungraded"], reason: Message) -> None:
        super().__init__(reason)
        self.status, self.reason = status, reason


def too_slow(seconds: float) -> Stopped:
    n = f"{seconds:g}"
    reason = message("It was stopped after {n} s. Look for a loop that never ends.", n=n)
    return Stopped("timeout", reason)


class Gone(BaseException):
    """The worker has died, or has stopped making sense. A session turns this into `Stopped`."""


class Worker(Protocol):
    """Holds one student's file, and calls its functions."""

    scratch: Path  # The folder for the files that the code writes.
    reached: Place | None = None  # The top-level statement that it last began to run.

    def ask(self, request: Load | Call, run_callback: Callable[[Call], Reply]) -> Reply:
        """Carry out a request. `run_callback` answers any call that the code makes to the judge."""

    def renew_budget(self, limits: Limits) -> None:
        """Hold the next requests, taken together, to these limits."""
        return

    def limit_call(self, seconds: float) -> None:
        """Cut the next call short after this much time, even if its budget has more."""
        return

    def stop(self) -> int | None:
        """End the worker and remove its files. Return its exit status, if it has one."""


class Workers(Protocol):
    """Supplies workers of one kind. Whoever makes it closes it."""

    def start(self) -> Worker:
        """Return a worker that is ready to load a file."""

    def release(self, worker: Worker) -> None:
        """Take back a worker that is still in good order."""
        worker.stop()

    def restrain_judge(self, seconds: float) -> AbstractContextManager[None]:
        """Limit the judge's own work on a student's values, if the student is not trusted."""
        return nullcontext()

    def close(self) -> None:
        """Free whatever is kept between one worker and the next."""
        return


class ReusedWorkers(Workers):
    """Loads one file after another into the same worker. Only for the course's own code."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._spare: Worker | None = None

    def start(self) -> Worker:
        worker, self._spare = self._spare or self._workers.start(), None
        return worker

    def release(self, worker: Worker) -> None:
        self.close()
        self._spare = worker

    def restrain_judge(self, seconds: float) -> AbstractContextManager[None]:
        return self._workers.restrain_judge(seconds)

    def close(self) -> None:
        """Give back the worker. The supplier that it came from stays open."""
        if self._spare:
            self._workers.release(self._spare)
        self._spare = None
