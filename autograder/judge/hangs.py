"""What is known of one submission's hangs, in all its topics and however often it is graded."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from autograder.sandbox.patience import Patience

# The runs of public checks that timed out, by program, check and stand-ins.
KNOWN_HANGS: ContextVar[dict[tuple[str, ...], Any]] = ContextVar("known_hangs")
PATIENCE: ContextVar[Patience | None] = ContextVar("patience", default=None)


@contextmanager
def remembering_hangs(hang_seconds: float) -> Iterator[None]:
    """Within this block, hangs share one `Patience`, and a public check hangs only once.

    A block inside another one carries on with the outer one's memory.
    """
    known = KNOWN_HANGS.set(KNOWN_HANGS.get({}))
    patience = PATIENCE.set(PATIENCE.get() or Patience(hang_seconds))
    try:
        yield
    finally:
        PATIENCE.reset(patience)
        KNOWN_HANGS.reset(known)
