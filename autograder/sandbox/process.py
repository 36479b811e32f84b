"""A worker in a process of its own, confined or not. Nothing that it sends is trusted."""

import os
import sys
import time
from abc import abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Self

from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.common.parallel import ONE_THREAD
from autograder.course.settings import Limits
from autograder.sandbox.meter import Meter
from autograder.sandbox.worker import packets
from autograder.sandbox.worker.packets import Call, Load, Packet, Reached, Ready, Reply
from autograder.sandbox.workers import Gone, Worker

START_SECONDS = 120
# What Python and BLAS need in order to start. Tokens and the like stay behind.
INHERITED = ("SYSTEMROOT", "PATH", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


class ProcessWorker(Worker):
    """Exchanges packets with the process, and meters it. A subclass carries the bytes."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self._pid = 0  # Until the process has said that it is ready.
        self._buffer = bytearray()

    @abstractmethod
    def write(self, data: bytes) -> None: ...

    @abstractmethod
    def read(self) -> bytes | None:
        """Return some bytes; None if none came within a tick; empty once the process has gone."""

    def when_ready(self) -> Self:
        """Wait for the process to start. No student code has run yet, so its pid is true."""
        deadline = time.monotonic() + START_SECONDS
        try:
            while not self._pid:
                chunk = self.read()
                if chunk == b"" or time.monotonic() > deadline:
                    raise CourseError(message("The process that runs the exercises did not start."))
                self._buffer += chunk or b""
                if isinstance(packet := self._take_packet(), Ready):
                    self._pid = packet.pid
        except BaseException:
            self.stop()
            raise
        return self

    def renew_budget(self, limits: Limits) -> None:
        self._meter = Meter(limits, self._pid, self.scratch)

    def limit_call(self, seconds: float) -> None:
        self._meter.cut_short_at = self._meter.seconds_spent + seconds

    def ask(self, request: Load | Call, run_callback: Callable[[Call], Reply]) -> Reply:
        try:
            self.write(packets.encode(request))
            while not isinstance(packet := self._receive(), Reply):
                if isinstance(packet, Call):
                    began = time.thread_time()
                    self.write(packets.encode(run_callback(packet)))
                    self._meter.seconds_spent += time.thread_time() - began
                elif isinstance(packet, Reached) and isinstance(request, Load):
                    self.reached = packet.place
                else:
                    raise Gone
        except OSError:
            raise Gone from None
        return packet

    def _receive(self) -> Packet:
        while (packet := self._take_packet()) is None:
            if (chunk := self.read()) == b"":
                raise Gone
            self._buffer += chunk or b""
            self._meter.enforce(silent=chunk is None)
        return packet

    def _take_packet(self) -> Packet | None:
        """Remove the first packet from the buffer, if all of it has arrived."""
        if not self._buffer:
            return None
        start = packets.HEADER_BYTES
        end = start + int.from_bytes(self._buffer[:start])
        if end > packets.MAX_PACKET_BYTES:
            raise Gone
        if len(self._buffer) < end:
            return None
        body = bytes(self._buffer[start:end])
        del self._buffer[:end]
        try:
            return packets.decode(body)
        except Exception:
            raise Gone from None


def python_command(module: str, *arguments: object) -> list[str]:
    """The command that runs a module, without the current folder on its import path."""
    return [sys.executable, "-P", "-m", module, *map(str, arguments)]


def clean_environment() -> dict[str, str]:
    """The environment of a worker's process: it can import what we can, and sees no secret."""
    paths = [*filter(os.path.isabs, sys.path), str(Path(__file__).resolve().parents[2])]
    return {
        **{name: os.environ[name] for name in INHERITED if name in os.environ},
        **ONE_THREAD,
        "PYTHONPATH": os.pathsep.join(paths),
        "MALLOC_ARENA_MAX": "1",  # The C library would reserve 64 MB for each thread.
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
    }
