"""A move gets one verdict, whichever of the layouts that fit the position lies under it."""

from collections import Counter, defaultdict
from random import Random

import pytest

from mines.play.game import Game
from mines.solver.verdict import MoveKind, judge
from mines.terms import FLAG, HIDDEN, OPEN, Board
from mines.view import DIGITS
from tests.running import say, session_of
from tests.solver.positions import all_layouts, scattered, shown, true_chances, unopened

POSITIONS, MOST_LAYOUTS = 40, 8


def position(seed):
    random = Random(seed)
    rows, cols = random.choice([(1, 10), (2, 6), (3, 4), (3, 5)])
    return scattered(rows, cols, random.randint(2, 4), random.uniform(0.3, 0.6), seed)[0]


def game_on(view, layout, flags, autoflag):
    game = Game(view.rows, view.cols, view.mines, autoflag=autoflag)
    cells = range(view.grid.size)
    mask = [OPEN if view.cells[at] in DIGITS else FLAG if at in flags else HIDDEN for at in cells]
    game.set_up(Board(view.rows, view.cols, bytes(at in layout for at in cells), bytes(mask)))
    return game


def draw_line(random, view, verbs):
    def cells(verb):
        if random.random() < 0.3:
            first = random.randint(1, view.cols - 1)
            return f"{random.randint(1, view.rows)} {first}-{min(first + 3, view.cols)}"
        pool = unopened(view) if verb in "rf" else range(view.grid.size)
        return " ".join(map(view.grid.name, random.sample(pool, random.randint(1, 2))))

    return "; ".join(f"{verb} {cells(verb)}" for verb in verbs)


def verdicts(game):
    """By the move as it was made. One that came after a loss, or did nothing, was never made."""
    for number, cell, verdict, _ in game.judged_moves():
        move, lost = (
            game.history.steps[number - 1].move,
            number == len(game.history.steps) and game.exploded,
        )
        found = (verdict.kind, cell, verdict.chance) if verdict else (MoveKind.CERTAIN,)
        assert not lost or (game.last_verdict().kind, game.last_verdict().cell) == found[:2]
        yield (move.action, tuple(move.cells)), found


@pytest.mark.parametrize("autoflag", [False, True])
@pytest.mark.parametrize("verbs", ["r", "c", "s", "rr", "fc", "rc", "rs", "sr", "rfc"])
def test_two_layouts_behind_one_position_get_one_verdict(verbs, autoflag):
    compared = Counter()
    for seed in range(POSITIONS):
        view, random, found = position(seed), Random(f"{seed}{verbs}"), defaultdict(list)
        layouts = all_layouts(view)
        flags = {cell for cell in random.choice(layouts) if random.random() < 0.6}
        line = draw_line(random, view, verbs)
        for layout in random.sample(layouts, min(len(layouts), MOST_LAYOUTS)):
            session = session_of(game_on(view, layout, flags, autoflag))
            assert not say(session, line).error
            # A chord among other flags is another move, and an earlier reveal can change them.
            among = (
                session.game.mask.flat().replace(b"\1", b"\0") if verbs in ("rc", "rfc") else None
            )
            for move, verdict in verdicts(session.game):
                found[move, among].append(verdict)
        for same_move in found.values():
            assert len(set(same_move)) == 1, (view, flags, line, set(same_move))
            compared[same_move[0][0]] += len(same_move) > 1
    assert compared[MoveKind.CERTAIN]
    assert compared[MoveKind.NEEDLESS]


def nothing_can_settle(view, cell):
    """Each layout has a twin that differs here, and that no cell safe in both tells apart."""

    def are_twins(one, other):
        safe = set(range(view.grid.size)) - one - other
        return cell in one ^ other and all(
            shown(view, one, c) == shown(view, other, c) for c in safe
        )

    layouts = all_layouts(view)
    return all(any(are_twins(one, other) for other in layouts) for one in layouts)


def test_verdicts_on_one_cell_agree_with_trying_every_layout():
    seen = Counter()
    for view in map(position, range(300)):
        chances = true_chances(view)
        for cell, chance in chances.items():
            verdict, has_safe = judge(view, [cell]), 0 in chances.values()
            assert verdict.chance == pytest.approx(chance)
            if chance in (0, 1):
                assert verdict.kind is (MoveKind.MISTAKE if chance else MoveKind.CERTAIN)
            elif verdict.is_coin_toss:
                assert verdict.kind is MoveKind.FORCED
                assert nothing_can_settle(view, cell)
            else:
                assert verdict.kind is (MoveKind.NEEDLESS if has_safe else MoveKind.FORCED)
            seen[verdict.kind, has_safe] += 1
    assert seen[MoveKind.FORCED, True] > 10
    assert seen[MoveKind.FORCED, False] > 10


def test_no_line_however_odd_loses_on_a_certain_move():
    losses = 0
    for seed in range(400):
        view, random = position(seed), Random(seed)
        layout = random.choice(all_layouts(view))
        flags = {cell for cell in unopened(view) if random.random() < 0.3}
        session = session_of(game_on(view, layout, flags, autoflag=seed % 2))
        say(session, draw_line(random, view, random.choices("rcsff", k=6)))
        if session.game.exploded:
            losses += 1
            assert session.game.last_verdict().chance > 0
    assert losses > 100


def test_a_mine_whose_flag_was_set_and_taken_off_on_the_same_line():
    session = session_of(Game())
    for line in "setup o*o.*.", "r 1 4; s 1 1; f 1 2; r 1 2":
        say(session, line)
    assert session.game.last_verdict().kind is MoveKind.MISTAKE
