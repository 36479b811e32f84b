"""The files that an author writes for a topic. Every export and the regrade key go by this table.

The stub is not in it: that is made from the reference, since anybody may have solved the copy on
disk. pyproject.toml has to repeat the public files, and a test compares it with the table.
"""

from typing import NamedTuple

LESSON = "README.md"
SETTINGS = "topic.toml"
PUBLIC_CHECKS = "test_public.py"
CHECK_HELPERS = "check_helpers.py"  # What the public and the hidden checks share.
HIDDEN_CHECKS = "test_hidden.py"
HELD_OUT = "held_out.npz"  # The rows on which a project is marked.
CATALOGUES = "locales"  # The folder of its translations, such as zh.po and zh.mo.
# In a submission, the folder for topics that are there only because another imports them.
IMPORTED = "imported"


class TopicFile(NamedTuple):
    """One row of the table."""

    pattern: str  # Its path in its folder. {name} stands for the topic's name.
    secret: bool = False  # Whether it is in solutions/NN_name, rather than assignments/NN_name.
    for_grading: bool = False  # Whether a mark or a diagnosis can depend on it.
    optional: bool = False  # Whether a topic may be without it.


TOPIC_FILES = (
    TopicFile(LESSON),
    TopicFile("README.*.md", optional=True),  # The lesson in another language.
    TopicFile("figures/*.png", optional=True),
    TopicFile("figures/*/*.png", optional=True),
    TopicFile("lab.py"),
    TopicFile(SETTINGS, for_grading=True),
    TopicFile(PUBLIC_CHECKS, for_grading=True),
    TopicFile(CHECK_HELPERS, for_grading=True, optional=True),
    TopicFile("{name}.py", secret=True, for_grading=True),
    TopicFile(HIDDEN_CHECKS, secret=True, for_grading=True),
    TopicFile(HELD_OUT, secret=True, for_grading=True, optional=True),
    TopicFile("mistakes.py", secret=True, for_grading=True),
    TopicFile("alternatives.py", secret=True, for_grading=True),
    TopicFile("figures.py", secret=True, optional=True),
    TopicFile(f"{CATALOGUES}/*.mo", secret=True, optional=True),
)
PUBLIC_FILES = [file for file in TOPIC_FILES if not file.secret]
COURSE_FILES = [file.pattern for file in PUBLIC_FILES]  # They lie beside a student's, but are ours.
GRADING_FILES = [file for file in TOPIC_FILES if file.for_grading]
