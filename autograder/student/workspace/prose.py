"""Putting the docstrings and comments that we wrote in a student's file into another language."""

import re
from collections.abc import Iterator, Mapping

from autograder.common.errors import CourseError
from autograder.common.messages import ENGLISH, Message, engine_languages, message
from autograder.course.course import Course
from autograder.course.language import store_choice
from autograder.course.stub_prose import translations
from autograder.course.stubs import ANY_STAMP, is_unedited, stamped
from autograder.course.topic import Topic
from autograder.student.workspace.editing import WorkFile
from autograder.student.workspace.folder import Folder


def choose_language(course: Course, code: str) -> Iterator[Message]:
    """Store the student's choice, and translate their files. Yields what to tell them."""
    store_choice(course, code)
    folder, backups = Folder(course.root), None
    for topic in course.topics:
        if not topic.work_file.exists():
            continue
        try:
            work = WorkFile(topic.work_file, may_be_gbk=True)
            text = with_prose_in(code, topic, work.text)
            if text == work.text:
                continue
            if not is_unedited(work.text):
                backups = folder.back_up(f"{topic.place}/{topic.work_file.name}").parents[2]
            work.save(text)
        except CourseError as error:
            yield error.message
    if backups:
        yield message("Your own lines are as they were. The old files are in {path}", path=backups)


def with_prose_in(code: str, topic: Topic, text: str) -> str:
    """A student's file with the docstrings and comments of its stub in that language."""
    english = swapped(text, back_to_english(topic, topic.stub))
    return swapped(english, translations(topic.stub, topic.translator(code)))


def back_to_english(topic: Topic, stub: str) -> dict[str, str]:
    """The English of each docstring and comment of a stub, by its text in any other language."""
    return {
        translation: english
        for code in sorted({*engine_languages(), *topic.languages} - {ENGLISH})
        for english, translation in translations(stub, topic.translator(code)).items()
    }


def swapped(text: str, replacements: Mapping[str, str]) -> str:
    """Replace each docstring or comment that is just as we wrote it. The text need not parse."""
    ours = sorted((old for old, new in replacements.items() if old != new), key=len, reverse=True)
    if not ours:
        return text
    pattern = re.compile(f"^(?:{'|'.join(map(re.escape, ours))})", re.MULTILINE)
    new = pattern.sub(lambda match: replacements[match[0]], text)
    if is_unedited(text) and (stamp := ANY_STAMP.match(new)):
        return stamped(new[stamp.end() :], stamp["words"])
    return new
