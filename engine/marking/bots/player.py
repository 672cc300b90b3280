"""An entrant during a contest. When its worker dies, that game is lost and another takes over."""

from collections.abc import Iterator
from functools import partial
from math import inf
from threading import Lock
from time import perf_counter

from engine.marking.bots.contest import BuiltIn, Contest, Entrant
from engine.marking.bots.playing import TRY_OUT, play_games
from engine.marking.bots.tally import Fault, Tally
from engine.marking.workers.crew import Crew, most_processes
from engine.marking.workers.remote import Remote
from engine.marking.workers.submission import LOAD_SECONDS, Forfeit, Mishap

KEPT_WORKERS = 64  # enough for a class, in about a gigabyte of memory
# A bot is dropped at its third timeout. Every hundred games that it has played allow it one more.
TIMEOUTS, GAMES_FOR_ANOTHER = 3, 100


class Bench:
    """Workers wait here between batches, since starting one costs as much as a hundred games."""

    def __init__(self, crew: Crew, contest: Contest) -> None:
        self.crew, self.contest = crew, contest
        self.room = min(most_processes(), max(KEPT_WORKERS, 2 * crew.jobs))
        self._waiting: list[tuple[Entrant, Remote]] = []
        self._lock = Lock()

    def take(self, entrant: Entrant) -> Remote:
        with self._lock:
            for at, (owner, remote) in enumerate(self._waiting):
                if owner is entrant:
                    del self._waiting[at]
                    return remote
            if self._waiting and self.crew.living() >= self.room:
                self._waiting.pop()[1].close()  # the last to have played has the longest to wait
            return Remote(self.crew, partial(play_games, self.contest, entrant), entrant.name)

    def give_back(self, entrant: Entrant, remote: Remote) -> None:
        with self._lock:
            self._waiting.append((entrant, remote))


class Player:
    """Several threads may play its batches at once, and finish them in any order."""

    def __init__(self, bench: Bench, entrant: Entrant, first_game: int) -> None:
        self.bench, self.entrant, self.first_game = bench, entrant, first_game
        self.unfit: Mishap | None = None
        self.timeouts: list[int] = []  # the numbers of those games

    def try_out(self) -> None:
        if isinstance(self.entrant, BuiltIn):
            return
        try:
            if self.entrant.unreadable:
                raise Forfeit("exception", self.entrant.unreadable)
            remote = self.bench.take(self.entrant)
            remote.send(TRY_OUT)
            remote.receive(max(LOAD_SECONDS, self.bench.contest.move_seconds))
            self.bench.give_back(self.entrant, remote)
        except Forfeit as why:
            self.unfit = why.mishap

    def last_game(self) -> float:
        """The last that it may play. More news of timeouts can only bring that forward."""
        if self.unfit:
            return self.first_game - 1
        for so_far, game in enumerate(sorted(self.timeouts), 1):
            if so_far >= TIMEOUTS + (game - self.first_game) // GAMES_FOR_ANOTHER:
                return game
        return inf

    def play(self, games: range) -> list[Tally]:
        """A tally for each game, until it is clear that the player has been dropped."""
        tallies: list[Tally] = []
        while (rest := games[len(tallies) :]) and rest[0] <= self.last_game():
            tallies += self._with_one_worker(rest)
        return tallies

    def total(self, games: range, tallies: list[Tally]) -> Tally:
        """Call this once all earlier games are in. It then does not depend on their timing."""
        total, last = Tally(), self.last_game()
        for number, tally in zip(games, tallies, strict=False):
            if number <= last:
                total = total.then(tally)
        unplayed, fault = len(games) - total.games, None
        if self.unfit:
            fault = Fault(games[0], *self.unfit, None)
        return total.then(Tally(unplayed, faults=unplayed, first_fault=fault, unplayed=unplayed))

    def _with_one_worker(self, games: range) -> Iterator[Tally]:
        remote = self.bench.take(self.entrant)
        remote.send(games)
        for number in games:
            tally = self._next_game(remote, number)
            if tally.first_fault and tally.first_fault.kind == "timeout":
                self.timeouts.append(number)
            yield tally
            if remote.is_closed or (self.timeouts and number >= self.last_game()):
                remote.close()
                return
        self.bench.give_back(self.entrant, remote)

    def _next_game(self, remote: Remote, number: int) -> Tally:
        started, limit, opening = perf_counter(), self.bench.contest.move_seconds, None
        try:
            kind, value = remote.receive(limit)
            if kind == "moved":
                opening = value
                _, value = remote.receive(limit)
            return Tally.from_json(value)
        except Forfeit as why:
            fault = Fault(number, *why.mishap, opening)
        slowest = limit if fault.kind == "timeout" else 0.0
        return Tally(1, 0, 0, perf_counter() - started, slowest, faults=1, first_fault=fault)
