"""One exercise's result in words, the same in a terminal, a notebook, a service or a page."""

from dataclasses import dataclass

from autograder.common.advice import what_to_try
from autograder.common.messages import (
    Message,
    all_of,
    in_english,
    message,
    translatable,
    translated,
)
from autograder.common.results import UNCHANGED, CheckResult, ExerciseResult, Failure, Status
from autograder.common.shown_code import translated_code
from autograder.common.text import field, number

MAX_PRINTED_LINES = 12
RESULT_LABELS = translatable("expected"), translatable("actual")
ARGUMENT_LABELS = translatable("before"), translatable("after")  # Of one that the call changed.
LINE_LABEL = translatable("line {0}")
NOT_A_ZERO = message("Not graded. This is not a zero: tell your instructor.")
STATUS_WORDS: dict[Status, Message] = {
    "passed": message("passed"),
    "partial": message("partial"),
    "failed": message("failed"),
    "todo": message("todo"),
    "error": message("error"),
    "timeout": message("timeout"),
    "missing": message("missing"),
    "ungraded": message("ungraded"),
}


@dataclass(frozen=True)
class Row:
    """One labelled line of an explanation."""

    label: str  # In English, so that code can go by it. `translated` gives it for a display.
    text: str
    is_code: bool = False  # Code and arrays keep their own line breaks.


def explanation_rows(result: ExerciseResult, every_check: bool = False) -> list[Row]:
    """Why an exercise did not pass: its first failure in full, and the labels of the rest."""
    failed = told_checks(result, every_check)
    in_full = failed if every_check else failed[:1]
    rows = [
        *cause_rows(result),
        Row(translatable("note"), str(result.note or "")),
        *ladder_rows(result),
    ]
    for check in in_full:
        if not _is_syntax_error(check):  # No check was run.
            rows.append(Row(translatable("check"), check_label(check)))
        rows += evidence_rows(check, result)
    # After the arrays, which may have scrolled off a small screen.
    rows += [Row(translatable("diagnosis"), str(own)) for own in result.diagnoses]
    for check in failed[len(in_full) :]:
        rows.append(Row(translatable("also fails"), check_label(check)))
        if _is_withheld(check):
            rows += evidence_rows(check, result)
    rows += [*advice_rows(failed), *stand_in_rows(result)]
    return [row for row in rows if row.text]


def told_checks(result: ExerciseResult, every_check: bool = False) -> list[CheckResult]:
    """The failures to tell of, the costliest first: every one, or one for each behaviour."""
    failed = result.failed_checks if every_check else result.failed_behaviours
    # Every check meets the same syntax error.
    return failed[:1] if failed and _is_syntax_error(failed[0]) else failed


def cause_rows(result: ExerciseResult) -> list[Row]:
    """Names any earlier exercise that has to be mended first."""
    names = all_of(result.blocked_by)
    cause = message("It builds on {names}, which must pass first.", names=names)
    return [Row(translatable("cause"), str(cause))] if result.blocked_by else []


def ladder_rows(result: ExerciseResult) -> list[Row]:
    """A project's figure, with its rung and the next one."""
    sentences = result.measurement.sentences() if result.measurement else {}
    return [Row(label, str(sentence)) for label, sentence in sentences.items()]


def stand_in_rows(result: ExerciseResult) -> list[Row]:
    """Says which earlier exercises the course's own versions stood in for."""
    note = message(
        "It calls {names}, which did not pass. So that no slip costs twice, this exercise was "
        "marked with the course's own {names}.",
        names=all_of(result.stand_ins),
    )
    return [Row(translatable("note"), str(note))] if result.stand_ins else []


def advice_rows(failed: list[CheckResult]) -> list[Row]:
    """What to try for the hidden checks whose inputs are not shown, each piece of advice once."""
    advice = (str(what_to_try(check)) for check in failed if _is_withheld(check))
    return [Row(translatable("try"), text) for text in dict.fromkeys(advice)]


def check_label(check: CheckResult) -> str:
    label = translated(check.label)
    return str(message("{label} (hidden)", label=label)) if check.hidden else label


def evidence_rows(check: CheckResult, result: ExerciseResult) -> list[Row]:
    """What was seen when one of `result`'s checks failed, apart from what its diagnoses say."""
    failure = check.failure
    assert failure
    problem = failure.problem or _outcome(failure)
    is_diagnosed = in_english(problem) in " ".join(map(in_english, result.diagnoses))
    expected, actual = translated_code(failure.expected), translated_code(failure.actual)
    expected_label, actual_label = (
        ARGUMENT_LABELS if check.behaviour == UNCHANGED else RESULT_LABELS
    )
    printed = "\n".join(failure.printed.split("\n")[:MAX_PRINTED_LINES])
    rows = [
        Row(
            translatable("call"),
            "" if failure.is_syntax_error else translated_code(failure.call),
            is_code=True,
        ),
        Row(expected_label, expected, is_code="\n" in expected),
        Row(actual_label, actual, is_code="\n" in actual),
        Row(translatable("problem"), "" if is_diagnosed else str(problem)),
        Row(LINE_LABEL.format(failure.line), failure.code, is_code=True),
        Row(translatable("in"), _origin(failure), is_code=True),
        Row(translatable("printed"), printed, is_code=True),
    ]
    return [row for row in rows if row.text]


def _origin(failure: Failure) -> str:
    if (origin := failure.origin) is None:
        return ""
    place = message("{file}, line {line}", file=origin.file, line=origin.line)
    return f"{place}\n{origin.code}"


def _outcome(failure: Failure) -> Message:
    """All that can be said of a failure whose details are withheld."""
    if failure.exception:
        return message("Your code raised {kind}.", kind=failure.exception)
    outcomes = {
        "error": message("Your code stopped with an error."),
        "timeout": message("Your code did not finish in time."),
    }
    return outcomes.get(failure.status, message("Your code ran, but did not do what is asked."))


def _is_withheld(check: CheckResult) -> bool:
    return check.hidden and check.failure is not None and check.failure.problem is None


def _is_syntax_error(check: CheckResult) -> bool:
    return check.failure is not None and check.failure.is_syntax_error


def as_lines(rows: list[Row]) -> str:
    return "\n".join(field(translated(row.label), row.text, wrap=not row.is_code) for row in rows)


def public_verdict(result: ExerciseResult) -> str:
    """What a student reads on a platform, after the public checks alone."""
    headlines = {
        "passed": message("passes the public checks."),
        "partial": message("passes the public checks, below the top rung."),
        "todo": message("not written yet."),
        "ungraded": NOT_A_ZERO,
    }
    return _with_reasons(result, headlines.get(result.status, STATUS_WORDS[result.status]))


def final_verdict(result: ExerciseResult) -> str:
    """What a student reads on a platform, beside their mark."""
    mark = {"score": number(result.score), "points": number(result.points)}
    headline = message(
        "{status}, {score} of {points} points", status=STATUS_WORDS[result.status], **mark
    )
    if result.optional:
        headline = message("{mark} (optional: not in the total)", mark=headline)
    return _with_reasons(result, NOT_A_ZERO if result.score is None else headline)


def findings(result: ExerciseResult) -> str:
    """The final verdict without the mark, for when the instructor has given another."""
    reasons = _reasons(result)
    return f"{NOT_A_ZERO}\n{reasons}".rstrip() if result.score is None else reasons


def _with_reasons(result: ExerciseResult, headline: object) -> str:
    return f"{result.exercise}: {headline}\n{_reasons(result)}".rstrip()


def _reasons(result: ExerciseResult) -> str:
    return as_lines(explanation_rows(result.for_student()))
