"""Run mypy on the labs. They are all called lab.py, so it gets copies named by topic."""

import shutil
import sys
import tempfile
from pathlib import Path

from mypy import api

with tempfile.TemporaryDirectory() as folder:
    for lab in Path("assignments").glob("*/lab.py"):
        shutil.copy(lab, Path(folder, f"lab_{lab.parent.name}.py"))
    report, errors, status = api.run([folder])
print(report, errors, sep="", end="")
sys.exit(status)
