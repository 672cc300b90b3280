"""`xray`, `bits` and `trace`."""

import re
import tracemalloc

import pytest

from mines import Minesweeper
from mines.classroom.flood import Flood
from mines.game import Minesweeper as Rules
from tests.reference import Reference
from tests.running import last, layout_of, replies, run, say, session_of


def test_looking_inside_changes_nothing():
    looks = ["xray", "trace 3 4", "trace 3 4 depth", "trace 3 4 wave 2", "bits 1 1", "show"]
    assert last("--seed 7", *looks, "r 8 1") == last("--seed 7", "r 8 1")


def test_xray_follows_the_moves_while_it_is_on():
    on, off = replies("", "setup *..", "xray on", "f 1 1", "xray off", "r 1 2")[3::2]
    assert (on["mine"], on["mask"]) == ([[1, 0, 0]], [[2, 0, 0]])
    assert "mine" not in off


def test_xray_counts_as_the_code_does_and_marks_only_what_changed():
    drawn = run("", "setup *.*.\nxray on\nf 1 2\nr 1 1").out.split("> r 1 1")[1].splitlines()
    assert drawn[2].split() == [*"0123", *"0123", *"1234"]
    assert re.findall(r"\[\S]", drawn[3]) == ["[1]", "[X]"]


@pytest.mark.parametrize(
    ("cell", "byte", "revealed", "flagged"),
    [("1 1", 0xE0, 0x60, 0xE0), ("1 2", 0x12, 0x12, 0x52), ("1 3", 0xA0, 0x20, 0xE0),
     ("1 4", 0x91, 0x11, 0xD1), ("1 5", 0x80, 0x00, 0xC0)],
)  # fmt: skip
def test_bits(cell, byte, revealed, flagged):
    reply = last("", "setup Fo*..", f"bits {cell}")
    assert (reply["byte"], reply["revealed"], reply["flagged"]) == (byte, revealed, flagged)


@pytest.mark.parametrize("seed", range(10))
def test_trace_against_real_waves_and_real_recursion(seed):
    game = Minesweeper(7, 9, 6, seed)
    game.reveal(3, 3)
    reference = Reference(layout_of(game))
    order, depths = [], []

    def recurse(cell, depth):
        if cell not in order and cell != (0, 0):
            order.append(cell), depths.append(depth)
            for other in reference.around(cell) if reference.number(cell) == 0 else ():
                recurse(other, depth + 1)

    recurse((3, 3), 1)
    *_, waves, deep = replies(f"7 9 6 --seed {seed}", "f 1 1", "trace 4 4", "trace 4 4 depth")
    assert (deep["order"], deep["depths"]) == ([[i + 1, j + 1] for i, j in order], depths)
    wave, done = {(3, 3)}, {(0, 0)}
    for traced in waves["waves"]:
        assert {(row - 1, col - 1) for row, col in traced} == wave
        done |= wave
        wave = {c for z in wave if reference.number(z) == 0 for c in reference.around(z)} - done
    assert not wave


@pytest.mark.parametrize("seed", range(10))
def test_the_waves_come_in_the_order_of_the_rules_own_flood(seed):
    opened = []

    class Watched(Rules):
        def open_cell(self, i, j):
            opened.append(i * self.cols + j)
            super().open_cell(i, j)

    plain, game = Watched(7, 9, 6), Minesweeper(7, 9, 6, seed)
    plain.seed = seed
    for each in plain, game:
        each.mark(2, 3), each.mark(4, 4, 3)
    plain.reveal(3, 3)
    assert [cell for wave in Flood(game, 3 * 9 + 3).waves for cell in wave] == opened


def test_the_queue_drains():
    reply = last("1 3 0", "trace 1 1")
    assert reply["message"].endswith("Queue: (1,3) Wave 4 opens nothing new. Queue: empty")
    assert reply["queues"] == [[[1, 1]], [[1, 2]], [[1, 3]]]
    assert last("1 3 0", "trace 1 1 wave 2")["waves"] == [[[1, 1]], [[1, 2]]]
    assert last("1 3 0", "trace 1 1 wave 99") == last("1 3 0", "trace 1 1 all") == reply


def test_a_person_gets_one_wave_at_a_time():
    session = session_of(Minesweeper(1, 3, 0), interactive=True)
    pages = [say(session, line) for line in ["trace 1 1", "more", "more", "more"]]
    drawn = [["".join(panel.texts) for panel in page.picture().panels] for page in pages]
    assert drawn == [["1..", "0.."], ["12.", "00."], ["123", "000"], ["123", "000"]]
    assert [len(page.text) for page in pages] == [1, 2, 3, 4]
    assert not session.more


@pytest.mark.parametrize("rest", ["wave", "wave 0", "wave x", "all 2", "depth all", "deep"])
def test_a_bad_trace_is_refused(rest):
    assert last("", f"trace 1 1 {rest}")["error"] == "bad_arguments"


def test_trace_depth_survives_what_recursion_would_not():
    assert "overflow" in last("60 0", "trace 1 1 depth")["message"]


@pytest.mark.parametrize("line", ["trace 1 1", "trace 1 1 depth"])
def test_a_trace_takes_a_few_bytes_for_each_cell(line):
    session = session_of(Minesweeper(60, 60, 0), interactive=True)
    say(session, "help")  # so that every command has been imported
    tracemalloc.start()
    try:
        say(session, line).picture()
        assert tracemalloc.get_traced_memory()[1] < 120 * 60 * 60
    finally:
        tracemalloc.stop()
