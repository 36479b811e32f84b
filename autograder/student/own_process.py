"""Loading a student's function into this process, where a debugger can stop in it."""

import io
import sys
import traceback
from contextlib import redirect_stdout
from pathlib import Path

from pytest import MonkeyPatch

from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.course.course import Course
from autograder.course.topic import Topic
from autograder.sandbox.loading import lines_behind, source_files
from autograder.sandbox.worker.modules import StudentModules
from autograder.sandbox.worker.wire import Function
from autograder.source.imports import missing_files, missing_note
from autograder.source.names import MAIN
from autograder.source.program import Program
from autograder.student.progress import read_work


def real_paths(program: Program, topic: Topic) -> dict[str, Path]:
    """Where each of the program's files lies, by module."""
    others = {module: topic.root / file.path for module, file in program.imported.items()}
    return {MAIN: topic.work_file} | others


def load_function(program: Program, topic: Topic, name: str) -> Function:
    """Run only what the function rests on, compiled under each file's real path."""
    if missing := missing_files(program, [name]):  # Python would look for them anywhere.
        raise CourseError(missing_note(missing))
    paths, files = real_paths(program, topic), source_files(program, lines_behind(program, [name]))
    modules = StudentModules(files, topic.name, filename=lambda module: str(paths[module]))
    # A constant may be worked out by the very function that has the breakpoint.
    with MonkeyPatch.context() as patch, redirect_stdout(io.StringIO()):
        patch.setattr(sys, "breakpointhook", lambda *args, **kwargs: None)
        patch.setattr(sys, "stdin", io.StringIO())
        modules.load()
    for needed in (name, *sorted(program.reaches(name) & modules.main.failures.keys())):
        if cause := modules.main.why_undefined(needed):
            module, line = (
                (cause.origin.module, cause.origin.line) if cause.origin else (MAIN, cause.line)
            )
            file = paths[module].name
            place = message("{file}, line {line}", file=file, line=line) if line else file
            raise CourseError(
                message(
                    "{needed} cannot be loaded ({place}). {problem}",
                    needed=needed,
                    place=place,
                    problem=cause.problem,
                )
            )
    if name not in modules.main.names:
        raise CourseError(
            message("{file} does not define {name}.", file=paths[MAIN].name, name=name)
        )
    function: Function = modules.main.names[name]
    return function


def function_of(course: str, target: str) -> Function:
    """A function as it is now. A script of `debug --out` gets it here, if its file has imports."""
    topic, exercise = Course(Path(course)).target(target)
    return load_function(read_work(topic), topic, str(exercise))


def own_frames(error: BaseException, program: Program, topic: Topic) -> str:
    """The part of a traceback that lies in the student's files."""
    paths = set(map(str, real_paths(program, topic).values()))
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in paths]
    return "".join(traceback.format_list(frames)).rstrip()
