"""Bringing a newer course into a workspace, keeping every line that the student wrote."""

import posixpath
from collections.abc import Iterator
from pathlib import Path

from autograder.common.errors import CourseError
from autograder.common.messages import ENGLISH, Message, message
from autograder.course.course import INSTALLED, Course
from autograder.course.language import course_language, language_of_variable, own_choice
from autograder.course.stub_prose import Translate, translations, translator
from autograder.course.topic import Topic
from autograder.source.program import valid_program
from autograder.source.text import Unreadable
from autograder.student.edition.handout import Files
from autograder.student.edition.stamps import STAMPS_FILE
from autograder.student.workspace.combining import read_table
from autograder.student.workspace.create import workspace_files
from autograder.student.workspace.editing import Merge, WorkFile
from autograder.student.workspace.editions import blank_of, read_edition
from autograder.student.workspace.folder import MANIFEST, Folder, is_work_file
from autograder.student.workspace.plan import DAMAGE, Plan
from autograder.student.workspace.prose import back_to_english, swapped

NOT_NEWER = message(
    "Some of this edition is older than yours, or has no date, so that part was not used. "
    "If your instructor says that it is the right one, add --force."
)


def update(course: Course, source: Path | None, force: bool = False) -> Iterator[Message]:
    """Update from a student edition or the installed package. Yields what to tell the student."""
    folder = Folder(course.root)
    if folder.read(MANIFEST) is None:
        raise CourseError(
            message(
                "{root} is neither a workspace nor a student edition. Update a clone with git.",
                root=course.root,
            )
        )
    edition = read_edition(source) if source else _installed_files(course)
    try:
        plan = Plan(folder, edition, force)
    except DAMAGE as error:
        raise CourseError(
            message("The edition is damaged ({error}). Download it again.", error=error)
        ) from None
    files = plan.files
    yield from plan.news
    code = _language_afterwards(course, files)
    topics = {topic.place: topic for topic in course.topics}
    for name in filter(is_work_file, list(files)):
        place = posixpath.dirname(name)
        topic = topics.get(place) or Topic(course.root / place, None)
        yield from _update_work(
            folder, topic, files, translator(code, plan.catalogues(place, code))
        )
    for name, data in files.items():
        if folder.is_edited(name, data):
            copy = folder.back_up(name)
            yield message(
                "You had changed {name}. Your copy is kept as {copy}.", name=name, copy=copy
            )
    renewed = sum(not folder.holds(name, data) for name, data in files.items())
    folder.remove(plan.obsolete)
    # The blank stubs follow the student's files, and the stamps go last. So an interrupted update
    # can simply be run again.
    folder.write(files | {STAMPS_FILE: plan.stamps.encode()})
    if plan.passed_over:
        yield NOT_NEWER
    if renewed:
        yield message("Renewed {count} of the course's files.", count=renewed)
    elif plan.passed_over:
        yield message("Nothing was changed.")
    else:
        yield message("Everything is up to date.")


def _language_afterwards(course: Course, files: Files) -> str:
    """The edition may change the course's language, but never the student's own choice."""
    if chosen := language_of_variable(course) or own_choice(course):
        return chosen
    if settings := files.get("course.toml"):
        return str(read_table(settings).get("language", ENGLISH))
    return course_language(course)


def _update_work(
    folder: Folder, topic: Topic, files: Files, translate: Translate
) -> Iterator[Message]:
    """If the student has edited the file, merge the new stub into it, and drop it from `files`."""
    name, module = f"{topic.place}/{topic.work_file.name}", topic.name
    blank = blank_of(name)
    new, old = files[blank].decode(), folder.read(blank)
    into_language = translations(new, translate)
    new_in_language = swapped(new, into_language)
    files[name] = new_in_language.encode()
    if not folder.is_edited(name, files[name]):
        if old is None:
            yield message("{topic} is a new topic.", topic=module)
        return
    del files[name]
    old_stub = (old or b"").decode()
    try:
        work = WorkFile(folder.root / name, may_be_gbk=new_in_language != new)
        # The merge is made in English. After an interrupted update, the file has the new texts.
        into_english = {translation: english for english, translation in into_language.items()}
        into_english |= back_to_english(topic, old_stub)
        english = swapped(work.text, into_english)
        merge = Merge(module, english, valid_program(old_stub), valid_program(new))
        merge.run()
    except Unreadable as error:
        del files[blank]
        yield message("{topic} was left as it is. {reason}", topic=module, reason=error.message)
        return
    # What the merge had to leave as it was, such as a withdrawn exercise, is translated again too.
    text = swapped(merge.text, translations(old_stub, translate) | into_language)
    if not work.can_hold(text):
        text = merge.text
    if text != work.text:
        folder.back_up(name)
        work.save(text)
    yield from merge.news


def _installed_files(course: Course) -> Files:
    if course.root == INSTALLED or any(topic.secret is None for topic in course.topics):
        raise CourseError(message("Name the newer student edition: mlcourse update FOLDER_OR_ZIP"))
    return workspace_files(Course(INSTALLED), ENGLISH)
