"""Today against the release: python -m tests.benchmarks.strength.against_released GAMES"""

import subprocess
import sys
from tempfile import TemporaryDirectory

from tests.benchmarks.strength.paired import changed, compare
from tests.released.checkout import unpack_released

FIRST_SEED = 9_000_000_000
# Both programs have a package named `engine`, so the released one answers from its own process.
ANSWERING = """
import sys
from engine.solver.player import best_guess
from engine.view import View
for line in sys.stdin:
    print(best_guess(View(16, 30, 99, line.strip())), flush=True)
"""


def main(games):
    command, pipe = [sys.executable, "-E", "-c", ANSWERING], subprocess.PIPE
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen(
            command, cwd=unpack_released(folder), stdin=pipe, stdout=pipe, text=True
        ) as released,
    ):

        def released_guess(view):
            print(view.cells, file=released.stdin, flush=True)
            return int(released.stdout.readline())

        players = {"released": released_guess, "today": changed()}
        compare(players, range(FIRST_SEED, FIRST_SEED + games))


if __name__ == "__main__":
    main(int(sys.argv[1]))
