"""A topic's lesson as one Markdown cell, which carries its figures with it."""

import base64
from collections.abc import Collection
from typing import Any

from autograder.common.messages import language, translatable, translated
from autograder.course.topic import Topic
from autograder.course.topic_files import LESSON
from autograder.student.edition.links import Link, rewrite_links

# The lesson is shown whole, since a paragraph that names a command may also teach something.
COMMANDS = translatable(
    "This notebook takes the place of `{name}.py` and of the terminal. Where the lesson says "
    "`mlcourse check`, run the test cell below your function. For `mlcourse hint`, unfold the "
    "hints above it. For `mlcourse lab`, run the last cell. Try the `>>>` examples in a cell of "
    "your own."
)


def lesson(topic: Topic, beside: Collection[Topic]) -> dict[str, Any]:
    """The cell's source and attachments. Each topic `beside` it has a notebook in its folder."""
    notebooks = {
        f"../{other.folder.name}/{page}": f"{other.name}.ipynb"
        for other in beside
        for page in (LESSON, f"README.{language()}.md")
    }
    figures = {
        path.relative_to(topic.folder).as_posix(): path
        for path in topic.folder.glob("figures/**/*.png")
    }
    attachments = {}

    def rewrite(link: Link) -> str:
        if link.is_image and (figure := figures.get(link.path)):
            attachments[figure.name] = {"image/png": base64.b64encode(figure.read_bytes()).decode()}
            return f"![{link.text}](attachment:{figure.name})"
        return f"[{link.text}]({notebooks[link.path]})" if link.path in notebooks else link.text

    text = rewrite_links(
        topic.lesson_file(language()).read_text("utf-8-sig") if topic.lesson else "", rewrite
    )
    if "mlcourse " in text:
        text = f"> {translated(COMMANDS).format(name=topic.name)}\n\n{text}"
    return {"source": text, "attachments": attachments}
