"""Which platform a download is from, and where in it the students' folders and files lie."""

from autograder.classroom.intake.attempts import is_collected
from autograder.classroom.intake.items import CODE, Item
from autograder.classroom.intake.names import READERS, numbered, read_label
from autograder.classroom.storage.formats import Platform
from autograder.common.errors import CourseError
from autograder.common.messages import message
from autograder.common.text import harmless


def unwrapped(top: Item) -> Item:
    """Look through folders that only wrap the class. The folder of a class of one is not such."""
    while len(items := top.children()) == 1 and items[0].is_folder and not _fits(items[0]):
        only, inside = items[0], items[0].children()
        has_own_files = any(item.name.endswith((*CODE, "course.toml")) for item in inside)
        is_zipped_class = only.members is not None and len(inside) > 1 and not has_own_files
        numbered_work = [i for i in inside if i.may_hold_code and numbered(i.name)]
        is_download = any(map(_fits, inside)) or len(numbered_work) > 1
        if not (is_zipped_class or is_download or only.name == "submitted"):
            break
        top = only
    return top


def platform_of(top: Item, items: list[Item]) -> Platform:
    """The platform whose pattern fits every name. Folders that were added by hand do not count."""
    telling = [i for i in items if _fits(i) or (i.may_hold_code and not i.is_folder)]
    fitting = [_fits(item) for item in telling]
    if not any(fitting):
        students = [item for item in items if item.is_folder]
        is_nbgraders = top.name == "submitted" or (students and all(map(is_collected, students)))
        return "nbgrader" if is_nbgraders else "plain"
    for platform in READERS:
        if all(platform in own for own in fitting):
            return platform
    first, platform = next((i, own[0]) for i, own in zip(telling, fitting, strict=True) if own)
    other = next(i for i, own in zip(telling, fitting, strict=True) if platform not in own)
    raise CourseError(
        message(
            "{name} is named as in a download from {source}, but {other} is not. Say which it is: "
            "--platform {platform}, or --platform plain for a folder or zip for each student.",
            name=harmless(first.name),
            source=platform.title(),
            other=harmless(other.name),
            platform=platform,
        )
    )


def _fits(item: Item) -> list[Platform]:
    """A roster or a student's folder could easily look like Canvas's `name_1_2_file`."""
    may_be_canvas = item.may_hold_code and not item.is_folder
    platforms = [platform for platform in READERS if platform != "canvas" or may_be_canvas]
    return [platform for platform in platforms if read_label(platform, item.name)]
