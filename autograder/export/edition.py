"""The student edition: a repository that installs and checks on its own, and holds no secret."""

import json
from importlib import metadata
from pathlib import Path
from string import Template

from autograder.course.course import INSTALLED, PACKAGE, Course
from autograder.course.topic import Topic
from autograder.errors import CourseError
from autograder.export.handout import Files, handout
from autograder.workspace.folder import Folder, is_work_file

TEMPLATES = Path(__file__).with_name("templates")
# The installed course, and the sample topic with its solution.
WITHHELD = ("bundled", "authoring/templates")


def release(course: Course, topics: list[Topic], destination: Path) -> list[str]:
    """Write the edition, or renew an earlier one. Return the files left as somebody edited them."""
    if (destination / "solutions").exists():
        raise CourseError(f"{destination} holds solutions/, which students must not get.")
    folder = Folder(destination)
    files = handout(course, topics, stand_alone=True) | engine_files() | _project_files(course)
    edited = [name for name, data in files.items() if folder.is_edited(name, data)]
    if solved := [name for name in edited if is_work_file(name)]:
        raise CourseError(
            f"{destination / solved[0]} has been edited, and would be handed out as it is. "
            "Move it away, or release into an empty folder. Nothing was written."
        )
    folder.write({name: data for name, data in files.items() if name not in edited})
    return edited


def engine_files() -> Files:
    files = {}
    for path in sorted(PACKAGE.rglob("*")):
        name = path.relative_to(PACKAGE).as_posix()
        if path.is_file() and "__pycache__" not in name and not name.startswith(WITHHELD):
            files[f"autograder/{name}"] = path.read_bytes()
    return files


def requirements() -> list[str]:
    """What the engine needs, without the extras."""
    return [line for line in metadata.requires("mlcourse") or () if "extra ==" not in line]


def _project_files(course: Course) -> Files:
    values = {
        "title": course.settings.title,
        "version": metadata.version("mlcourse"),
        "dependencies": json.dumps(requirements(), indent=4),
    }
    names = {"README.md": "README.md", "pyproject.toml": "pyproject.toml.txt"}
    files = {
        name: Template((TEMPLATES / template).read_text("utf-8")).substitute(values).encode()
        for name, template in names.items()
    }
    files[".gitignore"] = b"__pycache__/\n.venv/\n/.mlcourse/\n/backups/\n/labs/\n/submission.zip\n"
    files[".github/workflows/check.yml"] = (TEMPLATES / "check.yml").read_bytes()
    files[".gitattributes"] = b"*.msgpack binary\n"
    files["LICENSE"] = (INSTALLED / "LICENSE").read_bytes()
    return files
