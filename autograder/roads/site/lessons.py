"""Reading a lesson as GitHub does.

The generator's own Markdown differs in lists, formulas and folded answers. So markdown-it, which
follows CommonMark, makes the HTML. Only the headings stay Markdown, for the table of contents.
"""

import re
from collections.abc import Sequence
from html import escape
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import TextLexer, get_lexer_by_name
from pygments.util import ClassNotFound

from autograder.common.wrapping import CHINESE

MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]{}#]")


def for_generator(lesson: str) -> str:
    """The lesson as Markdown headings, with a block of finished HTML below each."""
    parser = _parser()
    tokens = parser.parse(lesson)

    def html(part: Sequence[Token]) -> str:
        return parser.renderer.render(part, parser.options, {})

    starts = [i for i, own in enumerate(tokens) if own.type == "heading_open" and own.level == 0]
    parts = [as_block(html(tokens[: starts[0]] if starts else tokens))]
    for start, end in pairwise([*starts, len(tokens)]):
        opening, title, _, *body = tokens[start:end]
        text = MARKDOWN_SIGN.sub(lambda sign: f"&#{ord(sign[0])};", html([title]))
        parts += [f"{'#' * int(opening.tag[1])} {text} {{#{opening.attrs['id']}}}"]
        parts += [as_block(html(body))]
    return "\n\n".join(parts)


def as_block(html: str) -> str:
    """The generator leaves alone whatever is inside a div."""
    return f"<div>\n{html}</div>" if html else ""


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.use(anchors_plugin, max_level=6)
    parser.use(dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True)
    parser.add_render_rule("fence", _code)
    parser.add_render_rule("softbreak", _line_break)
    return parser


def _code(_: object, tokens: Sequence[Token], at: int, *rest: object) -> str:
    code, language = tokens[at].content, tokens[at].info.strip().partition(" ")[0]
    if language == "math":
        return f'<div class="math block">{escape(code)}</div>\n'
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        lexer = TextLexer()
    formatter = HtmlFormatter(cssclass=f"highlight language-{language}", wrapcode=True)
    return highlight(code, lexer, formatter)


def _line_break(_: object, tokens: Sequence[Token], at: int, *rest: object) -> str:
    """A browser would show the end of a line as a space, which Chinese does not have."""
    before = "".join(token.content for token in tokens[:at])[-1:]
    after = "".join(token.content for token in tokens[at:])[:1]
    return "" if CHINESE.match(before) and CHINESE.match(after) else "\n"
