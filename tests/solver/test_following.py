"""Following a game move by move gives what starting afresh from the whole board would."""

from copy import copy
from random import Random
from unittest.mock import patch

import pytest

from mines.moves import REVEAL, Move
from mines.placement import Dice
from mines.play.game import Game
from mines.solver import clues
from mines.solver.following import Follower
from mines.solver.odds import analyse, proven_by_numbers
from mines.solver.player import play_best
from mines.solver.verdict import MoveKind, judge
from mines.terms import PLAYING
from tests.running import say, session_of
from tests.solver.positions import unopened

BOARDS = [(9, 9, 10), (25, 25, 40), (8, 8, 20), (1, 30, 6), (16, 30, 99)]


def play_with_luck(game, seed):
    """Open safe cells, mostly proven ones. Give the view before each move, and its cell."""
    random = Random(seed)
    game.reveal(0, 0)
    while game.state() is PLAYING:
        view = game.view()
        layout = game.mine.flat()
        choices = analyse(view).safe
        takes_a_chance = random.random() >= 0.9
        if takes_a_chance or not choices:
            choices = [at for at in unopened(view) if not layout[at]]
        cell = random.choice(choices)
        game.reveal(*game.grid.cell(cell))
        yield view, cell


@pytest.mark.parametrize("size", BOARDS)
def test_a_follower_proves_just_what_the_numbers_do(size):
    game = Game(*size, seed=1)
    follower = None
    for view, _ in play_with_luck(game, 1):
        if follower is None:
            follower = Follower(view)
        proven = proven_by_numbers(view)
        assert follower.view() == view
        assert set(follower.safe_cells()) <= set(proven.safe)
        assert bool(follower.safe_cells()) == bool(proven.safe)
        glyphs = "".join(game.glyph(row, col) for row, col in game.changed())
        follower.see(game.history.touched, glyphs)


@pytest.mark.parametrize("size", BOARDS)
def test_verdicts_and_chances_are_those_of_the_whole_board(size):
    game = Game(*size, seed=2)
    plain = [judge(view, [cell]) for view, cell in play_with_luck(game, 2)]
    kinds = {verdict.kind for verdict in plain}
    assert MoveKind.CERTAIN in kinds
    assert len(kinds) > 1
    after_the_first = list(game.judged_moves())[1:]
    for expected, move in zip(plain, after_the_first, strict=True):
        assert move.cell == expected.cell
        if move.verdict is None:
            assert expected.kind is MoveKind.CERTAIN
        else:
            assert move.verdict.kind is expected.kind
            assert move.verdict.chance == expected.chance
            assert move.verdict.view == expected.view


def plainly_played(game, guessing):
    """The cells that `auto` should leave, found by starting afresh at every move."""
    while game.state() is PLAYING:
        decision = play_best(game.view(), "opening", Dice(0))
        if not decision.sure and not guessing:
            break
        game.play_move(Move(REVEAL, decision.cells))
    cells = list(game.view().cells)
    if game.state() is PLAYING:
        for mine in analyse(game.view()).mines:
            cells[mine] = "F"
    return "".join(cells)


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
    # Each reading of the whole board makes one `Settled`.
    with patch.object(clues, "Settled", wraps=clues.Settled) as reading:
        say(session, line)
    assert len(session.game.history.steps) > 30
    assert 0 < reading.call_count < 8
