"""Every step of reasoning is sound on its own."""

from itertools import permutations

from mines.solver.budget import Budget
from mines.solver.clues import settle
from mines.solver.deduction import ClueRule, Reasoning, reduced
from mines.solver.nearby_clues import all_clues, telling_pairs
from tests.solver.proof_checker import layouts, speckled, unopened


def test_each_step_follows_from_its_clues_and_premises_alone():
    rules = set()
    for seed in range(200):
        view = speckled(seed, [(5, 6), (7, 7)])
        base = Reasoning(all_clues(view, 100), Budget(10**6)).finish()
        unknown = [cell for cell in unopened(view) if cell not in base.known]
        for reasoning in base, *(base.suppose(cell, cell % 2 == 0) for cell in unknown):
            for step in reasoning.steps:
                rules.add(step.rule)
                given = {cell: reasoning.known[cell] for cell in step.premises}
                ways = list(layouts(view, step.clues, given))
                assert step.is_contradiction == (not ways)
                if step.rule is not ClueRule.SUPPOSE:
                    assert all(step.proved.items() <= way.items() for way in ways)
    assert rules == set(ClueRule)


def test_the_whole_board_scan_finds_the_pairs_that_a_loop_does():
    found = 0
    for view in map(speckled, range(300)):
        settled = settle(view)
        indices = settled.planes.indices
        known = dict.fromkeys(indices(settled.safe), False)
        known |= dict.fromkeys(indices(settled.mines), True)
        clues = {at: reduced(clue, known) for at, clue in all_clues(view, 100).items()}
        safe, mines = set(), set()
        for (at, (need, cells)), (_, (allowed, others)) in permutations(clues.items(), 2):
            own = set(cells) - set(others)
            if allowed and cells and need - len(own) == allowed:
                safe.update([at] if set(others) - set(cells) else [])
                mines.update([at] if own else [])
        assert [set(indices(plane)) for plane in telling_pairs(settled)] == [safe, mines]
        found += len(safe)
    assert found > 50
