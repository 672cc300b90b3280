from random import Random

import pytest

from mines.placement import Dice
from mines.play.game import Game
from mines.solver.odds import analyse
from mines.solver.player import STRATEGIES
from mines.solver.random_layout import draw_layout
from mines.terms import OPEN, WON, Board, First
from mines.view import DIGITS, View
from tests.solver.positions import guessing_positions, play, unopened


@pytest.mark.parametrize("first", First)
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_turn_is_safe_cells_or_one_guess(strategy, first):
    sizes = [(1, 1, 0), (1, 9, 3), (9, 1, 3), (2, 2, 3), (4, 4, 15), (5, 5, 0), (5, 7, 9)]
    for seed, size in enumerate(sizes * 4):
        game = Game(*size, seed, first=first)
        for view, turn in play(game, strategy, Dice(seed)):
            assert turn.cells
            assert set(turn.cells) <= set(unopened(view))
            if not game.seen():
                assert turn.sure == (first != "any" or view.mines == 0)
            elif turn.sure:
                assert not any(game.mine.flat()[cell] for cell in turn.cells)
            else:
                assert len(turn.cells) == 1


@pytest.mark.parametrize("strategy", ["safest", "best"])
def test_no_guess_is_made_while_a_cell_is_safe(strategy):
    for seed in range(20):
        for view, turn in play(Game(8, 8, 14, seed), strategy):
            assert turn.sure or not analyse(view).safe


def test_two_layouts_with_the_same_view_get_the_same_move():
    differed = 0
    for view in guessing_positions(9, 9, 16, range(10)):
        mask = bytes(OPEN * (glyph in DIGITS) for glyph in view.cells)
        layouts, turns = {draw_layout(view, Dice(seed)) for seed in range(3)}, []
        for layout in layouts:
            game = Game()
            game.set_up(Board(9, 9, layout, mask))
            turns.append(next(play(game, "best"))[1])
        assert all(turn == turns[0] for turn in turns)
        differed += len(layouts) > 1
    assert differed


def test_marks_and_dice_make_no_difference_to_best():
    choose, random = STRATEGIES["best"], Random(1)
    for view in guessing_positions(9, 9, 16, range(10)):
        cells = "".join(random.choice(".F?") if glyph == "." else glyph for glyph in view.cells)
        assert choose(View(9, 9, 16, cells), "safe", Dice(1)) == choose(view, "safe", Dice(2))


def test_each_strategy_wins_more_than_the_one_before():
    def wins(strategy):
        games = [Game(7, 7, 9, seed, first="safe") for seed in range(150)]
        for seed, game in enumerate(games):
            list(play(game, strategy, Dice(1000 + seed)))
        return sum(game.state() is WON for game in games)

    assert wins("random") < wins("simple") < wins("safest") < wins("best")
