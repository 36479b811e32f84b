#!/usr/bin/env bash
# Gradescope runs this once, to build the image. The system's python3 is left to its own harness.
set -euo pipefail
umask 022
root=${AUTOGRADER_ROOT:-/autograder}
runtime=$root/runtime

if ! python3 -m pip --version || ! python3 -c 'import ctypes; ctypes.CDLL("libseccomp.so.2")'; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y python3-pip libseccomp2
fi

# uv takes a Python of this version from the system if there is one, and else downloads it.
python3 -m pip install --no-cache-dir --target "$runtime/uv" uv
export UV_PYTHON_INSTALL_DIR=$runtime/python UV_NO_CACHE=1 UV_NO_CONFIG=1
"$runtime/uv/bin/uv" venv --python "$(cat "$root/source/python-version")" "$runtime/venv"
"$runtime/uv/bin/uv" pip install --python "$runtime/venv" --compile-bytecode \
  -r "$root/source/requirements.txt"

# Let a fault show in the build's log, before any student meets it.
cd "$root/source"
"$runtime/venv/bin/python" -c 'import autograder.roads.gradescope.run, pyseccomp'
