"""The site's pages in the language in use, as the generator takes them."""

import json
import posixpath
import re
from collections.abc import Mapping
from html import escape

from autograder.common.messages import language, message, translated
from autograder.common.pages import render
from autograder.course.course import INTRODUCTION, Course
from autograder.course.topic import Topic
from autograder.course.topic_files import LESSON
from autograder.roads.site.assets import Assets
from autograder.roads.site.lessons import as_block, for_generator
from autograder.roads.site.sentences import sentences, statuses
from autograder.roads.site.syllabus import exercises_of, minutes_of, stages, summary_of
from autograder.student.edition.handout import MANUAL, Files, as_text
from autograder.student.edition.links import Link, rewrite_links

HOME, WORK, DATASETS = "index.md", "work.md", "datasets/README.md"
TRANSLATION = re.compile(r"\.[a-z]{2,3}(_[A-Za-z]+)?\.md$")
TITLE = re.compile(r"^# (.+)", re.MULTILINE)


class Pages:
    """Writes `sources` and `navigation` from a student edition, which is all that it reads."""

    def __init__(
        self, course: Course, edition: Files, assets: Assets, languages: dict[str, str]
    ) -> None:
        """`course` is that edition on disk. `languages` has each one's own name, by its code."""
        self._course, self._edition, self._assets = course, edition, assets
        self._languages = languages
        self.title = translated(course.settings.title)
        self.sources: Files = {}
        self.navigation: dict[str, str] = {}
        self._add_home()
        self._add_reading(INTRODUCTION)
        for topic in course.topics:
            self._add_lesson(topic)
        self._add_work()
        self._add_reading(MANUAL)
        self._add_reading(DATASETS)

    def _add_home(self) -> None:
        topics = self._course.topics
        summaries = {topic.name: summary_of(topic) for topic in topics}
        has_introduction = INTRODUCTION in self._edition
        first = _address(INTRODUCTION if has_introduction else f"{topics[0].place}/{LESSON}")
        values = {"stages": stages(topics), "topics": topics, "summaries": summaries}
        body = _html("home", title=self.title, first=first, minutes_of=minutes_of, **values)
        data = {"topics": list(summaries.values())}
        meta = {"hide": ["navigation", "toc"], "search": {"exclude": True}}
        self._add(HOME, str(message("Course map")), as_block(body), "map.js", data, meta)

    def _add_work(self) -> None:
        body = _html("work", assignments=list(self._course.assignments))
        data = {"python": self._assets.python({}), "edition": self._assets.edition}
        meta = {"hide": ["navigation", "toc"]}
        self._add(WORK, str(message("Your work")), as_block(body), "your-work.js", data, meta)

    def _add_reading(self, path: str) -> None:
        if text := self._text_of(path):
            title = found[1] if (found := TITLE.search(text)) else path
            self._add(path, title, for_generator(text), "", {}, {})

    def _add_lesson(self, topic: Topic) -> None:
        path = f"{topic.place}/{LESSON}"
        text, exercises = self._text_of(path), exercises_of(topic)
        own = {n: data for n, data in self._edition.items() if n.startswith(f"{topic.place}/")}
        details = {"stub": topic.stub_in(language()), "exercises": exercises}
        data = {"topic": summary_of(topic) | details, "python": self._assets.python(own, text)}
        facts = message(
            "Topic {n} · about {minutes} minutes to read",
            n=topic.number,
            minutes=topic.reading_minutes,
        )
        meta = {
            "practice": _html("practice", exercises=exercises, root=_root(path)),
            "facts": escape(str(facts)),
            "contents": escape(str(message("On this page"))),
            "skip": escape(str(message("Skip to the exercises"))),
        }
        title = f"{topic.number} {topic.title}"
        self._add(path, title, for_generator(text), "practice.js", data, meta)

    def _text_of(self, path: str) -> str:
        """A page, translated if it can be. The files that it links to join the sources."""

        def follow(link: Link) -> str:
            target = posixpath.normpath(f"{posixpath.dirname(path)}/{link.path}")
            if target in self._edition and not target.endswith(".md"):
                self.sources[target] = self._edition[target]
            # In each language, a page has the address of the English one.
            return link.markdown.replace(link.path, TRANSLATION.sub(".md", link.path))

        translation = f"{path.removesuffix('.md')}.{language()}.md"
        page = self._edition.get(translation) or self._edition.get(path, b"")
        return rewrite_links(as_text(page), follow)

    def _add(
        self,
        path: str,
        title: str,
        body: str,
        script: str,
        data: Mapping[str, object],
        meta: Mapping[str, object],
    ) -> None:
        """`script` is the page's own module in static/, which reads `data`."""
        root = _root(path)
        shared = {"root": root, "language": language(), "sentences": sentences()}
        imports = {name: root + file for name, file in self._assets.imports.items()}
        values = {"root": root, "assets": self._assets, "script": script, "imports": imports}
        head = _html("head", data={**shared, "statuses": statuses(), **data}, **values)
        links = _html("links", root=root, here=_address(path), languages=self._languages)
        # JSON is also YAML, which is what the generator reads at the top of a page.
        front = json.dumps({"head": head, "links": links, **meta}, ensure_ascii=False)
        self.sources[path] = f"---\n{front}\n---\n\n{body}\n".encode()
        self.navigation[path] = title


def _html(template: str, **values: object) -> str:
    return render(__package__, f"{template}.html", **values)


def _address(path: str) -> str:
    """Where the generator puts a page, from the top of its language."""
    return re.sub(r"(README|index)/$", "", path.removesuffix(".md") + "/")


def _root(path: str) -> str:
    """The way from a page to the top of the site."""
    return "../" * (_address(path).count("/") + 1)
