"""The feedback pages, in the zips that Canvas and Moodle take back.

Both deliver a file by the numbers in its name alone. So where it is in doubt whose a number is,
the page is left out.
"""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from autograder.classroom.reports.feedback import FeedbackPages
from autograder.classroom.storage.formats import Address
from autograder.classroom.storage.store import file_name
from autograder.classroom.totals.graded_class import GradedClass
from autograder.classroom.totals.marks import Total
from autograder.common.messages import message
from autograder.common.text import listing
from autograder.common.wording import worded

GROUP_NAME = re.compile(r"(?i)\b(groupe?|gruppe|grupo|team|équipe|equipo)(\b|\d)|[组組队隊]")
MAY_BE_GROUPS = message(
    "If this is a group assignment, do not upload feedback-moodle.zip, whose pages would reach "
    "the wrong students. First give Moodle's grading worksheet as --roster."
)


@dataclass(frozen=True)
class Delivery:
    """The name of a file in a zip, and the students to whom the platform will show that file."""

    file: str
    students: list[str]
    group: str = ""  # What to call them, if they are several and have a name.


class FeedbackZips:
    """The pages of the students who have a mark. The pages must have been written already."""

    def __init__(
        self, graded: GradedClass, totals: Mapping[str, Total], pages: FeedbackPages
    ) -> None:
        self._graded, self._pages = graded, pages
        self._unsent = {student for student, total in totals.items() if total.value is not None}
        addresses = _addresses(graded)
        canvas = {key: own for key, own in addresses.items() if own.platform == "canvas"}
        moodle = {key: own for key, own in addresses.items() if own.platform == "moodle"}
        self._is_expected = bool(canvas or moodle)
        zips = {
            "feedback-canvas.zip": self._zipped(_canvas_deliveries(graded, canvas)),
            "feedback-moodle.zip": self._zipped(_moodle_deliveries(graded, moodle)),
        }
        self.files = {name: data for name, data in zips.items() if data}

    def notes(self) -> Iterator[str]:
        if self._is_expected and self._unsent:
            yield worded(
                "No zip can bring these students their own page, so send it from feedback/: "
                "{unsent}.",
                unsent=listing(sorted(self._unsent), 30),
            )
        if "feedback-moodle.zip" in self.files and self._graded.roster is None:
            yield str(MAY_BE_GROUPS)

    def _zipped(self, deliveries: Iterator[Delivery]) -> bytes | None:
        with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
            for delivery in deliveries:
                if self._unsent.issuperset(delivery.students) and (page := self._page(delivery)):
                    # It is given no date, so that the same pages always make the same zip.
                    member = zipfile.ZipInfo(delivery.file)
                    archive.writestr(member, page, zipfile.ZIP_DEFLATED)
                    self._unsent.difference_update(delivery.students)
        return data.getvalue() if archive.namelist() else None

    def _page(self, delivery: Delivery) -> bytes | None:
        """A group has one only if it would tell no member of another's adjustment or extension."""
        if len(delivery.students) == 1:
            name = f"{file_name(delivery.students[0])}.html"
            return (self._graded.store.folder / "feedback" / name).read_bytes()
        pages = {self._page_as(delivery.group, student) for student in delivery.students}
        return pages.pop().encode() if len(pages) == 1 else None

    def _page_as(self, group: str, student: str) -> str:
        marks = self._graded.marks(student)
        marks.record.student, marks.record.name = group, ""
        # Canvas may name each member's copy of a file after that member, so no file is listed.
        marks.record.documents = []
        for work in marks.works.values():
            work.file = ""
        return self._pages.page(marks)


def _addresses(graded: GradedClass) -> dict[str, Address]:
    """By submission. An older mlcourse stored none, but its records say nearly as much."""
    addresses = dict(graded.run.addresses)
    for key, sender in graded.run.submissions.items():
        if key not in addresses and sender.platform in ("canvas", "moodle"):
            record = graded.store.record(key)
            arrivals = [record.arrival, *(work.arrival for work in record.works.values())]
            upload = max(arrival.upload for arrival in arrivals)
            addresses[key] = Address(sender.platform, sender.name, upload)
    return addresses


def _canvas_deliveries(graded: GradedClass, addresses: Mapping[str, Address]) -> Iterator[Delivery]:
    """Canvas reads a user's id and an upload's number, and shows the file to that user's group."""
    by_upload = defaultdict(list)  # Members who are graded one by one share their group's upload.
    for key, address in addresses.items():
        if address.upload:  # A text entry or a link has none.
            by_upload[address.upload].append(key)
    for upload, keys in sorted(by_upload.items(), reverse=True):
        readers = [_canvas_readers(graded, key, addresses[key].name) for key in keys]
        if not all(readers):
            continue
        key, name = keys[0], addresses[keys[0]].name
        user = key if key.startswith("anon_") else f"{_plain_name(name)}_{key}"
        students = sorted({student for own in readers for student in own})
        group = name if name and len(keys) == 1 else ""
        yield Delivery(f"{user}_{upload}_feedback.html", students, group)


def _canvas_readers(graded: GradedClass, key: str, name: str) -> list[str]:
    """Who sees a comment on a submission. Nobody may, if it counts for others than its sender."""
    members, roster = graded.members, graded.roster
    owners, named = members.owners_of(key), members.lookup(name)
    if roster is None:
        return owners if key in owners else []
    if roster.has_numbers_of("canvas") and not key.startswith("anon_"):
        is_theirs = any(members.people[owner].numbers.get("canvas") == key for owner in owners)
    else:
        is_theirs = named is None or named in owners
    if not is_theirs:
        return []
    # Work under one member's name is in no group of Canvas's, whatever the roster says.
    return [named] if named and named in owners else owners


def _moodle_deliveries(graded: GradedClass, addresses: Mapping[str, Address]) -> Iterator[Delivery]:
    """Moodle reads a participant's number, and replaces an earlier file of the same name."""
    for student, number, name in _participants(graded, addresses):
        file = f"{_plain_name(name)}_{number}_assignsubmission_file_feedback.html"
        yield Delivery(file, [student])


def _participants(
    graded: GradedClass, addresses: Mapping[str, Address]
) -> Iterator[tuple[str, str, str]]:
    """Each student with their number and name. A group's number may be some participant's too."""
    members, roster = graded.members, graded.roster
    if addresses and roster and roster.has_numbers_of("moodle"):
        for student, person in members.people.items():
            if number := person.numbers.get("moodle"):
                yield student, number, person.name
    elif roster is None and any(GROUP_NAME.search(own.name) for own in addresses.values()):
        return  # Nothing says which of these numbers are students'.
    elif all(key.isdecimal() for key in addresses):  # Only a group can be without a number.
        for key, address in addresses.items():
            named = members.lookup(address.name) if roster else key
            if named and members.owners_of(key) == [named]:
                yield named, key, address.name


def _plain_name(name: str) -> str:
    """Both split a file's name at underscores, and Canvas would take digits alone for an id."""
    plain = " ".join(re.findall(r"[^\W_]+", name[:50]))
    return "student" if plain in ("", "anon") or plain.isdecimal() else plain
