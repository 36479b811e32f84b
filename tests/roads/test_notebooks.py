"""Reading a notebook, and writing the nbgrader course. Neither needs nbgrader."""

import json
import re
from contextlib import closing

import pytest
from oracles import COURSE
from roads.mishaps import MISHAPS, as_bytes, code, notebook_of
from support import TOPIC, edit, mlcourse, solved, write

from autograder.course.settings import Limits
from autograder.judge.judge import Judge
from autograder.roads.jupyter import live_program
from autograder.roads.nbgrader.notebook import source_notebook
from autograder.sandbox.unconfined import UnconfinedWorkers
from autograder.sandbox.workers import ReusedWorkers
from autograder.source.magics import plain_python
from autograder.source.notebook import notebook_code
from autograder.source.program import Program
from autograder.source.text import Unreadable


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ("%matplotlib inline\nx = 1", "# %matplotlib inline\nx = 1"),
        ("if x:\n    !echo it's (\ny = 1", "if x:\n    pass  # !echo it's (\ny = 1"),
        ("files = !ls", "files = None  # files = !ls"),
        ("!a \\\n b\nx = 1", "# !a \\\n#  b\nx = 1"),
        ("def f():\n    %time w = g(1,\n        2)", "def f():\n    w = g(1,\n        2)"),
        ("w = %time g()", "w = g()"),
        ("np.sum??\r\n?np.sum", "# np.sum??\n# ?np.sum"),
        ("%%capture out\n%%time\nx = 1", "\nx = 1"),
        ("%%html\n<b>", ""),
        ("  def f():\n      return 1", "def f():\n    return 1"),
        ("x = (\ndef f():\n    %who", "x = (\ndef f():\n    pass  # %who"),
    ],
)
def test_a_cell_becomes_plain_python(cell, python):
    assert plain_python(cell) == python


@pytest.mark.parametrize(
    "cell",
    [
        "x = (a\n     % b\n     != 0)",
        "x = a \\\n    % b",
        'x = """\n%d percent\n!\nwhy?\n"""',
        "x = ['(', # )\n%2]",
        "x %= 2\ny = a if a != b else c  # why?",
    ],
)
def test_python_that_looks_like_a_magic_is_left_alone(cell):
    assert plain_python(cell) == cell


@pytest.fixture(scope="module")
def judge():
    with closing(ReusedWorkers(UnconfinedWorkers())) as workers:
        yield Judge(TOPIC, Limits(), workers)


@pytest.mark.parametrize("mishap", MISHAPS, ids=lambda mishap: mishap.__name__)
def test_a_mishap_costs_nothing(mishap, judge):
    notebook = notebook_of(TOPIC, solved("add_intercept", "predict", cost="return 0.0"))
    mishap(notebook, TOPIC)
    results = judge.check(Program(notebook_code(as_bytes(notebook), "a.ipynb")))
    assert [result.status for result in results[:4]] == ["passed", "passed", "failed", "todo"]


def test_pasted_data_is_passed_over_but_never_a_function():
    data = "1 2 3\n" * 200
    kept = notebook_code(as_bytes({"cells": [code(data), code("def f(): return 1")]}), "a.ipynb")
    assert Program(kept).state("f") == "written"
    with pytest.raises(Unreadable):
        notebook_code(as_bytes({"cells": [code(data + "def f(): return 1")]}), "a.ipynb")


def test_a_check_in_jupyter_takes_only_the_cells_that_it_rests_on():
    history = [
        "SCALE = 2",
        "def f(x):\n    return 0\nwhile True: pass",
        "while True: pass",
        "w = slow()",
        "def g(x):\n    return SCALE * x",
        "def f(x):\n    return g(x)",
        "def f(x):\n    raise NotImplementedError",
    ]
    program = live_program(history, ["f"])
    assert program.text_of("f") == history[5]
    assert {"SCALE", "g"} <= program.definitions.keys()
    assert not re.search("while|slow", program.runnable)


def cleared(cell):
    return re.sub(r"(?s)### BEGIN SOLUTION.*?### END SOLUTION", "pass", cell["source"])


@pytest.mark.parametrize("topic", COURSE.topics, ids=lambda topic: topic.name)
def test_every_answer_lies_between_nbgraders_markers(topic):
    cells = source_notebook(topic)["cells"]
    blank = Program("\n".join(cleared(cell) for cell in cells if cell["cell_type"] == "code"))
    assert not blank.syntax_errors
    assert {blank.state(name) for name in topic.exercises} == {"todo"}
    assert blank.definitions.keys() == {*Program(topic.stub).definitions, "Checker", "mlcourse"}
    assert all(re.fullmatch(r"[\w-]{1,64}", cell["id"]) for cell in cells)


def test_writing_again_keeps_the_seed_and_all_that_is_not_ours(course, tmp_path):
    folder = tmp_path / "nb"
    assert mlcourse("nbgrader", folder, cwd=course.root).returncode == 0
    settings = (folder / ".mlcourse/linear_regression/course.toml").read_text()
    notebook = folder / "source/linear_regression/linear_regression.ipynb"
    edit(notebook, "Run the next two cells", "Run both cells")
    kept = ["gradebook.db", "nbgrader_config.py", "submitted/student-01/a/a.ipynb"]
    for name in kept:
        write(folder / name, "mine")
    write(folder / "nbgrader_config.json", '{"Autograde": {"create_student": false}}')
    assert "Edited, so left" in mlcourse("nbgrader", folder, cwd=course.root).stdout
    assert [(folder / name).read_text() for name in kept] == ["mine"] * 3
    assert "Run both cells" in notebook.read_text(encoding="utf-8")
    assert "seed" in settings
    assert (folder / ".mlcourse/linear_regression/course.toml").read_text() == settings
    config = json.loads((folder / "nbgrader_config.json").read_text())
    assert config["Autograde"].keys() == {"create_student", "exporter_class"}


def test_the_solutions_are_not_written_into_a_student_edition(course, tmp_path):
    write(tmp_path / "edition/course.toml", "")
    done = mlcourse("nbgrader", tmp_path / "edition", cwd=course.root)
    assert done.returncode == 2
    assert not (tmp_path / "edition/source").exists()
