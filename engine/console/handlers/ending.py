"""What is said when a game ends."""

from engine.console.session import Session
from engine.full_game import Game
from engine.moves import CHORD
from engine.score import Score, score
from engine.terms import FLAG, WON
from engine.wording.phrases import counted, listed


def describe_ending(session: Session) -> tuple[list[str], dict[str, float]]:
    """The words, and the score for JSON."""
    game = session.game
    result = score(game)
    figures = {"moves": result.moves, "bbbv": result.bbbv, "solved": result.solved}
    timed = {"seconds": round(result.seconds, 3)} if session.style.timed else {}
    summary = _summary(result, session.style.timed)
    if game.state() is WON:
        said = [f"You won! {summary}", "Type new, restart or quit."]
    else:
        from engine.console.handlers.review import last_word  # a win needs no solver

        session.last = _mines_hit(game)
        session.focus = session.last[0]
        key = "X mine hit, * mine, ! wrong flag. Type undo, review, new, restart or quit."
        said = [_what_happened(game), last_word(game), summary, key]
    return said, {**figures, "efficiency": round(result.efficiency(), 3), **timed}


def _summary(result: Score, timed: bool) -> str:
    bbbv = result.bbbv if result.solved == result.bbbv else f"{result.solved} of {result.bbbv}"
    parts = [counted(result.moves, "move"), f"3BV {bbbv}", f"efficiency {result.efficiency():.0%}"]
    if timed:
        parts.insert(2, f"{result.speed():.2f} 3BV/s")
        parts.insert(0, f"{result.seconds:.1f} s")
    return ", ".join(parts) + "."


def _mines_hit(game: Game) -> list[int]:
    return [cell for cell in game.steps[-1].picks if game.mine.get(*game.grid.cell(cell))]


def _what_happened(game: Game) -> str:
    step, name, mine = game.steps[-1], game.grid.name, game.layout()
    hit, masks = _mines_hit(game), game.masks()
    mines = f"the mine{'s' * (len(hit) > 1)} at {listed([name(cell) for cell in hit])}"
    if step.move.action is not CHORD:
        return f"You lost: you hit {mines}."
    # Chords are played in order, so the fatal one is the first beside the mine with a wrong flag.
    for centre in step.move.cells:
        around = game.grid.around(centre)
        wrong = [name(at) for at in around if masks[at] == FLAG and not mine[at]]
        if wrong and hit[0] in around:
            break
    flags = f"flags at {listed(wrong)} were" if len(wrong) > 1 else f"flag at {wrong[0]} was"
    return f"You lost: the {flags} wrong, so the chord hit {mines}."
