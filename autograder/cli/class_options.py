"""The options that the commands on a class share."""

import codecs
from pathlib import Path
from typing import Annotated

import typer

from autograder.common.errors import CourseError
from autograder.common.messages import message

MARKS = Path("marks")


def known_encoding(name: str | None) -> str | None:
    try:
        codecs.lookup(name or "utf-8")
    except LookupError:
        raise CourseError(
            message("There is no encoding {name}. Try gbk, or cp1252.", name=repr(name))
        ) from None
    return name


Results = Annotated[Path, typer.Option("--out", help="The folder that `grade` wrote.")]
Student = Annotated[str, typer.Argument(metavar="STUDENT", help="Any of the student's ids.")]
RosterFile = Annotated[
    str, typer.Option(metavar="FILE", help="A class list, or a platform's gradebook export.")
]
IdColumn = Annotated[str | None, typer.Option(help="The roster's column of ids.")]
Column = Annotated[str | None, typer.Option(help="The roster's column for the marks.")]
TimeColumn = Annotated[str | None, typer.Option(help="The roster's column of hand-in times.")]
DueColumn = Annotated[str | None, typer.Option(help="The roster's column of own due dates.")]
GroupColumn = Annotated[
    str | None, typer.Option(help="The roster's column of groups, whose members share their work.")
]
Encoding = Annotated[
    str | None,
    typer.Option(
        help="Of the names in zips, and the roster, if it is not UTF-8.", callback=known_encoding
    ),
]
