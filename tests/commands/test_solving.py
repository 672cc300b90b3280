"""`mines solve` at a terminal, where the player follows their other game."""

import pytest

from engine.commands.solving import SOLVE_COMMANDS, SolveSession
from engine.console import files as pasted
from engine.screen.boards import Style
from mines import View
from tests.running import run, say

ROWS = [".100", ".211", "...."]


def solving(mines=2):
    return SolveSession(View.from_rows(ROWS, mines), SOLVE_COMMANDS, Style(interactive=True))


def words(session, line):
    reply = say(session, line)
    return " ".join(reply.text)


def test_a_number_leads_to_the_next_answer():
    session = solving()
    said = words(session, "3 1 = 0")
    assert "Safe cells: (2,1), (3,2) and (3,4)" in said and said.endswith("2 1 = N")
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
        ("r 3 2", "3 2 = 2"),
        ("3 2", "3 2 = 2"),
        ("f 3 3 r 3 2", "3 2 = 2"),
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
        assert reply.error in ("", "impossible") or command.name in ("reveal", "help")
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
