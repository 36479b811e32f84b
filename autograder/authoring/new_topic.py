"""Starting a topic of one's own from a small one that works."""

import keyword
import re
from pathlib import Path
from string import Template

from autograder.common.errors import CourseError
from autograder.common.files import write_atomically
from autograder.common.messages import message
from autograder.course.course import FIRST_OWN_NUMBER, INSTALLED, Course
from autograder.course.topic import Topic
from autograder.course.topic_files import TOPIC_FILES
from autograder.source.libraries import is_allowed

TEMPLATES = Path(__file__).with_name("templates")
NAME = re.compile(r"(?:(\d+)_)?([a-z][a-z0-9_]*)")
# The names of a topic's other files, and of the packages that they import.
TAKEN = (*(Path(file.pattern).stem for file in TOPIC_FILES), "autograder", "pytest")


def new_topic(root: Path, wanted: str) -> Topic:
    """Add a topic to the course at `root`, which is started if it is not there."""
    if not TEMPLATES.is_dir():
        raise CourseError(
            message("The student edition cannot start a topic. Install the full course.")
        )
    number, name = _number_and_name(Course(root), wanted)
    public, secret = (root / side / f"{number}_{name}" for side in ("assignments", "solutions"))
    if existing := [folder for folder in (public, secret) if folder.exists()]:
        raise CourseError(message("{existing} is there already.", existing=existing[0]))
    if not (root / "course.toml").exists():
        _start_course(root)
    values = {"name": name, "title": name.replace("_", " ").capitalize()}
    for folder in (secret, public):
        for template in (TEMPLATES / folder.parent.name).iterdir():
            text = Template(template.read_text("utf-8")).safe_substitute(values)
            write_atomically(folder / template.stem.replace("NAME", name), text)
    topic = Topic(public, secret)
    write_atomically(topic.work_file, topic.stub)
    return topic


def _number_and_name(course: Course, wanted: str) -> tuple[str, str]:
    """Read `kernel_tricks` or `75_kernel_tricks`. Without a number, the topic comes last."""
    if not (match := NAME.fullmatch(wanted)):
        raise CourseError(
            message(
                "{wanted} cannot name a topic. Use small letters, as in my_topic.",
                wanted=repr(wanted),
            )
        )
    name = match[2]
    if keyword.iskeyword(name) or is_allowed(name) or name in TAKEN:
        raise CourseError(
            message("{name} cannot name a topic: Python or the grader uses that name.", name=name)
        )
    number = int(match[1] or _next_number(course))
    for topic in course.topics:
        if topic.name == name or int(topic.number) == number:
            raise CourseError(message("The course has {name} already.", name=topic.folder.name))
    return f"{number:02}", name


def _next_number(course: Course) -> int:
    """A course that has any of our topics may get more of them, so it leaves room for those."""
    last = max((int(topic.number) for topic in course.topics), default=0)
    has_ours = any((INSTALLED / topic.place).is_dir() for topic in course.topics)
    return max(last + 1, FIRST_OWN_NUMBER) if has_ours else last + 1


def _start_course(root: Path) -> None:
    """Write the least that a course needs, with our data sets for its labs."""
    write_atomically(root / "course.toml", 'format = 1\ntitle = "My course"\n')
    for path in INSTALLED.glob("datasets/*.*"):
        if not (copy := root / "datasets" / path.name).exists():
            write_atomically(copy, path.read_bytes())
