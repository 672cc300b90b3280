import pytest
from hypothesis import given
from hypothesis import strategies as st

from mines.simulate.contest import Fault, Tally, Z


@given(st.integers(2, 10**9), st.floats(0, 1))
def test_each_end_of_the_interval_is_z_deviations_from_the_result(games, share):
    wins = min(max(1, round(games * share)), games - 1)
    low, high = Tally(games, wins).interval()
    assert 0 < low < wins / games < high < 1
    for end in low, high:
        deviation = (games * end * (1 - end)) ** 0.5
        assert abs(wins - games * end) / deviation == pytest.approx(Z, rel=1e-4)


def test_the_interval_at_the_extremes():
    assert Tally(10, 0).interval() == (0.0, pytest.approx(0.2775, abs=1e-4))
    assert Tally(10, 10).interval() == (pytest.approx(0.7225, abs=1e-4), 1.0)
    assert Tally().interval() == (0.0, 1.0)


def test_adding_keeps_the_first_fault_and_the_slowest_move():
    early, late = (Fault(game, "crash", "", None, None) for game in (1, 5))
    total = Tally(3, 1, 4, 1.0, 0.5, 1, early).then(Tally(2, 1, 1, 2.0, 0.25, 2, late))
    assert total == Tally(5, 2, 5, 3.0, 0.5, 3, early)
