import json
import zlib

import pytest

from mines import Minesweeper
from mines.formats.detect import read_board
from mines.formats.results import FormatError
from mines.formats.saves import read_save, write_save
from mines.play.history import Help
from mines.play.score import score_of
from mines.terms import Origin, PuzzleTally
from tests.running import ROOT, bbbv_of, replies

STORED = ROOT / "tests/stored"
SAMPLES = ROOT.parent / "shared/boards"
SAVE = (STORED / "save-1-dealt.txt").read_bytes()


def read(data):
    return Minesweeper.from_save(read_save(data))


def test_format_1_still_opens():
    """The files in tests/stored are a promise. Never rewrite them."""
    game = read(SAVE)
    assert (game.size(), game.win, game.first, game.seed) == ((8, 8, 10), "both", "opening", 7)
    assert (game.history.id, game.history.help) == ("0123abcd", Help.SOME)
    assert int(game.history.clock.seconds()) == 42
    assert not game.autoflag
    assert game.view().to_rows()[:2] == ["001F3...", "00114..."]
    assert game.glyph(*game.grid.cell(63)) == "?"
    game.redo()
    assert game.flags() == 3


def test_format_1_with_a_given_board_still_opens():
    start, undone = replies(["--board", str(STORED / "save-1-given.txt")], "undo 9", "show")[::2]
    assert (start["state"], start["board"]) == ("lost", ["*10.", ".2..", "..X."])
    assert undone["board"] == ["F10.", ".2..", "...."]


def test_format_2_still_opens():
    data = (STORED / "save-2.txt").read_bytes()
    game = read(data)
    assert (game.history.origin, game.seed, game.autoflag) == (Origin.DEALT, 7, True)
    assert (game.history.id, game.history.help) == ("0123abcd", Help.PLAYS)
    links = [(step.move.joined, step.move.blind) for step in game.history.steps]
    assert links == [(False, False), (False, False), (True, True), (False, False), (True, False)]
    assert game.glyph(*game.grid.cell(3)) == "F"
    assert len(game.history.undone) == 1


def test_a_game_that_has_only_just_begun_keeps_its_clock_running(monkeypatch):
    monkeypatch.setattr("mines.play.history.monotonic", lambda: 5.0)
    game = Minesweeper(seed=7)
    game.mark(0, 0)
    assert not read(write_save(game.to_save())).history.clock.is_running()
    game.reveal(2, 3)
    assert read(write_save(game.to_save())).history.clock.is_running()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_editor_may_resave_it(encoding):
    data = ("\r\n" + SAVE.decode().replace("\n", " \r\n\r\n")).encode(encoding)
    assert read(data).view() == read(SAVE).view()


def test_every_cut_is_refused():
    for length in range(len(SAVE) - 1):
        with pytest.raises(FormatError, match="cut off"):
            read(SAVE[:length])


def test_every_changed_letter_is_refused():
    for at in range(len(SAVE) - 1):
        with pytest.raises(FormatError):
            read(SAVE[:at] + bytes([SAVE[at] ^ 1]) + SAVE[at + 1 :])


def test_a_newer_version_is_refused():
    with pytest.raises(FormatError, match="format 4, from a newer version"):
        read(b"mines save 4\nanything")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("size 8 8 10", "size 8 8 11"),
        ("size 8 8 10", "size 9999 8 10"),
        ("win both", "win \x1b"),
        ("seed 7\n", ""),
        ("move r 3 4", "move r 9 9"),
        ("move r 3 4", "move x 3 4"),
        ("move r 3 4", "move"),
        ("move r 3 4", "move +&r 3 4"),
        ("given no", "given no\nautoflag maybe"),
        ("move r 3 4", "move r 3 4\nmove r 3 4"),
        ("layout", "other"),
        ("given no", "given yes\nmask oo"),
        ("given no", "given yes\nstart 1 4"),
    ],
)
def test_nonsense_under_a_good_checksum_is_refused(old, new):
    text = SAVE.decode().rpartition("\ncheck")[0].replace(old, new)
    with pytest.raises(FormatError, match="damaged") as refusal:
        read(f"{text}\ncheck {zlib.crc32(text.encode()):08x}".encode())
    assert "check line" not in str(refusal.value)
    assert str(refusal.value).isprintable()


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the outside samples are absent")
def test_3bv_of_real_boards():
    for sample in json.loads((SAMPLES / "sgt-game-ids.json").read_text()):
        assert bbbv_of(sample["rows"]) == sample["bbbv"]
    game = Minesweeper()
    game.set_up(read_board((SAMPLES / "arbiter-beginner.rawvf").read_bytes()).content)
    assert score_of(game, game.history).bbbv == 28


def test_format_3_still_opens():
    history = read((STORED / "save-3.txt").read_bytes()).history
    assert history.puzzle == PuzzleTally(kind="count", stops=("pair",), slips=1, hints=1)
    assert history.is_chosen
    assert history.resigned
    assert history.refused == 1
    assert len(history.steps) == 1
