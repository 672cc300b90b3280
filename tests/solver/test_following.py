"""Following a game move by move gives what starting afresh from the whole board would."""

from copy import copy
from random import Random
from unittest.mock import patch

import pytest

from mines.moves import REVEAL, Move
from mines.placement import Dice
from mines.play.game import Game
from mines.solver import clues as single_clues
from mines.solver.following import Follower
from mines.solver.odds import analyse, proven_by_numbers
from mines.solver.player import play_best
from mines.solver.verdict import MoveKind, judge
from mines.terms import PLAYING
from tests.running import say, session_of
from tests.solver.positions import unopened

BOARDS = [(9, 9, 10), (25, 25, 40), (8, 8, 20), (1, 30, 6), (16, 30, 99)]


def play_with_luck(game, seed):
    """Opens safe cells, whether proven or not. Gives the view before each, and the cell."""
    random = Random(seed)
    game.reveal(0, 0)
    while game.state() is PLAYING:
        view, layout = game.view(), game.mine.flat()
        proven = analyse(view).safe if random.random() < 0.9 else []
        cell = random.choice(proven or [at for at in unopened(view) if not layout[at]])
        game.reveal(*game.grid.cell(cell))
        yield view, cell


@pytest.mark.parametrize("size", BOARDS)
def test_a_follower_proves_just_what_the_numbers_do(size):
    game, seen = Game(*size, seed=1), None
    for view, _ in play_with_luck(game, 1):
        seen = seen or Follower(view)
        proven = proven_by_numbers(view)
        assert seen.view() == view
        assert set(seen.safe_cells()) <= set(proven.safe)
        assert bool(seen.safe_cells()) == bool(proven.safe)
        seen.see(game.history.touched, "".join(game.glyph(*cell) for cell in game.changed()))


@pytest.mark.parametrize("size", BOARDS)
def test_verdicts_and_chances_are_those_of_the_whole_board(size):
    game = Game(*size, seed=2)
    plain = [judge(view, [cell]) for view, cell in play_with_luck(game, 2)]
    _, *found = game.judged_moves()
    assert {MoveKind.CERTAIN} < {verdict.kind for verdict in plain}
    for expected, (_, cell, verdict, _) in zip(plain, found, strict=True):
        kind, chance = (verdict.kind, verdict.chance) if verdict else (MoveKind.CERTAIN, 0)
        assert (cell, kind, chance) == (expected.cell, expected.kind, expected.chance)
        assert not verdict or verdict.view == expected.view


def plainly_played(game, guessing):
    while game.state() is PLAYING:
        turn = play_best(game.view(), "opening", Dice(0))
        if not (turn.sure or guessing):
            break
        game.play_move(Move(REVEAL, turn.cells))
    mines = analyse(game.view()).mines if game.state() is PLAYING else []
    return "".join("F" if at in mines else shown for at, shown in enumerate(game.view().cells))


@pytest.mark.parametrize("line", ["auto", "auto all"])
@pytest.mark.parametrize("size", [*BOARDS, (40, 40, 300)])
def test_auto_ends_where_the_plain_player_does(size, line):
    for seed in range(4):
        session = session_of(Game(*size, seed=seed))
        expected = plainly_played(copy(session.game), guessing=line == "auto all")
        say(session, line)
        assert session.game.view().cells == expected


@pytest.mark.parametrize("line", ["auto", "auto 100", "review"])
def test_the_whole_board_is_read_only_a_few_times(line):
    session = session_of(Game(60, 60, 650, seed=1))
    say(session, "r 30 30")
    if line == "review":
        say(session, "auto")
    with patch.object(single_clues, "Settled", wraps=single_clues.Settled) as reading:
        say(session, line)
    assert len(session.game.history.steps) > 30 and 0 < reading.call_count < 8
