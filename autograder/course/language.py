"""Which language a course is shown in."""

import os
from contextlib import suppress
from pathlib import Path

from autograder.common.errors import CourseError
from autograder.common.files import write_atomically
from autograder.common.messages import (
    ENGLISH,
    engine_languages,
    in_language,
    message,
    placed,
    translated,
    use_language,
)
from autograder.course.course import Course

VARIABLE = "MLCOURSE_LANGUAGE"
CHOICE = ".mlcourse/language"  # Holds the code that a student chose. From the top of their folder.


def use_language_of(course: Course) -> None:
    """From now on, show every sentence in the course's language, its topics' included."""
    code, catalogues = language_of(course), []
    if code != ENGLISH:
        with suppress(CourseError):  # The command meets this fault too, and tells it in `code`.
            catalogues = course.catalogue_files(code)
    use_language(code, catalogues)


def language_of(course: Course) -> str:
    """That of the variable, else the student's own choice, else that of course.toml."""
    return language_of_variable(course) or own_choice(course) or course_language(course)


def language_of_variable(course: Course) -> str | None:
    written = os.environ.get(VARIABLE, "").strip()
    return known_language(written, course, VARIABLE) if written else None


def own_choice(course: Course) -> str | None:
    path = course.root / CHOICE
    written = path.read_text("utf-8-sig", errors="replace").strip() if path.is_file() else ""
    return known_language(written, course, path) if written else None


def store_choice(course: Course, code: str) -> None:
    write_atomically(course.root / CHOICE, f"{code}\n")


def course_language(course: Course) -> str:
    """The one that everybody reads, unless they choose another."""
    try:
        written = course.settings.language
    except (CourseError, OSError):  # `update` mends a damaged course.toml, so it must still run.
        return ENGLISH
    return known_language(written, course, course.root / "course.toml")


def languages_of(course: Course) -> list[str]:
    """English, and each language that the engine or a topic has a catalogue for."""
    codes = {*engine_languages(), *(code for t in course.whole.topics for code in t.languages)}
    return [ENGLISH, *sorted(codes)]


def name_of(code: str) -> str:
    """What a language calls itself. Each catalogue gives its own name for "English"."""
    with in_language(code):
        name = translated("English")
    return code if name == "English" and code != ENGLISH else name


def known_language(written: str, course: Course, source: str | Path = "") -> str:
    """The code for a language as somebody wrote it: `zh` for ZH, zh-CN or zh_CN.UTF-8."""
    wanted = written.strip().partition(".")[0].replace("-", "_").lower()
    if wanted == ENGLISH:
        return ENGLISH
    codes = [ENGLISH, *engine_languages()]
    if wanted not in codes:
        with suppress(CourseError):
            codes = languages_of(course)
    by_spelling = {code.lower(): code for code in codes}
    if code := by_spelling.get(wanted) or by_spelling.get(wanted.partition("_")[0]):
        return code
    why = message(
        "There is no language {name}. Choose from: {codes}.",
        name=repr(written),
        codes=", ".join(codes),
    )
    raise CourseError(placed(source, why) if source else why)
