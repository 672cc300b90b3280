"""What a player knows of a board from other tries at it.

Loading an earlier save does not wipe that out, and nor does going on in a second window.
"""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..formats.results import FormatError
from ..formats.saves import Save, read_save
from ..storage import records
from ..storage.kept import unfinished
from .game import Game
from .history import Help, Reached, help_in


class EarlierGame(NamedTuple):
    id: str
    layout_hash: int  # it takes less room than the layout, and does as well for comparing
    reached: Reached


class GamesLeft:
    """The games that the player has left behind during this run of the program."""

    def __init__(self) -> None:
        self._games: list[EarlierGame] = []

    def add(self, game: Game) -> None:
        if game.dealt or game.history.help:
            layout_hash = hash(game.mine.flat())
            self._games.append(EarlierGame(game.history.id, layout_hash, game.reached()))

    def remind(self, game: Game) -> None:
        """Tell a game how far it got before, and how far any other got that has its mines."""
        layout_hash = hash(game.mine.flat()) if game.dealt else None
        for earlier in self._games:
            if earlier.id == game.history.id or earlier.layout_hash == layout_hash:
                game.remember(earlier.reached)


def remind_from_disk(game: Game) -> None:
    """Tell a game how far it got in other sittings, by its kept files and by the records."""
    for kept in kept_saves(game).values():
        if kept.moves == game.history.moves():
            # The same moves opened the same cells, so there is no need to play them all again.
            reached = Reached(help_in(kept), kept.puzzle, seen=game.seen(), is_over=kept.resigned)
            game.remember(reached)
        else:
            with suppress(FormatError):
                game.remember(Game.from_save(kept).reached())
    with suppress(records.RecordsError):
        if any(record.id == game.history.id for record in records.read()):
            game.remember(Reached(Help.NONE, is_over=True))


def note_help_in_other_windows(game: Game) -> None:
    """Another window may have had help with this game at any time, so call this when it is won."""
    for kept in kept_saves(game).values():
        game.history.inherit(Reached(help_in(kept), kept.puzzle))


def kept_saves(game: Game) -> dict[Path, Save]:
    """The files of this game among the unfinished ones, as far as they can be read."""
    saves = {}
    for file in unfinished.files(game.history.id):
        with suppress(OSError, FormatError):
            saves[file] = read_save(unfinished.read(file))
    return saves
