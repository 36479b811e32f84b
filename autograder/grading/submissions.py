"""Finding each student's files."""

import os
from dataclasses import dataclass
from pathlib import Path

from autograder.errors import CourseError

SKIPPED = {"solutions", "backups", "site-packages", "__pycache__", "__MACOSX"}
ENVIRONMENT_SIGNS = {"pyvenv.cfg", "conda-meta"}


@dataclass(frozen=True)
class Submission:
    student: str
    folder: Path


def find_submissions(folder: Path) -> list[Submission]:
    if not folder.is_dir():
        raise CourseError(f"{folder} is not a folder of submissions.")
    students = [path for path in sorted(folder.iterdir()) if path.is_dir() and _is_seen(path.name)]
    if not students:
        raise CourseError(f"{folder} has no folder for any student.")
    return [Submission(path.name, path) for path in students]


def _is_seen(name: str) -> bool:
    return not name.startswith(".") and name not in SKIPPED


def files_in(top: Path) -> tuple[Path, ...]:
    found: list[Path] = []
    for folder, subfolders, names in os.walk(top):
        is_environment = Path(folder) != top and ENVIRONMENT_SIGNS & {*subfolders, *names}
        subfolders[:] = [] if is_environment else filter(_is_seen, subfolders)
        found += [Path(folder, name) for name in names if _is_seen(name)]
    return tuple(sorted(found))
