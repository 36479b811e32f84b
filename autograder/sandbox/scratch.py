"""Limiting the files that a worker writes in its scratch folder."""

import os
import sys
from pathlib import Path

from autograder.common.messages import message
from autograder.sandbox.worker.limits import MAX_FILE_BYTES
from autograder.sandbox.workers import Stopped

MAX_SCRATCH_BYTES = 64_000_000
# Even an empty file or folder counts for this much, which bounds their number.
LEAST_BYTES = 16_000
TOO_MUCH = message(
    "It wrote too much to files: the limits are {each} MB a file, and "
    "{total} MB or {count} files in all.",
    each=MAX_FILE_BYTES // 10**6,
    total=MAX_SCRATCH_BYTES // 10**6,
    count=MAX_SCRATCH_BYTES // LEAST_BYTES,
)


def limit_files(scratch: Path) -> int:
    """Return the bytes in use. Raise `Stopped` if they are too many, or cannot be counted."""
    total, folders = 0, [str(scratch)]
    while folders:
        try:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    size = entry.stat(follow_symlinks=False).st_size
                    total += max(size, LEAST_BYTES)
                    if size > MAX_FILE_BYTES or total > MAX_SCRATCH_BYTES:
                        raise Stopped("error", TOO_MUCH)
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
        except FileNotFoundError:
            pass  # The worker may delete a file or a folder while it is being counted.
        except OSError:
            if sys.platform != "win32":  # There, a folder that is being deleted is unreadable too.
                raise Stopped("error", TOO_MUCH) from None
    return total
