"""Whose marks have moved since the last reports."""

from collections.abc import Iterator

from autograder.classroom.storage.formats import Published
from autograder.classroom.totals.graded_class import GradedClass
from autograder.classroom.totals.marks import StudentMarks
from autograder.common.messages import translated
from autograder.common.text import listing, number
from autograder.common.wording import worded


def add_marks(published: Published, marks: StudentMarks) -> None:
    scores = {f"{r.topic}.{r.exercise}": marks.score(r) for r in marks.results}
    student = marks.record.student
    published.marks[student] = marks.total.value, [scores.get(n) for n in published.exercises]
    published.points[student] = marks.points


def last_reported(graded: GradedClass) -> Published:
    """The marks of the last reports, by today's ids, which a roster or a latecomer can change."""
    before = graded.store.published()
    for old in list(before.marks):
        new = graded.members.lookup(old)
        if new and new not in before.marks:
            before.marks[new] = before.marks.pop(old)
            if old in before.points:
                before.points[new] = before.points.pop(old)
    return before


def unreported_changes(graded: GradedClass) -> dict[str, str]:
    """What the next reports would change, without writing them."""
    now = Published([question.name for question in graded.run.questions])
    for student in graded.members.students:
        add_marks(now, graded.marks(student))
    return dict(changes(last_reported(graded), now))


def changes(before: Published, now: Published) -> Iterator[tuple[str, str]]:
    """Each student whose mark moved, and how."""
    if not before.exercises:
        return
    for student in sorted({*before.marks, *now.marks}):
        if student not in now.marks:
            yield student, translated("no longer in the class")
        elif student not in before.marks:
            yield student, translated("new")
        elif text := _difference(student, before, now):
            yield student, text


def _difference(student: str, before: Published, now: Published) -> str:
    (old_total, old_scores), (total, scores) = before.marks[student], now.marks[student]
    old = dict(zip(before.exercises, old_scores, strict=True))
    parts = [
        f"{name} {_arrow(old[name], score)}"
        for name, score in zip(now.exercises, scores, strict=True)
        if old.get(name, score) != score
    ]
    points = now.points[student]
    if total is not None and before.points.get(student, points) != points:
        parts.insert(0, worded("out of {points}", points=_arrow(before.points[student], points)))
    if parts:
        return f"{_arrow(old_total, total)} ({listing(parts)})"
    return "" if old_total == total else _arrow(old_total, total)


def _arrow(old: float | None, new: float | None) -> str:
    blank = translated("blank")
    return f"{number(old) or blank} -> {number(new) or blank}"
