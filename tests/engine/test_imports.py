"""A program's other files go to the worker, and a fault in one spoils only what needs it."""

import sys
from contextlib import closing

import pytest
from support import TOPIC, solved

from autograder.common.verdicts import public_verdict
from autograder.course.settings import Limits
from autograder.judge.judge import Judge
from autograder.sandbox.in_process import InProcessWorkers
from autograder.sandbox.session import Session
from autograder.sandbox.unconfined import UnconfinedWorkers
from autograder.sandbox.workers import ReusedWorkers
from autograder.source.effects import affecting_others
from autograder.source.imports import missing_files, with_imports
from autograder.source.program import ImportedFile, Program
from autograder.source.text import Unreadable

PAD = "import numpy as np\ndef pad(X):\n    return np.insert(X, 0, 1, axis=1)\n"


def program(text, name=TOPIC.name, **files):
    def find(module, importer):
        return [ImportedFile(f"{module}.py", files[module])] if module in files else []

    return next(with_imports(Program(text), name, f"{name}.py", find))


@pytest.fixture(scope="module", params=["confined", "subprocess", "in process"])
def workers(request):
    if request.param == "confined":
        yield request.getfixturevalue("confined_workers")
    elif request.param == "subprocess":
        with closing(ReusedWorkers(UnconfinedWorkers())) as own:
            yield own
    else:
        yield InProcessWorkers()


def call(workers, text, limits=None, barred=(), **files):
    with Session(
        program(text, "main", **files), workers, limits or Limits(), {"f": barred}
    ) as session:
        return session.call("f", [], {})


ONE = "def g():\n    return 1\n"
RECORD = """import dataclasses, pickle
@dataclasses.dataclass
class Box:
    n: int
def g():
    return pickle.loads(pickle.dumps(Box(1))).n"""
RETURNS_ONE = {
    "a name": ("from a import g\ndef f(): return g()", {"a": ONE}),
    "a module": ("import a as b\ndef f(): return b.g()", {"a": ONE}),
    "a star": ("from a import *\ndef f(): return g()", {"a": ONE}),
    "the exercise itself": ("from a import g as f", {"a": ONE}),
    "in a function": ("def f():\n    from a import g\n    return g()", {"a": ONE}),
    "in turn": ("from a import g\ndef f(): return g()", {"a": "from b import g", "b": ONE}),
    "in a circle": (
        "from a import g, N\ndef h(): return 1\ndef f(): return g() * N",
        {"a": "from main import h\nN = h()\ndef g(): return h()"},
    ),
    "beside damage": (
        "from a import bad, g\ndef f(): return g()",
        {"a": f"import scipy\ndef bad(:\n    pass\n{ONE}g = g()\nprint(1 / 0)\nexit()"},
    ),
    "a class": ("from a import g\ndef f(): return g()", {"a": RECORD}),
    "named like our own": ("import msgspec\ndef f(): return msgspec.g()", {"msgspec": ONE}),
    "named like a library": (
        "import math, numpy, a\ndef f(): return math.floor(numpy.abs(a.g()))",
        {"a": ONE, "math": "", "numpy": ""},
    ),
}


@pytest.mark.parametrize("case", RETURNS_ONE)
def test_every_kind_of_worker_imports_alike(workers, case):
    text, files = RETURNS_ONE[case]
    assert call(workers, text, **files).result() == 1


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("return np.cov([1, 2])", "BarredCall"),
        ("import scipy; return scipy", "NotAllowed"),
        (f"import {TOPIC.name} as own; return own", "NotAllowed"),
    ],
)
def test_the_rules_hold_in_a_helper(workers, body, kind):
    helper = f"import numpy as np\ndef g():\n    {body}"
    reply = call(workers, "import a\ndef f():\n    a.g()", barred=["numpy.cov"], a=helper)
    assert (reply.kind, reply.line, reply.origin.module, reply.origin.line) == (kind, 3, "a", 3)


def test_nothing_is_left_for_the_next_program(workers):
    text = "import a\ndef f(): return a.g()"
    assert call(workers, text, a=ONE).value == 1
    assert call(workers, text).kind == "NotAllowed"
    assert not [name for name in sys.modules if name.startswith("submission")]


def test_an_endless_loop_in_a_helper_spoils_only_what_needs_it(confined_workers):
    helper = f"def spin():\n    while True: pass\nN = spin()\nK = int('1')\n{ONE}"
    text, limits = "def f():\n    import a\n    return a.{}", Limits(cpu_seconds=0.2)
    assert call(confined_workers, text.format("K"), limits, a=helper).value == 1
    reply = call(confined_workers, text.format("N"), limits, a=helper)
    assert (reply.kind, reply.origin.line) == ("Stopped", 3)


@pytest.fixture(scope="module")
def judge():
    return Judge(TOPIC, Limits(), InProcessWorkers(), seed=0)


@pytest.mark.parametrize("statement", ["from helpers import pad", "from helpers import *"])
@pytest.mark.parametrize(
    ("helper", "words"),
    [
        (PAD.replace("insert", "insrt"), ["helpers.py, line 3", "Line 3 of helpers.py: `np` has"]),
        (PAD.replace("(X):", "(X)"), ["SyntaxError", "helpers.py, line 2", "def pad(X)"]),
        (PAD.replace("import numpy as np", "import scipy as np"), ["helpers.py, line 1", "scipy"]),
        (PAD.replace("axis=1)", "axis=1) * np.log(-1)"), ["starts on line 3 of helpers.py"]),
        ("def pad(X):\n    raise NotImplementedError", ["pad from helpers, which is not written"]),
        (None, ["It imports helpers.py, which is not among your files"]),
    ],
)
def test_a_failure_names_the_file_and_the_line(judge, statement, helper, words):
    text = solved(add_intercept="return pad(X)", predict="return w[0] + X @ w[1:]")
    own = program(f"{text}\n{statement}", **({"helpers": helper} if helper else {}))
    failed, other = judge.grade(own, ["add_intercept", "predict"])
    verdict = " ".join(public_verdict(failed).split())
    assert all(word in verdict for word in words), verdict
    assert (failed.score, other.status) == (0, "passed")


def test_only_what_the_exercise_needs_is_missed():
    text = "import a, plots, scipy\ndef f(): return a.g(), scipy\nplots.show()"
    helper = "import b, c\ndef g(): return b.x\ndef h(): return c.x"
    assert missing_files(program(text, a=helper), ["f"]) == ["b.py"]


@pytest.mark.parametrize(
    ("body", "has_effects"),
    [("a.g()", False), ("a.note()", True), ("a.SEEN.append(1)", True), ("SEEN.append(1)", True)],
)
def test_a_change_to_a_helpers_global_is_foreseen(body, has_effects):
    helper = f"SEEN = []\n{ONE}def note(): SEEN.append(1)"
    own = program(f"import a\nfrom a import SEEN\ndef f(): return {body}", a=helper)
    assert bool(affecting_others(own, ["f"])) == has_effects


def test_a_chain_of_imports_has_a_limit():
    with pytest.raises(Unreadable, match="100 files"):
        program("import m0", **{f"m{n}": f"import m{n + 1}" for n in range(101)})
