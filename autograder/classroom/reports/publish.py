"""Writing every report from the stored marks, one student at a time."""

from collections import defaultdict
from dataclasses import dataclass, field

from autograder.classroom.gradebook.fill import Gradebook
from autograder.classroom.reports import remarks
from autograder.classroom.reports.changes import add_marks, changes, last_reported
from autograder.classroom.reports.feedback import FeedbackPages
from autograder.classroom.reports.feedback_zips import FeedbackZips
from autograder.classroom.reports.marking_sheet import SHEET, MarkingSheet
from autograder.classroom.reports.overview import Overview
from autograder.classroom.reports.report_files import ReportFiles
from autograder.classroom.reports.scores import ScoreTables, adjustments_csv
from autograder.classroom.similarity.listing import similar_work
from autograder.classroom.storage.formats import Published, Work
from autograder.classroom.storage.store import file_name
from autograder.classroom.totals.graded_class import GradedClass
from autograder.classroom.totals.marks import StudentMarks, Total
from autograder.common.messages import in_language, message, placed
from autograder.common.text import listing, number
from autograder.common.wording import worded
from autograder.course.course import Course
from autograder.course.language import course_language

NO_SCOPE = message("no gradebook: Say what it is out of: grade again with --assignment or --topic.")


@dataclass
class Summary:
    """What the instructor is told after the reports are written."""

    totals: dict[str, Total] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)  # Each keeps a mark from the gradebook.
    notes: list[str] = field(default_factory=list)  # None of these puts a mark in doubt.
    changes: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)  # The gradebooks, sheets and zips written.


def publish(graded: GradedClass, course: Course, keep_replaced: bool) -> Summary:
    """Write every report. With `keep_replaced`, the ones that change are kept in `replaced`.

    `course` gives the language of the students' feedback, and no mark depends on it.
    """
    pages = FeedbackPages(graded.run, course)
    store, summary = graded.store, Summary()
    before, now = last_reported(graded), Published([q.name for q in graded.run.questions])
    files = ReportFiles(store, before.files, keep_replaced)
    tables, overview, untimed = ScoreTables(), Overview(graded.run.questions), []
    sheet = MarkingSheet(graded) if graded.run.manual else None
    waiting: dict[str, list[str]] = defaultdict(list)
    for student in graded.members.students:
        marks = graded.marks(student)
        if sheet:
            sheet.add(marks)
        for question in marks.waiting_for:
            waiting[question].append(student)
        tables.add(marks)
        overview.add(marks)
        add_marks(now, marks)
        _write_students_files(files, pages, marks)
        summary.totals[student] = marks.total
        summary.problems += [
            worded("ungraded: {student}: {doubt}", student=student, doubt=doubt)
            for doubt in marks.doubts
        ]
        summary.notes += [str(placed(student, remark)) for remark in remarks.on_student(marks)]
        if marks.lateness.is_assumed and marks.policy.costs:
            untimed.append(student)
    summary.problems += [*remarks.on_unmatched(graded), *remarks.on_waiting(waiting)]
    summary.notes += remarks.on_class(graded, summary.totals, untimed)
    summary.changes += [str(placed(student, text)) for student, text in changes(before, now)]
    _fill_gradebook(files, graded, summary, course_language(course))
    _zip_feedback(files, FeedbackZips(graded, summary.totals, pages), summary)
    if sheet:
        _offer_sheet(files, sheet, summary)
    if graded.adjustments:
        files.write("adjustments.csv", adjustments_csv(graded.adjustments))
    files.write("scores.csv", tables.scores_csv())
    files.write("totals.csv", tables.totals_csv())
    similar = similar_work(graded)
    report = overview.page(graded.run.title, summary.problems, summary.notes, similar)
    files.write("report.html", report)
    if similar:
        files.write("similar.csv", similar.as_csv())
        summary.notes += similar.notes
    files.remove_outdated()
    if files.displaced:
        summary.notes.append(
            worded(
                "Your own {displaced} is now in {replaced}.",
                displaced=listing(files.displaced),
                replaced=store.replaced,
            )
        )
    now.files = files.written
    store.save(now)
    return summary


def _write_students_files(files: ReportFiles, pages: FeedbackPages, marks: StudentMarks) -> None:
    student = marks.record.student
    files.write(f"feedback/{file_name(student)}.html", pages.page(marks))
    for topic, work in marks.works.items():
        if work.source:
            files.write(f"sources/students/{file_name(student)}/{topic}.py", work.source)
        for module, file in work.imported.items():
            if file.text != (marks.works.get(module) or Work()).source:  # Else it is there already.
                name = f"{file_name(student)}/{topic}/{file_name(module)}.py"
                files.write(f"sources/students/{name}", file.text)


def _zip_feedback(files: ReportFiles, zips: FeedbackZips, summary: Summary) -> None:
    for name, data in zips.files.items():
        files.write(name, data)
        summary.files.append(name)
    summary.notes += zips.notes()


def _offer_sheet(files: ReportFiles, sheet: MarkingSheet, summary: Summary) -> None:
    if files.offer(SHEET, sheet.as_bytes()):
        summary.files.append(SHEET)
    else:
        summary.notes.append(
            worded(
                "{sheet} has been edited, so it stays until `mlcourse adjust --from` reads it.",
                sheet=SHEET,
            )
        )


def _fill_gradebook(files: ReportFiles, graded: GradedClass, summary: Summary, code: str) -> None:
    if (roster := graded.roster) is None:
        return
    if not graded.run.has_scope:
        summary.problems.append(str(NO_SCOPE))
        return
    people = graded.members.people
    totals = {people[student].row: total for student, total in summary.totals.items()}
    with in_language(code):  # Students read the comments that go to Moodle.
        book = Gradebook(roster, graded.run.assignment, totals)
    for name, data in book.files(graded.store.roster_file(roster.options)).items():
        files.write(name, data)
        summary.files.append(name)
    for maximum in sorted(book.scaled_to):
        summary.notes.append(
            worded(
                "The gradebook's marks are scaled to its maximum, {maximum}.",
                maximum=number(maximum),
            )
        )
