"""Reading and writing files so that nothing hangs and nothing is left half written."""

import errno
import fnmatch
import os
import stat
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

MAX_BYTES = 64 * 2**20  # of any board, position, save or script that is read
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
    raise OSError(errno.EFBIG, f"it is over {limit // 2**20} MiB")


def _is_our_output(status: os.stat_result) -> bool:
    for descriptor in (1, 2):  # standard output and standard error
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


def check_writable(path: Path) -> None:
    """An OSError unless a user's file could be written here, whatever it holds now."""
    path = Path(os.path.realpath(path))  # the very file that would be replaced
    if not path.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, "there is no such folder", str(path))
    if not os.access(path.parent, os.W_OK):
        raise PermissionError(errno.EACCES, "its folder is read-only", str(path))
    if os.path.lexists(path):
        check_plain(path)
        # A swap needs no leave from the file itself, and the administrator has leave for anything.
        if not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            raise PermissionError(errno.EACCES, "it is read-only", str(path))


def start_of(path: Path, most: int) -> bytes:
    """Up to so many bytes of a plain file. Nothing if there is no such file."""
    try:
        with open(os.path.realpath(path), "rb") as file:  # the one that `write_whole` would replace
            return file.read(most)
    except FileNotFoundError:
        return b""


def write_whole(contents: Mapping[Path, bytes]) -> None:
    """Write all of these files or none. A crash leaves each as it was, or whole."""
    files = {Path(os.path.realpath(path)): data for path, data in contents.items()}  # through links
    try:
        _write_and_swap(files)
    except FileNotFoundError:  # we slept so long in the middle that a draft was taken for a stray
        _write_and_swap(files)
    for path in files:
        clear_strays(path.parent)


def _write_and_swap(files: Mapping[Path, bytes]) -> None:
    """All that takes room on the disk is done first, beside the files. Then come the swaps.

    A swap can still fail, as on Windows when another program has that file open. The earlier swaps
    are then undone, from copies of what they replaced.
    """
    *others, last = files
    with ExitStack() as drafts, ExitStack() as undoing:
        new = {}
        for path, data in files.items():
            new[path] = drafts.enter_context(_draft(path, data))
        old = {}
        for path in others:
            if path.exists():
                old[path] = drafts.enter_context(_draft(path, path.read_bytes()))
        for path in others:
            os.replace(new[path], path)
            if path in old:
                undoing.callback(os.replace, old[path], path)
            else:
                undoing.callback(path.unlink)
        os.replace(new[last], last)
        undoing.pop_all()  # all went well, so nothing is to be undone


@contextmanager
def _draft(path: Path, data: bytes) -> Iterator[Path]:
    """A file with this data, safely on the disk beside `path`. It is removed afterwards."""
    draft = draft_beside(path)
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
        yield draft
    except OSError as error:  # it should name the user's file, and not our draft of it
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def draft_beside(path: Path) -> Path:
    return path.with_name(DRAFT.replace("*", os.urandom(6).hex()))


def clear_strays(folder: Path) -> None:
    """Remove the drafts that crashes left. A young one may be another window's, and stays."""
    for name, modified in dated_files(folder, DRAFT).items():
        if time.time() - modified > STRAY_AFTER:
            with suppress(OSError):
                (folder / name).unlink()


def dated_files(folder: Path, pattern: str) -> dict[str, float]:
    """When each file was last written, by its name. Another window may remove one meanwhile."""
    dates = {}
    with suppress(OSError):
        for name in fnmatch.filter(os.listdir(folder), pattern):
            with suppress(OSError):
                dates[name] = os.stat(os.path.join(folder, name)).st_mtime
    return dates


def reason(error: Exception) -> str:
    """Why a file could not be used, without the path that Python adds."""
    text = getattr(error, "strerror", None) or str(error)
    return text[:1].lower() + text[1:]
