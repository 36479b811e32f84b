"""What a notebook may import: the files and notebooks in its folder, which is handed in whole."""

from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

from autograder.course.own_files import is_students
from autograder.sandbox.loading import source_files
from autograder.sandbox.worker.loader import StudentModule
from autograder.sandbox.worker.packets import describe_error
from autograder.source.effects import needed_lines
from autograder.source.names import MAIN
from autograder.source.notebook import notebook_code
from autograder.source.program import ImportedFile, Program
from autograder.source.text import read_text


class NotebookFolder(MetaPathFinder, Loader):
    """Finds a notebook's imports for the checks. In `sys.meta_path`, it serves the kernel too."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def find(self, module: str, importer: str = "") -> list[ImportedFile]:
        script, notebook = (self._folder / f"{module}{end}" for end in (".py", ".ipynb"))
        if is_students(script, self._folder):
            return [ImportedFile(script.name, read_text(script).content)]
        if is_students(notebook, self._folder):
            code = notebook_code(notebook.read_bytes(), notebook.name)
            return [ImportedFile(notebook.name, code)]
        return []

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if path is None and self.find(name) else None

    def exec_module(self, module: ModuleType) -> None:
        """Run a notebook's functions and what they rest on, but none of its checks or its lab."""
        name = module.__name__
        program = Program(self.find(name)[0].text)
        source = source_files(program, {MAIN: needed_lines(program, program.functions)})[MAIN]
        StudentModule(module, source, f"<{name}>", lambda line: None, describe_error).load()
