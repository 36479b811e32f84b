"""Grading the one submission in Gradescope's container."""

import os
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from autograder.classroom.grading.grader import Grader, GraderSetup
from autograder.classroom.totals.scoring import questions_of, results_of
from autograder.common.errors import CourseError
from autograder.common.files import write_atomically
from autograder.common.messages import message
from autograder.common.results import ExerciseResult
from autograder.common.text import harmless
from autograder.course.course import Course
from autograder.judge.hangs import remembering_hangs
from autograder.roads.gradescope.results import results_json
from autograder.roads.snapshot import in_language_of, setup_of

NOBODY = 65534


def main(root: Path) -> None:
    with in_language_of(Course(root / "source")):
        _write_results(root)


def _write_results(root: Path) -> None:
    results = root / "results" / "results.json"
    private = (root / "source", root / "submission", root / "submission_metadata.json", results)
    setup = replace(
        setup_of(root / "source", private), spare_user=NOBODY if os.geteuid() == 0 else 0
    )
    try:
        # What shows at once comes from a run of its own, before any hidden input exists. So it
        # cannot tell how the hidden checks went, nor carry their inputs out through a file.
        with remembering_hangs(Course(setup.course).settings.hang_seconds):
            public = _grade(replace(setup, seed=None), root / "submission")
            write_atomically(results, results_json(public, None))
            write_atomically(results, results_json(public, _grade(setup, root / "submission")))
    except CourseError as error:
        print(error, file=sys.stderr)
        cause = message("The grader could not be set up safely. Its output for staff says why.")
        write_atomically(results, results_json([], None, cause))


def _grade(setup: GraderSetup, submission: Path) -> list[ExerciseResult]:
    with closing(Grader(setup)) as grader:
        results = results_of(grader.grade_folder(submission), questions_of(setup.topics))
    for result in results:
        if result.score is None:  # Only staff see this output.
            print(harmless(f"NOT GRADED: {result.topic}.{result.exercise}: {result.note}"))
    return results


if __name__ == "__main__":
    main(Path(sys.argv[1]))
