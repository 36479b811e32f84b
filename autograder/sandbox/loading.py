"""Putting a program's files into the form in which a worker loads them."""

from collections.abc import Iterable

from autograder.sandbox.statements import statements_of
from autograder.sandbox.worker.packets import SourceFile, describe_error
from autograder.source.effects import needed_lines
from autograder.source.imports import names_used
from autograder.source.program import Program

Lines = dict[str, set[int]]  # By module, the lines at which some statements begin.


def source_files(program: Program, only: Lines | None) -> dict[str, SourceFile]:
    """Each of the program's files, by module. With `only`, no other statement is to be run."""
    return {
        module: SourceFile(
            text=file.runnable,
            statements=list(statements_of(file)),
            broken={name: describe_error(error) for name, error in file.broken_names.items()},
            only_lines=None if only is None else only[module],
        )
        for module, file in program.files.items()
    }


def lines_behind(program: Program, exercises: Iterable[str]) -> Lines:
    """The statements of each file that the exercises rest on."""
    used = names_used(program, exercises)
    return {name: needed_lines(file, used.get(name, ())) for name, file in program.files.items()}
