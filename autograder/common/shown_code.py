"""Our own words inside a call or a value. They are stored in English, and shown translated."""

import re
from functools import cache

from autograder.common.messages import (
    ENGLISH,
    PLACEHOLDER,
    Message,
    language,
    translatable,
    translated,
)
from autograder.common.wrapping import wrapped

COMMENT_WIDTH = 63  # So that a comment fits beside a label.
HOW_TO_WRITE_OUT = translatable("To write out the first call that fails:")
# What stands for a value that cannot be written out. The first that fits is used.
STAND_INS = (
    translatable("<an array of shape {shape}>"),
    translatable("<an array of strings>"),
    translatable("<an array of objects>"),
    translatable("<an array of complex numbers>"),
    translatable("<an integer of {bits} bits>"),
    translatable("<a random generator>"),
    translatable("<a function>"),
    translatable("<the function {name}>"),
    translatable("<a number>"),
    translatable("<a string>"),
    translatable("<a {kind} of 1 item>"),
    translatable("<a {kind} of {n} items>"),
    translatable("<a {kind}>"),
    translatable("]  shape {shape}"),
)
# What the comment below a call says of those.
REMARKS = (
    translatable("{name} is a function."),
    translatable("{name} is too large to show."),
    translatable("{name} holds a function or a generator."),
)


def translated_code(code: str) -> str:
    """A call or a value as `call_text` or `show` wrote it, in the language in use."""
    if language() == ENGLISH:
        return code
    above, has_comments, command = code.rpartition(f"\n# {HOW_TO_WRITE_OUT}\n")
    if not has_comments:
        return _replace(STAND_INS, code)
    call, *remarks = above.split("\n# ")
    paragraph = _replace(REMARKS, " ".join(remarks)).replace("。 ", "。")
    comments = wrapped(paragraph, COMMENT_WIDTH)
    lines = [f"# {comment}" for comment in (*comments, translated(HOW_TO_WRITE_OUT))]
    return "\n".join([_replace(STAND_INS, call), *lines, command])


def _replace(sentences: tuple[str, ...], text: str) -> str:
    for sentence in sentences:
        for found in list(_pattern(sentence).finditer(text)):
            text = text.replace(found[0], str(Message(sentence, {**found.groupdict()})))
    return text


@cache
def _pattern(sentence: str) -> re.Pattern[str]:
    """Each of its values is a name, a number or a shape."""
    parts = PLACEHOLDER.split(sentence)
    parts[::2] = map(re.escape, parts[::2])
    parts[1::2] = [rf"(?P<{name}>\b\w+|\([\d, ]*\))" for name in parts[1::2]]
    return re.compile("".join(parts))
