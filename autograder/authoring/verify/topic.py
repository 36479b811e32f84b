"""Everything that `verify` asks of one topic."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field

from autograder.authoring.verify import examples, structure
from autograder.authoring.verify.ladders import LadderProof
from autograder.authoring.verify.proof import Proof
from autograder.common.errors import CourseError
from autograder.common.messages import in_language, language, placed
from autograder.common.wording import worded
from autograder.course.settings import Limits
from autograder.course.topic import Topic
from autograder.judge.check_runner import CheckRunner
from autograder.sandbox.unconfined import UnconfinedWorkers
from autograder.sandbox.workers import ReusedWorkers, Workers
from autograder.source.mutations import mutants
from autograder.source.program import Program


@dataclass(frozen=True)
class Request:
    """What to verify of one topic."""

    topic: Topic
    limits: Limits
    seeds: Sequence[int] = (0,)  # The hidden checks are run on each.
    exercise: str | None = None  # Only this one, and neither the lesson nor the lab.
    mutants: bool = False  # Whether to try automatic mistakes too.
    lab: bool = True  # Whether to draw the lab and the lesson's figures.
    language: str = field(default_factory=language)  # Another process has to be told it.


@dataclass
class Findings:
    """How many of each thing were tried in one topic, and what was wrong."""

    exercises: int = 0
    mistakes: int = 0
    alternatives: int = 0
    mutants: int = 0
    problems: list[str] = field(default_factory=list)  # Any one of these fails the topic.
    survivors: list[str] = field(default_factory=list)  # Mutants that pass, and may be right.
    advice: list[str] = field(default_factory=list)  # Where marks may be unfair.
    surprises: list[str] = field(default_factory=list)  # Mutants that only a hidden check charges.


def verify_topic(request: Request) -> Findings:
    """A fault that prevents the rest from being tried is reported as the last problem."""
    findings = Findings()
    with (
        closing(UnconfinedWorkers()) as processes,
        closing(ReusedWorkers(processes)) as workers,
        in_language(request.language, request.topic.catalogue_files(request.language)),
    ):
        processes.warm_up()
        try:
            _verify(request, workers, findings)
        except CourseError as error:
            findings.problems.append(str(error))
    return findings


def _verify(request: Request, workers: Workers, findings: Findings) -> None:
    proof = Proof(request.topic, request.limits, workers, request.seeds)
    topic, catalogue = request.topic, proof.catalogue
    findings.problems += structure.topic_problems(topic)
    for name in [request.exercise] if request.exercise else topic.exercises:
        findings.exercises += 1
        findings.mistakes += len(catalogue.mistakes(name))
        findings.alternatives += len(catalogue.alternatives(name))
        problems = [*structure.exercise_problems(catalogue, topic.exercises[name])]
        problems += examples.docstring_problems(topic, name)
        trials = proof.trials(name)
        problems += proof.problems(name, trials)
        findings.problems += [str(placed(name, text)) for text in problems]
        findings.advice += [str(placed(name, text)) for text in proof.fairness.advice(name, trials)]
        if ladder := topic.exercises[name].ladder:
            climb = LadderProof(name, CheckRunner(topic, request.limits), catalogue, workers)
            findings.problems += [
                str(placed(name, p)) for p in climb.problems(ladder, request.seeds)
            ]
        elif request.mutants:  # On a ladder any method is right, and so is a mutant of one.
            _try_mutants(name, proof, findings)
    if not request.exercise:
        findings.problems += examples.lesson_problems(topic)
    if request.lab and not request.exercise:
        findings.problems += _lab_problems(topic, workers, request.limits)


def _try_mutants(name: str, proof: Proof, findings: Findings) -> None:
    """Note the mutants of an exercise that pass, and those that only hidden checks charge."""
    catalogue = proof.catalogue
    for defined in catalogue.own_code(name):
        node = catalogue.reference.definitions[defined].node
        is_type_alias = defined[0].isupper() and not defined.isupper()
        for tree, before, after in mutants(node) if node and not is_type_alias else ():
            findings.mutants += 1
            mutant = catalogue.with_changes(name, {defined: ast.unparse(tree)})
            place = f"{catalogue.topic.name}.py:{before.lineno} ({name})"
            change = f"{place}  {ast.unparse(before)}  ->  {ast.unparse(after)}"
            if proof.survives(name, mutant):
                findings.survivors.append(change)
            elif unseen := proof.surprises(name, mutant):
                findings.surprises.append(f"{change}  [{', '.join(sorted(unseen))}]")


def _lab_problems(topic: Topic, workers: Workers, limits: Limits) -> Iterator[str]:
    # Imported only here, since matplotlib is slow to load.
    from autograder.lab.lesson_figures import draw_lesson_figures
    from autograder.lab.runner import draw_lab

    panels = draw_lab(topic, Program(topic.solution), workers, limits)
    yield from (
        worded("lab, {title}: {problem}", title=panel.title, problem=panel.problem)
        for panel in panels
        if panel.problem
    )
    panels = draw_lesson_figures(topic, workers, limits)
    yield from (f"figures.py, {panel.name}: {panel.problem}" for panel in panels if panel.problem)
