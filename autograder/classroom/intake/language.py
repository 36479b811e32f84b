"""The file in which a student names the language of their feedback. It is no part of the work."""

import re

from autograder.classroom.intake.files import File
from autograder.source.text import Unreadable

# At the top of what was handed in, or of the one folder in which zipping it anew has wrapped it.
LANGUAGE_FILE = re.compile(r"(^|\.zip/)([^/]+/)?language\.txt$", re.IGNORECASE)
CODE = re.compile(r"[A-Za-z]{2,3}([_-][A-Za-z]{2,8})?")
MAX_BYTES = 100


def is_language_file(file: File) -> bool:
    return LANGUAGE_FILE.search(file.name) is not None


def language_in(file: File) -> str:
    """The code that it holds, or nothing if it holds anything else."""
    try:
        data = file.read(MAX_BYTES)
    except Unreadable:
        return ""
    # Without the bytes that a byte-order mark or UTF-16 adds.
    text = data.translate(None, b"\0\xef\xbb\xbf\xfe\xff").decode(errors="replace").strip()
    return text if CODE.fullmatch(text) else ""
