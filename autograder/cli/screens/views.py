"""The screens of `mlcourse`, `check`, `chapter` and `lab`."""

from pathlib import Path

from autograder.cli.screens import terminal
from autograder.cli.screens.terminal import say, say_wrapped, short_path
from autograder.common.files import page_in
from autograder.common.messages import language, message, translated
from autograder.common.results import counted
from autograder.common.shown_code import translated_code
from autograder.common.text import field
from autograder.common.verdicts import MAX_PRINTED_LINES
from autograder.common.wrapping import padded
from autograder.course.chapters import chapters_of, topics_covering
from autograder.course.course import INTRODUCTION, Course
from autograder.course.topic import Topic
from autograder.student.progress import TopicProgress, WorkChecker, current, read_work

FAILURES_SHOWN = 3


def show_course(
    checker: WorkChecker, every_topic: bool, recall: bool = True
) -> list[TopicProgress]:
    """Progress, and then either just the next step or first the failures on the way to it."""
    all_progress = checker.check_all(recall)
    focus = current(all_progress)
    say(translated(checker.course.settings.title), bold=True)
    terminal.print_assignments(checker.course)
    for progress in all_progress:
        if every_topic or checker.course.assignment or progress.started or progress is focus:
            terminal.print_progress(progress)
    required = counted(r for progress in all_progress for r in progress.results)
    passed = sum(result.status == "passed" for result in required)
    checks = (
        message("public checks") if checker.seed is None else message("public and hidden checks")
    )
    say(
        message(
            "{passed} of {total} required exercises pass the {checks}.",
            passed=passed,
            total=len(required),
            checks=checks,
        )
    )
    if not every_topic:
        _show_failures(sorted(all_progress, key=lambda progress: progress is not focus))
        for progress in all_progress:
            terminal.print_rungs(progress)
    for progress in all_progress:
        terminal.print_syntax_errors(progress)
    say()
    introduction = page_in(language(), checker.course.root / INTRODUCTION)
    if introduction.is_file() and not any(progress.started for progress in all_progress):
        say(
            message("New here? Start with {introduction}", introduction=short_path(introduction)),
            bold=True,
        )
    if focus:
        terminal.print_next(focus, focus.next)
    else:
        say(message("Every required exercise passes. To hand in: mlcourse submit"), "green")
    return all_progress


def show_topic(checker: WorkChecker, topic: Topic, exercise: str | None) -> TopicProgress:
    progress = checker.check(topic, exercise)
    terminal.print_exercises(progress)
    if exercise and (progress.results[0].failed_checks or progress.results[0].note):
        terminal.print_failure(progress.results[0], every_check=True)
    elif exercise and progress.results[0].status == "passed":
        _show_pass(checker, topic, exercise)
    elif not exercise:
        _show_failures([progress])
    terminal.print_rungs(progress)
    terminal.print_syntax_errors(progress)
    say()
    terminal.print_score(progress, with_hidden=checker.seed is not None)
    if progress.next or not exercise:
        terminal.print_next(progress, progress.next)
    return progress


def _show_pass(checker: WorkChecker, topic: Topic, exercise: str) -> None:
    """What a passed exercise prints, and where its reference is."""
    call = checker.judge(topic).printing_calls[exercise]
    if call and call.reply:
        lines = call.reply.printed.splitlines()
        shown = lines[:MAX_PRINTED_LINES] + (["..."] if lines[MAX_PRINTED_LINES:] else [])
        say()
        say(field(translated("call"), translated_code(str(call)), wrap=False))
        say(field(translated("printed"), "\n".join(shown), wrap=False))
    # Solutions that are merely installed are not the student's to read.
    if topic.secret and topic.secret.parent == checker.course.root / "solutions":
        line = topic.solution_program.definitions[exercise].start + 1
        say()
        say(message("Compare yours with the reference:"))
        say(f"  {short_path(topic.secret / topic.work_file.name)}:{line}")


def _show_failures(all_progress: list[TopicProgress]) -> None:
    own = [r for progress in all_progress for r in progress.results if r.needs_attention]
    for result in own[:FAILURES_SHOWN]:
        terminal.print_failure(result)
    if rest := own[FAILURES_SHOWN:]:
        say()
        say(
            message(
                "{count} more. The first: mlcourse check {topic}.{exercise}",
                count=len(rest),
                topic=rest[0].topic,
                exercise=rest[0].exercise,
            )
        )


def show_chapters(course: Course, wanted: str | None) -> None:
    """The lessons on one chapter or section, or else on each chapter."""
    chapters = [str(chapter) for chapter in chapters_of(course.topics)]
    if not chapters:
        say(message("No topic here names a chapter."))
        return
    for heading in chapters if wanted is None else [wanted]:
        if not (topics := topics_covering(course.topics, heading)):
            say_wrapped(
                message(
                    "No topic here covers {heading}. There are chapters {names}.",
                    heading=heading,
                    names=", ".join(chapters),
                )
            )
            return
        if "." in heading:
            say(message("Section {heading}", heading=heading), bold=True)
        else:
            say(message("Chapter {heading}", heading=heading), bold=True)
        for topic in topics:
            say(f"  {topic.number} {topic.title} ({terminal.chapter_label(topic)})")
            say(f"     {short_path(topic.lesson_file(language()))}")


def exit_status(all_progress: list[TopicProgress], strict: bool) -> int:
    """2 if anything is ungraded, 1 if anything fails, else 0."""
    results = [result for progress in all_progress for result in progress.results]
    if any(result.status == "ungraded" for result in results):
        return 2
    unfinished = strict and any(result.status != "passed" for result in counted(results))
    unparsed = any(progress.program.syntax_errors for progress in all_progress)
    return int(unfinished or unparsed or any(result.failed_checks for result in results))


def show_lab(checker: WorkChecker, topic: Topic, folder: Path, reference: bool) -> bool:
    """Write the lab's page, and return whether every figure of the required work was drawn."""
    from autograder.lab.page import write_page
    from autograder.lab.runner import draw_lab

    program = topic.solution_program if reference else read_work(topic)
    failing = [r.exercise for r in checker.judge(topic).check(program) if r.failed_checks]
    say(message("Drawing. On real data, plain loops may take a minute or two."))
    panels = []
    for panel in draw_lab(topic, program, checker.workers, checker.course.settings.limits):
        panels.append(panel)
        outcome = translated("missing") if panel.problem else translated("drawn")
        say_wrapped(padded(outcome, 8) + panel.title)
        if panel.problem:
            say_wrapped(f"  {panel.problem}", "yellow")
        if suspect := [name for name in panel.used if name in failing]:
            say_wrapped(
                message("  It uses {names}, which does not pass yet.", names=", ".join(suspect)),
                "yellow",
            )
    page = write_page(folder, topic, panels, failing, reference)
    say(message("Open {page} in a browser.", page=short_path(page)))
    return not any(panel.problem and not panel.is_optional for panel in panels)
