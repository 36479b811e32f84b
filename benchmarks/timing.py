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
    peak_mb: float  # Of the largest single process, sampled four times a second.


def run(*command: object, cwd: Path, memory: bool = False) -> Usage:
    with tempfile.TemporaryFile() as log:
        start, peak = time.perf_counter(), 0.0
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
        if process.returncode:
            log.seek(0)
            sys.exit(f"{command} failed:\n{log.read().decode()[-3000:]}")
    return Usage(seconds, peak)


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
