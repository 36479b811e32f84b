"""The links and figures of a lesson, which may lead to topics that a student does not have."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

# Code, maths and comments come first, so that what looks like a link in them is passed over.
PARTS = re.compile(
    r"""
      ^[ \t>]*(?P<fence>`{3,}|~{3,})[^`\n]*\n(?s:.*?)^[ \t>]*(?P=fence)
    | (?P<ticks>`+)(?:.|\n(?!\s*\n))+?(?P=ticks)
    | \\. | \$\$(?s:.+?)\$\$ | \$[^\s$](?:[^$\n]*[^\s$])?\$(?!\d) | <!--(?s:.*?)-->
    | (?P<image>!?)\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]\((?P<target>[^\s()]+)(?:\s+"[^"]*")?\)
    """,
    re.MULTILINE | re.VERBOSE,
)
# Shows as plain text, and remembers its target until that topic arrives.
WAITING_LINK = re.compile(r'<span data-link="(?P<target>[^"]+)">(?P<text>.*?)</span>', re.DOTALL)


@dataclass(frozen=True)
class Link:
    """A link or an image in a page."""

    markdown: str  # All of it, as it is written.
    text: str
    target: str
    is_image: bool

    @property
    def path(self) -> str:
        return posixpath.normpath(unquote(urlsplit(self.target).path))


def rewrite_links(page: str, rewrite: Callable[[Link], str]) -> str:
    """Put what `rewrite` returns in place of each link to another file of the course."""

    def replacement(match: re.Match[str]) -> str:
        if not match["target"] or re.match(r"[\w+.-]+:|[#/]", match["target"]):
            return match[0]
        return rewrite(Link(match[0], match["text"], match["target"], bool(match["image"])))

    return PARTS.sub(replacement, page)


def is_page(name: str) -> bool:
    return re.fullmatch(r"assignments/[^/]+/README(\.[\w-]+)?\.md|docs/[^/]+\.md", name) is not None


def with_live_links(name: str, page: bytes, exists: Callable[[str], bool]) -> bytes:
    """The page at `name`, with a link just where its target exists. Others wait as plain text."""

    def rewrite(link: Link) -> str:
        if link.is_image or exists(posixpath.normpath(f"{posixpath.dirname(name)}/{link.path}")):
            return link.markdown
        return f'<span data-link="{link.target}">{link.text}</span>'

    text = WAITING_LINK.sub(r"[\g<text>](\g<target>)", page.decode(errors="surrogateescape"))
    return rewrite_links(text, rewrite).encode(errors="surrogateescape")
