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
