"""Working out which of a student's other files a program imports, and what it uses of them.

Nothing is run, and no file is opened: whoever knows where the files lie supplies a `Find`.
"""

import ast
import builtins
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from autograder.common.messages import Message, all_of, message
from autograder.source.libraries import is_allowed
from autograder.source.names import MAIN, reachable, statements_in
from autograder.source.program import ImportedFile, Program
from autograder.source.text import MAX_CODE_BYTES, Unreadable

MAX_IMPORTED_FILES = 100
# Like any other package, these are refused. But nobody should be told to look for scipy.py.
WELL_KNOWN_PACKAGES = {
    *("scipy", "sklearn", "pandas", "matplotlib", "seaborn", "statsmodels", "sympy", "numba"),
    *("torch", "tensorflow", "keras", "jax", "xgboost", "lightgbm", "cvxopt", "tqdm", "pytest"),
}

# Given a module's name and the path of the file that imports it, each file that may be meant.
Find = Callable[[str, str], list[ImportedFile]]


class Import(NamedTuple):
    """One name in an import statement. `from a import b as c` is Import("a", "b", "c")."""

    module: str
    taken: str  # Empty if the module itself is taken.
    alias: str


def imports_in(program: Program) -> Iterator[Import]:
    """Every import of a plain name, such as `helpers`, including those inside functions."""
    for node in (n for block in program.blocks if block.node for n in statements_in(block.node)):
        match node:
            case ast.Import(names):
                plain = (own for own in names if "." not in own.name)
                yield from (Import(own.name, "", own.asname or own.name) for own in plain)
            case ast.ImportFrom(str(module), names, level=0) if "." not in module:
                yield from (Import(module, own.name, own.asname or own.name) for own in names)


def own_modules(program: Program) -> list[str]:
    """The modules that one file imports, and that could be the student's own."""
    modules = dict.fromkeys(own.module for own in imports_in(program))
    return [module for module in modules if not is_allowed(module)]


def with_imports(program: Program, name: str, path: str, find: Find) -> Iterator[Program]:
    """The program with all that it imports, directly or in turn. It is the module `name`.

    Where `find` offers files that differ, there is one program for each choice among them.
    """

    def complete(
        found: dict[str, ImportedFile], wanted: list[tuple[str, str]]
    ) -> Iterator[Program]:
        _require_within_limits(found, path)
        for at, (module, importer) in enumerate(wanted):
            files = [] if module == name else find(module, importer)
            if files and module in found:
                _require_same(found[module], files)
            elif files:
                for file in _differing(files):
                    in_turn = [(other, file.path) for other in own_modules(file.program)]
                    yield from complete(found | {module: file}, wanted[at + 1 :] + in_turn)
                return
        yield program.importing(name, found)

    return complete({}, [(module, path) for module in own_modules(program)])


def _differing(files: list[ImportedFile]) -> list[ImportedFile]:
    """The first of each set of copies that are alike."""
    first: dict[tuple[str, ...], ImportedFile] = {}
    for file in files:
        first.setdefault(file.essence, file)
    return list(first.values())


def _require_within_limits(found: dict[str, ImportedFile], path: str) -> None:
    size = sum(len(file.text) for file in found.values())
    if len(found) > MAX_IMPORTED_FILES or size > MAX_CODE_BYTES:
        reason = message(
            "{file} imports more than the limit of {files} files or {size} MB of code.",
            file=path,
            files=MAX_IMPORTED_FILES,
            size=MAX_CODE_BYTES // 10**6,
        )
        raise Unreadable(reason)


def _require_same(taken: ImportedFile, offered: list[ImportedFile]) -> None:
    """As in Python, one name is one module, whichever file imports it."""
    if all(file.essence != taken.essence for file in offered):
        reason = message(
            "{first} and {second} differ, but one program imports both. Rename one of them.",
            first=taken.path,
            second=offered[0].path,
        )
        raise Unreadable(reason)


def names_used(program: Program, names: Iterable[str]) -> dict[str, set[str]]:
    """By module, these names of the program and all that they use, in whichever file."""
    files = program.files

    @cache
    def imports_of(module: str) -> list[Import]:
        found = (own for own in imports_in(files[module]) if not is_allowed(own.module))
        return [own._replace(module=MAIN) if own.module == program.name else own for own in found]

    def uses(dotted: str) -> Iterator[str]:
        module, _, name = dotted.partition(".")
        if module in files and name:
            yield from _uses(files[module], module, name, imports_of(module))

    used = defaultdict(set)
    for dotted in reachable((f"{MAIN}.{name}" for name in names), uses):
        module, _, name = dotted.partition(".")
        used[module].add(name)
    return dict(used)


def _uses(file: Program, module: str, name: str, imports: list[Import]) -> Iterator[str]:
    """What one name of one file uses directly, each as MODULE.NAME."""
    block = file.definitions.get(name)
    if block is None and not hasattr(builtins, name):
        yield from (f"{own.module}.{name}" for own in imports if own.taken == "*")
    yield from (f"{own.module}.{own.taken}" for own in imports if own.alias == name)
    if block is None or block.node is None:
        return
    local = {own.alias for own in imports if own.alias not in file.definitions}
    whole = {own.alias: own.module for own in imports if not own.taken}
    for node in block.nodes:
        match node:
            case ast.Name(used) if used in block.uses or used in local:
                yield f"{module}.{used}"
            case ast.Attribute(ast.Name(alias), attribute) if alias in whole:
                yield f"{whole[alias]}.{attribute}"


def missing_files(program: Program, names: Iterable[str]) -> list[str]:
    """The files that these names need, and that the program lacks."""
    absent = names_used(program, names).keys() - program.files.keys() - WELL_KNOWN_PACKAGES
    return [f"{module}.py" for module in sorted(absent)]


def missing_note(files: list[str]) -> Message:
    return message("It imports {files}, which is not among your files.", files=all_of(files))


def line_in(program: Program, module: str, line: int | None) -> Message | int | None:
    """What follows the word "line" in a diagnosis: the number, and the name of an imported file."""
    if module == MAIN:
        return line
    file = program.imported[module].path.rpartition("/")[2]
    return message("{line} of {file}", line=line, file=file)
