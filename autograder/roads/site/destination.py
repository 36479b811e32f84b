"""The folder that the site goes into. Only files that an earlier build wrote are ever replaced."""

from pathlib import Path

from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.student.edition.handout import Files
from autograder.student.workspace.folder import Folder

MANIFEST = ".mlcourse-site.json"
FOR_THE_HOST = {".git", "CNAME", ".DS_Store"}  # A folder with only these counts as empty.


class Destination:
    """Refuses at once a folder that holds something else, since all of it would be published."""

    def __init__(self, root: Path) -> None:
        self._folder = Folder(root, MANIFEST)
        names = {path.name for path in root.glob("*")}
        if MANIFEST not in names and names - FOR_THE_HOST:
            raise CourseError(
                message(
                    "{folder} holds files that are not a site's. Name an empty folder.", folder=root
                )
            )

    def replace(self, files: Files) -> None:
        folder = self._folder
        left_over = [name for name in folder.written if name not in files]
        edited = [name for name, data in files.items() if folder.is_edited(name, data)]
        edited += [name for name in left_over if not folder.is_ours(name)]
        if edited:
            raise CourseError(
                message(
                    "{path} has been edited. Move it away, or name an empty folder. "
                    "Nothing was written.",
                    path=folder.root / edited[0],
                )
            )
        folder.write({})  # The manifest marks the folder as a site's, should this be interrupted.
        folder.remove(left_over)
        folder.write(files)
