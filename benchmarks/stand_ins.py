"""Count the stand-ins' calls that classmates spare each other, where no two share their code.

The made-up class repeats the reference, so it cannot show that. docs/benchmarks.md has the method.
"""

import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from autograder.course.course import Course
from autograder.judge.judge import Judge
from autograder.sandbox.session import Session
from autograder.sandbox.unconfined import UnconfinedWorkers
from autograder.sandbox.workers import ReusedWorkers, Workers
from autograder.source.program import Program

COURSE = Course(Path(__file__).resolve().parents[1])
TOPIC = COURSE.topic("classification_metrics")
# These are broken in every file, so that whatever builds on them gets a second try.
BROKEN = ("confusion_matrix", "f_beta", "roc_curve", "pr_curve")


def round_trips(program: Program, classmates: list[Program], workers: Workers) -> int:
    """The calls that reach the judge from one program, when its classmates were graded first."""
    judge = Judge(TOPIC, COURSE.settings.limits, workers, seed=1)
    for classmate in classmates:
        judge.grade(classmate)
    answer = Session._run_callback
    with patch.object(Session, "_run_callback", autospec=True, side_effect=answer) as counted:
        judge.grade(program)
    return counted.call_count


def main(folder: Path) -> None:
    faults = "".join(f"\ndef {name}(*args, **kwargs):\n    return None\n" for name in BROKEN)
    paths = sorted(folder.glob(f"*/{TOPIC.work_file.name}"))
    programs = {path.parent.name: Program(path.read_text("utf-8") + faults) for path in paths}
    print(f"{'Round trips':<14}{'first':>8}{'last':>8}")
    with closing(ReusedWorkers(UnconfinedWorkers())) as workers:
        for student, program in programs.items():
            others = [other for other in programs.values() if other is not program]
            first, last = round_trips(program, [], workers), round_trips(program, others, workers)
            print(f"{student:<14}{first:>8}{last:>8}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
