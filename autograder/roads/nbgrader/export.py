"""`nbgrader export` with nbgrader's own columns, but with a blank wherever a mark is in doubt."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat
from dateutil.tz import gettz
from nbgrader.api import MissingEntry
from nbgrader.plugins import ExportPlugin

from autograder.classroom.reports.scores import as_text
from autograder.common.files import write_atomically
from autograder.common.messages import translated
from autograder.common.text import csv_text, harmless, number
from autograder.common.wording import worded
from autograder.roads.nbgrader.course import SECRETS, in_language_of_folder
from autograder.roads.nbgrader.feedback import CHECKS_KEY
from autograder.roads.snapshot import digest_of

COLUMNS = """assignment duedate timestamp student_id last_name first_name email
    raw_score late_submission_penalty score max_score"""


class Export(ExportPlugin):
    """Writes the table of marks. Courses name it in nbgrader_config.json."""

    def export(self, gradebook: Any) -> None:
        with in_language_of_folder(Path(self.parent.coursedir.root)):
            self._export(gradebook)

    def _export(self, gradebook: Any) -> None:
        rows: list[Sequence[object]] = [COLUMNS.split()]
        for assignment in gradebook.assignments:
            if _is_chosen(assignment.name, self.assignment):
                students = [s for s in gradebook.students if _is_chosen(s.id, self.student)]
                rows += [self._row(gradebook, assignment, student) for student in students]
        write_atomically(path := Path(self.to or "grades.csv"), csv_text(rows))
        self.log.info(worded("Exported the grades to {path}", path=path))

    def _row(self, gradebook: Any, assignment: Any, student: Any) -> list[object]:
        work, marks = None, ["0", "0", "0"]
        with suppress(MissingEntry):
            work = gradebook.find_submission(assignment.name, student.id)
        if reason := self._why_blank(work, assignment.name, student.id):
            self.log.warning(
                harmless(
                    worded(
                        "Left blank: {id}, {name}: {reason}.",
                        id=student.id,
                        name=assignment.name,
                        reason=reason,
                    )
                )
            )
            marks = ["", "", ""]
        elif work:
            penalty = work.late_submission_penalty
            marks = [*map(number, (work.score, penalty, max(0.0, work.score - penalty)))]
        who = (student.id, student.last_name, student.first_name, student.email)
        names = [as_text(part or "") for part in who]
        dates = [assignment.duedate, work.timestamp if work else None]
        return [as_text(assignment.name), *dates, *names, *marks, number(assignment.max_score)]

    def _why_blank(self, work: Any, assignment: str, student: str) -> str:
        """Why a mark cannot be trusted, or "" if it can. `work` is the gradebook's submission."""
        places = self.parent.coursedir
        submitted, autograded = (
            Path(places.format_path(step, student, assignment))
            for step in (places.submitted_directory, places.autograded_directory)
        )
        if submitted.is_dir() and not (work and autograded.is_dir()):
            return translated("it was collected, but is not autograded")
        if work is None:
            return ""
        if work.duedate and _has_unknown_zone(submitted / "timestamp.txt"):
            return translated(
                "nbgrader does not know the zone in its timestamp.txt: give the time in UTC"
            )
        if (latest := places.get_existing_timestamp(submitted)) and latest != work.timestamp:
            return translated("a newer submission is not autograded")
        if reason := self._outdated(assignment, autograded):
            return worded(
                "{reason}: run `nbgrader autograde {assignment} --force` in this folder",
                reason=reason,
                assignment=assignment,
            )
        grades = [grade for notebook in work.notebooks for grade in notebook.grades]
        if any(grade.auto_score is None and grade.manual_score is None for grade in grades):
            return translated("it needs a mark in formgrader")
        return ""

    def _outdated(self, assignment: str, autograded: Path) -> str:
        """Why the stored marks of one of our assignments are not those of its present checks."""
        secrets = Path(self.parent.coursedir.root, SECRETS, assignment)
        if not secrets.is_dir():
            return ""
        present = digest_of(secrets)
        for path in autograded.glob("*.ipynb"):
            notebook = nbformat.read(path, as_version=4)
            if any(cell.get("execution_count") for cell in notebook.cells):
                return translated("nbgrader's own executor marked it, without the hidden checks")
            # A notebook without the key was marked before the digest was kept, and still counts.
            if notebook.metadata.get(CHECKS_KEY, present) != present:
                return translated("the checks have changed since it was marked")
        return ""


def _has_unknown_zone(timestamp: Path) -> bool:
    """nbgrader takes a zone that it cannot find, such as CST, for UTC."""
    parts = timestamp.read_text(errors="replace").split() if timestamp.is_file() else []
    return len(parts) == 3 and parts[2].isalpha() and gettz(parts[2]) is None


def _is_chosen(name: str, chosen: list[object]) -> bool:
    return not chosen or name in map(str, chosen)
