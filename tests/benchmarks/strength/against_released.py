"""Today against the release: python -m tests.benchmarks.strength.against_released GAMES"""

import json
import subprocess
import sys
from tempfile import TemporaryDirectory

from mines.solver.player import Guess, Reason
from tests.benchmarks.release import unpack_release
from tests.benchmarks.strength.paired import changed, compare

FIRST_SEED = 9_000_000_000

# The release answers from a process of its own, in which its package is named `engine`.
ANSWERING = """
import json, sys
from engine.solver.odds import analyse
from engine.solver.player import guess
from engine.view import View
for line in sys.stdin:
    view = View(16, 30, 99, line.strip())
    chosen = guess(view, analyse(view))
    print(json.dumps([chosen.cell, chosen.reason.value, chosen.win_chance]), flush=True)
"""


def main(games):
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen(
            [sys.executable, "-E", "-c", ANSWERING],
            cwd=unpack_release(folder),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as released,
    ):

        def released_guess(view):
            print(view.cells, file=released.stdin, flush=True)
            cell, reason, win_chance = json.loads(released.stdout.readline())
            return Guess(cell, Reason(reason), win_chance)

        players = {"released": released_guess, "today": changed()}
        compare(players, range(FIRST_SEED, FIRST_SEED + games))


if __name__ == "__main__":
    main(int(sys.argv[1]))
