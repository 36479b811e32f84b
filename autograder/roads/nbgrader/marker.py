"""What `nbgrader autograde` runs in place of its own executor.

It is the exporter rather than a preprocessor, since nbgrader gives up on a damaged or renamed
notebook before any preprocessor sees it.
"""

import dataclasses
import glob
import os
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.exporters import NotebookExporter
from nbgrader.api import Gradebook
from nbgrader.converters import NbGraderException
from nbgrader.preprocessors import AssignLatePenalties, Execute
from traitlets import Bool

from autograder.classroom.grading.grader import Grader
from autograder.classroom.storage.formats import Record, Work
from autograder.classroom.totals.scoring import questions_of, results_of
from autograder.common.errors import CourseError
from autograder.common.messages import message, translated
from autograder.common.text import harmless
from autograder.common.wording import worded
from autograder.course.course import Course
from autograder.roads.jupyter import KIT
from autograder.roads.nbgrader.course import SECRETS, in_language_of_folder
from autograder.roads.nbgrader.feedback import CHECKS_KEY, FeedbackNotebook
from autograder.roads.nbgrader.kernels import DANGER, IF_TRUSTED, GuardedKernels
from autograder.roads.snapshot import digest_of, in_language_of, setup_of
from autograder.sandbox.confined import NoConfinement
from autograder.source.program import Program


class Marker(NotebookExporter):
    """Grades each submission with our grader. Courses name it in nbgrader_config.json."""

    unconfined = Bool(False, help="Run students' code with your own rights.").tag(config=True)

    def __init__(self, parent: Any, **options: Any) -> None:
        super().__init__(parent=parent, **options)
        self._converter, self._places = parent, parent.coursedir
        self._root = Path(self._places.root).resolve()
        self._graders: dict[str, Grader] = {}  # By assignment, as are the digests.
        self._digests: dict[str, str] = {}
        self._latest: dict[Path, Record] = {}  # The submission that was graded last.
        with in_language_of_folder(self._root):
            self._prepare()

    def _prepare(self) -> None:
        try:
            ours = self._our_assignments()
            self._refuse_others(ours)
            for name in ours:
                self._take_over(name)
        except CourseError as error:
            self.log.error(str(error))
            if isinstance(error, NoConfinement):
                self.log.error(
                    translated(
                        "For --unconfined, set `c.Marker.unconfined = True` in nbgrader_config.py."
                    )
                )
            raise NbGraderException(str(error)) from None

    def _our_assignments(self) -> set[str]:
        """Those with public checks or a snapshot, so that losing one runs no student's code."""
        wanted = self._places.assignment_id
        kits = glob.glob(str(self._folder(self._places.source_directory, ".", wanted) / KIT))  # noqa: PTH207
        snapshots = self._root.glob(f"{SECRETS}/{wanted}/course.toml")
        return {path.parent.name for path in (*map(Path, kits), *snapshots)}

    def _refuse_others(self, ours: set[str]) -> None:
        """Refuse other assignments now: `--force` deletes their results before a kernel starts."""
        if GuardedKernels(parent=self).run_submissions or not Execute(parent=self).enabled:
            return
        taken_over = {folder for name in ours for folder in self._submissions("*", name)}
        for folder in self._converter.assignments:
            if folder not in taken_over:
                raise CourseError(
                    message(
                        "{folder} is not of an mlcourse assignment. {danger} Mark it by hand "
                        "after `nbgrader autograde --no-execute`, or keep it in a course of its "
                        "own, under an account that cannot read this one. {if_trusted}",
                        folder=folder,
                        danger=DANGER,
                        if_trusted=IF_TRUSTED,
                    )
                )

    def _take_over(self, name: str) -> None:
        """Have nbgrader ask for each released notebook, whatever files a student handed in."""
        secrets, places = self._root / SECRETS / name, self._places
        if not (secrets / "course.toml").is_file():
            raise CourseError(
                message(
                    "{secrets} is missing. Write it again with `mlcourse nbgrader`.",
                    secrets=secrets,
                )
            )
        released = self._folder(places.release_directory, ".", name)
        notebooks = [path.name for path in released.glob(f"{places.notebook_id}.ipynb")]
        if not notebooks:
            raise CourseError(
                message(
                    "{released} has no notebook. Run: nbgrader generate_assignment {name}",
                    released=released,
                    name=name,
                )
            )
        setup = dataclasses.replace(setup_of(secrets, (self._root,)), confined=not self.unconfined)
        # Not `grader_for`: formgrader's server outlives a renewal of the course.
        self._graders[name] = grader = Grader(setup)
        self._digests[name] = digest_of(secrets)
        weakref.finalize(self, grader.close)
        for folder in filter(os.path.isdir, self._submissions(places.student_id, name)):
            self._converter.assignments[folder] = [str(Path(folder, n)) for n in notebooks]

    def from_filename(self, filename: str, resources: Any = None, **options: Any) -> Any:
        ids = resources["nbgrader"]
        if ids["assignment"] not in self._graders:  # The instructor's own: nbgrader runs it.
            converted = super().from_filename(filename, resources, **options)
            if not (Execute(parent=self).enabled or GuardedKernels(parent=self).run_submissions):
                self._save({}, ids)  # nbgrader gives full marks for a test cell that never ran.
            return converted
        resources["output_extension"] = ".ipynb"
        path = Path(filename)
        # nbgrader comes twice: with the submission, and then with what was made of it.
        if path.parent == self._folder(
            self._places.autograded_directory, ids["student"], ids["assignment"]
        ):
            return path.read_text(encoding="utf-8"), resources
        with in_language_of(Course(self._graders[ids["assignment"]].setup.course)):
            feedback = self._grade(path, ids)
        feedback.notebook.metadata[CHECKS_KEY] = self._digests[ids["assignment"]]
        self._save(feedback.scores, ids)
        AssignLatePenalties(parent=self).preprocess(feedback.notebook, resources)
        return nbformat.writes(feedback.notebook), resources

    def _grade(self, path: Path, ids: dict[str, str]) -> FeedbackNotebook:
        grader, name = self._graders[ids["assignment"]], ids["assignment"]
        if path.parent not in self._latest:  # One submission has a notebook for each topic.
            self._latest = {path.parent: grader.grade_folder(path.parent)}
        record = self._latest[path.parent]
        questions = [q for q in questions_of(grader.setup.topics) if q.topic == path.stem]
        results = results_of(record, questions)
        work = record.works.get(path.stem) or Work()
        program = Program(work.source).importing(path.stem, work.imported)
        for note in {str(result.note) for result in results if result.score is None}:
            self.log.warning(
                harmless(
                    worded(
                        "ungraded: {student}: {doubt}",
                        student=f"{ids['student']}, {path.stem}",
                        doubt=note,
                    )
                )
            )
        released = self._folder(self._places.release_directory, ".", name) / path.name
        return FeedbackNotebook(nbformat.read(released, as_version=4), path, program, results)

    def _save(self, scores: Mapping[str, float | None], ids: dict[str, str]) -> None:
        """Write the scores straight into the gradebook: none is ever read from a cell's output."""
        with Gradebook(ids["db_url"]) as book:
            work = book.find_submission_notebook(ids["notebook"], ids["assignment"], ids["student"])
            for grade in work.grades:
                grade.auto_score = scores.get(grade.name)
                is_overridden = grade.manual_score is not None  # nbgrader has that looked at again.
                grade.needs_manual_grade = grade.auto_score is None or is_overridden
            book.db.commit()

    def _submissions(self, student: str, assignment: str) -> list[str]:
        """The folders that match, spelt as in nbgrader's own list of what to grade."""
        pattern = self._places.format_path(self._places.submitted_directory, student, assignment)
        return glob.glob(pattern)  # noqa: PTH207

    def _folder(self, step: str, student: str, assignment: str) -> Path:
        return Path(self._places.format_path(step, student, assignment))
