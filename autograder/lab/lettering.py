"""The text in a figure: its translation, and a font that can show it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.text import Text

from autograder.common.catalogue import Catalogue
from autograder.common.wrapping import CHINESE

# Many machines have no Chinese font. This one has every character of GB 2312.
CHINESE_FONT = Path(__file__).with_name("fonts") / "NotoSansSC-GB2312.otf"
CHINESE_FAMILY = "Noto Sans SC GB2312"
# A figure often joins a label from parts, as in f"{name}: {score:.2f}".
JOINTS = re.compile(r"([:;,] | = | \(|\))")


@cache
def font_families() -> list[str]:
    """Matplotlib takes each character from the first of these that has it."""
    # It stands for the bold face too, whose absence would be reported on any bold text.
    for weight in (400, 700):
        entry = font_manager.FontEntry(
            fname=str(CHINESE_FONT), name=CHINESE_FAMILY, weight=weight, size="scalable"
        )
        font_manager.fontManager.ttflist.append(entry)
    return ["DejaVu Sans", CHINESE_FAMILY]


def give_chinese_its_font(canvas: Figure) -> None:
    """A text with a formula, or with a family of its own, would not fall back to that font."""
    for text in canvas.findobj(Text):
        has_fallback = "$" not in text.get_text() and text.get_fontfamily() == font_families()
        if CHINESE.search(text.get_text()) and not has_fallback:
            text.set_fontfamily(font_families()[::-1])


@contextmanager
def translating_text(catalogue: Catalogue) -> Iterator[None]:
    """Translate all that is written on a figure, so that a lab's code needs no calls for that.

    Titles, legends and tick labels all pass through `Text.set_text`, the last only at drawing.
    """
    set_text = Text.set_text

    def set_translated_text(self: Text, s: Any) -> None:
        set_text(self, _label(s, catalogue) if isinstance(s, str) else s)

    Text.set_text = set_translated_text  # type: ignore[method-assign]
    try:
        yield
    finally:
        Text.set_text = set_text  # type: ignore[method-assign]


def _label(text: str, catalogue: Catalogue) -> str:
    whole = catalogue.translate(text)
    if whole != text or text in catalogue.entries:
        return whole
    if "\n" in text:
        return "\n".join(_label(line, catalogue) for line in text.split("\n"))
    return "".join(map(catalogue.translate, JOINTS.split(text)))
