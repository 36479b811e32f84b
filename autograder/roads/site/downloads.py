"""Fetching what the site loads in a browser: Pyodide, its wheels, CodeMirror and KaTeX.

The files in packages/ pin each version and its hash. npm and pip do the fetching, so a mirror or a
proxy that is set up for them is used. The result is kept, and a second build needs no network.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from platformdirs import user_cache_path

from autograder.common.errors import CourseError
from autograder.common.files import hash_of
from autograder.common.messages import message

PACKAGES = Path(__file__).with_name("packages")
# These change with the version of Pyodide.
PLATFORM = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")
ERROR_LINES = 8


def downloaded() -> Path:
    """A folder with npm's node_modules/, and with wheels/."""
    folder = user_cache_path("mlcourse", ensure_exists=True) / hash_of(PACKAGES.iterdir())
    with FileLock(folder.with_suffix(".lock")):
        if not folder.is_dir():
            with TemporaryDirectory(dir=folder.parent) as scratch:
                draft = shutil.copytree(PACKAGES, Path(scratch, "packages"))
                _download_into(draft)
                draft.rename(folder)
    return folder


def _download_into(folder: Path) -> None:
    if not (npm := shutil.which("npm")):
        raise CourseError(
            message("The site's editor and its Python are fetched with npm. Install Node.js first.")
        )
    _run("npm", [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund"], folder)
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
    _run("pip", [*pip, *PLATFORM, "--require-hashes", "-r", "wheels.txt", "-d", "wheels"], folder)


def _run(tool: str, command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise CourseError(
            message(
                "{tool} could not download the site's packages, so nothing was written. Check the "
                "network, or set a mirror for {tool}, and run this again. It said:\n{output}",
                tool=tool,
                output="\n".join(done.stderr.strip().splitlines()[-ERROR_LINES:]),
            )
        )
