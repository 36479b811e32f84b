"""Starting a workspace."""

from pathlib import Path

from autograder.course.course import Course
from autograder.export.handout import handout
from autograder.workspace.folder import Folder


def create_workspace(course: Course, destination: Path) -> list[str]:
    """Write the files that are not there yet, and return those left alone because they differ."""
    folder = Folder(destination)
    files = handout(course, course.topics, stand_alone=not course.is_installed_in_full)
    kept = [
        n for n, data in files.items() if folder.read(n) is not None and not folder.holds(n, data)
    ]
    folder.write({name: data for name, data in files.items() if name not in kept})
    return kept
