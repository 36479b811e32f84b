"""What a check file imports. docs/authoring.md explains it, and the fixtures."""

import pytest

from autograder.checks.expectations import (
    as_array,
    as_integers,
    as_number,
    as_parts,
    expect,
    require,
    rule_out,
)

core = pytest.mark.core

__all__ = [
    "as_array",
    "as_integers",
    "as_number",
    "as_parts",
    "core",
    "expect",
    "require",
    "rule_out",
]
