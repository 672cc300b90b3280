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
from mines.placement import next_seed
from mines.screen.boards import Style
from mines.start.main import open_session
from mines.start.options import read_options
from mines.start.table import GAME_COMMANDS
from tests.running import MINES, ROOT, last, replies, run, say
from tests.solve.test_solve import layouts

REFUSED = "undo hint nudge why prob auto review xray bits trace share save load resume restart"
REFUSED = [*REFUSED.split(), "setup", "ask", "sweep", "new"]
REFUSED += ["redo", "pause", "export", "stats", "next", "back"]
REFUSED += ["daily", "puzzle", "lesson", "practice"]
SNEAKY = ["u", "odds", "3 4 why", "expect safe 1 1", "expect mine 1 1", "s", "3 4 s", "s 3 4"]
SNEAKY += ["f 1 1 s 3 4", "f 1 1; s 1-8 1-8", "f 1 1; undo", "[hint]", "new --seed 7", "load"]


@pytest.mark.parametrize("command", GAME_COMMANDS.commands, ids=lambda command: command.name)
def test_only_what_playing_needs_is_allowed(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    reply = last("--fair --seed 7", "r 3 4", command.example)
    assert reply.get("error") == ("not_allowed" if command.name in REFUSED else None)


@pytest.mark.parametrize("line", SNEAKY)
def test_no_other_spelling_gets_through(line):
    *_, before, refusal, after = replies("--fair --seed 7", "r 3 4", "show", line, "show")
    assert refusal["error"] == "not_allowed"
    assert before == after


def test_automatic_flags_are_help_too():
    done = run("--fair --autoflag")
    assert done.status == 2
    assert "--fair and --autoflag do not go together" in done.err


def test_help_suggests_nothing_that_is_refused():
    assert last("--fair", "help new")["message"].endswith("With --fair it takes no arguments.")
    assert last("--fair", "help hint")["message"].endswith("With --fair it is not allowed.")
    assert "Example" in last("--fair", "help flag")["message"]


def test_a_new_command_is_refused_until_it_is_declared_fair():
    peep = Command("peep", NOTHING, lambda *_: Reply("mines"), Group.ADVICE, "", "", "")
    session = Session(Minesweeper(), CommandTable([peep]), Style())
    session.fair = True
    assert say(session, "peep").error == "not_allowed"


def test_the_seed_fixes_the_series_and_is_never_shown():
    lines = ["r 1-8 1-8", "new hard", "new", "r 1-8 1-8", "new", "show"]
    fair, plain = (
        replies("--fair --seed 987654", *lines),
        replies("--seed 987654", lines[0], *lines[2:]),
    )
    assert fair.pop(2)["error"] == "not_allowed"
    assert [reply.get("changed") for reply in fair] == [reply.get("changed") for reply in plain]
    assert {reply.get("seed") for reply in fair} == {None}
    shown = run("--fair --seed 987654", "\n".join(lines)).out
    assert not re.search("seed [0-9]|undo", shown)


@pytest.mark.parametrize(
    ("lines", "assisted"),
    [(["r 1-8 1-8"], False), (["auto all"], True), (["r 3 4", "undo", "r 1-8 1-8"], True)],
)
def test_a_score_always_says_whether_there_was_help(lines, assisted):
    score = last("--seed 7", *lines)["score"]
    assert score["assisted"] is assisted
    assert "guesses" not in score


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
    assert len(out.stdout.splitlines()) == 10
    assert "mistake" in out.stdout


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


@pytest.mark.parametrize("arguments", ["--win flag", "daily"])
def test_a_game_that_can_be_won_without_playing_is_refused(arguments):
    assert run(f"--fair {arguments}").status == 2


def test_a_save_cannot_bring_in_a_win_by_flags(tmp_path):
    Minesweeper(win="flag").save(tmp_path / "s")
    assert run(["--fair", "--board", str(tmp_path / "s")]).status == 2


def test_without_a_seed_each_game_has_a_long_one_of_its_own():
    session = open_session(read_options(["--fair"]), interactive=False)
    seeds = [session.game.seed]
    for _ in range(3):
        say(session, "resign")
        say(session, "new")
        seeds.append(session.game.seed)
    assert min(seeds) > 10**25
    assert not set(seeds) & {next_seed(seed) for seed in seeds}


@pytest.mark.parametrize("seed", [10**19, 10**20 - 1, 10**19 + 2**32, 7 * 10**60])
def test_a_long_seed_gives_a_series_as_long(seed):
    seeds = [reply["seed"] for reply in replies(f"--seed {seed}", *["new"] * 30)]
    assert {len(str(each)) for each in seeds} == {len(str(seed))}
    assert len(set(seeds)) == 31


def test_the_series_of_a_long_seed_never_changes_and_uses_all_of_it():
    assert next_seed(10**19) == 39346492889526786229
    assert next_seed(10**19 + 2**32) != next_seed(10**19)


def test_resigning_ends_a_stuck_game_with_its_score():
    lines = ["r 3 4", "hint", "r 99 1", "nonsense", "resign", "resign", "new", "resign"]
    *_, resigned, again, _, unplayed = replies("--fair --seed 7", *lines)
    assert resigned["state"] == "lost"
    assert resigned["score"]["loss"] == "resigned"
    assert resigned["score"]["refused"] == 3
    assert resigned["score"]["cleared"] == 31 / 54
    assert len(resigned["changed"]) == 10
    assert again["ignored"] == "game_over"
    assert (unplayed["score"]["refused"], unplayed["score"]["bbbv"]) == (0, 0)


def test_resigning_says_so_in_any_game():
    assert last("--seed 7", "r 3 4", "resign")["score"]["loss"] == "resigned"


@pytest.mark.parametrize("cells", [[(2, 3), (0, 3)], [(2, 3), (7, 0), (7, 7), (0, 3)]])
def test_python_gives_the_same_score(cells):
    game = Minesweeper(seed=7)
    with pytest.raises(ValueError, match="over"):
        game.score()
    for cell in cells:
        game.reveal(*cell)
    answers = replies("--fair --seed 7", *(f"r {i + 1} {j + 1}" for i, j in cells))
    assert [game.score()] == [answer["score"] for answer in answers if "score" in answer]


@pytest.mark.parametrize("arguments", ["--autoflag", "puzzle --seed 7", "daily --date 2027-01-31"])
def test_a_save_cannot_bring_in_help(arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert last(arguments, "save s")["ok"]
    done = run("--fair --board s")
    assert done.status == 2
    assert "not allowed with --fair" in done.err


def test_the_wrong_flags_of_a_loaded_position_are_not_told(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "p").write_text("4x3x2\nH100\nH211\nFHHH\n")
    assert "(3,1)" in last("--board p")["message"]
    assert "(3,1)" not in last("--fair --board p")["message"]


def test_a_game_cannot_be_left_for_a_new_one_until_it_is_over():
    assert last("--fair --seed 7", "r 3 4", "new")["error"] == "not_allowed"
    assert last("--fair --seed 7", "r 3 4", "resign", "new")["ok"]
