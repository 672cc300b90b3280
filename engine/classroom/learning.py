"""`lesson` and `practice`: starting them, from the prompt or from the command line."""

from typing import NamedTuple

from ..console.arguments import Arguments, file_name
from ..console.cells import Typed
from ..console.command import Command, Group
from ..console.options import CommandParser, add_seed
from ..console.reply import Reply
from ..console.session import Session
from ..grid import Grid
from ..play.game import Game
from ..solver.proof import ProofKind
from ..terms import Rules
from .mistakes import NONE_YET, Mistakes
from .practice import Practice, kind_named
from .script import Script
from .shelf import CODE_TRACK, PLAYING_TRACK, lesson_list, lesson_text, looks_like_a_file
from .slides import first_slide

MISTAKES = "mistakes"
USUAL_RULES = Rules()  # the shipped lessons and the puzzles are written for these


class PracticeRequest(NamedTuple):
    what: str  # a kind of proof, MISTAKES, or nothing for the easiest kind
    seed: int | None


def read_lesson_name(typed: Typed, grid: Grid) -> str:
    """A teacher's own lesson is a file, so the name is read as a file's is."""
    return file_name(typed.name, typed.rest) if typed.words else ""


def lesson(session: Session, name: str, delay: float | None = None) -> Reply:
    if not name:
        return lesson_list()
    script = Script(lesson_text(name), delay, is_lesson=True)
    if looks_like_a_file(name):  # a teacher may choose the rules along with the seed
        return _start(session, script, session.game.rules())
    return _start(session, script)


def read_practice(typed: Typed, grid: Grid) -> PracticeRequest:
    parser = CommandParser("practice")
    parser.add_argument("what", nargs="?", default="")
    add_seed(parser)
    options = parser.parse_args(typed.words)
    return PracticeRequest(options.what, options.seed)


def practice(session: Session, request: PracticeRequest) -> Reply:
    if request.what.lower() != MISTAKES:
        seed = session.seed if request.seed is None else request.seed
        kind = kind_named(request.what or "single", other_choices=[MISTAKES])
        return _start(session, Practice(kind, seed))
    script = Mistakes()
    if not script.lines:
        return Reply([NONE_YET])
    return _start(session, script)


def _start(session: Session, script: Script, rules: Rules = USUAL_RULES) -> Reply:
    """A script gets a game of its own, so that it can neither spoil nor give away the player's."""
    with session.restored_if_refused():  # its first line may be faulty
        session.set_game_aside()
        players_game = session.game  # it stays in hand until `begin`
        session.xray = False
        # After `mines lesson FILE --seed 7`, the script should get the board of that seed. Any
        # other board must stay a secret from the player, so then the script gets a fresh one.
        history = players_game.history
        is_from_seed = not history.given  # a given board, such as a file's, is not dealt from one
        if is_from_seed and history.is_chosen:
            session.begin(Game.under(rules, players_game.size(), players_game.seed))
        else:
            session.begin(Game())
        return first_slide(session, script, said=[])


COMMANDS = [
    Command(
        name="lesson",
        other_names=["lessons"],
        arguments=Arguments("[NAME]", read_lesson_name, choices=[*PLAYING_TRACK, *CODE_TRACK]),
        handler=lesson,
        group=Group.ALSO,
        summary="a short lesson",
        example="lesson patterns",
        details="Starts that lesson. Alone, it lists the lessons on playing and on programming. "
        "Your game is kept, and resume goes back to it.",
    ),
    Command(
        name="practice",
        arguments=Arguments("[KIND]", read_practice, choices=[*ProofKind.words(), MISTAKES]),
        handler=practice,
        group=Group.ALSO,
        summary="one small question after another",
        example="practice pair",
        details="Asks for a cell that two numbers prove, and moves up to harder kinds. The kinds "
        "are single, pair, suppose and count. practice mistakes brings back the positions in "
        "which you lost a game by mistake. Your game is kept, and resume goes back to it.",
    ),
]
