"""One entrant's games: giving them to workers, and hearing how they went.

When a worker dies, its game is lost and a new worker takes over. A bot that cannot be loaded, or
that keeps timing out, is dropped, and loses the rest of its games without playing them.
"""

from functools import partial
from threading import Lock
from time import perf_counter
from typing import NamedTuple

from ..workers.mishaps import Forfeit, Mishap
from ..workers.pool import Worker, WorkerPool, most_processes
from ..workers.submission import Submission
from .contest import BuiltIn, Contest, Entrant
from .playing import LOADED, MOVED, PLAYED, PRINTED, TRY_OUT, bot_job, strategy_job
from .tally import Fault, Tally

MOST_IDLE_WORKERS = 64  # enough for a class, in about a gigabyte of memory

# A bot is dropped at its third timeout. Every hundred games that it has played allow it one more.
TIMEOUTS_TO_DROP = 3
GAMES_FOR_ANOTHER_TIMEOUT = 100
COUNTS_AS_TIMEOUT = "timeout", "memory"  # filling the memory takes seconds too


class Recording(NamedTuple):
    """One game, as its worker reported it."""

    tally: Tally
    moves: list[int]  # only the first, unless the game is watched
    printed: list[str]  # what the bot printed before each move, and then after the last


def listen_to_game(worker: Worker, contest: Contest, number: int) -> Recording:
    """Take in the worker's reports until this game is over, or until the worker has died."""
    started = perf_counter()
    moves: list[int] = []
    printed = [""]
    limit = contest.load_seconds()  # a bot's game begins with running its file
    try:
        while True:
            kind, value = worker.receive(limit)
            if kind == LOADED:
                limit = contest.move_seconds
            elif kind == PRINTED:
                printed[-1] += value
            elif kind == MOVED:
                moves.append(value)
                printed.append("")
            elif kind == PLAYED:
                return Recording(Tally.from_json(value), moves, printed)
    except Forfeit as forfeit:
        # The worker has died and will send no tally, so the tally of a lost game is made here.
        mishap = forfeit.mishap
        tally = Tally(
            games=1,
            seconds=perf_counter() - started,
            slowest_move=contest.move_seconds if mishap.kind == "timeout" else 0.0,
            faults=1,
            first_fault=Fault(number, mishap, opening=moves[0] if moves else None),
        )
        return Recording(tally, moves, printed)


class IdleWorkers:
    """Workers wait here between batches, since starting one costs as much as a hundred games.

    A worker only ever plays for one entrant, so that no bot can spoil another's games.
    """

    def __init__(self, pool: WorkerPool, contest: Contest) -> None:
        self.pool = pool
        self.contest = contest
        self.most_workers = min(pool.thread_count + MOST_IDLE_WORKERS, most_processes())
        self._waiting: list[tuple[Entrant, Worker]] = []
        self._lock = Lock()

    def take(self, entrant: Entrant) -> Worker:
        """A worker of this entrant's that is waiting, or else a new one."""
        with self._lock:
            for index, (owner, worker) in enumerate(self._waiting):
                if owner is entrant:
                    del self._waiting[index]
                    return worker
            if self._waiting and self.pool.living() >= self.most_workers:
                # Another entrant's worker must make room. Entrants take turns, so the worker that
                # came back last is the one that will not be needed for longest.
                _, spare = self._waiting.pop()
                spare.close()
            return self._new_worker(entrant)

    def give_back(self, entrant: Entrant, worker: Worker) -> None:
        with self._lock:
            self._waiting.append((entrant, worker))

    def _new_worker(self, entrant: Entrant) -> Worker:
        if isinstance(entrant, BuiltIn):
            job = partial(strategy_job, self.contest, entrant)
            worker = Worker(self.pool, job, Submission(entrant.name))  # it has no files
        else:
            worker = Worker(self.pool, partial(bot_job, self.contest, entrant.source), entrant)
        worker.start()  # while the lock is held, so that the next thread counts it as living
        return worker


class EntrantRunner:
    """It has one entrant's games played. Several threads may each play a batch at the same time."""

    def __init__(self, idle: IdleWorkers, entrant: Entrant, games: range) -> None:
        self.idle = idle
        self.entrant = entrant
        self.contest_games = games
        self.load_failure: Mishap | None = None
        self.timeouts: list[int] = []  # the numbers of the games that timed out, in any order
        self._has_been_tried = False
        self._trying = Lock()

    def last_game(self) -> int:
        """The last game that it may play. News of more timeouts can only bring that forward."""
        if self.load_failure:
            return self.contest_games.start - 1  # so it may play none
        for timeouts_so_far, game in enumerate(sorted(self.timeouts), start=1):
            games_before = game - self.contest_games.start
            extra_timeouts = games_before // GAMES_FOR_ANOTHER_TIMEOUT
            if timeouts_so_far >= TIMEOUTS_TO_DROP + extra_timeouts:
                return game
        return self.contest_games[-1]

    def play(self, games: range) -> list[Tally]:
        """A tally for each of these games, until it is clear that the entrant has been dropped."""
        with self._trying:
            if isinstance(self.entrant, Submission) and not self._has_been_tried:
                self._has_been_tried = True
                self.load_failure = self._try_to_load(self.entrant)
        tallies: list[Tally] = []
        left = games
        # One worker plays them all, unless it dies. Then a new one goes on with the rest.
        while left and left[0] <= self.last_game():
            tallies += self._play_with_one_worker(left)
            left = games[len(tallies) :]
        return tallies

    def total(self, games: range, tallies: list[Tally]) -> Tally:
        """The tally of all these games, from what `play` gave for them.

        A thread may have played on before it heard that the bot was dropped. Those games do not
        count, or the result would depend on timing. So call this once all earlier games are in.
        """
        last_game = self.last_game()
        total = Tally()
        for number, tally in zip(games, tallies, strict=False):
            if number <= last_game:
                total = total.then(tally)
        unplayed = len(games) - total.games
        if unplayed == 0:
            return total
        fault = Fault(games[0], self.load_failure) if self.load_failure else None
        forfeited = Tally(games=unplayed, faults=unplayed, unplayed=unplayed, first_fault=fault)
        return total.then(forfeited)

    def _try_to_load(self, bot: Submission) -> Mishap | None:
        """Why the bot cannot be loaded, or None if it can."""
        if bot.unreadable:
            return Mishap("exception", bot.unreadable)
        worker = self.idle.take(bot)
        try:
            worker.send(TRY_OUT)
            worker.receive(self.idle.contest.load_seconds())
        except Forfeit as forfeit:
            worker.close()
            return forfeit.mishap
        self.idle.give_back(bot, worker)
        return None

    def _play_with_one_worker(self, games: range) -> list[Tally]:
        """A tally for each of these games, until the worker dies or the entrant is dropped."""
        worker = self.idle.take(self.entrant)
        worker.send(games)
        tallies = []
        for number in games:
            tally = listen_to_game(worker, self.idle.contest, number).tally
            tallies.append(tally)
            if tally.first_fault and tally.first_fault.mishap.kind in COUNTS_AS_TIMEOUT:
                self.timeouts.append(number)
            last_game = self.last_game()
            is_dropped = last_game < self.contest_games[-1] and number >= last_game
            if is_dropped or not worker.is_running():
                worker.close()
                return tallies
        self.idle.give_back(self.entrant, worker)
        return tallies
