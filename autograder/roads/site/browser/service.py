"""What the page asks of Python. The page keeps the work, and sends it with each request."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
from msgspec import Struct

from autograder.common.errors import CourseError
from autograder.common.messages import Message, language, message, use_language
from autograder.course.course import Course
from autograder.course.language import CHOICE, course_language
from autograder.course.own_files import working_copy
from autograder.course.topic import Topic
from autograder.judge.judge import Judge
from autograder.roads.site.browser.prompt import Prompt, Step
from autograder.roads.site.browser.timed_workers import SetAlarm, TimedWorkers
from autograder.roads.site.browser.uploads import Upload, work_in
from autograder.roads.site.browser.verdict import Verdict, verdict
from autograder.roads.site.zips import unzipped, zipped
from autograder.source.imports import missing_files, missing_note
from autograder.source.program import Program
from autograder.student.workspace.editing import Merge, restore
from autograder.student.workspace.prose import with_prose_in
from autograder.student.workspace.submit import pack_submission


class File(Struct):
    """One of the student's files, as static/work.js stores it."""

    text: str
    stub: str = ""  # The blank file that it grew from, if that is known.


class Service:
    """Holds a copy of the student edition. The page can call each public method by its name."""

    def __init__(self, root: str, code: str, set_alarm: SetAlarm) -> None:
        self._course, self._set_alarm = Course(Path(root)), set_alarm
        use_language(code, self._course.catalogue_files(code))
        self._chosen_language = None if code == course_language(self._course) else code
        self._topics = {_path_of(topic): topic for topic in self._course.topics}
        self._files: dict[str, File] = {}
        self._judges: dict[str, Judge] = {}
        self._prompts: dict[str, Prompt] = {}

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        """Carry out a request from static/python.js. Both ways, only plain data crosses."""
        self._save(msgspec.convert(request["files"], dict[str, File]))
        try:
            result = getattr(self, request["action"])(**request["values"])
        except CourseError as error:
            return {"error": str(error)}
        return {"result": msgspec.to_builtins(result, builtin_types=[bytes])}

    def check(self, topic: str, exercise: str) -> Verdict:
        found = self._course.topic(topic)
        if topic not in self._judges:
            workers = TimedWorkers(self._set_alarm)
            self._judges[topic] = Judge(found, self._course.settings.limits, workers)
        judge, program = self._judges[topic], working_copy(found)
        [result] = judge.check(program, [exercise])
        return verdict(found, program, result, judge.printing_calls.get(exercise))

    def run(self, topic: str, code: str, earlier: list[str]) -> list[Step]:
        if topic not in self._prompts:
            self._prompts[topic] = Prompt(self._course.topic(topic), self._set_alarm)
        return self._prompts[topic].run(code, earlier)

    def reset(self, topic: str, exercise: str) -> File:
        found = self._course.topic(topic)
        file, _ = _renewed(found, self._file_of(found))
        return File(restore(file.text, exercise, Program(file.stub)), file.stub)

    def renew(self, topic: str) -> dict[str, object]:
        """Bring this edition's exercises and this language's docstrings into the topic's file."""
        found = self._course.topic(topic)
        file, news = _renewed(found, self._file_of(found))
        return {"file": file, "news": list(map(str, news))}

    def open(self, uploads: list[Any]) -> dict[str, File]:
        texts = work_in(msgspec.convert(uploads, list[Upload]), self._course.topics)
        return {path: self._up_to_date(path, File(text)) for path, text in texts.items()}

    def submit(self, assignment: str, attachments: list[Any]) -> dict[str, object]:
        """The zip that `mlcourse submit` makes, and what it holds."""
        topics = self._course.narrowed(assignment or None).topics
        reports = msgspec.convert(attachments, list[Upload])
        with TemporaryDirectory() as folder:
            paths = [Path(folder, "reports", report.name) for report in reports]
            for path, report in zip(paths, reports, strict=True):
                _write(path, report.data)
            destination = Path(folder, "submission.zip")
            packed = pack_submission(topics, destination, paths, self._chosen_language)
            contents = [line for topic, work in packed.items() for line in _contents(topic, work)]
            contents += [message("{file}: attached", file=path.name) for path in paths]
            return {"data": destination.read_bytes(), "contents": list(map(str, contents))}

    def add_work(self, edition: memoryview) -> bytes:
        """The zipped student edition, with the student's files in place of the blank ones."""
        work = {path: topic.stub_in(language()) for path, topic in self._topics.items()}
        work |= {path: self._up_to_date(path, file).text for path, file in self._files.items()}
        if self._chosen_language:
            work[CHOICE] = self._chosen_language
        return zipped(unzipped(edition) | {path: _encoded(text) for path, text in work.items()})

    def _file_of(self, topic: Topic) -> File:
        stub = topic.stub_in(language())
        return self._files.get(_path_of(topic), File(stub, stub))

    def _up_to_date(self, path: str, file: File) -> File:
        return _renewed(self._topics[path], file)[0] if path in self._topics else file

    def _save(self, files: dict[str, File]) -> None:
        """Make the folder hold just this work, so that the engine can read it as any other."""
        for path in self._files.keys() - files.keys():
            (self._course.root / path).unlink()
            if path in self._topics:
                _write(self._course.root / path, self._topics[path].stub.encode())
        for path, file in files.items():
            if file != self._files.get(path):
                _write(self._course.root / path, _encoded(file.text))
        for prompt in self._prompts.values():
            prompt.is_stale |= files != self._files
        self._files = files


def _renewed(topic: Topic, file: File) -> tuple[File, list[Message]]:
    """The file as it would be had it grown from today's stub, and what the student should know."""
    stub = topic.stub_in(language())
    if file.text == file.stub:
        return File(stub, stub), []
    text, old_stub = (with_prose_in(language(), topic, own) for own in (file.text, file.stub))
    merge = Merge(topic.name, text, Program(old_stub), Program(stub))
    merge.run()
    return File(merge.text, stub), merge.news


def _contents(topic: Topic, work: Program) -> Iterator[Message]:
    written = work.written(topic.exercises)
    counts = {"written": len(written), "total": len(topic.exercises)}
    yield message(
        "{file}: {written} of {total} exercises written", file=topic.work_file.name, **counts
    )
    if missing := missing_files(work, written):
        yield missing_note(missing)


def _path_of(topic: Topic) -> str:
    return f"{topic.place}/{topic.work_file.name}"


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")  # A browser's text may hold half of a surrogate pair.


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
