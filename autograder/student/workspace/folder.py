"""A folder that we write into, which remembers what we wrote and so can tell what others edited."""

import hashlib
import itertools
import json
import re
import time
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import msgspec

from autograder.common.errors import CourseError
from autograder.common.files import write_atomically
from autograder.common.messages import message
from autograder.course.stubs import is_unedited

MANIFEST = "assignments/.mlcourse/files.json"  # By path, the digest of each file as we wrote it.
BINARY = (".png", ".msgpack", ".npz", ".mo", ".otf")  # In these, a changed line end is damage.
# A path that stays inside the workspace on every system, and out of its git repository.
SAFE_PATH = re.compile(r"(?!.*(^|/)(\.\.?|(?i:\.git))(/|$))[\w.\-]+(/[\w.\-]+)*")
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
    """Reads and writes files by their paths from `root`, listing our own in the manifest."""

    def __init__(self, root: Path, manifest: str = MANIFEST) -> None:
        if root.exists() and not root.is_dir():
            raise CourseError(message("{root} is a file, not a folder.", root=root))
        self.root, self._manifest = root, manifest
        self._written = read_manifest(self.read(manifest) or b"{}")

    def read(self, name: str) -> bytes | None:
        path = self.root / name
        return path.read_bytes() if path.exists() else None

    def holds(self, name: str, data: bytes) -> bool:
        """Whether the file has these contents, apart from the line ends of a text."""
        present = self.read(name)
        if present is None or name.endswith(BINARY):
            return present == data
        return _digest(present) == _digest(data)

    def is_edited(self, name: str, replacement: bytes) -> bool:
        """Whether writing `replacement` would destroy something that we did not write."""
        return not (self.holds(name, replacement) or self.is_ours(name))

    def is_ours(self, name: str) -> bool:
        """Whether the file is as we wrote it, or else gone."""
        present = self.read(name)
        if present is None:
            return True
        if is_work_file(name):
            return is_unedited(present.decode(errors="replace"))
        return self.wrote(name, present)

    def wrote(self, name: str, data: bytes) -> bool:
        """Whether `data` is what we last wrote there, whatever has become of it."""
        return _digest(data) == self._written.get(name)

    @property
    def written(self) -> list[str]:
        return [name for name in self._written if SAFE_PATH.fullmatch(name)]

    def remove(self, names: Iterable[str]) -> None:
        """Delete files of ours, with Python's compiled copies and the folders left empty."""
        for name in names:
            path = self.root / name
            cache = path.with_name("__pycache__")
            for file in (path, *cache.glob(f"{path.stem}.*.pyc")):
                file.unlink(missing_ok=True)
            for folder in (cache, *(self.root / parent for parent in Path(name).parents[:-1])):
                with suppress(OSError):  # It still holds something.
                    folder.rmdir()
            self._written.pop(name, None)

    def write(self, files: Mapping[str, bytes], leaving: Container[str] = ()) -> None:
        for name, data in files.items():
            if name in leaving:
                continue
            if not self.holds(name, data):
                write_atomically(self.root / name, data)
            self._written[name] = _digest(data)
        listing = json.dumps(self._written, indent=1, sort_keys=True)
        write_atomically(self.root / self._manifest, listing)

    def back_up(self, name: str) -> Path:
        """Copy a file into this command's own folder under backups/, and return the copy."""
        copy = self._backups / name
        write_atomically(copy, (self.root / name).read_bytes())
        return copy

    @cached_property
    def _backups(self) -> Path:
        stamp = time.strftime("%Y-%m-%d-%H%M%S")
        names = (f"{stamp}-{n}" if n else stamp for n in itertools.count())
        return next(path for name in names if not (path := self.root / "backups" / name).exists())
