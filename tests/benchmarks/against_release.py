"""The whole program against the latest release: starting, and whole games through a pipe."""

import compileall
import json
import os
import pty
import subprocess
import sys
import tempfile
from functools import partial

from mines import Minesweeper, State
from tests.benchmarks.release import RELEASE, ROOT, unpack_release
from tests.benchmarks.timing import compare

GAMES = 100


def command(folder, *arguments):
    return [sys.executable, str(folder / "mines.py"), *arguments]


def until_prompt(folder):
    """Run at a terminal until the first board and its prompt are there."""
    ours, theirs = pty.openpty()
    with subprocess.Popen(command(folder), stdin=theirs, stdout=theirs) as process:
        os.close(theirs)
        seen = b""
        while b"mines> " not in seen:
            seen += os.read(ours, 65536)
        process.kill()
    os.close(ours)


def piped(folder, arguments, script=b""):
    return subprocess.run(
        command(folder, *arguments), input=script, stdout=subprocess.PIPE, check=True
    )


def winning_lines(seed):
    """The lines of a won Expert game: it flags each mine, and reveals each cell that is shut."""
    game = Minesweeper(16, 30, 99, seed)
    game.reveal(7, 14)
    lines = [f"new --seed {seed}", "r 8 15"]
    for i, j in game.view().hidden():
        if game.state() is not State.PLAYING:
            break
        if game.mine[i][j]:
            lines.append(f"f {i + 1} {j + 1}")
        elif game.reveal(i, j):
            lines.append(f"r {i + 1} {j + 1}")
    return lines


def measure():
    compileall.compile_dir(ROOT / "engine", quiet=1)
    games = "\n".join(line for seed in range(GAMES) for line in winning_lines(seed)).encode()
    last_reply = piped(ROOT, ["expert", "--json"], games).stdout.splitlines()[-1]
    assert json.loads(last_reply)["state"] == "won"
    jobs = [
        ("Starting at a terminal", until_prompt, 1.4, 25),
        ("Starting with `--json`", partial(piped, arguments=["--json"]), 1.4, 25),
        ("Starting with a transcript", partial(piped, arguments=[]), 1.4, 25),
        (
            f"{GAMES} whole Expert games through `--json`",
            partial(piped, arguments=["expert", "--json"], script=games),
            1.7,
            7,
        ),
    ]
    with tempfile.TemporaryDirectory() as folder:
        release = unpack_release(folder)
        os.environ |= {"MINES_HOME": folder, "TERM": "xterm-256color"}
        for work, job, limit, rounds in jobs:
            name = f"{work}, against {RELEASE}"
            yield compare(name, partial(job, ROOT), partial(job, release), limit, rounds)
