"""Which unfinished games are on disk after a player's comings and goings."""

import pytest

from engine.console.autosave import Keeper
from engine.console.handlers.saving import resume_latest, unfinished_games
from engine.storage import records
from mines import Minesweeper
from tests.running import say, session_of


class Window:
    def __init__(self, resume=False):
        self.session = session_of(Minesweeper(seed=7), interactive=True)
        if resume:
            resume_latest(self.session)
        self.keeper = Keeper(self.session)

    def type(self, *lines):
        for line in lines:
            assert not say(self.session, line).error
            self.keeper.update()
        return self


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def kept_lengths():
    return sorted(len(saved.game.steps) for saved in unfinished_games("", []))


def test_a_game_has_one_file_however_often_it_is_resumed():
    Window().type("r 3 4", "f 1 4").keeper.close()
    Window(resume=True).type("f 1 6").keeper.close()
    assert kept_lengths() == [3]


def test_two_windows_on_one_game_lose_no_move():
    one = Window().type("r 3 4")
    other = Window(resume=True)
    one.type("f 1 4", "f 1 6").keeper.close()
    other.keeper.close()
    assert kept_lengths() == [1, 3]


def test_loading_a_save_again_and_again_crowds_nothing_out():
    Window().type("r 3 4", "f 1 4")
    Window().type("r 3 4", "save s", *["load s"] * 25, "auto all")
    assert kept_lengths() == [2]


def test_a_look_at_the_mines_follows_the_game_through_restart_and_resume():
    Window().type("r 3 4", "restart", "xray", "resume", "r 1 4")
    assert [record.assisted for record in records.read()] == [True]
