"""Confined workers, for other people's code. Linux only."""

import contextlib
import signal
import socket
import struct
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from autograder.common.errors import CourseError
from autograder.common.messages import Message, message
from autograder.course.settings import Limits
from autograder.sandbox.meter import TICK
from autograder.sandbox.process import ProcessWorker, clean_environment, python_command
from autograder.sandbox.session import Session
from autograder.sandbox.worker.limits import WORK_FOLDER, address_space
from autograder.sandbox.worker.packets import Returned
from autograder.sandbox.workers import Worker, Workers, too_slow
from autograder.source.program import Program

WRITE_SECONDS = 60
# A worker must be able to read these, or a right answer would fail at its first import.
LIBRARIES = [socket.__file__, np.__file__]
PROBE = """
def readable(paths):
    for path in paths:
        try:
            open(path, "rb").close()
            yield path
        except OSError:
            pass
"""


class NoConfinement(CourseError):
    """This system cannot confine a worker, so no student's code is run."""

    def __init__(self, reason: Message | str) -> None:
        super().__init__(
            message(
                "Students' code cannot be confined here: {reason}. It could read the "
                "solutions and your own files. Grade on Linux 5.13 or later with Landlock "
                "and libseccomp, in WSL 2, or with the grading workflow in CI; or, if you "
                "trust this code, pass --unconfined.",
                reason=reason,
            )
        )


class ConfinedWorker(ProcessWorker):
    """A process that the parent at the other end of `control` forks, reached through a socket."""

    def __init__(self, control: socket.socket, scratch: Path) -> None:
        super().__init__(scratch)
        self._control = control
        self._socket, theirs = socket.socketpair()
        with theirs:
            socket.send_fds(control, [b"start"], [theirs.fileno()])
        # The kernel's own timeouts: Python's cost two more system calls for every packet.
        for option, seconds in ((socket.SO_RCVTIMEO, TICK), (socket.SO_SNDTIMEO, WRITE_SECONDS)):
            timeval = struct.pack("ll", *divmod(int(seconds * 1e6), 10**6))
            self._socket.setsockopt(socket.SOL_SOCKET, option, timeval)

    def write(self, data: bytes) -> None:
        self._socket.sendall(data)

    def read(self) -> bytes | None:
        try:
            return self._socket.recv(1 << 16)
        except BlockingIOError:
            return None

    def stop(self) -> int:
        self._control.send(b"stop")
        self._socket.close()
        return int(self._control.recv(16))


class ConfinedWorkers(Workers):
    """Forks each worker from a parent that has NumPy loaded. Only one is alive at a time."""

    def __init__(self, limits: Limits, secrets: Sequence[Path], spare_user: int = 0) -> None:
        """`secrets` are files and folders that no worker may read. A worker tries each file.

        Where there is no Landlock, root may name a `spare_user` who cannot read the secrets.
        Workers then run as that user.
        """
        if sys.platform != "linux":
            raise NoConfinement(message("this is not Linux"))
        self._limits = limits
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._scratch = Path(tempfile.mkdtemp(prefix="mlcourse-"))
        arguments = [theirs.fileno(), limits.memory_mb, spare_user, *map(Path.resolve, secrets)]
        with theirs:
            self._parent = subprocess.Popen(
                python_command("autograder.sandbox.worker.parent", *arguments),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                cwd=self._scratch,
                env=clean_environment(),
                start_new_session=True,
            )
        try:
            self._prove([str(path.resolve()) for path in secrets if path.is_file()])
        except BaseException:
            self.close()
            raise

    def _prove(self, files: list[str]) -> None:
        """Raise unless a worker fails to read this file and `files`, yet can read its libraries."""
        if (answer := self._control.recv(4096).decode()) != "ready":
            raise NoConfinement(answer or message("the parent of the workers did not start"))
        with Session(Program(PROBE), self, self._limits, refusals=False) as session:
            reply = session.call("readable", [[__file__, *files]], {})
            own = session.call("readable", [LIBRARIES], {})
        if not isinstance(reply, Returned) or reply.value:
            files_read = getattr(reply, "value", message("the course"))
            raise NoConfinement(message("a worker could read {files}", files=files_read))
        if not isinstance(own, Returned) or list(own.value) != LIBRARIES:
            raise NoConfinement(message("a worker could not read Python's own library"))

    def start(self) -> Worker:
        self._judges_memory = address_space() + int(self._limits.memory_mb * 1e6)
        return ConfinedWorker(self._control, self._scratch / WORK_FOLDER).when_ready()

    @contextlib.contextmanager
    def restrain_judge(self, seconds: float) -> Iterator[None]:
        """Students choose the arguments of callbacks, and the values that checks work on."""
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if soft == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_AS, (self._judges_memory, hard))
        if threading.current_thread() is threading.main_thread():  # Only it can handle a signal.
            _interrupt_at_signal(self._limits.cpu_seconds)
            signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            resource.setrlimit(resource.RLIMIT_AS, (soft, hard))

    def close(self) -> None:
        self._control.close()
        self._parent.wait()
        with contextlib.suppress(FileNotFoundError):
            self._scratch.rmdir()


@lru_cache(maxsize=1)
def _interrupt_at_signal(cpu_seconds: float) -> None:
    """Setting a handler is slow, so the cache skips that while the limit stays the same."""

    def interrupt(*_: object) -> None:
        raise too_slow(cpu_seconds)

    signal.signal(signal.SIGPROF, interrupt)
