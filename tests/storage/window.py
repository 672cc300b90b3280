"""A person's window on the game, without the terminal, and what it leaves in the data folder."""

from mines import Minesweeper
from mines.commands.resume import resume_latest
from mines.formats.saves import read_save
from mines.play.autosave import Autosave
from mines.repl import evaluate
from mines.storage import records
from mines.storage.kept import unfinished
from mines.storage.standings import games_among
from tests.running import session_of


class Window:
    def __init__(self, game=None, resume=False):
        self.session = session_of(game or Minesweeper(seed=7), seed=1, interactive=True)
        if resume:
            resume_latest(self.session)
        self.session.autosave = Autosave()
        self.session.keep()

    def type(self, *lines):
        for line in lines:
            self.reply = evaluate(self.session, line)
            self.notes = self.reply.notes
            assert not self.reply.error, self.reply.text
        return self

    def close(self):
        return self.session.keep_for_good()


def kept():
    """The saves of the unfinished games, the latest first."""
    return [read_save(file.read_bytes()) for file in unfinished.files()]


def kept_lengths():
    return [len(saved.moves) for saved in kept()]


def results():
    return [(game.assisted, game.won) for game in games_among(records.read())]
