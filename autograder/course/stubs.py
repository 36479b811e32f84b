"""Making the students' file from the reference."""

import ast
import hashlib
import re
import textwrap

from autograder.common.errors import CourseError
from autograder.common.messages import message, translatable
from autograder.course.conflicts import both_sides, has_conflicts
from autograder.source.program import Program, valid_program

RULES = translatable("""\
Unless a docstring says otherwise:
- Arguments are NumPy arrays, of floats or of integers. Do not change them.
- Labels and indices count from 0. Logarithms are natural. A weight vector has its bias first.
- Use only NumPy and the standard library. You may add helpers and call your own functions.""")
TODO = translatable("TODO: replace the next line with your code.")
BLANK_BODY = f"    # {TODO}\n    raise NotImplementedError"
STAMP_WORDS = translatable("Your work goes in this file.")
ANY_STAMP = re.compile(r"# (?P<words>.*) \(stub [0-9a-f]{8}\)\n")


def make_stub(solution: str, exercises: list[str]) -> str:
    """Keep each exercise's signature and docstring, and the imports and aliases that they name."""
    try:
        reference = valid_program(solution)
    except SyntaxError as error:
        raise CourseError(message("The reference does not parse: {error}", error=error)) from None
    functions = [_blank_function(reference, name) for name in exercises]
    head = f"{textwrap.indent(RULES, '# ')}\n\n{_preamble(reference, exercises)}"
    if reference.title:
        head = f"{reference.title}\n\n{head}"
    return stamped("\n\n\n".join([head, *functions]) + "\n")


def is_unedited(text: str) -> bool:
    """Whether `text` is exactly a stub as it was generated, however long ago, in any language."""
    text = text.replace("\r\n", "\n")
    stamp = ANY_STAMP.match(text)
    return stamp is not None and text == stamped(text[stamp.end() :], stamp["words"])


def is_replaceable(text: str, stub: str) -> bool:
    """Whether nobody's work would be lost if `stub` were written over `text`."""
    if has_conflicts(text):
        return all(_is_blank(side, stub) for side in both_sides(text))
    # A merge that was settled by hand leaves the right text under the stamp of one side.
    return is_unedited(text) or _without_stamp(text) == _without_stamp(stub)


def _is_blank(text: str, stub: str) -> bool:
    """Whether each line is one that a stub has. A merge of two stubs fits neither's stamp."""
    try:
        blanked = make_stub(text, list(valid_program(text).functions))
    except (SyntaxError, CourseError):
        return False
    return set(_without_stamp(text).split("\n")) <= {*blanked.split("\n"), *stub.split("\n")}


def _without_stamp(text: str) -> str:
    return ANY_STAMP.sub("", text)


def stamped(body: str, words: str = STAMP_WORDS) -> str:
    """Add the first line, by which `is_unedited` knows a stub.

    The digest covers translated words too, so that a translation can be told from an edit.
    """
    covered = body if words == STAMP_WORDS else words + body
    digest = hashlib.sha256(covered.encode(errors="replace")).hexdigest()[:8]
    return f"{stamp_opening(words)}{digest})\n{body}"


def stamp_opening(words: str) -> str:
    """The first line, up to its digest."""
    return f"# {words} (stub "


def _blank_function(reference: Program, name: str) -> str:
    """An exercise's signature and docstring, above a body that is left to the student."""
    if not (function := reference.functions.get(name)):
        raise CourseError(
            message("topic.toml lists {name}, but the reference has no such function.", name=name)
        )
    if not reference.docstring(name):
        raise CourseError(message("The reference's {name} has no docstring.", name=name))
    return "\n".join(
        [*reference.lines[function.lineno - 1 : function.body[0].end_lineno], BLANK_BODY]
    )


def _preamble(reference: Program, exercises: list[str]) -> str:
    """Only what the signatures need: any other import or constant is part of the answer."""
    functions = [reference.functions[name] for name in exercises]
    signatures = [ast.unparse(part) for f in functions for part in (f.args, f.returns) if part]
    needed = {"np", *re.findall(r"\w+", " ".join(signatures))}
    kept: list[str] = []
    # Backwards, since a type alias needs names that are defined above it.
    for block in reversed(reference.blocks):
        node, text = block.node, ""
        if isinstance(node, ast.Import | ast.ImportFrom):
            node.names = [alias for alias in node.names if (alias.asname or alias.name) in needed]
            text = ast.unparse(node) if node.names else ""
        elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) in needed:
            text = reference.text_of_block(block)
            needed.update(re.findall(r"\w+", ast.unparse(node.value)))
        if text:
            kept.insert(0, _lines_above(reference.lines, block.start) + text)
    return "\n".join(kept).strip()


def _lines_above(lines: list[str], index: int) -> str:
    """The comments that stand right above a line, and the blank line above those, if any."""
    if index and lines[index - 1].startswith("#"):
        return f"{_lines_above(lines, index - 1)}{lines[index - 1]}\n"
    return "\n" if index and not lines[index - 1] else ""
