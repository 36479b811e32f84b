"""Whatever a worker says and whatever a file is called, the judge neither crashes nor hangs."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec
import numpy as np
import pytest
from classroom.kit import FILE, FULL, gathered, zipped
from hypothesis import given, settings
from hypothesis import strategies as st
from support import TOPIC, write

from autograder.classroom.intake.names import READERS, Clues, read_label
from autograder.classroom.storage.store import file_name
from autograder.common.errors import CourseError
from autograder.course.settings import Limits
from autograder.judge.judge import Judge
from autograder.sandbox.process import ProcessWorker
from autograder.sandbox.worker.packets import Ready, Returned, encode
from autograder.sandbox.worker.wire import pack
from autograder.sandbox.workers import Workers
from autograder.source.program import Program

TAGS = [
    "array",
    "int",
    "complex",
    "generator",
    "function",
    "list",
    "tuple",
    "set",
    "dict",
    "objects",
]
scalars = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-(2**63), 2**64 - 1),
    st.floats(),
    st.text(max_size=4),
    st.binary(max_size=16),
)
arrays = st.builds(
    lambda dtype, shape, fill: pack(np.full(shape, fill).astype(dtype)),
    st.sampled_from(["f8", "f2", "c16", "U3", "?", "O"]),
    st.sampled_from([(), (0,), (3,), (3, 2), (1, 3), (3, 0, 2)]),
    st.sampled_from([0.5, np.nan, np.inf]),
)
forged_arrays = st.tuples(
    st.just("array"),
    st.sampled_from(["<f8", "|O8", "<U0", "<U1", "<f3", "", "<i99999999999"]),
    st.lists(st.sampled_from([-1, 0, 1, 2, 10**12]), max_size=3),
    st.binary(max_size=16),
).map(list)
values = st.recursive(
    scalars | arrays | forged_arrays,
    lambda inner: st.builds(
        lambda t, v: [t, *v], st.sampled_from(TAGS), st.lists(inner, max_size=3)
    ),
    max_leaves=5,
)
small = st.integers(-3, 3) | st.just(2**62)


def message(kind, /, **fields):
    fields = {"type": st.just(kind), **fields}
    body = st.fixed_dictionaries(fields).map(msgspec.msgpack.encode)
    return body.map(lambda data: len(data).to_bytes(4) + data)


messages = st.one_of(
    message("Returned", value=values),
    message("Returned", value=arrays, changed=st.dictionaries(small, values, max_size=2)),
    message("Raised", kind=st.text(max_size=4), text=st.text(), builtin=st.text(), line=small),
    message("Call", target=small | st.text(max_size=2), args=st.lists(values), kwargs=st.just({})),
    message("Reached", line=small),
    message("Ready", pid=small),
    st.binary(max_size=12),
)


class Scripted(ProcessWorker, Workers):
    """Stands for the workers: each starts honestly, says what it is given, and dies."""

    script = ()

    def __init__(self):
        pass

    def start(self):
        super().__init__(Path("a folder that is not there"))
        self._chunks = iter([encode(Ready(os.getpid())), *self.script])
        return self.when_ready()

    def read(self):
        return next(self._chunks, b"")

    def write(self, data):
        pass

    def stop(self):
        return 1


@pytest.fixture(scope="module")
def scripted():
    workers = Scripted()
    judge = Judge(TOPIC, Limits(), workers)
    # These two would run the course's own code in the scripted worker.
    judge._matcher._known = {"add_intercept": []}
    judge._reference.fault_in_checks = lambda name: None
    return workers, judge


@settings(max_examples=200)
@given(loads=st.sampled_from([True, True, True, False]), script=st.lists(messages, max_size=4))
def test_a_workers_messages(scripted, loads, script):
    workers, judge = scripted
    workers.script = [encode(Returned())] * loads + script * 3
    [result] = judge.grade(Program(FULL), ["add_intercept"])
    assert result.status in ("failed", "error")
    assert result.score == 0
    msgspec.json.encode(result)


PIECES = [
    *(
        "_",
        "-",
        " ",
        ".",
        "..",
        "/",
        "\\",
        "\n",
        "\0",
        "(1)",
        "0",
        "4021",
        "²",
        "٣",
        "LATE",
        "anon",
    ),
    *("_assignsubmission_file", "_attempt_2026-10-01-21-15-07", "_attempt_2026-13-41-21-15-07"),
    *("_4021_880123_", "学生", "a", ".zip", ".txt", ".py", FILE, "timestamp.txt", "submitted"),
]
names = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=8).map("".join)


@given(name=names, times=st.sampled_from([1, 1, 50, 5000]))
def test_any_name_is_read_or_not(name, times):
    for platform in READERS:
        label = read_label(platform, name * times, Clues({"a"}, "a_"))
        assert label is None or (label.student and label.student in name * times)
    safe = file_name(name * times)
    assert 0 < len(safe.encode()) < 230
    assert not safe.startswith(".")
    assert not set(safe) & set("/\\\0:")


@given(
    name=st.lists(st.sampled_from(["a", "学", "_", "_1", "2", "-"]), min_size=1).map("".join),
    user=st.integers(100, 10**9).map(str),
    late=st.booleans(),
    file=names,
)
def test_a_students_own_file_name_never_changes_whose_it_is(name, user, late, file):
    text = f"x{name}{'_LATE' * late}_{user}_880123_{file}.py"
    label = read_label("canvas", text, Clues({user}))
    assert (label.student, label.arrival.late) == (user, late)
    assert read_label("moodle", f"x{name}_{user}_assignsubmission_file_{file}").student == user


@given(files=st.lists(names | st.binary(max_size=6), max_size=5), damage=st.integers(0, 6000))
def test_any_download_is_sorted_or_refused(tmp_path_factory, files, damage):
    members = {name if isinstance(name, bytes) else f"x{name}".encode(): FULL for name in files}
    data = bytearray(zipped({n.removeprefix(b"x") or b"y": text for n, text in members.items()}))
    if damage % 2:
        data[-damage % len(data)] ^= 0xFF
    path = write(tmp_path_factory.mktemp("any") / "in.zip", bytes(data))
    with suppress(CourseError):
        for record in gathered(path).values():
            msgspec.json.encode(record)
