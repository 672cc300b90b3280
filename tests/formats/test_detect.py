import re
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from mines.formats.detect import WRITERS, looks_like_id, read_board
from mines.formats.lines import HEAD_LINES
from mines.formats.results import FormatError
from mines.formats.tatham import write_id
from mines.play.game import Game
from mines.storage.disk import MAX_BYTES
from mines.terms import Board
from tests.formats.reading import EXAMPLE, board_of, refusal, rows_in
from tests.formats.test_dot_mine import POSITION
from tests.formats.test_rawvf import REPLAY
from tests.formats.test_tatham import SAVE
from tests.formats.test_textgrid import SPELLINGS, grids

EVERY_WRITER = WRITERS | {"id": lambda board: write_id(board).encode()}
SOUND = [*SPELLINGS, POSITION, REPLAY, SAVE, "4x3:3,0,mfa3", "04 03 00 02 00 00 02 02"]


@pytest.mark.parametrize("write", EVERY_WRITER.values(), ids=EVERY_WRITER)
@given(rows=grids(), masks=st.lists(st.integers(0, 3), min_size=30, max_size=30))
@example(rows=["."], masks=[1])
@example(rows=[".", "*", "."], masks=[1, 1, 1])
@example(rows=["....."] * 2, masks=[1] * 10)
def test_what_is_written_reads_back(write, rows, masks):
    board = board_of(rows, mask=bytes(masks[: len(rows) * len(rows[0])]))
    assert rows_in(write(board)) == rows


@pytest.mark.parametrize("name", [".txt", ".mine", "id"])
def test_the_largest_board_reads_back(name):
    board = Board(1000, 1000, Game(1000, 1000, 9999, 1, first="any").mine.flat())
    assert (
        read_board(EVERY_WRITER[name](board._replace(layout=bytes(board.layout)))).content == board
    )


@pytest.mark.parametrize(
    "text", ["4x3:u802", "4x3:", "9x9n10#123", "9x9n10", "9x9:r10,u,ab", "04 03 00 00", "04030000"]
)
def test_what_looks_like_an_id(text):
    assert looks_like_id(text)


@pytest.mark.parametrize(
    "text", ["", "9x9", "9x9.txt", "9x9#2.txt", r"C:\4x3.txt", "face", "20240105", "my game", "1 2"]
)
def test_what_looks_like_a_file_name(text):
    assert not looks_like_id(text)


@pytest.mark.parametrize(
    "data, message",
    [(b"PK\3\4...", "CSV"), (b"\x89PNG\r\n", "picture"), (b'{"a": 1}', "JSON"), (b"\0", "MBF")],
)
def test_other_files_are_named(data, message):
    assert message in refusal(data)


@pytest.mark.parametrize(
    "data, name, kind",
    [
        (b"*rmv\0\1", "game", "RMV"),
        (b"\x11M\0Minesweeper Clone", "game", "MVF"),
        (b"\x34\0\0\1\3", "game.AVF", "AVF"),
        (b"\3\0\0\x10", "my.game.evf", "EVF"),
    ],
)
def test_binary_replays_are_named(data, name, kind):
    with pytest.raises(FormatError, match=f"binary {kind} format.*save the board as MBF"):
        read_board(data, name)


def test_a_sound_board_loads_under_any_name():
    assert read_board(bytes.fromhex("0403000200000202"), "a.avf").content == board_of(EXAMPLE)


def test_a_huge_file_is_refused():
    assert "64 MiB" in refusal(bytes(MAX_BYTES + 1))


def test_a_board_is_never_cut_short_by_the_limit_on_lines():
    assert "far longer" in refusal("\n" * (HEAD_LINES - 2) + "\n".join(EXAMPLE))


@settings(max_examples=500)
@given(
    st.sampled_from(SOUND),
    st.lists(st.tuples(st.integers(0, 99), st.integers(0, 3), st.binary(max_size=2)), max_size=3),
    st.text('*.019xHF ,;\t\n"#:', max_size=4),
)
def test_damage_gives_a_sound_board_or_a_plain_message(text, edits, ending):
    data = bytearray((text + ending).encode())
    for at, length, new in edits:
        data[at % len(data) : at % len(data) + length] = new
    try:
        content = read_board(bytes(data)).content
    except FormatError as error:
        assert str(error).isprintable()
        assert len(str(error)) < 400
    else:
        if isinstance(content, Board):
            assert len(content.layout) == content.rows * content.cols
            assert 0 in content.layout


def test_every_example_in_the_manual_is_the_same_board():
    manual = (Path(__file__).parents[2] / "docs" / "boards.md").read_text(encoding="utf-8")
    examples = re.findall(r"```board\n(.*?)```", manual, re.DOTALL)
    assert [rows_in(text) for text in examples] == [EXAMPLE] * 5
