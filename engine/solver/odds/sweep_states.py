"""The state of a sweep: how many mines each clue still needs, packed into one integer.

Each clue has a lane of five bits, so one subtraction lays a mine for all the clues that it
touches. A need that goes below 0 sets the top bit of its lane.
"""

from math import comb

from engine.solver.odds.clues import Part

LANE = 5  # bits for each clue in a state
CHOICES = [[(mines, comb(size, mines)) for mines in range(size + 1)] for size in range(9)]

Group = list[int]  # cells that touch the same clues
State = int


def lanes(numbers: list[int]) -> State:
    """A number for each clue, packed as in a state."""
    state = 0
    for number in reversed(numbers):
        state = state << LANE | number
    return state


def top_bits(clues: int) -> State:
    return ((1 << LANE * clues) - 1) // ((1 << LANE) - 1) << LANE - 1


def group_cells(part: Part) -> dict[State, Group]:
    """The groups, each under what one mine in it takes off the state."""
    effect: dict[int, State] = {}
    for place, (_, cells) in enumerate(part):
        one = 1 << LANE * place
        for cell in cells:
            effect[cell] = effect.get(cell, 0) | one
    groups: dict[State, Group] = {}
    for cell, one_mine in effect.items():
        groups.setdefault(one_mine, []).append(cell)
    return groups
