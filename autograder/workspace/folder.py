"""A folder that we write into, which remembers what we wrote and so can tell what others edited."""

import hashlib
import itertools
import json
import re
import time
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

import msgspec

from autograder.course.stubs import is_unedited
from autograder.errors import CourseError
from autograder.files import write_atomically

MANIFEST = "assignments/.mlcourse/files.json"
WORK_FILE = re.compile(r"assignments/\d+_(\w+)/\1\.py")


def is_work_file(name: str) -> bool:
    return WORK_FILE.fullmatch(name) is not None


def read_manifest(data: bytes) -> dict[str, str]:
    """Each file's digest. A damaged list only makes every file count as edited."""
    try:
        return msgspec.json.decode(data, type=dict[str, str])
    except msgspec.DecodeError:
        return {}


def _digest(data: bytes) -> str:
    # Git on Windows changes line ends, which is no edit.
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]


class Folder:
    def __init__(self, root: Path, manifest: str = MANIFEST) -> None:
        if root.exists() and not root.is_dir():
            raise CourseError(f"{root} is a file, not a folder.")
        self.root, self._manifest = root, manifest
        self._written = read_manifest(self.read(manifest) or b"{}")

    def read(self, name: str) -> bytes | None:
        path = self.root / name
        return path.read_bytes() if path.exists() else None

    def holds(self, name: str, data: bytes) -> bool:
        present = self.read(name)
        return present is not None and _digest(present) == _digest(data)

    def is_edited(self, name: str, replacement: bytes) -> bool:
        """Whether writing `replacement` would destroy something that we did not write."""
        present = self.read(name)
        if present is None or self.holds(name, replacement):
            return False
        if is_work_file(name):
            return not is_unedited(present.decode(errors="replace"))
        return _digest(present) != self._written.get(name)

    def write(self, files: Mapping[str, bytes]) -> None:
        for name, data in files.items():
            if not self.holds(name, data):
                write_atomically(self.root / name, data)
            self._written[name] = _digest(data)
        listing = json.dumps(self._written, indent=1, sort_keys=True)
        write_atomically(self.root / self._manifest, listing)

    def back_up(self, name: str) -> Path:
        copy = self._backups / name
        write_atomically(copy, (self.root / name).read_bytes())
        return copy

    @cached_property
    def _backups(self) -> Path:
        stamp = time.strftime("%Y-%m-%d-%H%M%S")
        names = (f"{stamp}-{n}" if n else stamp for n in itertools.count())
        return next(path for name in names if not (path := self.root / "backups" / name).exists())
