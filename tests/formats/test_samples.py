"""Real files from other programs. They are not part of the project, so these tests may skip."""

import json
from pathlib import Path

import pytest

from mines.formats.detect import read_position
from mines.formats.results import PartialBoard
from mines.formats.tatham import write_id
from tests.formats.reading import EXAMPLE, found, refusal, rows_in

SAMPLES = Path(__file__).resolve().parents[3] / "shared" / "boards"
pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample boards are not here")


def sample(name):
    return (SAMPLES / name).read_bytes()


@pytest.mark.parametrize("name", ["arbiter-beginner", "flop-custom", "flop-1x1"])
def test_replays(name):
    data = sample(name + ".rawvf")
    drawn = data.decode().partition("Board:")[2].partition("Events:")[0]
    assert rows_in(data) == drawn.replace("0", ".").split()


@pytest.mark.parametrize("name", ["arbiter-beginner.mbf", "arbiter-beginner.hex"])
def test_mbf(name):
    assert rows_in(sample(name)) == rows_in(sample("arbiter-beginner.rawvf"))


def test_game_ids():
    for game in json.loads(sample("sgt-game-ids.json")):
        assert rows_in(game["masked"]) == rows_in(game["unmasked"]) == game["rows"]
        assert write_id(found(game["unmasked"]).content) == game["masked"]


def test_a_saved_game():
    games = json.loads(sample("sgt-game-ids.json"))
    (game,) = (game for game in games if game["source"].endswith(".sav"))
    assert found(sample("sgt-mines.sav")).content == found(game["masked"]).content


def test_exercism_minefields_and_their_solutions():
    for case in json.loads(sample("exercism-minesweeper-canonical-data.json"))["cases"]:
        rows = [row.replace(" ", ".") for row in case["input"]["minefield"]]
        for lines in case["input"]["minefield"], case["expected"]:
            text = "".join(line + "\n" for line in lines)
            if "." in "".join(rows):
                assert rows_in(text) == rows
            else:
                assert ("safe cell" if any(rows) else "empty") in refusal(text)


def test_dot_mines():
    assert rows_in(sample("located.mine")) == EXAMPLE
    assert isinstance(found(sample("one-two-one.mine")).content, PartialBoard)


@pytest.mark.parametrize(
    "name",
    ["no-events-line.rawvf", "letters.json"]
    + [f"{form}.txt" for form in ("array", "bordered", "course-world", "middle-dots", "ruled")],
)
def test_course_files(name):
    assert rows_in(sample(name)) == EXAMPLE


def test_pasted_positions():
    others = {"first-row-is-no-title": [".F..F.", "111111", "000000"]}
    others["wrong-flag"] = [".100", ".211", "F..."]
    for path in (SAMPLES.parent / "positions").glob("*.*"):
        if path.stem.startswith("pencil"):
            others[path.stem] = path.read_text("ascii").split()[2:]
        if path.stem.islower():
            options = {"size": "3x4"} if path.stem == "blanks-are-hidden" else {}
            rows = read_position(path.read_bytes(), options=options).view.to_rows()
            assert rows == others.get(path.stem, [".100", ".211", "...."]), path.name
