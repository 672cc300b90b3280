"""The heat map, and the words under it."""

import re

import pytest

from mines import Minesweeper
from mines.screen.heat_map import short_percent
from tests.running import last, run
from tests.screen.looking import Screen, hard


def chances_on(screen):
    """As {(row, column): its chance}, for the unopened cells."""
    chances = {}
    for row, values in enumerate(screen.answer.data["probabilities"], 1):
        for col, chance in enumerate(values, 1):
            if chance is not None:
                chances[row, col] = chance
    return chances


def sign_by_the_key(chance, screen):
    """The key is read from the screen, so that it cannot drift away from the map."""
    key = " ".join(screen.reply().split())
    if chance == 0:
        return re.search(r"(\S) 0%", key)[1]
    if chance == 1:
        return re.search(r"(\S) 100%", key)[1]
    for sign, bound in re.findall(r"([a-z]) <(\d+)%", key):
        if chance < int(bound) / 100:
            return sign
    return re.search(r"(\S) 50%\+", key)[1]


@pytest.mark.parametrize("options", [{}, {"no_color": True}, {"color_system": None}])
@pytest.mark.parametrize(("seed", "moves"), [(3, "show"), (7, "auto"), (8, "auto")])
def test_on_hard_every_unopened_cell_has_the_sign_that_the_key_gives_it(seed, moves, options):
    screen = Screen(hard(seed), **options).type("r 8 15", moves, "prob")
    board = screen.board()
    assert len(board) == 16 * 30
    for cell, chance in chances_on(screen).items():
        assert not board[cell].isdigit()
        if board[cell] == ".":
            assert f", . {chance:.0%}" in screen.reply()
        elif board[cell] == "F":
            assert chance == 1
        else:
            assert board[cell] == sign_by_the_key(chance, screen)


def test_a_small_screen_shows_the_part_that_matters():
    screen = Screen(hard(), 60, 20).type("r 8 27", "prob")
    assert "o" in screen.board().values()
    assert (8, 27) in screen.board()
    assert (16, 1) in screen.type("prob 16 1").board()


@pytest.mark.parametrize(("rows", "cols"), [(8, 8), (16, 16), (16, 18)])
def test_a_narrow_board_is_seen_whole_in_percentages(rows, cols):
    screen = Screen(Minesweeper(rows, cols, 2 * cols, seed=3)).type("r 8 8", "prob")
    board = screen.board()
    assert len(board) == rows * cols
    for cell, chance in chances_on(screen).items():
        assert abs(int(board[cell].strip("<>%")) - 100 * chance) <= 1


def test_a_transcript_has_percentages_however_wide_the_board_is():
    assert run("hard --seed 3", "r 8 15\nprob").out.count(" 21%") > 300


def test_0_and_100_are_only_for_certainties():
    chances = [0, 1e-300, 0.004, 0.5, 0.996, 1 - 1e-16, 1]
    assert list(map(short_percent, chances)) == ["0%", "<1%", "<1%", "50%", ">99", ">99", "100"]


@pytest.mark.parametrize("game", [hard(), Minesweeper(seed=7)])
def test_the_odds_leave_a_proven_flag_as_it_is(game):
    board = Screen(game).type("r 8 8", "auto 9", "s", "s", "s", "prob").board()
    flags = [(i + 1, j + 1) for i, j in game.view().hidden() if game.glyph(i, j) == "F"]
    assert {board[cell] for cell in flags} == {"F"}


@pytest.mark.parametrize(("moves", "lead"), [("show", "Certainly safe"), ("auto", "Safest, at")])
def test_the_safest_cells_come_first_and_then_the_next_three(moves, lead):
    screen = Screen(hard(8)).type("r 8 15", moves, "prob")
    first, second = screen.in_sight()[-2:]
    assert first.startswith(lead)
    assert "to be a mine" in second

    chances = chances_on(screen)
    riskier = sorted(chance for chance in chances.values() if chance > min(chances.values()))
    named = re.findall(r"\((\d+),(\d+)\) at (\d+%)", second)
    assert [chances[int(row), int(col)] for row, col, _ in named] == riskier[:3]
    assert [said for _, _, said in named] == [f"{chance:.0%}" for chance in riskier[:3]]


def test_a_sure_mine_is_never_listed_as_a_guess():
    screen = Screen(Minesweeper()).type("setup o*o.", "prob")
    assert screen.said_last() == "Certainly safe: (1,4)."


def test_a_script_is_told_only_of_the_safest_cells():
    assert "Next" not in last("hard --seed 3", "r 8 15", "prob")["message"]
