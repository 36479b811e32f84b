"""Grade a folder of model-written answers, and list each faulty one beside its diagnosis.

Whether a diagnosis is true has to be read from the list. docs/benchmarks.md has the method.
"""

import sys
import tomllib
from collections import Counter
from contextlib import closing
from pathlib import Path

from autograder.course.course import Course
from autograder.judge.judge import Judge
from autograder.sandbox.unconfined import UnconfinedWorkers
from autograder.sandbox.workers import ReusedWorkers
from autograder.source.program import Program

COURSE = Course(Path(__file__).resolve().parents[1])
SEED = 4242


def band(share: float) -> str:
    return {0: "0%", 1: "100%"}.get(share, "60 to 95%")


def main(folder: Path) -> None:
    counts: Counter[str] = Counter()
    with closing(ReusedWorkers(UnconfinedWorkers())) as workers:
        for path in sorted(folder.glob("*.toml")):
            judge = Judge(COURSE.topic(path.stem), COURSE.settings.limits, workers, SEED)
            for answer in tomllib.loads(path.read_text(encoding="utf-8"))["answer"]:
                (result,) = judge.grade(Program(answer["code"]), [answer["exercise"]])
                mark = "ungraded" if result.score is None else band(result.score / result.points)
                counts[f"{answer['kind']}, {mark}"] += 1
                counts[f"{answer['kind']}, diagnosed"] += bool(result.diagnoses)
                if (answer["kind"], mark) != ("textbook", "100%"):
                    print(f"{path.stem}.{result.exercise}: {answer['kind']}, {mark}")
                    print(f"  fault      {answer.get('fault', '')}")
                    print(f"  diagnosis  {result.diagnosis}")
    for name, count in sorted(counts.items()):
        print(f"{count:>4}  {name}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
