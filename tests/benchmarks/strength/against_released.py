"""Today against the release: python -m tests.benchmarks.strength.against_released GAMES"""

import json
import subprocess
import sys
from tempfile import TemporaryDirectory

from mines.solver.player import Guess
from tests.benchmarks.release import unpack_release
from tests.benchmarks.strength.paired import changed, compare

FIRST_SEED = 9_000_000_000
# Both programs have a package named `engine`, so the released one answers from its own process.
ANSWERING = """
import json, sys
from mines.solver.odds.chances import analyse
from mines.solver.player.guess import guess
from mines.view import View
for line in sys.stdin:
    view = View(16, 30, 99, line.strip())
    cell, _, win_chance = guess(view, analyse(view))
    print(json.dumps([cell, None, win_chance]), flush=True)
"""


def main(games):
    command, pipe = [sys.executable, "-E", "-c", ANSWERING], subprocess.PIPE
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen(
            command, cwd=unpack_release(folder), stdin=pipe, stdout=pipe, text=True
        ) as released,
    ):

        def released_guess(view):
            print(view.cells, file=released.stdin, flush=True)
            return Guess(*json.loads(released.stdout.readline()))

        players = {"released": released_guess, "today": changed()}
        compare(players, range(FIRST_SEED, FIRST_SEED + games))


if __name__ == "__main__":
    main(int(sys.argv[1]))
