"""Sorting a download into submissions, by its names alone."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import structs

from autograder.classroom.intake import attempts, names
from autograder.classroom.intake.attempts import Attempt
from autograder.classroom.intake.items import ARCHIVES, Item, open_item
from autograder.classroom.intake.layout import platform_of, unwrapped
from autograder.classroom.intake.names import Clues, Label, read_label
from autograder.classroom.storage.formats import Arrival, Platform, Sender
from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.common.text import harmless

NOT_STUDENTS = {"solutions", "backups", "README.txt", "index.html"}
RECEIPT = re.compile(r"[^:\n]+: *(.*) \((\S+)\)\s*$", re.MULTILINE)
UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class Submission:
    """All that a download holds under one id."""

    id: str
    sender: Sender
    attempts: tuple[Attempt, ...]  # The latest first.
    is_unpacked_by_hand: bool = False  # The instructor put a folder beside an archive.


@dataclass(frozen=True)
class Part:
    """One file or folder of a submission, with what its name says."""

    item: Item
    label: Label
    sender: Sender


def read_download(
    source: Path,
    known_ids: Collection[str] = (),
    assignment: str | None = None,
    other_assignments: Collection[str] = (),
    encoding: str | None = None,
    platform: Platform | None = None,
    left_out: Collection[Path] = (),
    earlier: Mapping[str, Sender] | None = None,
) -> list[Submission]:
    """The submissions in a folder or a zip, in the order of their ids.

    `left_out` are the instructor's own files, and `earlier` the submissions already graded.
    """
    top = unwrapped(open_item(source, encoding))
    items = [i for i in top.children() if i.name not in NOT_STUDENTS and i.path not in left_out]
    platform = platform or platform_of(top, items)
    if platform in names.READERS:
        parts = _platforms_parts(platform, items, known_ids)
    else:
        parts = _plain_parts(platform, items, earlier or {})
    by_id = defaultdict(list)
    for part in parts:
        is_needed = part.item.members is not None and part.sender.is_code
        if is_needed and UNDECODED.search(part.label.student):
            raise CourseError(
                message(
                    "The students' names in {source} are not {encoding}. Name their encoding, as "
                    "in: --encoding gbk",
                    source=source,
                    encoding=encoding or "UTF-8",
                )
            )
        by_id[harmless(part.label.student)].append(part)
    found = [_submission(k, by_id[k], source, assignment, other_assignments) for k in sorted(by_id)]
    return [submission for submission in found if submission.attempts]


def _platforms_parts(platform: Platform, items: list[Item], known: Collection[str]) -> list[Part]:
    people = dict(_receipts(items)) if platform == "blackboard" else {}
    students = {*known, *people}
    clues = Clues(students, names.blackboard_title((item.name for item in items), students))
    labels = [read_label(platform, item.name, clues) for item in items]
    shared_ids = _ids_of_several(labels) if platform == "brightspace" else set()
    parts = []
    for item, label in zip(items, labels, strict=True):
        if label is None:
            parts.append(_by_whole_name("plain", item))
            continue
        student = f"{label.student} {label.name}" if label.student in shared_ids else label.student
        sender = Sender(platform, _readable(student), _readable(people.get(student, label.name)))
        parts.append(Part(item, replace(label, student=student), sender))
    return parts


def _receipts(items: list[Item]) -> Iterator[tuple[str, str]]:
    """The id and name in each of Blackboard's receipts, which begin `Name: Student One (s0001)`."""
    for item in items:
        label = read_label("blackboard", item.name)
        if label and label.file == ".txt" and (match := RECEIPT.match(item.first_lines())):
            yield match[2], match[1]


def _plain_parts(
    platform: Platform, items: list[Item], earlier: Mapping[str, Sender]
) -> list[Part]:
    """`20260001-name.zip` is known by its number, and so are the folders beside such files."""
    labels = [names.numbered(item.name) for item in items]
    pairs = list(zip(items, labels, strict=True))
    if not any(label and item.may_hold_code and not item.is_folder for item, label in pairs):
        return [_by_whole_name(platform, item) for item in items]
    known = [Label(key, sender.name) for key, sender in earlier.items()]
    work = [label for item, label in pairs if item.may_hold_code]
    shared_ids = _ids_of_several([*work, *known])
    owned_ids = {label.student for label in work if label} - shared_ids
    return [
        Part(item, label, Sender(platform, _readable(label.student), _readable(label.name)))
        if label and label.student in owned_ids
        else _by_whole_name(platform, item)
        for item, label in pairs
    ]


def _ids_of_several(labels: list[Label | None]) -> set[str]:
    """A number that goes with several names is no student's own: it is a year, or a slip."""
    seen = defaultdict(set)
    for label in labels:
        if label and _readable(label.name):
            seen[label.student].add(_readable(label.name))
    return {student for student, own in seen.items() if len(own) > 1}


def _by_whole_name(platform: Platform, item: Item) -> Part:
    name, is_loose = item.name, not item.is_folder or item.name == ".."
    if not item.is_folder and name.lower().endswith(ARCHIVES):
        name, is_loose = re.sub(r"( ?\([0-9]+\))?(\.tar)?\.\w+$", "", name) or name, False
    sender = Sender(platform, harmless(name), is_loose=is_loose, is_code=item.may_hold_code)
    return Part(item, Label(name), sender)


def _readable(name: str) -> str:
    return "" if UNDECODED.search(name) else harmless(name)


def _submission(
    key: str, parts: list[Part], source: Path, assignment: str | None, others: Collection[str]
) -> Submission:
    # A folder that was added by hand says less about its sender than the platform does.
    sender = min((part.sender for part in parts), key=lambda s: (s.platform == "plain", not s.name))
    found = attempts.by_labels([(part.item, part.label) for part in parts])
    if len(parts) == 1 and attempts.has_timestamp(parts[0].item):
        if sender.platform == "nbgrader":
            found = attempts.by_timestamps(parts[0].item, assignment, others)
        elif sender.platform == "plain":
            found = [replace(found[0], arrival=Arrival(unread=attempts.STRAY_TIMESTAMP))]
    has_own_folder = any(p.item.is_folder and p.sender.platform == "plain" for p in parts)
    sender = structs.replace(sender, download=str(source.resolve()))
    return Submission(key, sender, tuple(found), has_own_folder and len(parts) > 1)
