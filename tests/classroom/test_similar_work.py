"""Copies are listed however they are disguised, and honest work is not."""

import ast
import re
import shutil

import pytest
from classroom.kit import FILE, FULL, SETTINGS, folder, marks, table
from oracles import COURSE
from support import copy_course, solved, write

from autograder.classroom.similarity.authors import Author
from autograder.classroom.similarity.comparing import Comparison
from autograder.classroom.similarity.evidence import Evidence, Likeness
from autograder.classroom.similarity.reading import AnswerReader
from autograder.classroom.similarity.search import Suspect, suspects
from autograder.variants.catalogue import Catalogue, Code

TREES = COURSE.topic("decision_trees")
# Right answers to hw1 that nobody else would think of.
ODD_INTERCEPT = """\
design = np.zeros((X.shape[0], X.shape[1] + 1), dtype=np.float64, order="F")
for row, column in np.ndindex(X.shape[0], X.shape[1] + 1):
    design[row, column] = float(X[row][column - 1]) if column >= 1 else np.cos(0 * row)
    design[row, column] += np.subtract(X.shape[1], len(X[row].tolist()))
return np.ascontiguousarray(design[::-1][::-1]).reshape(len(design), -1)"""
ODD_PREDICT = """\
totals = np.full(shape=(len(X.tolist()),), fill_value=float(w.tolist()[0]))
for place, weight in reversed(list(enumerate(w.tolist()[1:]))):
    totals = np.add(totals, np.multiply(X.transpose()[place].astype(float), weight))
    totals = np.where(np.isreal(totals), totals, np.zeros_like(totals) - 1)
return np.fromiter((float(total) for total in totals.flat), dtype=float, count=totals.size)"""
ODD = solved(add_intercept=ODD_INTERCEPT, predict=ODD_PREDICT)


def disguised(source):
    """Other names, no comments or docstrings, another layout and order, and some padding."""
    tree = ast.parse(source)
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    for function in functions:
        code = function.body[1:] if ast.get_docstring(function) else function.body
        function.body = ast.parse("spare = len(str(1))\nprint('here', 1 + 1)").body + code
    tree.body = [node for node in tree.body if node not in functions] + functions[::-1]
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    old = {node.id for node in names if isinstance(node.ctx, ast.Store)} | {"np"}
    old |= {function.name for function in functions if function.name.startswith("_")}
    pattern = rf"(?<![.'\w])({'|'.join(old)})\b(?!['=])"
    return re.sub(pattern, r"my_\1", ast.unparse(tree))


@pytest.fixture(scope="module")
def own_work():
    """Decision trees, answered with alternatives that call on nothing of the reference."""
    catalogue, code = Catalogue(TREES), Code()
    for name in TREES.exercises:
        changes = map(catalogue.changes, catalogue.alternatives(name))
        code |= next((own for own in changes if not any("_right_" in key for key in own)), {})
    return "\n\n".join(["import numpy as np", *code.values()])


@pytest.fixture(scope="module")
def listed():
    comparison = Comparison(AnswerReader(COURSE, {TREES.name: list(TREES.exercises)}), [TREES.name])

    def run(**files):
        authors = [comparison.read(Author(name), {TREES.name: own}) for name, own in files.items()]
        found = suspects(authors, comparison.reference)
        return {(own.author.name, own.other.name or "reference") for own in found}

    return run


def test_a_disguise_does_not_hide_a_copy(listed, own_work):
    assert listed(a=own_work, b=disguised(own_work), c=TREES.stub, d=TREES.stub) == {("a", "b")}


@pytest.mark.parametrize("count", [1, 3, 10])
def test_copies_of_the_reference_are_listed_with_it_and_not_with_each_other(
    listed, own_work, count
):
    copies = {f"copy{number}": disguised(TREES.solution) for number in range(count)}
    assert listed(honest=own_work, **copies) == {(name, "reference") for name in copies}


def test_a_ring_of_five_does_not_make_its_code_common(listed, own_work):
    assert len(listed(**dict.fromkeys("abcde", own_work), f=TREES.stub)) == 10


def test_what_a_large_part_of_the_class_writes_alike_is_common(listed, own_work):
    assert not listed(**{f"s{number}": own_work for number in range(14)})


def test_code_that_cannot_be_read_is_left_out_and_the_rest_is_compared(listed, own_work):
    deep = f"\ndef gini(y):\n    return {' + '.join(['y'] * 600)}\n\ndef entropy(y:\n"
    assert listed(a=own_work, b=own_work + deep, c="(\n=\n" * 500) == {("a", "b")}


def rows(out):
    header, *found = table(out / "similar.csv")
    assert header == ["student", "other", "exercises", "evidence"]
    return {(student, other): rest for student, other, *rest in found}


def hand_in(path, **files):
    return folder(path, {f"{student}/{FILE}": text for student, text in files.items()})


def test_a_copy_is_evidence_for_staff_and_changes_nothing_else(grade, tmp_path, out):
    done = grade(hand_in(tmp_path / "in", a=ODD, b=disguised(ODD), c=FULL, d=FULL))
    assert done.returncode == 0
    assert set(marks(out).values()) == {"10"}
    assert list(rows(out)) == [("a", "b")]  # The reference's one-liners are anybody's.
    exercises, evidence = rows(out)["a", "b"]
    assert exercises == "linear_regression.add_intercept linear_regression.predict"
    assert "evidence to read" in evidence
    assert "similar.csv" in done.stdout
    marked = re.findall(r"<mark.*?>(.*?)</mark>", (out / "report.html").read_text("utf-8"))
    assert {"design", "my_design"} <= {line.split()[0] for line in marked}
    pages = {name: (out / f"feedback/{name}.html").read_text("utf-8") for name in "ac"}
    assert pages["a"] == pages["c"].replace(": c<", ": a<").replace("for c<", "for a<")


@pytest.mark.parametrize("shown_in", ["lesson", "hint"])
def test_code_that_the_course_shows_counts_for_nothing(grade, tmp_path, out, shown_in):
    course = copy_course(tmp_path / "course", settings=SETTINGS)
    place, code = course.topics[0].folder, f"{ODD_INTERCEPT}\n{ODD_PREDICT}"
    if shown_in == "lesson":
        write(place / "README.md", f"```python\n{code}\n```\n")
    else:
        settings = (place / "topic.toml").read_text("utf-8")
        hint = f"hints = ['''\n```\n{code}\n```''',"
        write(place / "topic.toml", settings.replace("hints = [", hint, 1))
    grade(hand_in(tmp_path / "in", a=ODD, b=ODD), course=course)
    assert not rows(out)


def test_the_same_rare_wrong_output_adds_to_the_evidence(grade, tmp_path, out):
    wrong = ODD.replace("float(total) for", "float(total) * 1.2345678 + 0.7654321 for")
    grade(hand_in(tmp_path / "in", a=wrong, b=disguised(wrong), c=FULL))
    assert "the same wrong output" in rows(out)["a", "b"][1]


def test_members_of_one_group_are_not_copies_of_each_other(grade, command, tmp_path, out):
    grade(hand_in(tmp_path / "in", a=ODD, b=ODD, c=ODD))
    assert len(rows(out)) == 3
    roster = write(tmp_path / "roster.csv", "id,Group\na,Red\nb,Red\nc,Blue\n")
    command("report", "--roster", roster)
    assert set(rows(out)) == {("a", "c"), ("b", "c")}
    command("settle", "c", "--nobody")
    assert not rows(out)


def test_an_earlier_term_is_remembered_and_only_read(grade, tmp_path, out):
    grade(hand_in(tmp_path / "then", old=ODD, older=ODD))
    earlier = shutil.move(out, tmp_path / "spring")
    (earlier / ".lock").unlink(missing_ok=True)
    before = {path: path.stat().st_mtime_ns for path in earlier.rglob("*")}
    grade(hand_in(tmp_path / "now", a=FULL), "--earlier", earlier)
    assert not rows(out)
    grade(hand_in(tmp_path / "now", old=disguised(ODD)))
    term = f"{tmp_path.name}/spring"
    assert set(rows(out)) == {("old", f"old in {term}"), ("old", f"older in {term}")}
    assert "their own earlier work" in rows(out)["old", f"old in {term}"][1]
    assert {path: path.stat().st_mtime_ns for path in earlier.rglob("*")} == before

    shutil.rmtree(earlier)
    done = grade(tmp_path / "now")
    assert done.returncode == 0
    assert f"Not compared with {earlier}" in done.stdout


@pytest.mark.parametrize(("name", "why"), [("in", "holds no graded code"), ("marks", "--out")])
def test_a_wrong_earlier_folder_is_refused_before_grading(grade, tmp_path, out, name, why):
    done = grade(hand_in(tmp_path / "in", a=FULL), "--earlier", name)
    assert done.returncode != 0
    assert why in done.stderr
    assert not (out / "results").exists()


def test_students_text_stays_text(grade, tmp_path, out):
    code = ODD.replace("count=totals.size)", "count=totals.size)  # </pre><script>\u202e")
    grade(hand_in(tmp_path / "in", **{"=1+1": code, "@a&b": code}))
    assert list(rows(out)) == [("'=1+1", "'@a&b")]
    page = (out / "report.html").read_text("utf-8")
    assert "&lt;/pre&gt;&lt;script&gt;\\u202e" in page
    assert "<script" not in page


def test_the_likest_of_many_topics_counts_for_less_than_the_only_one():
    evidence = {"a": Evidence([Likeness("a", "f", frozenset(), 0, False, 20.5)], 1, ring=0)}
    pair = Author("student-01"), Author("student-02")
    assert [Suspect(*pair, evidence, topics).bits for topics in (1, 16)] == [20, 16]
