"""The file that `save` writes at the prompt of `mines solve`."""

import pytest

from mines.formats.results import Position
from mines.formats.saved_position import write_position
from mines.grid import ALL_EDGES, BOTTOM, RIGHT, Labels
from mines.view import View
from tests.formats.reading import position, refusal

TITLE = "Position for mines solve (. is hidden, F is a flag)\n"


@pytest.mark.parametrize("rows", [["."], ["8"], ["11", "F?"], [".100", ".211", "...."]])
@pytest.mark.parametrize("mines", [None, 0])
def test_what_is_written_reads_back(rows, mines):
    view = View.from_rows(rows, mines)
    for labels in None, Labels(tuple("cba"[: view.rows]), tuple("0123"[: view.cols])):
        for open_edges in None, *range(ALL_EDGES + 1):
            written = Position(view, "", labels, open_edges)
            assert position(write_position(written).decode() + "# a comment\n") == written


@pytest.mark.parametrize(
    "settings, open_edges",
    [("", 0), ("mines: 2\n", 0), ("walls:\n", ALL_EDGES), ("walls: top left\n", BOTTOM | RIGHT)],
)
def test_a_file_of_release_1_keeps_its_meaning(settings, open_edges):
    assert position(f"{TITLE}{settings}.100\n.211\n....\n").open_edges == open_edges


@pytest.mark.parametrize("rest", ["walls: middle\n..\n", "mines: many\n..\n", "..\n.\n", ""])
def test_a_damaged_file_is_refused(rest):
    assert "damaged" in refusal(TITLE + rest, position)
