"""What is said when a game ends."""

from engine.console.session import Session
from engine.full_game import Game
from engine.moves import CHORD
from engine.score import Score, score
from engine.terms import WON
from engine.wording.phrases import counted, percent, places_listed, plural


def describe_ending(session: Session) -> tuple[list[str], dict[str, float]]:
    """The words, and the score for JSON."""
    game = session.game
    result = score(game)
    figures = {"moves": result.moves, "bbbv": result.bbbv, "solved": result.solved}
    timed = {"seconds": round(result.seconds, 3)} if session.style.timed else {}
    summary = _summary(result, session.style.timed)
    if game.state() is WON:
        said = [f"You won! {summary}", "Type review, stats, new or quit."]
    else:
        from engine.looking_back import last_verdict  # a win needs no solver
        from engine.wording.review import last_word

        session.last = _mines_hit(game)
        session.focus = session.last[0]
        key = "X mine hit, * mine, ! wrong flag. Type undo, review, new, restart or quit."
        said = [_what_happened(game), last_word(last_verdict(game)), summary, key]
    return said, {**figures, "efficiency": round(result.efficiency(), 3), **timed}


def _summary(result: Score, timed: bool) -> str:
    bbbv = result.bbbv if result.solved == result.bbbv else f"{result.solved} of {result.bbbv}"
    parts = [
        counted(result.moves, "move"),
        f"3BV {bbbv}",
        f"efficiency {percent(result.efficiency())}",
    ]
    if timed:
        parts.insert(2, f"{result.speed():.2f} 3BV/s")
        parts.insert(0, f"{result.seconds:.1f} s")
    return ", ".join(parts) + "."


def _mines_hit(game: Game) -> list[int]:
    return [cell for cell in game.steps[-1].picks if game.mine.get(*game.grid.cell(cell))]


def _what_happened(game: Game) -> str:
    hit = _mines_hit(game)
    mines = f"the {plural(len(hit), 'mine')} at {places_listed(game.grid, hit)}"
    if game.steps[-1].move.action is not CHORD:
        return f"You lost: you hit {mines}."
    wrong = _flags_to_blame(game, hit[0])
    flags = places_listed(game.grid, wrong)
    if len(wrong) == 1:
        return f"You lost: the flag at {flags} was wrong, so the chord hit {mines}."
    return f"You lost: the flags at {flags} were wrong, so the chord hit {mines}."


def _flags_to_blame(game: Game, hit: int) -> list[int]:
    """Chords are played in order, so the fatal one is the first by the mine with a wrong flag."""
    blocks = map(game.grid.around, game.steps[-1].move.cells)
    wrong = ([at for at in block if game.glyph(at) == "!"] for block in blocks if hit in block)
    return next(filter(None, wrong))
