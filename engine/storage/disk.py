"""Reading and writing files so that nothing hangs and nothing is left half written."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

DRAFT = ".mines-*.tmp"
STRAY_AFTER = 3600  # seconds. A draft lives for a moment, so one this old was left by a crash.


def data_folder() -> Path:
    """Where the platform keeps a program's data, unless MINES_HOME says otherwise."""
    if home := os.environ.get("MINES_HOME"):
        folder = home
    elif sys.platform == "win32":
        folder = os.path.join(os.environ.get("LOCALAPPDATA") or "~/AppData/Local", "mines")
    elif sys.platform == "darwin":
        folder = "~/Library/Application Support/mines"
    else:
        base = os.environ.get("XDG_DATA_HOME", "")  # its standard says to ignore a relative one
        folder = os.path.join(base if os.path.isabs(base) else "~/.local/share", "mines")
    return Path(os.path.expanduser(folder))


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's content. An OSError for a device, a folder, or more than `limit` bytes."""
    status = path.stat()
    # A shell's <(command) is a pipe, and welcome. Our own output would never end.
    if not stat.S_ISFIFO(status.st_mode) or _is_our_output(status):
        check_plain(path)
    if status.st_size <= limit:
        with open(path, "rb", opener=_open_at_once) as file:
            data = file.read(limit + 1)
        if len(data) <= limit:
            return data
    raise OSError(errno.EFBIG, f"it is over {limit >> 20} MiB")


def _is_our_output(status: os.stat_result) -> bool:
    for descriptor in 1, 2:
        with suppress(OSError):  # a program with a window of its own may have neither
            if os.path.samestat(status, os.fstat(descriptor)):
                return True
    return False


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
        # A swap needs no leave from the file itself, and the administrator has leave for anything.
        if not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            raise PermissionError(errno.EACCES, "it is read-only", str(path))
        with path.open("rb") as file:
            if not is_ours(file.read(1024)):
                raise FileExistsError(errno.EEXIST, "a file of another kind is there", str(path))
    write_atomically(path, data)
    clear_strays(path.parent)


def write_atomically(path: Path, data: bytes) -> None:
    """Write beside the file and then swap, so that a crash leaves the old file or the new."""
    path = Path(os.path.realpath(path))  # through a link, not over it
    try:
        _write_and_swap(path, data)
    except FileNotFoundError:  # we slept so long in the middle that our draft was taken for a stray
        _write_and_swap(path, data)


def _write_and_swap(path: Path, data: bytes) -> None:
    draft = path.with_name(DRAFT.replace("*", os.urandom(6).hex()))
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
        os.replace(draft, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # nobody named the draft
    finally:
        with suppress(OSError):
            draft.unlink()


def clear_strays(folder: Path) -> None:
    """Remove the drafts that crashes left. A young one may be another window's, and stays."""
    for draft, modified in dated_files(folder, DRAFT).items():
        if time.time() - modified > STRAY_AFTER:
            with suppress(OSError):
                draft.unlink()


def dated_files(folder: Path, pattern: str) -> dict[Path, float]:
    """When each file was last written. Another window may remove one while we look."""
    dates = {}
    with suppress(OSError):
        for path in folder.glob(pattern):
            with suppress(OSError):
                dates[path] = path.stat().st_mtime
    return dates


def reason(error: Exception) -> str:
    """Why a file could not be used, without the path that Python adds."""
    text = getattr(error, "strerror", None) or str(error)
    return text[:1].lower() + text[1:]
