import pytest

from tests.formats.reading import EXAMPLE, refusal, rows_in

REPLAY = "Width: 4\nHeight: 3\r\nMines: 2\nBoard:\n*000\n0000\r\n00*0\nEvents:\n0.00 lc 1 1\n"


@pytest.mark.parametrize(
    "source",
    [
        REPLAY,
        REPLAY.lower(),
        REPLAY.replace("Mines: 2\n", ""),
        REPLAY.replace("Events:\n", ""),
        REPLAY.replace("\n", " \n\n"),
        REPLAY.partition("Events")[0],
        REPLAY.replace("Events:", "Marks:Off\nEvents:"),
        REPLAY.replace("Mines: 2\n", "").replace("Events:", "Mines: 2\nEvents:"),
        REPLAY + "0.01 mv 1 1\n" * 50_000,
        "Player: 扫雷\n".encode("gbk") + REPLAY.encode(),
    ],
    ids=[
        "plain",
        "lower case",
        "no Mines line",
        "no Events line",
        "spaced",
        "no events",
        "a setting with no space under the board",
        "Mines under the board",
        "long",
        "not UTF-8",
    ],
)
def test_the_board_is_read_and_the_rest_is_not(source):
    assert rows_in(source) == EXAMPLE


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("Width: 4", "Width: 3", "line 5: this row has 4 cells"),
        ("Width: 4", "Width: four", "line 1: Width must be a whole number"),
        ("Width: 4", "Width: 1001", "line 1: a board has 1 to 1000 columns"),
        ("Width: 4", "Width: 4\nWidth: 5", 'line 2: "Width:" was already given'),
        ("Height: 3", "Height: 2", "line 2: this says 2 rows, but the board has 3"),
        ("Height: 3", "Height: 4", "line 2: this says 4 rows"),
        ("Mines: 2", "Mines: 3", "line 3: this says 3 mines"),
        ("Board:\n", "", 'no "Board:" line'),
        ("00*0", "00*O", 'line 7: "O" in column 4'),
    ],
)
def test_broken_replays_are_refused(old, new, message):
    assert message in refusal(REPLAY.replace(old, new))
