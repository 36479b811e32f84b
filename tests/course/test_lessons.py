"""What each of this course's own lessons holds. `verify` runs their code."""

import ast
import doctest
import re

import pytest
from oracles import COURSE, ROOT

from autograder.authoring.verify.examples import CODE_BLOCK
from autograder.common.files import run_module
from autograder.lab import LabFigure

CODE = re.compile(r"^```.*?^```|`[^`\n]+`", re.MULTILINE | re.DOTALL)
MATHS = re.compile(r"\$\$.+?\$\$|\$[^$]+\$", re.DOTALL)
# GitHub reads these as Markdown, or refuses them, before it draws the formula.
BROKEN_ON_GITHUB = re.compile(r"(?<!\\)\\[,;:!{}|%#_]|\*|\\operatorname|<[a-zA-Z]")


@pytest.fixture(params=COURSE.topics, ids=lambda topic: topic.name)
def topic(request):
    return request.param


def figures_of(path):
    return [item.draw for item in vars(run_module(path)).values() if isinstance(item, LabFigure)]


def example_code(topic):
    docstrings = map(topic.stub_program.docstring, topic.exercises)
    texts = [*CODE_BLOCK.findall(topic.lesson), *docstrings]
    return [e.source for text in texts for e in doctest.DocTestParser().get_examples(text)]


def test_each_exercise_follows_a_section_that_prepares_it(topic):
    lists = re.findall(r"^\*\*Exercises?:\*\*(.+?)\n\n", topic.lesson, re.MULTILINE | re.DOTALL)
    assert set(re.findall(r"`(\w+)`", " ".join(lists))) == set(topic.exercises)


def test_each_docstring_has_an_example(topic):
    assert not [n for n in topic.exercises if ">>> " not in topic.stub_program.docstring(n)]


def test_the_lesson_shows_exactly_the_figures_that_its_code_draws(topic):
    drawn = {f"{draw.__name__}.png" for draw in figures_of(topic.secret / "figures.py")}
    assert len(drawn) >= 2
    assert set(re.findall(r"!\[[^\]]+\]\(figures/(\S+)\)", topic.lesson)) == drawn
    assert {path.name for path in topic.folder.glob("figures/*.png")} == drawn


def test_the_lesson_has_questions_and_key_terms(topic):
    assert topic.lesson.count("<details><summary>Answer</summary>\n\n") >= 4
    assert "\n## Key terms\n" in topic.lesson


def test_all_of_the_lessons_python_is_in_blocks_that_verify_runs(topic):
    assert set(re.findall(r"^```(\w+)", topic.lesson, re.MULTILINE)) <= {"pycon", "text", "sh"}


def test_links_lead_somewhere(topic):
    links = re.findall(r"\]\((?!https?:)([^)#\s]+)", CODE.sub("", topic.lesson))
    assert not [link for link in links if not (topic.folder / link).exists()]


def test_formulas_show_on_github(topic):
    formulas = MATHS.findall(CODE.sub("", topic.lesson))
    assert not [formula for formula in formulas if BROKEN_ON_GITHUB.search(formula)]


def test_no_example_holds_a_line_of_the_solution(topic):
    shown = "\n".join(ast.unparse(ast.parse(code)) for code in example_code(topic))
    steps = [
        ast.unparse(node.value)
        for node in ast.walk(ast.parse(topic.solution))
        if isinstance(node, ast.Return | ast.Assign | ast.AugAssign) and node.value
    ]
    assert not [step for step in steps if len(step) > 30 and step in shown]


def test_the_lab_asks_for_a_prediction_or_a_change(topic):
    captions = [draw.__doc__ for draw in figures_of(topic.folder / "lab.py")]
    assert any("Predict:" in caption or "Try:" in caption for caption in captions)


def test_the_figures_are_small_enough_to_hand_out():
    files = [*ROOT.glob("assignments/*/figures/**/*.png"), *ROOT.glob("docs/figures/*.png")]
    assert sum(path.stat().st_size for path in files) < 10_000_000
