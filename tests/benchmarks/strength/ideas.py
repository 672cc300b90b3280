"""What each idea in `best` buys: python -m tests.benchmarks.strength.ideas GAMES [IDEA ...]"""

import sys
from unittest.mock import patch

from mines.planes import places
from mines.solver import endgame, lookahead, player
from mines.solver.odds import analyse, safest_cell
from mines.solver.player import Guess, Reason
from tests.benchmarks.strength.paired import changed, compare

FIRST_SEED = 7_000_000_000  # far from any that the player was tuned on

WITHOUT = {
    "look-ahead": changed(
        patch.object(
            lookahead.Lookahead, "most_promising", lambda _, shortlist, __: shortlist[0].cell
        )
    ),
    "depth": changed(patch.object(lookahead, "DEPTH", 0)),
    "tie-break": changed(
        patch.object(lookahead, "_rank", lambda each: (-each.safety, each.cell)),
        patch.object(lookahead, "_fewest_neighbours_first", lambda _, unknown: places(unknown, 1)),
    ),
    "end-game": changed(patch.object(endgame, "MOST_LAYOUTS", 0)),
    "coin-toss": changed(patch.object(player, "forced_guess", lambda *_: None)),
    "later-tosses": changed(patch.object(player, "_boosts", lambda *_: {})),
    "all": lambda view: Guess(safest_cell(view, analyse(view)), Reason.SAFEST),
}

if __name__ == "__main__":
    games, *ideas = sys.argv[1:]
    players = {"best": changed()} | {f"without {idea}": WITHOUT[idea] for idea in ideas or WITHOUT}
    compare(players, range(FIRST_SEED, FIRST_SEED + int(games)))
