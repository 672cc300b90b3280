"""Which options go together on a game's command line, and what the first screen offers."""

import pytest

from tests.running import last, run
from tests.storage.window import Window

RULES = ["--win both", "--first safe", "--first opening", "--no-guess", "--autoflag"]


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("game", ["daily", "puzzle"])
def test_a_game_with_rules_of_its_own_takes_no_other(game, rule):
    assert f"{game} and a rule do not go together" in run(f"{game} {rule}").err


@pytest.mark.parametrize(
    ("arguments", "missing"),
    [
        ("--delay 1", "--demo"),
        ("--date 2027-01-31", "mines daily"),
        ("--kind count", "mines puzzle"),
        ("--with-board", "--json"),
    ],
)
def test_an_option_that_means_nothing_alone_names_what_it_needs(arguments, missing):
    assert missing in run(arguments).err


def test_a_puzzle_is_shared_as_the_command_line_that_started_it():
    arguments = "puzzle 6 6 7 --kind count --seed 0"
    assert f"mines {arguments}: resigned" in last(arguments, "resign")["message"]


@pytest.mark.parametrize(
    ("arguments", "is_offered"), [("", True), ("hard", True), ("--fair", False), ("daily", False)]
)
def test_only_an_ordinary_game_offers_to_resume_another(arguments, is_offered):
    Window().type("r 3 4").close()
    assert ("type resume" in run(f"{arguments} --interactive").out) == is_offered


@pytest.mark.parametrize(
    ("rule", "goal"),
    [
        ("open", "Open every cell that hides no mine."),
        ("flag", "To win, flag every mine."),
        ("both", "Flag every mine and open the rest."),
    ],
)
def test_the_first_screen_says_how_this_game_is_won(rule, goal):
    assert goal in run(f"--win {rule} --interactive").out


@pytest.mark.parametrize(
    ("arguments", "script"),
    [
        ("2 3 1 --theme classic", ""),
        ("", "new 2 3 1 --theme classic"),
        ("solve 2x3 --theme classic", ""),
    ],
)
def test_the_classic_theme_works_wherever_it_can_be_asked_for(arguments, script):
    assert "\n 1  @  @  @\n" in run(arguments, script).out


@pytest.mark.parametrize(
    ("arguments", "script"),
    [
        ("--seed 0", "r 3 4\nnew\nr 3 4"),
        ("--quiet", "new --seed 0\nr 3 4"),
        ("practice --seed 0", ""),
        ("simulate --seed 0 --games 1 --jobs 1 --json", ""),
    ],
)
def test_a_seed_of_0_repeats_like_any_other(arguments, script):
    first = run(arguments, script)
    assert first.status == 0
    assert run(arguments, script) == first
