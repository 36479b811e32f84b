"""Reading and writing files so that nothing is lost."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType


def write_atomically(path: Path, content: str | bytes) -> None:
    """Leave either the old file or the whole new one, whatever interrupts the write."""
    with drafting(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Gives a file to write, which takes the place of `path` if all goes well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def is_draft(path: Path) -> bool:
    """Whether `drafting` made this file, which only a process that is killed leaves behind."""
    return re.fullmatch(r"\..+\.\d+\.tmp", path.name) is not None


def hash_of(files: Iterable[Path], *facts: object) -> str:
    """A short hash, which changes with the contents of any of the files and with any fact."""
    digest = hashlib.sha256(repr(facts).encode())
    for path in sorted(files):
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:16]


def translation_of(page: Path, code: str) -> Path:
    """Where a Markdown page's translation into that language belongs."""
    return page.with_suffix(f".{code}.md")


def page_in(code: str, page: Path) -> Path:
    """A Markdown page's translation into that language, if there is one, or else the page."""
    translation = translation_of(page, code)
    return translation if translation.is_file() else page


def run_module(path: Path) -> ModuleType:
    """Run one of the course's own files. Every topic has a lab.py, so none enters sys.modules."""
    module = ModuleType(path.stem)
    module.__file__ = str(path)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module
