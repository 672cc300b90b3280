import io
import re
import tracemalloc

import pytest

from mines.console.lines import completions, piped_lines
from mines.console.parse import parse
from mines.console.tokens import MAX_LINE
from mines.moves import Action, Order
from mines.play.game import Game
from mines.start.table import GAME_COMMANDS
from tests.running import last, replies, run, session_of

SPELLINGS = {
    Action.REVEAL: [
        "r 3 4", "reveal 3 4", "3 4", "3 4 0", "R 3 4", " r \t3   4 ", "r 3,4", "r (3, 4)", "r3 4",
        "(3,4)", "3 4 r", "r 3 4 # text", "r 3 4#", "3 4 0 # text", "r 03 004", "r 3 4 3 4",
        "\uff52\u3000\uff13\uff0c\uff14", "\ufeffr 3 4", "r 3 4 # \udcff\x1b",
        "r 3\N{IDEOGRAPHIC COMMA}4", "r\N{NO-BREAK SPACE}3 4",
    ],
    Action.TOGGLE_FLAG: ["f 3 4", "FLAG 3 4", "3 4 f", "3 4f", "3 4 flag # text"],
    Action.SET_FLAG: ["3 4 #", "3 4#", "3 4 # ", "3 4 \uff03", "3 4 # # text"],
    Action.CLEAR_MARK: ["3 4 @", "3 4@", "3 4 @ # text"],
    Action.CHORD: ["c 3 4", "chord 3 4", "3 4 c"],
    Action.CYCLE_MARK: ["m 3 4", "mark 3 4"],
    Action.TOGGLE_QUESTION: ["? 3 4", "?3 4", "3 4 ?", "\uff1f 3 4"],
}  # fmt: skip


@pytest.mark.parametrize(("action", "lines"), SPELLINGS.items())
def test_spellings(action, lines):
    for line in lines:
        assert parse(line, session_of(Game(16, 30, 99))).arguments == [
            Order(action, [2 * 30 + 3])
        ], line


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("r 20 5", "off_board", "row 20 is off the board: rows are 1-16. Did you mean r 5 20?"),
        ("f 1 31", "off_board", "columns are 1-30"),
        ("r 0 1", "off_board", "row 0"),
        ("r -1 1", "off_board", "row -1"),
        ("f 1 1 99 99", "off_board", "row 99"),
        ("r 1 " + "9" * 5000, "off_board", "999..."),
        ("r 1_0 1", "bad_arguments", '"1_0" is not a row'),
        ("r +3 1", "bad_arguments", "+3"),
        ("r \u00b2 1", "bad_arguments", "not a row"),
        ("r \u0663 1", "bad_arguments", "not a row"),
        ("r 34", "bad_arguments", "Did you mean r 3 4?"),
        ("r", "bad_arguments", "needs a row and a column"),
        ("3 4 5", "bad_arguments", "left over"),
        ("p 1 1 2 2", "bad_arguments", "one cell"),
        ("quit now", "bad_arguments", "nothing after"),
        ("undo 0", "bad_arguments", "1 or more"),
        ("help revael", "bad_arguments", "Did you mean reveal?"),
        ("help zzzzzz", "bad_arguments", "Type help for the list"),
        ("save", "bad_arguments", "save needs a file's name"),
        ("load", "bad_arguments", "load needs a file's name"),
        ("load.txt", "unknown_command", '"load.txt" is not a command'),
        ('load a --mine "#', "bad_arguments", "a pair of quotes"),
        ("load 9x9:r10,u,5e1f", "bad_file", "settings, not the mines"),
        ("new --seed " + "9" * 101, "bad_arguments", "at most 100 digits"),
        ("expect wno", "bad_arguments", "Did you mean won?"),
        ("3 4 # text", "ambiguous", "f 3 4 # text to flag it, or r 3 4 # text"),
        ("revael 3 4", "unknown_command", "Did you mean reveal 3 4?"),
        ("rr 3 4", "unknown_command", "Did you mean r 3 4?"),
        ("0x7F", "unknown_command", '"0x7f" is not a command. Try r 3 4'),
        ("replay", "unknown_command", "Did you mean restart?"),
        ("3 4 quit", "unknown_command", "not a move"),
        ("\x1b[31mred", "unknown_command", "\\x1b"),
        ("new 3 9", "bad_size", "from 0 to 8, not 9"),
        ("setup **", "bad_arguments", "one safe cell"),
        ("open 2 3", "unknown_command", "Did you mean r 2 3?"),
        ("easy", "unknown_command", "Did you mean new easy?"),
        ("new 1001 1", "bad_size", "from 1 to 1000"),
        ("new hrad", "bad_size", "Did you mean hard?"),
        ("r 1 1" + " " * MAX_LINE, "line_too_long", "64 KiB"),
        ("expect won", "expect_failed", "but the game is playing"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_refusals_name_the_cause_and_change_nothing(line, code, said):
    start, reply, after = replies("hard", line, "show")
    assert (reply["ok"], reply["error"], reply["line"]) == (False, code, 1)
    assert said in reply["message"]
    assert reply["message"].isprintable()
    assert len(reply["message"]) < 200
    assert after["board"] == start["board"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_scripts_as_other_systems_save_them(encoding, ending):
    lines = ["# caf\u00e9", "r 3 4", "", "r 9 9", "f 8 8"]
    data = ("\ufeff" * (encoding == "utf-16-be") + ending.join(lines)).encode(encoding)
    assert run("--seed 7", data) == run("--seed 7", "\n".join(lines) + "\n")


def test_undecodable_bytes_outside_a_comment():
    result = run("--seed 7", b"r 3 \xff\nr 3 4\n")
    assert result.err == 'line 1: the line holds "\\xff", which is not text. Save it as UTF-8.\n'
    assert "> r 3 4" in result.out


def test_a_long_line_is_not_held_in_memory(monkeypatch):
    data = b"x" * MAX_LINE * 500 + b"\nr 1 1\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    tracemalloc.start()
    lines = [line for _, line in piped_lines()]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * MAX_LINE
    assert lines[1] == "r 1 1"
    assert last("", "r 1 1".ljust(MAX_LINE))["ok"]


@pytest.mark.parametrize("command", GAME_COMMANDS.commands, ids=lambda command: command.name)
def test_every_example_runs(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    reply = replies("--seed 7", "r 1 1", command.example)[2]
    assert (reply["ok"], reply["cmd"]) == (True, command.name)
    assert command.example in last("", f"help {command.name}")["message"]


def test_completion(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "My game [1]").touch()
    assert (
        completions(GAME_COMMANDS, "", "CH")
        == completions(GAME_COMMANDS, "help ", "ch")
        == ["chord "]
    )
    assert completions(GAME_COMMANDS, "new ", "h") == ["hard "]
    assert completions(GAME_COMMANDS, "load My ", "g") == ["game [1]"]
    assert completions(GAME_COMMANDS, "r ", "") == []


@pytest.mark.parametrize("line", ["[3 4]", "[reveal 3 4]", "3 4\u3002", "r [3,4]", " [3, 4] r"])
def test_brackets_and_a_full_stop_change_nothing(line):
    assert last("--seed 7", line) == last("--seed 7", "r 3 4")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("how do I play", "or help."),
        ("rules", "Did you mean help?"),
        ("Action: r 5 6", "or help."),
        ("tutorial", "Did you mean lesson?"),
        ("h10", "rows and columns are both numbers"),
        ("r b5", "rows and columns are both numbers"),
        ("r34", "Did you mean r 3 4?"),
    ],
)
def test_a_newcomer_is_led_somewhere(line, said):
    assert said in last("", line)["message"]


@pytest.mark.parametrize("options", ["", "--fair"])
def test_every_suggestion_is_accepted(options):
    names = [
        "rr",
        "revael",
        "flg",
        "chrod",
        "hnit",
        "wy",
        "trase",
        "open",
        "hard",
        "undoo",
        "sho",
        "expct",
        "stat",
        "halp",
        "nw",
        "setpu",
    ]
    rests = ["", "3 4", "9 9", "do i play", "3", "hard", ": r 5 6", "99", "2 12"]
    lines = [f"{name} {rest}" for name in [*names, "r", "3 4"] for rest in rests]
    said = " ".join(reply.get("message", "") for reply in replies(options, *lines))
    suggested = set(re.findall(r"Did you mean (.+?)\?", said))
    assert len(suggested) > 5
    assert [line for line in suggested if not last(f"--seed 7 {options}", line)["ok"]] == []


def test_a_question_mark_alone_is_help():
    assert last("", "?") == last("", "help")


def test_new_game_is_new():
    assert last("--seed 7", "new game") == last("--seed 7", "new")


def test_a_command_typed_in_the_shell_is_sent_to_the_game():
    assert "start a game, and then type stats" in run("stats").err


def test_nothing_suggests_opening_a_flag_or_a_move_that_a_question_refuses():
    corner = "setup oooo oooo ooF."
    assert last("", corner, "c 3 3")["message"] == "(3,3) has a flag. Chord on a number beside it."
    assert last("", corner, "hint")["message"].endswith("r 3 4")
    assert last("", corner, "ask chord", "hint")["message"].endswith("is safe.")
