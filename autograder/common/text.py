"""Small helpers for showing text and numbers."""

import csv
import io
import re
import textwrap
from collections.abc import Iterable, Sequence
from functools import cache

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


def as_opening(words: str) -> str:
    """A check's own words, which open a sentence. A name such as `w` keeps its small letter."""
    return f"T{words[1:]}" if words.startswith("the ") else words


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def number(value: float | None) -> str:
    return "" if value is None else f"{round(value, 2) + 0.0:.10g}"


def listing(names: Sequence[str], most: int = 5) -> str:
    shown = ", ".join(names[:most])
    return f"{shown} and {len(names) - most} more" if len(names) > most else shown


@cache
def plain(title: str) -> str:
    """`Student ID`, `student_id` and `STUDENT-ID ` are one title."""
    return re.sub(r"[\W_]+", "", title).casefold()


def field(name: str, value: str, wrap: bool = True) -> str:
    """A labelled value, hanging beside its label. Arrays and code keep their own line breaks."""
    rows = harmless(value).rstrip().split("\n")
    if wrap:
        rows = [part for row in rows for part in textwrap.wrap(row, WIDTH - 13) or [""]]
    return f"  {name:<10} " + f"\n{'':13}".join(rows)
