"""With `language = "zh"`, what each road shows a student is Chinese, and holds no secret."""

import ast
import json
import re
import zipfile

import pytest
from oracles import COURSE
from support import copy_course, linux_only, mlcourse, solved, write

from autograder.common.catalogue import Catalogue
from autograder.common.messages import in_language
from autograder.course.course import Course
from autograder.course.language import VARIABLE
from autograder.roads import jupyter
from autograder.roads.gradescope import run
from autograder.roads.snapshot import digest_of
from autograder.source.program import Program

pytestmark = pytest.mark.chooses_language

TOPIC = COURSE.topic("classification_metrics")
FIRST = next(iter(TOPIC.exercises))
SETTINGS = f'language = "zh"\n[assignments.hw1]\nexercises = ["9.{FIRST}"]'
WRONG = solved(topic=TOPIC, **{FIRST: "return 0.125"})
CHINESE = re.compile("[\u4e00-\u9fff]")
TRANSLATIONS = TOPIC.catalogue("zh").entries


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """A course and both its exports, made by an instructor who works in English."""
    root = tmp_path_factory.mktemp("roads")
    course = copy_course(root / "course", [TOPIC.name], SETTINGS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(VARIABLE, "en")
        for command in (["nbgrader", root / "nb"], ["gradescope", "--out", root / "gs.zip"]):
            assert mlcourse(*command, "--assignment", "hw1", cwd=course.root).returncode == 0
    return root


def has_a_chinese_label(text):
    return any(len(chinese) > 8 and chinese in text for chinese in TRANSLATIONS.values())


def test_the_notebook_is_chinese_around_the_same_code(root):
    notebook = json.loads((root / f"nb/source/hw1/{TOPIC.name}.ipynb").read_bytes())
    cells = {cell["id"]: cell for cell in notebook["cells"]}
    for name in ("lesson", "instructions", "imports", f"answer-{FIRST}", "about-lab"):
        assert CHINESE.search(cells[name]["source"]), name
    assert TRANSLATIONS[TOPIC.exercises[FIRST].hints[0]][:5] in cells[f"about-{FIRST}"]["source"]
    figures = {path.name for path in TOPIC.folder.glob("figures/zh/*.png")}
    assert cells["lesson"]["attachments"].keys() == figures
    answer = Program(cells[f"answer-{FIRST}"]["source"]).functions[FIRST]
    reference = TOPIC.solution_program.functions[FIRST]
    assert ast.dump(answer.body[-1]) == ast.dump(reference.body[-1])
    assert "NotImplementedError" not in ast.unparse(answer)


def test_only_the_snapshot_has_the_whole_catalogue(root):
    kit, snapshot = (
        Catalogue(path.read_bytes() for path in (root / "nb" / folder).rglob("*.mo")).entries
        for folder in ("source", ".mlcourse")
    )
    assert snapshot == TRANSLATIONS
    hidden = TOPIC.secret_file("test_hidden.py").read_text("utf-8")
    public = (TOPIC.folder / "test_public.py").read_text("utf-8")
    secret = {text for text in re.findall('"""(.+)"""', hidden) if text not in public}
    assert secret & snapshot.keys()
    assert kit
    assert not secret & kit.keys()


def test_the_checker_speaks_the_courses_language(root, monkeypatch, capsys):
    monkeypatch.chdir(root / "nb/source/hw1")
    monkeypatch.setattr(jupyter, "_history", lambda: [WRONG])
    with in_language("en"):
        jupyter.Checker(TOPIC.name).check(FIRST)
    assert has_a_chinese_label(capsys.readouterr().err)


def test_a_change_of_language_blanks_no_marks_in_nbgrader(root, tmp_path):
    settings = (root / "nb/.mlcourse/hw1/course.toml").read_text("utf-8")
    seed = Course(root / "nb/.mlcourse/hw1").settings.seed
    english = SETTINGS.replace('language = "zh"', f"seed = {seed}")
    course = copy_course(tmp_path / "course", [TOPIC.name], english)
    mlcourse("nbgrader", tmp_path / "nb", "--assignment", "hw1", cwd=course.root)
    assert 'language = "zh"' in settings
    assert digest_of(tmp_path / "nb/.mlcourse/hw1") == digest_of(root / "nb/.mlcourse/hw1")


def test_githubs_annotations_and_summary_are_chinese(tmp_path, monkeypatch):
    course = copy_course(tmp_path / "course", [TOPIC.name], SETTINGS)
    write(course.topics[0].work_file, WRONG)
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary"))
    output = mlcourse("check", "--github", cwd=course.root).stdout
    assert has_a_chinese_label(output.partition("::error ")[2])
    assert (tmp_path / "summary").read_text("utf-8").startswith("## 公开检查")


@linux_only
def test_gradescope_shows_chinese(root, tmp_path):
    with zipfile.ZipFile(root / "gs.zip") as archive:
        archive.extractall(tmp_path / "source")
    unfinished = json.loads((tmp_path / "source/unfinished.json").read_bytes())["output"]
    assert unfinished.startswith("NOT GRADED")  # Instructors search for these words.
    assert CHINESE.search(unfinished)
    write(tmp_path / "submission" / TOPIC.work_file.name, WRONG)
    run.main(tmp_path)
    results = json.loads((tmp_path / "results/results.json").read_bytes())
    assert CHINESE.search(results["output"])
    assert [has_a_chinese_label(test["output"]) for test in results["tests"]] == [True, True]
