"""Chinese is wrapped and joined as it should be, and never gets into what is stored."""

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from autograder.checks.call_text import call_text
from autograder.checks.compare import THE_RESULT, wrong_type, wrong_value
from autograder.common.errors import CourseError
from autograder.common.ladder import Ladder, Rung
from autograder.common.messages import all_of, in_language, message
from autograder.common.shown_code import translated_code
from autograder.common.text import WIDTH, field, listing
from autograder.common.wrapping import CLOSING, OPENING, wrapped
from autograder.course.topic import Topic
from autograder.lab.runner import as_png
from autograder.sandbox.workers import too_slow

WORDS = ["形状", "是", "不对，", "结果。", "（见上）", "“档位”", " `np.exp(x)` ", " 3.5 "]


@given(st.lists(st.sampled_from(WORDS), max_size=80), st.integers(14, 70))
def test_wrapping_keeps_every_word_and_its_punctuation(words, width):
    text = " ".join(("先" + "".join(words)).split())
    rest = text
    for line in wrapped(text, width):
        assert cell_len(line) <= width
        assert line[0] not in CLOSING
        assert line[-1] not in OPENING
        assert line.count("`") % 2 == 0
        assert rest.startswith(line)
        rest = rest.removeprefix(line).removeprefix(" ")
    assert not rest


def test_a_value_hangs_beside_a_chinese_label():
    first, *rest = field("期望结果", "很长" * 40 + "x" * 100).split("\n")
    assert cell_len(first.partition("很")[0]) == 13
    assert all(line.startswith(" " * 13) and cell_len(line) <= WIDTH for line in rest)


def test_a_space_stands_beside_a_number_but_not_beside_chinese():
    with in_language("zh"):
        assert str(wrong_value(THE_RESULT, 1, 2)) == "结果是 1，但应为 2。"
        assert str(wrong_type(THE_RESULT, "a", message("a set"))) == "结果是字符串，但应为集合。"


def test_a_call_is_translated_only_when_it_is_shown():
    call = call_text("f", {"X": np.zeros((40, 40)), "g": np.exp, "rows": [0.1] * 900}, "4.f")
    with in_language("zh"):
        shown = translated_code(call)
    assert "X=<形状为 (40, 40) 的数组>" in shown
    assert "rows=<含 900 项的 list>" in shown
    assert "# X 太大，无法显示。g 是一个函数。rows 太大，无法显示。\n" in shown
    assert shown.endswith("\n# mlcourse debug 4.f --out call.py")


@pytest.mark.parametrize(
    "make",
    [
        lambda: call_text("f", {"X": np.zeros((40, 40))}, "4.f"),
        lambda: message("{text}", text=too_slow(5)),
        lambda: message("{text}", text=CourseError(message("a number"))),
        lambda: [all_of(["a", "b"]), listing(list("abcdefg"))],
        lambda: Ladder("error", False, (Rung("a number", 1, 1),)).place(0, True).sentences(),
    ],
)
def test_what_is_stored_is_the_same_in_any_language(make):
    with in_language("zh"):
        stored = msgspec.json.encode(make())
    assert stored == msgspec.json.encode(make())


def test_a_lesson_in_chinese_alone_takes_time_to_read(tmp_path):
    (tmp_path / "README.md").write_text("线性回归。" * 1000, encoding="utf-8")
    assert Topic(tmp_path, None).reading_minutes == 50


@pytest.mark.parametrize(
    ("ending", "style"),
    [("", {}), (" $x^2$", {}), ("", {"weight": "bold"}), ("", {"family": "monospace"})],
)
def test_a_figure_shows_chinese_and_not_empty_boxes(ending, style, caplog):
    def drawn(words):
        return as_png(lambda canvas: canvas.text(0, 0, words + ending, **style))

    assert drawn("误差") != drawn("损失")  # Two empty boxes would look the same each time.
    assert caplog.text == ""
