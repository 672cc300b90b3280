"""`mines solve` at a terminal, where the player follows their other game."""

import json
import re

import pytest

from mines import Minesweeper, State, View
from mines.console import paste as pasted
from mines.formats.results import Position
from mines.screen.boards import Style
from mines.solve.answer import SolveSession, answer
from mines.solve.prompt import SOLVE_COMMANDS
from mines.solver.advice import hint
from mines.wording.advice import tell
from tests.running import run, say, session_of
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
    assert "Safe cells: (2,1), (3,2) and (3,4)" in said and "2 1 = N" in said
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
    status, out, err = run("solve --interactive", "\n".join([*ROWS, "", "3 1 = 0", "quit"]))
    assert status == 0 and "Paste the position" in err
    assert "(2,1)" in out.partition("mines> ")[2]


def test_a_gap_under_a_title_does_not_end_a_paste(monkeypatch):
    monkeypatch.setattr(pasted, "enter_within", lambda seconds: True)
    status, out, _ = run("solve --interactive", "\n".join(["", "My game", "", *ROWS, "", "quit"]))
    assert status == 0 and "C is safe" in out


def typed(paste, *lines, options="--mines 2"):
    """What is said after the paste, and then after each line."""
    status, out, _ = run(f"solve --interactive {options}", "\n".join([*paste, "", *lines, "quit"]))
    assert status == 0
    return [" ".join(screen.split()) for screen in out.split("mines> ")]


def test_the_prompt_names_the_signs():
    assert ". for a hidden one and F for a flag" in run("solve --interactive", "1.\n\n").err


def test_a_ragged_row_is_marked_and_gets_no_advice_until_it_is_mended():
    first, hint, short, mended = typed([".100", ".21", "...."], "hint", "2 = .2", "2 = .211")[:4]
    assert "2 [.][2][1][.]" in first and "row 2 could not be read" in first and "safe" not in first
    assert "row 2" in hint and "2 numbers for 4 cells" in short and "Safe cells: (3,1)" in mended


def test_an_impossible_number_is_marked_and_can_be_mended_in_two_steps():
    first, half, whole = typed([".100", ".288", "...."], "2 4 = 1", "2 3 = 1")[:3]
    assert "[8]" in first and "kept" in half and "[8]" in half and "Sure mine: (3,3)" in whole


@pytest.mark.parametrize("size", ["expert", "16 30 99", "16x30/99"])
def test_a_level_is_a_blank_board_to_fill_in(size):
    out = run(f"solve {size} --interactive", "1 1 = 0\nquit").out
    assert "16x30/99" in out and "Safe cells: (1,2), (2,1) and (2,2)" in out


def test_a_file_with_the_name_of_a_level_is_still_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "expert").write_text("\n".join(ROWS))
    assert json.loads(run("solve expert --json").out)["board"] == ROWS


LETTERED = ["  0 1 2 3", "D . 1 0 0", "E . 2 1 1", "F . . . ."]


@pytest.mark.parametrize("entry", ["F 0 = 0", "f0=0", "f 0-1 = 0 1", "row F = 0..."])
def test_entries_and_sentences_use_the_paste_s_labels(entry):
    first, flagged, wrong, after = typed(LETTERED, "f F 2", "f D 4", entry)[:4]
    assert "0 1 2 3 D . 1 0 0" in first and "Sure mine: (F,2)" in first and "F 1 = N" in first
    assert "Sure mine" not in flagged and "columns are 0-3" in wrong and "(E,0)" in after


def test_part_can_be_said_at_the_prompt_and_is_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = "part top right", "save a=b", "part off", "save whole", "walls middle"
    first, part, _, whole, _, wrong = typed(LETTERED, *lines, options="")[:6]
    assert "--part" in first and "--part" not in part and "(F,1)" in whole and "no wall" in wrong
    for name, options in ("a=b", "--walls top,right"), ("whole", ""):
        saved, direct = (
            run(f"solve {name} --json"),
            run(f"solve --json {options}", "\n".join(LETTERED)),
        )
        assert json.loads(saved.out) | {"message": ""} == json.loads(direct.out) | {"message": ""}


def test_on_expert_the_move_and_its_proof_show_at_once():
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
            screen.show(answer(screen.session, ['Read "." as hidden and "F" as a flag.']))
            proof = tell(hint(game.view()), command=False).text
            assert proof in " ".join(screen.in_sight()) and len(screen.board()) >= 300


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
