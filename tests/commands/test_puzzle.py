"""Puzzles: the game does the chores, and plays only the moves that the player can prove."""

import random
from copy import copy
from itertools import product

import pytest

from mines import State, probabilities
from mines.play.puzzle import PUZZLE_SIZE, PuzzleDealer
from mines.solver.proof import ProofKind
from mines.terms import Size
from tests.running import last, replies, run, say, session_of
from tests.storage.window import Window, kept


def in_a_puzzle(line="puzzle --seed 4"):
    return Window().type(line)


def spell(cell):
    return f"{cell[0] + 1} {cell[1] + 1}"


def provable_lines(game):
    lines = []
    for cell, chance in probabilities(game.view()).items():
        if chance == 0:
            lines.append(f"r {spell(cell)}")
        elif chance == 1 and game.glyph(*cell) != "F":
            lines.append(f"f {spell(cell)}")
    return lines


def doubtful_cells(game):
    return [cell for cell, chance in probabilities(game.view()).items() if 0 < chance < 1]


def solve(window, choose=min):
    while window.session.game.state() is State.PLAYING:
        window.type(choose(provable_lines(window.session.game)))
    return window


def clues(view, mines):
    """For each number that has cells in doubt: those cells, and how many mines they hold."""
    found = []
    for i, j in product(range(view.rows), range(view.cols)):
        unopened = {cell for cell in view.neighbours(i, j) if view.number(*cell) is None}
        if view.number(i, j) is not None and unopened - mines:
            found.append((unopened - mines, view.number(i, j) - len(unopened & mines)))
    return found


def flags_of(game):
    return {cell for cell in game.view().hidden() if game.glyph(*cell) == "F"}


def has_a_chore(game):
    return any(need in (0, len(cells)) for cells, need in clues(game.view(), flags_of(game)))


@pytest.mark.parametrize("seed", range(8))
def test_any_way_through_has_three_stops_and_no_chore_or_guess(seed):
    dice = random.Random(seed)
    session = session_of(PuzzleDealer(Size(9, 9, 15), None, seed).deal())
    stops = 0
    while session.game.state() is State.PLAYING:
        assert not has_a_chore(session.game)
        reply = say(session, dice.choice(provable_lines(session.game)))
        stops += 1
    assert session.game.state() is State.WON
    assert stops >= 3
    assert reply.data["score"]["stops"] == stops


def play_pairs(game):
    """Apply the one-clue and two-clue rules, written out plainly, for as long as they help."""
    mines = flags_of(game)
    while game.state() is State.PLAYING:
        found = clues(game.view(), mines)
        safe = set()
        known_before = len(mines)
        for (ours, need), (theirs, their_need) in product(found, [*found, (set(), 0)]):
            if need == 0:
                safe |= ours
            if ours != theirs and need - their_need == len(ours - theirs):
                mines |= ours - theirs
                safe |= theirs - ours
        if not safe and len(mines) == known_before:
            return
        for cell in safe:
            game.reveal(*cell)


@pytest.mark.parametrize(("kind", "seed"), [("count", 0), ("count", 1), ("suppose", 0)])
def test_a_promised_kind_cannot_be_got_round_by_easier_reasoning(kind, seed):
    game = PuzzleDealer(Size(8, 8, 14), ProofKind(kind), seed).deal()
    trial = copy(game)
    play_pairs(trial)
    assert trial.state() is State.PLAYING
    tally = solve(Window(game), choose=max).session.game.history.puzzle
    assert set(tally.stops) - {"pair"} != set()


def test_an_unproven_move_gets_the_same_reply_whatever_lies_there():
    window = in_a_puzzle()
    game = window.session.game
    before = game.view()
    cells = doubtful_cells(game)
    lucky = next(cell for cell in cells if not game.mine.get(*cell))
    unlucky = next(cell for cell in cells if game.mine.get(*cell))
    for command, opposite in ("r", "a mine"), ("f", "safe"), ("m", "safe"):
        for cell in lucky, unlucky:
            reply = window.type(f"{command} {spell(cell)}").reply
            assert reply.text[0].endswith(f"could be {opposite}.")
            assert reply.data == {"answer": "wrong"}
    assert window.session.game.view() == before
    assert window.session.game.history.puzzle.slips == 6


@pytest.mark.parametrize("command", ["r", "f"])
def test_the_layout_that_refutes_a_move_fits_every_number(command):
    window = in_a_puzzle()
    game = window.session.game
    view = game.view()
    cell = doubtful_cells(game)[0]
    (panel,) = window.type(f"{command} {spell(cell)}").reply.picture().panels
    mines = {game.grid.cell(at) for at, sign in enumerate(panel.texts) if sign in "*F"}
    assert (cell in mines) == (command == "r")
    for i, j in product(range(game.rows), range(game.cols)):
        assert view.number(i, j) in (None, len(mines & set(view.neighbours(i, j))))


def test_one_unproven_cell_keeps_the_whole_line_from_being_played():
    window = in_a_puzzle()
    game = window.session.game
    window.type(f"{provable_lines(game)[0]}; r {spell(doubtful_cells(game)[0])}")
    assert window.session.game.history.steps == []


def test_a_move_against_a_proof_is_shown_the_proof():
    window = in_a_puzzle()
    safe = max(provable_lines(window.session.game))
    reply = window.type(safe.replace("r", "f")).reply
    assert reply.data["advice"]["verdict"] == "safe"
    assert reply.changed == ()


def test_a_proven_flag_stays_and_a_question_mark_is_no_slip():
    window = solve_until_a_flag(in_a_puzzle())
    game = window.session.game
    assert window.type(f"f {spell(min(flags_of(game)))}").reply.data["ignored"] == "sure_mine"
    assert window.type(f"? {spell(doubtful_cells(game)[0])}").reply.changed
    assert game.history.puzzle.slips == 0


def solve_until_a_flag(window):
    while not flags_of(window.session.game):
        window.type(min(provable_lines(window.session.game)))
    return window


@pytest.mark.parametrize("line", ["undo", "redo", "auto", "auto 1", "ask safe"])
def test_nothing_else_plays_moves_in_a_puzzle(line):
    assert last("puzzle --seed 4", line)["error"] == "not_allowed"


def test_the_end_counts_stops_slips_and_hints():
    window = in_a_puzzle("puzzle 9 9 15 --seed 4")
    cell = spell(doubtful_cells(window.session.game)[0])
    solve(window.type("nudge", "hint", f"why {cell}", f"r {cell}"))
    score = window.reply.data["score"]
    assert (score["slips"], score["hints"]) == (1, 3)
    assert "mines puzzle 9 9 15 --seed 4: solved, 1 slip, 3 hints." in window.reply.text
    assert f"{score['stops']} stops: " in window.reply.text[-1]


def test_its_json_is_that_of_a_game_and_a_seed_repeats():
    start, second = replies("puzzle --seed 4", "puzzle")
    assert start.keys() == last("--seed 4").keys()
    assert (start["rows"], start["cols"], start["mines"]) == PUZZLE_SIZE
    assert start["board"] == last("", "puzzle --seed 4")["board"]
    assert second == last("puzzle --seed 4", "puzzle")
    assert second["board"] != start["board"]


def test_a_puzzle_is_kept_and_resumed_with_its_tally():
    window = in_a_puzzle("puzzle --kind count --seed 1")
    window.type(f"r {spell(doubtful_cells(window.session.game)[0])}", "nudge")
    window.type(min(provable_lines(window.session.game))).close()
    resumed = Window(resume=True)
    assert resumed.session.game.history.puzzle == window.session.game.history.puzzle
    assert resumed.session.game.view() == window.session.game.view()
    solve(resumed)
    assert kept() == []


def test_only_a_flawless_puzzle_that_was_drawn_sets_a_best():
    for slips in 0, 1:
        window = Window()
        window.session.seed = None
        window.type("puzzle 8 8 12")
        doubtful = doubtful_cells(window.session.game)
        window.type(*[f"r {spell(cell)}" for cell in doubtful[:slips]])
        solve(window)
    rows = {row["level"]: row["best_time"] for row in last("", "stats")["stats"]}
    assert rows["8x8/12, puzzle"] is not None
    assert rows["8x8/12, puzzle, slipped"] is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("2 2 0", "fewer than 3 stops"),
        ("3 3 1", "logic alone clears none"),
        ("51 50 400", "at most 2,500 cells"),
        ("--kind single", "invalid choice"),
        ("--autoflag", "do not go together"),
    ],
)
def test_a_puzzle_that_cannot_be_dealt_is_refused_with_the_cause(arguments, cause):
    result = run(f"puzzle {arguments}")
    assert result.status == 2
    assert cause in result.err


def test_a_line_of_several_proven_cells_gets_past_one_stop():
    window = in_a_puzzle()
    lines = 0
    while window.session.game.state() is State.PLAYING:
        window.type("; ".join(provable_lines(window.session.game)))
        lines += 1
    assert window.reply.data["score"]["stops"] == lines


def test_an_earlier_save_sheds_neither_slips_nor_hints(tmp_path):
    window = in_a_puzzle()
    slip = f"r {spell(doubtful_cells(window.session.game)[0])}"
    window.type(f"save {tmp_path}/early", slip, "nudge", f"load {tmp_path}/early")
    assert window.session.game.history.puzzle.slips == 1
    assert window.session.game.history.puzzle.hints == 1


def test_a_slip_in_another_window_counts():
    window = in_a_puzzle()
    Window(resume=True).type(f"r {spell(doubtful_cells(window.session.game)[0])}").close()
    solve(window)
    assert "slipped" in last("", "stats")["recent"][0]["level"]


def test_a_puzzle_cannot_be_restarted():
    assert last("puzzle --seed 4", "restart")["error"] == "not_allowed"


@pytest.mark.parametrize(("size", "advice"), [("2 2 0", "more mines"), ("4 4 12", "fewer mines")])
def test_the_advice_on_a_size_leads_towards_a_puzzle(size, advice):
    assert advice in run(f"puzzle {size}").err


def test_the_next_puzzle_has_the_same_size_and_kind():
    said = last("puzzle 8 8 12 --kind pair --seed 1", "puzzle", "resign")["message"]
    assert said.startswith("mines puzzle 8 8 12 --kind pair --seed ")


def test_with_times_the_line_to_share_says_how_long_a_puzzle_took(monkeypatch):
    monkeypatch.setattr("mines.play.history.monotonic", lambda: 0.0)
    assert "resigned after 0:00," in last("puzzle --seed 4 --times", "resign")["message"]
