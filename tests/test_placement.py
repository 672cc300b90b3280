from collections import Counter
from hashlib import sha256
from math import comb, sqrt

import pytest

from mines import Minesweeper, State
from mines.placement import Dice, next_seed
from tests.running import layout_of


def dealt(rows, cols, count, seed, first, cell):
    game = Minesweeper(rows, cols, count, seed, first=first)
    game.reveal(*cell)
    return game


def assert_even(counts, outcomes):
    """Every outcome occurs, and chi-squared is within four standard deviations."""
    expected = sum(counts.values()) / outcomes
    chi_squared = sum((count - expected) ** 2 / expected for count in counts.values())
    assert len(counts) == outcomes
    assert chi_squared < outcomes - 1 + 4 * sqrt(2 * (outcomes - 1))


@pytest.mark.parametrize(
    ("first", "count", "free"),
    [("any", 2, 9), ("any", 7, 9), ("safe", 3, 8), ("opening", 2, 5), ("opening", 6, 8)],
)
def test_every_allowed_layout_is_equally_likely(first, count, free):
    outcomes = comb(free, count)
    games = (dealt(3, 3, count, seed, first, (0, 2)) for seed in range(60 * outcomes))
    assert_even(Counter(game.mine.flat() for game in games), outcomes)


def test_dice_are_even_beyond_one_float():
    dice = Dice(1)
    assert_even(Counter(dice.below(7 << 100) >> 100 for _ in range(3000)), 7)
    assert_even(Counter(dice.below(7 << 100) % 8 for _ in range(3000)), 8)


def test_first_rules():
    for seed in range(50):
        assert dealt(5, 6, 21, seed, "opening", (2, 3)).view().number(2, 3) == 0
        assert dealt(5, 6, 22, seed, "opening", (2, 3)).state() != State.LOST
        assert dealt(5, 6, 29, seed, "safe", (4, 5)).state() == State.WON
    assert any(dealt(5, 6, 9, seed, "any", (0, 0)).state() == State.LOST for seed in range(50))


# These are a promise: a seed keeps its board in every release. Never update them.
PINNED = [
    ((8, 8, 10, 7, "opening", (2, 3)), "1e659dcd20f6d3e4"),
    ((16, 30, 99, 0, "safe", (0, 0)), "889829ebcf1f9a80"),
    ((10, 10, 10, 1, "any", (9, 9)), "dd90e187bfdf26a4"),
    ((6, 7, 30, 1180591620717411303424, "opening", (5, 0)), "8377d9d03b11d37d"),
    ((4, 4, 14, 5, "opening", (1, 1)), "deaff787a9a509f8"),
]


@pytest.mark.parametrize(("deal", "digest"), PINNED)
def test_a_seed_keeps_its_board(deal, digest):
    assert sha256("".join(layout_of(dealt(*deal))).encode()).hexdigest()[:16] == digest


def test_the_seeds_of_later_games_are_pinned():
    assert (next_seed(3), next_seed(1018897798)) == (1018897798, 2365144877)
