"""A class in Chinese: the same marks and stored files as in English, and the same blank stubs."""

import json
import re

import msgspec
import openpyxl
import pytest
from classroom.kit import METRICS, folder, gathered, marks, table, zipped
from support import copy_course, edit, solved, write

from autograder.authoring.made_up import write_class
from autograder.classroom.grading.resubmissions import keep_later_work
from autograder.classroom.similarity.given import given_code
from autograder.classroom.storage.formats import Record, Settlements
from autograder.classroom.totals.combining import combined
from autograder.common.messages import message
from autograder.common.text import listing
from autograder.course.language import VARIABLE
from autograder.source.program import Program

pytestmark = pytest.mark.chooses_language

FILE = METRICS.work_file.name
FIRST, SECOND, *_ = METRICS.exercises
SETTINGS = f"""seed = 7
language = "zh"
[assignments.hw1]
exercises = ["9.{FIRST}", "9.{SECOND}"]
manual = {{ essay = 2 }}
"""
STUB = METRICS.stub_in("zh")
WRONG = solved(topic=METRICS, **{FIRST: "return 0.125"})
CHINESE = re.compile("[\u4e00-\u9fff]")
BLANKS = {
    "UTF-8": STUB.encode(),
    "GBK": STUB.replace("\n", "\r\n").encode("gbk", errors="replace"),
    "GBK that lost a character": STUB.replace("。", "?", 1).encode("gbk", errors="replace"),
}


@pytest.fixture(scope="module")
def hw1(tmp_path_factory):
    return copy_course(tmp_path_factory.mktemp("zh"), [METRICS.name], SETTINGS)


def stored(out):
    paths = [*out.glob("results/*.json"), *out.glob("sources/**/*.py")]
    return {
        p.relative_to(out): p.read_bytes() for p in [*paths, out / "run.json", out / "similar.json"]
    }


def scores(out):
    """scores.csv without its two columns of sentences."""
    return [row[:6] + row[7:8] + row[9:] for row in table(out / "scores.csv")]


def in_chinese(text):
    """The same answers, in the Chinese stub."""
    work, stub, chinese = Program(text), Program(METRICS.stub), STUB
    for name in work.written(METRICS.exercises):
        blank = Program(STUB).text_of(name)
        head = stub.text_of(name).partition("    # TODO")[0]
        body = work.text_of(name).removeprefix(head)
        chinese = chinese.replace(blank, blank[: blank.rindex('"""\n') + 4] + body)
    return chinese


def test_a_class_is_stored_alike_in_both_languages(grade, out, tmp_path, monkeypatch):
    write_class([METRICS], 3, tmp_path / "class")
    odd = {f"student-04/{n}.pdf": "%PDF" for n in range(7)} | {f"student-05/{FILE}": WRONG}
    folder(tmp_path / "class", odd)
    assert "共 5 份提交" in grade("class").stdout
    chinese = out.rename(tmp_path / "chinese")
    monkeypatch.setenv(VARIABLE, "en")
    assert "Ran the checks on 4 of 5" in grade("class").stdout
    assert stored(out) == stored(chinese)
    assert (scores(out), marks(out)) == (scores(chinese), marks(chinese))
    assert "班级报告" in (chinese / "report.html").read_text("utf-8")
    assert "and 2 more" in (out / "report.html").read_text("utf-8")
    assert "and 2 more" not in (chinese / "report.html").read_text("utf-8")


def test_another_language_or_translation_regrades_nothing(grade, command, out, tmp_path):
    course = copy_course(tmp_path / "course", [METRICS.name], SETTINGS)
    folder(tmp_path / "class", {f"student-01/{FILE}": WRONG})
    grade("class", course=course)
    label = json.loads((out / "results/student-01.json").read_bytes())["works"][METRICS.name]
    label = label["results"][0]["checks"][0]["label"]
    # Far from the course, the results still find its language and its topics' catalogues.
    assert METRICS.catalogue("zh").entries[label] in command("explain", "student-01", FIRST).stdout
    edit(course.root / "course.toml", '"zh"', '"en"')
    course.topics[0].secret_file("locales/zh.mo").unlink()
    assert "Ran the checks on 0 of 1" in grade("class", course=course).stdout
    assert label in command("explain", "student-01", FIRST).stdout


@pytest.mark.parametrize(("written", "read"), [("zh", "en"), ("en", "zh")])
def test_a_marking_sheet_is_read_in_the_other_language(
    grade, command, out, tmp_path, monkeypatch, written, read
):
    monkeypatch.setenv(VARIABLE, written)
    grade(folder(tmp_path / "class", {f"student-01/{FILE}": STUB}))
    book = openpyxl.load_workbook(sheet := out / "marking/sheet.xlsx")
    assert bool(CHINESE.search(book.active["D1"].value)) == (written == "zh")
    book.active["D2"] = 1.5
    book.save(sheet)
    monkeypatch.setenv(VARIABLE, read)
    assert command("adjust", "--from", sheet).returncode == 0
    assert marks(out) == {"student-01": "1.5"}


def test_feedback_is_in_the_language_that_the_student_names(grade, out, tmp_path, monkeypatch):
    monkeypatch.setenv(VARIABLE, "en")  # The instructor's own choice is not the class's.
    codes = ["en\n", "en".encode("utf-16"), "zh", "fr", "../en", b"\x80" * 999, ""]
    uploads = {f"s{n}.zip": zipped({FILE: STUB, "language.txt": c}) for n, c in enumerate(codes)}
    done = grade(folder(tmp_path / "class", uploads))
    pages = [(out / f"feedback/s{n}.html").read_text("utf-8") for n in range(len(codes))]
    assert [bool(CHINESE.search(page)) for page in pages] == [False] * 2 + [True] * 5
    assert "language.txt" not in done.stdout + "".join(pages)
    assert not list(out.rglob("language.txt"))


def test_naming_a_language_causes_no_regrade(grade, out, tmp_path):
    grade(folder(tmp_path / "class", {"s1.zip": zipped({FILE: WRONG})}))
    again = {"s1.zip": zipped({FILE: WRONG, "language.txt": "en"})}
    assert "其中 0 份运行了检查" in grade(folder(tmp_path / "class", again)).stdout
    assert "Where you lost points" in (out / "feedback/s1.html").read_text("utf-8")


def test_the_help_is_never_cut_short(command, hw1):
    shown = command("--course", hw1.root, "grade", "--help").stdout
    assert CHINESE.search(shown)
    assert "…" not in shown


def record_of(path, files):
    record = gathered(folder(path / "s1", files).parent, [METRICS])["s1"]
    return msgspec.structs.replace(record, name="")


@pytest.mark.parametrize("blank", BLANKS.values(), ids=BLANKS)
@pytest.mark.parametrize("beside", [{}, {"copy/answers.py": WRONG}, {"notes.txt": "Hello"}])
def test_a_blank_chinese_stub_is_read_as_an_english_one(tmp_path, blank, beside):
    english = record_of(tmp_path / "en", {FILE: METRICS.stub, **beside})
    assert record_of(tmp_path / "zh", {FILE: blank, **beside}) == english


@pytest.mark.parametrize("blank", BLANKS.values(), ids=BLANKS)
def test_a_blank_chinese_stub_undoes_no_earlier_work(tmp_path, blank):
    later = record_of(tmp_path / "later", {FILE: blank})
    keep_later_work(later, record_of(tmp_path / "earlier", {FILE: WRONG}), "later")
    assert later.works[METRICS.name].source == WRONG


@pytest.mark.parametrize("blank", BLANKS.values(), ids=BLANKS)
def test_a_blank_chinese_stub_of_another_topic_is_no_stray_code(tmp_path, blank):
    (record,) = gathered(folder(tmp_path, {f"s1/{FILE}": blank})).values()
    assert record.ungraded_reason is None


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_copies_that_differ_only_in_language_are_one_answer(tmp_path, encoding):
    chinese = in_chinese(WRONG).encode(encoding, errors="replace")
    assert "0.125" in record_of(tmp_path / "alone", {FILE: chinese}).works[METRICS.name].source
    work = record_of(tmp_path / "both", {FILE: chinese, f"old/{FILE}": WRONG}).works[METRICS.name]
    assert "0.125" in work.source
    assert not work.rivals


def test_code_that_only_a_translation_shows_is_given(tmp_path, command):
    course = copy_course(tmp_path / "course", [METRICS.name])
    (topic,) = course.topics
    given = [given_code(topic, course.topics)]
    write(topic.lesson_file("zh"), "例如 `np.cumprod(a) % 7`。\n" + topic.lesson)
    given.append(given_code(topic, course.topics))
    hint = topic.catalogue("zh").entries[topic.exercises[FIRST].hints[0]]
    edit(topic.secret_file("locales/zh.po"), hint, "试试 `np.cumprod(a) // 9`。")
    command("translate", "zh", "--course", course.root)
    given.append(given_code(topic, course.topics))
    assert given[1] - given[0]
    assert given[2] - given[1]


def test_a_doubt_that_an_older_version_settled_stays_settled():
    sentence = "No file holds code for this course. It has: {names}."
    today = message(sentence, names=listing(list("abcdefg")))
    settled = Settlements(accepted={"s1": [message(sentence, names="a, b, c, d, e and 2 more")]})
    assert not combined("s1", "", [Record("s1", ungraded_reason=today)], settled).ungraded_reason


def test_similar_work_from_an_older_version_is_still_shown(grade, command, out, tmp_path):
    grade(folder(tmp_path / "class", {f"s{n}/{FILE}": STUB for n in (1, 2)}))
    match = {"submission": "s1", "other": "s2", "kind": "classmate", "term": "", "exercises": []}
    old = {"matches": [match | {"evidence": "Alike.", "code": []}], "notes": ["Not compared."]}
    write(out / "similar.json", json.dumps(old))
    assert "Not compared." in command("report").stdout
    assert table(out / "similar.csv")[1][3].startswith("Alike.")
