"""Gradescope's results.json."""

import json
from typing import Any

from msgspec.structs import replace

from autograder.common.messages import Message, message, translated
from autograder.common.results import ExerciseResult, counted
from autograder.common.text import harmless, number
from autograder.common.verdicts import final_verdict, public_verdict
from autograder.common.wording import worded

# Gradescope has no blank score. These words are what an instructor searches its export for,
# so a translation keeps the capitals.
NOT_GRADED = message("NOT GRADED: the score of this submission is not its mark.")
WAYS_ON = message(
    "If the cause is in your files, mend it and submit again. Otherwise tell your instructor."
)
UNFINISHED = message("The grader did not finish: it ran out of time or memory, or could not start.")
GRADED = message(
    "Below are the public checks. Your marks, with the hidden checks, show once published."
)


def results_json(
    public: list[ExerciseResult], marks: list[ExerciseResult] | None, cause: Message = UNFINISHED
) -> str:
    """`marks` is None until the hidden checks have run, and `cause` then says why they have not."""
    required = counted(marks or ())
    in_doubt = marks is None or any(result.score is None for result in required)
    causes = sorted({str(r.for_student().note or "") for r in public if r.score is None} - {""})
    if marks is None:
        causes.insert(0, str(cause))
    lines = [NOT_GRADED, *causes, WAYS_ON] if in_doubt else [GRADED]
    document = {
        "score": round(sum(result.score or 0 for result in required), 2),
        "output": harmless("\n".join(map(str, lines))),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": {"format": 1, "graded": not in_doubt},
        "tests": [*map(_public_test, public), *(_mark(r, r in required) for r in marks or ())],
    }
    return json.dumps(document, indent=1)


def _public_test(result: ExerciseResult) -> dict[str, Any]:
    title = (
        translated("public checks (optional)") if result.optional else translated("public checks")
    )
    return _test(result, title, public_verdict(result), "visible")


def _mark(result: ExerciseResult, counts: bool) -> dict[str, Any]:
    points = {}
    if result.score is None:
        title = translated("not graded")
    elif not counts:
        title = worded(
            "{score} of {points}, optional",
            score=number(result.score),
            points=number(result.points),
        )
    else:
        title, points = translated("mark"), {"score": result.score, "max_score": result.points}
    facts = {name: getattr(result, name) for name in ("topic", "exercise", "status", "score")}
    # Without Landlock, one worker can leave a hidden input in a file for the next to print.
    verdict = final_verdict(replace(result, optional=not counts).for_student(labels_only=True))
    test = _test(result, title, verdict, "after_published")
    return test | points | {"extra_data": facts}


def _test(result: ExerciseResult, title: str, output: str, visibility: str) -> dict[str, Any]:
    return {
        "name": f"{result.topic}.{result.exercise}: {title}",
        "status": "passed" if result.status == "passed" else "failed",
        "output": output,
        "visibility": visibility,
    }
