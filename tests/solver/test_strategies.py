"""What holds for the built-in players, whatever the board."""

from random import Random

import pytest

from mines.placement import Dice
from mines.play.game import Game
from mines.solver.odds import analyse
from mines.solver.player import STRATEGIES, play_best
from mines.solver.random_layout import draw_layout
from mines.terms import HIDDEN, OPEN, WON, Board, First
from mines.view import DIGITS, View
from tests.solver.positions import guessing_positions, play, unopened


@pytest.mark.parametrize("first", First)
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_decision_is_safe_cells_or_one_guess(strategy, first):
    sizes = [(1, 1, 0), (1, 9, 3), (9, 1, 3), (2, 2, 3), (4, 4, 15), (5, 5, 0), (5, 7, 9)]
    for seed, size in enumerate(sizes * 4):
        game = Game(*size, seed, first=first)
        start_is_safe = first != "any" or game.view().mines == 0
        for view, decision in play(game, strategy, Dice(seed)):
            assert decision.cells
            assert set(decision.cells) <= set(unopened(view))
            if not game.seen():
                assert decision.sure == start_is_safe
            elif decision.sure:
                assert not any(game.mine.flat()[cell] for cell in decision.cells)
            else:
                assert len(decision.cells) == 1


@pytest.mark.parametrize("strategy", ["safest", "best"])
def test_no_guess_is_made_while_a_cell_is_safe(strategy):
    for seed in range(20):
        for view, decision in play(Game(8, 8, 14, seed), strategy):
            if not decision.sure:
                assert analyse(view).safe == []


def test_two_layouts_with_the_same_view_get_the_same_move():
    with_several_layouts = 0
    for view in guessing_positions(9, 9, 16, range(10)):
        mask = bytes(OPEN if glyph in DIGITS else HIDDEN for glyph in view.cells)
        layouts = {draw_layout(view, Dice(seed)) for seed in range(3)}
        decisions = []
        for layout in layouts:
            game = Game()
            game.set_up(Board(9, 9, layout, mask))
            _, decision = next(play(game, "best"))
            decisions.append(decision)
        assert all(decision == decisions[0] for decision in decisions)
        if len(layouts) > 1:
            with_several_layouts += 1
    assert with_several_layouts > 0


def test_marks_and_dice_make_no_difference_to_best():
    random = Random(1)
    for view in guessing_positions(9, 9, 16, range(10)):
        cells = "".join(random.choice(".F?") if glyph == "." else glyph for glyph in view.cells)
        marked = View(9, 9, 16, cells)
        assert play_best(marked, "safe", Dice(1)) == play_best(view, "safe", Dice(2))


def count_wins(strategy):
    wins = 0
    for seed in range(150):
        game = Game(7, 7, 9, seed, first="safe")
        list(play(game, strategy, Dice(1000 + seed)))
        if game.state() is WON:
            wins += 1
    return wins


def test_each_strategy_wins_more_than_the_one_before():
    wins = {strategy: count_wins(strategy) for strategy in STRATEGIES}
    assert wins["random"] < wins["simple"]
    assert wins["simple"] < wins["safest"]
    assert wins["safest"] < wins["best"]
