"""The process that forks one confined worker at a time, with NumPy already loaded.

It starts afresh, not from the judge, and never sees a submission: a worker inherits no secret.
Over the control socket it says "ready", or why it cannot confine. The judge then sends a socket to
start each worker, and "stop" to end it, which is answered with the worker's exit status.
"""

import gc
import importlib
import os
import signal
import socket
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

import numpy as np

from autograder.sandbox.worker.connection import Connection
from autograder.sandbox.worker.limits import WORK_FOLDER

# Each worker would otherwise import these anew. It needs `resource` in order to set its limits,
# after it may have become a user who cannot read Python's library.
PRELOADED = """
    numpy.fft numpy.ma numpy.polynomial numpy.typing dataclasses fractions heapq resource statistics
"""


def main(control: socket.socket, memory_mb: float, spare_user: int, secrets: list[Path]) -> None:
    scratch = Path.cwd()
    _warm_up()
    try:
        # Imported here, so that the judge is told if a system library is missing.
        from autograder.sandbox.worker.confine import confine_parent

        confine_worker = confine_parent(memory_mb, spare_user, secrets)
    except Exception as error:
        control.send(f"{type(error).__name__}: {error}".encode())
        return
    gc.freeze()  # The collector would otherwise touch, and so copy, every page in each worker.
    try:
        control.send(b"ready")  # This fails if the judge was interrupted in the meantime.
        while descriptors := socket.recv_fds(control, 16, 1)[1]:
            WORK_FOLDER.mkdir()
            if (pid := os.fork()) == 0:
                control.close()
                _become_worker(descriptors[0], confine_worker)
            os.close(descriptors[0])
            status = _supervise(pid, control)
            control.send(str(status).encode())
    finally:
        scratch.rmdir()


def _warm_up() -> None:
    for name in PRELOADED.split():
        importlib.import_module(name)
    # BLAS takes its buffers on first use, and aborts if a memory limit refuses them.
    np.linalg.svd(np.ones((200, 200)) @ np.eye(200))


def _become_worker(descriptor: int, confine: Callable[[], None]) -> NoReturn:
    try:
        confine()
        reader, writer = os.fdopen(descriptor, "rb"), os.fdopen(descriptor, "wb", closefd=False)
        Connection(reader, writer).serve(has_limits=True)
    finally:
        os._exit(1)


def _supervise(pid: int, control: socket.socket) -> int:
    """Wait until the judge has finished with the worker, or has died; then leave nothing of it."""
    try:
        control.recv(16)
    finally:
        os.kill(pid, signal.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        _remove_tree(WORK_FOLDER)
    return status


def _remove_tree(top: Path) -> None:
    """shutil.rmtree fails on folders that are nested too deeply, or that their maker has shut."""
    entered = [_enter(top)]
    while entered:
        if folder := _unlink_until_a_folder():
            entered.append(_enter(folder))
        else:
            os.chdir(os.pardir)
            entered.pop().rmdir()


def _enter(folder: Path) -> Path:
    folder.chmod(0o700)
    os.chdir(folder)
    return folder


def _unlink_until_a_folder() -> Path | None:
    """Delete files in the current folder, and return the first folder that is met."""
    with os.scandir() as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                return Path(entry.name)
            Path(entry.name).unlink()
    return None


if __name__ == "__main__":
    _, descriptor, megabytes, spare, *paths = sys.argv
    main(socket.socket(fileno=int(descriptor)), float(megabytes), int(spare), [*map(Path, paths)])
