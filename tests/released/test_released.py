"""The promise to programs: the same boards, JSON and saves as each released commit gives."""

import json
import math
import subprocess
import sys
from pathlib import Path

import pytest

from tests.released.cases import games, later_games, reopened
from tests.released.checkout import FIRST, LATEST, NoHistory, unpack_released
from tests.running import ROOT

FREE_TO_CHANGE = {"message"}
FREE_IF_NULL = {"likely"}  # a slip that had no name may be given one
DIFFERENT_EVERY_RUN = ("id ", "seconds ", "check ")
ADDED_SINCE = ("swept ",)  # older releases pass over these lines


def released(commit, folder):
    try:
        return unpack_released(folder / commit, commit)
    except NoHistory as error:
        pytest.skip(str(error))


def play(program, cases, folder):
    command = [sys.executable, str(Path(__file__).with_name("driver.py")), str(program)]
    done = subprocess.run(
        command, input=json.dumps(cases).encode(), capture_output=True, cwd=folder
    )
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def assert_kept(old, new, where):
    """Every released field has its released value. New fields are welcome."""
    if isinstance(old, dict) and old.get("verdict") == "guess" and "solve" in where[0]["arguments"]:
        assert new["verdict"] == "guess" and old.keys() <= new.keys(), where  # of any cell
    elif isinstance(old, dict):
        for key in old.keys() - FREE_TO_CHANGE:
            assert key in new, (*where, key)
            if not (key in FREE_IF_NULL and old[key] is None):
                assert_kept(old[key], new[key], (*where, key))
    elif isinstance(old, list) and old != new:
        assert len(old) == len(new), (*where, old, new)
        for at, pair in enumerate(zip(old, new, strict=True)):
            assert_kept(*pair, (*where, at))
    elif isinstance(old, float):
        assert math.isclose(old, new, abs_tol=1e-12), where
    else:
        assert old == new, where


def lasting_lines(save):
    return [
        line for line in save.splitlines() if not line.startswith(DIFFERENT_EVERY_RUN + ADDED_SINCE)
    ]


@pytest.mark.parametrize(
    ("commit", "draw", "count"),
    [(FIRST, games, 40), (LATEST, games, 20), (LATEST, later_games, 30)],
)
def test_games_play_and_save_as_released(commit, draw, count, tmp_path):
    program, cases, saves = released(commit, tmp_path), draw(count), []
    results = zip(play(program, cases, tmp_path), play(ROOT, cases, tmp_path), strict=True)
    for case, (old, new) in zip(cases, results, strict=True):
        if "save saved" in case.get("lines", ()):
            saves += [old.pop("save"), new.pop("save")]
            assert lasting_lines(saves[-2]) == lasting_lines(saves[-1])
        assert_kept(old, new, (case,))

    cases = [reopened(save) for save in saves[:count]]
    opened = play(program, cases, tmp_path)
    assert all(result["status"] == 0 for result in opened)
    for case, old, new in zip(cases, opened, play(ROOT, cases, tmp_path), strict=True):
        assert_kept(old, new, (case,))
