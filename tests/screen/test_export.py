"""Pictures for slides."""

import re
from collections import Counter
from xml.etree import ElementTree

import pytest

from mines import Minesweeper
from mines.screen.boards import Style, board_figure
from mines.screen.svg import to_html, to_svg
from tests.running import last, run


def count_words(text):
    """Brackets are left out, since a picture draws them as boxes."""
    return Counter(re.sub(r"[\[\]()]", " ", text).split())


@pytest.mark.parametrize("line", ["show", "hint", "prob", "xray", "trace 8 8"])
def test_export_writes_the_last_thing_drawn(line, tmp_path):
    path = tmp_path / "a.svg"
    transcript = run("--seed 7", f"r 3 4\n{line}\nshare\nexport {path}").out
    drawn = transcript.split(f"> {line}\n")[1].split("> share")[0]
    drawn = drawn.replace("[ ]", "A solid box").replace("( )", "a dashed box")
    exported = " ".join(node.text for node in ElementTree.parse(path).findall(".//{*}text"))
    assert count_words(exported) == count_words(drawn)


@pytest.mark.parametrize("line", ["show", "hint", "prob", "xray", "trace 8 8"])
def test_an_html_export_is_a_page_with_the_picture_in_it(line, tmp_path):
    path = tmp_path / "a.HTML"
    run("--seed 7", f"r 3 4\n{line}\nexport {path}")
    page = path.read_text("utf-8")
    assert page.startswith("<!DOCTYPE html>")
    assert "<svg" in page


@pytest.mark.parametrize("write", [to_svg, to_html])
def test_text_in_an_export_never_becomes_markup(write):
    figure = board_figure(Minesweeper().view(), {}, 0, [], Style())
    assert "&lt;b&gt; &amp;" in write(figure, ["<b> &"])


def test_export_replaces_only_its_own_pictures(tmp_path):
    path = tmp_path / "a.html"
    path.write_text("my worksheet")
    assert last("", f"export {path}")["error"] == "file_exists"
    assert last("", f"export --force {path}", f"export {path}")["ok"]
    assert last("", f"export {tmp_path / 'a.png'}")["error"] == "bad_arguments"


@pytest.mark.parametrize("line", ["show", "hint", "prob", "xray"])
def test_each_cell_of_a_picture_is_in_line_with_the_numbers_of_its_row_and_column(line, tmp_path):
    path = tmp_path / "a.svg"
    run("--seed 7", f"r 3 4\n{line}\nexport {path}")
    picture = ElementTree.parse(path)
    labels = picture.findall(".//{*}text[@font-size='13']")
    places = [(float(label.get("x")), float(label.get("y"))) for label in labels]
    tiles = picture.findall(".//{*}rect[@x]")
    assert len(tiles) >= 8 * 8
    for tile in tiles:
        left, top, width, height = (float(tile.get(name)) for name in ("x", "y", "width", "height"))
        assert any(x == left + width / 2 and y < top for x, y in places)
        assert any(x < left and top < y < top + height for x, y in places)
