"""Finding the files that a topic's file imports, among all the attempts of a submission."""

from collections.abc import Callable, Iterable
from itertools import islice

from msgspec.structs import replace

from autograder.classroom.intake.blank import is_blank
from autograder.classroom.intake.choice import AttemptFiles
from autograder.classroom.intake.download import Submission
from autograder.classroom.storage.formats import Work
from autograder.classroom.storage.store import sha256
from autograder.source.imports import with_imports
from autograder.source.program import ImportedFile, parsed


class ImportFinder:
    """Completes the files of one attempt. An attempt's age is how many came after it."""

    def __init__(
        self, submission: Submission, files_at: Callable[[int], AttemptFiles], age: int
    ) -> None:
        self._attempts, self._files_at, self._age = submission.attempts, files_at, age
        self._ages: dict[ImportedFile, int] = {}  # Of the attempt that each file was found in.
        self._doubtful: set[ImportedFile] = set()  # Those of which another copy differs.

    def complete(self, work: Work, topic: str, most: int) -> list[Work]:
        """The work with what it imports, once for each choice among copies that differ."""
        if not work.source:
            return [self.dated(work)]
        programs = with_imports(parsed(work.source), topic, work.file, self._find)
        return [self._with(work, dict(program.imported)) for program in islice(programs, most)]

    def dated(self, work: Work) -> Work:
        """Work is as late as the latest of its files."""
        age = min([self._age, *(self._ages[file] for file in work.imported.values())])
        number = (len(self._attempts) - age, len(self._attempts))
        return replace(work, attempt=number, arrival=self._attempts[age].arrival)

    def _with(self, work: Work, imported: dict[str, ImportedFile]) -> Work:
        if imported:
            hashes = sorted(f"{module} {sha256(file.text)}" for module, file in imported.items())
            work = replace(work, imported=imported, sha256=sha256(" ".join([work.sha256, *hashes])))
        if chosen := [file.path for file in imported.values() if file in self._doubtful]:
            work = replace(work, file=f"{work.file} with {', '.join(chosen)}")
        return self.dated(work)

    def _find(self, module: str, importer: str) -> list[ImportedFile]:
        """A later correction, else the copies in this attempt, else those in an earlier one."""
        own = self._first_copies(range(self._age, len(self._attempts)), module, importer)
        # A later file that something beside it imports was not sent for this one's sake.
        later = [age for age in range(self._age) if module not in self._files_at(age).imported]
        latest = self._first_copies(later, module, importer)
        changed = {file.essence for file in latest if not is_blank(file.text)}
        files = latest if changed - {file.essence for file in own} else own
        if len({file.essence for file in files}) > 1:
            self._doubtful.update(files)
        return files

    def _first_copies(self, ages: Iterable[int], module: str, importer: str) -> list[ImportedFile]:
        """The copies in the first of these attempts that has any."""
        for age in ages:
            if files := self._files_at(age).copies_of(module, importer):
                for file in files:
                    self._ages.setdefault(file, age)
                return files
        return []
