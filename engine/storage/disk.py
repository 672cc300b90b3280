"""Reading and writing files so that nothing hangs and nothing is left half written.

A file is never written in place. Its new content goes into a draft, a temporary file beside it.
Then comes the swap, in which the draft takes the file's name in one step. A stray is a draft that
a crash has left behind.
"""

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


# ---- Reading


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's content. An OSError for a device, a folder, or more than `limit` bytes."""
    status = path.stat()
    # A shell's <(command) is a pipe, and welcome. The pipe of our own output would never end.
    is_welcome_pipe = stat.S_ISFIFO(status.st_mode) and not _is_our_output(status)
    if not is_welcome_pipe:
        check_plain(path)

    too_large = f"it is over {limit // 2**20} MiB"
    if status.st_size > limit:
        raise OSError(errno.EFBIG, too_large)
    # A pipe does not tell its size beforehand. One byte more than the limit shows it up.
    with open(path, "rb", opener=_open_at_once) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise OSError(errno.EFBIG, too_large)
    return data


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


# ---- Writing


def check_writable(path: Path) -> None:
    """An OSError unless a user's file could be written here, whatever it holds now."""
    path = Path(os.path.realpath(path))  # the very file that would be replaced
    if not path.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, "there is no such folder", str(path))
    if not os.access(path.parent, os.W_OK):
        raise PermissionError(errno.EACCES, "its folder is read-only", str(path))
    if os.path.lexists(path):
        check_plain(path)
        # A swap would replace even a read-only file, so we must refuse that ourselves.
        # `os.access` always says yes to the administrator, so the permission bit is checked too.
        has_write_bit = path.stat().st_mode & stat.S_IWUSR
        if not has_write_bit or not os.access(path, os.W_OK):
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
    # Where a name is a link, the file that it points to is replaced, and the link stays.
    files = {Path(os.path.realpath(path)): data for path, data in contents.items()}
    try:
        _write_and_swap(files)
    except FileNotFoundError:
        # If the computer slept halfway through, another window may have taken our draft for a
        # stray and removed it. One more try mends that.
        _write_and_swap(files)
    for path in files:
        clear_strays(path.parent)


def _write_and_swap(files: Mapping[Path, bytes]) -> None:
    """All that takes room on the disk is done first, beside the files. Then come the swaps.

    A swap can still fail, as on Windows when another program has that file open. The earlier swaps
    are then undone, from copies of what they replaced. The last file needs no copy, since no swap
    comes after its own.
    """
    *earlier, last = files
    # When the block ends, `undoing` runs the calls that it holds, and then `tidying` removes
    # whatever drafts and copies are left.
    with ExitStack() as tidying, ExitStack() as undoing:
        drafts = {}
        for path, data in files.items():
            drafts[path] = tidying.enter_context(_draft(path, data))
        old_copies = {}
        for path in earlier:
            if path.exists():
                old_copies[path] = tidying.enter_context(_draft(path, path.read_bytes()))

        for path in earlier:
            os.replace(drafts[path], path)
            if path in old_copies:
                undoing.callback(os.replace, old_copies[path], path)
            else:
                undoing.callback(path.unlink)
        os.replace(drafts[last], last)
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
        # The new file keeps the permissions of the old one, if there is an old one.
        with suppress(OSError):
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
        yield draft
    except OSError as error:
        # The error should name the user's file and not our draft. An error in the caller's `with`
        # block comes here too, by way of the `yield`. So with several drafts open, each renames
        # it in turn, and it ends up naming the first file, whichever one failed.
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
