"""Copying out of a submission the files that a person is to read and mark."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, islice
from pathlib import PurePosixPath

from autograder.classroom.intake.attempts import Attempt
from autograder.classroom.intake.download import Submission
from autograder.classroom.intake.files import files_of
from autograder.classroom.intake.language import is_language_file
from autograder.classroom.storage.formats import Document
from autograder.classroom.storage.store import Store, file_name, sha256
from autograder.source.text import Unreadable

MAX_DOCUMENTS = 200  # In one attempt.
MAX_DOCUMENT_BYTES = 50_000_000
SAFE_TO_OPEN = (
    *(".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".wps", ".md", ".txt", ".tex", ".ipynb"),
    *(".ppt", ".pptx", ".odp", ".key", ".xlsx", ".ods"),
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic", ".bmp", ".tif", ".tiff"),
)
# Code, settings and data. A file of any other kind is listed, since it may be the report.
NO_DOCUMENTS = ("", ".py", ".pyc", ".zip", ".toml", ".ini", ".json", ".yml", ".csv", ".npz", ".npy")
# A browser would run their scripts, so their copies are named as plain text.
WEB_PAGES = (".html", ".htm", ".svg")
NOT_THE_STUDENTS = re.compile(
    r"""(^|/)(
        assignments/\d+_\w+/(README(\.\w+)?\.md|figures/.+)  # The lessons.
        | datasets/README\.md | docs/((students|introduction)(\.\w+)?\.md|figures/.+)
        | labs/.+ | [^/]+\.egg-info/.+                          # What our commands and pip write.
        | autograder/.+ | \.[^./][^/]*(/.+)?                    # The engine, and what is hidden.
        | timestamp\.txt | [^/]+_[\d-]{19}\.txt                 # The platforms' receipts.
        | ~\$[^/]+                                              # Word's lock on an open file.
    )$""",
    re.VERBOSE,
)


def copy_documents(
    submission: Submission, earlier: Sequence[Document], store: Store, encoding: str | None
) -> list[Document]:
    """Add to the `earlier` documents those of every attempt. No copy is ever replaced."""
    folder = store.documents_folder(submission.id)
    documents = {document.sha256: document for document in earlier}
    for attempt in reversed(submission.attempts):
        for path, data in islice(_documents(attempt, encoding), MAX_DOCUMENTS):
            name = _free_name(path, {document.name.lower() for document in documents.values()})
            is_copied = name.endswith(SAFE_TO_OPEN) and len(data) <= MAX_DOCUMENT_BYTES
            new = Document(name, sha256(data), attempt.arrival, is_copied)
            document = documents.setdefault(new.sha256, new)
            if document.is_copied and not (folder / document.name).exists():
                store.write(folder / document.name, data)
    return list(documents.values())


def _documents(attempt: Attempt, encoding: str | None) -> Iterator[tuple[str, bytes]]:
    # Grading meets the same faults, and tells of them.
    with suppress(Unreadable):
        for file in files_of(attempt.entries, encoding):
            is_document = PurePosixPath(file.name).suffix.lower() not in NO_DOCUMENTS
            is_ours = NOT_THE_STUDENTS.search(file.name) or is_language_file(file)
            if is_document and not file.unopened and not is_ours:
                yield file.name, file.read(MAX_DOCUMENT_BYTES)


def _free_name(path: str, taken: set[str]) -> str:
    """A name that is safe on every system. A second report.pdf becomes report-2.pdf."""
    given = PurePosixPath(path)
    stem, suffix = file_name(given.stem), f".{file_name(given.suffix[1:].lower())}"
    if suffix in WEB_PAGES:
        suffix += ".txt"
    names = (f"{stem}-{n}{suffix}" if n > 1 else stem + suffix for n in count(1))
    return next(name for name in names if name.lower() not in taken)
