"""Every lesson and every reference, in the browser."""

import re
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from oracles import COURSE
from playwright.sync_api import expect

from autograder.roads.site.build import write_site
from autograder.student.edition import handout

CHECK_ALL = """async ([topic, path, text, exercises]) => {
    const scripts = document.querySelector("script[src$='practice.js']").src;
    const { ask } = await import(new URL("python.js", scripts));
    const { replaceFile } = await import(new URL("work.js", scripts));
    replaceFile(path, { text, stub: "" });
    const verdicts = [];
    for (const exercise of exercises) verdicts.push(await ask("check", { topic, exercise }));
    return verdicts;
}"""
# Parsing the pages in one tab, with the site's own KaTeX, is far quicker than visiting each.
SURVEY = """async (url) => {
    const { default: katex } = await import("katex");
    const html = await (await fetch(url)).text();
    const article = new DOMParser().parseFromString(html, "text/html").querySelector("article");
    const all = (selector) => [...article.querySelectorAll(selector)];
    const faults = all(".math").flatMap((formula) => {
        const options = { displayMode: formula.tagName === "DIV", strict: false };
        try { katex.renderToString(formula.textContent, options); return [] }
        catch (error) { return [error.message] }
    });
    const links = all("a, img").map((own) => own.getAttribute("href") ?? own.getAttribute("src"));
    const [ids, answers] = [all("[id]").map((own) => own.id), all("details:has(> p)").length];
    for (const own of all(".math, pre, code")) own.replaceWith("x");
    return { faults, links: links.filter(Boolean), ids, answers, prose: article.textContent };
}"""
LEFTOVER_MARKDOWN = re.compile(r".*(?:\$(?!\d)|\*\*|`|\]\(|\|\s*:?--|^#+ |^- ).*", re.MULTILINE)


@pytest.fixture(scope="module", autouse=True)
def site(served):
    """Recording the mistakes would take minutes, and nothing here needs a diagnosis."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(handout, "recordings", lambda *_: {handout.RECORDED_MISTAKES: b"\x80"})
        write_site(COURSE, COURSE.topics, served / "all")
    return served / "all"


def test_every_reference_passes_its_public_checks(page):
    failures, loaded = [], None
    for topic in COURSE.topics:
        lesson = f"/all/en/{topic.place}/"
        # Only a page with other data sets needs a Python of its own.
        data = set(re.findall(r"shared/data-\w+", page.request.get(lesson).text()))
        if data != loaded:
            page.goto(lesson)
            loaded = data
        names = [name for name, exercise in topic.exercises.items() if not exercise.ladder]
        path = f"{topic.place}/{topic.work_file.name}"
        verdicts = page.evaluate(CHECK_ALL, [topic.name, path, topic.solution, names])
        assert len(verdicts) == len(names) > 0
        failures += [verdict for verdict in verdicts if verdict["status"] != "passed"]
    assert not failures


@pytest.mark.parametrize("code", ["en", "zh"])
def test_every_page_is_rendered_and_its_links_lead_somewhere(page, site, code):
    page.goto(f"/all/{code}/")
    folders = [path.parent.relative_to(site.parent) for path in (site / code).rglob("index.html")]
    pages = {url: page.evaluate(SURVEY, url) for url in (f"/{own.as_posix()}/" for own in folders)}
    problems = []
    for url, found in pages.items():
        faults = found["faults"] + LEFTOVER_MARKDOWN.findall(found["prose"])
        for link in (urlsplit(urljoin(url, own)) for own in found["links"]):
            ids = pages[link.path]["ids"] + ["exercises", ""] if link.path in pages else []
            is_file = (site.parent / unquote(link.path[1:])).is_file()
            if not (link.netloc or is_file or unquote(link.fragment) in ids):
                faults.append(link.geturl())
        problems += [(url, fault) for fault in faults]
    assert not problems
    for topic in COURSE.topics:
        folded = topic.lesson_file(code).read_text("utf-8").count("<details>")
        assert pages[f"/all/{code}/{topic.place}/"]["answers"] == folded


@pytest.mark.parametrize(("code", "words"), [("en", "ridge regression"), ("zh", "岭回归")])
def test_search_finds_a_lesson(page, code, words):
    page.goto(f"/all/{code}/")
    page.locator(".md-search__button").click()
    page.get_by_role("combobox").fill(words)
    expect(page.locator("ol a[href*='04_linear_regression']").first).to_be_visible()


def test_a_projects_model_is_left_to_the_students_machine(page):
    page.goto("/all/en/assignments/37_project_income/")
    page.locator(".cm-editor").wait_for()
    page.locator("#exercises [value=fit_predict]").click()
    page.locator("#check").click()
    page.get_by_role("link", name="Move to your own machine").click()
    expect(page.locator("#download-course")).to_be_in_viewport()
