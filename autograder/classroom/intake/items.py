"""The files and folders of a download, whether it lies on disk or is still a zip."""

from dataclasses import dataclass
from pathlib import Path

from autograder.classroom.intake import archives, names
from autograder.classroom.intake.files import OTHER_ARCHIVES, Entry, files_of, is_clutter
from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.source.text import Unreadable

ARCHIVES = (".zip", *OTHER_ARCHIVES)
CODE = (".py", ".ipynb")


@dataclass
class Item:
    """A file or a folder: on disk, or as the members of a zip that lie in it."""

    name: str
    path: Path
    members: list[tuple[list[str], int]] | None = None  # Each with its path below this item.
    is_folder: bool = False

    def children(self) -> list["Item"]:
        """What is in it, but for clutter. A link is never followed."""
        if self.members is not None:
            found = self._zipped_children(self.members)
        elif self.is_folder and not self.path.is_symlink():
            found = [Item(path.name, path, None, path.is_dir()) for path in self.path.iterdir()]
        else:
            found = []
        return sorted((item for item in found if item._is_seen), key=lambda item: item.name)

    def _zipped_children(self, members: list[tuple[list[str], int]]) -> list["Item"]:
        by_name: dict[str, Item] = {}
        for (first, *rest), index in (member for member in members if member[0]):
            child = by_name.setdefault(first, Item(first, self.path, []))
            assert child.members is not None
            child.members.append((rest, index))
            child.is_folder |= bool(rest)
        return list(by_name.values())

    @property
    def _is_seen(self) -> bool:
        # Somebody with one name may have a full stop for the other.
        hidden = self.name.startswith(".") and not names.MOODLE.match(self.name)
        return bool(self.name) and (not hidden or self.name == "..") and not is_clutter(self.name)

    @property
    def may_hold_code(self) -> bool:
        return self.is_folder or self.name.lower().endswith(CODE + ARCHIVES)

    def entries(self, shown: str) -> list[Entry]:
        """Where to find its files, whose names will begin with `shown`."""
        if self.members is None:
            return [Entry(shown, self.path)]
        top = [shown] if shown else []
        return [Entry("/".join(top + rest), self.path, index) for rest, index in self.members]

    def first_lines(self) -> str:
        try:
            files = (file.read(300)[:300] for file in files_of(self.entries(self.name)))
            return next(files, b"").decode("utf-8-sig", "replace")
        except Unreadable:
            return ""


def open_item(source: Path, encoding: str | None) -> Item:
    if source.is_dir():
        return Item(source.resolve().name, source.resolve(), None, is_folder=True)
    if not source.is_file():
        raise CourseError(message("There is no folder or zip file {source}.", source=source))
    if source.name.lower().endswith(OTHER_ARCHIVES + CODE):
        raise CourseError(
            message("{source} is neither a folder nor a zip file of a class's work.", source=source)
        )
    path, members = source.resolve(), []
    for index, member in enumerate(archives.open_download(path).infolist()):
        parts = archives.member_path(member, encoding)
        members.append(([*parts, ""] if archives.is_folder(member) else parts, index))
    return Item(source.stem, path, members, is_folder=True)
