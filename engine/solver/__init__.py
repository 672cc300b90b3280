"""A `View` goes in and advice comes out. Nothing here ever sees a mine matrix."""

from engine.placement import Placement, scatter


def placement_for(no_guess: bool) -> Placement:
    """The placement to hand to a game. Only no-guess boards load the rest of the solver."""
    if not no_guess:
        return scatter
    from engine.solver.no_guess.dealer import no_guess as placement

    return placement
