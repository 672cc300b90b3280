from contextlib import closing
from itertools import combinations
from random import Random

import pytest

from mines.simulate import schedule
from mines.simulate import schedule as player
from mines.simulate.bots import play_strategy
from mines.simulate.contest import BuiltIn, Tally
from mines.solver.player import STRATEGIES
from mines.terms import LOST, PLAYING, First, Size
from mines.workers.pool import WorkerPool
from tests.check.running import CONTEST, FIRST_HIDDEN, bot, standings, timeless

# Its moves depend on the `random` module, on a global and on the order of a set of strings.
FICKLE = bot("""
    import random
    moves = 0
    def choose(view):
        global moves
        moves += 1
        cells = list({str(cell) for cell in view.hidden()})
        return eval(cells[(moves + random.randrange(3)) % len(cells)])
""")


def played_here(name, games):
    tally = Tally()
    for number in range(1, games + 1):
        tally = tally.then(play_strategy(STRATEGIES[name], CONTEST, number))
    return timeless(tally)


def test_results_depend_on_neither_the_jobs_nor_the_other_entrants():
    contest = CONTEST._replace(size=Size(4, 5, 2))
    entrants = [BuiltIn("simple"), FICKLE]
    alone = [standings([entrant], 80, 1, contest)[0] for entrant in entrants]
    assert standings(entrants, 80, 3, contest) == alone
    assert all(0 < tally.wins < 80 and not tally.faults for tally in alone)


def test_an_endless_run_starts_at_once_and_its_standings_are_those_of_a_shorter_one():
    with closing(schedule.run_contest(CONTEST, [BuiltIn("simple")], range(1, 10**15), 2)) as run:
        tally = next(tally for (tally,) in run if tally.games > 50)
    assert timeless(tally) == played_here("simple", tally.games)


@pytest.fixture
def starts(monkeypatch):
    """How many workers were alive as each new one started."""
    seen, start = [], WorkerPool.start

    def counted_start(pool, *args, **options):
        seen.append(pool.living())
        return start(pool, *args, **options)

    monkeypatch.setattr(WorkerPool, "start", counted_start)
    return seen


def test_each_bot_of_a_class_keeps_its_worker(starts):
    results = standings([bot(FIRST_HIDDEN, f"{n}.py") for n in range(4)], 12)
    assert len(starts) == 4 and len(set(results)) == 1 and results[0].games == 12


def test_bots_beyond_the_room_for_workers_play_too(starts, monkeypatch):
    monkeypatch.setattr(player, "most_processes", lambda: 2)
    results = standings([bot(FIRST_HIDDEN, f"{n}.py") for n in range(3)], 30)
    assert starts == [0, 1, 1] and len(set(results)) == 1 and results[0].games == 30


def test_a_bot_that_keeps_timing_out_is_dropped_at_its_third_whichever_core_is_first():
    source = """
        import random, time
        def choose(view):
            time.sleep(1.01 * (random.random() < 0.3))
            return 0, 0
    """
    contest = CONTEST._replace(size=Size(1, 1, 0), move_seconds=1.0)
    slow = [n for n in range(1, 99) if Random(contest.player_seed(n)).random() < 0.3]
    (tally,) = standings([bot(source)], 10**9, 3, contest)
    assert (tally.games, tally.played(), tally.wins) == (10**9, slow[2], slow[2] - 3)
    assert (tally.faults, tally.first_fault.game) == (10**9 - tally.wins, slow[0])


def test_a_rare_timeout_drops_nobody():
    entry = player.Player(None, BuiltIn("best"), first_game=1001)
    entry.timeouts = [1001, 1002, *range(1150, 9000, 100)]
    assert entry.last_game() > 10**15
    entry.timeouts.append(1199)
    assert entry.last_game() == 1199


def test_mistakes_are_the_losses_that_brute_force_blames():
    contest, blamed, lost = CONTEST._replace(size=Size(3, 4, 2)), [], []
    for number in range(1, 61):
        game = contest.game(number)
        while game.state() is PLAYING:
            view = game.view()
            game.reveal(*(cell := view.hidden()[0]))
        if game.state() is LOST:
            numbers = [(i, j) for i in range(3) for j in range(4) if (i, j) not in view.hidden()]
            layouts = [
                set(mines)
                for mines in combinations(view.hidden(), 2)
                if all(
                    len(set(mines) & set(view.neighbours(*at))) == view.number(*at)
                    for at in numbers
                )
            ]
            lost.append(number)
            if cell in set.intersection(*layouts) or set(view.hidden()) - set.union(*layouts):
                blamed.append(number)
    (tally,) = standings([bot(FIRST_HIDDEN)], 60, contest=contest)
    assert 0 < len(blamed) < len(lost)
    assert (tally.mistakes, tally.first_mistake, tally.first_loss) == (
        len(blamed),
        blamed[0],
        lost[0],
    )


def test_runs_share_no_seeds_and_players_do_not_share_the_boards():
    contests = [CONTEST._replace(seed=seed) for seed in range(30)]
    seeds = {
        derive(number)
        for contest in contests
        for derive in (contest.board_seed, contest.player_seed)
        for number in range(30)
    }
    assert len(seeds) == 2 * 30 * 30


def test_a_move_is_a_guess_unless_it_could_be_proven():
    def guesses(first, *cells):
        source = f"cells = iter({cells})\ndef choose(view): return next(cells)"
        contest = CONTEST._replace(size=Size(3, 3, 2), first=first)
        return standings([bot(source)], 1, contest=contest)[0].guesses

    # An opening at the bottom leaves the top row, whose numbers settle all three of its cells.
    game = CONTEST._replace(size=Size(3, 3, 2), first=First.ZERO).game(1)
    game.reveal(2, 1)
    safe, mine = ((0, game.mine[0].index(kind)) for kind in (0, 1))
    assert (guesses(First.ZERO, (2, 1), safe), guesses(First.ZERO, (2, 1), mine)) == (0, 1)
    assert guesses(First.ANY, (2, 1)) == 1
