"""Ranges, several moves on a line, sweeps and automatic flags."""

import random

import pytest

from mines import Minesweeper
from tests.reference import Reference
from tests.running import last, replies, say, session_of
from tests.test_reference import random_rows

WALL = "setup *.*.*. ...... ......"


def board_after(*lines, arguments=""):
    answers = replies(arguments, *lines, "show")
    assert all(answer["ok"] for answer in answers), answers
    return answers[-1]["board"]


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("r 2 2-4", ["r 2 2", "r 2 3", "r 2 4"]),
        ("1-2 6", ["r 1 6", "r 2 6"]),
        ("r 2 4-2", ["r 2 2 2 3 2 4"]),
        ("f 1-2 5-6", ["f 1 5 1 6 2 5 2 6"]),
        ("1 1-2 f", ["f 1 1 1 2"]),
        ("f 1 1 r 2 1 c 2 1", ["f 1 1", "r 2 1", "c 2 1"]),
        ("f1 1r2 1?1 3", ["f 1 1", "r 2 1", "? 1 3"]),
        ("flag 1 1; 2 1;c 2 1;", ["f 1 1", "r 2 1", "c 2 1"]),
        ("1 1 #; 1 3 #;1 1 @", ["f 1 3"]),
        ("1 1 f 1 3", ["f 1 1", "f 1 3"]),
        ("1 1 f 1 3 r 2 2", ["f 1 1 1 3", "r 2 2"]),
        ("f 1 1 # not; r 1 3", ["f 1 1"]),
        ("f 1 1; # r 1 3", ["f 1 1"]),
        ('"f 1 1" ', ["f 1 1"]),
    ],
)
def test_a_line_means_its_moves_in_turn_and_is_one_undo(line, meaning):
    assert board_after(WALL, line) == board_after(WALL, *meaning) != board_after(WALL)
    assert board_after(WALL, line, "undo") == board_after(WALL)
    assert board_after(WALL, line, "undo", "redo") == board_after(WALL, line)


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("r 2 2 f 9 9", "off_board", "row 9"),
        ("r 2 2-7", "off_board", "column 2-7"),
        ("r 2-5 1", "off_board", "Did you mean r 1 2-5?"),
        ("r 2 2 f", "bad_arguments", "f needs a row and a column"),
        ("r 2 f 1 1", "bad_arguments", "r needs a row and a column"),
        ("r 2 2-", "bad_arguments", "not a row or column"),
        ("r 2 2 x 1 1", "bad_arguments", '"x" is not a row'),
        ("r 2 1o", "bad_arguments", '"1o" is not a row'),
        ("r 2 2; hint", "bad_arguments", "only moves can share a line"),
        ("r 2 2; zz 1 1", "unknown_command", "zz"),
        ("why 1 1-2", "bad_arguments", "one cell"),
        (";", "unknown_command", '";"'),
    ],
)
def test_one_slip_stops_the_whole_line(line, code, said):
    *_, reply, after = replies("", WALL, line, "show")
    assert reply["error"] == code
    assert said in reply["message"]
    assert after["board"] == board_after(WALL)


def test_a_semicolon_may_be_part_of_a_file_s_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert last("", "save a;b")["ok"]
    assert (tmp_path / "a;b").exists()


def test_a_range_passes_over_cells_and_only_sets_flags():
    reply = last("", WALL, "r 2 2", "f 1 1", "f 1-2 1-2")
    assert reply["changed"] == [[1, 2, "F"], [2, 1, "F"]]
    assert "ignored" not in reply
    assert reply["skipped"] == [[1, 1, "same_mark"], [2, 2, "already_open"]]
    assert last("", WALL, "f 1 1", "r 1 1-2")["state"] == "playing"
    assert last("", WALL, "c 1 1-2")["ignored"] == "not_open"


def test_a_large_range_says_what_it_did():
    said = last("", WALL, "r 1 2", "f 1-3 1-6")
    assert said["message"] == "Passed over (1,2)."
    swept = last("", "setup *o.*.* oo.*.*", "s 1-2 1-6")
    assert swept["message"] == "Opened 2 cells and set 3 flags."
    assert "put s before it" in last("", WALL, "r 2 2-3", "2 2-3")["message"]


def test_a_batch_reports_all_that_it_skipped_or_unflagged():
    reply = last("", WALL, "f 1 5", "r 2 2 2 3", "f 1 5 2 2 1 1 2 3")
    assert (reply["unflagged"], reply["ignored"]) == ([[1, 5]], "already_open")
    assert reply["skipped"] == [[2, 2, "already_open"], [2, 3, "already_open"]]
    assert reply["message"] == "Took the flag off (1,5). Skipped (2,2) and (2,3): already open."
    lost = last("", WALL, "r 1 1 f 1 3")
    assert (lost["state"], lost["skipped"], lost["flags"]) == ("lost", [[1, 3, "game_over"]], 0)


def test_a_line_that_finds_no_board_changes_nothing():
    *_, refusal, redone = replies("2 2 1 --no-guess", "? 1 2", "undo", "f 2 2 r 1 1", "redo")
    assert refusal["error"] == "no_board"
    assert (redone["changed"], redone["flags"]) == ([[1, 2, "?"]], 0)


@pytest.mark.parametrize(
    "line", ["r 2 2", "f 1 1 1 3", "f 1-2 2-4", "f 1 1 and r 2 1", "? 1 1 and 1 1 @"]
)
def test_undo_names_what_it_took_back(line):
    assert last("", WALL, line.replace("and", ";"), "undo")["message"] == f"Took back {line}."


def test_a_bare_cell_sweeps_only_for_a_person():
    for interactive, flags in (True, 1), (False, 0):
        session = session_of(Minesweeper.from_rows(["*.*.."]), interactive=interactive)
        say(session, "1 5")
        assert say(session, "r 1 4").data["ignored"] == "already_open"
        assert say(session, "1 4").data.get("ignored", "") == (
            "" if interactive else "already_open"
        )
        assert session.game.flags() == flags


def sweep(reference, cell):
    shut = [other for other in reference.around(cell) if other not in reference.opened]
    if cell in reference.opened and len(shut) == reference.number(cell):
        for other in shut:
            reference.play("#", other)
    else:
        reference.play("c", cell)


def autoflag(reference):
    owed = set()
    for cell in reference.opened:
        shut = set(reference.around(cell)) - reference.opened
        owed |= shut if len(shut) == reference.number(cell) else set()
    for cell in sorted(owed):
        reference.play("#", cell)


@pytest.mark.parametrize("options", ["", "--autoflag", "--autoflag --win both"])
def test_random_games_against_the_reference(options):
    chance, flags = random.Random(options), 0
    for _ in range(60):
        rows = random_rows(chance)
        reference = Reference(rows, "both" if "both" in options else "open")
        safe = [cell for cell in reference.cells if cell not in reference.mines]
        moves = [(chance.choice("rrssf"), chance.choice(safe)) for _ in range(25)]
        lines = [text for name, (i, j) in moves for text in (f"{name} {i + 1} {j + 1}", "show")]
        shown = replies(options, f"setup {' '.join(rows)}", *lines)[3::2]
        for (name, cell), reply in zip(moves, shown, strict=True):
            sweep(reference, cell) if name == "s" else reference.play(name, cell)
            if options:
                autoflag(reference)
            assert reply["board"] == reference.board()
        flags += len(reference.flags() & reference.mines)
    assert flags > 20


def test_automatic_flags_belong_to_their_move_and_stay():
    opened, kept, undone = replies("--autoflag", "setup *.*..", "r 1 5", "f 1 3", "undo")[2:]
    assert opened["changed"] == [[1, 5, "0"], [1, 4, "1"], [1, 3, "F"]]
    assert (kept["ignored"], kept["flags"], undone["flags"]) == ("sure_mine", 1, 0)
    assert "keeps its flag" in last("--autoflag", "setup *.*..", "r 1 5", "r 1 3")["message"]


def test_new_takes_the_options_of_the_command_line():
    options, play = "beginner --no-guess --seed 5 --win both --autoflag", ["r 4 4", "new", "r 1 1"]
    assert replies("", f"new {options}", *play)[2:] == replies(options, *play)[1:]
    off = "new --guess --no-autoflag --win open --seed 5"
    assert last(options, off, "r 4 4") == last("beginner --seed 5", "r 4 4")
    for line in "new --seed", "new --win all", "new --json", "new -h", "new --board x":
        assert last("", line)["error"] == "bad_arguments"


def test_pause_stops_the_clock_until_the_next_line(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("mines.play.history.monotonic", lambda: now[0])
    session = session_of(Minesweeper(seed=7), interactive=True)
    for line in "r 3 4", "pause", "rr", "pause", session.on_enter:
        reply = say(session, line if isinstance(line, str) else line())
        assert (reply.picture is None) == (line in ("pause", "rr"))
        now[0] += 10
    assert session.game.history.clock.seconds() == 20


@pytest.mark.parametrize(
    ("claim", "holds"),
    [
        ("1 1 F", True), ("1 1 f", True), ("1 1 .", False), ("2 1 1", True), ("2 1 2", False),
        ("flags 1", True), ("flags 2", False),
        ("safe 1 2", True), ("safe 2 1", True), ("mine 1 3", True), ("mine 1 2", False),
        ("mine 1 6", False), ("safe 2 6", False),  # both are so, but nothing proves it
    ],
)  # fmt: skip
def test_expect(claim, holds):
    reply = last("", "setup F.*..* ooo...", f"expect {claim}")
    assert reply.get("error") == (None if holds else "expect_failed")


@pytest.mark.parametrize(
    ("cell", "truth"), [("1 1", "mine"), ("1 2", "safe"), ("1 3", "mine"), ("1 4", "safe")]
)
def test_after_a_loss_expect_goes_by_the_mines_on_show(cell, truth):
    assert last("", "setup *.*.", "f 1 4", "r 1 1", f"expect {truth} {cell}")["ok"]


def test_undo_shortens_a_long_list_of_cells():
    cells = " ".join(f"{n} {n}" for n in range(1, 17))
    said = last("hard", f"f {cells}", "undo")["message"]
    assert said.startswith("Took back f 1 1 2 2 ")
    assert said.endswith(" ... 16 16.")


@pytest.mark.parametrize("seed", range(5))
def test_a_bare_sweep_is_one_pass_after_another_until_nothing_follows(seed):
    start = f"hard --seed {seed}"
    by_passes = last(start, "r 8 15", *["s 1-16 1-30"] * 40, "show")
    swept, again, shown = replies(start, "r 8 15", "s", "s", "show")[2:]
    assert shown["board"] == by_passes["board"]
    assert again["ignored"] == "unfinished"
    assert "passed over" not in swept["message"]


def test_the_cells_that_a_chord_opened_are_marked_and_not_its_number():
    session = session_of(Minesweeper.from_rows(["*...", "....", "...*"]), interactive=True)
    for line in "r 1 2", "f 1 1":
        say(session, line)
    opened = say(session, "c 1 2").changed
    (panel,) = session.board().panels
    assert sorted(panel.marks) == sorted(opened)
    assert 1 not in panel.marks


@pytest.mark.parametrize("cells", ["1 1-2", "1-2 1", "2-1 1", "1-2 1-2"])
def test_a_range_in_any_direction_leaves_a_flag_on(cells):
    assert board_after(WALL, "f 1 1", f"f {cells}")[0][0] == "F"


@pytest.mark.parametrize(
    ("lines", "named"),
    [(["r 1 2", "r 1 4"], 2), (["r 1 2 1 4"], 2), (["f 1 1 1 3", "r 1 2 1 4"], 4)],
)
def test_efficiency_is_the_work_done_for_each_cell_named(lines, named):
    assert last("", "setup *.*.", *lines)["score"]["efficiency"] == 2 / named


@pytest.mark.parametrize("numbers", ["2 1 2 6", "2 6 2 1"])
def test_a_lost_chord_blames_only_the_flag_beside_the_mine(numbers):
    """Both flags are wrong, but the 0 at (2,1) cannot be chorded while it has one."""
    loss = last("", "setup ....*. o....o", "f 1 1 1 6", f"c {numbers}")
    assert "the flag at (1,6) was wrong, so the chord hit the mine at (1,5)" in loss["message"]
