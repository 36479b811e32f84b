"""Recording the instructor's answer to what a download left open: whose, and which file."""

from collections.abc import Sequence

from autograder.classroom.intake.names import stem
from autograder.classroom.totals.combining import choice_of, doubts_of
from autograder.classroom.totals.graded_class import GradedClass
from autograder.common.errors import CourseError
from autograder.common.messages import message, translated
from autograder.common.text import harmless, listing


def set_owners(graded: GradedClass, name: str, students: Sequence[str]) -> None:
    """Say whose a submission, an extension or an adjustment is. No students means nobody's."""
    if graded.roster:
        owners = [graded.members.people[graded.student(student)].student for student in students]
    else:
        owners = [graded.members.lookup(student) or harmless(student) for student in students]
    graded.settled.owners[_open_name(graded, name)] = list(dict.fromkeys(owners))
    graded.store.save(graded.settled)


def _open_name(graded: GradedClass, name: str) -> str:
    """The name as it is stored. A submission may be given with its file's ending."""
    stored = graded.run.submissions
    known = [*stored, *graded.run.dates.extensions, *graded.unplaced_adjustments]
    for candidate in (name, name.rstrip("/"), stem(name)):
        if candidate in known:
            return candidate
        if labelled := [key for key, sender in stored.items() if sender.label == candidate]:
            return labelled[0]
    unmatched = listing(list(graded.members.unmatched), most=10) or translated("none")
    raise CourseError(
        message(
            "There is no submission {name}. The unmatched ones are: {unmatched}.",
            name=repr(name),
            unmatched=unmatched,
        )
    )


def choose_file(graded: GradedClass, name: str, file: str) -> None:
    """Say which of a student's differing files counts, by its path or the end of it."""
    student = graded.student(name)
    contests = [work.rivals for work in graded.marks(student).works.values() if work.rivals]
    offered = list(dict.fromkeys(rival.file for rivals in contests for rival in rivals))
    if not offered:
        raise CourseError(
            message(
                "{student} has no files to choose between. --undo forgets a choice.",
                student=student,
            )
        )
    fitting = [file] if file in offered else [own for own in offered if own.endswith(f"/{file}")]
    if len(fitting) != 1:
        raise CourseError(
            message(
                "{file} is not just one of: {offered}", file=repr(file), offered=", ".join(offered)
            )
        )
    submissions = graded.submissions_of(student)
    for rivals in contests:
        chosen = [rival for rival in rivals if rival.file == fitting[0]]
        graded.settled.choices += [choice_of(rival, rivals, submissions) for rival in chosen]
    graded.store.save(graded.settled)


def accept_as_is(graded: GradedClass, name: str) -> None:
    """Grade what was found of a student's work, and count what was not as missing."""
    submissions = graded.submissions_of(graded.student(name))
    doubts = {own: doubts_of(graded.store.record(own)) for own in submissions}
    if not any(doubts.values()):
        raise CourseError(message("No file of {name}'s is unreadable or missing.", name=name))
    graded.settled.accepted |= doubts
    graded.store.save(graded.settled)


def forget(graded: GradedClass, name: str) -> None:
    """Take back whose a submission was said to be, or else all that was settled of a student's."""
    settled = graded.settled
    if key := next((key for key in (name, stem(name)) if key in settled.owners), None):
        del settled.owners[key]
    else:
        own = set(graded.submissions_of(graded.student(name)))
        choices = [choice for choice in settled.choices if own.isdisjoint(choice.submissions)]
        if choices == settled.choices and own.isdisjoint(settled.accepted):
            raise CourseError(message("Nothing has been settled about {name}.", name=name))
        settled.choices = choices
        settled.accepted = {key: why for key, why in settled.accepted.items() if key not in own}
    graded.store.save(settled)
