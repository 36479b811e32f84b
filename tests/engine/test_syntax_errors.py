"""A syntax error is shown with its line, and costs only what it breaks."""

import ast
import textwrap

import pytest
from support import solved

from autograder.source import blocks
from autograder.source.program import Program

MARK = "MARK"
RIGHT = solved("add_intercept", "project", ridge=MARK)


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


@pytest.mark.parametrize(
    ("body", "culprit", "words"),
    [
        ("<<<<<<< HEAD\n    return y\n=======\n    return X\n>>>>>>> b", "<<<<", "merge conflict"),
        ("    a = 1\n<<<<<<< a\n    a = 2\n=======\n>>>>>>> b\n    return a", "<<<<", "conflict"),
        ("    a = 1\n=======\n    return a", "====", "merge conflict"),
        ("return lam", "return lam", "outside function"),
        ("a = 1\n    return lam", "return lam", "unexpected indent"),
        ("    a = 1\nthen the answer\n    return a", "then the answer", "invalid syntax"),
    ],
)
def test_a_broken_line_at_the_margin_belongs_to_its_function(grade, body, culprit, words):
    text = RIGHT.replace(f"    {MARK}", body)
    results = grade(text)
    failure = results["ridge"].failed_checks[0].failure
    assert (failure.line, words in str(failure.problem)) == (line_of(text, culprit), True)
    assert results["project"].status == results["add_intercept"].status == "passed"


@pytest.mark.parametrize(
    "line", [" import numpy as np", "\timport numpy as np", "import numpy as np,", "np = import x"]
)
def test_a_broken_import_is_blamed_for_the_missing_name(grade, line):
    text = RIGHT.replace("import numpy as np", line)
    failure = grade(text)["project"].failed_checks[0].failure
    assert failure.is_syntax_error
    assert failure.line == line_of(text, line)


def test_a_misspelt_def_explains_the_missing_function(grade):
    text = RIGHT.replace("def ridge", "deff ridge")
    result = grade(text)["ridge"]
    assert result.status == "missing"
    assert f"Line {line_of(text, 'deff')} has a syntax error" in str(result.note)


@pytest.mark.parametrize(
    "scratch", ["for i in range(3)\n    print(i)", "deff f(x):\n    return x", "print(1,\n    2"]
)
def test_broken_scratch_code_is_no_part_of_the_function_above(grade, scratch):
    text = solved(add_intercept="if True:\n    return np.insert(X, 0, 1, axis=1)")
    text = text.replace("def predict(", f"{scratch}\n\ndef predict(")
    assert grade(text)["add_intercept"].status == "passed"


def nested_finally(depth):
    """Compiling this writes the innermost line out 12 ** depth times."""
    code = "pass"
    for _ in range(depth):
        jumps = "    if X is None: break\n" * 10
        code = f"for _ in []:\n  try:\n{jumps}  finally:\n{textwrap.indent(code, '    ')}"
    return code


@pytest.mark.parametrize("code", [nested_finally(2), "x = " + "+".join(["'a' * 4096"] * 200)])
def test_code_that_grows_as_it_is_compiled_is_left_to_a_worker(monkeypatch, code):
    compiled = []

    def noting(source, *arguments, **options):
        compiled.append(type(source))
        return compile(source, *arguments, **options)

    monkeypatch.setattr(blocks, "compile", noting, raising=False)
    assert not Program(f"{code}\ny = 1").syntax_errors
    assert compiled == [str, ast.Module]  # The file is parsed, and only `y = 1` is compiled.


@pytest.mark.parametrize(
    "top",
    [
        "a = 'é'; ONE = [1,\n  2][0]; b = 1 / 0",
        "a = 1; \\\n  ONE = 1",
        "a = (1,\n2); import pandas, math; ONE = math.e ** 0  # A comment.",
        "\fONE = 1",
        "\fif True:\n    ONE = 1",
        "@(\n  lambda function: 1\n)\ndef ONE(): pass",
        "ONE = 1\nif a: pass\n" + "elif a: pass\n" * 1100,
    ],
    ids=range(7),
)
def test_a_statement_runs_however_it_is_laid_out(grade, top):
    body = "return np.column_stack([np.full(len(X), ONE), X])"
    assert grade(f"{solved(add_intercept=body)}\n{top}\n")["add_intercept"].status == "passed"
