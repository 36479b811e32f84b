"""A stub's docstrings and comments in another language. Its code and examples stay as they are."""

import re
import textwrap
from collections.abc import Callable

from autograder.course.stubs import stamped

Translate = Callable[[str], str]

PROSE = re.compile(
    r'''
      ^(?P<indent>[ ]*)(?P<quotes>r?""")(?P<docstring>(?s:.*?))"""
    | (?P<comments>(?:^[ ]*\#[ ].*\n)+)
    ''',
    re.MULTILINE | re.VERBOSE,
)
EXAMPLE = re.compile(r"^ *>>> ", re.MULTILINE)
REMARK = re.compile(r"^( *(?:>>>|\.\.\.)(?: .* )? # )(?!doctest:)(.+)$", re.MULTILINE)


def translated_stub(stub: str, translate: Translate) -> str:
    """Hand each paragraph and comment to `translate`, with its line breaks but no margin."""

    def replacement(match: re.Match[str]) -> str:
        if match["comments"]:
            return _comments(match["comments"], translate)
        text = _docstring(match["docstring"], match["indent"], translate)
        return f'{match["indent"]}{match["quotes"]}{text}"""'

    return stamped(PROSE.sub(replacement, stub.partition("\n")[2]))


def _comments(lines: str, translate: Translate) -> str:
    margin = lines[: lines.index("#")] + "# "
    text = "\n".join(line.removeprefix(margin) for line in lines.splitlines())
    return "".join(f"{margin}{line}\n" for line in translate(text).split("\n"))


def _docstring(text: str, indent: str, translate: Translate) -> str:
    body = text.rstrip()
    paragraphs = textwrap.dedent(indent + body).split("\n\n")
    translation = "\n\n".join(_paragraph(paragraph, translate) for paragraph in paragraphs)
    return textwrap.indent(translation, indent).removeprefix(indent) + text.removeprefix(body)


def _paragraph(text: str, translate: Translate) -> str:
    """A paragraph may end in an example, of which only the comments are translated."""
    if not (example := EXAMPLE.search(text)):
        return translate(text)
    prose, code = text[: example.start()], text[example.start() :]
    code = REMARK.sub(lambda match: match[1] + translate(match[2]), code)
    return f"{translate(prose.rstrip())}\n{code}" if prose else code
