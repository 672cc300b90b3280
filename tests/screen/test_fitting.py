"""The board stays in sight, whatever is said under it."""

import random
import re

import pytest

from mines import Minesweeper
from mines.console.reply import Reply
from mines.console.terminal import MORE
from mines.screen.boards import Style, board_figure
from mines.screen.layout import Room, arrange
from mines.terms import PLAYING
from tests.screen.looking import Screen, hard

ALL_OF_HARD = {(row, col) for row in range(1, 17) for col in range(1, 31)}


def a_game(screen, seed):
    """Lines of a game with advice, typos and paging. An even seed loses it, and an odd one wins."""
    dice, game = random.Random(seed), screen.session.game

    def cells(mine):
        return [f"{i + 1} {j + 1}" for i, j in game.view().hidden() if game.mine[i][j] == mine]

    def cell(mine):
        return dice.choice(cells(mine))

    yield "r 8 15"
    for _ in range(2):
        lines = ["hint", "nudge", "auto 5", f"why {cell(1)}", f"p {cell(1)}", f"f {cell(1)}"]
        lines += [f"r {cell(0)}", "revael 3 4", "share", "undo", "r 8 15"]
        for line in dice.sample(lines, len(lines)):
            yield line
            if screen.session.more:
                yield ""
    unflagged = (at for at in cells(1) if game.mask.get(*(int(n) - 1 for n in at.split())) == 0)
    yield f"r {' '.join(cells(0)) if seed % 2 else next(unflagged)}"
    assert game.state() is not PLAYING
    yield from ["review", "more"]


def widest(screen):
    """Of the lines that have somewhere to break: an ID is left whole, to be copied."""
    return max(len(line) for line in screen.reply().splitlines() if " " in line)


def words_of(screen):
    reply = screen.answer
    return set(" ".join(reply.text).split())


@pytest.mark.parametrize(
    ("seed", "options"), [(0, {}), (1, {}), (2, {"no_color": True}), (4, {"color_system": None})]
)
def test_hard_keeps_every_row_and_column_at_80x24(seed, options):
    screen = Screen(hard(seed), **options)
    for line in a_game(screen, seed):
        assert screen.type(line).board().keys() == ALL_OF_HARD, line
        assert widest(screen) <= 80


@pytest.mark.parametrize(
    ("seed", "size"), [(0, (16, 30, 99)), (1, (16, 16, 40)), (2, (20, 36, 130))]
)
def test_at_60x20_the_header_stays_and_no_word_is_split(seed, size):
    screen = Screen(Minesweeper(*size, seed), 60, 20)
    for line in a_game(screen, seed):
        assert len(screen.type(line).board()) >= 8 * 16, line
        assert widest(screen) <= 60
        last = screen.reply().replace(MORE, "").split()[-1]
        assert last in words_of(screen) or not words_of(screen)


@pytest.mark.parametrize("size", [(80, 24), (60, 20), (30, 10)])
def test_paging_loses_no_word(size):
    screen = Screen(hard(), *size)
    words = [f"word{n}" for n in range(200)]
    text = [" ".join(words[a:b]) for a, b in [(1, 3), (3, 20), (20, 150), (150, 200)]]
    screen.show(Reply(text, screen.session.board, notes=words[:1]))
    while screen.session.more:
        assert screen.said_last() == MORE
        screen.type("")
    assert re.findall(r"word\d+", screen.console.file.getvalue()) == words


def test_a_caption_is_never_cut():
    screen = Screen(hard())
    slide = Reply(["said"] * 3, screen.session.board, captions=["    code"] * 6)
    screen.show(slide)
    assert screen.in_sight()[-6:] == ["    code"] * 6 and not screen.session.more
    assert screen.board()


def test_typos_do_not_push_the_board_away():
    assert Screen(hard()).type("r 8 15", *["oops"] * 5).board().keys() == ALL_OF_HARD


@pytest.mark.parametrize("line", ["help", "xray", "trace 5 5", "trace 5 5 depth", "bits 1 1"])
def test_lessons_on_a_small_board_fit_the_screen(line):
    text = Screen(Minesweeper(9, 9, 10, seed=1)).type(line).reply()
    assert len(text.splitlines()) <= 23 and max(map(len, text.splitlines())) <= 80
    assert "Showing" not in text


def test_a_large_board_shows_the_part_round_the_last_move():
    screen = Screen(Minesweeper(100, 200, 10)).type("f 100 150")
    text = screen.reply()
    assert "rows 84-100 of 100, columns 134-166 of 200" in text and screen.board()[100, 150] == "F"
    assert len(text.splitlines()) <= 23 and max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize("size", [(80, 24), (60, 20)])
def test_odds_are_percentages_of_the_part_that_matters(size):
    for seed in range(3):
        screen = Screen(hard(seed), *size).type("r 8 27", "prob")
        chances, board = screen.answer.data["probabilities"], screen.board()
        for (row, col), text in board.items():
            if (chance := chances[row - 1][col - 1]) is not None:
                outside = re.search(r"\. is (\d+)%", screen.reply())
                text = {"o": "0", "*": "100", ".": outside and outside[1]}.get(text, text)
                assert abs(int(text.strip("<>%")) - 100 * chance) <= 1
        assert "o" in board.values() and (8, 27) in board
        assert size != (80, 24) or len(board) == 16 * 30
        assert (16, 1) in screen.type("prob 16 1").board()


@pytest.mark.parametrize("focus", [(50, 100), (1, 1), (2, 199), (100, 200)])
def test_a_cropped_board_keeps_two_cells_round_its_focus(focus):
    """However much else, far off on one side, would also like to be in sight."""
    view, (row, col) = Minesweeper(100, 200, 10).view(), focus
    at = view.grid.index(row - 1, col - 1)
    for side in -1, 1:
        rows = [i for n in range(30) if 0 <= (i := row - 1 + side * n) < 100]
        cols = [j for n in range(60) if 0 <= (j := col - 1 + side * n) < 200]
        figure = board_figure(view, {}, at, [], Style())
        figure = figure._replace(rest=[view.grid.index(i, j) for i in rows for j in cols])
        ((frame,),) = arrange(figure, Room(80, 20))
        for shown, centre, size in (frame.rows, row - 1, 100), (frame.cols, col - 1, 200):
            near, far = (shown[0], shown[-1])[::side]
            assert 10 < len(shown) < size and 0 <= min(near, far) <= max(near, far) < size
            if 0 < far < size - 1:
                assert near == min(max(centre - 2 * side, 0), size - 1)


@pytest.mark.parametrize("game", [hard(), Minesweeper(seed=7)])
def test_the_odds_leave_a_proven_flag_as_it_is(game):
    board = Screen(game).type("r 8 8", "auto 9", *["s"] * 3, "prob").board()
    flags = [(i + 1, j + 1) for i, j in game.view().hidden() if game.glyph(i, j) == "F"]
    assert flags and {board[cell] for cell in flags} == {"F"}
