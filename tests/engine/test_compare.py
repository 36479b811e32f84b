import numpy as np
import pytest

from autograder.checks import as_array, as_integers, as_parts, expect
from autograder.checks.display import show
from autograder.common.messages import message


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        (np.array(0.5), 0.5),
        (-0.0, 0),
        (1e-17, 0),
        ([1, 2], np.array([1.0, 2.0])),
        (np.array([1, 2]), (1, 2)),
        (np.array([1 + 1e-17j]), [1]),
        (np.array([1, 2], dtype=object), [1, 2]),
        (1, True),
        (np.inf, np.inf),
        ([], np.zeros((0, 2))),
        ([2, 1], {1, 2}),
        ({"a": [1.0]}, {"a": np.array([1])}),
        (np.array(["a", "b"]), ["a", "b"]),
        ([[1], [2, 3]], [np.array([1]), np.array([2, 3])]),
        (2**200, 2**200),
    ],
)
def test_other_forms_of_a_right_answer_agree(actual, expected):
    expect(actual, expected)


@pytest.mark.parametrize(
    ("actual", "expected", "problem"),
    [
        (None, 1.0, "is None, not a number"),
        ("1", 1, "is a string"),
        (np.ones((3, 1)), np.ones(3), "shape (3, 1), not (3,)"),
        (1.0, np.ones(3), "is a single number"),
        ([5, np.nan], [1, 2], "at [1] is nan"),
        (1.0, np.inf, "is 1, not inf"),
        (1e-8, 0.0, "is 1e-08, not 0"),
        (1.000002, 1.0, "is 1.000002, not 1"),
        (10**9 + 1, 10**9, "is 1000000001"),
        (float(3**100), 3**100, "not exactly"),
        (10**400, 1.0, "a number"),
        (1 + 1j, 1, "a complex"),
        ((1,), (1, 2), "has 1 items, not 2"),
        ((1, [2, 4]), (1, [2, 3]), "result[1] at [1] is 4, not 3"),
        ({"a": 1, "b": 2}, {"a": 1}, "has the keys"),
        ([1, 1, 2], {1, 2}, "twice"),
        ([], [[]], "shape (0,), not (1, 0)"),
        (0, None, "not None"),
    ],
)
def test_the_first_real_difference_is_named(actual, expected, problem):
    with pytest.raises(AssertionError) as failure:
        expect(actual, expected)
    assert problem in str(failure.value.problem)


@pytest.mark.parametrize(
    "convert",
    [
        lambda: as_array([1, np.nan]),
        lambda: as_array([[1, 2]], (None,)),
        lambda: as_integers([0.5]),
        lambda: as_integers([-1], below=3),
        lambda: as_parts("ab", 2),
    ],
)
def test_unusable_results_are_refused(convert):
    with pytest.raises(AssertionError, match="The result"):
        convert()


def test_a_problem_holds_its_values_apart_from_its_words():
    with pytest.raises(AssertionError) as failure:
        expect([1, 2, 3], (1, 2), what="the path")
    sentence = "{what} has {n} items, not {wanted}."
    assert failure.value.problem == message(sentence, what=message("The path"), n=3, wanted=2)


def test_braces_in_a_value_are_shown_as_they_are():
    with pytest.raises(AssertionError) as failure:
        expect("{wanted}", "a", what="w")
    assert str(failure.value.problem) == "w is '{wanted}', not 'a'."


def test_a_numpy_float_is_not_taken_for_a_large_integer_next_to_it():
    with pytest.raises(AssertionError):
        expect(np.array([2.0**60]), (2**60 + 1,))


def test_a_set_is_shown_in_the_same_order_on_every_run():
    assert show(set("gfedcba")) == "{'a', 'b', 'c', 'd', 'e', 'f', 'g'}"
