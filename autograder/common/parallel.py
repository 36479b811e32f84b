"""Running a plain function over many jobs."""

import atexit
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from multiprocessing.connection import Connection, wait
from multiprocessing.queues import SimpleQueue
from typing import TypeVar

# The environment that keeps NumPy's linear algebra to one core, so that CPU times are steady.
ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")


def collect_less_often() -> None:
    """At its default of 700 new objects, the garbage collector doubles the time of parsing."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # Its last sweeps would free only what the system is about to.


def run_all(
    work: Callable[[Job], Outcome], jobs: Sequence[Job], processes: int | None = None
) -> Iterator[tuple[Job, Outcome]]:
    """Yield each job with its outcome as it finishes."""
    cores = _usable_cores()
    processes = min(processes or len(cores) or os.cpu_count() or 1, len(jobs))
    if processes <= 1:
        yield from ((job, work(job)) for job in jobs)
        return
    context = multiprocessing.get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    own_cores: SimpleQueue[int | None] = context.SimpleQueue()  # Each process takes one.
    for number in range(processes):
        own_cores.put(cores[number] if processes == len(cores) else None)
    pool = ProcessPoolExecutor(processes, context, _set_up, (lifeline, own_cores))
    with lifeline, our_end:
        try:
            futures = {pool.submit(work, job): job for job in jobs}
            for future in as_completed(futures):
                yield futures.pop(future), future.result()
        except BaseException:
            our_end.close()  # After Ctrl-C or an error, nobody waits for the running jobs.
            raise
        finally:
            pool.shutdown(cancel_futures=True)


def _usable_cores() -> list[int]:
    """Only Linux says which they are."""
    return sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []


def _set_up(lifeline: Connection, own_cores: "SimpleQueue[int | None]") -> None:
    """Prepare a process of the pool."""
    collect_less_often()
    _follow_parent(lifeline)
    # Where every core has a process, each keeps to its own, with all that it starts. A judge and
    # its worker take turns all the time, and waking another core is slow.
    if sys.platform == "linux" and (core := own_cores.get()) is not None:
        os.sched_setaffinity(0, {core})


def _follow_parent(lifeline: Connection) -> None:
    """Leave Ctrl-C to the parent, and end as soon as it closes its end of the pipe, or dies."""

    def end_with_pipe() -> None:
        wait([lifeline])
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_pipe, daemon=True).start()
