"""Unpacking a zip, whichever program made it, within limits that no class needs to exceed."""

import errno
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp
from unicodedata import normalize
from zipfile import ZipFile, ZipInfo

from ..workers.submission import is_clutter

MOST_FILES = 20_000
MOST_MIB = 200
DIVISOR_FOR_A_STUDENT = 10  # the zips inside one student's hand-in may hold a tenth of that

# Bits among the flags of a file in a zip
IS_ENCRYPTED = 0x1
NAME_IS_UTF8 = 0x800


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


class Unpacker:
    """All that one of these unpacks counts towards the same limits.

    With `limits_divided_by=10`, those are a tenth of the limits for a whole class.
    """

    def __init__(self, temp: Path, limits_divided_by: int = 1) -> None:
        self.temp = temp
        self.most_files = MOST_FILES // limits_divided_by
        self.most_mib = MOST_MIB // limits_divided_by
        self.files = 0
        self.bytes = 0

    def unpacked(self, path: Path) -> Path:
        """A new folder with the zip's own name. An OSError says why there is none."""
        folder = Path(mkdtemp(dir=self.temp)) / (path.stem.strip(". ") or "zip")
        try:
            folder.mkdir()
            with ZipFile(path) as archive:
                members = [_with_clean_name(member) for member in archive.infolist()]
                members = [member for member in members if not _lies_in_clutter(member)]
                self._count(members)
                # This keeps every file inside the folder, and within the size that it declares.
                archive.extractall(folder, members)
        except Exception as error:  # a damaged zip raises any of a dozen kinds
            why = getattr(error, "strerror", None) or error
            raise OSError(errno.EINVAL, f"the zip cannot be unpacked: {why}") from None
        return folder

    def _count(self, members: list[ZipInfo]) -> None:
        """A zip that is refused here is not unpacked, and so does not count."""
        files = self.files + len(members)
        size = self.bytes + sum(member.file_size for member in members)
        if files > self.most_files:
            raise ValueError(f"it holds over {self.most_files:,} files")
        if size > self.most_mib * 2**20:
            raise ValueError(f"it unpacks to over {self.most_mib} MiB")
        if any(member.flag_bits & IS_ENCRYPTED for member in members):
            raise ValueError("it needs a password")
        self.files = files
        self.bytes = size


def _with_clean_name(member: ZipInfo) -> ZipInfo:
    name = member.filename
    if not member.flag_bits & NAME_IS_UTF8:
        # Python has read it in the code page of DOS. But many programs write UTF-8 without saying.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    name = name.replace("\\", "/")  # as Windows PowerShell writes them
    member.filename = normalize("NFC", name)  # macOS parts an accent from its letter
    return member


def _lies_in_clutter(member: ZipInfo) -> bool:
    """One student's `venv` could otherwise take the whole class over the limits."""
    folders = member.filename.split("/")[:-1]
    return any(is_clutter(name, is_folder=True) for name in folders if name not in (".", ".."))
