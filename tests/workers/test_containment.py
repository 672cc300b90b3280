"""A student's accidents stay in their copy, and nothing that they start outlives the run.

Every file that is put at risk here is in the test's own temporary folder.
"""

import json
import os
import select
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from mines.check.shell import Exit, ShellOrder, run_commands
from mines.workers import landlock, process
from mines.workers.mishaps import Forfeit
from mines.workers.pool import Worker, WorkerPool
from mines.workers.submission import Submission, files_under
from tests.check.running import PYTHON
from tests.running import MINES
from tests.workers.running import bot, standings, write

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and named pipes")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux adopts orphans")
needs_landlock = pytest.mark.skipif(not landlock.version(), reason="this kernel has no Landlock")
measures_memory = pytest.mark.skipif(sys.platform == "darwin", reason="macOS's is not measured")


def ran(code, files=None, seconds=60.0):
    """How this Python ends, as a child of a worker."""
    submission = Submission("a.py", code.encode(), place="a.py").with_files(files or {})
    with WorkerPool(1) as pool, closing(Worker(pool, run_commands, submission)) as worker:
        worker.send(ShellOrder(f"{PYTHON} a.py", [], seconds))
        return Exit._make(worker.receive(seconds)[1])


def test_the_current_home_and_temporary_folders_are_in_a_copy_that_is_removed(folder):
    code = """import os, tempfile
for place in os.getcwd(), os.path.expanduser("~"), tempfile.gettempdir():
    open(os.path.join(place, "log.txt"), "w").close()
    print(os.path.dirname(place).encode().hex())
"""
    (root,) = {Path(bytes.fromhex(line).decode()) for line in ran(code).output}
    assert root.name.startswith("mines-")
    assert not root.exists()
    assert not (folder / "log.txt").exists()


def test_a_file_in_the_copy_can_be_changed_and_its_original_is_not(folder):
    write({"own/best.txt": "1"})
    (folder / "own/best.txt").chmod(0o444)
    code = "open('best.txt', 'a').write('2'); print(open('best.txt').read())"
    assert ran(code, files_under(folder / "own")).output == ["12"]
    assert (folder / "own/best.txt").read_text() == "1"


@posix_only
@pytest.mark.parametrize(("mode", "in_the_copy"), [(0o444, 0o644), (0o555, 0o755)])
def test_a_copied_file_keeps_its_mode_but_is_never_read_only(folder, mode, in_the_copy):
    """The mode itself is looked at, since root can write to a read-only file too."""
    write({"own/tool": ""})
    (folder / "own/tool").chmod(mode)
    code = "import os; print(os.stat('tool').st_mode & 0o777)"
    assert ran(code, files_under(folder / "own")).output == [str(in_the_copy)]


@posix_only
def test_a_copy_has_no_links(folder):
    write({"own/data/a.txt": "", "classmate/game.py": ""})
    (folder / "own/game.py").symlink_to(folder / "classmate/game.py")
    (folder / "own/more").symlink_to(folder / "classmate")
    assert list(files_under(folder / "own")) == ["data", "data/a.txt"]


@needs_landlock
def test_nothing_outside_the_copy_can_be_written(folder):
    write({"teacher/log.txt": "mine", "teacher/empty/": ""})
    code = f"""import os
def at(name): return os.path.join({str(folder / "teacher")!r}, name)
for accident in [
    lambda: open(at("log.txt"), "w"),
    lambda: open(at("log.txt"), "a"),
    lambda: open(at("new.txt"), "w"),
    lambda: os.remove(at("log.txt")),
    lambda: os.rename(at("log.txt"), "stolen.txt"),
    lambda: os.mkdir(at("new")),
    lambda: os.rmdir(at("empty")),
]:
    try:
        accident()
    except OSError:
        print("refused")
print(open(at("log.txt")).read(), file=open(os.devnull, "w"))
"""
    assert ran(code) == Exit(0, ["refused"] * 7, [])
    assert sorted(os.listdir("teacher")) == ["empty", "log.txt"]
    assert Path("teacher/log.txt").read_text() == "mine"


@needs_landlock
def test_that_holds_for_a_bot_too(folder):
    (tally,) = standings([bot(f"open({str(folder / 'log.txt')!r}, 'w')")], 1)
    assert "PermissionError" in tally.first_fault.mishap.message


def test_an_error_does_not_give_away_the_random_name_of_the_copy():
    code = "import os; open(os.path.abspath('gone'))"
    assert ran(code).errors == ran(code).errors


@posix_only
def test_a_file_cannot_fill_the_disk():
    assert "File too large" in ran("open('log', 'w').truncate(2**27)").errors[-1]


# ---- Memory

GREEDY = "import time\nkept = b'x' * 150 * 2**20\ntime.sleep(60)"


@measures_memory
def test_a_program_that_takes_too_much_memory_is_told_so(monkeypatch):
    monkeypatch.setattr(process, "MOST_MEMORY", 120 * 2**20)
    with pytest.raises(Forfeit) as caught:
        ran(GREEDY)
    assert caught.value.mishap.in_words() == "it takes too much memory"


@measures_memory
def test_so_is_a_bot(monkeypatch):
    monkeypatch.setattr(process, "MOST_MEMORY", 120 * 2**20)
    (tally,) = standings([bot(GREEDY)], 1)
    assert tally.first_fault.mishap.kind == "memory"


@measures_memory
def test_so_is_one_whose_time_runs_out_while_it_fills_the_memory(monkeypatch):
    monkeypatch.setattr(process, "MUCH_MEMORY", 2**20)
    monkeypatch.setattr(process, "STILL_GROWING_SECONDS", 60)
    with pytest.raises(Forfeit) as caught:
        ran("import time; time.sleep(60)", seconds=1)
    assert caught.value.mishap.kind == "memory"


@posix_only
def test_memory_that_is_only_reserved_does_not_count():
    code = "import mmap, time\nm = mmap.mmap(-1, 3 * 2**30, mmap.MAP_PRIVATE)\ntime.sleep(0.3)"
    assert ran(code).status == 0


# ---- Processes

# It starts a child. Both hold a named pipe open, which has no reader left only when both have gone.
LINGERS = """
import os, subprocess
pipe = open(os.environ["PIPE"])
subprocess.Popen(["sleep", "60"], stdin=pipe, start_new_session={is_daemon}, env={{}}, cwd="/")
pipe.readline()
{ending}
"""


def lingering(ending):
    return LINGERS.format(is_daemon=sys.platform == "linux", ending=ending)


@pytest.fixture
def pipe(folder, monkeypatch):
    os.mkfifo("pipe")
    monkeypatch.setenv("PIPE", str(folder / "pipe"))
    return folder / "pipe"


def wait_until_it_is_read(file):
    """The student's code reads only once it has started its child."""
    file.write(b"go\n" + b" " * 2**16)  # a little more than a pipe holds


def has_no_reader(file, seconds):
    poll = select.poll()
    poll.register(file, 0)
    return bool(poll.poll(1000 * seconds))


@linux_only
@pytest.mark.parametrize("ending", ["os._exit(0)", "os.abort()"])
def test_not_even_a_daemon_outlives_its_worker(pipe, ending):
    with WorkerPool(1) as pool:
        playing = pool.submit(lambda source: standings([bot(source)], 1), lingering(ending))
        with open(pipe, "wb", buffering=0) as file:
            file.write(b"go\n")
            playing.result()
            assert has_no_reader(file, seconds=0)


@linux_only
@pytest.mark.parametrize(
    "name, words",
    [
        ("SIGHUP", ["check", "--task=play", "--time-limit=60", "--run", f"{PYTHON} a.py"]),
        ("SIGTERM", ["check", "a.py"]),
        ("SIGINT", ["simulate", "--bot", "a.py", "--jobs=1"]),
        ("SIGKILL", ["simulate", "--bot", "a.py", "--jobs=1"]),
    ],
)
def test_a_signal_ends_every_process_and_leaves_no_folder(folder, pipe, name, words):
    write({"a.py": lingering("9 ** 9 ** 9"), "temp/": ""})
    number = signal.Signals[name]
    with subprocess.Popen(
        [*MINES, *words, "--json"],
        env=os.environ | {"TMPDIR": str(folder / "temp")},
        stdout=subprocess.PIPE,
        preexec_fn=as_at_a_terminal,
    ) as marker:
        with open(pipe, "wb", buffering=0) as file:
            wait_until_it_is_read(file)
            marker.send_signal(number)
            assert has_no_reader(file, seconds=8)
        out = marker.stdout.read()
    if name != "SIGKILL":
        assert marker.returncode == 128 + number
        assert os.listdir("temp") == []
    if name == "SIGINT":
        assert json.loads(out)["interrupted"]


def as_at_a_terminal():
    """Under nohup, or in the background, these would be ignored."""
    for number in signal.SIGHUP, signal.SIGINT:
        signal.signal(number, signal.SIG_DFL)


@pytest.mark.skipif(sys.platform != "win32", reason="Unix has the tests above")
def test_on_windows_no_child_outlives_its_worker(folder):
    write({"held.txt": ""})
    code = f"""import subprocess, sys
held = open({str(folder / "held.txt")!r})
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"], stdin=held)
"""
    assert ran(code).status == 0
    os.remove("held.txt")  # Windows refuses this while any process has the file open
