"""Sharing a contest's games among the cores.

Games go out in batches, and every entrant plays each batch. Results are added up in the order of
the games, whichever finishes first. So the standings at any moment are those of a shorter run:
the same boards for everyone, with no bias towards games that end quickly.
"""

from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future

from engine.marking.bots.contest import Contest, Entrant
from engine.marking.bots.player import Bench, Player
from engine.marking.bots.tally import Tally
from engine.marking.workers.crew import Crew, result_of

Standings = list[Tally]  # one for each entrant

BATCH_SECONDS = 0.05  # long enough to pay for the messages, short enough to lose to Ctrl-C
CROWDED = 10  # batches are so much longer when some must begin by starting a worker
LARGEST_BATCH = 200
BATCHES_AHEAD = 16  # for each job, so that one slow game does not leave the other cores idle


def hold(
    contest: Contest, entrants: Sequence[Entrant], games: range, jobs: int
) -> Generator[Standings, None, None]:
    """The standings, again and again as they grow. Closing the generator ends every worker."""
    with Crew(jobs) as crew:
        bench = Bench(crew, contest)
        players = [Player(bench, entrant, games.start) for entrant in entrants]
        list(crew.each(Player.try_out, players))
        stretch = CROWDED if len(players) + crew.jobs > bench.room else 1
        yield from _share_out(crew, players, games, stretch)


def _share_out(
    crew: Crew, players: list[Player], games: range, stretch: int
) -> Generator[Standings, None, None]:
    standings = [Tally() for _ in players]
    pending: deque[tuple[range, list[Future[list[Tally]]]]] = deque()
    while games or pending:
        while games and len(pending) < max(2, BATCHES_AHEAD * crew.jobs // len(players)):
            all_are_out = all(player.last_game() < games.start for player in players)
            batch = games if all_are_out else games[: _batch_size(standings, stretch)]
            pending.append((batch, [crew.submit(each.play, batch) for each in players]))
            games = games[len(batch) :]
        batch, futures = pending.popleft()
        totals = [
            player.total(batch, result_of(future))
            for player, future in zip(players, futures, strict=True)
        ]
        standings = list(map(Tally.then, standings, totals))
        yield standings


def _batch_size(standings: Standings, stretch: int) -> int:
    """Start with single games, and grow as it becomes clear how long a game takes."""
    active = [tally for tally in standings if not tally.unplayed]
    played, seconds = standings[0].games, sum(tally.seconds for tally in active)
    affordable = BATCH_SECONDS * len(active) * played / seconds if seconds else 0
    return max(1, int(stretch * min(affordable, played / 2, LARGEST_BATCH)))
