"""Ctrl-C in a real pseudo-terminal, while a command is evaluated, autosaved or drawn."""

import signal
import sys
from pathlib import Path

from tests.console.test_terminal import player
from tests.running import ROOT
from tests.storage.window import kept_lengths, results

# The real program, but one function dawdles once, after its work, if a file called "slow" is there.
PROGRAM = f"""
import os, pkgutil, sys, time
sys.path.insert(0, {str(ROOT)!r})
import mines
owner, name = pkgutil.resolve_name(sys.argv[1]), sys.argv[2]
real = getattr(owner, name)

def slowly(*arguments):
    result = real(*arguments)
    if os.path.exists("slow"):
        os.remove("slow")
        os.write(1, b"dawdling")
        for _ in range(30):
            time.sleep(0.01)
    return result

setattr(owner, name, slowly)
sys.exit(mines.main(["--seed", "7"]))
"""


def interrupted(game, line):
    Path("slow").touch()
    game.type(line, until="dawdling")
    game.process.send_signal(signal.SIGINT)
    return game.read("mines> ")


def test_a_move_and_an_ending_are_called_off_while_under_way():
    game = player("mines.play.game:Game _apply_rules", [sys.executable, "-c", PROGRAM])
    game.type("r 3 4\n")
    for line in "f 1 4\n", "r 1 4\n":
        assert "The game is as it was" in interrupted(game, line)
        assert (kept_lengths(), results()) == ([1], [])
    assert "You lost" in game.type("r 1 4\n")
    assert game.leave()[0] == 0
    assert (kept_lengths(), results()) == ([], [(False, False)])


def test_once_carried_out_they_stand_and_are_kept():
    game = player("mines.play.autosave:Autosave update", [sys.executable, "-c", PROGRAM])
    game.type("r 3 4\n")
    assert "9 mines left" in interrupted(game, "f 8 8\n")
    assert (kept_lengths(), results()) == ([2], [])
    assert "You lost" in interrupted(game, "r 1 4\n")
    assert (kept_lengths(), results()) == ([], [(False, False)])
    assert game.leave()[0] == 0
