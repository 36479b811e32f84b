"""The `mlcourse` command. To start quickly, a command imports what is slow only when it runs."""

import importlib
import io
import os
import sys

from autograder.common.errors import CourseError
from autograder.common.parallel import ONE_THREAD, collect_less_often


def main() -> None:
    os.environ.update(ONE_THREAD)  # Before NumPy is imported, which reads it only then.
    collect_less_often()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A GBK console lacks some characters.

    for commands in ("student", "workspace", "export", "grading", "author"):
        importlib.import_module(f"autograder.cli.{commands}")
    from autograder.cli.app import app
    from autograder.common.text import harmless

    try:
        app(prog_name="mlcourse")
    except (CourseError, OSError) as error:
        print(f"mlcourse: {harmless(_message(error))}", file=sys.stderr)
        sys.exit(2)


def _message(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else error.strerror
    return str(error)
