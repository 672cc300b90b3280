"""Each rule, and each fault that the classic programs had."""

import pytest

from mines import Mask, Minesweeper, State, View
from mines.moves import REVEAL, Move
from tests.running import layout_of


def board(game):
    return game.view().to_rows()


def test_rows_and_columns_are_not_swapped():
    game = Minesweeper.from_rows(["...*", "...."])
    assert (game.mine.get(0, 3), game.mine.get(1, 3)) == (1, 0)
    game.reveal(1, 3)
    assert board(game) == ["....", "...1"]
    with pytest.raises(ValueError, match="row index must be from 0 to 1, not 3"):
        game.reveal(3, 1)


def test_a_zero_is_not_a_mine():
    game = Minesweeper.from_rows(["..*."])
    game.reveal(0, 0)
    assert (board(game), game.state(), game.seen()) == (["01.."], State.PLAYING, 2)


def test_chain_passes_question_marks_and_leaves_flags():
    game = Minesweeper.from_rows(["......*"])
    game.mark(0, 1, Mask.QUESTION)
    game.mark(0, 3)
    game.reveal(0, 0)
    assert board(game) == ["000F..."]
    assert [game.mask.get(0, j) for j in (1, 3, 4)] == [Mask.OPEN, Mask.FLAG, Mask.HIDDEN]


def test_largest_board_opens_in_one_reveal():
    game = Minesweeper(1000, 1000, 0)
    game.reveal(500, 500)
    assert (game.seen(), game.state()) == (1_000_000, State.WON)


def test_largest_board_is_dealt_when_nearly_full():
    game = Minesweeper(1000, 1000, 999_999)
    game.reveal(0, 0)
    assert (game.state(), sum(game.mine.flat())) == (State.WON, 999_999)


def test_loss_shows_mines_and_wrong_flags_and_ends_play():
    game = Minesweeper.from_rows(["*.*.*."])
    game.mark(0, 1)
    game.mark(0, 2)
    game.reveal(0, 0)
    assert (board(game), game.state(), game.seen()) == (["X!*.*."], State.LOST, 0)
    assert not (game.reveal(0, 3) or game.mark(0, 5) or game.chord(0, 0))
    assert board(game) == ["X!*.*."]


def test_reveal_leaves_a_flag_and_an_open_cell_alone():
    game = Minesweeper.from_rows(["*.."])
    assert game.mark(0, 0)
    assert not game.reveal(0, 0)
    assert game.reveal(0, 1)
    assert not game.reveal(0, 1)
    assert not game.mark(0, 1)
    assert (board(game), game.flags(), game.seen()) == (["F1."], 1, 1)


@pytest.mark.parametrize(
    ("flags", "expected", "state"),
    [
        ([], [".1..", "...."], State.PLAYING),
        ([(0, 0)], ["F11.", "111."], State.PLAYING),
        ([(1, 0)], ["X11.", "!11*"], State.LOST),
        ([(0, 0), (1, 0)], ["F1..", "F..."], State.PLAYING),
    ],
)
def test_chord(flags, expected, state):
    game = Minesweeper.from_rows(["*...", "...*"])
    game.reveal(0, 1)
    for cell in flags:
        game.mark(*cell)
    game.chord(0, 1)
    assert (board(game), game.state()) == (expected, state)


def test_chord_on_a_zero_opens_what_a_flag_had_kept_shut():
    game = Minesweeper.from_rows(["...*."])
    game.mark(0, 1)
    game.reveal(0, 0)
    game.mark(0, 1)
    assert game.chord(0, 0)
    assert board(game) == ["001.."]


def test_flag_counter_does_not_drift():
    game = Minesweeper(4, 4, 3)
    counts = []
    for mark in Mask.FLAG, Mask.FLAG, Mask.QUESTION, Mask.HIDDEN, Mask.HIDDEN, None, None:
        game.mark(0, 0, mark)
        counts.append(game.flags())
    assert counts == [1, 1, 0, 0, 0, 1, 0]


def test_flagging_one_mine_many_times_does_not_win():
    game = Minesweeper.from_rows(["*.*"], win="flag")
    for _ in range(5):
        game.mark(0, 0, Mask.FLAG)
    assert game.state() == State.PLAYING
    game.mark(0, 2)
    assert game.state() == State.WON


@pytest.mark.parametrize(("win", "flags"), [("open", 4), ("flag", 1), ("both", 1)])
def test_flagging_everything_does_not_win(win, flags):
    game = Minesweeper.from_rows(["...*"], win=win)
    for j in range(4):
        game.mark(0, j)
    assert (game.state(), game.flags()) == (State.PLAYING, flags)


def test_both_needs_both():
    game = Minesweeper.from_rows(["..*"], win="both")
    game.reveal(0, 0)
    assert game.state() == State.PLAYING
    game.mark(0, 2)
    assert game.state() == State.WON


def test_flags_set_before_the_mines_are_laid_count_towards_a_win():
    game = Minesweeper(1, 2, 1, win="flag")
    game.mark(0, 1)
    assert game.state() == State.PLAYING
    game.reveal(0, 0)
    assert game.state() == State.WON


@pytest.mark.parametrize(
    "size", [(0, 5, 0), (5, 1001, 1), (3, 3, 9), (3, 3, -1), (3.0, 3, 1), (10**5000, 1, 0)],
    ids=range(6),
)  # fmt: skip
def test_bad_size_is_refused_and_changes_nothing(size):
    game = Minesweeper.from_rows(["*.."])
    game.reveal(0, 1)
    with pytest.raises(ValueError, match="must be"):
        game.reset(*size)
    assert (board(game), game.count()) == ([".1."], 1)


@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (2, 0), (0, 3), ("1", 1), (True, 0)])
def test_cell_off_the_board(cell):
    game = Minesweeper(2, 3, 1)
    for method in game.reveal, game.chord, game.mark, game.mine.get, game.view().number:
        with pytest.raises(ValueError, match="index must be"):
            method(*cell)
    assert board(game) == ["...", "..."]


@pytest.mark.parametrize(
    "make",
    [
        lambda: Minesweeper(seed=-1),
        lambda: Minesweeper(win="all"),
        lambda: Minesweeper(first="zero"),
        lambda: Minesweeper().mark(0, 0, Mask.OPEN),
        lambda: Minesweeper.from_rows([]),
        lambda: Minesweeper.from_rows("*.."),
        lambda: Minesweeper.from_rows(["*.", "."]),
        lambda: Minesweeper.from_rows([".x."]),
        lambda: Minesweeper.from_rows(["**"]),
        lambda: View.from_rows([".9"], mines=1),
    ],
)
def test_other_bad_arguments(make):
    with pytest.raises(ValueError):
        make()


def test_reset_gives_new_boards_that_repeat_with_the_seed():
    def series():
        game = Minesweeper(9, 9, 10, seed=5, first="any")
        for _ in range(4):
            yield tuple(layout_of(game))
            game.reveal(0, 0)
            game.reset()
            assert (game.state(), game.seen(), game.flags()) == (State.PLAYING, 0, 0)

    assert list(series()) == list(series())
    assert len(set(series())) == 4


def test_the_matrices_are_separate():
    game = Minesweeper(2, 3, 0)
    game.mask.set(1, 2, 3)
    assert (game.mask.get(1, 2), game.mine.get(1, 2)) == (3, 0)
    game.mask.reset(3, 1, 7)
    assert game.mask.to_lists() == [[7], [7], [7]]


def test_clock_runs_from_the_first_reveal_to_the_end(monkeypatch):
    now = [100.0]
    monkeypatch.setattr("mines.play.history.monotonic", lambda: now[0])
    game, readings = Minesweeper.from_rows([".*.."]), []
    for move, j in (game.mark, 3), (game.reveal, 0), (game.reveal, 1), (game.reveal, 2):
        move(0, j)
        now[0] += 5
        readings.append(game.history.clock.seconds())
    assert readings == [0, 5, 5, 5]
    game.undo()
    now[0] += 2
    assert game.history.clock.seconds() == 7


def test_undoing_the_first_reveal_makes_the_next_one_first():
    game, fresh = Minesweeper(5, 5, 16, seed=1), Minesweeper(5, 5, 16, seed=1)
    game.reveal(0, 0)
    game.undo()
    game.reveal(2, 2)
    fresh.reveal(2, 2)
    assert layout_of(game) == layout_of(fresh)
    assert game.view().number(2, 2) == 0


def test_an_interrupted_move_leaves_no_trace():
    def cells():
        yield 0
        raise KeyboardInterrupt

    game = Minesweeper(6, 6, 8, seed=2)
    with pytest.raises(KeyboardInterrupt):
        game.play_move(Move(REVEAL, cells()))
    assert (board(game), game.seen(), game.dealt) == (["......"] * 6, 0, False)


def test_a_view_is_a_snapshot_that_hides_the_layout():
    one, other = Minesweeper.from_rows(["*.."]), Minesweeper.from_rows(["..*"])
    before = one.view()
    one.reveal(0, 1), other.reveal(0, 1)
    assert one.view() == other.view() != before
    assert one.view().hidden() == one.view().neighbours(0, 1) == [(0, 0), (0, 2)]
    assert (one.view().number(0, 1), one.view().number(0, 0)) == (1, None)
