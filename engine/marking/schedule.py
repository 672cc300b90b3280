"""Sharing a contest's games among the cores.

Games go out in batches, and every entrant plays each batch. Results are added up in the order of
the games, whichever finishes first. So the standings at any moment are those of a shorter run:
the same boards for everyone, with no bias towards games that end quickly.
"""

import os
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from queue import LifoQueue
from typing import TypeVar

from engine.marking.contest import Contest, Entrant
from engine.marking.remote import Remote
from engine.marking.tally import Tally

Result = TypeVar("Result")
Standings = list[Tally]  # one for each entrant
Lane = list[Remote]  # one job's workers, of which one plays at a time

BATCH_SECONDS = 0.05  # long enough to pay for the messages, short enough to lose to Ctrl-C
LARGEST_BATCH = 200
BATCHES_AHEAD = 16  # for each job, so that one slow game does not leave the other cores idle
KEPT_WORKERS = 8  # in a lane. A whole class's bots, all kept on every core, would fill the memory


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def hold(
    contest: Contest, entrants: Sequence[Entrant], games: range, jobs: int
) -> Generator[Standings, None, None]:
    """The standings, again and again as they grow. Closing the generator ends every worker."""
    lanes = [[Remote(contest, entrant) for entrant in entrants] for _ in games[:jobs]]
    remotes = [remote for lane in lanes for remote in lane]
    threads = ThreadPoolExecutor(len(lanes))  # they only wait for the workers' answers
    try:
        _result(threads.submit(_try_out, lanes[0]))
        yield from _share_out(threads, lanes, games)
    finally:
        for remote in remotes:
            remote.dismiss()
        threads.shutdown(cancel_futures=True)
        for remote in remotes:
            remote.close()


def _try_out(lane: Lane) -> None:
    for place, remote in enumerate(lane):
        remote.try_out()
        if place >= KEPT_WORKERS:
            remote.close()


def _share_out(
    threads: ThreadPoolExecutor, lanes: list[Lane], games: range
) -> Generator[Standings, None, None]:
    idle: LifoQueue[Lane] = LifoQueue()
    for lane in reversed(lanes):
        idle.put(lane)
    standings = [Tally() for _ in lanes[0]]
    pending: deque[Future[Standings]] = deque()
    while games or pending:
        while games and len(pending) < BATCHES_AHEAD * len(lanes):
            size = _batch_size(standings)
            pending.append(threads.submit(_play, idle, games[:size]))
            games = games[size:]
        standings = list(map(Tally.then, standings, _result(pending.popleft())))
        yield standings


def _batch_size(standings: Standings) -> int:
    """Start with single games, and grow as it becomes clear how long a game takes."""
    played, seconds = standings[0].games, sum(tally.seconds for tally in standings)
    affordable = int(BATCH_SECONDS * len(standings) * played / seconds) if seconds else 1
    return max(1, min(affordable, played // 2, LARGEST_BATCH))


def _play(idle: LifoQueue[Lane], games: range) -> Standings:
    lane, standings = idle.get(), []
    try:
        for place, remote in enumerate(lane):
            standings.append(remote.play(games))
            if place >= KEPT_WORKERS:
                remote.close()
    finally:
        idle.put(lane)
    return standings


def _result(future: Future[Result]) -> Result:
    while not future.done():
        wait([future], timeout=0.2)  # on Windows, Ctrl-C cannot break into an endless wait
    return future.result()
