"""Sharing a contest's games among the cores.

Games go out in batches, and every entrant plays each batch. The results are added up in the order
of the games, whichever core finishes first. So the standings at any moment are those of a shorter
contest: the same boards for everyone, with no bias towards games that end quickly.
"""

from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future
from typing import NamedTuple

from ..workers.pool import WorkerPool, result_of
from .contest import Contest, Entrant
from .entry import EntrantRunner, IdleWorkers
from .tally import Standings, Tally

# A task is one entrant's play of one batch. This many are queued for each core in use (`--jobs`),
# so that one slow game does not leave the other cores idle.
TASKS_PER_CORE = 16
SHORTEST_QUEUE = 2  # batches, so that the next one can begin while the oldest is being finished
LARGEST_BATCH = 250  # games


class Batch(NamedTuple):
    """Some games that have been handed out."""

    games: range
    tasks: list[Future[list[Tally]]]  # one for each entrant


def run_contest(
    contest: Contest, entrants: Sequence[Entrant], games: range, jobs: int
) -> Generator[Standings, None, None]:
    """The standings, again and again as they grow. Closing the generator ends every worker."""
    with WorkerPool(jobs) as pool:
        idle = IdleWorkers(pool, contest)
        runners = [EntrantRunner(idle, entrant, games) for entrant in entrants]
        queue: deque[Batch] = deque()
        tasks_wanted = TASKS_PER_CORE * pool.thread_count
        queue_length = max(SHORTEST_QUEUE, tasks_wanted // len(runners))
        standings = [Tally() for _ in runners]
        left = games
        while left or queue:
            # Fill the queue with new batches, and then wait for the oldest one.
            while left and len(queue) < queue_length:
                if all(runner.last_game() < left[0] for runner in runners):
                    size = len(left)  # everyone has been dropped, so there is nothing to wait for
                elif len(runners) > idle.most_workers:
                    size = LARGEST_BATCH  # each batch must start workers anew, so have few of them
                else:
                    handed_out = len(games) - len(left)
                    size = _batch_size(handed_out, queue_length)
                next_games = left[:size]
                left = left[size:]
                tasks = [pool.submit(runner.play, next_games) for runner in runners]
                queue.append(Batch(next_games, tasks))
            standings = _with_batch(standings, runners, queue.popleft())
            yield standings


def _batch_size(handed_out: int, queue_length: int) -> int:
    """Batches start at one game and grow: after 320 games, a queue of 32 gets batches of 10.

    Small batches give early results and keep every core busy in a short contest. Large ones save
    messages in a long contest.
    """
    size = handed_out // queue_length
    return min(max(size, 1), LARGEST_BATCH)


def _with_batch(standings: Standings, runners: list[EntrantRunner], batch: Batch) -> Standings:
    """Wait until everyone has played the batch, and return the standings after it."""
    after = []
    for so_far, runner, task in zip(standings, runners, batch.tasks, strict=True):
        tallies = result_of(task)
        after.append(so_far.then(runner.total(batch.games, tallies)))
    return after
