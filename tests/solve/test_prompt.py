"""`mines solve` at a terminal, where the player follows their other game."""

import json
import os
import re
import subprocess
import sys
import time

import pytest

from mines import Minesweeper, State, View
from mines.console.paste import PASTE_PAUSE
from mines.formats.results import Position
from mines.screen.boards import Style
from mines.solve.answer import answer_for_a_person
from mines.solve.prompt import SOLVE_COMMANDS
from mines.solve.session import SolveSession
from mines.solver.advice import hint
from tests.running import MINES, run, say, session_of
from tests.screen.looking import Screen

ROWS = [".100", ".211", "...."]


def solving(mines=2):
    return SolveSession(
        Position(View.from_rows(ROWS, mines)), SOLVE_COMMANDS, Style(interactive=True)
    )


def words(session, line):
    reply = say(session, line)
    return " ".join(reply.text)


def test_a_number_leads_to_the_next_answer():
    session = solving()
    said = words(session, "3 1 = 0")
    assert "Safe cells: (2,1), (3,2) and (3,4)" in said
    assert "2 1 = N" in said
    assert session.view().to_rows() == [".100", ".211", "0..."]


@pytest.mark.parametrize(
    "lines, row",
    [
        (["3 1-2 = 0 1"], "01.."),
        (["3 1-2=01"], "01.."),
        (["3 1 = 0", "3 1 = 1"], "1..."),
        (["f 3 1", "3 1 = 0"], "0..."),
        (["f 3 3"], "..F."),
        (["3 3 f", "f 3 3"], "...."),
        (["f 3 3", "f 2-3 3-4"], "..FF"),
        (["3 1 = 0", "f 3 3", "undo"], "0..."),
        (["3 1 = 0", "f 3 3", "undo 9", "undo"], "...."),
    ],
)
def test_entries_flags_and_undo(lines, row):
    session = solving()
    assert not any(say(session, line).error for line in lines)
    assert session.view().to_rows() == [*ROWS[:2], row]


@pytest.mark.parametrize(
    "line, message",
    [
        ("3 3 = 1", "impossible"),
        ("mines 9", "the total of 9 mines"),
        ("3 1 = 9", "0 to 8"),
        ("3 1 =", "0 to 8"),
        ("3 1-3 = 0 1", "2 numbers for 3 cells"),
        ("9 1 = 1", "off the board"),
        ("f 1 2", "(1,2) is open"),
        ("r 3 2", "3 2 = N"),
        ("3 2", "3 2 = N"),
        ("f 3 3 r 3 2", "3 2 = N"),
        ("mines", "mines 10"),
    ],
)
def test_a_refused_line_changes_nothing(line, message):
    session = solving()
    assert message in words(session, line)
    assert len(session.history) == 1


def test_the_total_can_be_given_later():
    session = solving(None)
    assert "need the total" in words(session, "prob")
    assert "Sure mine: (3,3)" in words(session, "mines 2")
    assert "1/2" in words(session, "prob 1 1")


@pytest.mark.parametrize("mines", [2, None])
def test_every_example_in_the_help_is_answered(mines, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for command in SOLVE_COMMANDS.commands:
        reply = say(solving(mines), command.example)
        assert reply.error in ("", "impossible")
        assert not reply.picture or reply.picture().panels
    assert (tmp_path / "slide.svg").exists()


def test_a_person_pastes_a_position_and_goes_on():
    status, out, err = run("solve --interactive", "\n".join([*ROWS, "", "y", "3 1 = 0", "quit"]))
    assert status == 0
    assert "Paste the position" in err
    assert "(2,1)" in out.partition("mines> ")[2]


@pytest.mark.parametrize(
    "answer, status",
    [
        ("", "3x4 | no total, may go on"),
        ("n", "3x4 | no total, part of a board"),
        ("Yes", "3x4 | no total, whole board"),
        ("2", "3x4/2 | 2 mines left"),
        ("y, 2 mines", "3x4/2 | 2 mines left"),
        ("mines 2", "3x4/2 | 2 mines left"),
    ],
)
def test_a_person_is_asked_once_whether_it_is_the_whole_board(answer, status):
    out = run("solve --interactive", "\n".join([*ROWS, "", answer, "f 3 3", "quit"])).out
    assert out.count("Is this the whole board") == 1
    assert status in out.partition("mines> ")[0]


@pytest.mark.parametrize("option", ["--whole", "--part", "--walls top", "--mines 2"])
def test_nobody_is_asked_what_they_have_said(option):
    assert "Is this" not in run(f"solve --interactive {option}", "\n".join(ROWS)).out


def test_a_command_in_place_of_the_answer_is_carried_out():
    out = run("solve --interactive", "\n".join([*ROWS, "", "3 1 = 0", "quit"])).out
    assert "may go on" in out
    assert "Safe cells: (2,1), (3,2) and (3,4)" in out


def test_the_question_offers_a_counter_and_enter_leaves_it_unused():
    out = run("solve --interactive", "\n".join(["Mines: 1", "F100", *ROWS[1:], "", "", "quit"])).out
    assert "Line 1 may give the total: type 1, or 2 if it counts down." in out
    assert "3x4 | no total" in out


@pytest.mark.parametrize(
    "paste, lines, note",
    [
        ("-1.\n11.\n", ["(--zero - --hidden .)"], 'Read "-" as an open 0'),
        ("-1.\n11.\n", ["the first", "--zero -"], 'Read "-" as an open 0'),
        ("#1\n#1\n11\n", ["4x3"], "the board is 4x3"),
    ],
)
def test_a_person_settles_a_doubt_without_pasting_again(paste, lines, note):
    out = run("solve --interactive --part", "\n".join([paste, *lines, "quit"])).out
    assert note in " ".join(out.split())


def test_a_person_can_give_up_on_a_doubt():
    result = run("solve --interactive", "-1.\n11.\n\n\n")
    assert result.status == 2
    assert "more than one way" in result.err


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
@pytest.mark.parametrize("ending, enters", [("\n\n", 0), ("\n", 1), ("", 2)])
def test_a_paste_with_empty_lines_is_taken_whole_at_a_terminal(ending, enters):
    import pty

    ours, theirs = pty.openpty()
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen([*MINES, "solve"], **streams) as program:
        try:
            read_until(ours, "empty line")
            os.write(ours, ("My game\n\n" + "\n\n".join(ROWS) + ending).encode())
            for _ in range(enters):
                time.sleep(5 * PASTE_PAUSE)  # as a person does
                os.write(ours, b"\n")
            assert "The position is 3x4" in read_until(ours, "don't know")
        finally:
            program.kill()
            os.close(ours)
            os.close(theirs)


def read_until(terminal, words):
    text = ""
    while words not in text:
        text += os.read(terminal, 4096).decode()
    return text


def typed(paste, *lines, options="--mines 2"):
    """What is said after the paste, and then after each line."""
    status, out, _ = run(f"solve --interactive {options}", "\n".join([*paste, "", *lines, "quit"]))
    assert status == 0
    return [" ".join(screen.split()) for screen in out.split("mines> ")]


def test_the_prompt_names_the_signs():
    request = run("solve --interactive", "1.\n\n").err
    assert ". for a hidden one and F for a flag" in " ".join(request.split())
    assert max(len(line) for line in request.splitlines()) <= 80


def test_a_ragged_row_is_marked_and_gets_no_advice_until_it_is_mended():
    first, hint, short, mended = typed([".100", ".21", "...."], "hint", "2 = .2", "2 = .211")[:4]
    assert "2 [.][2][1][.]" in first
    assert "row 2 could not be read" in first
    assert "safe" not in first
    assert "row 2" in hint
    assert "2 numbers for 4 cells" in short
    assert "Safe cells: (3,1)" in mended


def test_an_impossible_number_is_marked_and_can_be_mended_in_two_steps():
    first, half, whole = typed([".100", ".288", "...."], "2 4 = 1", "2 3 = 1")[:3]
    assert "[8]" in first
    assert "kept" in half
    assert "[8]" in half
    assert "Sure mine: (3,3)" in whole


@pytest.mark.parametrize("size", ["expert", "16 30 99", "16x30/99"])
def test_a_level_is_a_blank_board_to_fill_in(size):
    out = run(f"solve {size} --interactive", "1 1 = 0\nquit").out
    assert "16x30/99" in out
    assert "Safe cells: (1,2), (2,1) and (2,2)" in out


def test_a_file_with_the_name_of_a_level_is_still_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "expert").write_text("\n".join(ROWS))
    assert json.loads(run("solve expert --json").out)["board"] == ROWS


LETTERED = ["  0 1 2 3", "D . 1 0 0", "E . 2 1 1", "F . . . ."]


@pytest.mark.parametrize("entry", ["F 0 = 0", "f0=0", "f 0-1 = 0 1", "row F = 0..."])
def test_entries_and_sentences_use_the_paste_s_labels(entry):
    first, flagged, wrong, after = typed(LETTERED, "f F 2", "f D 4", entry)[:4]
    assert "0 1 2 3 D . 1 0 0" in first
    assert "Sure mine: (F,2)" in first
    assert "F 1 = N" in first
    assert "Sure mine" not in flagged
    assert "columns are 0-3" in wrong
    assert "(E,0)" in after


def test_whole_and_part_can_be_said_at_the_prompt():
    first, whole, part, off, wrong = typed(
        LETTERED, "", "whole", "part top", "part off", "walls middle", options=""
    )[:5]
    assert "If this is the whole board, (F,1) is safe: type whole." in first
    assert "Safe cell: (F,1)" in whole
    assert "part of a board" in part
    assert "If this is" not in part
    assert "Safe cell: (F,1)" in off
    assert "no edge" in wrong


@pytest.mark.parametrize(
    "line, options",
    [
        ("show", ""),
        ("whole", "--whole"),
        ("part", "--part"),
        ("part top right", "--walls top,right"),
        ("mines 2", "--mines 2"),
    ],
)
def test_a_saved_position_keeps_what_was_said_of_its_edges(line, options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    typed(LETTERED, "", line, "save a=b", options="")
    saved = json.loads(run("solve a=b --json").out)
    direct = json.loads(run(f"solve --json {options}", "\n".join(LETTERED)).out)
    assert saved | {"message": ""} == direct | {"message": ""}


def test_a_file_of_this_session_is_replaced_and_any_other_only_by_force(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "start").write_text("\n".join(ROWS))
    (tmp_path / "other").write_text("1.\n..\n")
    lines = ["save new", "3 1 = 0", "save new", "save start", "save other"]
    screens = run("solve start --mines 2 --interactive", "\n".join(lines)).out.split("mines> ")
    assert "already exists" in screens[5]
    assert (tmp_path / "other").read_text() == "1.\n..\n"
    assert (tmp_path / "new").read_text().endswith("0...\n")
    assert (tmp_path / "start").read_text().endswith("0...\n")
    run("solve new --interactive", "save --force other")
    assert (tmp_path / "other").read_text().endswith("0...\n")


def test_a_file_that_was_changed_since_is_not_replaced(tmp_path):
    session = solving()
    say(session, f"save {tmp_path / 'mine'}")
    (tmp_path / "mine").write_text("my notes")
    assert say(session, f"save {tmp_path / 'mine'}").error == "file_exists"


def test_on_expert_the_total_and_the_move_show_at_once():
    for seed in range(6):
        game = Minesweeper(16, 30, 99, seed)
        game.reveal(3, 3)
        say(session_of(game), f"auto {10 + 25 * seed}")
        if game.state() is State.PLAYING:
            screen = Screen(game)
            style = Style(interactive=True)
            screen.session = screen.terminal.session = SolveSession(
                Position(game.view()), SOLVE_COMMANDS, style
            )
            screen.show(answer_for_a_person(screen.session, 'Read "." as hidden.'))
            cell = game.grid.name(hint(game.view()).cell)
            in_sight = " ".join(screen.in_sight())
            assert "Taken as a whole 16x30 board with 99 mines." in in_sight
            assert f"then type {cell} = N." in in_sight
            assert len(screen.board()) >= 300


@pytest.mark.parametrize("paste", [ROWS, LETTERED, [".100", ".2", "...."], ["88"]])
def test_no_suggestion_is_refused(paste):
    slips = [
        "",
        "nudge",
        "why 3 4",
        "open 3 1",
        "xyzzy",
        "r",
        "f",
        "1 9 = 2",
        "=",
        "3 1 z",
        "revael 3 1",
    ]
    for screen in typed(paste, *slips):
        end = r"[,?]| or |(?<=\w)\.(?: |$)| [A-Z][a-z]|$"  # a row may itself end in a dot
        for line in re.findall(rf"(?:Try|Did you mean|as in) (.+?)(?:{end})", screen):
            reply = typed(paste, line)[1]
            assert re.search(r"\||impossible|Only your game|takes no flag", reply), line


@pytest.mark.parametrize("entry", ["2 4 = 1", "f 2 4", "2 2-4 = 2 1 1"])
def test_a_ragged_row_stays_spoiled_until_all_of_it_is_entered(entry, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    _, part, saved, whole = typed([".100", "211", "...."], entry, "save a", "2 1-4 = .211")[:4]
    assert "row 2 could not be read" in part
    assert "Mend that before you save" in saved
    assert "Safe cells: (3,1)" in whole


def test_each_stray_sign_must_be_entered_and_no_other_cell():
    lines = ["2 1 = .", "2 2 = 2", "2 4 = 1"]
    _, other, one, both = typed([".100", ".%1=", "...."], *lines)[:4]
    assert "row 2 could not be read" in other
    assert "2 . 2 1 [.]" in one
    assert "Safe cells: (3,1)" in both


@pytest.mark.parametrize(
    "paste",
    [
        "-1.\n11.\n1%.",  # either sign may be the 0
        "#.1#\n#.1#\n##%#",  # the dots touch hidden cells, so they may be no 0s
        "1..1\n2..1\n3.%2\n4...",  # the first column may be labels
        "4 4 2\n.100\n.21\n....",  # a row is missing, and the total counts its mines
        "01  \n01 1\n0%11",  # more hidden blanks may follow
    ],
)
def test_a_slip_is_not_kept_if_more_than_the_slip_would_be_guessed(paste):
    assert run("solve --interactive --whole", paste + "\n\n\n").status == 2


def test_an_offered_option_is_said_to_need_a_new_start():
    assert "start mines solve again" in typed([".100", ".211", "..o."])[0]


def test_the_example_of_a_mended_row_can_be_typed():
    first = typed(["#100", "?21", "?###"])[0]
    assert "as in 2 1 = ., or a whole row, as in 2 = .21." in first


def test_walls_off_leaves_no_wall():
    assert "part of a board" in typed(ROWS, "walls off")[1]


def test_an_impossible_number_under_labels_can_be_mended():
    paste = ["  1 2 3 4", "1 . 1 0 0", "2 . 2 8 1", "3 . . . ."]
    assert "Sure mine: (3,3)" in typed(paste, "2 3 = 1")[1]


@pytest.mark.parametrize(
    ("row", "left"),
    [("????", "2 mines left"), ("??F.", "1 mine left"), ("FFF?", "1 flag too many")],
)
def test_only_flags_come_off_the_mines_left(row, left):
    assert f"3x4/2 | {left}" in typed([".100", ".211", row])[0]


@pytest.mark.parametrize("options", ["--mines 2", "--whole", "--part"])
def test_the_examples_of_mending_quote_the_position_as_it_is(options):
    first = typed([".100", ".281", "...."], options=options)[0]
    assert "as in 2 3 = 8, or a whole row, as in 2 = .281" in first
