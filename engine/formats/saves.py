"""Saved games: the set-up and the moves, as text. docs/saves.md describes each line."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from engine.formats.lines import decode
from engine.formats.results import FormatError
from engine.formats.tatham import obscure, unobscure
from engine.grid import Grid, rows_of
from engine.history import Clock, Game, history_of, play_move, set_up
from engine.moves import Action, Move, Step
from engine.terms import OPEN, PLAYING, Board, Layout, Origin, Size, check_size
from engine.whole_board import flat, grid_of

# ---- The text: a heading with its version, lines of a key and a value, and a check line

HEADING = "mines save"
SAVE_VERSION = 2


class SaveLines(defaultdict[str, list[str]]):
    """The values of the lines with each key, in order."""

    def __init__(self, text: str) -> None:
        super().__init__(list)
        for line in text.split("\n"):
            key, _, value = line.partition(" ")
            self[key].append(value)

    def one(self, key: str, pattern: str = ".+") -> str:
        if len(self[key]) != 1 or not re.fullmatch(pattern, self[key][0]):
            raise ValueError(f"its {key} line is missing, repeated or malformed")
        return self[key][0]

    def yes(self, key: str, optional: bool = False) -> bool:
        return bool(self[key] or not optional) and self.one(key, "yes|no") == "yes"


def is_save(data: bytes) -> bool:
    return bool(re.match(rf"\s*{HEADING} \d+ *(\n|$)", decode(data[:1024])))


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode('utf-8', 'replace')):08x}"


def sealed(version: int, lines: list[str]) -> bytes:
    text = "\n".join([f"{HEADING} {version}", *filter(None, lines)])
    return f"{text}\ncheck {checksum(text)}\n".encode()


def unsealed(data: bytes) -> str:
    """The text before the check line, without what an editor or a mail program may have added."""
    lines = filter(None, map(str.strip, decode(data).split("\n")))
    text, _, check = "\n".join(lines).rpartition("\n")
    version = re.match(f"{HEADING} ([0-9]{{1,9}})(\n|$)", text or check)
    if version and int(version[1]) > SAVE_VERSION:
        raise FormatError(
            f"the save is in format {version[1]}, from a newer version of mines; this one reads "
            f"format {SAVE_VERSION}. Upgrade mines to open it"
        )
    if not re.fullmatch("check [0-9a-f]{8}", check):
        raise FormatError("the save is cut off: it does not end with its check line")
    if not (version and check == f"check {checksum(text)}"):
        raise FormatError("the save is damaged: its text does not match its check line")
    return text


@contextmanager
def reporting_damage() -> Iterator[None]:
    """For a save that passes its check, and yet makes no sense."""
    try:
        yield
    except ValueError as error:
        raise FormatError(f"the save is damaged: {ascii(str(error))[1:-1]:.120}") from None


# ---- Moves, such as `move r 3 4`

JOINED, BLIND = "+", "&"


class MoveLines:
    """One game's moves as text. The autosave asks after every command, so each is spelled once."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self._steps: list[Step] = []
        self._lines: list[str] = []  # one for each of them

    def text(self, game: Game) -> str:
        history, grid = history_of(game), self.grid
        del self._steps[len(history.steps) :]
        known = len(self._steps) if self._steps == history.steps[: len(self._steps)] else 0
        self._lines[known:] = [f"move {_spell(step.move, grid)}" for step in history.steps[known:]]
        self._steps[known:] = history.steps[known:]
        undone = [f"undone {_spell(move, grid)}" for move in reversed(history.undone)]
        return "\n".join(self._lines + undone if undone else self._lines)


def _spell(move: Move, grid: Grid) -> str:
    link = BLIND if move.blind else JOINED if move.joined else ""
    return " ".join([link + move.action.value, *map(grid.name, move.cells)])


def read_move(text: str, grid: Grid) -> Move:
    word, *numbers = text.split() or [""]
    link = word[0] if word.startswith((JOINED, BLIND)) else ""
    action = Action(word.removeprefix(link))
    return Move(action, read_cells(numbers, grid), joined=bool(link), blind=link == BLIND)


def read_cells(numbers: list[str], grid: Grid) -> list[int]:
    if not numbers or len(numbers) % 2:
        raise ValueError("a cell lacks its row or column")
    pairs = zip(numbers[::2], numbers[1::2], strict=True)
    return [grid.index(int(row) - 1, int(col) - 1) for row, col in pairs]


MASK_LETTERS = ".oF"  # hidden, open, flag
YES_NO = ("no", "yes")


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
    return assemble(saved, board_text(game), MoveLines(grid_of(game)).text(game))


def assemble(saved: Saved, board: str, moves: str) -> bytes:
    """A save of these lines, under the game's rules and with its time as it is now."""
    game, history = saved.game, history_of(saved.game)
    newer = ["autoflag yes"] * game.autoflag + ["solver yes"] * saved.by_solver
    if history.given and history.given.origin is not Origin.GIVEN:
        newer.append(f"origin {history.given.origin.value}")
    lines = [
        f"size {game.rows} {game.cols} {game.count()}",
        f"win {game.win}",
        f"first {game.first}",
        f"no-guess {YES_NO[game.no_guess]}",
        f"seed {game.seed}",
        f"id {saved.game_id}",
        f"assisted {YES_NO[saved.assisted]}",
        f"seconds {history.clock.seconds():.3f}",
        f"given {YES_NO[history.given is not None]}",
        "swept yes" * history.swept,  # older releases pass over this line, and lose nothing by it
    ]
    version = 2 if newer or BLIND in moves else 1  # so that older releases open all that they can
    return sealed(version, [*lines, *newer, board, moves])


def board_text(game: Game, with_summary: bool = False) -> str:
    history = history_of(game)
    lines = [f"seen {game.seen()}"] * with_summary
    if game.dealt:
        lines.append(_layout_line(flat(game.mine)))
    if history.given:
        lines += _position_lines(history.given, grid_of(game))
    return "\n".join(lines)


@lru_cache(maxsize=1)  # the autosave asks after every command
def _layout_line(layout: Layout) -> str:
    return f"layout {obscure(layout)}"


def _position_lines(board: Board, grid: Grid) -> list[str]:
    letters = board.mask.decode().translate(dict(enumerate(MASK_LETTERS)))
    lines = [f"mask {row}" for row in rows_of(letters, grid.cols)]
    return lines if board.start is None else [*lines, f"start {grid.name(board.start)}"]


# ---- Reading


def read_save(data: bytes, kind: type[Game] = Game) -> Saved:
    """`kind` is the class of the game to be made."""
    fields = SaveLines(unsealed(data))
    with reporting_damage():
        game, game_id = _restore(fields, kind), fields.one("id", "[0-9a-f]{1,64}")
        return Saved(game, game_id, fields.yes("assisted"), fields.yes("solver", optional=True))


def read_summary(data: bytes) -> Summary:
    text = unsealed(data)
    fields = SaveLines(text.partition("\nmove ")[0].partition("\nundone ")[0])
    with reporting_damage():
        seen = int(fields.one("seen", r"\d{1,7}")) if fields["seen"] else None
        return Summary(_size(fields), text.count("\nmove "), _seconds(fields), seen)


def _size(fields: SaveLines) -> Size:
    size = Size(*map(int, fields.one("size", r"\d{1,4} \d{1,4} \d{1,6}").split()))
    check_size(*size)
    return size


def _seconds(fields: SaveLines) -> float:
    return float(fields.one("seconds", r"\d{1,12}\.\d+"))


def _restore(fields: SaveLines, kind: type[Game]) -> Game:
    game = kind(
        *_size(fields),
        int(fields.one("seed", r"\d{1,4300}")),
        win=fields.one("win"),
        first=fields.one("first"),
        no_guess=fields.yes("no-guess"),
        autoflag=fields.yes("autoflag", optional=True),
    )
    grid = grid_of(game)
    layout = unobscure(fields.one("layout"), grid.size) if fields["layout"] else b""
    if layout and layout.count(1) != game.count():
        raise ValueError("its layout has the wrong number of mines")
    if fields.yes("given"):
        set_up(game, _given_board(fields, layout, grid))
    _replay(game, [read_move(text, grid) for text in fields["move"]], layout)
    history = history_of(game)
    history.swept = fields.yes("swept", optional=True)
    history.undone = [read_move(text, grid) for text in reversed(fields["undone"])]
    has_begun = history.clock.is_running()  # perhaps less than a millisecond before it was saved
    history.clock = Clock(_seconds(fields))
    if game.state() is PLAYING and (has_begun or history.clock.seconds()):
        history.clock.start()
    return game


def _given_board(fields: SaveLines, layout: Layout, grid: Grid) -> Board:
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
    history_of(game).saved_layout = layout or bytes(game.rows * game.cols)
    for number, move in enumerate(moves, 1):
        if not play_move(game, move).cells:
            raise ValueError(f"move {number} cannot be played")
    history_of(game).saved_layout = None
    if layout != (flat(game.mine) if game.dealt else b""):
        raise ValueError("its layout does not belong to its moves")
