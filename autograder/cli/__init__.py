"""The `mlcourse` command. To start quickly, a command imports what is slow only when it runs."""

import importlib
import io
import os
import sys
from itertools import zip_longest
from pathlib import Path

from autograder.common.errors import CourseError
from autograder.common.messages import translatable, translated
from autograder.common.parallel import ONE_THREAD, collect_less_often

# The system's words for the faults that users meet most. They are listed for the catalogue.
SYSTEM_ERRORS = (
    translatable("No such file or directory"),
    translatable("Permission denied"),
    translatable("Is a directory"),
    translatable("Not a directory"),
    translatable("No space left on device"),
    translatable("Read-only file system"),
)


def main() -> None:
    os.environ.update(ONE_THREAD)  # Before NumPy is imported, which reads it only then.
    collect_less_often()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A GBK console lacks some characters.

    for commands in ("student", "workspace", "export", "grading", "amending", "author"):
        importlib.import_module(f"autograder.cli.{commands}")
    from autograder.cli.app import app
    from autograder.common.text import harmless

    try:
        _use_language()
        app(prog_name="mlcourse")
    except (CourseError, OSError) as error:
        print(f"mlcourse: {harmless(_message(error))}", file=sys.stderr)
        sys.exit(2)


def _use_language() -> None:
    """Before the arguments are parsed, since the help and their errors are in the language too."""
    from autograder.course.course import Course, find_course
    from autograder.course.language import use_language_of

    named = _named_course(sys.argv[1:])
    use_language_of(Course(named.resolve()) if named else find_course())


def _named_course(arguments: list[str]) -> Path | None:
    """The value of the last --course."""
    named = None
    for argument, following in zip_longest(arguments, arguments[1:]):
        option, equals, value = argument.partition("=")
        if option == "--course":
            named = value if equals else following
    return Path(named) if named else None


def _message(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        problem = translated(error.strerror)
        return f"{problem}: {error.filename}" if error.filename else problem
    return str(error)
