"""The files that the pages of all languages share: scripts, styles, Python and the edition.

Each lies in a folder that is named after its contents. So a browser may keep it for ever, and
never mixes the files of two editions.
"""

import hashlib
import json
import re
from collections.abc import Iterable
from pathlib import Path

from autograder.course.data import ARCHIVE, is_named_in
from autograder.roads.site.zips import unzipped, zipped
from autograder.student.edition.handout import Files, read_files, under
from autograder.student.edition.stamps import STAMPS_FILE

STATIC = Path(__file__).with_name("static")
PYODIDE_DATA = ("pyodide.asm.wasm", "python_stdlib.zip")
PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide-lock.json", "package.json", *PYODIDE_DATA)
EDITOR = ("@codemirror/*", "@lezer/*", "@marijn/*", "crelt", "style-mod", "w3c-keyname")
KATEX = ("dist/katex.mjs", "dist/katex.min.css", "dist/fonts/*.woff2", "LICENSE")
# What checking reads of an edition, apart from the large data sets.
FOR_CHECKING = re.compile(r".*\.(py|toml|txt|ini|mo|msgpack|csv)")
NEVER_RUN = re.compile(r"/tests/|\.(pyi|h|a)$")  # In a wheel. It is a third of the download.


class Assets:
    """Gathers those files, and says where each one is from the top of the site."""

    def __init__(self, edition: Files, downloads: Path) -> None:
        self.files: Files = {}
        modules = downloads / "node_modules"
        self.app = self._add("app", _read(STATIC, ["*"]))
        self.katex = self._add("katex", _read(modules / "katex", KATEX))
        self.imports = {"katex": f"{self.katex}/dist/katex.mjs"} | self._add_editor(modules)
        self.edition = self._add_zip("course", edition)
        self._pyodide = self._add("pyodide", _read(modules / "pyodide", PYODIDE))
        self._libraries = self._add_zip("libraries", _libraries(downloads / "wheels"))
        needed = [name for name in edition if FOR_CHECKING.fullmatch(name) and name != STAMPS_FILE]
        self._checks = self._add_zip("checks", {name: edition[name] for name in needed})
        self._datasets = {
            Path(name): self._add_zip("data", {name: data})
            for name, data in edition.items()
            if name.endswith(ARCHIVE)
        }

    def python(self, topic: Files, lesson: str = "") -> dict[str, object]:
        """What static/python.js loads for a topic with these files and this lesson."""
        code = topic | {"examples.py": lesson.replace(f'{ARCHIVE}"', '"').encode()}
        data = [path for dataset, path in self._datasets.items() if is_named_in(code, dataset)]
        return {
            "loader": f"{self._pyodide}/pyodide.mjs",
            "runtime": self._sized(f"{self._pyodide}/{name}" for name in PYODIDE_DATA),
            "libraries": self._sized([self._libraries]),
            "archives": self._sized([self._checks, *data]),
        }

    def _sized(self, paths: Iterable[str]) -> list[dict[str, object]]:
        return [{"path": path, "size": len(self.files[path])} for path in paths]

    def _add_editor(self, modules: Path) -> dict[str, str]:
        """CodeMirror's packages are plain modules. Return the import map that finds them."""
        imports = {}
        for package in (path for pattern in EDITOR for path in sorted(modules.glob(pattern))):
            facts = json.loads((package / "package.json").read_bytes())
            main = facts["exports"]["import"].removeprefix("./")
            folder = self._add(f"editor/{package.name}", _read(package, [main, "LICENSE"]))
            imports[facts["name"]] = f"{folder}/{main}"
        return imports

    def _add_zip(self, name: str, files: Files) -> str:
        return f"{self._add(name, {f'{name}.zip': zipped(files)})}/{name}.zip"

    def _add(self, name: str, files: Files) -> str:
        digest = hashlib.sha256(b"".join(files.values())).hexdigest()[:10]
        folder = f"shared/{name}-{digest}"
        self.files |= under(folder, files)
        return folder


def _libraries(wheels: Path) -> Files:
    contents = (unzipped(wheel.read_bytes()) for wheel in wheels.glob("*.whl"))
    return {
        name: data for own in contents for name, data in own.items() if not NEVER_RUN.search(name)
    }


def _read(folder: Path, patterns: Iterable[str]) -> Files:
    return read_files(folder, sorted(path for own in patterns for path in folder.glob(own)))
