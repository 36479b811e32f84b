"""A table as a spreadsheet saves it, with every cell as text."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.common.text import plain

ENCODINGS = ["ascii", "utf_8", "utf_16", "gb18030", "cp1252"]
MAX_BYTES = 20_000_000
HEADER_WITHIN = 30  # Rows from the top.
PLAIN_NUMBER = re.compile(r"\d+(,\d{1,2})?|\d*\.\d+")

Rows = dict[int, list[str]]  # By their number in a spreadsheet, from 1.


@dataclass(frozen=True)
class Sheet:
    """A table, from its header down."""

    name: str  # Of its file, for messages.
    header: list[str]
    header_row: int
    rows: Rows  # Those below the header that are not empty, each as long as it.
    tab: int | None = None  # In a workbook.

    def cell(self, row: int, column: int | None) -> str:
        return "" if column is None else self.rows[row][column].strip()

    def cells(self, column: int) -> list[str]:
        return [self.cell(row, column) for row in self.rows]

    def has(self, *titles: str) -> bool:
        return bool(self.columns(*titles))

    def column(self, *titles: str, whole_title: bool = False) -> int | None:
        return next(iter(self.columns(*titles, whole_title=whole_title)), None)

    def columns(self, *titles: str, whole_title: bool = False) -> list[int]:
        """Those that have one of the titles, in the order of the titles."""
        found = []
        for title in map(plain, titles):
            found += [at for at, own in enumerate(self._readings) if title == own[0]]
            if not whole_title:
                found += [at for at, own in enumerate(self._readings) if title in own[1:]]
        return found

    def with_subtitles(self, row: int) -> "Sheet":
        """The table with this row taken for a second line of the header."""
        header = [
            own.strip() or above for own, above in zip(self.rows[row], self.header, strict=True)
        ]
        return replace(self, header=header, rows={n: r for n, r in self.rows.items() if n != row})

    def column_of_marks(self, name: str) -> int | None:
        """Its title may add a maximum or a number, as in `exam (out of 60)` or `exam / 60`."""
        stems = [plain(re.sub(r"[(（\[/].*", "", title)) for title in self.header]
        found = self.columns(name, whole_title=True)
        found += [at for at, stem in enumerate(stems) if stem == plain(name) and at not in found]
        if len(found) > 1:
            raise CourseError(
                message(
                    "{name} has {count} columns called {title}.",
                    name=self.name,
                    count=len(found),
                    title=name,
                )
            )
        return next(iter(found), None)

    @cached_property
    def _readings(self) -> list[list[str]]:
        return [readings(title) for title in self.header]


def readings(title: str) -> list[str]:
    """The whole title, and then each part of one such as `学号/工号` or `Student ID (required)`."""
    # A number in brackets marks an assignment on Canvas, which may well be called `Group`.
    parts = re.split(r"[/／]", re.sub(r"[(（][^\d()（）]*[)）]", "", title))
    return list(dict.fromkeys(map(plain, [title, *parts])))


def titled(titles: Iterable[str]) -> Callable[[list[str]], bool]:
    """A test of whether a row has one of these titles, and so is the header."""
    keys = set(map(plain, titles))
    return lambda row: any(not keys.isdisjoint(readings(cell)) for cell in row)


def read_number(text: str) -> float | None:
    """A mark, with a decimal point or comma. 1,000 is none: it could be one or a thousand."""
    text = unicodedata.normalize("NFKC", text)
    return float(text.replace(",", ".")) if PLAIN_NUMBER.fullmatch(text) else None


def read_sheet(
    path: Path, name: str, is_header: Callable[[list[str]], bool], encoding: str | None
) -> Sheet | None:
    """None if no row near the top is a header. Anything but .xlsx is text, as Blackboard's .xls."""
    if path.stat().st_size > MAX_BYTES:
        limit = MAX_BYTES // 10**6
        raise CourseError(
            message("{name} is over the limit of {limit} MB.", name=name, limit=limit)
        )
    if path.suffix.lower() == ".xlsx":
        for tab, rows in enumerate(_tabs(path, name)):
            if top := _header_row(rows, is_header):
                return _sheet(rows, top, name, tab)
        return None
    text = _text(path, name, encoding)
    heads = {mark: _split(text, mark, name, HEADER_WITHIN) for mark in ",;\t"}
    tops = {mark: top for mark in heads if (top := _header_row(heads[mark], is_header))}
    if not tops:
        return None
    mark = max(tops, key=lambda mark: len(heads[mark][tops[mark]]))
    return _sheet(_split(text, mark, name), tops[mark], name)


def _text(path: Path, name: str, encoding: str | None) -> str:
    # --encoding may be meant for the names in a zip alone.
    encodings = ["utf_8", "utf_16", encoding] if encoding else ENCODINGS
    data = path.read_bytes()
    # `très` is valid GBK too, for a rare character. Real Chinese has some of GB 2312's common ones.
    if not encoding and data.decode("gb18030", "ignore").encode("gb2312", "ignore").isascii():
        encodings = [name for name in encodings if name != "gb18030"]
    match = from_bytes(data, cp_isolation=encodings, threshold=1).best()
    if match is None or "\0" in str(match):
        if encoding:
            raise CourseError(
                message(
                    "{name} is not {encoding} text. Save it as .xlsx or CSV.",
                    name=name,
                    encoding=encoding,
                )
            )
        raise CourseError(
            message("{name} is not readable text. Save it as .xlsx or CSV.", name=name)
        )
    return str(match).removeprefix("\ufeff")


def _split(text: str, delimiter: str, name: str, most: int | None = None) -> Rows:
    """With `most`, only a lenient look at the first rows."""
    rows: Rows = {}
    try:
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=not most):
            rows[len(rows) + 1] = row
            if len(rows) == most:
                break
    except csv.Error as error:
        if not most:
            number = len(rows) + 1
            raise CourseError(
                message(
                    "{name}, row {number}: check its quotes ({error}).",
                    name=name,
                    number=number,
                    error=error,
                )
            ) from None
    return rows


def open_workbook(path: Path, name: str, values_only: bool) -> Any:
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):
            return openpyxl.load_workbook(path, data_only=values_only)
    except Exception as error:
        raise CourseError(
            message("{name} is not a sound .xlsx file: {error}", name=name, error=error)
        ) from None


def _tabs(path: Path, name: str) -> list[Rows]:
    return [
        {number: [*map(_shown, row)] for number, row in enumerate(tab.iter_rows(), 1)}
        for tab in open_workbook(path, name, values_only=True).worksheets
    ]


def _shown(cell: Any) -> str:
    """A number shown as 00123 keeps its zeros, and one shown as 90% is not taken for 0.9."""
    if isinstance(cell.value, int | float) and "%" in re.sub(r'".*?"|\\.', "", cell.number_format):
        return f"{100 * cell.value:.10g}%"
    if isinstance(cell.value, int | float) and cell.value % 1 == 0:
        width = len(cell.number_format) if set(cell.number_format) == {"0"} else 0
        return str(int(cell.value)).zfill(width)
    return "" if cell.value is None else str(cell.value)


def _header_row(rows: Rows, is_header: Callable[[list[str]], bool]) -> int | None:
    """Prefers a row of several cells, since a heading above the table may say `Student` too."""
    found = [number for number in rows if number <= HEADER_WITHIN and is_header(rows[number])]
    wide = [number for number in found if len(rows[number]) - rows[number].count("") > 1]
    return next(iter(wide or found), None)


def _sheet(rows: Rows, top: int, name: str, tab: int | None = None) -> Sheet:
    """Leaves out empty rows and columns, and the header where it is repeated for printing."""
    header = rows[top]
    filled = {number: row for number, row in rows.items() if "".join(row).strip()}
    below = {number: row for number, row in filled.items() if number > top and row != header}
    used = [at for row in (header, *below.values()) for at, cell in enumerate(row) if cell.strip()]
    width = max(used) + 1
    for number, row in below.items():
        if "".join(row[len(header) :]).strip():
            raise CourseError(
                message(
                    "{name}, row {number}: it has more cells than the header.",
                    name=name,
                    number=number,
                )
            )
    padded = {number: (row + [""] * width)[:width] for number, row in below.items()}
    return Sheet(name, header[:width], top, padded, tab)
