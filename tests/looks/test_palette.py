"""The picture that a notebook shows."""

from xml.etree import ElementTree

import pytest

from mines import Minesweeper
from mines.game import Minesweeper as Rules


def texts(shown):
    nodes = ElementTree.fromstring(shown._repr_html_()).iter()
    return [node.text for node in nodes if node.text]


def test_a_notebook_counts_from_0():
    game = Minesweeper.from_rows(["*..", "..."])
    game.reveal(0, 1)
    # The numbers of the columns come first, and then each row after its own number.
    assert "".join(texts(game)) == "012" + "0.1." + "1..."
    assert "".join(texts(game.mine)) == "012" + "0100" + "1000"
    assert texts(game.view()) == texts(game)


def test_a_notebook_has_the_colours_of_the_game():
    game = Minesweeper.from_rows(["*..", "..."])
    game.reveal(0, 1)
    assert 'color: #0000ff; background: #eeeeee">1<' in game._repr_html_()


def test_a_notebook_gets_a_corner_of_a_huge_board():
    html = Minesweeper(500, 700, 10)._repr_html_()
    assert len(html) < 400_000
    assert "corner of 500 rows and 700 columns" in html


def test_a_notebook_shows_whatever_was_put_in_a_matrix():
    matrix = Rules(2, 2, 0).mine
    matrix[:] = [["<b>", None], [-300]]
    assert {"<b>", "None", "-300"} <= set(texts(matrix))


@pytest.mark.parametrize(("rows", "cols"), [(40, 2), (41, 2), (2, 40), (2, 41)])
def test_a_notebook_says_so_just_when_it_leaves_cells_out(rows, cols):
    html = Minesweeper(rows, cols, 1)._repr_html_()
    assert ("corner of" in html) == (html.count("<td") < rows * cols)


@pytest.mark.parametrize(("value", "shown"), [(12345678, "12345678"), (123456789, "12345...")])
def test_a_notebook_cuts_only_a_value_of_over_eight_characters(value, shown):
    matrix = Rules(1, 1, 0).mine
    matrix[0][0] = value
    assert texts(matrix)[-1] == shown
