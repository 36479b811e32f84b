"""What the tests of the references share."""

from pathlib import Path

import numpy as np

from autograder.course.course import Course
from autograder.course.data import Datasets

ROOT = Path(__file__).resolve().parents[1]
COURSE = Course(ROOT)
data = Datasets(ROOT / "datasets")


def reference(topic):
    return COURSE.topic(topic).reference


def finite_differences(function, point, step=1e-6):
    """The gradient of a scalar function at an array of any shape, by central differences."""
    nudges = step * np.eye(point.size).reshape(-1, *point.shape)
    slopes = [(function(point + nudge) - function(point - nudge)) / (2 * step) for nudge in nudges]
    return np.reshape(slopes, point.shape)
