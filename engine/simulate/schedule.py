"""Handing games to workers and hearing what they report: one to be watched, or a whole contest."""

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future
from functools import partial
from math import inf
from threading import Lock
from time import perf_counter
from typing import NamedTuple

from ..workers.pool import Worker, WorkerPool, most_processes, result_of
from ..workers.results import LOAD_SECONDS, Forfeit, Mishap, Submission
from .bots import TRY_OUT, play_games, play_in_sight
from .contest import BuiltIn, Contest, Entrant, Fault, Tally

# ---- One game, as its worker reports it


class Recording(NamedTuple):
    tally: Tally
    moves: list[int]  # only the first, unless the game is watched
    printed: list[str]  # before each move, and then after the last


def _listen(worker: Worker, limit: float, number: int) -> Recording:
    started, moves, printed = perf_counter(), list[int](), [""]
    try:
        while True:
            kind, value = worker.receive(limit)
            if kind == "printed":
                printed[-1] += value
            elif kind == "moved":
                moves.append(value)
                printed.append("")
            else:
                return Recording(Tally.from_json(value), moves, printed)
    except Forfeit as why:
        fault = Fault(number, *why.mishap, moves[0] if moves else None)
    seconds, slowest = perf_counter() - started, limit if fault.kind == "timeout" else 0.0
    return Recording(Tally(1, 0, 0, seconds, slowest, faults=1, first_fault=fault), moves, printed)


def record(contest: Contest, bot: Submission, number: int) -> Recording:
    """One game of a bot's, so that its author can go through it move by move."""
    with WorkerPool(1) as pool:
        worker = Worker(pool, partial(play_in_sight, contest, bot), bot.name)
        worker.send(number)
        return result_of(pool.submit(partial(_listen, worker, contest.move_seconds), number))


# ---- One entrant. When its worker dies, that game is lost and another takes over.

KEPT_WORKERS = 64  # enough for a class, in about a gigabyte of memory
# A bot is dropped at its third timeout. Every hundred games that it has played allow it one more.
TIMEOUTS, GAMES_FOR_ANOTHER = 3, 100


class IdleWorkers:
    """Workers wait here between batches, since starting one costs as much as a hundred games."""

    def __init__(self, pool: WorkerPool, contest: Contest) -> None:
        self.pool, self.contest = pool, contest
        self.room = min(most_processes(), max(KEPT_WORKERS, 2 * pool.jobs))
        self._waiting: list[tuple[Entrant, Worker]] = []
        self._lock = Lock()

    def take(self, entrant: Entrant) -> Worker:
        with self._lock:
            for at, (owner, worker) in enumerate(self._waiting):
                if owner is entrant:
                    del self._waiting[at]
                    return worker
            if self._waiting and self.pool.living() >= self.room:
                self._waiting.pop()[1].close()  # the last to have played has the longest to wait
            worker = Worker(self.pool, partial(play_games, self.contest, entrant), entrant.name)
            worker.start()  # under the lock, so that it is counted among the living
            return worker

    def give_back(self, entrant: Entrant, worker: Worker) -> None:
        with self._lock:
            self._waiting.append((entrant, worker))


class Player:
    """Several threads may play its batches at once, and finish them in any order."""

    def __init__(self, idle: IdleWorkers, entrant: Entrant, first_game: int) -> None:
        self.idle, self.entrant, self.first_game = idle, entrant, first_game
        self.unfit: Mishap | None = None
        self.timeouts: list[int] = []  # the numbers of those games
        self._is_tried, self._trying = False, Lock()

    def _try_out(self) -> None:
        self._is_tried = True
        if isinstance(self.entrant, BuiltIn):
            return
        try:
            if self.entrant.unreadable:
                raise Forfeit("exception", self.entrant.unreadable)
            worker = self.idle.take(self.entrant)
            worker.send(TRY_OUT)
            worker.receive(max(LOAD_SECONDS, self.idle.contest.move_seconds))
            self.idle.give_back(self.entrant, worker)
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
        with self._trying:  # only now, so that the worker that loads it also plays its first games
            if not self._is_tried:
                self._try_out()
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
        worker = self.idle.take(self.entrant)
        worker.send(games)
        for number in games:
            tally = _listen(worker, self.idle.contest.move_seconds, number).tally
            if tally.first_fault and tally.first_fault.kind == "timeout":
                self.timeouts.append(number)
            yield tally
            if not worker.is_running() or (self.timeouts and number >= self.last_game()):
                worker.close()
                return
        self.idle.give_back(self.entrant, worker)


# ---- Sharing a contest's games among the cores.
# Games go out in batches, and every entrant plays each batch. Results are added up in the order of
# the games, whichever finishes first. So the standings at any moment are those of a shorter run:
# the same boards for everyone, with no bias towards games that end quickly.

Standings = list[Tally]  # one for each entrant

BATCH_SECONDS = 0.05  # long enough to pay for the messages, short enough to lose to Ctrl-C
LARGEST_BATCH = 200
BATCHES_AHEAD = 16  # for each job, so that one slow game does not leave the other cores idle
# With more players than there is room for workers, a batch must pay for starting one.
CROWDED_SECONDS = 4.0
CROWDED_CELLS = 16_000  # in all the boards of the first batch, when no game has been timed yet


def run_contest(
    contest: Contest, entrants: Sequence[Entrant], games: range, jobs: int
) -> Generator[Standings, None, None]:
    """The standings, again and again as they grow. Closing the generator ends every worker."""
    with WorkerPool(jobs) as pool:
        idle = IdleWorkers(pool, contest)
        players = [Player(idle, entrant, games.start) for entrant in entrants]
        yield from _share_out(idle, players, games)


def _share_out(
    idle: IdleWorkers, players: list[Player], games: range
) -> Generator[Standings, None, None]:
    pool, is_crowded = idle.pool, len(players) > idle.room
    ahead = 1 if is_crowded else max(2, BATCHES_AHEAD * pool.jobs // len(players))
    standings = [Tally() for _ in players]
    pending: deque[tuple[range, list[Future[list[Tally]]]]] = deque()
    while games or pending:
        while games and len(pending) < ahead:
            all_are_out = all(player.last_game() < games.start for player in players)
            size = _crowded_size(standings, idle.contest) if is_crowded else _batch_size(standings)
            batch = games if all_are_out else games[: max(1, int(size))]
            pending.append((batch, [pool.submit(each.play, batch) for each in players]))
            games = games[len(batch) :]
        batch, futures = pending.popleft()
        totals = [
            player.total(batch, result_of(future))
            for player, future in zip(players, futures, strict=True)
        ]
        standings = list(map(Tally.then, standings, totals))
        yield standings


def _batch_size(standings: Standings) -> float:
    """Start with single games, and grow as it becomes clear how long a game takes."""
    return min(BATCH_SECONDS * _games_a_second(standings), standings[0].games / 2, LARGEST_BATCH)


def _crowded_size(standings: Standings, contest: Contest) -> float:
    first = CROWDED_CELLS / (contest.size.rows * contest.size.cols)
    return min(CROWDED_SECONDS * _games_a_second(standings), 4 * standings[0].games) or first


def _games_a_second(standings: Standings) -> float:
    active = [tally for tally in standings if not tally.unplayed]
    seconds = sum(tally.seconds for tally in active)
    return len(active) * standings[0].games / seconds if seconds else 0
