"""What each idea in `best` buys: python -m tests.benchmarks.strength.ideas GAMES [IDEA ...]"""

import sys
from unittest.mock import patch

from mines.planes import places
from mines.solver import candidates, endgame, lookahead, player
from mines.solver.odds import analyse, safest_cell
from mines.solver.player import Guess, Reason
from tests.benchmarks.strength.paired import changed, compare

FIRST_SEED = 7_000_000_000  # far from any that the player was tuned on


def first_candidate(self, shortlist, boosts):
    return shortlist[0].cell


def rank_by_safety_alone(candidate):
    return -candidate.safety, candidate.cell


def in_reading_order(grid, unknown):
    return places(unknown, 1)


def guess_the_safest(view):
    return Guess(safest_cell(view, analyse(view)), Reason.SAFEST)


# Each idea, and a player that does without it.
WITHOUT = {
    "look-ahead": changed(patch.object(lookahead.Lookahead, "most_promising", first_candidate)),
    "depth": changed(patch.object(lookahead, "DEPTH", 0)),
    "tie-break": changed(
        patch.object(candidates, "_rank", rank_by_safety_alone),
        patch.object(candidates, "_fewest_neighbours_first", in_reading_order),
    ),
    "end-game": changed(patch.object(endgame, "MOST_LAYOUTS", 0)),
    "coin-toss": changed(patch.object(player, "forced_guess", lambda *_: None)),
    "later-tosses": changed(patch.object(player, "_boosts", lambda *_: {})),
    "all": guess_the_safest,
}


def main(games, ideas):
    players = {"best": changed()}
    for idea in ideas or WITHOUT:
        players[f"without {idea}"] = WITHOUT[idea]
    compare(players, range(FIRST_SEED, FIRST_SEED + games))


if __name__ == "__main__":
    main(games=int(sys.argv[1]), ideas=sys.argv[2:])
