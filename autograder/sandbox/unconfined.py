"""Workers in plain subprocesses, for one's own code. They work on Windows and macOS too."""

import contextlib
import os
import queue
import shutil
import subprocess
import tempfile
import threading
from pathlib import Path
from typing import Any

from autograder.sandbox.meter import TICK
from autograder.sandbox.process import ProcessWorker, clean_environment, python_command
from autograder.sandbox.workers import Worker, Workers


class UnconfinedWorker(ProcessWorker):
    """A new Python process, reached through its standard input and output."""

    def __init__(self) -> None:
        super().__init__(Path(tempfile.mkdtemp(prefix="mlcourse-")))
        self._process: Any = subprocess.Popen(
            python_command("autograder.sandbox.worker.standalone", os.getpid(), self.scratch),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self.scratch,
            env=clean_environment(),
        )
        # Windows cannot wait on a pipe with a timeout, so a thread does the reading.
        self._chunks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._queue_output, daemon=True).start()

    def _queue_output(self) -> None:
        with self._process.stdout as pipe:
            while chunk := pipe.read1(1 << 16):
                self._chunks.put(chunk)
        self._chunks.put(b"")

    def write(self, data: bytes) -> None:
        self._process.stdin.write(data)
        self._process.stdin.flush()

    def read(self) -> bytes | None:
        try:
            return self._chunks.get(timeout=TICK)
        except queue.Empty:
            return None

    def stop(self) -> int:
        self._process.kill()
        status = self._process.wait()
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        shutil.rmtree(self.scratch, ignore_errors=True)
        return status


class UnconfinedWorkers(Workers):
    """Starts a new process for each file."""

    def __init__(self) -> None:
        self._spare: UnconfinedWorker | None = None

    def warm_up(self) -> None:
        """Have the next worker import NumPy while the judge is busy with something else."""
        self._spare = self._spare or UnconfinedWorker()

    def start(self) -> Worker:
        worker, self._spare = self._spare or UnconfinedWorker(), None
        return worker.when_ready()

    def close(self) -> None:
        if self._spare:
            self._spare.stop()
        self._spare = None
