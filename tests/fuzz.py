"""Mangled input for the command loop and every reader: python -m tests.fuzz SECONDS [SEED]

Each target runs for that long, under caps on memory and on the time for one input. The first
fault stops the run, with the input that caused it.
"""

import os
import random
import re
import resource
import signal
import sys
import tempfile
import time
import zlib
from pathlib import Path

from mines.solve.prompt import SOLVE_COMMANDS
from mines.start.table import GAME_COMMANDS
from tests.formats.test_position import WITH_TOTAL, WITHOUT_TOTAL
from tests.formats.test_textgrid import SPELLINGS
from tests.running import ROOT, run

PIECES = [
    *(bytes([byte]) for byte in b"0129 \t\n\r#@?*.,;:()[]|xFHMo-\"'\0\x1b\xff"),
    *(text.encode() for text in ("1000", "9" * 30, "\ufeff", "\uff13", "\u00b2", "[/x]", "\u202e")),
]
BOARDS = re.findall(rb"```board\n(.*?)```", (ROOT / "docs/boards.md").read_bytes(), re.S)
BOARDS += [bytes.fromhex("0403000200000202"), b"8x1x2\nH1H1HHHH\n", b"2 2\n*,\n,\n0 0\n"]
BOARDS += [text.encode() for text in SPELLINGS]
POSITIONS = [text.encode() for text in WITH_TOTAL + WITHOUT_TOTAL]
POSITIONS += [path.read_bytes() for path in sorted(ROOT.glob("tests/formats/pasted/[a-z]*.txt"))]
ENTRIES = [command.example.encode() for command in SOLVE_COMMANDS.commands] + [b"3 1-2 = 0 1"]
SAVES = [path.read_bytes() for path in sorted(ROOT.glob("tests/stored/save-*"))]
LINES = [command.example.encode() for command in GAME_COMMANDS.commands] + [
    *(b"3 4 #", b"r 1 1 2 2", b"auto", b"r 1 1-4", b"s 1-4 1-5", b"f 1-2 2 c 3 3; 4 4", b"0x7F"),
    *(b"expect 1 1 F", b"expect safe 1 2", b"new 5 4 --autoflag --seed 3", b"stats easy", b"2"),
    *(b"ask number 2 2", b"ask queue 1 1 2", b"ask value 3", b"trace 1 1 wave 2", b"empty"),
]
GAMES = ["6 5", "4 5 6 --win both", "5 3 --no-guess", "6 6 --autoflag --win flag", "practice"]
GAMES += [f"lesson {number}" for number in range(1, 5)]
PLAY_ON = b"hint\nr 1 1\nundo 3\nredo 9\nreview\nshare\nrestart\nprob\n"


def mangle(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([0, 1, 1, 2, 5])):
        at = chance.randrange(len(data) + 1)
        piece = chance.choice([b"", *PIECES, data[chance.randrange(len(data) + 1) :][:12]])
        data[at : at + chance.choice([0, 1, 1, 4])] = piece
    return bytes(data)


def script_of(examples, chance):
    lines = [mangle(chance.choice(examples), chance) for _ in range(20)]
    # No name may lead out of the scratch folder.
    return b"\n".join(lines).replace(b"/", b"").replace(b"~", b"")


def commands(chance):
    return chance.choice(GAMES), script_of(LINES, chance), b""


def boards(chance):
    options = chance.choice(["", "", "--mine x", "--size 3x4", "--labels top,left"])
    return f"--board input {options}", PLAY_ON, mangle(chance.choice(BOARDS), chance)


def positions(chance):
    options = chance.choice(
        [
            "",
            "--mines 2",
            "--whole",
            "--hidden .",
            "--size 3x4",
            "--labels top,left",
            "--labels right,bottom",
        ]
    )
    file = mangle(chance.choice(POSITIONS), chance)
    return f"solve input {options}", script_of(ENTRIES, chance), file


def saves(chance):
    """With the check line mended, or nearly all would be refused at the door."""
    text = mangle(chance.choice(SAVES).rpartition(b"\ncheck")[0], chance)
    text = b"\n".join(line.strip() for line in text.splitlines() if line.strip())
    return "--board input", PLAY_ON, text + b"\ncheck %08x" % zlib.crc32(text)


def too_slow(*_):
    raise AssertionError("one input took over a minute")


def fuzz(target, seconds, chance):
    count, end = 0, time.monotonic() + seconds
    while time.monotonic() < end:
        arguments, script, file = target(chance)
        arguments += "" if target is positions else f" --seed {count}"
        arguments += chance.choice(["", " --json", " --interactive"])
        Path("input").write_bytes(file)
        signal.alarm(60)
        try:
            status, out, err = run(arguments, script)
            assert status in (0, 1, 2)
            assert (out + err).replace("\n", "").isprintable()
        except BaseException:
            print(f"mines {arguments}\nscript: {script!r}\nfile: {file!r}")
            raise
        count += 1
    print(f"{target.__name__}: {count} runs, no fault")


def main(seconds, seed=0):
    resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
    signal.signal(signal.SIGALRM, too_slow)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MINES_HOME"] = folder
        os.chdir(folder)
        for target in commands, boards, positions, saves:
            fuzz(target, seconds, random.Random(seed))
        os.chdir(ROOT)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
