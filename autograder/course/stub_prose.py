"""A stub's docstrings and comments in another language. Its code and examples stay as they are."""

import re
import textwrap
from collections.abc import Callable, Iterable

from autograder.common.catalogue import DOCSTRING, Catalogue
from autograder.common.messages import engine_catalogues
from autograder.course.stubs import RULES, STAMP_WORDS, TODO, stamp_opening, stamped

Translate = Callable[[str], str]

IN_EVERY_STUB = (STAMP_WORDS, RULES, TODO)  # These are in the engine's catalogue.
PROSE = re.compile(
    r'''
      ^(?P<indent>[ ]*)(?P<quotes>r?""")(?P<docstring>(?s:.*?))"""
    | (?P<comments>(?:^[ ]*\#[ ].*\n)+)
    ''',
    re.MULTILINE | re.VERBOSE,
)
EXAMPLE = re.compile(r"^ *>>> ", re.MULTILINE)
REMARK = re.compile(r"^( *(?:>>>|\.\.\.)(?: .* )? # )(?!doctest:)(.+)$", re.MULTILINE)


def translator(code: str, topic_catalogues: Iterable[bytes]) -> Translate:
    """Looks in a topic's compiled catalogues, and then in the engine's for what every stub has."""
    own = Catalogue(topic_catalogues, DOCSTRING).entries
    engine = Catalogue(path.read_bytes() for path in engine_catalogues(code))
    return lambda text: engine.translate(text) if text in IN_EVERY_STUB else own.get(text, text)


def translated_stub(stub: str, translate: Translate) -> str:
    """Hand each paragraph and comment to `translate`, with its line breaks but no margin."""
    body = PROSE.sub(lambda match: _translated(match, translate), stub.partition("\n")[2])
    return stamped(body, translate(STAMP_WORDS))


def translations(stub: str, translate: Translate) -> dict[str, str]:
    """What takes the place of each docstring and comment, from the start of its first line."""
    found = PROSE.finditer(stub.partition("\n")[2])
    stamp = {stamp_opening(STAMP_WORDS): stamp_opening(translate(STAMP_WORDS))}
    return stamp | {match[0]: _translated(match, translate) for match in found}


def _translated(match: re.Match[str], translate: Translate) -> str:
    if match["comments"]:
        return _comments(match["comments"], translate)
    text = _docstring(match["docstring"], match["indent"], translate)
    return f'{match["indent"]}{match["quotes"]}{text}"""'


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
