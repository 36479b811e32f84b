"""Writing every report from the stored marks, one student at a time."""

import shutil
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from autograder.grading.choice import listing
from autograder.grading.cohort import Cohort
from autograder.grading.gradebook.fill import Gradebook
from autograder.grading.intake.download import ARCHIVES, CODE
from autograder.grading.marks import Marks, Total
from autograder.grading.store import Published, Store, file_name
from autograder.report.feedback import feedback_page
from autograder.report.overview import Overview
from autograder.report.scores import score_tables
from autograder.report.text import number


@dataclass
class Findings:
    """What the instructor should be told."""

    totals: dict[str, Total] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)  # Each keeps a mark from the gradebook.
    notes: list[str] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)


def publish(cohort: Cohort) -> Findings:
    store, findings, overview = cohort.store, Findings(), Overview(cohort.run.questions)
    before = store.published()
    now = Published([question.name for question in cohort.run.questions])
    untimed = 0
    with store.writing(), score_tables(store.folder) as add_rows:
        for student in cohort.students:
            marks = cohort.marks(student)
            add_rows(marks)
            overview.add(marks)
            store.write(_page(student), feedback_page(cohort.title, marks))
            _keep_sources(store, marks)
            findings.totals[student] = marks.total
            findings.problems += [f"ungraded: {student}: {doubt}" for doubt in marks.doubts]
            findings.notes += [f"{student}: {note}" for note in _remarks(marks)]
            now.marks[student] = marks.total.value, [marks.score(r) for r in marks.results]
            untimed += marks.is_untimed and cohort.run.platform != "canvas"  # It flags lateness.
        for student in before.marks.keys() - now.marks.keys():
            (store.folder / _page(student)).unlink(missing_ok=True)
            shutil.rmtree(store.folder / _sources(student), ignore_errors=True)
    for topic in dict.fromkeys(question.topic for question in cohort.run.questions):
        store.write(f"sources/base/{topic}.py", cohort.course.topic(topic).stub)
    _note_class(cohort, findings, untimed)
    _fill_gradebook(cohort, findings)
    findings.changes += _changes(before, now)
    store.write("report.html", overview.page(cohort.title, findings.problems, findings.notes))
    store.save(now)
    return findings


def _page(student: str) -> Path:
    return Path("feedback", f"{file_name(student)}.html")


def _sources(student: str) -> Path:
    return Path("sources", "students", file_name(student))


def _keep_sources(store: Store, marks: Marks) -> None:
    folder = store.folder / _sources(marks.record.student)
    files = {folder / f"{topic}.py": w.source for topic, w in marks.works.items() if w.source}
    for path in set(folder.glob("*.py")) - files.keys():
        path.unlink()
    for path, source in files.items():
        store.write(path, source)


def _remarks(marks: Marks) -> Iterator[str]:
    """What cost no mark for certain, but deserves a look."""
    topics = dict.fromkeys(question.topic for question in marks.questions)
    absent = [topic for topic in topics if topic not in marks.works]
    if absent and marks.handed_in and not marks.record.doubt:
        yield f"no file holds {listing(absent)}."
    for topic, work in marks.works.items():
        if work.attempt[0] < work.attempt[1]:
            yield f"{topic} is from attempt {work.attempt[0]}: no later one has work on it."
        if not work.doubt and all(result.status in ("todo", "missing") for result in work.results):
            yield f"nothing is written in {work.file}."
    yield from (reason for reason in marks.record.unread if reason not in marks.doubts)
    for result in marks.results if marks.adjustments else ():
        if (override := marks.override(result)) and override.value < (result.score or 0):
            yield f"{result.exercise} earns {number(result.score)}, but is set lower by hand."


def _note_class(cohort: Cohort, findings: Findings, untimed: int) -> None:
    for name in cohort.run.strays:
        is_work = name.lower().endswith((*CODE, *ARCHIVES)) or name == ".."
        lines = findings.problems if is_work else findings.notes
        lines.append(f"unmatched: {name}: its name does not say whose it is.")
    if absent := [s for s, total in findings.totals.items() if total.status == "nothing handed in"]:
        findings.notes.append(f"Nothing handed in: {listing(absent, 30)}.")
    if untimed:
        findings.notes.append(
            f"Taken as on time, since no time is known: {untimed} of the submissions. "
            "Give a --roster with times, or use `mlcourse adjust --days-late`."
        )
    findings.notes += cohort.unused()


def _fill_gradebook(cohort: Cohort, findings: Findings) -> None:
    if (roster := cohort.roster) is None:
        return
    by_row = defaultdict(list)
    for student, total in findings.totals.items():
        if person := cohort.people.get(student):
            by_row[person.row].append(student)
        elif total.status != "nothing handed in":
            findings.problems.append(
                f"unmatched: {student}: no single row of the roster has this id."
            )
    for row, students in by_row.items():
        if len(students) > 1:
            findings.problems.append(
                f"unmatched: {listing(students)}: all fit row {row} of the roster."
            )
    totals = {row: findings.totals[own[0]] for row, own in by_row.items() if len(own) == 1}
    book = Gradebook(roster, cohort.run.assignment, totals)
    cohort.store.write("gradebook.csv", book.as_csv())
    if roster.sheet.tab is None:
        (cohort.store.folder / "gradebook.xlsx").unlink(missing_ok=True)
    else:
        workbook = book.as_workbook(cohort.store.roster_file(roster.options))
        cohort.store.write("gradebook.xlsx", workbook)
    for maximum in sorted(book.scaled_to):
        findings.notes.append(
            f"The gradebook's marks are scaled to its maximum, {number(maximum)}."
        )


def _changes(before: Published, now: Published) -> Iterator[str]:
    for student in sorted({*before.marks, *now.marks}) if before.marks else ():
        if student not in before.marks or student not in now.marks:
            yield f"{student}: {'new' if student in now.marks else 'no longer in the class'}"
            continue
        (old_total, old_scores), (total, scores) = before.marks[student], now.marks[student]
        old = dict(zip(before.exercises, old_scores, strict=True))
        parts = [
            f"{name} {_arrow(old[name], score)}"
            for name, score in zip(now.exercises, scores, strict=True)
            if old.get(name, score) != score
        ]
        if parts or old_total != total:
            yield f"{student}: {_arrow(old_total, total)}" + f" ({listing(parts)})" * bool(parts)


def _arrow(old: float | None, new: float | None) -> str:
    return f"{number(old) or 'blank'} -> {number(new) or 'blank'}"
