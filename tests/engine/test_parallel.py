"""Running jobs in several processes."""

import os

from support import linux_only

from autograder.common.parallel import run_all


@linux_only
def test_processes_keep_to_a_core_each_only_where_they_fill_the_machine():
    cores = os.sched_getaffinity(0)
    two = set(sorted(cores)[:2])

    def places(processes):
        return [own for _, own in run_all(os.sched_getaffinity, [0] * 4, processes)]

    os.sched_setaffinity(0, two)
    try:
        assert all(len(own) == 1 and own <= two for own in places(None))
        assert places(3) == [two] * 4
    finally:
        os.sched_setaffinity(0, cores)
