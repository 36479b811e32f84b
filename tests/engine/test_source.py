import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import TOPIC

from autograder.source.program import Program
from autograder.source.text import Unreadable

LINES = TOPIC.solution.split("\n")


@given(st.sampled_from(list(TOPIC.exercises)), st.text("([{'\":=\\ x\t", min_size=1, max_size=5))
def test_junk_in_one_function_leaves_the_others_whole(name, junk):
    whole = Program(TOPIC.solution)
    at = whole.definitions[name].end
    damaged = Program("\n".join([*LINES[:at], f"    x = {junk}", *LINES[at:]]))
    for other in TOPIC.exercises.keys() - {name}:
        assert damaged.text_of(other) == whole.text_of(other)


def test_commented_out_code_stays_out_despite_an_error_elsewhere():
    program = Program('def f():\n    return 1\n"""\ndef f():\n    return 2\n"""\nx = (\n')
    assert program.text_of("f") == "def f():\n    return 1"


def test_code_nested_too_deeply_is_one_syntax_error():
    program = Program(f"def f():\n    return {'-' * 100_000}1\ndef g():\n    return 1")
    assert program.definitions["f"].error
    assert not program.definitions["g"].error


def test_prose_is_unreadable():
    with pytest.raises(Unreadable, match="not Python"):
        Program("Dear teacher, here is my work.\n" * 500)
