"""The student edition: a repository that installs and checks on its own, and holds no secret."""

import json
from collections.abc import Mapping, Sequence
from importlib import metadata
from pathlib import Path
from string import Template

from autograder.common.errors import CourseError
from autograder.common.messages import ENGLISH, Message, in_language, message, translated
from autograder.course.course import INSTALLED, PACKAGE, TOPIC_FOLDER, Course
from autograder.course.language import course_language, name_of
from autograder.course.topic import Topic
from autograder.course.topic_files import PUBLIC_CHECKS, SETTINGS
from autograder.student.edition.handout import Files, stamped_handout
from autograder.student.edition.stamps import STAMPS_FILE, release_stamp
from autograder.student.workspace.folder import BINARY, Folder, is_work_file

TEMPLATES = Path(__file__).with_name("templates")
# The installed course, and the sample topic with its solution.
WITHHELD = ("bundled", "authoring/templates")
# The files that name assignments or exercises.
LISTS = ("course.toml", SETTINGS, PUBLIC_CHECKS)


def release(
    course: Course, topics: list[Topic], destination: Path, assignments: Sequence[str] = ()
) -> list[str]:
    """Write the edition, in place of any earlier one. Return the files left as somebody edited."""
    if (destination / "solutions").exists():
        raise CourseError(
            message(
                "{destination} holds solutions/, which students must not get.",
                destination=destination,
            )
        )
    folder = Folder(destination)
    files = stamped_handout(course, topics, True, assignments, release_stamp())
    files |= engine_files() | _project_files(course)
    # The stamps differ at each release, so an interrupted one would make them look edited.
    edited = [n for n, data in files.items() if n != STAMPS_FILE and folder.is_edited(n, data)]
    left_over = [name for name in folder.written if name not in files]
    blocking = [name for name in edited if _must_be_renewed(folder, name, files[name])]
    blocking += [name for name in left_over if not folder.is_ours(name)]
    if blocking:
        raise _refusal(message("{path} has been edited", path=destination / blocking[0]))
    if strays := _strays(folder, topics):
        raise _refusal(
            message("{path} belongs to a topic that you did not ask for", path=strays[0])
        )
    folder.remove(left_over)
    folder.write(files, leaving=edited)
    return edited


def _must_be_renewed(folder: Folder, name: str, data: bytes) -> bool:
    """Whether an edited file may hold answers, or list what this release leaves out."""
    is_list = name.rpartition("/")[2] in LISTS
    return is_work_file(name) or (is_list and not folder.wrote(name, data))


def _strays(folder: Folder, topics: list[Topic]) -> list[Path]:
    """The files that we did not write, in the folders of other topics."""
    asked = {topic.folder.name for topic in topics}
    ours = {folder.root / name for name in folder.written}
    return [
        path
        for other in sorted(folder.root.glob("assignments/*"))
        if TOPIC_FOLDER.fullmatch(other.name) and other.name not in asked
        for path in other.rglob("*")
        if path.is_file() and path not in ours and path.suffix != ".pyc"
    ]


def _refusal(reason: Message) -> CourseError:
    return CourseError(
        message(
            "{reason}, and would be handed out as it is. Move it away, or release into "
            "an empty folder. Nothing was written.",
            reason=reason,
        )
    )


def engine_files() -> Files:
    """This package, less what holds a solution."""
    files = {}
    for path in sorted(PACKAGE.rglob("*")):
        name = path.relative_to(PACKAGE).as_posix()
        if path.is_file() and "__pycache__" not in name and not name.startswith(WITHHELD):
            files[f"autograder/{name}"] = path.read_bytes()
    return files


def requirements() -> list[str]:
    """What the engine needs, without the extras."""
    return [line for line in metadata.requires("mlcourse") or () if "extra ==" not in line]


def _filled(template: Path, values: Mapping[str, str]) -> bytes:
    return Template(template.read_text("utf-8")).substitute(values).encode()


def _readmes(course: Course) -> Files:
    """README.md in the course's language, and beside it one for each other, linked together."""
    templates = {path.suffixes[0][1:]: path for path in sorted(TEMPLATES.glob("README.*.md"))}
    templates[ENGLISH] = TEMPLATES / "README.md"
    first = course_language(course) if course_language(course) in templates else ENGLISH
    names = {code: "README.md" if code == first else f"README.{code}.md" for code in templates}
    files = {}
    for code, template in templates.items():
        links = [f"[{name_of(other)}]({names[other]})" for other in names if other != code]
        with in_language(code):
            title = translated(course.settings.title)
        values = {"title": title, "other_languages": f"\n{' | '.join(links)}\n"}
        files[names[code]] = _filled(template, values)
    return files


def _project_files(course: Course) -> Files:
    """What makes the edition a repository that pip can install."""
    values = {
        "version": metadata.version("mlcourse"),
        "dependencies": json.dumps(requirements(), indent=4),
    }

    return {
        **_readmes(course),
        "pyproject.toml": _filled(TEMPLATES / "pyproject.toml.txt", values),
        ".gitignore": b"__pycache__/\n.venv/\n/.mlcourse/\n/backups/\n/labs/\n/submission.zip\n",
        ".github/workflows/check.yml": (TEMPLATES / "check.yml").read_bytes(),
        ".gitattributes": "".join(f"*{suffix} binary\n" for suffix in sorted(BINARY)).encode(),
        "LICENSE": (INSTALLED / "LICENSE").read_bytes(),
    }
