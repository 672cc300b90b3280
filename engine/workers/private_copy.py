"""The temporary folder in which one student's code runs. It is all that the code should write to.

mines-x7Qk2/
    work/     the student's files, with no links. The current folder is that of the main file.
    home/     its home folder
    temp/     its temporary folder
"""

import os
import shutil
import site
import stat
from contextlib import suppress
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from .submission import CopiedFile, Submission

# Where these are set, programs write there and not under the home folder.
OTHER_HOMES = "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "MINES_HOME"


class PrivateCopy:
    """It starts as an empty folder. `fill` puts the student's files in, and `remove` ends it."""

    def __init__(self, submission: Submission) -> None:
        self.submission = submission
        self._temporary = TemporaryDirectory(prefix="mines-", ignore_cleanup_errors=True)
        self.root = Path(self._temporary.name).resolve()
        # A command may name ../tools/run.sh, and that file must still be inside the copy. So the
        # student's files lie one folder deeper for each ".." of the path that has the most:
        #     work/work/game.c
        #     work/tools/run.sh
        steps_up = [PurePosixPath(file.place).parts.count("..") for file in submission.files]
        self.work = self.root / "work"
        for _ in range(max(steps_up, default=0)):
            self.work = self.work / "work"
        self.main_file = self.work / submission.place
        self.current_folder = self.work / PurePosixPath(submission.place).parent

    def fill(self) -> None:
        for folder in self.current_folder, self.root / "home", self.root / "temp":
            folder.mkdir(parents=True)
        for file in self.submission.files:
            with suppress(OSError):  # if the program needs this file, it will say so itself
                self._copy(file)
        if self.submission.place:
            # This also makes it the newest file, so `make` does not settle for an old build.
            self.main_file.write_bytes(self.submission.source)

    def _copy(self, file: CopiedFile) -> None:
        target = Path(os.path.normpath(self.work / file.place))
        if file.original.is_dir():
            target.mkdir(parents=True, exist_ok=True)
        elif file.original.is_file():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file.original, target)
            original = file.original.stat()
            target.chmod(stat.S_IMODE(original.st_mode) | stat.S_IWUSR)
            os.utime(target, (original.st_atime, original.st_mtime))

    def environment(self) -> dict[str, str]:
        """Our own environment variables, with every place to write pointing into the copy."""
        home = str(self.root / "home")
        temp = str(self.root / "temp")
        variables = {name: value for name, value in os.environ.items() if name not in OTHER_HOMES}

        # What is installed in the real home folder must still be found.
        variables.setdefault("PYTHONUSERBASE", site.getuserbase())
        variables.setdefault("RUSTUP_HOME", os.path.expanduser("~/.rustup"))
        if variables.get("PYTHONPATH"):
            folders = variables["PYTHONPATH"].split(os.pathsep)
            variables["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, folders))

        variables.update(HOME=home, USERPROFILE=home, TMPDIR=temp, TEMP=temp, TMP=temp)
        variables["PWD"] = str(self.current_folder)
        # Java heeds none of those. It would also size its first heap by the machine's memory.
        java = f'"-Duser.home={home}" "-Djava.io.tmpdir={temp}" -XX:-UsePerfData -Xms16m'
        variables["JAVA_TOOL_OPTIONS"] = f"{java} {variables.get('JAVA_TOOL_OPTIONS', '')}"
        # A leak is no wrong answer, but AddressSanitizer would end the program before it printed.
        variables.setdefault("ASAN_OPTIONS", "detect_leaks=0")
        # A set of strings has the same order on every run, and a student can print any character.
        variables.update(PYTHONHASHSEED="0", PYTHONIOENCODING="utf-8:replace")
        return variables

    def remove(self) -> None:
        with suppress(RecursionError):  # the student's code has nested folders without end
            self._temporary.cleanup()
