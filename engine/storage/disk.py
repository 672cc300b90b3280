"""Reading and writing files so that nothing hangs and nothing is left half written."""

import errno
import os
import stat
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


def data_folder() -> Path:
    """Where the platform keeps a program's data, unless MINES_HOME says otherwise."""
    if home := os.environ.get("MINES_HOME"):
        folder = home
    elif sys.platform == "win32":
        folder = os.path.join(os.environ.get("LOCALAPPDATA") or "~/AppData/Local", "mines")
    elif sys.platform == "darwin":
        folder = "~/Library/Application Support/mines"
    else:
        folder = os.path.join(os.environ.get("XDG_DATA_HOME") or "~/.local/share", "mines")
    return Path(os.path.expanduser(folder))


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's content. An OSError for a device, a folder, or more than `limit` bytes."""
    status = path.stat()
    # A shell's <(command) is a pipe, and welcome. Our own output would never end.
    if not stat.S_ISFIFO(status.st_mode) or any(
        os.path.samestat(status, os.fstat(n)) for n in (1, 2)
    ):
        check_plain(path)
    if status.st_size <= limit:
        with open(path, "rb", opener=_open_at_once) as file:
            data = file.read(limit + 1)
        if len(data) <= limit:
            return data
    raise OSError(errno.EFBIG, f"it is over {limit >> 20} MiB")


def _open_at_once(path: str, flags: int) -> int:
    """Opening a pipe that nobody writes to would otherwise wait for ever."""
    if not hasattr(os, "O_NONBLOCK"):
        return os.open(path, flags)
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    return descriptor


def check_plain(path: Path) -> None:
    if not path.is_file():
        raise OSError(errno.EINVAL, "it is a folder" if path.is_dir() else "it is not a plain file")


def write_unless_foreign(path: Path, data: bytes, is_ours: Callable[[bytes], bool]) -> None:
    """A FileExistsError if a file is there, and `is_ours` does not know it by its start."""
    path = Path(os.path.realpath(path))  # the very file that would be replaced
    if os.path.lexists(path):
        check_plain(path)
        with path.open("rb") as file:
            if not is_ours(file.read(1024)):
                raise FileExistsError(errno.EEXIST, "a file of another kind is there", str(path))
    write_atomically(path, data)


def write_atomically(path: Path, data: bytes) -> None:
    """Write beside the file and then swap, so that a crash leaves the old file or the new."""
    path = Path(os.path.realpath(path))  # through a link, not over it
    draft = path.with_name(f".mines-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
        os.replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def reason(error: Exception) -> str:
    """Why a file could not be used, without the path that Python adds."""
    text = getattr(error, "strerror", None) or str(error)
    return text[:1].lower() + text[1:]
