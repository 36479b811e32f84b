"""Counting what a worker uses. The judge counts, since a worker could switch off its own alarm."""

import math
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from autograder.common.messages import message
from autograder.course.settings import Limits
from autograder.sandbox.patience import cut_short
from autograder.sandbox.scratch import limit_files
from autograder.sandbox.workers import Stopped, too_slow

TICK = 0.05  # Seconds between looks at a busy worker.
# The clock on the wall is only a backstop, so that a busy machine changes no grade.
WALL_FACTOR = 30
PYTHON_AND_NUMPY_MB = 100
# Only on Linux does a process's status tell one that is blocked from one that waits for a core.
STATUS_SHOWS_SLEEP = sys.platform == "linux"
IDLE_SHARE = 0.05  # Elsewhere, one that computes for less than this share of a tick is blocked.
# On Windows, listing a folder can keep the worker from deleting it, so quick checks are left be.
SECONDS_BEFORE_COUNTING_FILES = 1.0 if sys.platform == "win32" else 0.0


class Meter:
    """Holds one process to the limits of one check: on time, on memory and on files."""

    def __init__(self, limits: Limits, pid: int, scratch: Path) -> None:
        self._limits, self._pid, self._scratch = limits, pid, scratch
        self.seconds_spent = 0.0  # The worker's CPU time and sleep, and the judge's in callbacks.
        self.cut_short_at = math.inf  # The `seconds_spent` at which a short wait is over.
        # Counting starts at the first tick, so a check that is quicker is never even sampled.
        self._began = self._sampled = time.monotonic()
        self._last_cpu: float | None = None

    def enforce(self, silent: bool) -> None:
        """Raise `Stopped` if a limit is passed. `silent` says that a tick went by with no data."""
        now = time.monotonic()
        if now - self._sampled < TICK and not silent:
            return
        self._sampled = now
        with suppress(psutil.Error):  # It has just died, which the next read will show.
            self._sample(psutil.Process(self._pid), silent)
        if self.seconds_spent >= SECONDS_BEFORE_COUNTING_FILES:
            limit_files(self._scratch)
        seconds = self._limits.cpu_seconds
        if self.seconds_spent > seconds:
            raise too_slow(seconds)
        if self.seconds_spent > self.cut_short_at:
            raise cut_short()
        if now - self._began > (backstop := WALL_FACTOR * max(seconds, 1)):
            raise too_slow(backstop)

    def _sample(self, process: psutil.Process, silent: bool) -> None:
        times = process.cpu_times()
        cpu = times.user + times.system
        used = 0.0 if self._last_cpu is None else cpu - self._last_cpu
        asleep = silent and _is_blocked(process, used)
        self.seconds_spent += max(used, TICK) if asleep else used
        self._last_cpu = cpu
        limit = self._limits.memory_mb
        if process.memory_info().rss > (limit + PYTHON_AND_NUMPY_MB) * 1e6:
            raise Stopped("error", message("It used more than {n} MB of memory.", n=f"{limit:g}"))


def _is_blocked(process: psutil.Process, cpu_seconds: float) -> bool:
    if STATUS_SHOWS_SLEEP:
        return process.status() == psutil.STATUS_SLEEPING
    return cpu_seconds < IDLE_SHARE * TICK
