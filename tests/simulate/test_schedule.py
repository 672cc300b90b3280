"""However the games are shared out, the result is that of playing them one after another."""

from contextlib import closing
from itertools import combinations
from random import Random

import pytest

from mines.simulate import entry
from mines.simulate.contest import BuiltIn
from mines.simulate.playing import play_strategy
from mines.simulate.schedule import run_contest
from mines.simulate.tally import Tally
from mines.solver.player import STRATEGIES
from mines.terms import LOST, PLAYING, First, Size
from mines.workers.pool import WorkerPool
from tests.workers.running import CONTEST, FIRST_HIDDEN, bot, standings, timeless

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
    for tally in alone:
        assert tally.faults == 0
        assert 0 < tally.wins < 80


def test_an_endless_run_starts_at_once_and_its_standings_are_those_of_a_shorter_one():
    with closing(run_contest(CONTEST, [BuiltIn("simple")], range(1, 10**15), jobs=2)) as run:
        tally = next(tally for (tally,) in run if tally.games > 50)
    assert timeless(tally) == played_here("simple", tally.games)


@pytest.fixture
def starts(monkeypatch):
    """How many workers were alive as each new one started."""
    seen = []
    start = WorkerPool.start

    def counted_start(pool, copy):
        seen.append(pool.living())
        return start(pool, copy)

    monkeypatch.setattr(WorkerPool, "start", counted_start)
    return seen


def class_of(size):
    return [bot(FIRST_HIDDEN, f"{number}.py") for number in range(size)]


def test_each_bot_of_a_class_keeps_its_worker(starts):
    results = standings(class_of(4), 12)
    assert len(starts) == 4
    assert results[0].games == 12
    assert results == [results[0]] * 4


def test_bots_beyond_the_room_for_workers_play_too(starts, monkeypatch):
    monkeypatch.setattr(entry, "most_processes", lambda: 2)
    results = standings(class_of(3), 30)
    assert starts == [0, 1, 1]
    assert results[0].games == 30
    assert results == [results[0]] * 3


def test_a_bot_that_keeps_timing_out_is_dropped_at_its_third_whichever_core_is_first():
    source = """
        import random, time
        def choose(view):
            if random.random() < 0.3:
                time.sleep(1.01)
            return 0, 0
    """
    contest = CONTEST._replace(size=Size(1, 1, 0), move_seconds=1.0)
    slow_games = [n for n in range(1, 99) if Random(contest.player_seed(n)).random() < 0.3]
    (tally,) = standings([bot(source)], 10**9, 3, contest)
    assert tally.games == 10**9
    assert tally.played() == slow_games[2]
    assert tally.wins == tally.played() - 3
    assert tally.faults == tally.games - tally.wins
    assert tally.first_fault.game == slow_games[0]


def test_a_rare_timeout_drops_nobody():
    player = entry.EntrantRunner(None, BuiltIn("best"), games=range(1001, 10_001))
    player.timeouts = [1001, 1002, *range(1150, 9000, 100)]
    assert player.last_game() == 10_000
    player.timeouts.append(1199)
    assert player.last_game() == 1199


def layouts_that_fit(view):
    """By brute force, each as the set of its mines."""
    hidden = view.hidden()
    cells = [(i, j) for i in range(view.rows) for j in range(view.cols)]
    clues = [cell for cell in cells if cell not in hidden]
    layouts = []
    for chosen in combinations(hidden, view.mines):
        mines = set(chosen)
        if all(len(mines & set(view.neighbours(*clue))) == view.number(*clue) for clue in clues):
            layouts.append(mines)
    return layouts


def is_to_blame(view, fatal_cell):
    layouts = layouts_that_fit(view)
    sure_mines = set.intersection(*layouts)
    sure_safe = set(view.hidden()) - set.union(*layouts)
    return fatal_cell in sure_mines or len(sure_safe) > 0


def test_mistakes_are_the_losses_that_brute_force_blames():
    contest = CONTEST._replace(size=Size(3, 4, 2))
    lost = []
    blamed = []
    for number in range(1, 61):
        game = contest.game(number)
        while game.state() is PLAYING:
            view = game.view()
            cell = view.hidden()[0]
            game.reveal(*cell)
        if game.state() is LOST:
            lost.append(number)
            if is_to_blame(view, cell):
                blamed.append(number)
    assert 0 < len(blamed) < len(lost)

    (tally,) = standings([bot(FIRST_HIDDEN)], 60, contest=contest)
    assert tally.mistakes == len(blamed)
    assert tally.first_mistake == blamed[0]
    assert tally.first_loss == lost[0]


def test_runs_share_no_seeds_and_players_do_not_share_the_boards():
    seeds = []
    for seed in range(30):
        contest = CONTEST._replace(seed=seed)
        for number in range(30):
            seeds += [contest.board_seed(number), contest.player_seed(number)]
    assert len(set(seeds)) == len(seeds)


def guesses_in(contest, moves):
    source = f"cells = iter({moves})\ndef choose(view): return next(cells)"
    (tally,) = standings([bot(source)], 1, contest=contest)
    return tally.guesses


def test_a_move_is_a_guess_unless_it_could_be_proven():
    # An opening at the bottom leaves the top row, whose numbers settle all three of its cells.
    contest = CONTEST._replace(size=Size(3, 3, 2), first=First.ZERO)
    opening = (2, 1)
    game = contest.game(1)
    game.reveal(*opening)
    safe = (0, game.mine[0].index(0))
    mine = (0, game.mine[0].index(1))
    assert guesses_in(contest, [opening, safe]) == 0
    assert guesses_in(contest, [opening, mine]) == 1


def test_an_unprotected_first_move_is_a_guess():
    contest = CONTEST._replace(size=Size(3, 3, 2), first=First.ANY)
    assert guesses_in(contest, [(2, 1)]) == 1
