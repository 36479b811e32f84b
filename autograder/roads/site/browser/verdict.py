"""One exercise's result as the page shows it, in the terminal's rows and words."""

import re
from pathlib import Path

from msgspec import Struct

from autograder.checks.context import CallRecord
from autograder.common.messages import Message, message, placed, translated
from autograder.common.results import ExerciseResult
from autograder.common.text import harmless
from autograder.common.verdicts import MAX_PRINTED_LINES, Row, cause_rows, explanation_rows
from autograder.course.own_files import hidden_helpers
from autograder.course.topic import Topic
from autograder.roads.site.sentences import statuses
from autograder.source.program import Program


class ShownRow(Struct):
    """One labelled line of an explanation."""

    label: str
    text: str
    kind: str  # How it is set: "code", "diagnosis" or "prose".
    line: int  # The line of the student's file that it quotes, or 0.


class Verdict(Struct):
    """What static/verdict.js draws."""

    status: str
    headline: str
    rows: list[ShownRow]
    warnings: list[str]  # About the files as a whole.


def verdict(
    topic: Topic, program: Program, result: ExerciseResult, printing: CallRecord | None
) -> Verdict:
    """`printing` is a call that printed something, which is shown if the exercise passes."""
    if result.status == "passed":
        rows = _printed_rows(printing)
    else:
        rows = cause_rows(result) or explanation_rows(result)
    headline = str(placed(result.exercise, statuses()[result.status]))
    shown = [_shown(row) for row in rows]
    return Verdict(result.status, headline, shown, _warnings(topic, program))


def _printed_rows(call: CallRecord | None) -> list[Row]:
    if not (call and call.reply):
        return []
    lines = call.reply.printed.splitlines()[:MAX_PRINTED_LINES]
    return [Row("call", str(call), is_code=True), Row("printed", "\n".join(lines), is_code=True)]


def _shown(row: Row) -> ShownRow:
    kind = "code" if row.is_code else "prose"
    if row.label == "diagnosis":
        kind = "diagnosis"
    line = re.fullmatch(r"line (\d+)", row.label)
    return ShownRow(translated(row.label), harmless(row.text), kind, int(line[1]) if line else 0)


def _warnings(topic: Topic, program: Program) -> list[str]:
    files = {topic.work_file.name: program}
    files |= {Path(file.path).name: file.program for file in program.imported.values()}
    errors = [
        message(
            "Syntax error in {file}, line {line}: {error}",
            file=name,
            line=e.lineno,
            error=Message(e.msg),
        )
        for name, file in files.items()
        for e in file.syntax_errors[:1]
    ]
    return list(dict.fromkeys(map(str, [*errors, *hidden_helpers(topic, program)])))
