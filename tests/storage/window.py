"""A person's window on the game, without the terminal, and what it leaves in the data folder."""

from engine.commands.games import resume_latest
from engine.console.autosave import Autosave
from engine.console.interpreter import Interpreter
from engine.console.reply import Role
from engine.formats.saves import read_save
from engine.history import history_of
from engine.storage import records, unfinished
from engine.storage.standings import games_among
from mines import Minesweeper
from tests.running import session_of


class Window:
    def __init__(self, game=None, resume=False):
        self.session = session_of(game or Minesweeper(seed=7), seed=1, interactive=True)
        if resume:
            resume_latest(self.session)
        self.autosave = Autosave(self.session)
        self.interpreter = Interpreter(self.session, autosave=self.autosave.update)

    def type(self, *lines):
        for line in lines:
            self.reply = self.interpreter.evaluate(line)
            self.notes = self.reply.words(Role.NOTE)
            assert not self.reply.error, self.reply.text
        return self

    def close(self):
        return self.autosave.close()


def kept():
    """The unfinished games, the latest first."""
    saves = [unfinished.path_of(slot).read_bytes() for slot in unfinished.slots()]
    return [read_save(save) for save in saves]


def kept_lengths():
    return [len(history_of(saved.game).steps) for saved in kept()]


def results():
    return [(game.assisted, game.won) for game in games_among(records.read())]
