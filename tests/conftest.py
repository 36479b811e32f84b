import os
from functools import partial

import pytest
from hypothesis import settings

from autograder.common.messages import ENGLISH
from autograder.common.parallel import ONE_THREAD
from autograder.course.course import INSTALLED, Course
from autograder.course.language import VARIABLE, language_of
from autograder.course.topic_files import GRADING_FILES
from autograder.student.edition import handout

collect_ignore = ["compatibility/samples"]
os.environ.update(ONE_THREAD)
os.environ.pop(VARIABLE, None)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def quick_releases():
    """In this process, a release starts no pool, and runs the same mistakes only once."""
    record, made = handout.recordings, {}

    def recordings(limits, topic):
        files = tuple(path.read_bytes() for path in topic.paths(GRADING_FILES))
        key = (repr(limits), topic.name, topic.assigned, files)
        if key not in made:
            made[key] = record(limits, topic)
        return made[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(handout, "recordings", recordings)
        patch.setattr(handout, "run_all", partial(handout.run_all, processes=1))
        yield


@pytest.fixture(scope="module", autouse=True)
def english_in_any_clone(request):
    """Whoever runs the tests may have chosen Chinese for this clone."""
    tests_the_choice = request.node.get_closest_marker("chooses_language")
    with pytest.MonkeyPatch.context() as patch:
        if language_of(Course(INSTALLED)) != ENGLISH and not tests_the_choice:
            patch.setenv(VARIABLE, ENGLISH)
        yield


@pytest.fixture
def course(tmp_path):
    """An instructor's repository with one topic."""
    from support import copy_course

    return copy_course(tmp_path / "course")
