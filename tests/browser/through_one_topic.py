"""A student's days on the site of a small course."""

import io
import json
import re
import zipfile

import pytest
from playwright.sync_api import expect
from support import TOPIC, copy_course, edit, mlcourse, read_scores, solved, write

from autograder.roads.site.zips import unzipped, zipped

LESSON = f"/hw/en/{TOPIC.place}/"
RIGHT = "return np.column_stack([np.ones(len(X)), X])"
SEED = 804175523
SETTINGS = f"seed = {SEED}\n[limits]\ncpu_seconds = 2"
SECRET = "zqx_secret"
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """Each secret file is marked, and so is the instructor's own solved copy of the stub."""
    topics = ("linear_regression", "regression_metrics")
    course = copy_course(tmp_path_factory.mktemp("course"), topics, SETTINGS)
    write(course.topics[0].work_file, solved("ridge"))
    for path in [*course.root.glob("solutions/*/*.py"), course.topics[0].work_file]:
        write(path, f"{path.read_text('utf-8')}\n{SECRET} = 1\n")
    return course


@pytest.fixture(scope="module", autouse=True)
def site(course, served):
    done = mlcourse("site", served / "hw", "--course", course.root)
    assert done.returncode == 0, done.stderr
    return served / "hw"


@pytest.fixture
def without_python(context):
    """Typing starts Python, which saving does not need, and which would slow the test down."""
    context.route("**/worker.js", lambda route: route.abort())


def write_body(page, exercise, code):
    page.locator(f"#exercises [value={exercise}]").click()
    page.keyboard.insert_text(code)


def check(page):
    page.keyboard.press("Control+Enter")
    expect(page.locator("#result .checking")).to_have_count(0)
    return page.locator("#result")


def choose(page, command):
    page.locator("#more summary").click()
    page.locator(command).click()


def downloaded(page, button):
    with page.expect_download() as download:
        page.locator(button).click()
    return download.value.path().read_bytes()


def code_in(page):
    """The editor draws only the lines in view, so the whole text is downloaded."""
    page.locator(".cm-editor").wait_for()
    page.locator("#more summary").click()
    return downloaded(page, "#download-file").decode()


def open_file(page, name, data):
    page.set_input_files("#open-input", {"name": name, "mimeType": "", "buffer": data})


def test_from_the_first_page_to_a_mark(page, course, tmp_path):
    page.goto("/hw/")
    page.get_by_text("Start the course").click()
    expect(page.locator(".katex").first).to_be_visible()

    write_body(page, "add_intercept", "return np.column_stack([X, np.ones(len(X))])")
    expect(check(page).locator("dd.diagnosis")).to_contain_text("ones are in the last column")
    rows = page.locator("#result dd").all_inner_texts()
    workspace = copy_course(tmp_path / "own")
    write(workspace.topics[0].work_file, code_in(page))
    in_terminal = "".join(mlcourse("check", "4", cwd=workspace.root).stdout.split())
    assert len(rows) > 4 and all("".join(row.split()) in in_terminal for row in rows)
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".hint")).to_have_text(
        ["Hint 1/2 " + TOPIC.exercise("add_intercept").hints[0]]
    )

    write_body(page, "add_intercept", "")
    page.keyboard.press("Shift+Home")
    page.keyboard.type(RIGHT)
    expect(check(page)).to_contain_text("add_intercept: passes the public checks")

    page.get_by_text("Next: predict").click()
    page.keyboard.type("while True:\npass")
    expect(check(page)).to_contain_text("It was stopped after 4 s")

    page.keyboard.type("  # typed at the last moment")
    page.reload()
    assert "pass  # typed at the last moment" in code_in(page)
    expect(page.locator("[value=add_intercept]")).to_have_attribute("data-status", "passed")
    page.goto("/hw/en/")
    expect(page.locator("#topic-linear_regression .count")).to_have_text("1/14")

    page.get_by_role("link", name="Your work", exact=True).first.click()
    write(tmp_path / "class/student-01/submission.zip", downloaded(page, "#submit"))
    mlcourse("grade", tmp_path / "class", "--out", tmp_path / "marks", "--course", course.root)
    scores = read_scores(tmp_path / "marks")
    statuses = [
        scores["student-01", name]["status"] for name in ("add_intercept", "predict", "cost")
    ]
    assert statuses == ["passed", "timeout", "todo"]

    with zipfile.ZipFile(io.BytesIO(downloaded(page, "#download-course"))) as edition:
        edition.extractall(tmp_path / "moved")
    assert (
        "add_intercept"
        in (moved := mlcourse("check", "4.add_intercept", cwd=tmp_path / "moved")).stdout
    )
    assert moved.returncode == 0 and "passed" in moved.stdout


def test_unruly_code_and_imports(page):
    page.goto(LESSON)
    write_body(page, "cost", f"print('{MARKUP}'); raise ValueError('{MARKUP}')")
    expect(check(page).locator("dd", has_text=MARKUP)).to_have_count(3)
    page.get_by_text("Try Python").click()
    page.keyboard.type(f"print('{MARKUP}', np.ones(2).sum())\n")
    expect(page.locator("#prompt-log")).to_contain_text(f"{MARKUP} 2.0")
    open_file(page, f"{MARKUP}.zip", b"not a zip")
    expect(page.locator("#result")).to_contain_text(f"{MARKUP}.zip cannot be unpacked")
    expect(page.locator("#practice img")).to_have_count(0)

    # No signal reaches this loop, so the worker has to be ended. The next check starts another.
    write_body(page, "predict", "import itertools; return sum(itertools.repeat(0.0))")
    expect(check(page)).to_contain_text("did not finish, and was stopped")

    other = "from helpers import ones\ndef design(X): return np.c_[ones(X), X]\nimport numpy as np"
    files = {"regression_metrics.py": other, "helpers.py": "def ones(X): return [1.0] * len(X)"}
    open_file(page, "work.zip", zipped({name: text.encode() for name, text in files.items()}))
    expect(page.locator("#result")).to_contain_text("Opened helpers.py")
    write_body(page, "add_intercept", "from regression_metrics import design; return design(X)")
    expect(check(page)).to_contain_text("passes the public checks")


def test_two_tabs_show_the_same_work(page, context, without_python):
    other = context.new_page()
    for tab in (page, other):
        tab.goto(LESSON)
    write_body(page, "add_intercept", "return 'first tab'")
    expect(other.locator(".cm-content")).to_contain_text("first tab")
    write_body(other, "predict", "return 'second tab'")
    expect(page.locator(".cm-content")).to_contain_text("second tab")
    page.keyboard.type(" # and again")
    other.reload()
    assert "'first tab' # and again" in (code := code_in(other)) and "'second tab'" in code


def test_a_newer_edition_and_another_course(page, course, served, tmp_path):
    old = copy_course(tmp_path, settings='[assignments.a]\nexercises = ["4.add_intercept"]')
    edit(
        old.topics[0].secret / "linear_regression.py", "Return the design matrix", "Return a matirx"
    )
    mlcourse("site", served / "term", "--course", old.root, "--assignment", "a")
    page.goto(f"/term/en/{TOPIC.place}/")
    write_body(page, "add_intercept", RIGHT)
    assert "matirx" in (code := code_in(page)) and "def predict" not in code

    page.goto(LESSON)
    assert code_in(page) == TOPIC.stub

    mlcourse("site", served / "term", "--course", course.root, "--topic", "4")
    page.goto(f"/term/en/{TOPIC.place}/?fresh")
    expect(page.locator("#result")).to_contain_text("linear_regression.predict is new")
    expected = solved(add_intercept=RIGHT)
    assert code_in(page).split("def add_intercept")[1] == expected.split("def add_intercept")[1]


def test_the_two_languages_share_the_work(page):
    wrong = "return np.column_stack([X, np.ones(len(X))])"
    page.goto(LESSON)
    write_body(page, "add_intercept", wrong)
    page.get_by_role("link", name="中文").click()
    expect(page.locator("h1")).to_have_text(re.compile("^线性回归"))
    expect(page.locator(".cm-content")).to_contain_text("设计矩阵")
    assert wrong in code_in(page)
    page.locator("#exercises [value=add_intercept]").click()
    expect(check(page).locator("dt.diagnosis")).to_have_text("诊断")
    expect(page.locator("dd.diagnosis")).to_contain_text("偏置")
    page.goto("/hw/")
    expect(page.locator("#go-on")).to_have_text("继续学习：线性回归")


def test_what_a_file_replaces_can_be_restored(page):
    page.goto(LESSON)
    write_body(page, "add_intercept", "return 'mine'")
    page.goto("/hw/en/work/")
    open_file(page, "linear_regression (1).py", solved(predict="return 'opened'").encode())
    expect(page.locator("#open-report")).to_contain_text("The version that it replaced is kept")
    page.get_by_text("Earlier versions (1)").click()
    page.get_by_role("button", name="Restore").click()
    expect(page.get_by_text("Earlier versions (2)")).to_be_visible()
    page.goto(LESSON)
    assert code_in(page) == solved(add_intercept="return 'mine'")


def test_a_full_storage_is_announced_and_the_code_can_be_rescued(page, without_python):
    page.goto(LESSON)
    page.evaluate(
        """() => {
            for (let size = 1 << 22, n = 0; size; ) {
                try { localStorage.setItem(n++, "x".repeat(size)) } catch { size >>= 1 }
            }
        }"""
    )
    write_body(page, "add_intercept", RIGHT)
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    expect(page.locator("#saved")).to_be_hidden()
    assert RIGHT in downloaded(page, "#rescue").decode()
    page.evaluate("localStorage.clear()")
    page.locator(".cm-content").press("Space")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_failed_download_is_explained_and_reading_goes_on(page, site):
    [runtime] = site.glob("shared/pyodide-*/*.wasm")
    aside = runtime.rename(site.parent / "aside")
    try:
        page.goto(LESSON)
        write_body(page, "add_intercept", RIGHT)
        expect(check(page)).to_contain_text("Python could not be loaded")
        expect(page.locator(".katex").first).to_be_visible()
    finally:
        aside.rename(runtime)


def test_the_keyboard_gets_into_the_editor_and_out(page, without_python):
    page.goto(LESSON)
    page.locator(".cm-editor").wait_for()
    page.get_by_text("Skip to the exercises").press("Enter")
    for key in ("Tab", "ArrowRight", "Tab", "Tab"):
        page.keyboard.press(key)
    page.wait_for_function("getSelection().toString().includes('raise')")
    page.keyboard.type("s, n = p / f")  # Each letter is also a shortcut of the theme's.
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.locator("#check")).to_be_focused()
    page.keyboard.type("n")
    assert code_in(page) == solved(predict="s, n = p / f")


def every_file(files):
    for name, data in files.items():
        yield from every_file(unzipped(data)) if name.endswith(".zip") else [(name, data)]


def test_several_lines_from_a_phones_keyboard_change_nothing_else(page, without_python):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(LESSON.replace("/en/", "/zh/"))
    page.locator("#views [value=practice]").click()
    before, names = code_in(page), list(TOPIC.exercises)[:6]
    body = "w = 1\n    return w"
    for name in names:
        write_body(page, name, body)
    assert code_in(page) == re.sub(r"# TODO.*\n *raise .*", body, before, count=len(names))


def test_the_site_holds_nothing_secret(site, course):
    built = {str(path): path.read_bytes() for path in site.rglob("*") if path.is_file()}
    files = list(every_file(built))
    names = {name.rpartition("/")[2] for name, _ in files}
    assert {"test_public.py", "mistakes.msgpack"} <= names
    assert not names & {"test_hidden.py", "mistakes.py", "alternatives.py", "held_out.npz"}
    everything = b"".join(data for _, data in files)
    answer = TOPIC.solution_program.text_of("ridge").splitlines()[-1].strip()
    for secret in (SECRET, str(SEED), answer, json.dumps(answer)[1:-1]):
        assert secret.encode() not in everything


def test_a_build_that_cannot_download_says_so_and_writes_nothing(course, origin, tmp_path):
    empty_registry = {"npm_config_registry": origin, "npm_config_cache": str(tmp_path / "npm")}
    env = {"XDG_CACHE_HOME": str(tmp_path), **empty_registry}
    done = mlcourse("site", tmp_path / "site", "--course", course.root, env=env)
    assert done.returncode == 2 and "npm could not download" in done.stderr
    assert not (tmp_path / "site").exists()
