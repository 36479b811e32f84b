"""What a student sees in the terminal. In English it is ASCII. It reads the same without colour."""

import os
from contextlib import suppress
from pathlib import Path

import typer

from autograder.common.errors import CourseError
from autograder.common.messages import ENGLISH, Message, language, message, placed, translated
from autograder.common.results import ExerciseResult, counted
from autograder.common.text import WIDTH, field, harmless, number
from autograder.common.verdicts import (
    STATUS_WORDS,
    as_lines,
    cause_rows,
    explanation_rows,
    ladder_rows,
)
from autograder.common.wrapping import padded, width_of, wrapped
from autograder.course.course import Course
from autograder.course.own_files import hidden_helpers
from autograder.course.topic import Topic
from autograder.source.program import Program
from autograder.student.hints import next_hints
from autograder.student.progress import TopicProgress

COLOURS = {
    "passed": "green",
    "partial": "yellow",
    "todo": "bright_black",
    "missing": "yellow",
    "ungraded": "yellow",
}
BAR = 16  # The width of a topic's progress bar.


def say(words: Message | str = "", colour: str | None = None, bold: bool = False) -> None:
    text = harmless(str(words))
    plain = "NO_COLOR" in os.environ or not (colour or bold)
    typer.echo(text if plain else typer.style(text, fg=colour, bold=bold))


def say_wrapped(words: Message | str, colour: str | None = None) -> None:
    say("\n".join(wrapped(str(words), WIDTH, indent="  ", break_long_words=False)), colour)


def short_path(path: Path) -> str:
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def print_assignments(course: Course) -> None:
    """The chosen assignment, else each whose topics are here, with points and due date."""
    for name in [course.assignment_name] if course.assignment_name else course.assignments:
        with suppress(CourseError):
            total = sum(sum(own.values()) for own in course.points_of(name).values())
            due, manual = course.assignments[name].due, course.assignments[name].manual
            facts = {"name": name, "points": number(total + sum(manual.values()))}
            if due:
                when = due.strftime(translated("%a %d %b %Y %H:%M %Z")).rstrip()
                say(message("{name}: {points} points, due {when}", when=when, **facts))
            else:
                say(message("{name}: {points} points", **facts))
            for question, points in manual.items():
                say(
                    message(
                        "  {points} of them for {question}, which is marked by hand",
                        points=number(points),
                        question=question,
                    )
                )


def print_progress(progress: TopicProgress) -> None:
    results, topic = progress.results, progress.topic
    required = counted(results)
    passed = sum(result.status == "passed" for result in required)
    filled = BAR * passed // len(required)
    bar = f"[{'#' * filled}{'.' * (BAR - filled)}] {passed:>2}/{len(required):<2}"
    failing = sum(bool(result.failed_checks) for result in results)
    extra = sum(result.status == "passed" for result in results) - passed
    # A name in code means little to a reader of another language, and the number does for commands.
    name = padded(topic.name, 25) if language() == ENGLISH else padded(topic.title, 31)
    line = f"  {topic.number} {name}{bar}"
    colour = "green" if passed == len(required) else None
    if extra:
        line += str(message(" +{count} optional", count=extra))
    if failing:
        line, colour = line + str(message(" {count} failing", count=failing)), "red"
    with_chapter = f"{line}  {chapter_label(topic)}"
    say((with_chapter if width_of(with_chapter) <= WIDTH else line).rstrip(), colour)


def chapter_label(topic: Topic) -> str:
    chapter = topic.settings.chapter.replace("–", "-")
    return str(message("ch. {chapter}", chapter=chapter)) if chapter else ""


def print_exercises(progress: TopicProgress) -> None:
    say(f"{progress.topic.number} {progress.topic.title}", bold=True)
    for result in progress.results:
        remark = translated(" (optional)") if result.optional else ""
        if result.blocked_by:
            remark += str(message("  <- fix {name} first", name=result.blocked_by[0]))
        status = padded(str(STATUS_WORDS[result.status]), 9)
        say(f"  {status}{result.exercise}{remark}", COLOURS.get(result.status, "red"))


def print_failure(result: ExerciseResult, every_check: bool = False) -> None:
    say()
    say(_heading(result), "red", bold=True)
    is_only_blocked = result.blocked_by and not every_check
    say(as_lines(cause_rows(result) if is_only_blocked else explanation_rows(result, every_check)))


def _heading(result: ExerciseResult) -> Message:
    return placed(f"{result.topic}.{result.exercise}", STATUS_WORDS[result.status])


def print_rungs(progress: TopicProgress) -> None:
    """Where each project stands on its ladder, unless the account of a failure tells that."""
    for result in progress.results:
        if result.measurement and not result.failed_checks:
            say()
            say(_heading(result), bold=True)
            say(as_lines(ladder_rows(result)))


def print_syntax_errors(progress: TopicProgress) -> None:
    """Even those that cost no exercise would keep the student from running the file."""
    for error in progress.program.syntax_errors[:3]:
        facts = _syntax_facts(progress.topic.work_file, error)
        say_wrapped(message("Syntax error in {file}, line {line}: {error}", **facts), "yellow")
    print_import_warnings(progress.topic, progress.program)


def print_import_warnings(topic: Topic, program: Program) -> None:
    """What is amiss in the files that a topic imports, whether or not it costs an exercise."""
    for file in program.imported.values():
        for error in file.program.syntax_errors[:1]:
            news = message(
                "Syntax error in {file}, line {line}, which {topic} imports: {error}",
                topic=topic.name,
                **_syntax_facts(Path(file.path), error),
            )
            say_wrapped(news, "yellow")
    for warning in dict.fromkeys(map(str, hidden_helpers(topic, program))):
        say_wrapped(warning, "yellow")


def _syntax_facts(path: Path, error: SyntaxError) -> dict[str, object]:
    return {"file": path.name, "line": error.lineno, "error": Message(error.msg)}


def give_hint(topic: Topic, name: str, everything: bool = False) -> None:
    hints, total = next_hints(topic, name, everything), len(topic.exercises[name].hints)
    for position, hint in enumerate(hints, 1):
        label = message("hint {position}/{total}", position=position, total=total)
        say(field(str(label), translated(hint)))
    if len(hints) < total:
        say(message("  Ask again for the next hint."))
    else:
        say(message("  That is the last hint."))


def print_score(progress: TopicProgress, with_hidden: bool) -> None:
    required = counted(progress.results)
    total = sum(result.points for result in required)
    score = sum(result.score or 0 for result in required)
    checks = message("Public and hidden checks") if with_hidden else message("Public checks")
    remark = "" if len(required) == len(progress.results) else message(" (required exercises)")
    say(
        message(
            "{checks}: {score} of {total} points{remark}.",
            checks=checks,
            score=number(score),
            total=number(total),
            remark=remark,
        )
    )
    if not with_hidden:
        say(message("Marking adds hidden checks of the same docstrings, on other inputs."))


def print_next(progress: TopicProgress, result: ExerciseResult | None) -> None:
    """Where to go on in a topic: at `result`'s exercise, or at the lab if there is none."""
    topic = progress.topic
    if result is None:
        say(message("Done. See your code at work: mlcourse lab {topic}", topic=topic.name), "green")
        say(message("For what comes next: mlcourse"))
        return
    block = progress.program.definitions.get(result.exercise)
    minutes = topic.exercises[result.exercise].minutes
    say(
        message(
            "Next: {exercise} (about {minutes} minutes)", exercise=result.exercise, minutes=minutes
        ),
        bold=True,
    )
    say(f"  {short_path(topic.work_file)}" + (f":{block.start + 1}" if block else ""))
    if result.status == "missing":
        say(
            message(
                "  It is not in the file: mlcourse reset {topic}.{exercise}",
                topic=topic.name,
                exercise=result.exercise,
            )
        )
    elif not progress.started:
        say(
            message(
                "  Read the lesson first (about {reading_minutes} minutes):",
                reading_minutes=topic.reading_minutes,
            )
        )
        say(f"  {short_path(topic.lesson_file(language()))}")
    else:
        say(
            message(
                "  Stuck? mlcourse hint {topic}.{exercise}",
                topic=topic.name,
                exercise=result.exercise,
            )
        )
