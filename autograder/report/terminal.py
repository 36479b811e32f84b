"""What a student sees in the terminal. It is ASCII, and reads the same without colour."""

import os
from pathlib import Path

import typer

from autograder.course.topic import Topic
from autograder.report.text import explanation, field, harmless, number
from autograder.results import ExerciseResult

COLOURS = {"passed": "green", "todo": "bright_black", "missing": "yellow", "ungraded": "yellow"}
FAILING = ("failed", "error", "timeout")
BAR = 16

Results = list[ExerciseResult]


def say(text: str = "", colour: str | None = None, bold: bool = False) -> None:
    plain = "NO_COLOR" in os.environ or not (colour or bold)
    typer.echo(harmless(text) if plain else typer.style(harmless(text), fg=colour, bold=bold))


def short_path(path: Path) -> str:
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def print_exercises(topic: Topic, results: Results) -> None:
    say(f"{topic.number} {topic.settings.title}  ({short_path(topic.work_file)})", bold=True)
    for result in results:
        remark = " (optional)" * result.optional
        if result.blocked_by:
            remark += f"  <- builds on {', '.join(result.blocked_by)}"
        say(f"  {result.status:<9}{result.exercise}{remark}", COLOURS.get(result.status, "red"))


def print_failures(topic: Topic, results: Results, limit: int | None, every_check: bool) -> None:
    """Explain the failures that are an exercise's own, and point the others to their cause."""
    own = [r for r in results if r.status in (*FAILING, "ungraded") and not r.blocked_by]
    for result in own[:limit]:
        say()
        say(f"{topic.name}.{result.exercise}: {result.status}", "red", bold=True)
        say(explanation(result, every_check))
    if rest := own[limit or len(own) :]:
        say(f"\nFor the next failure: mlcourse check {topic.name}.{rest[0].exercise}")


def print_syntax_errors(errors: list[SyntaxError], results: Results) -> None:
    """Those that cost no exercise still keep the student from running the file."""
    told = {check.failure.line for r in results for check in r.checks if check.failure}
    for error in [error for error in errors if error.lineno not in told][:3]:
        say(field("note", f"Line {error.lineno} was skipped: {error.msg}."), "yellow")


def print_progress(topic: Topic, results: Results) -> None:
    required = [result for result in results if not result.optional]
    passed = sum(result.status == "passed" for result in required)
    filled = BAR * passed // max(len(required), 1)
    bar = f"[{'#' * filled}{'.' * (BAR - filled)}] {passed:>2}/{len(required):<2}"
    failing = sum(result.status in FAILING for result in results)
    extra = sum(result.optional and result.status == "passed" for result in results)
    remarks = f" +{extra} optional" * bool(extra) + f"  {failing} failing" * bool(failing)
    colour = "red" if failing else "green" if passed == len(required) else None
    say(f"  {topic.number} {topic.name:<26}{bar}{remarks}".rstrip(), colour)


def print_score(results: Results, hidden: bool, hidden_share: float) -> None:
    """`hidden_share` is how many of these exercises' points rest on hidden checks."""
    passed = sum(result.status == "passed" for result in results)
    score = sum(result.score or 0 for result in results)
    points = sum(result.points for result in results)
    count = f"{passed} of {len(results)} exercises pass"
    if hidden:
        say(f"{count}: {number(score)} of {number(points)} points, hidden checks included.")
        return
    say(f"{count} the public checks: {number(score)} of {number(points)} points so far.")
    say(
        f"In marking, hidden checks of the same docstrings hold {hidden_share:.0f} of those points."
    )
