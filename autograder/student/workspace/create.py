"""Starting a workspace."""

from pathlib import Path

from autograder.course.course import Course
from autograder.course.language import language_of_variable, own_choice, store_choice
from autograder.student.edition.handout import Files, stamped_handout
from autograder.student.edition.stamps import STAMPS_FILE, installed_stamp
from autograder.student.workspace.folder import Folder


def create_workspace(course: Course, destination: Path, chosen: str | None = None) -> list[str]:
    """Write the files that are not there yet, and return those left alone because they differ.

    `chosen` is the code of the language that the student asks for.
    """
    folder, workspace = Folder(destination), Course(destination)
    code = chosen or language_of_variable(course) or own_choice(workspace)
    files = workspace_files(course, code)
    kept = [n for n in files if (destination / n).exists() and not folder.holds(n, files[n])]
    folder.write(files, leaving=kept)
    if chosen:
        store_choice(workspace, chosen)
    return [name for name in kept if name != STAMPS_FILE]


def workspace_files(course: Course, code: str | None = None) -> Files:
    """What a new workspace of this course holds, in a language or else in the course's own."""
    stand_alone, assignments = not course.is_installed_in_full, list(course.assignments)
    files = stamped_handout(
        course, course.topics, stand_alone, assignments, installed_stamp(), code
    )
    if (own := course.root / STAMPS_FILE).is_file():  # A copy of an edition is as old as that.
        files[STAMPS_FILE] = own.read_bytes()
    return files
