"""Saved games: the set-up and the moves, as text. docs/formats.md describes each line."""

import re
import zlib
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from engine.clock import Clock
from engine.formats.results import FormatError
from engine.formats.tatham import obscure, unobscure
from engine.formats.text import decode
from engine.full_game import Game
from engine.grid import Grid
from engine.moves import Action, Move
from engine.terms import OPEN, PLAYING, Board, Layout, Origin

HEADING = "mines save"
VERSION = 2
MASK_LETTERS = ".oF"  # hidden, open, flag
YES_NO = ("no", "yes")


AnyGame = TypeVar("AnyGame", bound=Game)


class Saved(NamedTuple):
    game: Game
    game_id: str
    assisted: bool


def is_save(data: bytes) -> bool:
    return bool(re.match(rf"\s*{HEADING} \d+ *(\n|$)", decode(data[:1024])))


def fingerprint(saved: Saved) -> str:
    """A name that is the same only for the same game after the same moves."""
    return f"{saved.game_id}-{_checksum(_move_lines(saved.game))}"


def write_save(saved: Saved) -> bytes:
    game = saved.game
    newer = ["autoflag yes"] if game.autoflag else []
    if game.given and game.given.origin is not Origin.GIVEN:
        newer.append(f"origin {game.given.origin.value}")
    lines = [
        f"{HEADING} {VERSION if newer else 1}",  # so that older releases open all that they can
        f"size {game.rows} {game.cols} {game.count()}",
        f"win {game.win}",
        f"first {game.first}",
        f"no-guess {YES_NO[game.no_guess]}",
        f"seed {game.seed}",
        f"id {saved.game_id}",
        f"assisted {YES_NO[saved.assisted]}",
        f"seconds {game.clock.seconds():.3f}",
        f"given {YES_NO[game.given is not None]}",
        *newer,
    ]
    if game.dealt:
        lines.append(f"layout {obscure(game.layout())}")
    if game.given:
        lines += _position_lines(game.given, game.grid)
    lines += _move_lines(game)
    return "\n".join([*lines, f"check {_checksum(lines)}", ""]).encode()


def read_save(data: bytes, new_game: Callable[..., AnyGame]) -> tuple[AnyGame, str, bool]:
    """What `Saved` holds. `new_game` takes the arguments of `mines.Minesweeper`."""
    fields: dict[str, list[str]] = defaultdict(list)
    for line in _checked_lines(data):
        key, _, value = line.partition(" ")
        fields[key].append(value)
    try:
        game = _restore(fields, new_game)
        game_id = _one(fields, "id", "[0-9a-f]{1,64}")
        return game, game_id, _yes(fields, "assisted")
    except ValueError as error:
        raise FormatError(f"the save is damaged: {ascii(str(error))[1:-1]:.120}") from None


def _position_lines(board: Board, grid: Grid) -> list[str]:
    letters = "".join(MASK_LETTERS[mask] for mask in board.mask)
    lines = [f"mask {letters[at : at + grid.cols]}" for at in range(0, len(letters), grid.cols)]
    return lines if board.start is None else [*lines, f"start {grid.name(board.start)}"]


def _move_lines(game: Game) -> list[str]:
    played = [f"move {_spell(step.move, game.grid)}" for step in game.steps]
    return played + [f"undone {_spell(move, game.grid)}" for move in reversed(game.undone)]


def _spell(move: Move, grid: Grid) -> str:
    letter = f"+{move.action.value}" if move.joined else move.action.value
    return " ".join([letter, *map(grid.name, move.cells)])


def _checksum(lines: list[str]) -> str:
    text = "\n".join(lines).encode("utf-8", "replace")
    return f"{zlib.crc32(text):08x}"


def _checked_lines(data: bytes) -> list[str]:
    """The lines before the check line, freed of what an editor or a mail program may add."""
    lines = [line.strip() for line in decode(data).split("\n") if line.strip()]
    version = re.fullmatch(f"{HEADING} ([0-9]{{1,9}})", lines[0]) if lines else None
    if version and int(version[1]) > VERSION:
        raise FormatError(
            f"the save is in format {version[1]}, from a newer version of mines; this one reads "
            f"format {VERSION}. Upgrade mines to open it"
        )
    if not lines or not re.fullmatch("check [0-9a-f]{8}", lines[-1]):
        raise FormatError("the save is cut off: it does not end with its check line")
    if not version or lines[-1] != f"check {_checksum(lines[:-1])}":
        raise FormatError("the save is damaged: its text does not match its check line")
    return lines[:-1]


def _one(fields: dict[str, list[str]], key: str, pattern: str = ".+") -> str:
    if len(fields[key]) != 1 or not re.fullmatch(pattern, fields[key][0]):
        raise ValueError(f"its {key} line is missing, repeated or malformed")
    return fields[key][0]


def _yes(fields: dict[str, list[str]], key: str) -> bool:
    return _one(fields, key, "yes|no") == "yes"


def _restore(fields: dict[str, list[str]], new_game: Callable[..., AnyGame]) -> AnyGame:
    rows, cols, count = map(int, _one(fields, "size", r"\d{1,4} \d{1,4} \d{1,6}").split())
    seed = int(_one(fields, "seed", r"\d{1,1000}"))
    win, first = _one(fields, "win"), _one(fields, "first")
    no_guess, autoflag = (
        _yes(fields, "no-guess"),
        bool(fields["autoflag"] and _yes(fields, "autoflag")),
    )
    game = new_game(
        rows, cols, count, seed, win=win, first=first, no_guess=no_guess, autoflag=autoflag
    )
    layout = unobscure(_one(fields, "layout"), rows * cols) if fields["layout"] else b""
    if layout and layout.count(1) != count:
        raise ValueError("its layout has the wrong number of mines")
    if _yes(fields, "given"):
        game.set_up(_given_board(fields, layout, game.grid))
    _replay(game, [_read_move(text, game.grid) for text in fields["move"]], layout)
    game.undone = [_read_move(text, game.grid) for text in reversed(fields["undone"])]
    game.clock = Clock(float(_one(fields, "seconds", r"\d{1,12}\.\d+")))
    if game.state() is PLAYING and game.clock.seconds():
        game.clock.start()
    return game


def _given_board(fields: dict[str, list[str]], layout: Layout, grid: Grid) -> Board:
    mask = bytes(map(MASK_LETTERS.index, "".join(fields["mask"])))
    start = _read_cells(_one(fields, "start").split(), grid)[0] if fields["start"] else None
    if not layout or len(mask) not in (0, grid.size):
        raise ValueError("its starting position has the wrong size")
    if any(mine and state == OPEN for mine, state in zip(layout, mask, strict=False)) or (
        start is not None and layout[start]
    ):
        raise ValueError("its starting position opens a mine")
    origin = Origin(_one(fields, "origin")) if fields["origin"] else Origin.GIVEN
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


def _read_move(text: str, grid: Grid) -> Move:
    action, *numbers = text.split() or [""]
    return Move(Action(action.removeprefix("+")), _read_cells(numbers, grid), action[0] == "+")


def _read_cells(numbers: list[str], grid: Grid) -> list[int]:
    if not numbers or len(numbers) % 2:
        raise ValueError("a cell lacks its row or column")
    pairs = zip(numbers[::2], numbers[1::2], strict=True)
    return [grid.index(int(row) - 1, int(col) - 1) for row, col in pairs]
