"""Answering an appeal: what was graded, and why it got its mark."""

from collections.abc import Iterator

from autograder.classroom.storage.formats import Work
from autograder.classroom.times import shown
from autograder.classroom.totals.graded_class import GradedClass
from autograder.classroom.totals.marks import StudentMarks, describe
from autograder.common.messages import translated
from autograder.common.text import field, number
from autograder.common.verdicts import STATUS_WORDS, as_lines, explanation_rows
from autograder.common.wording import worded
from autograder.source.blocks import Block
from autograder.source.imports import names_used
from autograder.source.names import MAIN
from autograder.source.program import Program


def explain(graded: GradedClass, student: str, exercise: str) -> Iterator[str]:
    """For the instructor alone: it shows the inputs of hidden checks."""
    marks, question = graded.marks(graded.student(student)), graded.question(exercise)
    result, record = marks.result(question.name), marks.record
    who = f"{record.student} ({record.name})" if record.name else record.student
    outcome = str(STATUS_WORDS[result.status])
    if result.score is not None:
        score, points = number(result.score), number(result.points)
        outcome = worded(
            "{status}, {score} of {points}", status=outcome, score=score, points=points
        )
    yield worded(
        "{student}, {exercise}: {outcome}", student=who, exercise=question.name, outcome=outcome
    )
    work = marks.works.get(result.topic) or Work()
    yield from _origin(work, marks)
    for adjustment in marks.adjustments:
        made = f" ({adjustment.by}, {adjustment.at:%Y-%m-%d %H:%M})" if adjustment.at else ""
        yield field(translated("adjusted"), describe(adjustment) + made)
    yield field(translated("total"), str(marks.total.sentence))
    yield from _code(work, result.exercise)
    for rival in work.rivals:
        earned = sum(own.score or 0 for own in rival.results if not own.optional)
        yield ""
        yield worded(
            "{file}, which earns {earned} in {topic}:",
            file=rival.file,
            earned=number(earned),
            topic=result.topic,
        )
        yield from _code(rival, result.exercise)
    for at, row in enumerate(explanation_rows(result, every_check=True)):
        if at == 0 or row.label == "check":
            yield ""
        yield as_lines([row])
    for check in result.failed_behaviours:
        if check.behaviour and not check.core:
            label, waiver = translated(check.label), f"{question.name}.{check.behaviour}"
            yield ""
            yield worded('To waive "{label}" for the class: "{waiver}"', label=label, waiver=waiver)


def _origin(work: Work, marks: StudentMarks) -> Iterator[str]:
    if work.file:
        yield field(translated("file"), work.file, wrap=False)
        for file in work.imported.values():
            yield field(translated("imports"), file.path, wrap=False)
        yield field(translated("attempt"), _attempt(work, marks))
    if work.source:
        yield field("sha256", work.sha256, wrap=False)
        yield field(
            translated("checks"),
            worded("version {checks}, seed {seed}", checks=work.checks, seed=work.seed),
        )


def _attempt(work: Work, marks: StudentMarks) -> str:
    facts = {"number": work.attempt[0], "count": work.attempt[1]}
    if time := work.arrival.time or marks.lateness.time:
        when = shown(time, marks.lateness.due)
        return worded("{number} of {count}, handed in {time}", time=when, **facts)
    if work.arrival.late:
        return worded("{number} of {count}, marked late", **facts)
    return worded("{number} of {count}", **facts)


def _code(work: Work, name: str) -> Iterator[str]:
    """The function, and then those of other files that it uses."""
    program = Program(work.source).importing(MAIN, work.imported)
    if block := program.definitions.get(name):
        yield ""
        yield from _numbered(program, block)
    used = names_used(program, [name])
    for module, file in work.imported.items():
        for other, block in file.program.definitions.items():
            if block.is_function and other in used.get(module, ()):
                yield "\n  " + worded("in {path}:", path=file.path)
                yield from _numbered(file.program, block)


def _numbered(program: Program, block: Block) -> Iterator[str]:
    for index in range(block.start, block.end):
        yield f"{index + 1:>6}  {program.lines[index]}".rstrip()
