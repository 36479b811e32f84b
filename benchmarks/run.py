"""Measure mlcourse beside nbgrader and otter. docs/benchmarks.md has the method. Linux only."""

import argparse
import csv
import itertools
import json
import shutil
import statistics
import subprocess
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path

import rivals
from floor import floor
from timing import ENVIRONMENT, Usage, every_core_busy, median_of, one_core, run

from autograder.authoring.made_up import work
from autograder.classroom.grading.grader import GraderSetup, grader_for
from autograder.common.files import write_atomically
from autograder.course.course import Course
from autograder.course.topic import Topic
from autograder.variants.catalogue import Catalogue

COURSE = Course(Path(__file__).resolve().parents[1])
TOPIC = COURSE.topic("classification_metrics")
HEAVY = ("missing_data", "project_income")
SOME_UNGRADED = 2  # The exit status of `grade`.
TROUBLE = {
    "endless": "def recall(y_true, y_pred):\n    while True: pass",
    "asleep": "def recall(y_true, y_pred):\n    import time; time.sleep(1e6)",
    # Right, but a check on it takes about 3 of its 5 CPU-seconds.
    "slow": "_right, _first = recall, [3]\ndef recall(y_true, y_pred):\n    import time\n"
    "    end = time.process_time() + (_first.pop() if _first else 0)\n"
    "    while time.process_time() < end: pass\n    return _right(y_true, y_pred)",
}


def made_up_class(size: int, topic: Topic = TOPIC) -> dict[str, str]:
    catalogue, texts = Catalogue(topic), dict[str, None]()
    for number in itertools.takewhile(lambda _: len(texts) < size, itertools.count(1)):
        texts[work(catalogue, number).text] = None
    return {f"student-{number:04}": text for number, text in enumerate(texts, 1)}


def grade(
    students: dict[str, str],
    root: Path,
    *options: object,
    topic: Topic = TOPIC,
    memory: bool = False,
) -> tuple[Usage, str]:
    """What it took, and scores.csv, from a fresh start with a fixed seed."""
    here = Path(tempfile.mkdtemp(dir=root))
    write_atomically(here / "course.toml", "seed = 1\n")
    for part in ("assignments", "solutions", "datasets"):
        (here / part).symlink_to(COURSE.root / part)
    for student, text in students.items():
        write_atomically(here / "class" / student / topic.work_file.name, text)
    command = ("mlcourse", "grade", "class", "--out", "out", *options)
    usage = run(*command, cwd=here, memory=memory, statuses=(0, SOME_UNGRADED))
    return usage, (here / "out/scores.csv").read_text(encoding="utf-8-sig")


def nbgrader(students: dict[str, str], root: Path) -> float:
    rivals.nbgrader_course(TOPIC, students, root)
    seconds = run("nbgrader", "autograde", "work", cwd=root).seconds
    run("nbgrader", "export", cwd=root)
    first = next(csv.DictReader((root / "grades.csv").read_text().splitlines()))
    assert first["score"] == first["max_score"], "nbgrader did not pass the reference"
    return seconds


def otter(students: dict[str, str], root: Path) -> float:
    rivals.otter_course(TOPIC, students, root)
    order = [next(iter(students)), *reversed(students)]  # One to warm up; the reference last.
    times = [run("otter", "run", f"{student}.ipynb", cwd=root).seconds for student in order]
    tests = json.loads((root / "results.json").read_text())["tests"]
    assert sum(test.get("score", 0) for test in tests) == sum(
        exercise.points for exercise in TOPIC.exercises.values()
    ), "otter did not pass the reference"
    return sum(times[1:])


def show_each(name: str, seconds: float, count: int) -> None:
    print(f"{f'{name} ({count})':<44}{1000 * seconds / count:8.1f} ms a submission", flush=True)


def a_class(root: Path, size: int, sample: int, rounds: int) -> None:
    """A machine's speed drifts, so the two graders take turns, and the median round counts."""
    students, some = made_up_class(size), made_up_class(sample)
    grade(made_up_class(3), root)  # Fills the caches of files and bytecode.
    ratios = defaultdict(list)
    for _ in range(rounds):
        for cores, limit in (("every core", nullcontext), ("one core", one_core)):
            with limit():
                ours = grade(students, root)[0].seconds
                theirs = nbgrader(some, Path(tempfile.mkdtemp(dir=root)))
            show_each(f"mlcourse grade, {cores}", ours, size)
            show_each(f"nbgrader autograde, {cores}", theirs, sample)
            ratios[cores].append((theirs / sample) / (ours / size))
        with one_core():
            show_each("the floor, one core", floor(TOPIC, students.values()), size)
    for cores, own in ratios.items():
        each = ", ".join(f"{ratio:.1f}" for ratio in own)
        print(f"On {cores}, {statistics.median(own):.1f} times nbgrader's throughput ({each})")


def heavy_topics(root: Path, size: int) -> None:
    for topic in map(COURSE.topic, HEAVY):
        students = made_up_class(size, topic)
        with one_core():
            usage, _ = grade(students, root, "--jobs", 1, topic=topic)
            show_each(f"{topic.name}, one core", usage.seconds, size)
            show_each("  its floor", floor(topic, students.values()), size)


def progress(root: Path) -> None:
    """Bare `mlcourse` with the course solved, after an edit to each topic's file in turn."""
    run("mlcourse", "init", "workspace", "--course", COURSE.root, cwd=root)
    workspace = root / "workspace"
    overview = partial(duration, ("mlcourse",), workspace)

    def save(topic: Topic, addition: str = "") -> None:
        write_atomically(workspace / topic.place / topic.work_file.name, topic.solution + addition)

    for topic in COURSE.topics:
        save(topic)

    def beside_help(prepare: Callable[[], None], repeats: int = 3) -> tuple[float, float]:
        """The medians of the seconds, and of their ratio to a `--help` that is run just before."""
        times, ratios = [], []
        for _ in range(repeats):
            prepare()
            least = duration(("mlcourse", "--help"), workspace)
            times.append(overview())
            ratios.append(times[-1] / least)
        return statistics.median(times), statistics.median(ratios)

    def edit(topic: Topic) -> None:
        save(topic, f"# Edited at {time.time()}.\n")

    duration(("mlcourse", "--help"), workspace)  # Fills the caches of files and bytecode.
    rows = {"the first time": beside_help(lambda: None, repeats=1)}
    rows["with nothing changed"] = beside_help(lambda: None, repeats=7)
    edited = [(topic.name, beside_help(partial(edit, topic))) for topic in COURSE.topics]
    edited.sort(key=lambda row: row[1][1])
    rows["after an edit to the median topic"] = edited[len(edited) // 2][1]
    rows |= {f"after an edit to {name}": figures for name, figures in edited[-5:]}
    for name, (seconds, ratio) in rows.items():
        print(f"{name:<44}{seconds:8.2f} s, {ratio:.1f} times --help")
    within = sum(ratio <= 4 for _, (_, ratio) in edited)
    print(f"{within} of {len(edited)} topics take at most 4 times as long as --help")


def a_student(root: Path) -> None:
    run("mlcourse", "release", "edition", "--topic", TOPIC.name, "--course", COURSE.root, cwd=root)
    folder = root / "edition/assignments" / TOPIC.folder.name
    write_atomically(folder / TOPIC.work_file.name, TOPIC.solution)
    rivals.nbgrader_course(TOPIC, {"student": TOPIC.solution}, root / "validate")
    commands = {
        ("mlcourse", "check", TOPIC.name): folder,
        ("nbgrader", "validate", "work.ipynb"): root / "validate/submitted/student/work",
        ("pytest", "-q", "test_public.py"): folder,
    }
    for command, cwd in commands.items():
        seconds = median_of(7, partial(duration, command, cwd))
        print(f"{' '.join(command):<40}{seconds:8.3f} s")
    for target in (f"{TOPIC.name}.roc_auc", TOPIC.name):
        print(f"{'watch ' + target:<40}{watch(folder, target):8.3f} s from save to verdict")


def duration(command: tuple[str, ...], cwd: Path) -> float:
    return run(*command, cwd=cwd).seconds


def watch(folder: Path, target: str) -> float:
    command, pipe = ["mlcourse", "watch", target], subprocess.PIPE
    with subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, stdin=pipe, stdout=pipe) as process:

        def verdict() -> None:
            assert process.stdout and any(b"Watching" in line for line in process.stdout)

        def save() -> float:
            time.sleep(1)
            start = time.perf_counter()
            (folder / TOPIC.work_file.name).write_text(f"{TOPIC.solution}# {start}\n")
            verdict()
            return time.perf_counter() - start

        verdict()
        seconds = median_of(7, save)
        process.communicate(b"q\n")
    return seconds


def every_topic() -> None:
    grader = grader_for(GraderSetup(COURSE.root, tuple(COURSE.topics), seed=1))

    def once(name: str) -> float:
        start = time.perf_counter()
        grader.grade_code(name, COURSE.topic(name).solution)
        return time.perf_counter() - start

    times = {t.name: median_of(3, partial(once, t.name)) for t in COURSE.topics}
    median = statistics.median(times.values())
    print(f"{'the median topic':<40}{median:8.3f} s")
    for name in sorted(times, key=times.__getitem__)[-3:]:
        print(f"{name:<40}{times[name]:8.3f} s, {times[name] / median:.1f} times that")


def scale(root: Path, size: int) -> None:
    for count in (size, 10 * size):
        here = Path(tempfile.mkdtemp(dir=root))
        usage, _ = grade(made_up_class(count), here, memory=True)
        report_mb = next(here.glob("*/out/report.html")).stat().st_size / 1e6
        print(f"{count:>5} submissions: {usage}; a report of {report_mb:.1f} MB", flush=True)


def hangs(root: Path) -> None:
    names = list(TOPIC.exercises)
    cases = {"all but the last exercise": names[:-1], "one helper": ["confusion_matrix"]}
    for case, hanging in cases.items():
        loops = "".join(f"\n{_endless(name)}" for name in hanging)
        usage, scores = grade({"student": TOPIC.solution + loops}, root, memory=True)
        statuses = Counter(row["status"] for row in csv.DictReader(scores.splitlines()))
        print(f"A hang in {case}: {usage}; {dict(statuses)}", flush=True)


def _endless(name: str) -> str:
    """An exercise that hangs, and that names its prerequisites so as to get a second try."""
    needs = TOPIC.prerequisites(name)
    return f"def {name}(*args, **kwargs):\n    while True: [{', '.join(needs)}]\n"


def busy(root: Path, size: int) -> None:
    students = made_up_class(size) | {n: f"{TOPIC.solution}\n{t}\n" for n, t in TROUBLE.items()}
    idle, idle_scores = grade(students, root)
    with every_core_busy():
        loaded, scores = grade(students, root)
    verdict = "the same" if scores == idle_scores else "DIFFERENT"
    print(f"idle {idle.seconds:.1f} s, busy {loaded.seconds:.1f} s; scores.csv is {verdict}")


def main() -> None:
    parts = {
        "class": lambda: a_class(root, options.size, options.sample, options.rounds),
        "otter": lambda: show_each(
            "otter run", otter(made_up_class(options.few), root / "otter"), options.few
        ),
        "heavy": lambda: heavy_topics(root, options.few),
        "student": lambda: a_student(root),
        "progress": lambda: progress(root),
        "topics": every_topic,
        "hangs": lambda: hangs(root),
        "scale": lambda: scale(root, options.size),
        "busy": lambda: busy(root, options.size),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"{', '.join(parts)}; default all")
    parser.add_argument("--size", type=int, default=200, help="submissions in the class")
    parser.add_argument("--sample", type=int, default=40, help="of those, for nbgrader")
    parser.add_argument("--rounds", type=int, default=3, help="of the class")
    parser.add_argument("--few", type=int, default=10, help="for otter, and for the heavy topics")
    options = parser.parse_args()
    if unknown := [name for name in options.parts if name not in parts]:
        parser.error(f"there is no part {unknown[0]}")
    root = Path(tempfile.mkdtemp(prefix="mlcourse-benchmark-"))
    try:
        for name in options.parts or parts:
            print(f"\n{name}", flush=True)
            parts[name]()
    finally:
        shutil.rmtree(root)


if __name__ == "__main__":
    main()
