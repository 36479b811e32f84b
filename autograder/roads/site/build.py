"""Writing the site. It is made from a student edition, so it can hold nothing that one does not."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from autograder.common.errors import CourseError
from autograder.common.messages import ENGLISH, engine_languages, in_language, message
from autograder.common.pages import render
from autograder.course.course import Course
from autograder.course.language import course_language, name_of
from autograder.course.topic import Topic
from autograder.roads.site.assets import Assets
from autograder.roads.site.destination import Destination
from autograder.roads.site.downloads import downloaded
from autograder.roads.site.generator import generate
from autograder.roads.site.pages import Pages
from autograder.student.edition.edition import release
from autograder.student.edition.handout import Files, read_files, under


def write_site(
    course: Course, topics: list[Topic], folder: Path, assignments: Sequence[str] = ()
) -> None:
    """Write the site of these topics and assignments, in place of any earlier one."""
    if not topics:
        raise CourseError(message("The course has no topic to put on a site."))
    destination = Destination(folder)
    downloads = downloaded()
    with TemporaryDirectory() as scratch:
        release(course, topics, Path(scratch), assignments)
        destination.replace(_site_files(Course(Path(scratch)), downloads))


def _site_files(course: Course, downloads: Path) -> Files:
    edition = read_files(course.root, filter(Path.is_file, course.root.rglob("*")))
    assets = Assets(edition, downloads)
    languages = {code: name_of(code) for code in (ENGLISH, *engine_languages())}
    files = {".nojekyll": b""}  # Without it, GitHub Pages would rework a branch's files.
    for code in languages:
        with in_language(code, course.catalogue_files(code)):
            pages = Pages(course, edition, assets, languages)
            files |= under(code, generate(pages.title, pages.sources, pages.navigation))
    usual = course_language(course) if course_language(course) in languages else ENGLISH
    values = {"title": course.settings.title, "languages": languages, "usual": usual}
    files["index.html"] = render(__package__, "entrance.html", **values).encode()
    return files | assets.files
