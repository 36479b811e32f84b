"""What `nbgrader generate_feedback` runs, so that a page agrees with the marks set by hand."""

from typing import Any

from nbconvert.exporters import HTMLExporter
from nbgrader.api import Gradebook

from autograder.common.messages import ENGLISH, in_language
from autograder.roads.nbgrader.feedback import CHECKS_KEY, LANGUAGE_KEY, show_override


class FeedbackExporter(HTMLExporter):
    """Writes nbgrader's usual page. Courses name it in nbgrader_config.json."""

    def from_notebook_node(self, nb: Any, resources: Any = None, **options: Any) -> Any:
        if CHECKS_KEY in nb.metadata:
            ids = resources["nbgrader"]
            code = nb.metadata.get(LANGUAGE_KEY, ENGLISH)
            with Gradebook(ids["db_url"]) as book, in_language(code):
                names = ids["notebook"], ids["assignment"], ids["student"]
                for grade in book.find_submission_notebook(*names).grades:
                    if grade.manual_score not in (None, grade.auto_score):
                        show_override(nb, grade)
        return super().from_notebook_node(nb, resources, **options)
