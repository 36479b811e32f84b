"""Running the `>>>` examples of a topic's docstrings and lesson against its reference."""

import doctest
import importlib.util
import io
import math
import re
import sys
import warnings
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import numpy as np
import pytest

from autograder.common.messages import translated
from autograder.common.wording import worded
from autograder.course.topic import Topic

CODE_BLOCK = re.compile(r"^```pycon\n(.*?)^```", re.MULTILINE | re.DOTALL)
IMPORTED = re.compile(r"^>>> (?:from|import) (\w+)", re.MULTILINE)
NUMBER = re.compile(r"(?<![\w.])(-?\d+\.?\d*(?:e[-+]?\d+)?)")
# NumPy 2 prints np.float64(0.5) and np.True_ where NumPy 1 prints 0.5 and True.
NUMPY_SCALAR = re.compile(r"np\.\w+\(([^()]*)\)|np\.(True|False)_")
# A number that is shown with fewer decimals than this is taken to be exact, not rounded.
FEWEST_ROUNDED_DECIMALS = 3


def docstring_problems(topic: Topic, exercise: str) -> Iterator[str]:
    """A docstring's examples may use `np` and the topic's functions without importing them."""
    docstring = topic.stub_program.docstring(exercise)
    yield from _failures(
        docstring, translated("its docstring"), {**vars(topic.reference), "np": np}, line=0
    )


def lesson_problems(topic: Topic) -> Iterator[str]:
    """The lesson's `pycon` blocks run in order, as if typed at one prompt in the topic's folder."""
    names: dict[str, Any] = {}
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, topic.name, topic.reference)
        for block in CODE_BLOCK.finditer(topic.lesson):
            # The course does not install scikit-learn, which the lessons show for comparison.
            if all(map(_is_installed, IMPORTED.findall(block[1]))):
                line = topic.lesson.count("\n", 0, block.start(1))
                yield from _failures(block[1], "README.md", names, line)


def _is_installed(package: str) -> bool:
    return package in sys.modules or importlib.util.find_spec(package) is not None


def _failures(text: str, place: str, names: dict[str, Any], line: int) -> Iterator[str]:
    """Run the examples in `text`, keeping in `names` whatever they define."""
    try:
        test = doctest.DocTestParser().get_doctest(text, names, place, place, line)
    except ValueError as error:
        yield worded("An example is not laid out as Python prints it: {error}", error=error)
        return
    report = io.StringIO()
    runner = doctest.DocTestRunner(_RoundedNumbers(), verbose=False, optionflags=doctest.FAIL_FAST)
    with np.printoptions(), np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        runner.run(test, out=report.write, clear_globs=False)
    names.update(test.globs)
    if runner.failures:
        yield report.getvalue().strip("*\n")


class _RoundedNumbers(doctest.OutputChecker):
    """Accepts an output whose numbers are shown rounded, however it is spaced."""

    def check_output(self, want: str, got: str, optionflags: int) -> bool:
        (shown_text, shown_numbers), (text, numbers) = _split(want), _split(got)
        return shown_text == text and all(map(_rounds_to, numbers, shown_numbers))


def _split(output: str) -> tuple[list[str], list[str]]:
    """The text between the numbers, without its spaces, and the numbers."""
    parts = NUMBER.split(NUMPY_SCALAR.sub(lambda match: match[1] or match[2], output))
    return ["".join(text.split()) for text in parts[::2]], parts[1::2]


def _rounds_to(actual: str, shown: str) -> bool:
    """Whether `shown` is `actual` to its last decimal place. An integer must be exact."""
    if _is_integer(actual) or _is_integer(shown):
        return actual == shown
    last_place = min(int(Decimal(shown).as_tuple().exponent), -FEWEST_ROUNDED_DECIMALS)
    return math.isclose(float(actual), float(shown), abs_tol=0.501 * 10.0**last_place)


def _is_integer(number: str) -> bool:
    return number.removeprefix("-").isdecimal()
