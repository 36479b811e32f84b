"""Having Zensical turn one language's pages into HTML, with navigation and search."""

import shutil
import subprocess
import sys
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

import tomlkit

from autograder.common.errors import CourseError
from autograder.common.files import write_atomically
from autograder.common.messages import language, message
from autograder.student.edition.handout import Files, read_files

THEME = Path(__file__).with_name("theme")
NEED_AN_ADDRESS = ("404.html", "sitemap.xml")  # The site does not know where it will be served.


def generate(title: str, sources: Files, navigation: dict[str, str]) -> Files:
    """`navigation` has the title of each page by its path, in their order."""
    with TemporaryDirectory() as scratch:
        project = Path(scratch)
        for name, data in sources.items():
            write_atomically(project / "docs" / name, data)
        shutil.copytree(THEME, project / "theme")
        settings = {"project": _settings(title, navigation)}
        write_atomically(project / "zensical.toml", tomlkit.dumps(settings))
        command = [sys.executable, "-m", "zensical", "build"]
        done = subprocess.run(
            command, cwd=project, capture_output=True, text=True, errors="replace"
        )
        if done.returncode:
            why = message(
                "Zensical could not build the site:\n{output}", output=done.stderr.strip()
            )
            raise CourseError(why)
        built = read_files(project / "site", filter(Path.is_file, (project / "site").rglob("*")))
    return {name: data for name, data in built.items() if name not in NEED_AN_ADDRESS}


def _settings(title: str, navigation: dict[str, str]) -> dict[str, object]:
    return {
        "site_name": escape(title),
        "nav": [{escape(name, quote=False): path} for path, name in navigation.items()],
        "markdown_extensions": {"attr_list": {}, "toc": {"permalink": True}},
        "extra": {
            "alternate": True,  # The header then shows theme/partials/alternate.html.
            "scope": "/",  # The choice of light or dark holds for every language.
        },
        "theme": {
            "custom_dir": "theme",
            "language": language().replace("_", "-"),
            "font": False,  # The theme's own come from another host.
            "features": ["navigation.footer", "search.highlight"],
            "palette": [
                _palette("light", "default", "lucide/sun", str(message("Switch to dark"))),
                _palette("dark", "slate", "lucide/moon", str(message("Switch to light"))),
            ],
        },
    }


def _palette(preference: str, scheme: str, icon: str, label: str) -> dict[str, object]:
    media = f"(prefers-color-scheme: {preference})"
    return {"media": media, "scheme": scheme, "toggle": {"icon": icon, "name": label}}
