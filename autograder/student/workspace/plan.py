"""Choosing, part by part, the newer of what a student has and what an edition holds."""

import posixpath
from collections.abc import Collection
from typing import Any

import tomlkit

from autograder.common.errors import CourseError
from autograder.common.messages import Message, message
from autograder.course.course import Course
from autograder.course.topic import BLANK_STUB, HANDED_OUT_CATALOGUES, RECORDED_MISTAKES
from autograder.course.topic_files import PUBLIC_CHECKS, SETTINGS
from autograder.student.edition.handout import Files, public_checks, recordings
from autograder.student.edition.links import is_page, with_live_links
from autograder.student.edition.stamps import (
    STAMPS_FILE,
    UNSTAMPED,
    Listing,
    Place,
    Stamp,
    read_stamps,
)
from autograder.student.workspace.combining import (
    EXERCISE_FILES,
    combine,
    exercise_tables,
    read_table,
)
from autograder.student.workspace.folder import Folder, is_work_file

COURSE_FILES = ("assignments/", "datasets/", "docs/", "course.toml", "pytest.ini")
# What reading one of the course's files raises, if a student has deleted or garbled it.
DAMAGE = (KeyError, TypeError, ValueError, SyntaxError)


class Plan:
    """What `update` is to write and delete. Making the plan changes nothing."""

    def __init__(self, folder: Folder, edition: Files, force: bool) -> None:
        self._folder, self._edition, self._force = folder, dict(edition), force
        self._offered = read_stamps(self._edition.pop(STAMPS_FILE, None))
        self.stamps = read_stamps(folder.read(STAMPS_FILE))  # Become those of the updated folder.
        self.files: Files = {}  # To be written.
        self.obsolete: list[str] = []  # To be deleted.
        self.news: list[Message] = []  # What to tell the student.
        self.passed_over = False  # Whether the edition differs in a file that it does not replace.
        if (folder.root / "autograder").is_dir():
            self._plan_engine()
        for name in self._edition:
            if is_work_file(name):
                self._plan_topic(name)
            elif name == "course.toml":
                self._plan_settings(name)
            elif name.startswith(COURSE_FILES) and not _goes_with_exercises(name):
                self._plan_file(name)
        self._plan_links()

    def _replaces(self, offered: Stamp, own: Stamp) -> bool:
        return self._force or offered.replaces(own)

    def _takes(self, name: str) -> bool:
        """Whether the edition's copy of a file is the one to use. If so, its stamp is noted."""
        offered, own = (s.files.get(name, UNSTAMPED) for s in (self._offered, self.stamps))
        if self._folder.read(name) is None or self._replaces(offered, own):
            self.stamps.files[name] = offered
            return True
        self.passed_over |= not self._folder.wrote(name, self._edition[name])
        return False

    def _plan_file(self, name: str) -> None:
        if self._takes(name):
            self.files[name] = self._edition[name]

    def _plan_engine(self) -> None:
        """The engine is taken whole or not at all: modules of two versions would not agree."""
        engine = {n: data for n, data in self._edition.items() if not n.startswith(COURSE_FILES)}
        if not engine:
            return
        if not self._replaces(self._offered.engine, self.stamps.engine):
            self.passed_over |= not all(self._folder.wrote(n, data) for n, data in engine.items())
            return
        self.stamps.engine = self._offered.engine
        self.files |= engine
        modules = [name for name in self._folder.written if name.startswith("autograder/")]
        self.obsolete = [n for n in modules if n not in engine and self._folder.is_ours(n)]

    def _choose(
        self, own: Listing, offered: Listing, own_names: Collection[str], names: Collection[str]
    ) -> dict[str, bool]:
        """Decide between the student's exercises, or assignments, and those of the edition.

        Return, for each name that remains, whether the edition's is taken. This updates `own`.
        """
        chosen, stamps = {}, {}
        for name in (*own_names, *names):
            mine, theirs = own.stamps.get(name, UNSTAMPED), offered.stamps.get(name, UNSTAMPED)
            if name not in names:
                is_offered, is_withdrawn = False, mine.is_before(offered.complete)
            elif name not in own_names:
                was_dropped = name not in own.stamps and theirs.is_before(own.complete)
                is_offered, is_withdrawn = True, was_dropped and not self._force
            else:
                is_offered, is_withdrawn = self._replaces(theirs, mine), False
            if not is_withdrawn:
                chosen[name], stamps[name] = is_offered, theirs if is_offered else mine
        own.stamps = stamps
        if self._replaces(offered.complete, own.complete):
            own.complete = offered.complete
        return chosen

    def _plan_settings(self, name: str) -> None:
        offered = read_table(self._edition[name])
        try:
            own = read_table(self._folder.read(name) or b"")
        except DAMAGE:
            own = {}
        mine, theirs = own.get("assignments", {}), offered.get("assignments", {})
        chosen = self._choose(self.stamps.assignments, self._offered.assignments, mine, theirs)
        settings = dict(offered if self._takes(name) or not own else own)
        settings.pop("assignments", None)
        if chosen:
            settings["assignments"] = {n: (theirs if new else mine)[n] for n, new in chosen.items()}
        if settings == offered:
            self.files[name] = self._edition[name]
        elif settings != own:
            self.files[name] = tomlkit.dumps(settings).encode()

    def _plan_topic(self, work_file: str) -> None:
        folder = posixpath.dirname(work_file)
        paths = {name: f"{folder}/{name}" for name in EXERCISE_FILES}
        offered = {n: self._edition[path] for n, path in paths.items() if path in self._edition}
        own = {n: data for n, path in paths.items() if (data := self._folder.read(path))}
        public_checks(offered)  # So that its damage is not taken for the student's.
        try:
            files = self._newest(folder, own, offered)
        except (*DAMAGE, CourseError):
            news = message(
                "{folder} was damaged, so it now has the exercises of this edition. "
                "If it had others, update with their editions again.",
                folder=folder,
            )
            self.news.append(news)
            self.stamps.exercises.pop(folder, None)
            files = self._newest(folder, {}, offered)
        self.files[work_file] = self.files[paths[BLANK_STUB]] = (own | files)[BLANK_STUB]
        self.files |= {paths[name]: data for name, data in files.items()}

    def _newest(self, folder: str, own: Files, offered: Files) -> Files:
        """Those of a topic's EXERCISE_FILES that are to be written."""
        mine, theirs = exercise_tables(own) if own else {}, exercise_tables(offered)
        listing = self.stamps.exercises.setdefault(folder, Listing())
        chosen = self._choose(listing, self._offered.exercises.get(folder, Listing()), mine, theirs)
        own_places = _places(mine) | self.stamps.places.get(folder, {})
        new_places = _places(theirs) | self._offered.places.get(folder, {})
        places = {n: (new_places if new else own_places)[n] for n, new in chosen.items()}
        self.stamps.places[folder] = places
        self._plan_catalogues(folder, chosen.values())
        is_newer = self._takes(f"{folder}/{SETTINGS}")
        for name in (BLANK_STUB, PUBLIC_CHECKS):
            self._takes(f"{folder}/{name}")
        if chosen == dict.fromkeys(theirs, True) and (is_newer or not own):
            return offered  # Every exercise is the edition's.
        if chosen == dict.fromkeys(mine, False) and not is_newer:
            # Every exercise is the student's, so only a file that has gone is put back.
            return {n: data for n, data in offered.items() if n not in (*own, RECORDED_MISTAKES)}
        if RECORDED_MISTAKES in offered and RECORDED_MISTAKES not in own:
            course = Course(self._folder.root)
            own = own | recordings(course.settings.limits, course.topic(folder))
        if is_newer:
            return combine(offered, own, [n for n in chosen if not chosen[n]], places)
        return combine(own, offered, [n for n in chosen if chosen[n]], places)

    def _plan_catalogues(self, folder: str, taken: Collection[bool]) -> None:
        """Translations come with their exercises. Old ones stay while an old exercise does."""
        place = f"{folder}/{HANDED_OUT_CATALOGUES}/"
        offered = {name: data for name, data in self._edition.items() if name.startswith(place)}
        if any(taken):
            self.files |= offered
        if offered and all(taken):
            own = [name for name in self._folder.written if name.startswith(place)]
            self.obsolete += [name for name in own if name not in offered]

    def catalogues(self, folder: str, code: str) -> list[bytes]:
        """A topic's catalogues for a language as they will be, with the arriving ones first."""
        prefix = f"{folder}/{HANDED_OUT_CATALOGUES}/{code}."
        arriving = [data for name, data in self.files.items() if name.startswith(prefix)]
        own = [n for n in self._folder.written if n.startswith(prefix) and n not in self.obsolete]
        return arriving + [data for name in own if (data := self._folder.read(name))]

    def _plan_links(self) -> None:
        """A topic that arrives makes the links to it live, also in the lessons that stay."""
        arriving = {*self.files, *map(posixpath.dirname, self.files)}

        def exists(name: str) -> bool:
            return name in arriving or (self._folder.root / name).exists()

        unedited = [n for n in self._folder.written if is_page(n) and self._folder.is_ours(n)]
        pages = {name: page for name in unedited if (page := self._folder.read(name))}
        pages |= {name: page for name, page in self.files.items() if is_page(name)}
        self.files |= {name: with_live_links(name, page, exists) for name, page in pages.items()}


def _goes_with_exercises(name: str) -> bool:
    in_topic = name.split("/", 2)[-1]
    return in_topic in EXERCISE_FILES or in_topic.startswith(HANDED_OUT_CATALOGUES)


def _places(tables: dict[str, dict[str, Any]]) -> dict[str, Place]:
    """For a topic without stamps, topic.toml is all that there is to go by."""
    return {
        name: Place(i, table.get("needs", [])) for i, (name, table) in enumerate(tables.items())
    }
