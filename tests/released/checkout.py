"""A released program, taken from the project's history, for tests and benchmarks to run."""

import io
import subprocess
import zipfile
from pathlib import Path

RELEASES = FIRST, LATEST = "897368a", "245f6e7"
ROOT = Path(__file__).parents[2]


class NoHistory(Exception):
    pass


def unpack_released(folder, commit=FIRST):
    """Write its `mines.py` and `engine` into the folder, and return the folder."""
    command = ["git", "-C", str(ROOT), "archive", "--format=zip", commit, "mines.py", "engine"]
    try:
        archive = subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        raise NoHistory(f"this needs git, and a clone that holds commit {commit}") from None
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    return Path(folder)
