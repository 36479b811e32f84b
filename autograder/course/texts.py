"""Finding what there is to translate in a topic's files, which need no marks for that."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from autograder.common.catalogue import DOCSTRING, FIGURE, as_opening
from autograder.course.data import SUFFIXES, Datasets, Table, is_named_in
from autograder.course.stub_prose import IN_EVERY_STUB, translated_stub
from autograder.course.topic import Topic
from autograder.course.topic_files import CHECK_HELPERS, PUBLIC_CHECKS

# Two words with a space between them, either of which may be a value in an f-string.
PHRASE = re.compile(r"[A-Za-z]{2}[,:]? \S|\S [A-Za-z]{2}")
WORD = re.compile(r"(?<![\w.#])[A-Za-zÀ-ÿ]{2,}(?![\w(])")
MAX_CATEGORIES = 12  # A column with more different values holds text, rather than names of classes.
COURSE_CALL = re.compile(r"(student|solution|reference)\.\w+|data")
# What a figure passes under these names is for Matplotlib or NumPy, and nobody reads it.
STYLE_KEYWORD = re.compile(
    r".*(colors?|style|styles|coords|scale|props|align|alignment|_kw)"
    r"|loc|ha|va|ls|c|ec|fc|mec|mfc|cmap|marker|aspect|bbox|axis|where|which|origin|fmt|sharex"
    r"|sharey|family|fontweight|weight|fontsize|histtype|interpolation|projection|kind|mode|order"
)
STYLE_KEYS = ("arrowstyle", "boxstyle", "color", "edgecolors", "facecolor", "ha", "lw", "va")


class Text(NamedTuple):
    """One entry of a catalogue."""

    english: str
    place: str  # Where it is from, which the translator is told.
    context: str = ""  # DOCSTRING, FIGURE or none.


def public_texts(topic: Topic) -> Iterator[Text]:
    """The texts of the files that students get, apart from the lesson."""
    yield from settings_texts(topic)
    yield from stub_texts(topic.stub)
    for name in (PUBLIC_CHECKS, CHECK_HELPERS):
        if (path := topic.folder / name).is_file():
            yield from check_texts(path.read_bytes(), name)
    yield from lab_texts(topic)


def settings_texts(topic: Topic) -> Iterator[Text]:
    yield Text(topic.settings.title, "title")
    for name, exercise in topic.exercises.items():
        yield from (Text(hint, f"hint for {name}") for hint in exercise.hints)
        if ladder := exercise.ladder:
            yield Text(ladder.figure, f"what {name} is measured by")
            yield from (Text(rung.name, f"rung of {name}") for rung in ladder.rungs)


def stub_texts(stub: str) -> list[Text]:
    texts: list[Text] = []

    def note(english: str) -> str:
        if english not in IN_EVERY_STUB:
            texts.append(Text(english, "stub", DOCSTRING))
        return english

    translated_stub(stub, note)
    return texts


def check_texts(code: bytes, file: str) -> Iterator[Text]:
    """Each check's label, and each phrase that may end up in a failure."""
    for statement in ast.parse(code).body:
        place = f"{file}, {statement.name}" if isinstance(statement, ast.ClassDef) else file
        for function in _functions(statement):
            if function.name.startswith("test") and (label := ast.get_docstring(function)):
                yield Text(label.partition("\n")[0], f"label in {place}")
        for text in _strings(statement):
            if PHRASE.search(text):
                yield Text(as_opening(text), f"failure in {place}")


def lab_texts(topic: Topic) -> Iterator[Text]:
    """The paragraphs around each figure, and the text on it."""
    path = topic.folder / "lab.py"
    for function in _functions(ast.parse(path.read_bytes())):
        if any(ast.unparse(decorator) == "figure" for decorator in function.decorator_list):
            for paragraph in filter(None, (ast.get_docstring(function) or "").split("\n\n")):
                yield Text(" ".join(paragraph.split()), f"lab.py, {function.name}")
    yield from figure_texts(topic, path)


def figure_texts(topic: Topic, path: Path) -> Iterator[Text]:
    """Any string with a word in it may be drawn. Translating one that is not does no harm."""
    code, file = path.read_bytes(), path.name
    for statement in ast.parse(code).body:
        place = f"{file}, {statement.name}" if isinstance(statement, ast.FunctionDef) else file
        yield from (Text(text, place, FIGURE) for text in _strings(statement) if WORD.search(text))
    for dataset in sorted(path for path in topic.datasets.glob("*") if path.suffix in SUFFIXES):
        if is_named_in({file: code}, dataset):
            names = _categories(Datasets(topic.datasets)(dataset.stem))
            yield from (Text(name, dataset.name, FIGURE) for name in names if WORD.search(name))


def _categories(table: Table) -> Iterator[str]:
    """The names that a legend may take from the data, such as those of the species."""
    for column in table.columns.values():
        if column.dtype.kind == "U" and len(names := sorted(set(column))) <= MAX_CATEGORIES:
            yield from map(str, names)


def _functions(node: ast.AST) -> Iterator[ast.FunctionDef]:
    return (part for part in ast.walk(node) if isinstance(part, ast.FunctionDef))


def _strings(node: ast.AST) -> Iterator[str]:
    """The strings that somebody may read. An f-string has {0}, {1} and so on for its values."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif isinstance(node, ast.JoinedStr):
        yield _template(node)
        for value in node.values:
            if isinstance(value, ast.FormattedValue):
                yield from _strings(value.value)
    else:
        for child in ast.iter_child_nodes(node):
            if not _is_never_shown(child, node):
                yield from _strings(child)


def _template(node: ast.JoinedStr) -> str:
    numbers = iter(range(len(node.values)))
    return "".join(
        str(part.value) if isinstance(part, ast.Constant) else f"{{{next(numbers)}}}"
        for part in node.values
    )


def _is_never_shown(node: ast.AST, parent: ast.AST) -> bool:
    """Whether it is a docstring, a key, a style, or an argument for an exercise or a data set."""
    if isinstance(node, ast.keyword):
        return STYLE_KEYWORD.fullmatch(node.arg or "") is not None
    if isinstance(node, ast.Call):
        return COURSE_CALL.fullmatch(ast.unparse(node.func)) is not None
    if isinstance(node, ast.Dict):
        return any(isinstance(key, ast.Constant) and key.value in STYLE_KEYS for key in node.keys)
    if isinstance(parent, ast.Subscript):
        return node is parent.slice
    return isinstance(parent, ast.Expr) and isinstance(node, ast.Constant)
