"""The latest release, taken from the project's history, for benchmarks to measure against."""

import compileall
import io
import subprocess
import zipfile
from pathlib import Path

RELEASE = "7fcc287"
ROOT = Path(__file__).parents[2]


def unpack_release(folder):
    """Write its `mines.py` and `engine` into the folder, and return the folder."""
    command = ["git", "-C", str(ROOT), "archive", "--format=zip", RELEASE, "mines.py", "engine"]
    archive = subprocess.run(command, capture_output=True, check=True).stdout
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    compileall.compile_dir(folder, quiet=1)  # as after installing, or after any first run
    return Path(folder)
