"""`check` in GitHub Actions: annotations on the student's lines, and a summary of the job."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from autograder.common.messages import translated
from autograder.common.results import ExerciseResult, counted
from autograder.common.verdicts import public_verdict
from autograder.common.wording import worded
from autograder.student.progress import TopicProgress

# GitHub shows no more annotations for a step, and no summary at all beyond 1 MiB.
MAX_ANNOTATIONS = 10
MAX_EXPLAINED = 30
MAX_EXPLANATION = 5000


@contextmanager
def commands_stopped() -> Iterator[None]:
    """The runner obeys lines that look like commands, and a student's code may print such."""
    token = secrets.token_hex(16)
    print(f"::stop-commands::{token}")
    try:
        yield
    finally:
        print(f"::{token}::")


def report(all_progress: list[TopicProgress]) -> None:
    """Print the annotations, and add the summary to the file that the runner names."""
    problems = [(p, r) for p in all_progress for r in p.results if r.needs_attention]
    annotations = [_annotation(progress, result) for progress, result in problems]
    annotations += [line for progress in all_progress for line in _syntax_annotations(progress)]
    for line in annotations[:MAX_ANNOTATIONS]:
        print(line)
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(path).open("a", encoding="utf-8") as file:
            file.write(_summary(all_progress, [result for _, result in problems]))


def _annotation(progress: TopicProgress, result: ExerciseResult) -> str:
    block = progress.program.definitions.get(result.exercise)
    path, line = progress.topic.work_file, block.start + 1 if block else 1
    if result.failed_checks and (failure := result.failed_checks[0].failure):
        line = failure.line or line
        if failure.origin:
            path, line = progress.topic.root / failure.origin.path, failure.origin.line
    return _error(path, line, f"{result.topic}.{result.exercise}", public_verdict(result))


def _syntax_annotations(progress: TopicProgress) -> Iterator[str]:
    """For the errors that no exercise's annotation shows."""
    told = {c.failure.line for r in progress.results for c in r.checks if c.failure}
    for error in progress.program.syntax_errors:
        if error.lineno not in told:
            yield _error(
                progress.topic.work_file,
                error.lineno or 1,
                translated("Syntax error"),
                translated(error.msg),
            )


def _error(path: Path, line: int, title: str, text: str) -> str:
    file = os.path.relpath(path, os.environ.get("GITHUB_WORKSPACE", "."))
    properties = {"file": Path(file).as_posix(), "line": str(line), "title": title}
    listed = ",".join(f"{key}={_escaped(value, ':,')}" for key, value in properties.items())
    return f"::error {listed}::{_escaped(text)}"


def _escaped(text: str, also: str = "") -> str:
    """Percent-encode what would end a command, or with `also` one of its properties."""
    return re.sub(f"[%\r\n{also}]", lambda match: f"%{ord(match[0]):02X}", text)


def _summary(all_progress: list[TopicProgress], problems: list[ExerciseResult]) -> str:
    rows = [f"## {translated('Public checks')}", ""]
    rows.append(translated("| Topic | Required, passing | Optional, passing | Failing |"))
    rows += ["|---|---|---|---|", *map(_row, all_progress), ""]
    rows.append(translated("Marking adds hidden checks of the same docstrings."))
    placed = [r for p in all_progress for r in p.results if r.measurement and r not in problems]
    for result in (*problems[:MAX_EXPLAINED], *placed):
        text = public_verdict(result)[:MAX_EXPLANATION]
        fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
        rows += ["", f"### `{result.topic}.{result.exercise}`", "", f"{fence}text", text, fence]
    if rest := problems[MAX_EXPLAINED:]:
        rows += [
            "",
            worded("{count} more fail. Run `mlcourse check` to see them.", count=len(rest)),
        ]
    return "\n".join(rows) + "\n"


def _row(progress: TopicProgress) -> str:
    cells = [f"`{progress.topic.name}`"]
    required = counted(progress.results)
    for results in (required, [result for result in progress.results if result not in required]):
        passes = [result.status == "passed" for result in results]
        cells.append(
            worded("{part} of {whole}", part=sum(passes), whole=len(passes)) if passes else ""
        )
    cells.append(str(sum(bool(result.failed_checks) for result in progress.results)))
    return f"| {' | '.join(cells)} |"
