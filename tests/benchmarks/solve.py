"""`mines solve` and the reader of grids, against starting a game. Needs a Unix system."""

import compileall
import os
import pty
import random
import string
import subprocess
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import mines
from mines.formats.detect import read_position
from mines.formats.results import FormatError
from tests.benchmarks.program import MINES, ROOT
from tests.benchmarks.timing import compare, timed
from tests.formats import dressing

GAMES = 8
STYLES = 10  # for each position
JUNK_BYTES = 12_000_000
JUNK = {
    "words": string.ascii_lowercase + "    ",
    "numbers": string.digits + "  ",
    "cells": "012.F#* ",
    "brackets": "[]01,",
    "Chinese": "扫雷区游戏中文字 ",
}


def positions(seed):
    """Each place in a game where a player could be stuck, because no one number gives a move."""
    game = mines.Minesweeper(16, 30, 99, seed)
    game.reveal(8, 15)
    while game.state() is mines.State.PLAYING:
        advice = mines.hint(game.view())
        if advice["kind"] != "single":
            yield advice["verdict"], game.view().to_rows()
        game.reveal(advice["row"], advice["col"])


def piped(command):
    subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)


def at_a_terminal(command):
    """Run until the first board and its prompt are there."""
    ours, theirs = pty.openpty()
    with subprocess.Popen(command, stdin=theirs, stdout=theirs) as process:
        os.close(theirs)
        seen = b""
        while b"mines> " not in seen:
            seen += os.read(ours, 65536)
        process.kill()
    os.close(ours)


def read(data):
    with suppress(FormatError):
        read_position(data)


def by_time(runs):
    return sorted(runs, key=lambda run: min(timed(run), timed(run)))


def answering(stuck, folder):
    commands = []
    for number, rows in enumerate(stuck):
        path = folder / f"{number}.txt"
        path.write_text("\n".join(["16 30 99", *rows]))
        commands.append([*MINES, "solve", str(path)])
    for place, start in ("at a terminal", at_a_terminal), ("in a pipe", piped):
        runs = by_time([partial(start, command) for command in commands])
        game = partial(start, [*MINES, "expert"])
        for which, run in ("median", runs[len(runs) // 2]), ("slowest", runs[-1]):
            name = f"`solve` {place}, the {which} of {len(runs)} Expert positions"
            yield compare(name, run, game, 2, 7)


def reading(stuck):
    dice = random.Random(0)
    runs = []
    for rows in stuck * STYLES:
        signs = dressing.signs_for_a_position(dice)
        look = dressing.some_look(dice, rows, signs)
        if len(look.col_labels) == len(rows[0]):  # there are too few letters for 30 columns
            text = dressing.copied(dressing.printed(rows, signs, look), dice)
            runs.append(partial(read, text.encode()))
    runs = by_time(runs)
    game = partial(piped, [*MINES, "expert"])
    for which, run in ("median", runs[len(runs) // 2]), ("slowest", runs[-1]):
        name = f"Reading the {which} of {len(runs)} Expert pastes, against starting a game"
        yield compare(name, run, game, 0.2, 7)


def growth():
    def paste(side):
        game = mines.Minesweeper(side, side, side * side // 10, 1)
        game.reveal(side // 2, side // 2)
        return str(game).replace(".", "#").encode()

    name = "Reading a paste of 1000x1000, against one of 100x100"
    return compare(name, partial(read, paste(1000)), partial(read, paste(100)), 100, 3)


def refusing(folder):
    """The yardstick is a program that starts a game, and then only reads and splits the file."""
    dice = random.Random(0)
    path = folder / "junk"

    def start_and_read():
        piped([*MINES, "expert"])
        path.read_text("utf-8").splitlines()

    for kind, marks in JUNK.items():
        lines = ["".join(dice.choices(marks, k=1000)).encode() for _ in range(50)]
        path.write_bytes(b"\n".join(dice.choices(lines, k=JUNK_BYTES // len(lines[0]))))
        name = f"Refusing 12 MB of {kind}, against starting and reading them"
        yield compare(name, partial(piped, [*MINES, "solve", str(path)]), start_and_read, 3, 3)


def measure():
    compileall.compile_dir(ROOT / "engine", quiet=1)
    # For each game, its last position with a safe cell, and its last with none.
    stuck = [rows for seed in range(GAMES) for rows in dict(positions(seed)).values()]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MINES_HOME"] = folder
        yield from answering(stuck, Path(folder))
        yield from reading(stuck)
        yield growth()
        yield from refusing(Path(folder))
