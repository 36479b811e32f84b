"""Checking again on every save."""

import queue
import sys
import threading
from pathlib import Path

import typer
import watchfiles

from autograder.cli.screens import terminal
from autograder.cli.screens.terminal import say
from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.common.results import ExerciseResult
from autograder.common.text import listing
from autograder.course.topic import Topic
from autograder.student.progress import TopicProgress, WorkChecker

KEYS = message("Watching for saves. h + Enter: a hint. q + Enter: quit.")


class Watcher:
    """The screen of `watch`. Two threads queue the saved files and the typed keys for it."""

    def __init__(self, checker: WorkChecker, topic: Topic, exercise: str | None) -> None:
        self._checker, self._topic, self._exercise = checker, topic, exercise
        self._events: queue.SimpleQueue[Path | str] = queue.SimpleQueue()
        self._last: TopicProgress | None = None  # Of the save before.
        self._focus: ExerciseResult | None = None  # The exercise on the screen.
        self._importer: Topic | None = None  # The topic that was left for one that it imports.

    def run(self) -> None:
        stop = threading.Event()
        saves = threading.Thread(target=self._report_saves, args=[stop])
        saves.start()
        threading.Thread(target=self._report_keys, daemon=True).start()
        try:
            self._check(self._topic)
            while (event := self._next_event()) != "q":
                if isinstance(event, Path):
                    self._check(self._topic_after_saving(event))
                elif event == "h" and self._focus:
                    terminal.give_hint(self._topic, self._focus.exercise)
        except KeyboardInterrupt:
            pass
        finally:
            stop.set()
            saves.join()

    def _next_event(self) -> Path | str:
        try:
            return self._events.get(timeout=0.5)  # On Windows, Ctrl-C cannot end an endless wait.
        except queue.Empty:
            return ""

    def _report_saves(self, stop: threading.Event) -> None:
        folder = self._checker.course.root / "assignments"
        for changes in watchfiles.watch(folder, step=10, stop_event=stop):
            for path in {Path(path) for _, path in changes if path.endswith(".py")}:
                self._events.put(path)

    def _topic_after_saving(self, path: Path) -> Topic:
        """The topic whose file it is. Any other file may be a helper of the one on the screen."""
        return next((t for t in self._checker.course.topics if t.work_file == path), self._topic)

    def _report_keys(self) -> None:
        # Unbuffered, since a thread that holds a buffer's lock can spoil the interpreter's exit.
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keys:
            for line in keys:
                self._events.put(line.decode(errors="replace").strip().lower())

    def _check(self, topic: Topic) -> None:
        if topic != self._topic:
            is_imported = self._last and topic.name in self._last.program.imported
            self._importer = self._topic if is_imported else None
            self._topic, self._exercise, self._last = topic, None, None
        try:
            progress = self._checker.check(topic, self._exercise)
            importer = self._checker.check(self._importer) if self._importer else None
        except CourseError as error:
            say(str(error), "red")
            return
        self._show(progress, self._just_edited(progress), importer)
        self._last = progress
        self._checker.workers.warm_up()

    def _just_edited(self, now: TopicProgress) -> list[ExerciseResult]:
        if (before := self._last) is None:
            return []
        return [
            result
            for result in now.results
            if now.program.text_of(result.exercise) != before.program.text_of(result.exercise)
        ]

    def _show(
        self, progress: TopicProgress, edited: list[ExerciseResult], importer: TopicProgress | None
    ) -> None:
        if sys.stdout.isatty():
            typer.echo("\x1b[H\x1b[2J", nl=False)
        if importer:
            terminal.print_progress(importer)
        terminal.print_progress(progress)
        if passing := [result.exercise for result in edited if result.status == "passed"]:
            say(message("  passed: {names}", names=listing(passing, most=4)), "green")
        failing = [result for result in edited if result.failed_checks]
        self._focus = failing[0] if failing else progress.next
        if self._focus and self._focus.is_written:
            terminal.print_failure(self._focus)
        else:
            say()
            terminal.print_next(progress, self._focus)
        terminal.print_syntax_errors(progress)
        say(f"\n{KEYS}", "bright_black")
