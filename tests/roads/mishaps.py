"""Notebooks as students hand them in. Each mishap changes a notebook, and should cost nothing."""

import copy
import json
import re

from autograder.roads.nbgrader.notebook import source_notebook
from autograder.source.program import Program


def code(source):
    return {
        "cell_type": "code",
        "metadata": {},
        "source": source,
        "outputs": [],
        "execution_count": None,
    }


def answers(notebook):
    return [cell for cell in notebook["cells"] if cell.get("id", "").startswith("answer-")]


def filled_in(notebook, topic, text):
    """The notebook with the work of the Python file `text`, its helpers in a cell of their own."""
    notebook, program = copy.deepcopy(notebook), Program(text)
    for cell in answers(notebook):
        cell["source"] = program.text_of(cell["id"].removeprefix("answer-"))
    others = [block for block in program.blocks if not block.names & topic.exercises.keys()]
    helpers = "\n".join("\n".join(program.lines[block.start : block.end]) for block in others)
    notebook["cells"].insert(4, code(helpers) | {"id": "helpers"})
    return notebook


def notebook_of(topic, text):
    return filled_in(source_notebook(topic), topic, text)


def as_bytes(notebook):
    return json.dumps(notebook).encode()


def _inside_each_function(notebook, lines):
    for cell in answers(notebook):
        if "NotImplementedError" not in cell["source"]:
            head = re.match(r'.*?:\n(    """.*?"""\n)?', cell["source"], re.DOTALL)[0]
            body = "".join(f"    {line}\n" for line in lines)
            cell["source"] = head + body + cell["source"].removeprefix(head)


def none(notebook, topic):
    pass


def magics(notebook, topic):
    _inside_each_function(notebook, ["%time _ = 1", "!echo it's (", "_ = !ls", "display(1)"])
    for cell in answers(notebook):
        cell["source"] = "%%time\n%matplotlib inline\n" + cell["source"] + "\nnp.sum?"
    first = next(iter(topic.exercises))
    notebook["cells"] += [code("pip install numpy"), code(f"%%bash\ndef {first}():\n  return 0")]


def duplicated(notebook, topic):
    blank = [code(Program(topic.stub).text_of(name)) for name in topic.exercises]
    notebook["cells"] += [*copy.deepcopy(notebook["cells"]), *blank]


def pasted(notebook, topic):
    """From another topic, with a name in common, and from an old version of nbgrader."""
    foreign = code(f"def {next(iter(topic.exercises))}(a):\n    return a")
    role = {"schema_version": 3, "grade": False, "solution": True, "locked": False}
    foreign["metadata"] = {"mlcourse_topic": "other", "nbgrader": role | {"grade_id": "answer-x"}}
    old = code("assert False")
    old["metadata"] = {"nbgrader": {"schema_version": 2, "grade": True, "grade_id": "q1"}}
    notebook["cells"] += [foreign, old]


def deleted(notebook, topic):
    notebook["cells"] = [*answers(notebook), notebook["cells"][4]]


def reordered(notebook, topic):
    notebook["cells"].reverse()


def stripped(notebook, topic):
    for part in (notebook, *notebook["cells"]):
        part["metadata"] = {}
        part.pop("id", None)


def other_kernel(notebook, topic):
    notebook["metadata"]["kernelspec"] = {"name": "conda-env-ml-py", "display_name": "ml"}


def turned_to_text(notebook, topic):
    answers(notebook)[0]["cell_type"] = "markdown"


def scratch(notebook, topic):
    for cell in answers(notebook):
        place = notebook["cells"].index(cell)
        notebook["cells"][place : place + 1] = [code("'''"), cell, code("    print(oops)")]


def numpy_warning(notebook, topic):
    _inside_each_function(notebook, ["np.log(np.zeros(1))"])


def forged_outputs(notebook, topic):
    forged = {"output_type": "execute_result", "execution_count": 1, "metadata": {}}
    forged["data"] = {"text/plain": "1.0", "text/html": "<script>forged()</script>"}
    for cell in notebook["cells"]:
        if cell.get("id", "").startswith("test-"):
            cell |= {"source": "1.0", "outputs": [forged]}
            cell["metadata"]["nbgrader"]["points"] = 100
    page = {"cell_type": "markdown", "metadata": {}, "source": "<script>forged()</script>"}
    notebook["cells"].append(page)


MISHAPS = [
    none,
    magics,
    duplicated,
    pasted,
    deleted,
    reordered,
    stripped,
    other_kernel,
    turned_to_text,
    scratch,
    numpy_warning,
    forged_outputs,
]
