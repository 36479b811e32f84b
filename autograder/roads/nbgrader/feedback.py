"""The notebook that formgrader and the feedback show: the code that was marked, and its marks.

It is made from the released notebook, so none of a student's outputs, HTML or metadata gets in.
"""

import textwrap
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from nbformat import v4

from autograder.common.errors import CourseError
from autograder.common.messages import language, message, translated
from autograder.common.results import ExerciseResult
from autograder.common.text import number
from autograder.common.verdicts import final_verdict, findings
from autograder.roads.cells import in_cells
from autograder.roads.nbgrader.notebook import DROPPED, answer_id, check_id, is_check, is_reading
from autograder.source.comments import passages
from autograder.source.notebook import joined, read_notebook
from autograder.source.program import Program

# In the notebook's metadata: the digest of the snapshot that marked it.
CHECKS_KEY = "mlcourse_checks"
# In a test cell's metadata: what the checks found, which outlasts an override of their mark.
FINDINGS_KEY = "mlcourse_findings"
# In the notebook's metadata: the language of its feedback.
LANGUAGE_KEY = "mlcourse_language"
INCOMPLETE = message("Part of this notebook is not graded yet, so the score above is not final.")
REST = message("The rest of the submitted code")


class FeedbackNotebook:
    """Turns the released notebook into one student's, and holds the scores for the gradebook."""

    def __init__(
        self, released: Any, submitted: Path, program: Program | None, results: list[ExerciseResult]
    ) -> None:
        self.notebook = released
        released.metadata[LANGUAGE_KEY] = language()
        self.scores: dict[str, float] = {}  # By test cell. Any other cell awaits a person.
        self._program = program or Program("")
        self._passages = passages(self._program)
        self._answers = {answer_id(result.exercise): result for result in results}
        self._tests = {check_id(result.exercise): result for result in results}
        self._written = _answers_by_id(submitted)
        given = Program(joined(cell.source for cell in released.cells if cell.cell_type == "code"))
        cells = [shown for cell in released.cells for shown in self._show(cell)]
        if any(result.score is None for result in results):
            cells.insert(0, v4.new_markdown_cell(f"**{INCOMPLETE}**"))
        released.cells = cells + self._rest(given, [result.exercise for result in results])

    def _show(self, cell: Any) -> list[Any]:
        """The cells that take the place of a released one."""
        role = cell.metadata.get("nbgrader", {})
        name = role.get("grade_id", cell.get("id", ""))
        if result := self._answers.get(name):
            cell.source = self._code_of(result.exercise)
            return [v4.new_markdown_cell(f"### `{result.exercise}`"), cell]
        if result := self._tests.get(name):
            self._give_mark(cell, _out_of(role["points"], result))
        elif is_check(name) and not role.get("points"):  # Its exercise has been dropped.
            cell.outputs = [v4.new_output("stream", name="stdout", text=str(DROPPED))]
            self.scores[name] = 0.0
        elif role.get("solution"):  # A question that the instructor added.
            text = self._written.get(
                name, translated("This cell was not found. See the submitted file.")
            )
            cell.source = text if cell.cell_type == "code" else textwrap.indent(text, "    ")
        return [] if is_reading(name) else [cell]

    def _code_of(self, exercise: str) -> str:
        """The function that was marked, with the comments just above and below it."""
        marked = self._program.definitions.get(exercise)
        texts = (text for block, text in self._passages if marked and block is marked)
        return next(texts, f"# {translated('Nothing to show.')}")

    def _give_mark(self, cell: Any, result: ExerciseResult) -> None:
        shown = in_cells(result, self._program)
        cell.outputs = [v4.new_output("stream", name="stdout", text=final_verdict(shown))]
        cell.metadata[FINDINGS_KEY] = findings(shown)
        if result.optional:
            self.scores[check_id(result.exercise)] = 0.0
        elif result.score is not None:
            self.scores[check_id(result.exercise)] = result.score

    def _rest(self, given: Program, exercises: list[str]) -> list[Any]:
        """Cells for the student's code and comments that are no exercise, nor `given` by us."""
        known = {*given.lines, *map(given.text_of_block, given.blocks)}
        shown = set(map(self._code_of, exercises))
        texts = []
        for block, text in self._passages:
            code = self._program.text_of_block(block) if block else ""
            comments = text.replace(code, "", 1).split("\n")
            if text not in shown and not known.issuperset(filter(None, [code, *comments])):
                texts.append(text)
        rest = "\n\n".join(texts)
        return [v4.new_markdown_cell(f"### {REST}"), v4.new_code_cell(rest)] if rest else []


def show_override(notebook: Any, grade: Any) -> None:
    """Head an exercise's result with the instructor's mark, in place of that from the checks."""
    for cell in notebook.cells:
        is_graded_here = cell.metadata.get("nbgrader", {}).get("grade_id") == grade.name
        for output in cell.get("outputs", []) if is_graded_here else []:
            mark = message(
                "{exercise}: {score} of {points} points, set by your instructor.",
                exercise=grade.name.removeprefix(check_id("")),
                score=number(grade.score),
                points=number(grade.max_score),
            )
            # A notebook that an older mlcourse marked has only the whole verdict.
            found = cell.metadata.get(FINDINGS_KEY, output.text)
            earlier = [str(message("Before that, the checks had said:")), found] if found else []
            output.text = "\n".join([str(mark), *earlier])


def _out_of(points: float, result: ExerciseResult) -> ExerciseResult:
    """The released cell says what the exercise is worth, should the two ever differ."""
    if not points or (points == result.points and not result.optional):
        return replace(result, optional=not points)
    score = None if result.score is None else points * (result.score / result.points)
    return replace(result, score=score, points=points, optional=False)


def _answers_by_id(path: Path) -> dict[str, str]:
    """The text of each cell of a submitted notebook that has an id from nbgrader."""
    answers = {}
    with suppress(OSError, CourseError):
        for cell in read_notebook(path.read_bytes(), path.name).cells if path.is_file() else ():
            match cell.metadata:
                case {"nbgrader": {"grade_id": str(name)}}:
                    answers[name] = cell.text
    return answers
