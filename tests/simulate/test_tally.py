import pytest
from hypothesis import given
from hypothesis import strategies as st

from mines.simulate.tally import Fault, Tally, Z
from mines.workers.mishaps import Mishap


@given(st.integers(2, 10**9), st.floats(0, 1))
def test_each_end_of_the_interval_is_z_deviations_from_the_result(games, share):
    wins = min(max(1, round(games * share)), games - 1)
    low, high = Tally(games=games, wins=wins).interval()
    assert 0 < low < wins / games
    assert wins / games < high < 1
    for end in low, high:
        deviation = (games * end * (1 - end)) ** 0.5
        assert abs(wins - games * end) / deviation == pytest.approx(Z, rel=1e-4)


def test_the_interval_at_the_extremes():
    assert Tally(games=10, wins=0).interval() == (0.0, pytest.approx(0.2775, abs=1e-4))
    assert Tally(games=10, wins=10).interval() == (pytest.approx(0.7225, abs=1e-4), 1.0)
    assert Tally().interval() == (0.0, 1.0)


def test_adding_keeps_the_first_fault_and_the_slowest_move():
    first_fault = Fault(1, Mishap("crash", "early"))
    later_fault = Fault(5, Mishap("crash", "late"))
    earlier = Tally(games=3, wins=1, slowest_move=0.5, faults=1, first_fault=first_fault)
    later = Tally(games=2, wins=1, slowest_move=0.25, faults=2, first_fault=later_fault)
    expected = Tally(games=5, wins=2, slowest_move=0.5, faults=3, first_fault=first_fault)
    assert earlier.then(later) == expected


def test_unplayed_games_count_as_lost_but_not_towards_guesses_or_speed():
    tally = Tally(games=10, wins=2, guesses=12, seconds=2.0, faults=6, unplayed=6)
    assert tally.rate() == 2 / 10
    assert tally.guesses_a_game() == 12 / 4
    assert tally.games_a_second() == 4 / 2.0
