"""A pipe that a script cannot cheat, and a score that tells reasoning from luck."""

import json
import random
import re
import subprocess
import sys

import pytest

from mines import Minesweeper, State
from mines.console.arguments import NOTHING
from mines.console.command import Command, CommandTable, Group
from mines.console.reply import Reply
from mines.console.session import Session
from mines.screen.boards import Style
from mines.start.table import GAME_COMMANDS
from tests.running import MINES, ROOT, last, replies, run, say
from tests.solve.test_solve import layouts

REFUSED = "undo hint nudge why prob auto review xray bits trace share save load resume restart"
REFUSED = [*REFUSED.split(), "setup", "ask", "sweep", "new"]
SNEAKY = ["u", "odds", "3 4 why", "expect safe 1 1", "expect mine 1 1", "s", "3 4 s", "s 3 4"]
SNEAKY += ["f 1 1 s 3 4", "f 1 1; s 1-8 1-8", "f 1 1; undo", "[hint]", "new --seed 7", "load"]


@pytest.mark.parametrize("command", GAME_COMMANDS.commands, ids=lambda command: command.name)
def test_just_the_commands_that_help_are_refused(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    reply = last("--fair --seed 7", "r 3 4", command.example)
    assert reply.get("error") == ("not_allowed" if command.name in REFUSED else None)


@pytest.mark.parametrize("line", SNEAKY)
def test_no_other_spelling_gets_through(line):
    *_, before, refusal, after = replies("--fair --seed 7", "r 3 4", "show", line, "show")
    assert refusal["error"] == "not_allowed" and before == after


def test_automatic_flags_are_help_too():
    done = run("--fair --autoflag")
    assert done.status == 2 and "--fair and --autoflag do not go together" in done.err


def test_help_suggests_nothing_that_is_refused():
    assert last("--fair", "help new")["message"].endswith("With --fair it takes no arguments.")
    assert last("--fair", "help hint")["message"].endswith("With --fair it is not allowed.")
    assert "Example" in last("--fair", "help flag")["message"]


def test_a_new_command_is_refused_until_it_is_declared_fair():
    peep = Command("peep", NOTHING, lambda *_: Reply("mines"), Group.ADVICE, "", "", "")
    session = Session(Minesweeper(), CommandTable([peep]), Style())
    session.fair = True
    assert say(session, "peep").error == "not_allowed"


def test_the_seed_fixes_the_series_and_is_never_shown(tmp_path):
    lines = ["r 1-8 1-8", "new hard", "new", "r 1-8 1-8", "new", "show", f"export {tmp_path}/a.svg"]
    fair, plain = (
        replies("--fair --seed 987654", *lines),
        replies("--seed 987654", lines[0], *lines[2:]),
    )
    assert fair.pop(2)["error"] == "not_allowed"
    assert [reply.get("changed") for reply in fair] == [reply.get("changed") for reply in plain]
    assert {reply.get("seed") for reply in fair} == {None}
    shown = run("--fair --seed 987654", "\n".join(lines)).out + (tmp_path / "a.svg").read_text()
    assert not re.search("seed [0-9]|undo", shown)


@pytest.mark.parametrize(
    ("lines", "assisted"),
    [(["r 1-8 1-8"], False), (["auto all"], True), (["r 3 4", "undo", "r 1-8 1-8"], True)],
)
def test_a_score_always_says_whether_there_was_help(lines, assisted):
    score = last("--seed 7", *lines)["score"]
    assert score["assisted"] is assisted and "guesses" not in score


def test_grades_are_those_of_a_list_of_every_layout():
    chance, losses = random.Random(1), set()
    for seed in range(60):
        first = chance.choice(["safe", "any"])
        game, lines, guesses = Minesweeper(3, 4, 3, seed, first=first), [], 0
        while game.state() is State.PLAYING:
            rows, cell = game.view().to_rows(), chance.choice(game.view().hidden())
            found = {cell in layout for layout in layouts(rows, 3)}
            guesses += game.dealt and len(found) == 2
            game.reveal(*cell)
            lines.append(f"r {cell[0] + 1} {cell[1] + 1}")
        score = last(f"3 4 3 --fair --seed {seed} --first {first}", *lines)["score"]
        assert (score["guesses"], score["cleared"]) == (guesses, game.seen() / 9)
        rows = last(f"3 4 3 --seed {seed} --first {first}", *lines, "review")["review"]
        blame = "bad_luck" if rows[-1]["kind"] == "forced" else "mistake"
        assert score["loss"] == (blame if game.exploded else None)
        same = [(row["move"], row["row"] + 1, row["col"] + 1, row["kind"]) for row in game.review()]
        assert same == [(row["move"], row["row"], row["col"], row["kind"]) for row in rows]
        losses.add(score["loss"])
    assert losses >= {"mistake", "bad_luck"}


def test_each_cell_of_a_line_is_a_guess_of_its_own():
    score = last("--fair --board 5x1:u08", "r 1 4 1 5 1 3")["score"]
    assert (score["guesses"], score["cleared"]) == (2, 0.25)


def test_with_board_every_reply_has_the_board():
    *_, move, refusal, helped = replies("--with-board --seed 7", "r 3 4", "nonsense", "help")
    assert (
        move["board"]
        == refusal["board"]
        == helped["board"]
        == last("--seed 7", "r 3 4", "show")["board"]
    )
    assert run("--with-board").status == run("--fair lesson 1").status == 2


def test_the_harness_in_the_manual_runs():
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/bots.md").read_text("utf-8"), re.S)
    (harness,) = [block for block in blocks if "--fair" in block]
    code = harness.replace('["mines",', f"[*{MINES!r},")
    out = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert len(out.stdout.splitlines()) == 10 and "mistake" in out.stdout


def test_a_log_has_the_score_that_the_fair_pipe_gives(tmp_path):
    (bot := tmp_path / "bot.py").write_text("def choose(view):\n    return view.hidden()[0]")
    options = ["simulate", "--no-guess", "--games=8", "--seed=1", f"--log={tmp_path}/log", "--json"]
    for _ in range(2):  # it replaces its own log
        report = json.loads(run([*options, "--bot", str(bot), "--strategy", "best", "random"]).out)
    lines = [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]
    assert [line["game"] for line in lines] == [n for n in range(1, 9) for _ in range(3)]
    assert all(each["wins"] + each["mistakes"] == 8 for each in report["players"])
    assert {(line["state"], line["guesses"]) for line in lines[1::3]} == {("won", 0)}
    for line in lines[::3]:
        cells = [f"r {row} {col}" for row in range(1, 9) for col in range(1, 9)]
        played = replies(f"--fair --no-guess --seed {line['seed']}", *cells)
        assert next(each["score"] for each in played if "score" in each).items() <= line.items()
    assert run("simulate 2 1 --no-guess").status == 2
