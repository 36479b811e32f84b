"""Writing an nbgrader course, or renewing one that is in use."""

import json
import re
import shutil
from contextlib import AbstractContextManager
from pathlib import Path

from autograder.common.errors import CourseError
from autograder.common.messages import ENGLISH, in_language, message, translatable, translated
from autograder.course.assignments import dropped_exercises, points_before_drops
from autograder.course.course import Course
from autograder.course.data import is_named_in
from autograder.course.language import course_language
from autograder.course.stubs import TODO
from autograder.course.topic import Topic
from autograder.roads.jupyter import KIT
from autograder.roads.nbgrader.notebook import NO_ANSWER, source_notebook
from autograder.roads.snapshot import in_language_of, snapshot
from autograder.student.edition.handout import Files, handout, under
from autograder.student.workspace.folder import Folder, is_work_file

# Holds a snapshot for each assignment that we mark. nbgrader releases nothing from here.
SECRETS = ".mlcourse"
# nbgrader skips a config file that fails, and would then run students' code with its own executor.
# So the plugins are named in a file of their own, as data. It reads both files.
PLUGINS_FILE = "nbgrader_config.json"
PLUGINS = {
    "Autograde": {"exporter_class": "autograder.roads.nbgrader.marker.Marker"},
    "Execute": {"kernel_manager_class": "autograder.roads.nbgrader.kernels.GuardedKernels"},
    "GenerateFeedback": {"exporter_class": "autograder.roads.nbgrader.overrides.FeedbackExporter"},
    "ExportApp": {"plugin_class": "autograder.roads.nbgrader.export.Export"},
}
SETTINGS_FILE = "nbgrader_config.py"
SETTINGS = translatable("""\
# Your own settings: `mlcourse nbgrader` never changes this file.
# Keep nbgrader_config.json beside it, which puts mlcourse's judge in place of nbgrader's executor.

c = get_config()

c.CourseDirectory.course_id = "{course_id}"

# A folder that you and every student can write to. Students need these two settings too.
# c.Exchange.root = "/usr/local/share/nbgrader/exchange"\
""")


def write_course(course: Course, topics: list[Topic], destination: Path) -> list[str]:
    """Write the course, and return the notebooks that were left alone as somebody edited them."""
    if (destination / "course.toml").exists():
        raise CourseError(
            message(
                "{destination} is an mlcourse folder. Give nbgrader one of its own.",
                destination=destination,
            )
        )
    folder = Folder(destination, f"{SECRETS}/files.json")
    earlier = next(map(Path.read_bytes, destination.glob(f"{SECRETS}/*/course.toml")), None)
    assignments = _assignments(course, topics)
    files = _configuration(folder, course)
    notebooks: Files = {}
    named = [course.assignment_name] if course.assignment_name else []
    kit = handout(course, _with_dropped(course, topics), stand_alone=True, assignments=named)
    for name, own in assignments.items():
        secret = snapshot(course, own, earlier)
        earlier = secret["course.toml"]
        files |= under(f"{SECRETS}/{name}", secret)
        files |= under(f"source/{name}/{KIT}", _kit(kit, _with_dropped(course, own)))
        with in_language_of(course):
            notebooks |= under(f"source/{name}", _notebooks(course, _with_dropped(course, own)))
    for name in assignments:  # A topic that was renumbered must not be there twice.
        for ours in (f"{SECRETS}/{name}", f"source/{name}/{KIT}"):
            shutil.rmtree(destination / ours / "assignments", ignore_errors=True)
    edited = [name for name, data in notebooks.items() if folder.is_edited(name, data)]
    folder.write(files | notebooks, leaving=edited)
    return edited


def _with_dropped(course: Course, topics: list[Topic]) -> list[Topic]:
    """The topics as the notebooks have them, which is as they were before any `drop`."""
    if course.assignment is None:
        return topics
    points = points_before_drops(course.assignment, course.whole.target)
    return [topic.narrowed(points[topic]) for topic in course.whole.topics if topic in points]


def _notebooks(course: Course, topics: list[Topic]) -> Files:
    """One for each topic. The last also holds the questions that are marked by hand."""
    assignment = course.assignment
    dropped = dropped_exercises(assignment, course.whole.target) if assignment else set()
    files = {}
    for topic in topics:
        manual = assignment.manual if assignment and topic is topics[-1] else None
        notebook = source_notebook(topic, topics, dropped, manual)
        files[f"{topic.name}.ipynb"] = json.dumps(notebook, indent=1, ensure_ascii=False).encode()
    return files


def _assignments(course: Course, topics: list[Topic]) -> dict[str, list[Topic]]:
    """nbgrader's assignments: the one that was asked for, or else one for each topic."""
    if (name := course.assignment_name) is None:
        return {topic.name: [topic] for topic in topics}
    if not re.fullmatch(r"[\w-]+", name):
        raise CourseError(
            message(
                "For nbgrader, rename {name} with only letters, digits, _ and -.", name=repr(name)
            )
        )
    return {name: topics}


def _kit(files: Files, topics: list[Topic]) -> Files:
    """The checks and data of just these topics, since nbgrader copies them for each submission."""
    folders = tuple(f"{topic.place}/" for topic in topics)
    own = {n: data for n, data in files.items() if n.startswith(folders) and not _is_in_notebook(n)}
    datasets = [n for n in files if n.startswith("datasets/") and is_named_in(own, Path(n))]
    shared = ["course.toml", "datasets/README.md", *datasets]
    return own | {name: files[name] for name in shared if name in files}


def _is_in_notebook(name: str) -> bool:
    return is_work_file(name) or name.endswith((".md", ".png"))


def _configuration(folder: Folder, course: Course) -> Files:
    """nbgrader's two files of settings, keeping whatever the instructor has put in them."""
    try:
        config = json.loads(folder.read(PLUGINS_FILE) or b"{}")
        config |= {section: config.get(section, {}) | own for section, own in PLUGINS.items()}
    except (ValueError, TypeError, AttributeError):
        raise CourseError(
            message("{path} is not a JSON table of settings.", path=folder.root / PLUGINS_FILE)
        ) from None
    files = {PLUGINS_FILE: json.dumps(config, indent=1).encode()}
    if folder.read(SETTINGS_FILE) is None:
        course_id = re.sub(r"[^\w-]", "_", folder.root.resolve().name)
        files[SETTINGS_FILE] = (translated(SETTINGS).format(course_id=course_id) + "\n").encode()
        if course_language(course) != ENGLISH:
            files[SETTINGS_FILE] += _placeholders(course).encode()
    return files


def _placeholders(course: Course) -> str:
    """Settings that put the course's language into the cells that nbgrader clears."""
    with in_language_of(course):
        code = {"python": f"# {translated(TODO)}\nraise NotImplementedError()"}
        text = str(NO_ANSWER)
    return f"\nc.ClearSolutions.code_stub = {code!r}\nc.ClearSolutions.text_stub = {text!r}\n"


def in_language_of_folder(root: Path) -> AbstractContextManager[None]:
    """For nbgrader's own commands, which know only the folder of the nbgrader course."""
    snapshots = sorted(root.glob(f"{SECRETS}/*/course.toml"), key=lambda path: path.stat().st_mtime)
    return in_language(course_language(Course(snapshots[-1].parent)) if snapshots else ENGLISH)
