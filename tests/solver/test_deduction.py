"""Every step of reasoning is sound on its own."""

from itertools import permutations

from mines.solver.clues import settle
from mines.solver.deduction import ClueRule, Reasoning, reduced
from mines.solver.nearby_clues import all_clues, telling_pairs
from tests.solver.proof_checker import layouts, speckled, unopened


def reasonings(view):
    """What the clues prove, and then what follows from a supposition about each other cell."""
    base = Reasoning(all_clues(view, view.grid.size)).finish()
    yield base
    for cell in unopened(view):
        if cell not in base.known:
            yield base.suppose(cell, mine=cell % 2 == 0)


def check_step(view, step, known):
    premises = {cell: known[cell] for cell in step.premises}
    fitting = list(layouts(view, step.clues, premises))
    assert step.is_contradiction == (fitting == [])
    if step.rule is not ClueRule.SUPPOSE:
        for layout in fitting:
            assert step.proved.items() <= layout.items()


def test_each_step_follows_from_its_clues_and_premises_alone():
    rules_seen = set()
    for seed in range(200):
        view = speckled(seed, [(5, 6), (7, 7)])
        for reasoning in reasonings(view):
            for step in reasoning.steps:
                check_step(view, step, reasoning.known)
                rules_seen.add(step.rule)
    assert rules_seen == set(ClueRule)


def telling_pairs_by_loop(view, settled):
    """The clues whose overlap with another proves a safe cell, and those where it proves a mine."""
    known = dict.fromkeys(settled.planes.indices(settled.safe), False)
    known |= dict.fromkeys(settled.planes.indices(settled.mines), True)
    clues = all_clues(view, view.grid.size)
    prove_safe = set()
    prove_mine = set()
    for at, partner in permutations(clues, 2):
        needs, cells = reduced(clues[at], known)
        allows, partners_cells = reduced(clues[partner], known)
        own = set(cells) - set(partners_cells)
        if allows and cells and needs - len(own) == allows:
            if set(partners_cells) - set(cells):
                prove_safe.add(at)
            if own:
                prove_mine.add(at)
    return prove_safe, prove_mine


def test_the_whole_board_scan_finds_the_pairs_that_a_loop_does():
    found = 0
    for seed in range(300):
        view = speckled(seed)
        settled = settle(view)
        scanned = telling_pairs(settled)
        prove_safe, prove_mine = telling_pairs_by_loop(view, settled)
        assert set(settled.planes.indices(scanned.prove_safe)) == prove_safe
        assert set(settled.planes.indices(scanned.prove_mine)) == prove_mine
        found += len(prove_safe)
    assert found > 50
