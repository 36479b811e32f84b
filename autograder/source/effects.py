"""What a file's statements may change, as far as that can be told without running them."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from autograder.source.blocks import Block
from autograder.source.imports import names_used
from autograder.source.libraries import is_allowed
from autograder.source.names import (
    DEFINITIONS,
    IMPORTS,
    MAIN,
    modules_imported,
    reachable,
    statements_in,
)
from autograder.source.program import Program

# Modules that only compute. Calling into any other may change the interpreter for later calls.
COMPUTING = {
    *("numpy", "math", "cmath", "statistics", "fractions", "numbers", "operator", "functools"),
    *("itertools", "collections", "heapq", "bisect", "copy", "re", "string", "unicodedata"),
    *("typing", "dataclasses", "enum", "__future__"),
}
# Built-in functions with which code can change things outside itself.
CHANGING_BUILTINS = {"__import__", "eval", "exec", "globals", "open", "setattr", "delattr", "vars"}
# How a module's functions are named if they change it: np.random.seed, sys.setrecursionlimit.
SETTER = re.compile("set(?!diff|xor)|seed")
MAY_CHANGE = (ast.Attribute, ast.Subscript, ast.Call, ast.Expr)


def affecting_others(program: Program, functions: Iterable[str]) -> set[str]:
    """Those of the functions whose call might change what a later call of another one does."""

    files, own = program.files, {program.name, *program.imported}

    @cache
    def has_effects(module: str, name: str) -> bool:
        if (block := files[module].definitions.get(name)) is None or block.node is None:
            return name in CHANGING_BUILTINS
        modules = set(modules_imported(block.node))
        return bool(modules - COMPUTING - own or _changed_by_calling(files[module], name))

    def affects(name: str) -> bool:
        used = names_used(program, [name]) if program.imported else {}
        used.setdefault(MAIN, set()).update(program.reachable_from([name]))
        return any(has_effects(m, other) for m in used.keys() & files.keys() for other in used[m])

    return set(filter(affects, functions))


def is_repeatable(program: Program, function: str) -> bool:
    """Whether a function's result depends on its arguments alone, and it changes nothing else."""
    blocks = map(program.definitions.get, program.reachable_from([function, "*"]))
    nodes = (node for block in blocks if block for node in block.nodes)
    return not (any(map(_names_random, nodes)) or affecting_others(program, [function]))


def _names_random(node: ast.AST) -> bool:
    """Whether this is how code gets at NumPy's random numbers, by an attribute or an import."""
    match node:
        case ast.Attribute(attr=name) | ast.alias(name=name) | ast.ImportFrom(module=str(name)):
            return "random" in name.split(".")
    return False


def needed_lines(program: Program, exercises: Iterable[str]) -> set[int]:
    """Where the statements begin that the exercises rest on. The rest is scratch code."""
    makers = defaultdict(list)  # For each name, the blocks that define it or change its value.
    for block in program.blocks:
        for name in block.names | _changed_by_running(program, block):
            makers[name].append(block)
    # The interpreter's settings, and whatever `import *` brings, may matter to any function.
    roots = [*exercises, "sys", "*"]
    needed = reachable(roots, lambda name: {used for b in makers[name] for used in b.uses})
    made = {block.node.lineno for name in needed for block in makers[name] if block.node}
    return made | definition_lines(program)


def definition_lines(program: Program) -> set[int]:
    """Where the functions, classes, imports and plain constants begin."""
    return {b.node.lineno for b in program.blocks if b.node and _is_definition(b.node)}


def _is_definition(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        return not any(isinstance(node, ast.Call) for node in ast.walk(statement))
    return isinstance(statement, DEFINITIONS + IMPORTS)


def _changed_by_running(program: Program, block: Block) -> set[str]:
    """The globals whose values a top-level statement may change, itself or through its calls."""
    if block.node is None or isinstance(block.node, DEFINITIONS):
        return set()
    called = program.reachable_from(block.uses)
    changed = {name for function in called for name in _changed_by_calling(program, function)}
    return changed | set(_changed_in(program, block))


def _changed_by_calling(program: Program, name: str) -> set[str]:
    """The globals that the body of a function or class may change."""
    block = program.definitions.get(name)
    if block is None or not isinstance(block.node, DEFINITIONS):
        return set()
    declared = {n for g in statements_in(block.node) if isinstance(g, ast.Global) for n in g.names}
    return declared | (set(_changed_in(program, block)) & block.uses)


def _changed_in(program: Program, block: Block) -> Iterator[str]:
    """The name `a` in each of `a[i] = x`, `a.b = x`, `a.append(x)` and a bare `fill(a)`."""
    for node in block.nodes:
        if not isinstance(node, MAY_CHANGE):  # Most are not, and `match` is slow to say so.
            continue
        match node:
            case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store()):
                yield _root(node)
            case ast.Call(func=ast.Attribute(attr=method) as function):
                if SETTER.match(method) or not _is_modules_own(program, function):
                    yield _root(function)
            case ast.Expr(value=ast.Call(args=arguments)):
                yield from (argument.id for argument in arguments if isinstance(argument, ast.Name))


def _root(node: ast.expr) -> str:
    """The name `a` in `a.b[i].c`, or nothing if the chain begins with no name."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _is_modules_own(program: Program, function: ast.Attribute) -> bool:
    """Whether this is a library's function or `helpers.f`, rather than a method of some value."""
    block = program.definitions.get(_root(function))
    if block is None or not isinstance(block.node, IMPORTS):
        return False
    is_direct = isinstance(block.node, ast.Import) and isinstance(function.value, ast.Name)
    return is_direct or all(map(is_allowed, modules_imported(block.node)))
