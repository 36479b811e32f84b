"""Choosing a language, switching a file to it, and updating a file that is in it."""

import os
import shutil
import zipfile

import polib
import pytest
from compatibility.kit import FOLDER, REFERENCE, WORK_FILE, contents, released, sample
from compatibility.kit import news_of_update as update
from support import edit, in_a_new_process, mlcourse, write

from autograder.authoring.translation.topic_texts import topic_texts
from autograder.common.messages import language
from autograder.course.course import Course
from autograder.course.language import CHOICE, VARIABLE, language_of
from autograder.course.stubs import is_replaceable, is_unedited
from autograder.student.edition import edition

pytestmark = pytest.mark.chooses_language

BLANK = "raise NotImplementedError"
CHINESE_TODO = "# TODO：把下一行换成你的代码。"


def translate(course, mark="译"):
    """Give the sample topic a catalogue, in which each text is its English after a mark."""
    topic, catalogue = Course(course).topics[0], polib.POFile()
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    for context, english in {(text.context, text.english) for text in topic_texts(topic)}:
        entry = polib.POEntry(msgctxt=context or None, msgid=english, msgstr=mark + english)
        catalogue.append(entry)
    write(topic.secret / "locales/zh.mo", catalogue.to_binary())


def set_language(course, code):
    edit(course / "course.toml", "format = 1", f'format = 1\nlanguage = "{code}"')


def text_of(folder):
    return (folder / WORK_FILE).read_text("utf-8")


def catalogues(folder):
    return {path.name: path.read_bytes() for path in folder.glob(f"{FOLDER}/.mlcourse/locales/*")}


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setattr(edition, "engine_files", dict)  # So that commands run in this process.
    root = sample("course", tmp_path)
    translate(root)
    return root


@pytest.fixture
def mine(course, tmp_path):
    return released(course, tmp_path / "mine")


def test_the_variable_comes_before_the_choice_and_that_before_the_course(course, monkeypatch):
    assert language_of(Course(course)) == "en"
    set_language(course, "zh-CN")
    assert language_of(Course(course)) == "zh"
    write(course / CHOICE, "en\r\n")
    assert language_of(Course(course)) == "en"
    for written in ("ZH", "zh_CN", "zh_CN.UTF-8"):
        monkeypatch.setenv(VARIABLE, written)
        assert language_of(Course(course)) == "zh"


def test_help_and_errors_are_in_the_language_of_the_named_course(course, tmp_path):
    set_language(course, "zh")
    shown = mlcourse("check", f"--course={course}", "--help", cwd=tmp_path).stdout
    assert all(words in shown for words in ("用法：", "选项", "同时运行隐藏检查", "显示本帮助"))
    assert "没有专题" in mlcourse("--course", course, "hint", "nope", cwd=tmp_path).stderr
    assert language() == "en"
    write(tmp_path / "course.toml", "")  # An English course, whatever this clone has chosen.
    assert mlcourse("check", "--help", cwd=tmp_path).stdout.count("Options") == 1


def test_an_unknown_language_is_refused_and_its_source_named(course):
    done = mlcourse("language", "klingon", cwd=course)
    assert "There is no language 'klingon'. Choose from: en, zh." in done.stderr
    assert not (course / CHOICE).exists()
    set_language(course, "klingon")
    assert "course.toml: There is no language" in mlcourse(cwd=course).stderr


def test_an_edition_has_only_the_translations_of_what_it_hands_out(course, mine, tmp_path):
    [whole] = catalogues(mine).values()
    assert b"lower half" in whole
    assert b"random values" not in whole
    [(name, part)] = catalogues(released(course, tmp_path / "hw1", "hw1")).items()
    assert name != "zh.mo"
    assert b"This is the median" in part
    assert not any(words in part for words in (b"lower half", b"digitize", b"Splits", b"Start"))


def test_a_chinese_course_hands_out_chinese_files(course, mine, tmp_path):
    assert "language" not in (mine / "course.toml").read_text("utf-8")
    assert "(README.zh.md)" in (mine / "README.md").read_text("utf-8")
    set_language(course, "zh")
    write(course / FOLDER / "README.zh.md", "# 中程数")
    chinese = released(course, tmp_path / "chinese")
    assert "学生手册" in (chinese / "README.md").read_text("utf-8")
    assert "[中文](README.md)" in (chinese / "README.en.md").read_text("utf-8")
    assert '"""译Return the number' in text_of(chinese)
    assert Course(chinese).topics[0].stub == text_of(mine)
    assert "README.zh.md" in mlcourse(cwd=chinese).stdout
    hint = mlcourse("hint", "1.midrange", cwd=chinese).stdout
    assert "译Return the number" in hint
    assert "译Only two" in hint


def test_a_stub_is_known_in_any_language(course):
    topic = Course(course).topics[0]
    stub = topic.stub_in("zh")
    assert stub.startswith("# 请在这个文件中作答。")
    assert is_unedited(stub)
    assert is_replaceable(stub, topic.stub)
    assert not is_unedited(stub.replace("作答。", "作答。student-01"))


def test_init_reset_and_submit_follow_the_choice(course, tmp_path):
    folder = tmp_path / "work"
    assert "你的工作区" in mlcourse("init", folder, "--language", "ZH", cwd=course).stdout
    stub = text_of(folder)
    assert CHINESE_TODO in stub
    edit(folder / WORK_FILE, BLANK, "return 1")
    mlcourse("submit", cwd=folder)
    with zipfile.ZipFile(folder / "submission.zip") as packed:
        assert packed.read("language.txt") == b"zh\n"
    for exercise in ("midrange", "halves"):
        mlcourse("reset", f"1.{exercise}", cwd=folder)
    assert text_of(folder) == stub


SAVED = {
    "untouched": lambda text: text.encode(),
    "solved": lambda text: text.replace(BLANK, "return 1  # 我的答案").encode(),
    "windows": lambda text: (text + "x = 1\n").replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: (text + "x = 1").encode("utf-16"),
    "declared gbk": lambda text: f"# coding: gbk\n{text}# 我的答案\n".encode("gbk"),
    "silent gbk": lambda text: f"{text}# 我的答案\n".encode("gbk"),
    "broken": lambda text: text.replace(BLANK, 'return ("""', 1).encode(),
}


@pytest.mark.parametrize("kind", SAVED)
def test_switching_there_and_back_gives_the_same_bytes(mine, kind):
    saved = SAVED[kind](text_of(mine))
    path = write(mine / WORK_FILE, saved)
    mlcourse("language", "zh", cwd=mine)
    encoding = "gbk" if "gbk" in kind else "utf-16" if kind == "utf-16" else "utf-8"
    text = path.read_text(encoding)
    assert text.count(CHINESE_TODO) == text.count('    """译Return') == 2
    assert is_unedited(text) == (kind == "untouched")
    backups = [copy.read_bytes() for copy in mine.glob(f"backups/*/{WORK_FILE}")]
    assert backups == ([] if kind == "untouched" else [saved])
    assert "中文" in mlcourse("language", cwd=mine).stdout.split("\n")[0]
    mlcourse("language", "en", cwd=mine)
    assert path.read_bytes() == saved


def test_an_edited_docstring_is_left_alone(mine):
    edit(mine / WORK_FILE, "1-D x.", "1-D x. My note.")
    mlcourse("language", "zh", cwd=mine)
    assert '"""Return the number halfway' in text_of(mine)
    assert '"""译Return the midrange' in text_of(mine)


def test_a_file_whose_encoding_lacks_chinese_is_left_and_still_updated(course, mine, tmp_path):
    saved = write(mine / WORK_FILE, f"# coding: latin-1\n{text_of(mine)}").read_bytes()
    assert "保持原样" in mlcourse("language", "zh", cwd=mine).stdout
    assert (mine / WORK_FILE).read_bytes() == saved
    edit(course / REFERENCE, "the number halfway", "the point halfway")
    update(mine, released(course, tmp_path / "new"))
    assert "the point halfway" in text_of(mine)


def test_update_does_to_a_chinese_file_what_it_does_to_an_english_one(course, tmp_path):
    english = released(course, tmp_path / "english", "hw1")
    edit(english / WORK_FILE, BLANK, "return 1")
    chinese = shutil.copytree(english, tmp_path / "chinese")
    mlcourse("language", "zh", cwd=chinese)
    edit(course / REFERENCE, "the number halfway", "the point halfway")
    translate(course, "改")
    new = released(course, tmp_path / "new")
    news = update(english, new)
    assert "corrected docstring: read it again" in news
    assert update(chinese, new) == news
    assert text_of(chinese).count('    """改Return') == 2
    assert list(catalogues(chinese)) == ["zh.mo"]
    mlcourse("language", "en", cwd=chinese)
    assert text_of(chinese) == text_of(english)


@pytest.mark.parametrize("body", [BLANK, "return 1"])
def test_update_brings_a_mended_translation_and_never_an_older_one(course, tmp_path, body):
    older = released(course, tmp_path / "older", "hw1")
    mine = released(course, tmp_path / "mine")
    mlcourse("language", "zh", cwd=mine)
    edit(mine / WORK_FILE, BLANK, body)
    translate(course, "改")
    assert "docstring" not in update(mine, released(course, tmp_path / "new"))
    assert "译" not in text_of(mine)
    assert text_of(mine).count("改Return") == 2
    before = contents(mine)
    update(mine, older)
    assert contents(mine) == before


def test_two_parts_of_a_topic_add_up(course, tmp_path):
    set_language(course, "zh")
    mine = released(course, tmp_path / "mine", "hw1")
    update(mine, released(course, tmp_path / "hw2", "hw2"))
    assert len(catalogues(mine)) == text_of(mine).count("译Return") == 2
    assert is_unedited(text_of(mine))


def test_an_old_edition_becomes_chinese_without_polib(course, tmp_path):
    set_language(course, "zh")
    new, old = released(course, tmp_path / "new"), sample("workspace", tmp_path)
    write(tmp_path / "lacking/polib.py", "raise ImportError")
    without = {"PYTHONPATH": os.fspath(tmp_path / "lacking")}
    assert mlcourse("update", new, cwd=old, env=without).returncode == 0
    assert "译Return the number" in text_of(old)
    assert "我的答案" in text_of(old)


@pytest.mark.parametrize("encoding", ["gbk", "cp1252", "ascii"])
def test_no_console_makes_chinese_crash(mine, encoding):
    env = {VARIABLE: "zh", "PYTHONIOENCODING": encoding}
    assert mlcourse("hint", "1.midrange", cwd=mine, env=env).returncode == 0


def test_chinese_punctuation_in_code_is_explained(course, tmp_path):
    set_language(course, "zh")
    mine = released(course, tmp_path / "mine")
    edit(mine / WORK_FILE, BLANK, "return max（x)")
    shown = mlcourse("check", "1.midrange", cwd=mine).stdout
    assert "半角" in shown
    assert "invalid character" not in shown


def test_a_failure_and_a_lab_are_in_chinese(course, tmp_path):
    edit(
        course / FOLDER / "test_public.py",
        "        expect(student.midrange(VALUES), 5)",
        '        assert student.midrange(VALUES) < 9, "the point is too high."\n'
        "        expect(student.midrange(VALUES), 5)",
    )
    translate(course)
    set_language(course, "zh")
    mine = released(course, tmp_path / "mine")
    edit(mine / WORK_FILE, BLANK, "return np.median(x)")
    shown = mlcourse("check", "1.midrange", cwd=mine).stdout
    assert "  未通过   midrange" in shown
    assert "  问题       结果是 2，但应为 5。" in shown
    assert "  诊断       译This is the median" in shown
    edit(mine / WORK_FILE, "np.median(x)", "10")
    # In this process, pytest would add its own account to the text of the assertion.
    assert "译The point is too high." in in_a_new_process("check", "1.midrange", cwd=mine).stdout
    mlcourse("lab", "1", cwd=mine)
    page = (mine / "labs/middles.html").read_text("utf-8")
    assert all(words in page for words in ('lang="zh-Hans"', "实验：中程数", "译Most are lighter"))
