"""The course's data sets: CSV files and NumPy archives, read offline."""

import csv
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from autograder.common.errors import CourseError
from autograder.common.messages import message

ARCHIVE = ".npz"  # Holds one array for each column. It suits images and long tables.
SUFFIXES = (".csv", ARCHIVE)


@dataclass(frozen=True)
class Table:
    """Named columns of floats or strings. A missing value is NaN or the empty string.

    An archive's columns keep their own types and shapes, so each row of one may be an image.
    """

    columns: dict[str, NDArray[Any]]

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self.columns[name].copy()

    def matrix(self, *names: str) -> NDArray[np.float64]:
        """The named columns side by side; by default every numeric column."""
        numeric = [name for name, column in self.columns.items() if column.dtype.kind == "f"]
        return np.column_stack([self.columns[name] for name in names or numeric])

    def labels(self, name: str) -> tuple[NDArray[np.intp], list[str]]:
        """A column as class numbers from 0, and the name of each class."""
        classes, numbers = np.unique(self.columns[name], return_inverse=True)
        return numbers, [str(label) for label in classes]

    def complete(self) -> "Table":
        """Only the rows in which nothing is missing."""
        gaps = [np.isnan(c) if c.dtype.kind == "f" else c == "" for c in self.columns.values()]
        keep = ~np.column_stack([gap.reshape(len(gap), -1) for gap in gaps]).any(axis=1)
        return Table({name: column[keep] for name, column in self.columns.items()})


@dataclass(frozen=True)
class Datasets:
    """What checks and labs get as `data`: `data("penguins")` is that table."""

    folder: Path

    def __call__(self, name: str) -> Table:
        for suffix in SUFFIXES:
            if (path := self.folder / f"{name}{suffix}").is_file():
                return _read_table(path)
        raise CourseError(
            message("There is no data set {name} in {folder}.", name=repr(name), folder=self.folder)
        )


def is_named_in(files: dict[str, bytes], dataset: Path) -> bool:
    """Whether a Python file among these has the data set's name in quotes, and so may read it."""
    quoted = re.compile(rb"""["']%b["']""" % re.escape(dataset.stem.encode()))
    return any(quoted.search(data) for name, data in files.items() if name.endswith(".py"))


@cache
def _read_table(path: Path) -> Table:
    if path.suffix == ARCHIVE:
        with np.load(path) as archive:
            return Table(dict(archive))
    with path.open(encoding="utf-8-sig", newline="") as file:
        columns = zip(*csv.reader(file), strict=True)
        return Table({name: _column(cells) for name, *cells in columns})


def _column(cells: list[str]) -> NDArray[Any]:
    try:
        return np.array([float(cell or "nan") for cell in cells])
    except ValueError:
        return np.array(cells)
