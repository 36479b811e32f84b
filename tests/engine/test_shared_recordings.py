"""The processes that grade one class run each known mistake only once between them."""

from support import TOPIC

from autograder.classroom.storage.store import Store
from autograder.course.settings import Limits
from autograder.judge.check_runner import CheckRunner
from autograder.judge.diagnosis.known_mistakes import MistakeMatcher
from autograder.sandbox.in_process import InProcessWorkers


def recordings(workers, shared):
    matcher = MistakeMatcher(CheckRunner(TOPIC, Limits()), workers, shared)
    return matcher.known("cost"), matcher.inherited("cost", "predict"), matcher.pairs("cost")


def test_a_second_process_gets_the_same_recordings_without_a_worker(tmp_path):
    made = recordings(InProcessWorkers(), tmp_path)
    assert all(made)
    assert recordings(None, tmp_path) == made == recordings(InProcessWorkers(), None)


def test_no_recording_passes_from_one_run_to_the_next(tmp_path):
    store = Store(tmp_path)
    recordings(InProcessWorkers(), store.shared)  # As a run that was killed would leave them.
    with store.sharing():
        assert not store.shared.exists()
        recordings(InProcessWorkers(), store.shared)
    assert not store.shared.exists()
