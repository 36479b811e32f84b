"""What the instructor is told about a class, in the terminal and in the report."""

from collections.abc import Iterator, Mapping

from autograder.classroom.reports.marking_sheet import SHEET
from autograder.classroom.totals.graded_class import GradedClass
from autograder.classroom.totals.marks import StudentMarks, Total
from autograder.common.messages import message, translated
from autograder.common.text import listing
from autograder.common.wording import worded

SAY_WHOSE = message("Say whose with `mlcourse settle NAME --student ID`, or `--nobody`.")


def on_student(marks: StudentMarks) -> Iterator[str]:
    """Marks that are certain, but that the student may not expect."""
    missing = [r.topic for r in marks.results if r.status == "missing"]
    absent = [topic for topic in dict.fromkeys(missing) if topic not in marks.works]
    if absent and marks.handed_in:
        yield worded("no file holds {absent}.", absent=listing(absent))
    for topic, work in marks.works.items():
        if lacking := sorted({file for result in work.results for file in result.missing_files}):
            yield worded(
                "{topic} imports {lacking}, which was not handed in.",
                topic=topic,
                lacking=listing(lacking),
            )
        if work.attempt[0] < work.attempt[1] and not work.ungraded_reason:
            yield worded(
                "{topic} is from attempt {attempt}: no later one has work on it.",
                topic=topic,
                attempt=work.attempt[0],
            )
        if not work.ungraded_reason and not work.has_answers:
            yield worded("nothing is written in {file}.", file=work.file)
    graded = {question.name for question in marks.questions} | marks.manual.keys()
    for exercise in dict.fromkeys(a.exercise for a in marks.adjustments if a.exercise):
        if exercise not in graded:
            yield worded(
                "{exercise} is no longer graded. Its adjustment is kept, and counts for nothing.",
                exercise=exercise,
            )
    is_capped = marks.total.value == marks.points and marks.earned == marks.points
    if is_capped and any(a.kind == "add" and a.value > 0 for a in marks.adjustments):
        yield translated(
            "added points stop at the maximum, unless they are given as --extra-credit."
        )


def on_waiting(waiting: Mapping[str, list[str]]) -> Iterator[str]:
    """`waiting` has, for each question that is marked by hand, the students without a mark."""
    for question, students in waiting.items():
        yield worded(
            "waiting: {question} is not marked for {students}. Fill in {sheet}, and give it to "
            "`mlcourse adjust --from`.",
            question=question,
            students=listing(students, 30),
            sheet=SHEET,
        )


def on_unmatched(graded: GradedClass) -> Iterator[str]:
    for submission, candidates in graded.members.unmatched.items():
        sender = graded.run.submissions[submission]
        if sender.renamed_to:
            why = worded(
                "Its code is now called {renamed_to}, so it may have been renamed.",
                renamed_to=sender.renamed_to,
            )
        elif candidates:
            why = worded("It may belong to {candidates}.", candidates=listing(candidates))
        else:
            why = (
                translated("It fits nobody in the roster.")
                if graded.roster
                else translated("It names no student.")
            )
        name = f"{submission} ({sender.name})" if sender.name else submission
        if graded.may_earn_marks(submission):
            yield worded("unmatched: {name}: {why} {advice}", name=name, why=why, advice=SAY_WHOSE)
    for name in graded.unplaced_extensions:
        yield worded(
            "unmatched: {name}: It has an extension, but is not in this class. {advice}",
            name=name,
            advice=SAY_WHOSE,
        )
    for name in graded.unplaced_adjustments:
        yield worded(
            "unmatched: {name}: It has an adjustment, but is not in this class. {advice}",
            name=name,
            advice=SAY_WHOSE,
        )


def on_class(graded: GradedClass, totals: Mapping[str, Total], untimed: list[str]) -> Iterator[str]:
    """`untimed` are the students whose work was taken as on time for want of a time."""
    if absent := [s for s, total in totals.items() if total.status == "nothing handed in"]:
        yield worded("Nothing handed in: {absent}.", absent=listing(absent, 30))
    if others := [s for s in graded.members.unmatched if not graded.may_earn_marks(s)]:
        yield worded(
            "Passed over, as neither code nor any student's: {others}.", others=listing(others)
        )
    if aside := [name for name in graded.run.submissions if graded.members.is_nobodys(name)]:
        yield worded("Settled as nobody's, and not counted: {aside}.", aside=listing(aside))
    if untimed:
        yield worded(
            "Taken as on time, since no time is known: {count} of the submissions. Give a "
            "--roster with times, or use `mlcourse adjust --days-late`.",
            count=len(untimed),
        )
    if len({total.points for total in totals.values()}) > 1:
        yield translated(
            "Each total is out of that student's own topics. --topic gives all the same ones."
        )
