"""Choosing which of a student's files to grade."""

import ast
from pathlib import Path

from autograder.course.topic import Topic
from autograder.grading.submissions import files_in
from autograder.source.notebook import MAX_NOTEBOOK_BYTES, notebook_code
from autograder.source.program import Program
from autograder.source.text import Unreadable, decode


def choose_work(folder: Path, topic: Topic) -> Program | None:
    """The one edited file, else an untouched stub, else None. Doubt raises `Unreadable`."""
    names = (f"{topic.name}.py", f"{topic.name}.ipynb")
    programs = {path: _read(path) for path in files_in(folder) if path.name.lower() in names}
    edited = {_essence(p, topic): path for path, p in programs.items() if is_edited(p, topic)}
    if len(edited) > 1:
        paths = " and ".join(str(path.relative_to(folder)) for path in edited.values())
        raise Unreadable(f"Two edited files differ: {paths}. Remove the one that does not count.")
    return next((programs[path] for path in (*edited.values(), *programs)), None)


def is_edited(program: Program, topic: Topic) -> bool:
    return any(program.state(name) == "written" for name in topic.exercises)


def _read(path: Path) -> Program:
    if path.is_symlink() or not path.is_file():
        raise Unreadable(f"{path.name} is a link or a device, not a file.")
    try:
        with path.open("rb") as file:
            data = file.read(MAX_NOTEBOOK_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"Cannot read {path.name}: {error.strerror}.") from None
    if path.suffix.lower() == ".ipynb":
        return Program(notebook_code(data, path.name))
    return Program(decode(data, path.name).content)


def _essence(program: Program, topic: Topic) -> tuple[str, ...]:
    """The code behind the exercises, so that copies which differ only in layout count as one."""
    names = {used for name in topic.exercises for used in (name, *program.reaches(name))}
    blocks = [(n, program.definitions[n]) for n in sorted(names & program.definitions.keys())]
    return tuple(ast.dump(b.node) if b.node else program.text_of(name) for name, b in blocks)
