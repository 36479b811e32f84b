"""A warm process that forks one confined worker at a time.

It starts afresh, not from the judge, and never sees a submission: a worker inherits no secret.
"""

import gc
import importlib
import os
import signal
import socket
import sys
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from autograder.worker.server import Server

PRELOADED = ("numpy.fft", "numpy.ma", "numpy.polynomial", "numpy.typing", "fractions", "heapq")


def main(control: socket.socket, memory_mb: float, user: int, secrets: list[Path]) -> None:
    """`user`, unless 0, is whom workers run as where the kernel has no Landlock."""
    scratch = Path.cwd()
    _warm_up()
    try:
        from autograder.worker import confine

        calls = confine.system_call_filter()
        memory = confine.address_space() + int(memory_mb * 1e6)
        if user and not confine.has_landlock():
            os.chown(scratch, user, user)
        else:
            user = 0
            confine.restrict_files(scratch, secrets)
    except Exception as error:
        control.send(f"{type(error).__name__}: {error}".encode())
        return
    control.send(b"ready")
    gc.freeze()  # The collector would otherwise touch, and so copy, every page in each worker.
    try:
        while descriptors := socket.recv_fds(control, 16, 1)[1]:
            if (pid := os.fork()) == 0:
                control.close()
                _become_worker(descriptors[0], memory, user, calls)
            os.close(descriptors[0])
            status = _supervise(pid, control, scratch)
            control.send(str(status).encode())
    finally:
        scratch.rmdir()


def _warm_up() -> None:
    for name in PRELOADED:
        importlib.import_module(name)
    # BLAS takes its buffers on first use, and aborts if a memory limit refuses them.
    np.linalg.svd(np.ones((200, 200)) @ np.eye(200))


def _become_worker(descriptor: int, memory: int, user: int, calls: Any) -> NoReturn:
    from autograder.worker.confine import become_user, limit_resources

    try:
        if user:
            become_user(user)
        limit_resources(memory)
        calls.load()
        Server(os.fdopen(descriptor, "rb"), os.fdopen(descriptor, "wb", closefd=False)).run()
    finally:
        os._exit(1)


def _supervise(pid: int, control: socket.socket, scratch: Path) -> int:
    """Wait until the judge has finished with the worker, or has died; then leave nothing of it."""
    try:
        control.recv(16)
    finally:
        os.kill(pid, signal.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        for file in scratch.iterdir():
            file.unlink()
    return status


if __name__ == "__main__":
    _, descriptor, megabytes, spare, *paths = sys.argv
    main(socket.socket(fileno=int(descriptor)), float(megabytes), int(spare), [*map(Path, paths)])
