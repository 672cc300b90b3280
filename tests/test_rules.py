"""The plain rules on their own, and the fast twins held against them."""

import random

import pytest

import mines
from mines import game as rules
from mines.grid import Grid
from mines.play import game as history
from mines.play.flood import flood_runs
from mines.terms import FLAG, MINE, OPEN, QUESTION, Win
from tests.reference import Reference
from tests.test_reference import random_rows


def plain_game(rows, win="open"):
    game = rules.Minesweeper(len(rows), len(rows[0]), "".join(rows).count("*"), Win(win))
    game.mine[:] = [[int(cell == "*") for cell in row] for row in rows]
    game.dealt = True
    return game


def cells_with(game, mask):
    return {(i, j) for i, row in enumerate(game.mask) for j, own in enumerate(row) if own == mask}


@pytest.mark.parametrize("win", ["open", "flag", "both"])
def test_the_class_alone_plays_like_the_reference(win):
    chance, endings = random.Random(win), set()
    for _ in range(80):
        rows = random_rows(chance)
        game, reference = plain_game(rows, win), Reference(rows, win)
        for letter in chance.choices("rrcff", k=30):
            cell, before = chance.choice(reference.cells), reference.board()
            reference.play(letter, cell)
            changed = {"r": game.reveal, "c": game.chord, "f": game.mark}[letter](*cell)
            assert changed == (reference.board() != before)
            assert cells_with(game, OPEN) == reference.opened
            assert cells_with(game, FLAG) == reference.flags()
            assert game.state().name.lower() == reference.state()
            assert game.neighbours(*cell) == reference.around(cell)
            assert game.number(*cell) == reference.number(cell)
        endings.add(reference.state())
    assert endings == {"won", "lost", "playing"}


def test_the_class_alone_deals_its_mines_at_the_first_reveal():
    game = rules.Minesweeper(6, 7, 12)
    assert not any(map(any, game.mine))
    game.reveal(2, 3)
    assert sum(map(sum, game.mine)) == 12
    assert game.number(2, 3) == 0


def test_an_ordinary_game_runs_the_plain_flood(monkeypatch):
    asked, number = set(), rules.Minesweeper.number
    monkeypatch.setattr(
        rules.Minesweeper, "number", lambda self, *cell: asked.add(cell) or number(self, *cell)
    )
    mines.Minesweeper(30, 40, 0).reveal(0, 0)
    assert len(asked) == 30 * 40


def marked_board(chance):
    """Sparse enough for long floods, with flags and open cells in their way."""
    height, width, density = chance.randint(1, 14), chance.randint(1, 14), chance.random() / 8
    rows = ["".join(".*"[chance.random() < density] for _ in range(width)) for _ in range(height)]
    rows[0] = "." + rows[0][1:]
    game = plain_game(rows)
    for _ in range(chance.randrange(height * width // 2 + 1)):
        i, j = chance.randrange(height), chance.randrange(width)
        game.mask[i][j] = chance.choice([FLAG, FLAG, QUESTION, FLAG if game.mine[i][j] else OPEN])
    return game


def test_the_fast_twins_agree_with_the_rules():
    chance, floods = random.Random(3), 0
    for _ in range(600):
        game = marked_board(chance)
        cells = [(i, j) for i in range(game.rows) for j in range(game.cols)]
        numbers = [MINE if game.mine[i][j] else game.number(i, j) for i, j in cells]
        assert list(Grid(game.rows, game.cols).numbers(game.mine.flat())) == numbers
        zeros = [cell for cell, n in zip(cells, numbers, strict=True) if n == 0]
        for start in [cell for cell in chance.sample(zeros, len(zeros)) if game.can_open(*cell)][
            :1
        ]:
            runs, before = list(flood_runs(game.mine, game.mask, *start)), cells_with(game, OPEN)
            game.flood(*start)
            by_runs = [(row, col) for row, left, end in runs for col in range(left, end)]
            assert sorted(by_runs) == sorted(cells_with(game, OPEN) - before)
            floods += 1
    assert floods > 400


def test_a_game_is_the_same_whichever_flood_it_uses(monkeypatch):
    def positions():
        game, chance = mines.Minesweeper(20, 20, 25, seed=1), random.Random(1)
        for name in chance.choices(["reveal", "mark", "chord", "undo"], [2, 4, 1, 2], k=300):
            cell = () if name == "undo" else (chance.randrange(20), chance.randrange(20))
            yield getattr(game, name)(*cell), game.view(), game.seen(), sorted(game.changed())

    plain = list(positions())
    monkeypatch.setattr(history, "HUGE", 0)
    assert list(positions()) == plain


def test_the_class_alone_prints_its_board():
    chance = random.Random(4)
    for _ in range(60):
        rows = random_rows(chance)
        game, reference = plain_game(rows), Reference(rows)
        for letter in chance.choices("rff", k=6):
            reference.play(letter, cell := chance.choice(reference.cells))
            {"r": game.reveal, "f": game.mark}[letter](*cell)
        assert str(game) == "\n".join(map(" ".join, reference.board()))


@pytest.mark.parametrize("kind", [rules.Minesweeper, mines.Minesweeper])
@pytest.mark.parametrize("mark", [77, OPEN, -1, "F", [], True, False])
def test_a_mark_that_is_none_is_refused(kind, mark):
    game = kind(2, 2, 1)
    with pytest.raises(ValueError, match="a mark is"):
        game.mark(0, 0, mark)
    assert game.mask == [[0, 0], [0, 0]]


def test_a_game_and_a_matrix_say_what_they_are():
    game = mines.Minesweeper(1, 2, 1, seed=7)
    assert repr(game) == "<Minesweeper rows=1 cols=2 mines=1 seed=7 PLAYING>"
    assert repr(game.mask) == "<Matrix rows=1 cols=2 [[0, 0]]>"
    assert (
        repr(rules.Minesweeper(2, 3, 1)) == "<Minesweeper rows=2 cols=3 mines=1 seed=None PLAYING>"
    )


@pytest.mark.parametrize("kind", [rules.Minesweeper, mines.Minesweeper])
def test_reset_lays_just_the_mines_asked_for(kind):
    """On the same shape too, where the last game's mines could be left lying."""
    game = kind(5, 6, 9)
    for size in (5, 6, 9), (5, 6, 9), (5, 6, 3), (7, 2, 0), (4, 4, 15), (5, 6, 9):
        game.reset(*size)
        game.reveal(1, 1)
        assert (len(game.mine), len(game.mine[0]), sum(map(sum, game.mine))) == size
        assert game.mine_count == size[2]
