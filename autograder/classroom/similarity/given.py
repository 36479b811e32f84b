"""The code that the course itself shows to students, which anybody may use."""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path

from autograder.classroom.similarity.fingerprints import (
    Expression,
    Fingerprint,
    Fingerprinter,
    fixed_names,
)
from autograder.common.catalogue import DOCSTRING
from autograder.course.topic import Topic
from autograder.course.topic_files import CATALOGUES, PUBLIC_FILES
from autograder.source.names import nodes_in

FENCED = re.compile(r"^ *```\w*\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
INLINE = re.compile(r"`([^`\n]+)`")
EXAMPLE = re.compile(r"^ *>>> .*(?:\n *\.\.\. .*)*", re.MULTILINE)
PROMPT = re.compile(r"^ *(?:>>>|\.\.\.) ", re.MULTILINE)
PUBLIC_CODE = [file for file in PUBLIC_FILES if file.pattern.endswith(".py")]


def given_code(topic: Topic, course: Iterable[Topic]) -> frozenset[Fingerprint]:
    """Every expression in any lesson, and in this topic's stub, hints, public checks and lab.

    Every language counts, since any student may read any of them.
    """
    topic = topic.whole
    hints = [hint for exercise in topic.exercises.values() for hint in exercise.hints]
    prose = [*_lessons(topic), topic.stub, *hints, *_translations(topic, hints)]
    own = [snippet for text in prose for snippet in _snippets(text)]
    own += map(_read, topic.paths(PUBLIC_CODE))
    lessons = [
        snippet for other in course for text in _lessons(other) for snippet in _snippets(text)
    ]
    return _expressions(tuple(own), tuple(topic.exercises)) | _expressions(tuple(lessons), ())


@lru_cache(maxsize=8)  # The lessons are the same for every topic.
def _expressions(snippets: tuple[str, ...], exercises: tuple[str, ...]) -> frozenset[Fingerprint]:
    trees = list(_parsed(snippets))
    names = fixed_names((statement for tree in trees for statement in tree.body), exercises)
    fingerprinter = _Remembering(names)
    nodes = (node for tree in trees for node in nodes_in(tree) if isinstance(node, ast.expr))
    return frozenset(fingerprinter.of(node).fingerprint for node in nodes)


class _Remembering(Fingerprinter):
    """Takes each node's fingerprint once, although it is part of every expression around it."""

    def __init__(self, names: Mapping[str, str]) -> None:
        super().__init__(names)
        self._taken: dict[ast.AST, Expression] = {}

    def of(self, node: ast.AST) -> Expression:
        if node not in self._taken:
            self._taken[node] = super().of(node)
        return self._taken[node]


def _lessons(topic: Topic) -> list[str]:
    return [_read(path) for path in sorted(topic.folder.glob("README*.md"))]


def _translations(topic: Topic, hints: list[str]) -> Iterator[str]:
    """The stub and the hints, in each language that the topic has a catalogue for."""
    for path in sorted(topic.secret_file(CATALOGUES).glob("*.mo")):
        yield from topic.catalogue(path.stem, DOCSTRING).entries.values()
        yield from map(topic.catalogue(path.stem).translate, hints)


def _read(path: Path) -> str:
    """A lesson that is missing or in another encoding must not stop the grading."""
    return path.read_text("utf-8-sig", errors="replace") if path.is_file() else ""


def _snippets(text: str) -> Iterator[str]:
    yield from (PROMPT.sub("", example) for example in EXAMPLE.findall(text))
    yield from map(textwrap.dedent, FENCED.findall(text))
    yield from INLINE.findall(text)


def _parsed(snippets: Iterable[str]) -> Iterator[ast.Module]:
    """Those that are Python."""
    for snippet in dict.fromkeys(snippets):
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(snippet)
        except (SyntaxError, ValueError):
            continue
        yield tree
