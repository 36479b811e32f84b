"""Taking some exercises' checks out of a test_public.py, and putting two such files together.

Both start from `with_helpers`. Part of a topic then has a single check file, with just the helpers
that it needs, and parts from editions of different ages cannot disagree on check_helpers.py.
"""

import ast
import itertools
import re
from collections.abc import Collection, Iterable

from autograder.checks.plugin import is_group_of
from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.source.names import IMPORTS, bound_names, reachable

# A file's top-level statements, each with its text and the comments and blank lines above it.
Statements = dict[ast.stmt, str]


def with_helpers(checks: str, helpers: str) -> str:
    """Put the definitions that `checks` takes from check_helpers.py in place of their import."""
    own = _statements(checks)
    imports = [node for node in own if _imports_helpers(node)]
    wanted, offered = _defined(imports), _statements(helpers)
    if absent := wanted - _defined(offered):
        raise CourseError(
            message(
                "test_public.py imports {absent}, which check_helpers.py lacks.", absent=min(absent)
            )
        )
    above = {node: own[node] for node in itertools.takewhile(lambda n: n not in imports, own)}
    below = [own[node] for node in own if node not in above and node not in imports]
    added = _fitted(_needed(offered, wanted), above, taken=_defined(own) - wanted)
    text = _joined([*above.values(), *added, *below])
    if re.search(r"^\s*(from|import) check_helpers\b", text, re.MULTILINE):
        raise CourseError(
            message("In test_public.py, write each as `from check_helpers import NAME`.")
        )
    return text


def without_checks(text: str, exercises: Collection[str]) -> str:
    """Take out the checks of these exercises, and the data and helpers that only they use."""
    own = _statements(text)
    theirs = _needed(own, _groups(own, exercises))
    still_needed = _needed(own, _defined(own.keys() - theirs))
    return _joined(own[node] for node in own if node in still_needed or node not in theirs)


def with_checks(text: str, other: str, exercises: Collection[str]) -> str:
    """Add the checks that `other` has for these exercises, with the data and helpers they use."""
    own, offered = _statements(text), _statements(other)
    added = _fitted(_needed(offered, _groups(offered, exercises)), own, taken=_defined(own))
    return _joined([*own.values(), *added])


def _statements(text: str) -> Statements:
    tree = ast.parse(text)
    if any(node.col_offset for node in tree.body):  # Two share a line, which could not be cut.
        return _statements(ast.unparse(tree))
    lines, start, statements = text.split("\n"), 0, {}
    for node in tree.body:
        statements[node] = "\n".join(lines[start : node.end_lineno])
        start = node.end_lineno or start
    return statements


def _joined(parts: Iterable[str]) -> str:
    return "\n".join(parts) + "\n"


def _imports_helpers(node: ast.stmt) -> bool:
    if not isinstance(node, ast.ImportFrom) or node.module != "check_helpers":
        return False
    return all(alias.name != "*" and not alias.asname for alias in node.names)


def _groups(statements: Statements, exercises: Collection[str]) -> list[str]:
    """The names of the classes that hold these exercises' checks."""
    classes = [node.name for node in statements if isinstance(node, ast.ClassDef)]
    return [name for name in classes if any(is_group_of(name, e) for e in exercises)]


def _defined(statements: Iterable[ast.stmt]) -> set[str]:
    return {name for node in statements for name in _sets(node)}


def _needed(statements: Statements, names: Iterable[str]) -> Statements:
    """The statements that give these names their meaning, directly or not."""
    sets = {node: _sets(node) for node in statements}

    def uses(name: str) -> set[str]:
        return {used for node in statements if name in sets[node] for used in _mentions(node)}

    needed = reachable([*names, "*"], uses)  # A star import may define any name.
    return {node: text for node, text in statements.items() if sets[node] & needed}


def _fitted(added: Statements, above: Statements, taken: set[str]) -> list[str]:
    """The text of statements from another file, less those that stand `above` them already.

    A name that is `taken` means something else here, so it is changed in what is added. Every check
    then still runs on the values that it was written for.
    """
    shared, parts = set(map(ast.dump, above)), []
    words = " ".join([*taken, *added.values()])
    renamed: dict[str, str] = {}
    for node, text in added.items():
        if ast.dump(node) in shared and not _mentions(node) & renamed.keys():
            continue
        if not isinstance(node, IMPORTS):
            renamed |= {name: _unused(name, words) for name in bound_names(node) & taken}
        is_affected = (_mentions(node) | bound_names(node)) & renamed.keys()
        parts.append(f"\n\n{_with_names(node, renamed)}" if is_affected else text)
    return parts


def _sets(node: ast.stmt) -> set[str]:
    """A statement such as `X[0] = 1` binds no name, but is part of what X means."""
    return bound_names(node) or _mentions(node)


def _mentions(node: ast.stmt) -> set[str]:
    """Parameters count too, since that is how a check asks for a fixture."""
    parts = list(ast.walk(node))
    names = {part.id for part in parts if isinstance(part, ast.Name)}
    return names | {part.arg for part in parts if isinstance(part, ast.arg)}


def _unused(name: str, text: str) -> str:
    return next(new for n in itertools.count(2) if (new := f"{name}_{n}") not in text)


def _with_names(node: ast.stmt, renamed: dict[str, str]) -> str:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        node.name = renamed.get(node.name, node.name)
    for part in ast.walk(node):
        if isinstance(part, ast.Name):
            part.id = renamed.get(part.id, part.id)
        elif isinstance(part, ast.arg):
            part.arg = renamed.get(part.arg, part.arg)
    return ast.unparse(node)
