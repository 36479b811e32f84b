"""The engine's own sentences, which are found in its code and in its templates."""

import ast
import inspect
from collections.abc import Iterator
from pathlib import Path

import jinja2

from autograder.course.course import BUNDLED, PACKAGE
from autograder.course.texts import Text

# The first argument of each is a text.
MARKERS = ("message", "worded", "translated", "translatable")
HELP_KEYWORDS = ("help", "rich_help_panel")


def engine_texts() -> Iterator[Text]:
    readers = {".py": _in_code, ".html": _in_template}
    for path in sorted(PACKAGE.rglob("*")):
        if path.suffix in readers and not path.is_relative_to(BUNDLED):
            place = path.relative_to(PACKAGE).as_posix()
            yield from (Text(english, place) for english in readers[path.suffix](path))


def _in_code(path: Path) -> Iterator[str]:
    nodes = [node for node in ast.walk(ast.parse(path.read_bytes())) if hasattr(node, "lineno")]
    for node in sorted(nodes, key=lambda node: vars(node)["lineno"]):
        match node:
            case ast.Call(func=ast.Name(id=name), args=[ast.Constant(value=str(text)), *_]):
                if name in MARKERS:
                    yield text
            case ast.keyword(arg=name, value=ast.Constant(value=str(text))):
                if name in HELP_KEYWORDS:
                    yield text
            case ast.FunctionDef(decorator_list=[ast.Name(id=name)]):
                if name.endswith("_command"):  # Its docstring is the command's help.
                    yield inspect.cleandoc(ast.get_docstring(node) or "")


def _in_template(path: Path) -> Iterator[str]:
    for call in jinja2.Environment().parse(path.read_text("utf-8")).find_all(jinja2.nodes.Call):
        match call:
            case jinja2.nodes.Call(
                node=jinja2.nodes.Name(name=name), args=[jinja2.nodes.Const(value=text), *_]
            ) if name in MARKERS:
                yield text
