"""Commands for those who write topics."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.cli.app import CourseOption, Jobs, Target, Topics, author_command, open_course
from autograder.common.messages import message
from autograder.common.wording import worded
from autograder.course.course import nearest_root


@author_command
def new(
    name: Annotated[str, typer.Argument(help="As in kernel_tricks.", metavar="TOPIC")],
    course: CourseOption = None,
) -> None:
    """Start a topic of your own, in the nearest course or else in a new one here."""
    from autograder.authoring.new_topic import new_topic

    topic = new_topic((course or nearest_root() or Path.cwd()).resolve(), name)
    print(
        message(
            "Wrote {folder}\n  and {secret}\nNow: mlcourse verify {name}",
            folder=topic.folder,
            secret=topic.secret,
            name=topic.name,
        )
    )


@author_command
def verify(
    target: Target = None,
    seeds: Annotated[int, typer.Option(min=1, help="Run the hidden checks on N seeds.")] = 1,
    mutants: Annotated[bool, typer.Option("--mutants", help="Try automatic mistakes too.")] = False,
    lab: Annotated[bool, typer.Option(help="Run each lab on the reference.")] = True,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on advice about marks.")] = False,
    jobs: Jobs = None,
    course: CourseOption = None,
) -> None:
    """Prove the graders: right answers pass, and wrong ones fail with their diagnosis."""
    from autograder.authoring.verify.topic import Request, verify_topic
    from autograder.cli.screens.verification import print_findings, print_total
    from autograder.common.parallel import run_all

    found = open_course(course)
    settings = found.settings
    all_seeds = sorted({*range(seeds), settings.seed or 0})
    targets = [found.target(target)] if target else [(topic, None) for topic in found.topics]
    requests = [Request(t, settings.limits, all_seeds, name, mutants, lab) for t, name in targets]
    all_findings = []
    for request, findings in run_all(verify_topic, requests, jobs):
        if strict:
            findings.problems, findings.advice = findings.problems + findings.advice, []
        print_findings(request.topic, findings)
        all_findings.append(findings)
    print_total(all_findings)
    raise typer.Exit(int(any(findings.problems for findings in all_findings)))


@author_command
def stubs(
    target: Target = None,
    check: Annotated[bool, typer.Option("--check", help="Only compare; write nothing.")] = False,
    course: CourseOption = None,
) -> None:
    """Generate the stubs from the solutions, and mend them after a merge. Work is left alone."""
    from autograder.common.files import write_atomically
    from autograder.course.stubs import is_replaceable

    stale = False
    for topic in open_course(course).choose([target] if target else None):
        path = topic.work_file
        text = path.read_text(encoding="utf-8", errors="replace") if path.exists() else None
        if text == topic.stub:
            continue
        if check or not (text is None or is_replaceable(text, topic.stub)):
            stale = True
            print(
                worded("{path}: differs from its solution", path=path)
                if check
                else worded("{path}: edited, so left alone", path=path)
            )
        else:
            write_atomically(path, topic.stub)
            print(message("{path}: written", path=path))
    raise typer.Exit(int(stale))


@author_command
def translate(
    code: Annotated[str, typer.Argument(help="A language's code, as zh.", metavar="LANGUAGE")],
    topics: Topics = None,
    check: Annotated[bool, typer.Option("--check", help="Only compare; write nothing.")] = False,
    course: CourseOption = None,
) -> None:
    """Renew and compile a language's catalogues, and list what is missing or outdated."""
    from autograder.authoring.translation.review import review

    problems = list(review(open_course(course), code, topics, write=not check))
    for problem in problems:
        print(problem)
    print(message("Problems: {count}", count=len(problems)))
    raise typer.Exit(int(bool(problems)))


@author_command
def figures(target: Target = None, course: CourseOption = None) -> None:
    """Draw the lessons' figures from each topic's figures.py."""
    from autograder.lab.lesson_figures import write_lesson_figures

    found = open_course(course)
    for topic in found.choose([target] if target else None):
        for path in write_lesson_figures(topic, found.settings.limits):
            print(message("{path}: written", path=path))
