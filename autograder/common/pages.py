"""HTML pages. Every value is escaped, so a student's text stays text."""

import re
from functools import cache
from typing import Any

import jinja2

from autograder.common.messages import language, message, translated

BACKTICKS = re.compile(r"`([^`]+)`")


def render(package: str, template: str, /, **values: Any) -> str:
    """Fill in a template from the `templates` folder of `package`. It may extend base.html."""
    return _environment(package).get_template(template).render(values)


@cache
def _environment(package: str) -> jinja2.Environment:
    loaders = [jinja2.PackageLoader(package), jinja2.PackageLoader("autograder.common")]
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader(loaders),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    # Every second part is what stood between two backticks.
    environment.filters["split_at_code"] = BACKTICKS.split
    environment.globals.update(language=language, message=message, translated=translated)
    return environment
