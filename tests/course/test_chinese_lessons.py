"""A Chinese lesson has the English one's code, formulas and figures, and renders as it should."""

import re
from collections import Counter

import pytest
from markdown_it import MarkdownIt
from matplotlib.ft2font import FT2Font
from support import COURSE

from autograder.common.catalogue import FIGURE
from autograder.common.wrapping import CHINESE
from autograder.course.course import FIRST_OWN_NUMBER
from autograder.lab.lettering import CHINESE_FONT

CODE_BLOCK = re.compile(r"^```pycon\n(.*?)^```", re.MULTILINE | re.DOTALL)
CODE = re.compile(r"^```.*?^```|`[^`]+`", re.MULTILINE | re.DOTALL)
MATHS = re.compile(r"\$\$.+?\$\$|(?<!\\)\$[^$]+\$", re.DOTALL)
OURS = [topic for topic in COURSE.topics if int(topic.number) < FIRST_OWN_NUMBER]

pytestmark = pytest.mark.parametrize("topic", OURS, ids=lambda topic: topic.name)


def chinese(topic):
    return (topic.folder / "README.zh.md").read_text("utf-8")


def examples(lesson):
    return [re.sub(r" *# .*", "", block) for block in CODE_BLOCK.findall(lesson)]


def formulas(lesson):
    """Words in a formula may be translated, and its closing punctuation left out."""
    found = (formula.strip("$") for formula in MATHS.findall(CODE.sub("", lesson)))
    return {re.sub(r"\\text\{[^}]*\}|\s", "", formula).rstrip(".,") for formula in found}


def test_the_examples_are_the_same(topic):
    assert examples(chinese(topic)) == examples(topic.lesson)


def test_no_formula_is_lost(topic):
    assert formulas(topic.lesson) - formulas(chinese(topic)) == set()


def test_no_section_or_question_is_lost(topic):
    def parts(lesson):
        return Counter(re.findall(r"^#+ |<details>", CODE.sub("", lesson), re.MULTILINE))

    assert parts(chinese(topic)) == parts(topic.lesson)


def test_it_shows_the_chinese_figures(topic):
    shown = re.findall(r"\]\(figures/zh/(\S+?)\)", chinese(topic))
    assert shown == re.findall(r"\]\(figures/(\S+?)\)", topic.lesson)
    assert {path.name for path in topic.folder.glob("figures/zh/*")} == set(shown)


def test_links_lead_to_chinese_pages(topic):
    for link in re.findall(r"\]\((?!https?:)([^)#\s]+)", CODE.sub("", chinese(topic))):
        target = topic.folder / link
        assert target.exists()
        assert link == "README.md" or not target.with_suffix(".zh.md").exists(), link


def test_bold_text_renders(topic):
    """Markdown leaves the stars standing between Chinese punctuation and a character."""
    page = MarkdownIt().render(MATHS.sub("x", CODE.sub("x", chinese(topic))))
    assert re.findall(r".{0,20}\*\*.{0,20}", page) == []


def test_a_formula_follows_a_space(topic):
    """GitHub takes a dollar sign that touches Chinese text for plain text."""
    text = CODE.sub("x", chinese(topic))
    for formula in MATHS.finditer(text):
        assert not CHINESE.match(text[formula.start() - 1]), formula[0]
        assert not text[formula.end()].isalpha(), formula[0]


def test_the_font_has_each_character_of_the_figures(topic):
    letters = CHINESE.findall("".join(topic.catalogue("zh", FIGURE).entries.values()))
    assert set(map(ord, letters)) <= FT2Font(str(CHINESE_FONT)).get_charmap().keys()
