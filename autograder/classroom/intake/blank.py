"""Telling an untouched stub from work, in whichever language and encoding it was saved."""

from autograder.course.stubs import ANY_STAMP, is_unedited
from autograder.source.program import parsed
from autograder.source.text import Unreadable

STRAY_BYTE = "\ufffd"  # What reading a file leaves of a byte that is not UTF-8.


def is_blank(text: str) -> bool:
    """A stub that was saved as GBK no longer fits its stamp, so there the code decides."""
    if is_unedited(text):
        return True
    if STRAY_BYTE not in text or not ANY_STAMP.match(text.replace("\r\n", "\n")):
        return False
    try:
        program = parsed(text)
    except Unreadable:
        return False
    return not program.written_functions and not program.syntax_errors
