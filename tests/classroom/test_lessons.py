"""The shipped lessons: they play, they fit the screen, and what they say of the code is true."""

import ast
import re
import textwrap
from copy import copy
from itertools import pairwise, product

import pytest

from mines import Minesweeper
from mines.classroom.shelf import lessons
from mines.classroom.xray import FLAG_BIT, HIDDEN_BIT, MINE_BIT, NUMBER_BIT
from mines.game import Minesweeper as Rules
from mines.start.main import first_screen_for
from mines.start.options import read_options
from tests.classroom.teaching import at_a_terminal, move_of
from tests.running import ROOT, last, replies, run, say, session_of
from tests.screen.looking import Screen

SCRIPTS = {name: path.read_text("utf-8") for name, path in lessons().items()}
CODE = r"\n((?:#    .*\n)+)"


def every_slide(name):
    """A person gets a slide for each step, and at most one more for each question."""
    steps = len(replies(f"lesson {name}")) + SCRIPTS[name].count("\nask ")
    return at_a_terminal(["lesson", name], *["next"] * steps)


def answers_to(name):
    """What to type for each question, as skipping gives it."""
    for reply in replies(f"lesson {name}"):
        if "answer" in reply:
            chord = re.search(r"The number at (\S+)", reply["message"])
            yield reply.get("value") or (f"c {chord[1]}" if chord else move_of(reply))


def test_the_lessons_are_listed():
    assert list(last("lesson")["lessons"]) == list(lessons())
    assert run("lesson 3") == run("lesson flood-fill")


@pytest.mark.parametrize("name", SCRIPTS)
def test_each_lesson_plays_through(name):
    played = replies(f"lesson {name}", *answers_to(name))
    assert all(reply["ok"] and "ignored" not in reply for reply in played)
    assert "That is the end" in played[-1]["caption"]
    results = [reply["answer"] for reply in played if "answer" in reply]
    assert results == ["right"] * SCRIPTS[name].count("\nask ") != []


@pytest.mark.parametrize("name", SCRIPTS)
def test_each_slide_fits_the_screen_with_its_whole_board(name):
    screens = every_slide(name)
    for lines, _ in screens:
        shown = [line for line in lines if not line.startswith("> ")]
        assert len(shown) < 24, lines
        assert max(map(len, shown)) <= 80, lines
        assert not any(line.startswith("Showing") for line in shown), lines
    drawn = {line for screen in screens for line in screen.lines}
    for code in re.findall("^# (   .*)", SCRIPTS[name], re.M):
        assert code in drawn
        assert len(code) < 80  # the classic Windows console has one column less


def bare(code):
    return [text for line in code.splitlines() if (text := line.partition("  #")[0].rstrip())]


def test_the_quoted_lines_are_the_real_ones():
    quotes = re.findall(r"This is (?:\w+, in )?(\S+\.py):" + CODE, "\n".join(SCRIPTS.values()))
    assert len(quotes) >= 10
    for path, block in quotes:
        quoted = textwrap.dedent(re.sub("(?m)^#", "", block)).splitlines()
        source = bare(re.sub(r'(?s)""".*?"""', "", (ROOT / path).read_text("utf-8")))
        runs = ("\n".join(source[at : at + len(quoted)]) for at in range(len(source)))
        assert "\n".join(quoted) in map(textwrap.dedent, runs), f"{path} no longer has\n{block}"


def test_the_recursive_flood_opens_what_the_real_one_does():
    block = re.search("calls itself:" + CODE, SCRIPTS["flood-fill"])[1]
    exec(textwrap.dedent(re.sub("(?m)^#", "", block)), methods := {})
    recursive = type("Recursive", (Rules,), {"flood": methods["flood"]})
    for seed in range(10):
        games = Rules(6, 7, 5), recursive(6, 7, 5)
        for game in games:
            game.seed = seed
            game.mark(1, 1), game.reveal(2, 2)
        assert games[0].mask == games[1].mask
        assert games[0].open_count > 1
    with pytest.raises(RecursionError):
        recursive(2, 1000, 0).reveal(0, 0)


def test_the_bits_are_those_of_the_game():
    defined = [int(value, 0) for value in re.findall(r"#define \w+ +(\w+)", SCRIPTS["bit-flags"])]
    assert defined == [HIDDEN_BIT, FLAG_BIT, MINE_BIT, NUMBER_BIT]


def raises(work):
    with pytest.raises(IndexError):
        work()
    return "error"


def shared_rows():
    mine = [[0] * 5] * 3
    mine[0][2] = 1
    return str(mine).count("1")


def after(game, *lines):
    session = session_of(copy(game))
    for line in lines:
        say(session, line)
    return session.game


def first_reveal(game):
    played = after(game, "r 1 1")
    return (played.mine != game.mine) + (played.mask != game.mask)


# Each answer that a lesson states itself, worked out from the game as it then stands.
WORKED_OUT = {
    "the-loop": [
        lambda game: len(game.neighbours(0, 0)),
        lambda game: len(game.neighbours(0, 2)),
        lambda game: after(game, "r 2 5").changed()[0][1],
        lambda game: game.chord(1, 4),
        lambda game: len(after(game, "c 2 4").changed()),
        lambda game: game.seen() + game.unseen(),
    ],
    "matrices": [
        lambda game: len(game.mine),
        lambda game: len(game.mine[0]),
        first_reveal,
        lambda game: game.mine[1][4],
        lambda game: after(game, "f 3 1").changed()[0][0],
        lambda game: raises(lambda: game.mine[4][1]),
        lambda game: game.mine[-1][0],
        lambda game: sum(game.mine[r][c] for r, c in product((-1, 0, 1), repeat=2)),
        lambda game: (game.rows + 2) * (game.cols + 2),
        lambda game: [0, *game.mine[1], 0].index(1),
        lambda game: shared_rows(),
    ],
    "bit-flags": [
        lambda game: 0b1001_0001,
        lambda game: ~HIDDEN_BIT & 0xFF,
        lambda game: 0x92 & 0x7F,
        lambda game: 0xA0 | 0x40,
        lambda game: 0xE0 ^ 0x40,
        lambda game: 0xE0 & 0x20,
        lambda game: 0b1111,
        lambda game: 0b111,
    ],
}


@pytest.mark.parametrize("name", WORKED_OUT)
def test_the_stated_answers_are_true(name):
    session, stated, worked_out = session_of(Minesweeper()), [], []
    ways = iter(WORKED_OUT[name])
    for line in SCRIPTS[name].splitlines():
        if line.startswith("ask value"):
            answer = line.split()[2].split("|")[0]
            stated.append(answer if answer == "error" else ast.literal_eval(answer))
            worked_out.append(next(ways)(session.game))
        elif not line.startswith("ask"):
            say(session, line)
    assert stated == worked_out
    assert next(ways, None) is None


@pytest.mark.parametrize("script", sorted(ROOT.glob("tests/stored/lessons-*/*.txt")))
def test_the_released_lessons_still_play(script):
    played = replies(["lesson", str(script)])
    assert all(reply["ok"] for reply in played)
    assert "the end" in played[-1]["caption"]
    answers = [reply for reply in played if "answer" in reply]
    assert len(answers) == script.read_text("utf-8").count("\nask ")


def test_the_answer_to_the_plan_on_arrays():
    game = Minesweeper(8, 8, 10, 7)
    game.reveal(2, 3)
    *numbers, end = (str(game.number(i, 6)) for i in range(8))
    assert f"{', '.join(numbers)} and {end}" in (ROOT / "docs/lessons.md").read_text("utf-8")


def test_a_wild_guess_in_a_lesson_is_no_proof():
    assert replies("lesson patterns", "r 1 1")[1]["answer"] == "lucky"


def test_a_right_but_unlucky_answer_says_so():
    assert "can still be unlucky" in replies("lesson odds", "r 1 7")[1]["message"]


@pytest.mark.parametrize("name", SCRIPTS)
def test_the_prompt_counts_the_steps(name):
    steps = len(replies(f"lesson {name}"))
    counts = [screen.prompt.partition(")")[0] for screen in every_slide(name)]
    assert list(dict.fromkeys(counts)) == [f"({step} of {steps}" for step in range(1, steps + 1)]


def test_each_step_starts_on_a_clean_screen_and_a_wrong_answer_does_not():
    screen, options = Screen(Minesweeper()), read_options(["lesson", "1"])
    screen.show(first_screen_for(screen.session, options))
    cleared = ["\x1b[2J" in screen.type(line).sent for line in ("7", "1", "back", "help")]
    assert cleared == [False, True, True, False]


def test_the_first_lesson_teaches_the_three_commands_before_any_code():
    before = run("lesson first-moves").out.partition(".py")[0]
    assert all(move in before for move in ("r ROW COL", "f ROW COL", "c ROW COL"))


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_handout_does_not_repeat_a_picture(name):
    steps = run(f"lesson {name}").out.split("\n> ")
    boards = [found[0] for step in steps if (found := re.search(r"(?m)(^ +\d .*\n)+.*\n", step))]
    assert boards
    assert all(one != other for one, other in pairwise(boards))
