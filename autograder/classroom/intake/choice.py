"""Choosing which of a student's files to grade."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from autograder.classroom.intake.archives import OverLimit
from autograder.classroom.intake.blank import is_blank
from autograder.classroom.intake.files import File
from autograder.classroom.intake.language import is_language_file, language_in
from autograder.classroom.intake.matching import MAYBE, SURE, fit, matcher_for
from autograder.classroom.intake.names import module_names
from autograder.common.messages import Message, all_of, message
from autograder.common.text import listing
from autograder.course.topic import Topic
from autograder.course.topic_files import CHECK_HELPERS, COURSE_FILES, IMPORTED
from autograder.source.imports import own_modules
from autograder.source.names import reachable
from autograder.source.notebook import MAX_NOTEBOOK_BYTES, notebook_code
from autograder.source.program import ImportedFile, Program, parsed, parsed_file
from autograder.source.text import MAX_CODE_BYTES, MAX_SOURCE_BYTES, Unreadable, decode


@dataclass
class Source:
    """A file of code, and the topics of the course that it is about."""

    name: str
    text: str
    named: str | None  # The topic in its name.
    defined: dict[str, set[str]]  # By topic, the exercises that it defines.
    is_helper: bool = False  # It is here to be imported, so it is not surely work on any topic.

    @cached_property
    def program(self) -> Program:
        return parsed_file(self.name, self.text)

    def fit(self, topic: Topic) -> int:
        as_work = fit(topic, self.named, self.defined)
        return min(as_work, MAYBE) if self.is_helper else as_work

    def is_edited(self, topic: Topic) -> bool:
        return not is_blank(self.text) and bool(self.program.written(topic.exercises))


class FilesDiffer(Unreadable):
    """Several files have work on a topic, and none holds all of the others'."""

    def __init__(self, sources: list[Source]) -> None:
        super().__init__(message("Edited files differ."))
        self.sources = sources


class AttemptFiles:
    """The files of one attempt, each read once for all the topics."""

    def __init__(self, files: Iterable[File], topics: Sequence[Topic]) -> None:
        self._matcher = matcher_for(topics[0].root)
        self.sources: list[Source] = []
        self.unopened: list[Message] = []  # Why a file that might hold any topic could not be read.
        self.others: list[str] = []  # The names of files that are no code for this course.
        self.imported: set[str] = set()  # The modules that its answers import, directly or not.
        self.language = ""  # The one that the student wants their feedback in.
        self._unreadable: dict[str, Message] = {}  # The same, by the topic in a file's name.
        self._unrecognised: list[Source] = []  # Code that is about no topic of the course.
        # By the name that would import it: each file of code, and why one cannot be used.
        self._modules: dict[str, list[Source]] = defaultdict(list)
        self._unusable: dict[str, Message] = {}
        self._code_bytes = 0
        try:
            self._read_all(files)
        except Unreadable as error:  # It is past a limit, so nothing in it counts.
            self.sources, self.others, self._unreadable = [], [], {}
            self.unopened = [error.message]
            self._modules.clear()
        self._note_imports()

    def _read_all(self, files: Iterable[File]) -> None:
        for file in files:
            is_ours = "assignments/" in file.name and PurePosixPath(file.name).name in COURSE_FILES
            if is_language_file(file):
                self.language = self.language or language_in(file)
            elif file.unopened:
                self._give_up(file, file.unopened)
            elif file.set_aside or not _may_be_work(file.name):
                self.others.append(file.name)
            elif not is_ours:
                self._read(file)

    def no_code(self) -> Message | None:
        """Names the files, if there are some and none of them is code for the course."""
        if self.others and not self.sources and not self._unreadable:
            names = listing(self.others)
            return message("No file holds code for this course. It has: {names}.", names=names)
        return None

    def stray_code(self, topics: Sequence[Topic]) -> Message | None:
        """Names any code here that is about none of the topics, and may be meant for one."""
        wanted = {topic.name for topic in topics}
        names = [
            source.name
            for source in (*self.sources, *self._unrecognised)
            if not is_blank(source.text)
            and not any(map(source.fit, topics))
            and self.imported.isdisjoint(module_names(source.name))
        ]
        names += [f"{t}.py" for t in self._unreadable.keys() - wanted]
        if not names:
            return None
        return message("No file holds it, but there is other code: {names}.", names=listing(names))

    def has_code_for(self, topic: Topic) -> bool:
        return topic.name in self._unreadable or any(s.fit(topic) == SURE for s in self.sources)

    def choose(self, topic: Topic) -> Source | None:
        """The edited file, else a blank stub, else None. Any doubt raises `Unreadable`."""
        if topic.name in self._unreadable:
            raise Unreadable(self._unreadable[topic.name])
        sure = [source for source in self.sources if source.fit(topic) == SURE]
        unsure = [source for source in self.sources if source.fit(topic) == MAYBE]
        for sources in (sure, unsure):
            if edited := [source for source in sources if source.is_edited(topic)]:
                return _unmixed(_fullest(edited, topic), topic)
        for source in sure:
            if source.text.strip() and topic.name not in source.defined:
                raise Unreadable(
                    message(
                        "{file} defines none of the functions of {topic}.",
                        file=source.name,
                        topic=topic.name,
                    )
                )
        copies = listing([name for name in self.others if self._matcher.named(name) == topic.name])
        if copies and not sure:
            raise Unreadable(
                message(
                    "Only {files} may hold {topic}, and is not graded.",
                    files=copies,
                    topic=topic.name,
                )
            )
        return sure[0] if sure else None

    def copies_of(self, module: str, importer: str) -> list[ImportedFile]:
        """Each file that `importer` may mean by a module. Any other doubt raises `Unreadable`."""
        if module in self._unusable:
            raise Unreadable(self._unusable[module])
        sources = self._work_on(module) or _nearest(self._modules.get(module, []), importer)
        if not sources and (aside := self._set_aside(module)):
            reason = message(
                "Only {file} may hold {module}, which is imported.", file=aside, module=module
            )
            raise Unreadable(reason)
        return [ImportedFile(source.name, source.text) for source in sources]

    def _work_on(self, module: str) -> list[Source]:
        """If a module is a topic, the file with the work on it, or else all those that differ."""
        if (topic := self._matcher.topic(module)) is None:
            return []
        sure = [s for s in self.sources if fit(topic, s.named, s.defined) == SURE]
        edited = [
            source for source in sure if topic.name in source.defined and source.is_edited(topic)
        ]
        try:
            return [_fullest(edited, topic)] if edited else []
        except FilesDiffer as error:
            return error.sources

    def _set_aside(self, module: str) -> str:
        """A file of this name that lies in a folder which is never read, if there is one."""
        if f"{module}.py" in COURSE_FILES:
            return ""
        return next((name for name in self.others if name.endswith(f"/{module}.py")), "")

    def _note_imports(self) -> None:
        """Find what the answers import. Each such file is a helper, unless it is a topic's."""

        def in_turn(module: str) -> list[str]:
            return [m for source in self._modules.get(module, []) for m in self._imports(source)]

        answers = [source for source in self.sources if self._is_answer(source)]
        self.imported = reachable((m for source in answers for m in self._imports(source)), in_turn)
        for module in self.imported:
            for source in self._modules.get(module, []):
                source.is_helper |= module not in source.defined

    def _is_answer(self, source: Source) -> bool:
        """Whether it is plainly a topic's file. A script that only tries one out is not."""
        topics = filter(None, map(self._matcher.topic, source.defined))
        has_half = any(2 * len(source.defined[t.name]) >= len(t.exercises) for t in topics)
        return has_half or source.named in module_names(source.name)

    def _imports(self, source: Source) -> list[str]:
        """The files here that it imports. Parsing is slow, so first see whether it names any."""
        lines = " ".join(line for line in source.text.splitlines() if "import" in line)
        if self._modules.keys().isdisjoint(re.findall(r"\w+", lines)):
            return []
        try:
            return own_modules(source.program)
        except Unreadable:
            return []

    def _read(self, file: File) -> None:
        try:
            if file.name.lower().endswith(".ipynb"):
                text = notebook_code(file.read(MAX_NOTEBOOK_BYTES), file.name)
            else:
                text = decode(file.read(MAX_SOURCE_BYTES), file.name).content
        except Unreadable as error:
            self._give_up(file, error.message)
            return
        self._code_bytes += len(text)
        if self._code_bytes > MAX_CODE_BYTES:
            limit = MAX_CODE_BYTES // 10**6
            raise OverLimit(message("It is over the limit of {limit} MB of code.", limit=limit))
        named, defined = self._matcher.named(file.name), self._matcher.defined(text)
        source = Source(file.name, text, named, defined, IMPORTED in file.name.split("/"))
        for module in module_names(file.name):
            self._modules[module].append(source)
        if named or defined:
            self.sources.append(source)
        else:
            self.others.append(file.name)
            self._unrecognised.append(source)

    def _give_up(self, file: File, reason: Message) -> None:
        """Remember why a file cannot be read, under its topic if its name gives one."""
        named = self._matcher.named(file.name)
        if _may_be_work(file.name):
            self._unusable |= dict.fromkeys(module_names(file.name), reason)
        if named and file.name.lower().endswith((".py", ".ipynb")):
            self._unreadable[named] = reason
        else:
            self.unopened.append(reason)


def _may_be_work(name: str) -> bool:
    """The checks' helpers never are, wherever they lie: they may be named like exercises."""
    return name.lower().endswith((".py", ".ipynb")) and not name.endswith(CHECK_HELPERS)


def _nearest(sources: list[Source], importer: str) -> list[Source]:
    """Those beside the importer, else those in the first folder above it, else all of them."""
    for folder in PurePosixPath(importer).parents:
        if near := [source for source in sources if PurePosixPath(source.name).parent == folder]:
            return near
    return sources


def holds_all_of(text: str, other: str, topic: Topic) -> bool:
    """Whether one file has all the work that another has on a topic."""
    return _essence(parsed(text), topic) >= _essence(parsed(other), topic)


def _fullest(edited: list[Source], topic: Topic) -> Source:
    """The file that holds all the work of the others. Layout and prose make no difference."""
    if len(edited) == 1:
        return edited[0]
    essences = [_essence(source.program, topic) for source in edited]
    everything = set[tuple[str, str]]().union(*essences)
    for source, essence in zip(edited, essences, strict=True):
        if essence == everything:
            return source
    raise FilesDiffer(edited)


def _essence(program: Program, topic: Topic) -> set[tuple[str, str]]:
    """The code behind the exercises that are written."""
    names = program.reachable_from(program.written(topic.exercises))
    blocks = [(name, program.definitions[name]) for name in names & program.definitions.keys()]
    return {(name, program.essence_of(block)) for name, block in blocks if not block.is_stub}


def _unmixed(source: Source, topic: Topic) -> Source:
    """In a file of several topics, one topic's function can hide its namesake in another."""
    own = source.defined.get(topic.name, set()) & topic.exercises.keys()
    blocks = source.program.blocks
    rivals = {t: names for t, names in source.defined.items() if t != topic.name and names - own}
    for other, names in rivals.items():
        for name in sorted(own & names):
            if sum(name in b.names and b.is_function and not b.is_stub for b in blocks) > 1:
                reason = message(
                    "{file} defines {name} for both {topics}. Split it into a file for each.",
                    file=source.name,
                    name=name,
                    topics=all_of([topic.name, other]),
                )
                raise Unreadable(reason)
    return source
