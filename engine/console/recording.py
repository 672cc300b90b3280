"""Turning the end of a game into a record, and taking it back if Ctrl-C calls the ending off."""

import time

from engine.console.command import Help
from engine.console.input.words import visible
from engine.console.session import Session
from engine.full_game import Game
from engine.moves import Step
from engine.score import score
from engine.storage.standings import BAD_LUCK, MISTAKE, Record
from engine.terms import LOST, PLAYING, WON, First, Origin, Win, level_name


class Recorder:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.made: list[Record] = []  # by this run. `session.endings` says how many still hold
        self.waiting: dict[Record, bool] = {}  # whether each is to be added, or else removed
        self.known: set[Step] = set()  # the endings that need no further record
        self.pass_over_ending()

    def pass_over_ending(self) -> None:
        """A game that is already over when it is taken up was not played here."""
        if ending := self._ending():
            self.known.add(ending)

    def update(self) -> list[str]:
        if (ending := self._ending()) and ending not in self.known:
            self.made.append(record_of(self.session))
            self.session.endings = len(self.made)
            self.waiting[self.made[-1]] = True
            self.known.add(ending)
        elif len(self.made) > self.session.endings:
            self.waiting[self.made.pop()] = False
        else:
            return []
        return self.flush()

    def flush(self) -> list[str]:
        """Whatever meets a lock or a full disk waits for the next ending, or for the exit."""
        notes: list[str] = []
        for record, holds in list(self.waiting.items()):
            from engine.storage import records  # a game starts sooner without SQLite

            try:
                aside = records.add(record) if holds else records.remove(record)
            except records.RecordsError as error:
                problem = f"This game is not in your records yet: {visible(str(error))}."
                return notes + [problem] * any(self.waiting.values())
            del self.waiting[record]
            if aside:
                notes.append(f"The records file was damaged, and is kept as {aside.name}.")
        return notes

    def _ending(self) -> Step | None:
        game = self.session.game
        return game.steps[-1] if game.steps and game.state() is not PLAYING else None


def record_of(session: Session) -> Record:
    game, result = session.game, score(session.game)
    return Record(
        id=session.game_id,
        assisted=session.help_had() >= Help.SOME,
        finished=time.time(),
        level=_level(game),
        won=game.state() is WON,
        seconds=result.seconds,
        moves=result.moves,
        bbbv=result.bbbv,
        speed=result.speed() or None,
        by_solver=session.help_had() is Help.PLAYS,
        loss=_why_lost(game) if game.state() is LOST else None,
    )


def _why_lost(game: Game) -> str | None:
    from engine.looking_back import last_verdict  # only a loss needs the solver
    from engine.solver.judge import Kind

    verdict = last_verdict(game)
    return MISTAKE if verdict.is_mistake else None if verdict.kind is Kind.UNKNOWN else BAD_LUCK


def _level(game: Game) -> str:
    """The size, with whatever else makes its times and win rate hard to compare."""
    words = [level_name(game.size())]
    if game.origin() is not Origin.DEALT:
        words.append("loaded")
    elif game.no_guess:
        words.append("no-guess")
    elif game.first is not First.OPENING:
        words.append(f"first {game.first}")
    if game.win is not Win.OPEN:
        words.append(f"win {game.win}")
    if game.autoflag:
        words.append("autoflag")
    return ", ".join(words)
