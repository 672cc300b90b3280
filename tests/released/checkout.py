"""The released program, taken from the project's history, for tests and benchmarks to run."""

import io
import subprocess
import zipfile
from pathlib import Path

RELEASED = "897368a"
ROOT = Path(__file__).parents[2]


class NoHistory(Exception):
    pass


def unpack_released(folder):
    """Write its `mines.py` and `engine` into the folder, and return the folder."""
    command = ["git", "-C", str(ROOT), "archive", "--format=zip", RELEASED, "mines.py", "engine"]
    try:
        archive = subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        raise NoHistory(f"this needs git, and a clone that holds commit {RELEASED}") from None
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    return Path(folder)
