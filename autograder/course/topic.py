"""One topic: a public folder and, for those who have it, a secret one."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from types import ModuleType

from msgspec.structs import replace

from autograder.common.catalogue import Catalogue
from autograder.common.errors import CourseError
from autograder.common.files import page_in, run_module
from autograder.common.messages import (
    ENGLISH,
    Message,
    language,
    message,
    placed,
    sentences,
    translated,
)
from autograder.common.results import counted
from autograder.common.wrapping import WIDE
from autograder.course.conflicts import has_conflicts
from autograder.course.settings import Exercise, TopicSettings, convert, read_settings
from autograder.course.stub_prose import Translate, translated_stub, translator
from autograder.course.stubs import make_stub
from autograder.course.topic_files import CATALOGUES, LESSON, SETTINGS, TopicFile
from autograder.source.program import Program, valid_program

# In a folder handed to students, these stand in for what the secret folder would give.
BLANK_STUB = ".mlcourse/stub.txt"
RECORDED_MISTAKES = ".mlcourse/mistakes.msgpack"
HANDED_OUT_CATALOGUES = f".mlcourse/{CATALOGUES}"
# A quarter of the speed of plain reading, to follow derivations, try code and answer questions.
WORDS_A_MINUTE = 60
CHARACTERS_A_WORD = 1.7  # Chinese has no spaces to count its words by.

Waiver = tuple[str, str]  # An exercise, and a behaviour of it that is to cost nothing.


@dataclass(frozen=True)
class Topic:
    """A lesson with its exercises. An assignment may narrow it to some of them."""

    folder: Path  # Its assignments/NN_name.
    secret: Path | None  # Its solutions/NN_name. None in a folder that was handed to students.
    assigned: tuple[tuple[str, float], ...] | None = None  # Some exercises, with their points.
    waived: tuple[Waiver, ...] = ()

    def narrowed(self, points: Mapping[str, float], waived: Iterable[Waiver] = ()) -> "Topic":
        own = sorted({(name, behaviour) for name, behaviour in waived if name in points})
        return Topic(self.folder, self.secret, tuple(points.items()), tuple(own))

    @cached_property
    def whole(self) -> "Topic":
        """The topic with all its exercises, whatever is assigned."""
        return self if self.assigned is None else Topic(self.folder, self.secret)

    @cached_property
    def number(self) -> str:
        return self.folder.name.partition("_")[0]

    @property
    def name(self) -> str:
        """The name of the module that students fill in."""
        return self.folder.name.partition("_")[2]

    @property
    def place(self) -> str:
        """The path of its public folder, from the top of any course."""
        return f"assignments/{self.folder.name}"

    @property
    def work_file(self) -> Path:
        """The file that a student fills in."""
        return self.folder / f"{self.name}.py"

    @property
    def root(self) -> Path:
        """The top of its course."""
        return self.folder.parents[1]

    @property
    def datasets(self) -> Path:
        return self.root / "datasets"

    @property
    def title(self) -> str:
        """In the language in use."""
        return (language() == "zh" and self.settings.title_zh) or translated(self.settings.title)

    def lesson_file(self, code: str) -> Path:
        """The lesson in that language, or else the one that the author wrote."""
        return page_in(code, self.folder / LESSON)

    @property
    def languages(self) -> list[str]:
        """The codes of the languages that it has a catalogue for."""
        own = self.secret.glob(f"{CATALOGUES}/*.mo") if self.secret else ()
        paths = [*own, *self.folder.glob(f"{HANDED_OUT_CATALOGUES}/*.mo")]
        return sorted({path.name.partition(".")[0] for path in paths})

    def catalogue_files(self, code: str) -> list[Path]:
        """Its compiled catalogues for a language. Two parts of a topic each bring their own."""
        own = self.secret.glob(f"{CATALOGUES}/{code}.mo") if self.secret else ()
        handed_out = self.folder / HANDED_OUT_CATALOGUES
        return [*sorted(handed_out.glob(f"{code}.*.mo")), *handed_out.glob(f"{code}.mo"), *own]

    def catalogue(self, code: str, context: str = "") -> Catalogue:
        return Catalogue((path.read_bytes() for path in self.catalogue_files(code)), context)

    @cached_property
    def lesson(self) -> str:
        path = self.folder / LESSON
        return path.read_text(encoding="utf-8-sig") if path.is_file() else ""

    @property
    def reading_minutes(self) -> int:
        """How long the lesson takes, to the next five minutes."""
        words = max(len(self.lesson.split()), len(WIDE.findall(self.lesson)) / CHARACTERS_A_WORD)
        return 5 * math.ceil(words / WORDS_A_MINUTE / 5)

    @cached_property
    def settings(self) -> TopicSettings:
        return read_settings(self.folder / SETTINGS, TopicSettings)

    @cached_property
    def exercises(self) -> dict[str, Exercise]:
        if self.assigned is None:
            return self._read_exercises()
        points = dict(self.assigned)
        return {
            name: replace(exercise, points=points[name], optional=False)
            for name, exercise in self.whole.exercises.items()
            if name in points
        }

    def _read_exercises(self) -> dict[str, Exercise]:
        exercises: dict[str, Exercise] = {}
        for name, table in self.settings.exercises.items():
            where = f"{self.folder / SETTINGS}, [exercises.{name}]"
            exercise = convert({**table, "name": name}, Exercise, where)
            if unknown := [need for need in exercise.needs if need not in exercises]:
                why = message("it needs {name}, which is no earlier exercise.", name=unknown[0])
                raise CourseError(placed(where, why))
            exercises[name] = exercise
        return exercises

    def exercise(self, name: str) -> Exercise:
        if name not in self.exercises:
            advice = suggest(name, list(self.exercises))
            why = message("{topic} has no exercise {name}.", topic=self.name, name=repr(name))
            raise CourseError(sentences(why, advice))
        return self.exercises[name]

    @property
    def counting(self) -> list[str]:
        """The exercises that count towards a total."""
        return [exercise.name for exercise in counted(self.exercises.values())]

    @cached_property
    def barred(self) -> dict[str, tuple[str, ...]]:
        """For each exercise, the library functions that it may not call."""
        return {name: exercise.barred for name, exercise in self.exercises.items()}

    def waived_in(self, name: str) -> tuple[str, ...]:
        return tuple(behaviour for exercise, behaviour in self.waived if exercise == name)

    def prerequisites(self, name: str) -> list[str]:
        """The exercises that `name` builds on, directly or not, in the topic's order."""
        exercises = self.whole.exercises
        needed = set(exercises[name].needs)
        for exercise in reversed(exercises.values()):
            if exercise.name in needed:
                needed.update(exercise.needs)
        return [other for other in exercises if other in needed]

    def secret_file(self, name: str) -> Path:
        if self.secret is None:
            raise CourseError(
                message(
                    "This copy of {topic} has no solutions or hidden checks. Name the "
                    "instructor's course with --course.",
                    topic=self.name,
                )
            )
        return self.secret / name

    def paths(self, files: Iterable[TopicFile]) -> list[Path]:
        """Where it keeps these files. An optional one is listed only if it is there."""
        paths: list[Path] = []
        for file in files:
            folder = self.secret_file(".") if file.secret else self.folder
            pattern = file.pattern.format(name=self.name)
            paths += folder.glob(pattern) if file.optional else [folder / pattern]
        return paths

    @cached_property
    def solution(self) -> str:
        """The text of the reference."""
        path = self.secret_file(self.work_file.name)
        text = path.read_text(encoding="utf-8-sig")
        if has_conflicts(text):  # Inside a docstring they would parse, and reach the students.
            raise CourseError(
                message(
                    "{path} has conflicts from a merge. Settle them, and then run `mlcourse "
                    "stubs`.",
                    path=path,
                )
            )
        return text

    @cached_property
    def solution_program(self) -> Program:
        return Program(self.solution)

    def __reduce__(self) -> tuple[type["Topic"], tuple[object, ...]]:
        """Travel to another process without what has been cached, such as the reference."""
        return Topic, (self.folder, self.secret, self.assigned, self.waived)

    @cached_property
    def reference(self) -> ModuleType:
        """The reference, loaded in this process."""
        return run_module(self.secret_file(self.work_file.name))

    @cached_property
    def stub(self) -> str:
        """The unsolved file. Never the working copy, which somebody may have solved."""
        if (blank := self.folder / BLANK_STUB).is_file():
            return blank.read_text(encoding="utf-8")
        return make_stub(self.solution, list(self.exercises))

    def stub_in(self, code: str) -> str:
        """The unsolved file, with its docstrings and comments in that language."""
        if code == ENGLISH:
            return self.stub
        return translated_stub(self.stub, self.translator(code))

    def translator(self, code: str) -> Translate:
        """What puts a paragraph or a comment of its stub into that language."""
        return translator(code, [path.read_bytes() for path in self.catalogue_files(code)])

    @cached_property
    def stub_program(self) -> Program:
        """The stub as definitions, which give each exercise's signature and docstring."""
        return valid_program(self.stub)

    def parameters(self, name: str) -> list[str]:
        return [parameter.arg for parameter in self.stub_program.functions[name].args.args]


def suggest(wrong: str, choices: list[str]) -> Message:
    """A sentence to follow the news that a name is unknown."""
    if close := get_close_matches(wrong, choices, n=1):
        return message("Did you mean {name}?", name=close[0])
    return message("Choose from: {names}.", names=", ".join(choices))
