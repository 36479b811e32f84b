"""Starting one exercise again."""

from pathlib import Path

from autograder.common.errors import CourseError
from autograder.common.files import write_atomically
from autograder.common.messages import language, message
from autograder.course.course import Course
from autograder.course.topic import Topic
from autograder.source.program import valid_program
from autograder.student.workspace.editing import WorkFile, restore
from autograder.student.workspace.folder import Folder


def reset(course: Course, topic: Topic, exercise: str | None) -> Path | None:
    """Restore an exercise, or a file that is gone. Return the backup, if anything was replaced."""
    stub = topic.stub_in(language())
    if not topic.work_file.exists():
        write_atomically(topic.work_file, stub)
        return None
    if exercise is None:
        example = f"{topic.name}.{next(iter(topic.exercises))}"
        raise CourseError(
            message("Name one exercise, as in: mlcourse reset {example}", example=example)
        )
    work = WorkFile(topic.work_file, may_be_gbk=stub != topic.stub)
    text = restore(work.text, exercise, valid_program(stub))
    if not work.can_hold(text):  # Its encoding lacks the language.
        text = restore(work.text, exercise, topic.stub_program)
    if text == work.text:
        return None
    backup = Folder(course.root).back_up(topic.work_file.relative_to(course.root).as_posix())
    work.save(text)
    return backup
