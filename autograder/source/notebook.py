"""The student's code in a notebook."""

import msgspec

from autograder.source.text import Unreadable, decode

MAX_NOTEBOOK_BYTES = 50_000_000


class Cell(msgspec.Struct):
    cell_type: str = ""
    source: str | list[str] = ""


class Notebook(msgspec.Struct):
    cells: list[Cell]


def notebook_code(data: bytes, name: str) -> str:
    if len(data) > MAX_NOTEBOOK_BYTES:
        raise Unreadable(f"{name} is over the limit of {MAX_NOTEBOOK_BYTES // 10**6} MB.")
    try:
        notebook = msgspec.json.decode(data.decode("utf-8-sig", "replace"), type=Notebook)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Unreadable(f"{name} is not a notebook: {error}") from None
    cells = ["".join(cell.source) for cell in notebook.cells if cell.cell_type == "code"]
    return decode("\n\n".join(cells).encode(), name).content
