import io
import re
from collections import Counter
from xml.etree import ElementTree

import pytest
from rich.color import Color, ColorSystem

from engine.console.drawing.heat import lettering, percent
from engine.console.drawing.palette import COLOURS, MARKED, colours
from mines import Minesweeper
from tests.running import last, run, screen


def hard():
    return Minesweeper(16, 30, 99, seed=3)


def rows_drawn(text):
    return [int(row) for row in re.findall(r"^[│| ]? ?(\d+)  ?[\[(]?\S", text, re.M)]


@pytest.mark.parametrize("no_color", [True, False])
@pytest.mark.parametrize(
    "lines", [["show"], ["hint"], ["prob"], ["prob 7 10"], ["p 7 11"], ["r 7 19"], ["auto"]]
)
def test_hard_fits_the_screen_with_its_prompt(lines, no_color):
    options = {"force_terminal": True, "color_system": "256", "no_color": no_color}
    text = re.sub("\x1b\\[[0-9;]*m", "", screen(hard(), "r 8 15", *lines, **options))
    assert len(text.splitlines()) <= 23 and max(map(len, text.splitlines())) <= 80
    assert "Showing" not in text and set(range(1, 17)) <= set(rows_drawn(text))


@pytest.mark.parametrize("line", ["help", "xray", "trace 5 5", "trace 5 5 depth", "bits 1 1"])
def test_lessons_on_a_small_board_fit_the_screen(line):
    for seed in range(5):
        text = screen(Minesweeper(9, 9, 10, seed), line)
        assert len(text.splitlines()) <= 23 and max(map(len, text.splitlines())) <= 80
        assert "Showing" not in text


def test_a_large_board_shows_the_part_round_the_last_move():
    text = screen(Minesweeper(100, 200, 10), "f 100 150")
    assert "rows 83-100 of 100, columns 134-166 of 200" in text and "[F]" in text
    assert len(text.splitlines()) <= 23 and max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize("width", [1, 12, 30])
def test_a_tiny_ascii_screen(width):
    file = io.TextIOWrapper(io.BytesIO(), "ascii")
    assert "Showing" in screen(hard(), "r 8 15", "xray", file=file, width=width, height=4)


def test_a_transcript_is_whole():
    rows = run("40 100 5 --quiet").out.splitlines()[3:-1]
    assert [row.count(".") for row in rows] == [100] * 40


def test_marks_show_without_colour():
    game = Minesweeper.from_rows(["*...", "..*."])
    assert " 1 (.)[2](.) . " in screen(game, "r 1 2", "p 1 2")
    assert "[#] 2  @ " in screen(game, "f 1 1", classic=True)


def contrast(*pair, system):
    def luminance(name):
        parts = Color.parse(name).downgrade(system).get_truecolor().normalized
        linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, light = sorted(map(luminance, pair))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize(
    ("system", "least"),
    [(ColorSystem.TRUECOLOR, 4.0), (ColorSystem.EIGHT_BIT, 3.0), (ColorSystem.STANDARD, 2.5)],
)
def test_every_glyph_stands_out_from_its_background(system, least):
    for role in COLOURS.keys() - {"0"}:
        for mark in None, *MARKED:
            for col in 0, 5:
                pair = colours(role, mark, 0, col, banding=True)
                assert contrast(*pair, system=system) >= least, (role, pair)


def test_0_and_100_are_only_for_certainties():
    chances = [0, 1e-300, 0.004, 0.5, 0.996, 1 - 1e-16, 1]
    assert list(map(percent, chances)) == ["0%", "<1%", "<1%", "50%", ">99", ">99", "100"]


def test_lettering_has_a_symbol_for_every_chance():
    symbol, key = lettering(Counter({0.2: 9, 0.5: 2, 0.07: 1, 0: 1, 1: 1}))
    assert "".join(map(symbol, [0, 0.07, 0.2, 0.5, 1])) == "Sa.bM"
    assert key.endswith(".=20% a=7% b=50%")
    symbol, key = lettering(Counter(n / 1000 for n in range(1001)))
    assert f"{symbol(0.512)}=50-55%" in key and f"{symbol(0.999)}=>95%" in key


@pytest.mark.parametrize("line", ["show", "hint", "prob", "xray", "trace 8 8"])
def test_export_writes_the_last_thing_drawn(line, tmp_path):
    svg, html = tmp_path / "a.svg", tmp_path / "a.HTML"
    transcript = run("--seed 7", f"r 3 4\n{line}\nshare\nexport {svg}\nexport {html}").out
    words = [node.text for node in ElementTree.parse(svg).findall(".//{*}text")]
    drawn = transcript.split(f"> {line}\n")[1].split("> share")[0].replace("\n[ ]", " The [ ]")
    drawn = drawn.replace("[ ]", "solid box").replace("( )", "dashed boxes")
    assert Counter(re.sub(r"[][()]", " ", " ".join(words)).split()) == Counter(
        re.sub(r"[][()]", " ", drawn).split()
    )
    assert html.read_text().startswith("<!DOCTYPE html>") and "<svg" in html.read_text()


def test_export_replaces_only_its_own_pictures(tmp_path):
    path = tmp_path / "a.html"
    path.write_text("my worksheet")
    assert last("", f"export {path}")["error"] == "file_exists"
    assert last("", f"export --force {path}", f"export {path}")["ok"]
    assert last("", f"export {tmp_path / 'a.png'}")["error"] == "bad_arguments"
