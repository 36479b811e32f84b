"""A student's files in their own folder: a topic's file, and the others that it imports."""

from collections.abc import Iterator
from pathlib import Path

from autograder.common.messages import Message, message
from autograder.course.course import TOPIC_FOLDER
from autograder.course.topic import Topic
from autograder.course.topic_files import COURSE_FILES
from autograder.source.imports import imports_in, with_imports
from autograder.source.libraries import is_allowed
from autograder.source.program import ImportedFile, Program
from autograder.source.text import read_text


def working_copy(topic: Topic) -> Program:
    """The topic's file with all that it imports. Their paths are from the top of the course."""

    def find(module: str, importer: str) -> list[ImportedFile]:
        paths = _files_named(module, importer, topic.root)[:1]
        return [ImportedFile(path, read_text(topic.root / path).content) for path in paths]

    program = Program(read_text(topic.work_file).content)
    return next(with_imports(program, topic.name, _path_of(topic), find))


def hidden_helpers(topic: Topic, program: Program) -> Iterator[Message]:
    """A warning for each file that an import passes over, since a library or topic has its name."""
    paths = [_path_of(topic), *(file.path for file in program.imported.values())]
    for importer, file in zip(paths, program.files.values(), strict=True):
        for module in dict.fromkeys(own.module for own in imports_in(file)):
            named = _files_named(module, importer, topic.root)
            helpers = [path for path in named if not is_topics(Path(path))]
            if helpers and (is_allowed(module) or len(helpers) < len(named)):
                yield message(
                    "{file} is never imported, since a library or a topic is called {module} "
                    "too. Rename it.",
                    file=helpers[0],
                    module=module,
                )


def _path_of(topic: Topic) -> str:
    return f"{topic.place}/{topic.work_file.name}"


def is_topics(path: Path) -> bool:
    """Whether this is the file that a student fills in for some topic."""
    folder = path.parent.name
    return bool(TOPIC_FOLDER.fullmatch(folder)) and folder.partition("_")[2] == path.stem


def _files_named(module: str, importer: str, root: Path) -> list[str]:
    """The topic of that name, then a helper beside the importer, then one that topics share."""
    name, shared = f"{module}.py", root / "assignments"
    topics = filter(is_topics, sorted(shared.glob(f"*/{name}")))
    paths = dict.fromkeys([*topics, (root / importer).with_name(name), shared / name])
    return [path.relative_to(root).as_posix() for path in paths if is_students(path, root)]


def is_students(path: Path, root: Path) -> bool:
    """Whether this file exists, and is neither one of the course's nor a link to its solutions."""
    # Python minds the case of a module's name, even where the file system does not.
    if not path.is_file() or path.name not in (own.name for own in path.parent.iterdir()):
        return False
    is_solution = path.resolve().is_relative_to((root / "solutions").resolve())
    return not is_solution and path.name not in COURSE_FILES
