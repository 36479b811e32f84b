"""The help in the language in use. Commands are declared in English, and translated when shown."""

from functools import cache
from typing import Any

from typer.core import TyperCommand, TyperGroup

from autograder.common.messages import translatable, translated
from autograder.common.wrapping import WIDE

# The words that typer adds, by the name under which it keeps each.
HEADINGS = {
    "ARGUMENTS_PANEL_TITLE": translatable("Arguments"),
    "OPTIONS_PANEL_TITLE": translatable("Options"),
    "COMMANDS_PANEL_TITLE": translatable("Commands"),
    "DEFAULT_STRING": translatable("[default: {}]"),
    "REQUIRED_LONG_STRING": translatable("[required]"),
}
HELP_OPTION = translatable("Show this message and exit.")


class _Translated:
    """Translates a command's help. The classes of its parts differ between versions of typer."""

    def format_help(self, ctx: Any, formatter: Any) -> None:
        from typer import rich_utils  # It is slow to import, and only the help needs it.

        for name, english in HEADINGS.items():
            setattr(rich_utils, name, translated(english))
        _fold_long_runs()
        for part in (self, *ctx.command.params, *getattr(self, "commands", {}).values()):
            for name in ("help", "rich_help_panel"):
                if isinstance(text := getattr(part, name, None), str):
                    setattr(part, name, translated(text))
        super().format_help(ctx, formatter)  # type: ignore[misc]

    def format_usage(self, ctx: Any, formatter: Any) -> None:
        pieces = " ".join(ctx.command.collect_usage_pieces(ctx))
        formatter.write_usage(ctx.command_path, pieces, prefix=translated("Usage: "))

    def get_help_option(self, ctx: Any) -> Any:
        option = super().get_help_option(ctx)  # type: ignore[misc]
        if option:
            option.help = translated(HELP_OPTION)
        return option


@cache
def _fold_long_runs() -> None:
    """Rich breaks lines only at spaces, and would cut a Chinese sentence short with an ellipsis."""
    from typer import rich_utils

    highlight = rich_utils.highlighter

    def highlight_and_fold(text: Any) -> Any:
        highlighted = highlight(text)
        if WIDE.search(highlighted.plain):
            highlighted.overflow = "fold"
        return highlighted

    rich_utils.highlighter = highlight_and_fold  # type: ignore[assignment]


class TranslatedCommand(_Translated, TyperCommand):
    """One command."""


class TranslatedGroup(_Translated, TyperGroup):
    """The list of commands."""
