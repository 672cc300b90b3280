"""Saved games: the set-up and the moves, as text. docs/saves.md describes each line."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeVar

from engine.clock import Clock
from engine.formats.save_moves import BLIND, MoveLines, read_cells, read_move
from engine.formats.save_text import Fields, reporting_damage, sealed, unsealed
from engine.formats.save_text import is_save as is_save
from engine.formats.tatham import obscure, unobscure
from engine.full_game import Game
from engine.grid import Grid
from engine.limits import check_size
from engine.moves import Move
from engine.terms import OPEN, PLAYING, Board, Layout, Origin, Size

MASK_LETTERS = ".oF"  # hidden, open, flag
YES_NO = ("no", "yes")

AnyGame = TypeVar("AnyGame", bound=Game)


class Saved(NamedTuple):
    game: Game
    game_id: str
    assisted: bool
    by_solver: bool = False  # the solver made some of the moves


class Summary(NamedTuple):
    """What a list of games shows. It can be read without playing the moves."""

    size: Size
    moves: int
    seconds: float
    seen: int | None  # safe cells open, if the save says


# ---- Writing


def write_save(saved: Saved) -> bytes:
    game = saved.game
    return assemble(saved, board_text(game), MoveLines(game.grid).text(game))


def assemble(saved: Saved, board: str, moves: str) -> bytes:
    """A save of these lines, under the game's rules and with its time as it is now."""
    game = saved.game
    newer = ["autoflag yes"] * game.autoflag + ["solver yes"] * saved.by_solver
    if game.given and game.given.origin is not Origin.GIVEN:
        newer.append(f"origin {game.given.origin.value}")
    lines = [
        f"size {game.rows} {game.cols} {game.count()}",
        f"win {game.win}",
        f"first {game.first}",
        f"no-guess {YES_NO[game.no_guess]}",
        f"seed {game.seed}",
        f"id {saved.game_id}",
        f"assisted {YES_NO[saved.assisted]}",
        f"seconds {game.clock.seconds():.3f}",
        f"given {YES_NO[game.given is not None]}",
    ]
    version = 2 if newer or BLIND in moves else 1  # so that older releases open all that they can
    return sealed(version, [*lines, *newer, board, moves])


def board_text(game: Game, with_summary: bool = False) -> str:
    lines = [f"seen {game.seen()}"] * with_summary
    if game.dealt:
        lines.append(_layout_line(game.layout()))
    if game.given:
        lines += _position_lines(game.given, game.grid)
    return "\n".join(lines)


@lru_cache(maxsize=1)  # the autosave asks after every command
def _layout_line(layout: Layout) -> str:
    return f"layout {obscure(layout)}"


def _position_lines(board: Board, grid: Grid) -> list[str]:
    letters = board.mask.decode().translate(dict(enumerate(MASK_LETTERS)))
    lines = [f"mask {letters[at : at + grid.cols]}" for at in range(0, len(letters), grid.cols)]
    return lines if board.start is None else [*lines, f"start {grid.name(board.start)}"]


# ---- Reading


def read_save(data: bytes, new_game: Callable[..., AnyGame]) -> tuple[AnyGame, str, bool, bool]:
    """What `Saved` holds. `new_game` takes the arguments of `mines.Minesweeper`."""
    fields = Fields(unsealed(data))
    with reporting_damage():
        game, game_id = _restore(fields, new_game), fields.one("id", "[0-9a-f]{1,64}")
        return game, game_id, fields.yes("assisted"), fields.yes("solver", optional=True)


def read_summary(data: bytes) -> Summary:
    text = unsealed(data)
    fields = Fields(text.partition("\nmove ")[0].partition("\nundone ")[0])
    with reporting_damage():
        seen = int(fields.one("seen", r"\d{1,7}")) if fields["seen"] else None
        return Summary(_size(fields), text.count("\nmove "), _seconds(fields), seen)


def _size(fields: Fields) -> Size:
    size = Size(*map(int, fields.one("size", r"\d{1,4} \d{1,4} \d{1,6}").split()))
    check_size(*size)
    return size


def _seconds(fields: Fields) -> float:
    return float(fields.one("seconds", r"\d{1,12}\.\d+"))


def _restore(fields: Fields, new_game: Callable[..., AnyGame]) -> AnyGame:
    game = new_game(
        *_size(fields),
        int(fields.one("seed", r"\d{1,4300}")),
        win=fields.one("win"),
        first=fields.one("first"),
        no_guess=fields.yes("no-guess"),
        autoflag=fields.yes("autoflag", optional=True),
    )
    layout = unobscure(fields.one("layout"), game.grid.size) if fields["layout"] else b""
    if layout and layout.count(1) != game.count():
        raise ValueError("its layout has the wrong number of mines")
    if fields.yes("given"):
        game.set_up(_given_board(fields, layout, game.grid))
    _replay(game, [read_move(text, game.grid) for text in fields["move"]], layout)
    game.undone = [read_move(text, game.grid) for text in reversed(fields["undone"])]
    has_begun = game.clock.is_running()  # perhaps less than a millisecond before it was saved
    game.clock = Clock(_seconds(fields))
    if game.state() is PLAYING and (has_begun or game.clock.seconds()):
        game.clock.start()
    return game


def _given_board(fields: Fields, layout: Layout, grid: Grid) -> Board:
    mask = bytes(map(MASK_LETTERS.index, "".join(fields["mask"])))
    start = read_cells(fields.one("start").split(), grid)[0] if fields["start"] else None
    if not layout or len(mask) not in (0, grid.size):
        raise ValueError("its starting position has the wrong size")
    if any(mine and state == OPEN for mine, state in zip(layout, mask, strict=False)) or (
        start is not None and layout[start]
    ):
        raise ValueError("its starting position opens a mine")
    origin = Origin(fields.one("origin")) if fields["origin"] else Origin.GIVEN
    return Board(grid.rows, grid.cols, layout, mask, start, origin)


def _replay(game: Game, moves: list[Move], layout: Layout) -> None:
    """Play the moves over the saved layout, which is not dealt again: that could take long."""
    placement = game.placement
    game.placement = lambda *_: layout or bytes(game.grid.size)
    for number, move in enumerate(moves, 1):
        if not game.play(move).cells:
            raise ValueError(f"move {number} cannot be played")
    game.placement = placement
    if layout != (game.layout() if game.dealt else b""):
        raise ValueError("its layout does not belong to its moves")
