"""The kernels of nbgrader's own executor, which `validate` uses as well as `autograde`."""

from pathlib import Path
from typing import Any

from jupyter_client.manager import AsyncKernelManager
from nbgrader.converters import NbGraderException
from nbgrader.coursedir import CourseDirectory
from traitlets import Bool

from autograder.common.messages import message
from autograder.common.wording import in_turn
from autograder.roads.nbgrader.course import SECRETS, in_language_of_folder

DANGER = message(
    "nbgrader would run students' code with your rights, and it could read the solutions, hidden "
    "checks and seed in this folder."
)
USE_AUTOGRADE = message("Use `nbgrader autograde` instead.")
IF_TRUSTED = message(
    "If you trust the code, set `c.GuardedKernels.run_submissions = True` in nbgrader_config.py."
)


class GuardedKernels(AsyncKernelManager):
    """Refuses to start in a student's folder of a course that holds our secrets."""

    run_submissions = Bool(
        False, help="Let nbgrader's own executor run students' code, with your rights."
    ).tag(config=True)

    async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
        root = None if self.run_submissions else self._course_of(Path(options.get("cwd") or "."))
        if root:
            with in_language_of_folder(root):
                raise NbGraderException(in_turn([DANGER, USE_AUTOGRADE, IF_TRUSTED]))
        await super().start_kernel(**options)

    def _course_of(self, folder: Path) -> Path | None:
        """The course with our secrets in which this is a student's folder, if there is one."""
        # By now nbgrader has left the course's folder, so it is found by what it holds.
        places, folder = CourseDirectory(config=self.config), folder.resolve()
        roots = [Path(places.root), *folder.parents]
        found = (
            root
            for root in roots
            if (root / SECRETS).is_dir()
            for step in (places.submitted_directory, places.autograded_directory)
            if folder.is_relative_to((root / step).resolve())
        )
        return next(found, None)
