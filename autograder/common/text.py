"""Small helpers for showing text and numbers."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from functools import cache

from autograder.common.messages import Message, message
from autograder.common.wrapping import padded, wrapped

WIDTH = 78
# Control characters could move a terminal's cursor, and the others reorder what it shows.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Moodle's `-` and a negative mark are no formulas, and must reach a platform as they are.
NUMBER_OR_DASH = re.compile(r"[+-][0-9]*[.,]?[0-9]+%?|-+")


def harmless(text: str) -> str:
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def without_formula(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula, unless a quote comes first."""
    text = cell.strip()
    is_formula = text.startswith(("=", "+", "-", "@")) and not NUMBER_OR_DASH.fullmatch(text)
    return f"'{cell}" if is_formula else cell


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def number(value: float | None) -> str:
    return "" if value is None else f"{round(value, 2) + 0.0:.10g}"


def listing(names: Sequence[str], most: int = 5) -> Message | str:
    """The first names, and how many more there are. Either kind can be a value of a message."""
    shown = ", ".join(names[:most])
    if len(names) <= most:
        return shown
    return message("{names} and {count} more", names=shown, count=len(names) - most)


@cache
def plain(title: str) -> str:
    """`Student ID`, `student_id` and `STUDENT-ID ` are one title."""
    return re.sub(r"[\W_]+", "", title).casefold()


def field(name: str, value: str, wrap: bool = True) -> str:
    """A labelled value, hanging beside its label. Arrays and code keep their own line breaks."""
    rows = harmless(value).rstrip().split("\n")
    if wrap:
        rows = [part for row in rows for part in wrapped(row, WIDTH - 13) or [""]]
    return f"  {padded(name, 10)} " + f"\n{'':13}".join(rows)
