"""Whatever hangs is stopped, on any system, and leaves no process behind."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress

import psutil
import pytest
from support import TOPIC, copy_course, linux_only, solved, write

from autograder.course.settings import Limits
from autograder.judge.hangs import remembering_hangs
from autograder.judge.judge import Judge
from autograder.sandbox import meter
from autograder.sandbox.session import Session, _how_it_ended
from autograder.sandbox.unconfined import UnconfinedWorkers
from autograder.sandbox.workers import Stopped
from autograder.source.program import Program

HANG = solved(add_intercept="open('begun', 'w').close()\nwhile True: pass")
NO_LIMIT = "[limits]\ncpu_seconds = 100000"


@pytest.mark.parametrize("line", ["time.sleep(1e6)", "while True: time.sleep(0.2)"])
def test_a_blocked_function_is_stopped_where_no_status_shows_it(monkeypatch, line):
    monkeypatch.setattr(meter, "STATUS_SHOWS_SLEEP", False)
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    program = Program(f"import time\ndef f():\n    {line}")
    with (
        closing(UnconfinedWorkers()) as workers,
        Session(program, workers, Limits(cpu_seconds=0.5)) as session,
        pytest.raises(Stopped, match=r"after 0\.5 s"),  # The backstop would say 30.
    ):
        session.call("f", [], {})


@pytest.mark.parametrize("status", [0xC0000005, 0xC00000FD, 0xC0000409, -signal.SIGSEGV])
def test_a_crash_is_called_one_on_any_system(status):
    assert str(_how_it_ended(status)) == "It crashed the Python process."


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.1)
    pytest.fail("It never happened.")


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.fixture
def hanging(tmp_path):
    """Starts a command, and returns it and its descendants once a student's function loops."""
    course, temporary = copy_course(tmp_path / "course", settings=NO_LIMIT), tmp_path / "temporary"
    temporary.mkdir()
    write(course.topics[0].work_file, HANG)
    processes = []
    # A shell's background job ignores Ctrl-C, and the command would inherit that.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)

    def start(*arguments):
        command = psutil.Popen(
            [sys.executable, "-m", "autograder", *arguments],
            cwd=course.root,
            env={**os.environ, "TMPDIR": str(temporary)},
            stderr=subprocess.PIPE,
        )
        processes.append(command)
        wait_until(lambda: any(temporary.rglob("begun")))
        processes.extend(command.children(recursive=True))
        return command, processes

    yield start
    signal.signal(signal.SIGINT, handler)
    for process in filter(is_alive, processes):
        process.kill()


def test_a_looping_worker_ends_with_its_judge(hanging):
    _, processes = hanging("check", "4")
    judge = [process for process in processes if "check" in process.cmdline()][-1]
    judge.kill()
    wait_until(lambda: not any(map(is_alive, processes)))


@linux_only
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_stops_grading(hanging, tmp_path, jobs):
    for student in "abc":
        write(tmp_path / "class" / student / TOPIC.work_file.name, HANG)
    command, processes = hanging("grade", "../class", "--out", "../marks", "--jobs", jobs)
    command.send_signal(signal.SIGINT)
    wait_until(lambda: not any(map(is_alive, processes)))
    assert b"Traceback" not in command.communicate()[1]
    assert command.returncode == 130
    # A parent of workers that was still starting removes its folder once it is up.
    wait_until(lambda: not list((tmp_path / "temporary").iterdir()))


def test_a_hang_is_waited_for_once_where_work_is_graded_twice(confined_workers, monkeypatch):
    starts, start = [], confined_workers.start
    monkeypatch.setattr(confined_workers, "start", lambda: starts.append(1) or start())
    program = Program(solved(project="while True: pass"))
    judge = Judge(TOPIC, Limits(cpu_seconds=0.2), confined_workers)
    with remembering_hangs(hang_seconds=30):
        first = judge.grade(program, ["project"])
        assert judge.grade(program, ["project"]) == first
    assert (first[0].status, len(starts)) == ("timeout", 1)
    judge.grade(program, ["project"])
    assert len(starts) == 2
