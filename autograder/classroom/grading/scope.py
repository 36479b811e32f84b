"""What a class is graded on. Results keep their exercises until the assignment itself changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from autograder.classroom.storage.formats import Dates, GradingRun, Question
from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.common.wording import worded
from autograder.course.assignments import Assignment, dropped_exercises
from autograder.course.course import Course
from autograder.course.topic import Topic
from autograder.judge.waivers import check_waivers


@dataclass(frozen=True)
class Scope:
    """The exercises that a run should have, given today's course. `GradingRun` has the fields."""

    questions: list[Question]
    whole_topics: dict[str, list[str]]
    manual: dict[str, float]
    notes: list[str]  # Where the course has moved on without these results.


def state_scope(
    run: GradingRun, course: Course, assignment: str | None, topics: Sequence[str]
) -> None:
    """Record --assignment or --topic. Once it is stated, a folder's scope is remembered."""
    if assignment and topics:
        raise CourseError(message("Name either topics or an --assignment."))
    names = [topic.name for topic in course.choose(topics)] if topics else []
    if not run.has_scope or not run.submissions:
        run.assignment, run.topics = assignment, names
    elif (assignment or names) and (assignment, set(names)) != (run.assignment, set(run.topics)):
        options = [f"--topic {name}" for name in run.topics] or [f"--assignment {run.assignment}"]
        raise CourseError(
            message(
                "These results were graded with {options}. Do the same, or choose another --out.",
                options=" ".join(options),
            )
        )


def dates_of(course: Course) -> Dates:
    assignment = course.assignment or Assignment()
    return Dates(assignment.due, assignment.late, assignment.extensions)


def scope_of(run: GradingRun, course: Course) -> Scope:
    """`course` has all its topics. A run with no scope is offered every one."""
    assigned = course.narrowed(run.assignment).topics  # This names any mistake in the assignment.
    check_waivers(assigned)
    if run.assignment:
        assignment = course.assignments[run.assignment]
    else:
        assignment = Assignment(tuple(run.topics or [topic.name for topic in course.topics]))
    stored = {question.name: question for question in run.questions}
    questions: dict[str, Question] = {}
    whole_topics: dict[str, list[str]] = {}
    notes: list[str] = []
    for topic, exercise in map(course.target, (*assignment.topics, *assignment.exercises)):
        if exercise:
            own = [_question(topic, exercise, stored, optional=False)]
        else:
            today = [n for n, e in topic.exercises.items() if not (e.optional and run.assignment)]
            whole_topics[topic.name] = names = run.whole_topics.get(topic.name, today)
            own = [_question(topic, n, stored, False if run.assignment else None) for n in names]
            notes += _differences(topic, names, today, assignment)
        questions |= {question.name: question for question in own}
    for target, points in assignment.points.items():
        topic, exercise = course.target(target)
        questions[f"{topic.name}.{exercise}"] = Question(topic.name, str(exercise), points, False)
    dropped = dropped_exercises(assignment, course.target)
    kept = [_with_waivers(q, assigned) for name, q in questions.items() if name not in dropped]
    return Scope(_in_course_order(kept, course), whole_topics, assignment.manual, notes)


def require_current(run: GradingRun, course: Course) -> None:
    """Raise if the assignment has changed in a way that only `grade` can apply."""
    if run.assignment is None:
        return
    scope = scope_of(run, course)
    if (scope.questions, scope.manual) != (run.questions, run.manual):
        raise CourseError(
            message(
                "The exercises, waivers or points of {assignment} have changed. Grade again to "
                "apply that.",
                assignment=run.assignment,
            )
        )


def _with_waivers(question: Question, assigned: list[Topic]) -> Question:
    for topic in assigned:
        if topic.name == question.topic:
            return replace(question, waived=topic.waived_in(question.exercise))
    return question


def _question(
    topic: Topic, name: str, stored: dict[str, Question], optional: bool | None
) -> Question:
    """Its points are today's. With `optional` None, it counts or not as it did before."""
    before = stored.get(f"{topic.name}.{name}")
    if before and name not in topic.exercises:
        return before
    exercise = topic.exercise(name)
    if optional is None:
        optional = before.optional if before else exercise.optional
    return Question(topic.name, name, exercise.points, optional)


def _differences(
    topic: Topic, kept: list[str], today: list[str], assignment: Assignment
) -> Iterator[str]:
    named = {target.partition(".")[2] for target in (*assignment.exercises, *assignment.points)}
    for name in today:
        if name not in kept and name not in named:
            yield worded(
                "{exercise} is newer than these results, and is left out. An assignment "
                "can name it in `exercises`.",
                exercise=f"{topic.name}.{name}",
            )
    for name in kept:
        if name not in topic.exercises:
            yield worded(
                "{exercise} has left the course. Its marks are kept, and still count.",
                exercise=f"{topic.name}.{name}",
            )


def _in_course_order(questions: list[Question], course: Course) -> list[Question]:
    topics = [topic.name for topic in course.topics]

    def place(question: Question) -> tuple[int, int]:
        names = [*course.topic(question.topic).exercises, question.exercise]
        return topics.index(question.topic), names.index(question.exercise)

    return sorted(questions, key=place)
