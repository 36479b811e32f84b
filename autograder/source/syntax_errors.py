"""Python's words for the commonest syntax errors, which are listed here for the catalogue."""

from autograder.common.messages import translatable

COMMON_REASONS = (
    translatable("invalid syntax"),
    translatable("invalid syntax. Perhaps you forgot a comma?"),
    translatable("invalid syntax. Maybe you meant '==' or ':=' instead of '='?"),
    translatable("invalid character '{0}' (U+{1})"),
    translatable("invalid non-printable character U+{0}"),
    translatable("invalid decimal literal"),
    translatable("expected ':'"),
    translatable("expected an indented block after function definition on line {0}"),
    translatable("expected an indented block after '{0}' statement on line {1}"),
    translatable("unexpected indent"),
    translatable("unindent does not match any outer indentation level"),
    translatable("inconsistent use of tabs and spaces in indentation"),
    translatable("'{0}' was never closed"),
    translatable("unmatched '{0}'"),
    translatable("closing parenthesis '{0}' does not match opening parenthesis '{1}'"),
    translatable("unterminated string literal (detected at line {0})"),
    translatable("unterminated triple-quoted string literal (detected at line {0})"),
    translatable("positional argument follows keyword argument"),
    translatable("'return' outside function"),
)
