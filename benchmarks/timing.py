"""Running a command as its user would, and measuring it."""

import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import psutil

# Every tool may cache its bytecode, and finds its own commands and kernel first.
ENVIRONMENT = {name: value for name, value in os.environ.items() if "BYTECODE" not in name}
ENVIRONMENT["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


@dataclass
class Usage:
    seconds: float
    cpu_seconds: float  # Of the command and all that it started.
    peak_mb: float  # Of the largest single process, sampled four times a second.

    def __str__(self) -> str:
        time_taken = f"{self.seconds:.1f} s, {self.cpu_seconds:.1f} CPU-s"
        return f"{time_taken}, the largest process {self.peak_mb:.0f} MB"


def run(
    *command: object, cwd: Path, memory: bool = False, statuses: tuple[int, ...] = (0,)
) -> Usage:
    with tempfile.TemporaryFile() as log:
        start, cpu_before, peak = time.perf_counter(), _childrens_cpu(), 0.0
        process = psutil.Popen(
            list(map(str, command)), cwd=cwd, env=ENVIRONMENT, stdout=log, stderr=log
        )
        while memory and process.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, *(member.memory_info().rss / 1e6 for member in family))
            time.sleep(0.25)
        process.communicate()
        seconds = time.perf_counter() - start
        if process.returncode not in statuses:
            log.seek(0)
            sys.exit(f"{command} failed:\n{log.read().decode()[-3000:]}")
    return Usage(seconds, _childrens_cpu() - cpu_before, peak)


def _childrens_cpu() -> float:
    times = os.times()
    return times.children_user + times.children_system


def median_of(repeats: int, measure: Callable[[], float]) -> float:
    """After one run that is not counted, and fills the caches."""
    return statistics.median([measure() for _ in range(repeats + 1)][1:])


@contextlib.contextmanager
def one_core() -> Iterator[None]:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


@contextlib.contextmanager
def every_core_busy() -> Iterator[None]:
    spin = [sys.executable, "-c", "while True: pass"]
    hogs = [subprocess.Popen(spin) for _ in os.sched_getaffinity(0)]
    try:
        yield
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
