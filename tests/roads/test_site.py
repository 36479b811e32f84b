"""The parts of the web site that need neither a browser nor a download. See tests/browser."""

import sys

import pytest
from support import COURSE, TOPIC, copy_course, mlcourse, solved, write

from autograder.common.errors import CourseError
from autograder.common.messages import in_language
from autograder.roads.site.browser.service import Service
from autograder.roads.site.browser.uploads import Upload, work_in
from autograder.roads.site.destination import Destination
from autograder.roads.site.syllabus import stages
from autograder.roads.site.zips import unzipped, zipped

PATH = f"{TOPIC.place}/linear_regression.py"
WORK = solved(add_intercept="return '中文'")


@pytest.fixture
def ask(course, monkeypatch):
    """Makes a request as the page does, with these texts by their paths."""
    monkeypatch.setattr(sys, "path", list(sys.path))
    service = Service(course.root, "en", set_alarm=lambda seconds: None)

    def ask(action, texts, **values):
        files = {path: {"text": text, "stub": TOPIC.stub} for path, text in texts.items()}
        reply = service.answer({"action": action, "files": files, "values": values})
        return reply.get("error") or reply["result"]

    return ask


def opened(name, data):
    return work_in([Upload(name, data)], [TOPIC])


def test_the_zip_is_that_of_submit_and_opens_again(ask, tmp_path):
    work = solved(add_intercept="import helpers\nreturn helpers.ones(X)")
    texts = {PATH: work, "assignments/helpers.py": "def ones(X): ...\n"}
    own = copy_course(tmp_path / "own").root
    for path, text in texts.items():
        write(own / path, text)
    mlcourse("submit", cwd=own)
    data = ask("submit", texts, assignment="", attachments=[])["data"]
    assert unzipped(data) == unzipped((own / "submission.zip").read_bytes())
    assert opened("submission.zip", data) == texts


def test_a_switch_of_language_changes_only_our_prose_and_brings_no_news(course):
    def renewed(code, file):
        request = {"action": "renew", "files": {PATH: file}, "values": {"topic": TOPIC.name}}
        with in_language("en"):  # The service sets the language for good.
            result = Service(course.root, code, None).answer(request)["result"]
        assert not result["news"]
        return result["file"]

    english = {"text": WORK, "stub": TOPIC.stub}
    chinese = renewed("zh", english)
    assert "设计矩阵" in chinese["text"] and "return '中文'" in chinese["text"]
    assert renewed("en", chinese) == english


def test_a_file_that_the_student_has_removed_is_no_longer_used(ask):
    exercise = {"topic": TOPIC.name, "exercise": "add_intercept"}
    assert ask("check", {PATH: solved("add_intercept")}, **exercise)["status"] == "passed"
    assert ask("check", {}, **exercise)["status"] == "todo"
    assert "nothing to hand in" in ask("submit", {}, assignment="", attachments=[])


def test_the_prompt_follows_the_file_and_runs_earlier_examples(ask):
    def output(text, code, earlier=()):
        steps = ask("run", {PATH: text}, topic=TOPIC.name, code=code, earlier=earlier)
        return steps[-1]["output"]

    assert output(solved(predict="return X"), ">>> predict(a, 0)\n7", [">>> a = 3"]) == "3"
    failure = output(solved(predict="return X / w"), "predict(a, 0)")
    assert 'File "linear_regression.py"' in failure and "ZeroDivisionError" in failure


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("linear_regression (2).py", WORK.encode()),
        ("linear_regression.py", WORK.replace("\n", "\r\n").encode("utf-8-sig")),
        ("linear_regression.py", WORK.encode("utf-16")),
        (
            "Folder.ZIP",
            zipped(
                {
                    f"ml/{PATH}": WORK.encode(),
                    f"ml/{TOPIC.place}/lab.py": b"x = 1",
                    f"ml/backups/1/{PATH}": b"x = 1",
                    "ml/solutions/04_linear_regression/linear_regression.py": b"x = 1",
                    "ml/.venv/lib/linear_regression.py": b"x = 1",
                    "ml/docs/figures/draw.py": b"x = 1",
                }
            ),
        ),
    ],
    ids=["second download", "Windows", "UTF-16", "whole folder"],
)
def test_work_is_found_however_it_was_saved(name, data):
    assert opened(name, data) == {PATH: WORK}


def test_a_declared_encoding_changes_with_the_bytes():
    data = f"# coding: gbk\n{WORK}".encode("gbk")
    assert opened("linear_regression.py", data) == {PATH: f"# coding: utf-8\n{WORK}"}


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("linear_regression.py", TOPIC.stub.encode(), "holds no work"),
        ("report.pdf", b"%PDF", "holds no work"),
        ("a.zip", zipped({PATH: WORK.encode()})[:-30], "cannot be unpacked"),
        ("a.zip", zipped({PATH: b"x = 1", "linear_regression.py": b"x = 2"}), "two versions"),
    ],
    ids=["blank", "other kind", "cut short", "ambiguous"],
)
def test_what_is_not_plainly_work_replaces_nothing(name, data, reason):
    with pytest.raises(CourseError, match=reason):
        opened(name, data)


def test_a_site_replaces_only_what_it_wrote(tmp_path):
    write(tmp_path / "CNAME", "example.org")
    Destination(tmp_path).replace({"old/a.html": b"1", "index.html": b"1"})
    write(tmp_path / "slides.pdf", "mine")
    Destination(tmp_path).replace({"index.html": b"2"})
    assert {path.name for path in tmp_path.glob("[!.]*")} == {"CNAME", "index.html", "slides.pdf"}

    write(tmp_path / "index.html", "edited")
    with pytest.raises(CourseError, match="has been edited"):
        Destination(tmp_path).replace({"index.html": b"3"})
    assert (tmp_path / "index.html").read_text() == "edited"


def test_a_site_is_not_written_among_other_files(course):
    with pytest.raises(CourseError, match="Name an empty folder"):
        Destination(course.root)


def test_a_topic_whose_prerequisites_are_left_out_is_not_put_first():
    topics = COURSE.choose(["numpy_basics", "linear_regression", "project_income"])
    assert stages(topics) == [[topic] for topic in topics]
