"""Zips in memory. The same files always give the same bytes, so browsers can keep them."""

import io
import zipfile
from collections.abc import Mapping

READABLE_FILE = 0o100644 << 16  # As a zip stores a file's mode.


def zipped(files: Mapping[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = READABLE_FILE
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def unzipped(data: bytes | memoryview) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
