"""What `import mines` promises, beyond the rules."""

import copy
import pickle
import subprocess
import sys

import pytest

import mines
from mines import Mask, Minesweeper, State, View
from tests.running import ROOT, last


def small():
    return Minesweeper.from_rows(["*...", "....", "..*."])


def test_the_matrices_are_lists_of_rows():
    game = small()
    game.mark(0, 0, Mask.FLAG)
    assert game.mine[2][2] == game.mine.get(2, 2) == 1
    assert list(game.mine) == [[1, 0, 0, 0], [0, 0, 0, 0], [0, 0, 1, 0]]
    assert repr(game.mask[0]) == "[2, 0, 0, 0]"
    game.mine[0][1] = 1
    assert [row[1] for row in game.mine] == [1, 0, 0]
    assert game.number(1, 1) == 3


def test_printing():
    game = small()
    game.reveal(0, 3)
    game.mark(0, 0)
    assert str(game) == str(game.view()) == "F 1 0 0\n. 2 1 1\n. . . ."
    assert str(game.mine) == "1 0 0 0\n0 0 0 0\n0 0 1 0"


@pytest.mark.parametrize("cell", [(-1, 0), (3, 0), (0, 4), (0.0, 1)])
def test_number_and_neighbours_refuse_a_cell_off_the_board(cell):
    for method in small().number, small().neighbours:
        with pytest.raises(ValueError, match="index must be"):
            method(*cell)


def test_changed_follows_moves_undo_and_redo():
    game = small()
    assert game.changed() == []
    game.reveal(0, 3)
    opened = game.changed()
    assert sorted(opened) == [(i, j) for i in (0, 1) for j in (1, 2, 3)]
    assert not game.reveal(0, 3)
    assert game.changed() == []
    assert game.undo()
    assert game.changed() == opened
    assert game.seen() == 0
    assert not game.undo()
    assert game.changed() == []
    assert game.redo()
    assert game.changed() == opened
    assert not game.redo()


def test_a_new_move_leaves_nothing_to_redo():
    game = small()
    game.reveal(0, 3)
    game.undo()
    game.mark(0, 0)
    assert not game.redo()
    assert game.seen() == 0
    assert last("--board 4x3:u802", "r 1 4", "undo", "f 1 1", "redo")["changed"] == []


def test_a_move_that_does_nothing_leaves_redo_alone():
    game = small()
    game.reveal(0, 3)
    game.undo()
    assert not game.chord(0, 0)
    assert game.redo()


@pytest.mark.parametrize(
    "twin_of", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_goes_its_own_way(twin_of):
    game = Minesweeper(9, 9, 10, seed=3)
    game.reveal(4, 4)
    before, twin = (game.view(), game.mine.to_lists()), twin_of(game)
    assert type(twin) is Minesweeper
    assert twin.view() == game.view()
    twin.undo()
    twin.reveal(0, 0)
    assert (game.view(), game.mine) == before
    assert twin.mine != game.mine
    assert game.undo()
    assert game.seen() == 0
    assert twin.seen() > 0


def test_reset_with_a_seed_starts_that_seed_s_series():
    game, fresh = Minesweeper(9, 9, 10), Minesweeper(9, 9, 10, seed=4)
    game.reset(seed=4)
    for _ in range(2):
        assert game.reveal(4, 4)
        assert fresh.reveal(4, 4)
        assert (game.seed, game.mine) == (fresh.seed, fresh.mine)
        game.reset(), fresh.reset()
    with pytest.raises(ValueError, match="seed"):
        game.reset(3, 3, 1, seed=-1)
    assert game.rows == 9


def test_saving_and_loading(tmp_path):
    game, path = Minesweeper(9, 9, 10, seed=3, win="both", no_guess=True), tmp_path / "game"
    game.reveal(4, 4)
    game.mark(*game.view().hidden()[0])
    game.undo()
    game.save(path)
    game.save(str(path))
    loaded = mines.load(path)
    assert type(loaded) is Minesweeper
    assert (loaded.win, loaded.seed) == ("both", 3)
    assert loaded.redo()
    assert game.redo()
    assert (loaded.mine, loaded.mask) == (game.mine, game.mask)
    assert last(["--board", str(path)], "redo", "show")["board"] == game.view().to_rows()


@pytest.mark.parametrize("matrix", ["mine", "mask"])
def test_a_game_that_a_save_cannot_hold_is_refused(matrix, tmp_path):
    game = small()
    getattr(game, matrix)[1][1] = 1
    with pytest.raises(ValueError, match="only moves"):
        game.save(tmp_path / "game")
    assert not (tmp_path / "game").exists()


@pytest.mark.parametrize(
    "text", ["*.\n..\n\n.*\n..\n", "2x2:u8\n2x2:u4\n", "2x2x1\nMH\nHH\n2x2x1\nHM\nHH\n"]
)
def test_load_warns_that_it_took_the_first_of_several_boards(text, tmp_path):
    (tmp_path / "boards").write_text(text)
    with pytest.warns(UserWarning, match="several boards"):
        game = mines.load(tmp_path / "boards")
    assert game.mine.to_lists() == [[1, 0], [0, 0]]


def test_load_reads_a_board_and_save_does_not_replace_it(tmp_path):
    path = tmp_path / "board.txt"
    path.write_text("*..\n...\n")
    game = mines.load(path)
    assert game.mine == [[1, 0, 0], [0, 0, 0]]
    assert game.state() is State.PLAYING
    with pytest.raises(FileExistsError):
        game.save(path)
    assert path.read_text() == "*..\n...\n"
    path.write_text("mines save 1\nsize 3")
    with pytest.raises(ValueError, match="cut off"):
        mines.load(path)
    with pytest.raises(FileNotFoundError):
        mines.load(tmp_path / "missing")


def test_a_view_without_a_total_has_hints_but_no_odds():
    view = View.from_rows(["...", "121"])
    advice = mines.hint(view)
    assert view.mines is None
    assert (advice["verdict"], advice["row"], advice["col"]) == (
        "safe",
        0,
        1,
    )
    with pytest.raises(ValueError, match="total"):
        mines.probabilities(view)


@pytest.mark.parametrize("own", ["engine.py", "engine/__init__.py"])
def test_a_users_own_engine_is_theirs(own, tmp_path):
    (tmp_path / own).parent.mkdir(exist_ok=True)
    (tmp_path / own).write_text("NAME = 'theirs'")
    program = f"import sys; sys.path.append({str(ROOT)!r}); import mines, engine"
    program += "; print(engine.NAME, mines.Minesweeper().rows)"
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert done.stdout.split() == [b"theirs", b"8"]


def test_views_are_equal_just_when_their_shape_cells_and_total_are():
    def views():
        shapes = [["1.", ".."], ["1..."], [".1", ".."]]
        return [View.from_rows(rows, total) for rows in shapes for total in (None, 1, 2)]

    for at, view in enumerate(views()):
        assert [place for place, other in enumerate(views()) if other == view] == [at]
