from contextlib import closing

from engine.full_game import Game
from engine.marking import schedule
from engine.marking.bot_game import count_guesses
from engine.marking.contest import Entrant
from engine.marking.strategy_game import play_strategy
from engine.marking.tally import Tally
from engine.solver.player.strategies import STRATEGIES
from engine.terms import Size
from tests.marking.running import CONTEST, FIRST_HIDDEN, bot, standings, timeless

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
    entrants = [Entrant("simple"), FICKLE]
    alone = [standings([entrant], 80, 1, contest)[0] for entrant in entrants]
    assert standings(entrants, 80, 3, contest) == alone
    assert all(0 < tally.wins < 80 and not tally.faults for tally in alone)


def test_an_endless_run_starts_at_once_and_its_standings_are_those_of_a_shorter_one():
    with closing(schedule.hold(CONTEST, [Entrant("simple")], range(1, 10**15), 2)) as run:
        tally = next(tally for (tally,) in run if tally.games > 50)
    assert timeless(tally) == played_here("simple", tally.games)


def test_entrants_beyond_those_that_keep_a_worker_play_too(monkeypatch):
    monkeypatch.setattr(schedule, "KEPT_WORKERS", 1)
    kept, restarted = standings([bot(FIRST_HIDDEN, "a.py"), bot(FIRST_HIDDEN, "b.py")], 2)
    assert kept == restarted and kept.games == 2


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
    rows = ["*.*", "...", "..."]
    # After the opening the numbers are 1 2 1, which no single clue resolves.
    assert count_guesses(Game.from_rows(rows), [7, 1]) == 0
    assert count_guesses(Game.from_rows(rows), [7, 0]) == 1
    assert count_guesses(Game(3, 3, 2, seed=1, first="any"), [7]) == 1
