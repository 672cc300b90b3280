"""Wrapping, tables and `help`."""

import random
import re

import pytest
from rich.cells import cell_len

from mines.console.reply import Reply
from mines.screen.figure import Table
from mines.screen.report import plain_lines
from mines.screen.wrapping import wrapped
from mines.start.table import GAME_COMMANDS
from tests.running import last, run
from tests.screen.looking import Screen, hard

WANG = "\u738b\u4e94"  # a Chinese name, which is four columns wide
FULL_STOP = "\u3002"  # the Chinese one


def test_wrapping_keeps_every_word_and_fills_by_screen_width():
    dice = random.Random(1)
    unbroken = ["mines", "r 3 4", "1 in 4"]
    words = [*unbroken, "a", "e\u0301te\u0301", WANG, WANG * 9 + FULL_STOP, "(3,4)"]
    for _ in range(200):
        # The commas keep "r 3 4" and "1 in 4" from joining into one run of numbers.
        text = ", ".join(dice.choices(words, k=30)).replace(FULL_STOP + ",", FULL_STOP)
        room = dice.randrange(10, 80)
        lines = wrapped([text], room)
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        for word in unbroken:
            assert "\n".join(lines).count(word) == text.count(word)
        for line in lines:
            assert cell_len(line) <= room
            assert not line.startswith((" ", FULL_STOP))
        for line in lines[:-1]:
            assert cell_len(line + " 1 in 4,") > room  # or else any next word would have fitted


def test_code_keeps_its_indentation():
    code = ["if a:", "", "\tb  = 1", "    return one + two + three"]
    assert wrapped(code, 20) == ["if a:", "", "    b  = 1", "    return one + two", "    + three"]


def test_a_long_word_stays_whole_and_controls_are_visible():
    assert wrapped(["see " + "x" * 30, "\x1b[2J"], 10) == ["see", "x" * 30, "\\x1b[2J"]


def test_a_table_is_aligned_by_screen_width():
    table = Table([(WANG, "7", "ok"), ("[b]\x07", "10")], ("name", "games\nwon"), "<>")
    assert plain_lines([table]) == [
        "name     games won",
        f"{WANG}             7  ok",
        "[b]\\x07         10",
    ]
    screen = Screen(hard())
    screen.show(Reply(tables=[table]))
    rule = "\u2500"  # the line under the headings
    assert [line.rstrip() for line in screen.in_sight() if rule not in line] == [
        "         games",
        "name       won",
        f"{WANG}         7  ok",
        "[b]\\x07     10",
    ]


def test_a_transcript_passes_users_text_through():
    assert WANG in run("", f"{WANG} 3 4").err


def test_a_transcript_is_whole():
    rows = run("40 100 5 --quiet").out.splitlines()[3:-1]
    assert [row.count(".") for row in rows] == [100] * 40


@pytest.mark.parametrize(("width", "height"), [(80, 24), (60, 20)])
def test_help_leads_with_the_basics_and_names_every_command(width, height):
    text = Screen(hard(), width).type("help").reply()
    words = re.findall(r"\w+", text)
    for command in GAME_COMMANDS.commands:
        assert command.name in words
    assert words.index("reveal") < words.index("hint") < words.index("sweep") < words.index("xray")
    assert max(map(len, text.splitlines())) <= width
    assert text.count("\n") < height


def test_help_all_sums_up_every_command():
    text = run("", "help all").out
    for command in GAME_COMMANDS.commands:
        assert command.summary in text


def test_a_fatal_chord_names_the_flags_to_blame():
    said = last("", "setup *.* .o. ...", "f 3 1 3 2", "c 2 2")["message"]
    assert "the flags at (3,1) and (3,2) were wrong, so the chord hit the mines at" in said
    said = last("", "setup *.* .o. ...", "f 1 1 3 2", "c 2 2")["message"]
    assert "the flag at (3,2) was wrong, so the chord hit the mine at (1,3)." in said
