"""In-process workers with a time limit, which the browser's clock enforces."""

import time
from collections.abc import Callable

from autograder.course.settings import Limits
from autograder.sandbox.in_process import InProcessWorker
from autograder.sandbox.worker.packets import Call, Load, Reply
from autograder.sandbox.workers import Worker, Workers, too_slow

# Has KeyboardInterrupt raised after that many seconds. With 0, it cancels that.
SetAlarm = Callable[[float], None]
# Python is slower in a browser.
TIME_FACTOR = 2


class TimedWorker(InProcessWorker):
    """Interrupts code that is over its time, so that the judge reports it as a terminal would."""

    def __init__(self, set_alarm: SetAlarm) -> None:
        super().__init__()
        self._set_alarm = set_alarm
        self._depth = 0  # How many requests are under way, each inside a callback of the last.
        self.renew_budget(Limits())

    def renew_budget(self, limits: Limits) -> None:
        self._seconds = TIME_FACTOR * limits.cpu_seconds
        self._deadline = time.monotonic() + self._seconds

    def ask(self, request: Load | Call, run_callback: Callable[[Call], Reply]) -> Reply:
        self._depth += 1
        try:
            self._set_alarm(self._seconds_left())
            reply = super().ask(request, run_callback)
        except KeyboardInterrupt:
            raise too_slow(self._seconds) from None
        finally:
            self._depth -= 1
            if not self._depth:
                self._set_alarm(0)
        self._seconds_left()  # The code may have caught the interruption.
        return reply

    def _seconds_left(self) -> float:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise too_slow(self._seconds)
        return left


class TimedWorkers(Workers):
    """Supplies such workers, one at a time."""

    def __init__(self, set_alarm: SetAlarm) -> None:
        self._set_alarm = set_alarm

    def start(self) -> Worker:
        return TimedWorker(self._set_alarm)
