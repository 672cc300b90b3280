import json
import zlib

import pytest

from engine.formats.detect import read_board
from engine.formats.results import FormatError
from engine.formats.saves import MoveLines, Saved, read_save, read_summary, write_save
from engine.history import history_of, set_up
from engine.score import score
from engine.terms import Origin
from engine.whole_board import grid_of, size_of
from mines import Minesweeper
from tests.running import ROOT, replies, run

STORED = ROOT / "tests/stored"
SAMPLES = ROOT.parent / "shared/boards"
SAVE = (STORED / "save-1-dealt.txt").read_bytes()


def read(data):
    return read_save(data, Minesweeper)


def test_format_1_still_opens():
    """The files in tests/stored are a promise. Never rewrite them."""
    game, game_id, assisted, by_solver = read(SAVE)
    assert (size_of(game), game.win, game.first, game.seed) == ((8, 8, 10), "both", "opening", 7)
    assert (game_id, assisted, int(history_of(game).clock.seconds())) == ("0123abcd", True, 42)
    assert not (by_solver or game.autoflag)
    assert (
        game.view().to_rows()[:2] == ["001F3...", "00114..."]
        and game.glyph(*grid_of(game).cell(63)) == "?"
    )
    game.redo()
    assert game.flags() == 3


def test_format_1_with_a_given_board_still_opens():
    start, undone = replies(["--board", str(STORED / "save-1-given.txt")], "undo 9", "show")[::2]
    assert (start["state"], start["board"]) == ("lost", ["*10.", ".2..", "..X."])
    assert undone["board"] == ["F10.", ".2..", "...."]


def test_format_2_still_opens():
    data = (STORED / "save-2.txt").read_bytes()
    game, game_id, assisted, by_solver = read(data)
    assert (history_of(game).origin, game.seed, game.autoflag) == (Origin.DEALT, 7, True)
    assert (game_id, assisted, by_solver) == ("0123abcd", True, True)
    links = [(step.move.joined, step.move.blind) for step in history_of(game).steps]
    assert links == [(False, False), (False, False), (True, True), (False, False), (True, False)]
    assert game.glyph(*grid_of(game).cell(3)) == "F" and len(history_of(game).undone) == 1
    assert read_summary(data) == ((8, 8, 10), 5, 42.0, game.seen())


@pytest.mark.parametrize(
    ("arguments", "line", "version"),
    [
        ("", "hint", 1),
        ("--autoflag", "", 2),
        ("", "restart", 2),
        ("", "auto 1", 2),
        ("", "f 1 4 r 1 5", 2),
    ],
)
def test_format_2_is_written_only_where_it_is_needed(arguments, line, version, tmp_path):
    run(f"--seed 7 {arguments}", f"r 3 4\n{line}\nsave {tmp_path / 's'}")
    assert (tmp_path / "s").read_bytes().startswith(b"mines save %d\n" % version)


def test_remembered_lines_follow_a_game_that_takes_another_turn():
    game = Minesweeper(seed=7)
    lines = MoveLines(grid_of(game))
    game.mark(0, 0), game.mark(0, 1)
    assert lines.text(game) == "move f 1 1\nmove f 1 2"
    game.undo(), game.undo(), game.mark(1, 1), game.mark(2, 2), game.mark(3, 3)
    game.undo(), game.undo()
    assert lines.text(game) == "move f 2 2\nundone f 3 3\nundone f 4 4"


def test_a_game_that_has_only_just_begun_keeps_its_clock_running(monkeypatch):
    monkeypatch.setattr("engine.history.monotonic", lambda: 5.0)
    game = Minesweeper(seed=7)
    game.mark(0, 0)
    assert not history_of(read(write_save(Saved(game, "a", False)))[0]).clock.is_running()
    game.reveal(2, 3)
    assert history_of(read(write_save(Saved(game, "a", False)))[0]).clock.is_running()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_editor_may_resave_it(encoding):
    data = ("\r\n" + SAVE.decode().replace("\n", " \r\n\r\n")).encode(encoding)
    assert read(data)[0].view() == read(SAVE)[0].view()


def test_every_cut_is_refused():
    for length in range(len(SAVE) - 1):
        with pytest.raises(FormatError, match="cut off"):
            read(SAVE[:length])


def test_every_changed_letter_is_refused():
    for at in range(len(SAVE) - 1):
        with pytest.raises(FormatError):
            read(SAVE[:at] + bytes([SAVE[at] ^ 1]) + SAVE[at + 1 :])


def test_a_newer_version_is_refused():
    with pytest.raises(FormatError, match="format 3, from a newer version"):
        read(b"mines save 3\nanything")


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
    assert "check line" not in str(refusal.value) and str(refusal.value).isprintable()


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the outside samples are absent")
def test_3bv_of_real_boards():
    for sample in json.loads((SAMPLES / "sgt-game-ids.json").read_text()):
        assert score(Minesweeper.from_rows(sample["rows"])).bbbv == sample["bbbv"]
    game = Minesweeper()
    set_up(game, read_board((SAMPLES / "arbiter-beginner.rawvf").read_bytes()).content)
    assert score(game).bbbv == 28
