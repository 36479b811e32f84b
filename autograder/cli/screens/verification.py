"""What `verify` prints."""

import textwrap

from autograder.authoring.verify.topic import Findings
from autograder.common.messages import Message, message, translated
from autograder.common.wording import worded
from autograder.common.wrapping import padded
from autograder.course.topic import Topic


def print_findings(topic: Topic, findings: Findings) -> None:
    verdict = translated("FAILED") if findings.problems else translated("ok")
    print(f"{padded(verdict, 7)}{topic.folder.name}: {_counts([findings])}")
    for problem in findings.problems:
        print(textwrap.indent(problem, "    "))
    for advice in findings.advice:
        print("    " + worded("advice: {text}", text=advice))
    for surprise in findings.surprises:
        print("    " + worded("only hidden: {text}", text=surprise))
    for survivor in findings.survivors:
        print("    " + worded("survived: {text}", text=survivor))


def print_total(all_findings: list[Findings]) -> None:
    if len(all_findings) > 1:
        problems = sum(len(findings.problems) for findings in all_findings)
        facts = {"topics": len(all_findings), "counts": _counts(all_findings)}
        print()
        if problems:
            print(message("{topics} topics: {counts}; {count} problems.", count=problems, **facts))
        else:
            print(message("{topics} topics: {counts}; no problems.", **facts))


def _counts(all_findings: list[Findings]) -> Message:
    kinds = ("exercises", "mistakes", "alternatives")
    counts = message(
        "{exercises} exercises, {mistakes} mistakes, {alternatives} alternatives",
        **{kind: sum(getattr(findings, kind) for findings in all_findings) for kind in kinds},
    )
    if not (tried := sum(findings.mutants for findings in all_findings)):
        return counts
    caught = tried - sum(len(findings.survivors) for findings in all_findings)
    return message(
        "{counts}, {caught} of {tried} mutants caught ({share}), {hidden} only hidden",
        counts=counts,
        caught=caught,
        tried=tried,
        share=f"{caught / tried:.1%}",
        hidden=sum(len(findings.surprises) for findings in all_findings),
    )
