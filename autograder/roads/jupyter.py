"""What a student's notebook imports: the public checks and the lab. It needs no nbgrader."""

import os
import sys
import weakref
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from autograder.common.errors import CourseError
from autograder.common.messages import all_of, message
from autograder.common.verdicts import public_verdict
from autograder.course.course import Course, find_course
from autograder.course.language import use_language_of
from autograder.roads.cells import in_cells
from autograder.roads.notebook_imports import NotebookFolder
from autograder.sandbox.unconfined import UnconfinedWorkers
from autograder.source.imports import with_imports
from autograder.source.notebook import cell_code, joined, notebook_code
from autograder.source.program import Program
from autograder.student.progress import WorkChecker

# The folder beside a released notebook that holds its topic, as the student edition has it.
KIT = ".checks"


class Checker:
    """Checks the cells that have been run, in another process, just as marking reads them."""

    def __init__(self, topic: str) -> None:
        kit = Path(KIT).resolve()
        self._course = Course(kit) if kit.is_dir() else find_course()
        use_language_of(self._course)
        self._topic = self._course.topic(topic)
        self._saved = kit.with_name(f"{topic}.ipynb")
        self._folder = NotebookFolder(kit.parent)
        sys.meta_path.append(self._folder)
        self._workers = UnconfinedWorkers()
        weakref.finalize(self, self._workers.close)
        self._judge = WorkChecker(self._course, self._workers).judge(self._topic)

    def check(self, exercise: str) -> None:
        """Run one exercise's public checks, and explain what fails."""
        try:
            counts = self._topic.exercise(exercise).name in self._topic.counting
            program = self._program([exercise])
            (result,) = self._judge.check(program, [exercise])
        except CourseError as error:
            print(error, file=sys.stderr)
            return
        self._workers.warm_up()
        if result.status == "missing":
            result.note = message("Run the cell that defines it first.")
        if result.missing_files:
            result.note = message(
                "Copy {files}, or a notebook of that name, into this notebook's folder. "
                "Nothing outside that folder is handed in.",
                files=all_of(result.missing_files),
            )
        # Jupyter shows stderr in red, and `nbgrader validate` counts it as a failure.
        stream = sys.stderr if counts and result.status not in ("passed", "partial") else sys.stdout
        print(public_verdict(in_cells(result, program)), file=stream)
        if self._marks_another_copy(exercise, program):
            print(
                message(
                    "Two cells define {exercise}. The lower one will be marked, and you ran the "
                    "other. Delete one, and save.",
                    exercise=exercise,
                ),
                file=sys.stderr,
            )

    def _program(self, exercises: list[str]) -> Program:
        """The cells that were run, with what they import as it is saved now."""
        cells = live_program(_history(), exercises)
        return next(with_imports(cells, self._topic.name, self._saved.name, self._folder.find))

    def _marks_another_copy(self, exercise: str, live: Program) -> bool:
        """Whether the saved notebook would be marked by another copy than the one just checked."""
        with suppress(OSError, CourseError):
            saved = Program(notebook_code(self._saved.read_bytes(), self._saved.name))
            copies = [b for b in saved.blocks if exercise in b.names and b.is_function]
            is_doubled = sum(not block.is_stub for block in copies) > 1
            return is_doubled and saved.text_of(exercise) != live.text_of(exercise)
        return False

    def lab(self) -> None:
        """Run your own functions on real data, and draw the figures."""
        from IPython.display import display

        from autograder.lab.runner import draw_lab

        if "NBGRADER_EXECUTION" in os.environ:  # It carries no marks, and validating has a timeout.
            return
        program = self._program(list(self._topic.exercises))
        failing = [result.exercise for result in self._judge.check(program) if result.failed_checks]
        for panel in draw_lab(self._topic, program, self._workers, self._course.settings.limits):
            suspect = [name for name in panel.used if name in failing]
            warning = [_misleading(suspect)] if suspect and panel.png else []
            above = {"text/markdown": "\n\n".join([f"### {panel.title}", *warning, *panel.before])}
            below = {"text/markdown": "\n\n".join(panel.after)}
            figure = {"text/plain": panel.problem} if panel.problem else {"image/png": panel.png}
            display(above, figure, below, raw=True)


def _misleading(exercises: list[str]) -> str:
    warning = message(
        "This figure may mislead: it uses `{names}`, which does not pass its checks yet.",
        names=", ".join(exercises),
    )
    return f"**{warning}**"


def _history() -> list[str]:
    """The text of every cell that this kernel has run, oldest first."""
    from IPython.core.getipython import get_ipython

    shell: Any = get_ipython()
    return shell.history_manager.input_hist_raw


def live_program(history: list[str], exercises: list[str]) -> Program:
    """Of all that was ever run, the cells that the exercises rest on.

    The rest is left out, or a loop that was interrupted an hour ago would run at each check.
    """
    cells: list[Program] = []
    redefined: set[str] = set()
    for cell in map(_parsed, reversed(history)):
        functions = {name for name, b in cell.definitions.items() if b.is_function}
        if not functions or functions - redefined:
            cells.insert(0, cell)
        redefined.update(cell.written_functions)
    everything = _together([cell for cell in cells if cell.definitions])
    needed = everything.reachable_from(exercises) | {"*"}
    return _together([cell for cell in cells if needed & cell.definitions.keys()])


@cache
def _parsed(cell: str) -> Program:
    return Program(cell_code(cell))


def _together(cells: list[Program]) -> Program:
    return Program(joined("\n".join(cell.lines) for cell in cells))
