"""Going through all that a language needs: the engine, the manuals and each topic."""

import re
from collections.abc import Iterator, Sequence

from autograder.authoring.translation.catalogue_file import CatalogueFile
from autograder.authoring.translation.engine_texts import engine_texts
from autograder.authoring.translation.pages import page_problems
from autograder.authoring.translation.topic_texts import topic_texts
from autograder.common.errors import CourseError
from autograder.common.messages import ENGLISH, LOCALES, Message, message
from autograder.course.course import (
    BUNDLED,
    FIRST_OWN_NUMBER,
    INSTALLED,
    INTRODUCTION,
    PACKAGE,
    Course,
)
from autograder.course.topic import Topic
from autograder.course.topic_files import CATALOGUES, LESSON

LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(_[A-Za-z]+)?")
MANUALS = ("README.md", INTRODUCTION, "docs/students.md")


def review(
    course: Course, code: str, names: Sequence[str] | None, write: bool
) -> Iterator[Message]:
    """Yield what a translator has yet to do. With `write`, renew the catalogues first.

    An instructor's own topic needs no translation, unless it is named or has a catalogue.
    """
    if code == ENGLISH or not LANGUAGE_CODE.fullmatch(code):
        why = message("Name a language other than English by its code, such as zh or pt_BR.")
        raise CourseError(why)
    if course.root == BUNDLED:
        raise CourseError(message("Translate in a clone, or in a course of your own."))
    if not names and course.root == PACKAGE.parent:
        yield from _review_file(CatalogueFile(LOCALES / f"{code}.po", engine_texts()), write)
        for manual in MANUALS:
            yield from page_problems(course.root / manual, code)
    for topic in course.choose(names):
        if names or _is_ours(topic) or topic.catalogue_files(code):
            yield from _review_topic(topic, code, write)


def _is_ours(topic: Topic) -> bool:
    """A course that `new` has started numbers its own topics from 1."""
    return int(topic.number) < FIRST_OWN_NUMBER and (INSTALLED / topic.place).is_dir()


def _review_topic(topic: Topic, code: str, write: bool) -> Iterator[Message]:
    path = topic.secret_file(f"{CATALOGUES}/{code}.po")
    if not path.is_relative_to(topic.root):  # A workspace only borrows the installed solutions.
        return
    yield from _review_file(CatalogueFile(path, topic_texts(topic)), write)
    yield from page_problems(topic.folder / LESSON, code)
    try:
        compile(topic.stub_in(code), topic.work_file.name, "exec")
    except SyntaxError as error:
        yield message("{path}: a docstring breaks the stub: {error}", path=path, error=error)


def _review_file(file: CatalogueFile, write: bool) -> Iterator[Message]:
    if write:
        file.write()
    return file.problems()
