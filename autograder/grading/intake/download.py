"""Sorting a download into students and their attempts, by its names alone."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from autograder.errors import CourseError
from autograder.grading.intake import archives, names
from autograder.grading.intake.files import OTHER_ARCHIVES, Entry, files_of, is_clutter
from autograder.grading.intake.names import Clues, Label, Platform, read_label
from autograder.report.text import harmless
from autograder.source.text import Unreadable

ARCHIVES = (".zip", *OTHER_ARCHIVES)
CODE = (".py", ".ipynb")
NOT_STUDENTS = {"solutions", "backups", "README.txt", "index.html"}
TIMESTAMP = "timestamp.txt"
RECEIPT = re.compile(r"[^:\n]+: *(.*) \((\S+)\)\s*$", re.MULTILINE)
UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class Attempt:
    entries: tuple[Entry, ...]
    time: datetime | None = None
    late: bool = False  # Canvas says that it is late, but not by how much.


@dataclass(frozen=True)
class Submission:
    student: str
    name: str
    attempts: tuple[Attempt, ...]  # The latest first.


@dataclass(frozen=True)
class Download:
    platform: Platform
    submissions: list[Submission]
    strays: list[str]  # Files that name no student.


@dataclass
class Item:
    """A file or a folder: on disk, or as the members of a zip that lie in it."""

    name: str
    path: Path
    members: list[tuple[list[str], int]] | None = None  # Each with its path below this item.
    is_folder: bool = False

    def children(self) -> list["Item"]:
        if self.members is None:
            found = [Item(p.name, p, None, p.is_dir()) for p in self.path.iterdir()]
        else:
            by_name: dict[str, Item] = {}
            for (first, *rest), index in (member for member in self.members if member[0]):
                child = by_name.setdefault(first, Item(first, self.path, []))
                assert child.members is not None
                child.members.append((rest, index))
                child.is_folder |= bool(rest)
            found = list(by_name.values())
        return sorted((item for item in found if item.is_seen), key=lambda item: item.name)

    @property
    def is_seen(self) -> bool:
        # Somebody with one name may have a full stop for the other.
        hidden = self.name.startswith(".") and not names.MOODLE.match(self.name)
        return (not hidden or self.name == "..") and not is_clutter(self.name)

    def entries(self, shown: str) -> list[Entry]:
        if self.members is None:
            return [Entry(shown, self.path)]
        top = [shown] * bool(shown)
        return [Entry("/".join(top + rest), self.path, index) for rest, index in self.members]


def read_download(
    source: Path,
    known: Collection[str] = (),
    assignment: str | None = None,
    encoding: str | None = None,
    ours: Collection[Path] = (),
) -> Download:
    """`known` are a roster's ids. `ours` are the instructor's files, should they lie inside."""
    items = _unwrapped(_open(source, encoding))
    items = [i for i in items if i.name not in NOT_STUDENTS and i.path.absolute() not in ours]
    platform = _platform(items)
    by_student: dict[str, list[tuple[Item, Label]]] = defaultdict(list)
    strays = []
    for item, label in zip(items, _labels(platform, items, known), strict=True):
        if label is None:
            strays.append(harmless(item.name))
        elif UNDECODED.search(label.student) and item.members is not None:
            raise CourseError(
                f"The students' names in {source} are not {encoding or 'UTF-8'}. "
                "Name their encoding, as in: --encoding gbk"
            )
        else:
            by_student[harmless(label.student)].append((item, label))
    if not by_student:
        raise CourseError(
            f"{source} holds no student's work. It should have a folder or a zip for each student, "
            "or be a download from Canvas, Moodle or Blackboard."
        )
    found = [_submission(s, own, platform, assignment) for s, own in sorted(by_student.items())]
    return Download(platform, found, strays)


def _open(source: Path, encoding: str | None) -> Item:
    if source.is_dir():
        return Item(source.name, source.resolve(), None, is_folder=True)
    if not source.is_file():
        raise CourseError(f"There is no folder or zip file {source}.")
    if source.name.lower().endswith(OTHER_ARCHIVES + CODE):
        raise CourseError(f"{source} is neither a folder nor a zip file of a class's work.")
    path = source.resolve()
    members = [
        (archives.member_path(member, encoding) + [""] * archives.is_folder(member), index)
        for index, member in enumerate(archives.open_download(path).infolist())
    ]
    return Item(source.name, path, members, is_folder=True)


def _unwrapped(top: Item) -> list[Item]:
    """Look through a folder that only wraps the class. A class of one is no such folder."""
    items = [item for item in top.children() if item.name]
    while len(items) == 1 and items[0].is_folder and _platform(items) == "folders":
        only = items[0]
        if only.path.is_symlink():
            break
        inside = [item for item in only.children() if item.name]
        own_files = any(item.name.endswith((*CODE, "course.toml")) for item in inside)
        zipped_class = only.members is not None and len(inside) > 1 and not own_files
        platform = _platform(inside)
        downloaded = platform != "folders" and (platform != "numbered" or len(inside) > 1)
        if not (zipped_class or downloaded or only.name == "submitted"):
            break
        items = inside
    return items


def _platform(items: list[Item]) -> Platform:
    """By majority, so that no student can pass for another by naming a file cleverly."""

    def votes(platform: Platform) -> int:
        # A folder or a roster could easily look like Canvas's `name_1_2_file`, or be numbered.
        is_distinct = platform in ("moodle", "blackboard")
        voters = [i for i in items if is_distinct or i.name.lower().endswith(CODE + ARCHIVES)]
        return sum(read_label(platform, item.name) is not None for item in voters)

    best = max(names.READERS, key=votes)
    plain = sum(bool(_plain_label(item)) and not read_label(best, item.name) for item in items)
    return best if votes(best) >= max(plain, 1) else "folders"


def _labels(platform: Platform, items: list[Item], known: Collection[str]) -> list[Label | None]:
    people = dict(_receipts(items)) if platform == "blackboard" else {}
    heads = [match[1] for item in items if (match := names.BLACKBOARD.match(item.name))]
    shared = os.path.commonprefix(heads)  # noqa: RUF071 (these are no paths)
    title = "".join(shared.rpartition("_")[:2])
    clues = Clues({*known, *people}, title)
    labels = [read_label(platform, item.name, clues) for item in items]
    # A number that goes with several names is no student's own: a year, or a slip.
    seen = defaultdict(set)
    for label in labels:
        if label and label.name and platform != "moodle":
            seen[label.student].add(label.name)
    return [
        replace(label, name=people.get(label.student, label.name))
        if label and len(seen[label.student]) < 2
        else _plain_label(item)
        for item, label in zip(items, labels, strict=True)
    ]


def _plain_label(item: Item) -> Label | None:
    if item.is_folder and item.name != "..":
        return Label(item.name)
    if item.name.lower().endswith(ARCHIVES):
        return Label(re.sub(r"( ?\([0-9]+\))?(\.tar)?\.\w+$", "", item.name) or item.name)
    return None


def _receipts(items: list[Item]) -> Iterator[tuple[str, str]]:
    """Blackboard's begin `Name: Student One (s0001)`."""
    for item in items:
        label = read_label("blackboard", item.name)
        if label and label.file == ".txt" and (match := RECEIPT.match(_head(item))):
            yield match[2], match[1]


def _head(item: Item) -> str:
    try:
        files = (file.read(300)[:300] for file in files_of(item.entries(item.name)))
        return next(files, b"").decode("utf-8-sig", "replace")
    except Unreadable:
        return ""


def _submission(
    student: str, own: list[tuple[Item, Label]], platform: Platform, assignment: str | None
) -> Submission:
    name = next((label.name for _, label in own if not UNDECODED.search(label.name)), "")
    collected = _collected(own[0][0], assignment) if platform == "folders" and len(own) == 1 else []
    return Submission(student, harmless(name), tuple(collected or _attempts(own)))


def _attempts(own: list[tuple[Item, Label]]) -> Iterator[Attempt]:
    """Blackboard dates its attempts. On Canvas, a later upload of the same name is a later one."""
    times = sorted({label.time for _, label in own if label.time}, reverse=True)
    by_age = defaultdict(list)
    for item, label in own:
        namesakes = [other for _, other in own if _original(other.file) == _original(label.file)]
        newer = sum(other.upload > label.upload for other in namesakes)
        by_age[times.index(label.time) if label.time else newer].append((item, label))
    for age, group in sorted(by_age.items()):
        # One folder's name adds nothing, and a student may well be called `tests`.
        alone = len(own) == 1 and own[0][0].is_folder and not own[0][0].path.is_symlink()
        entries = [
            e for item, _ in group for e in item.entries("" if alone else item.name.lstrip("."))
        ]
        late = any(label.late for _, label in group)
        yield Attempt(tuple(entries), times[age] if times else None, late)


def _original(file: str) -> str:
    return names.stem(file) + Path(file).suffix


def _collected(student: Item, assignment: str | None) -> list[Attempt]:
    """nbgrader's submitted/STUDENT holds a folder for each assignment, with its time."""
    if not student.is_folder or student.path.is_symlink():
        return []
    try:
        folders = [item for item in student.children() if item.name]
        times = {item.name: _timestamp(item) for item in folders}
    except OSError:
        return []  # Grading meets the same error, and tells of it.
    if not any(times.values()):
        return []
    wanted = [item for item in folders if item.name == assignment] or folders
    by_time: dict[datetime, list[Entry]] = defaultdict(list)
    for item in wanted:
        # What has no time cannot be called earlier or later than the rest.
        by_time[times[item.name] or max(filter(None, times.values()))] += item.entries(item.name)
    return [Attempt(tuple(by_time[time]), time) for time in sorted(by_time, reverse=True)]


def _timestamp(folder: Item) -> datetime | None:
    if not folder.is_folder or folder.path.is_symlink():
        return None
    stamp = next((item for item in folder.children() if item.name == TIMESTAMP), None)
    try:
        time = datetime.fromisoformat(_head(stamp).strip().removesuffix(" UTC") if stamp else "")
    except ValueError:
        return None
    return time if time.tzinfo else time.replace(tzinfo=UTC)
