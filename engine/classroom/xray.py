"""Inside the game: laying out its two matrices, looking at them, and a cell as a byte."""

from engine.commands.games import start_board
from engine.console.arguments import CELL, Arguments, Typed, bad_arguments, one_of
from engine.console.command import Command, Group, Help
from engine.console.reply import Reply
from engine.console.session import Session
from engine.grid import Grid
from engine.screen.boards import marked_figure
from engine.screen.figure import Key, Table
from engine.terms import FLAG, HIDDEN, MINE, OPEN, Board, check_size
from engine.view import join_rows
from engine.whole_board import flat, grid_of, numbers_of
from engine.wording.phrases import place

SETUP_MASKS = {".": HIDDEN, "*": HIDDEN, "o": OPEN, "f": FLAG}
HIDDEN_BIT, FLAG_BIT, MINE_BIT, NUMBER_BIT = 0x80, 0x40, 0x20, 0x10
BYTE_KEY = "h hidden 0x80, f flag 0x40, m mine 0x20, n holds a number 0x10, 8421 the number."


def read_setup(typed: Typed, grid: Grid) -> Board:
    try:
        height, width, cells = join_rows(typed.words, "".join(SETUP_MASKS))
        layout = bytes(cell in "*f" for cell in cells)
        check_size(height, width, layout.count(1))
    except ValueError:
        raise bad_arguments(
            "setup takes rows of equal length, made of * (mine), F (flagged mine), . (hidden) "
            "and o (open), with at least one safe cell. Try setup .*.*. ooooo",
        ) from None
    return Board(height, width, layout, bytes(SETUP_MASKS[cell] for cell in cells))


def setup(session: Session, board: Board) -> Reply:
    start_board(session, board)
    return Reply(session.board, data=session.game_fields())


def xray(session: Session, switch: str) -> Reply:
    if switch:
        session.xray = switch == "on"
    if switch == "off":
        return Reply(session.board, idle=True)
    return Reply(session.matrices, data={**session.matrix_fields(), **session.game_fields()})


def pack(mask: int, number: int) -> int:
    """A cell as the classic C game stores it. A blank cell holds no number."""
    byte = HIDDEN_BIT * (mask != OPEN) | FLAG_BIT * (mask == FLAG)
    if number == MINE:
        return byte | MINE_BIT
    return byte | NUMBER_BIT | number if number else byte


def bits(session: Session, cell: int) -> Reply:
    game = session.game
    mask, number, name = flat(game.mask)[cell], numbers_of(game)[cell], place(grid_of(game), cell)
    byte, keep = pack(mask, number), 0xFF & ~HIDDEN_BIT
    revealed, flagged = byte & keep, byte | FLAG_BIT
    table = [
        ("", "h f m n 8421"),
        (f"cell {name}", *_spell(byte), _meaning(byte)),
        ("reveal: AND", *_spell(keep), "clears the hidden bit, and keeps the rest"),
        ("  gives", *_spell(revealed), _unless(mask, (OPEN, FLAG)) or _meaning(revealed)),
        ("flag: OR", *_spell(FLAG_BIT), "sets the flag bit, and keeps the rest"),
        ("  gives", *_spell(flagged), _unless(mask, (OPEN,)) or _meaning(flagged)),
    ]
    return Reply(
        lambda: marked_figure(game.view(), session.style, Key(name), [cell]),
        Table(table),
        BYTE_KEY,
        None if game.dealt else "The mines are not laid until the first reveal.",
        data={"byte": byte, "revealed": revealed, "flagged": flagged},
    )


def byte_in_words(byte: int) -> str:
    return f"0x{byte:02X} is {byte >> 4:04b} {byte & 0x0F:04b}: {_meaning(byte)}."


def _spell(byte: int) -> tuple[str, str]:
    binary = f"{byte:08b}"
    return " ".join([*binary[:4], binary[4:]]), f"0x{byte:02X}"


def _meaning(byte: int) -> str:
    cover = "flagged" if byte & FLAG_BIT else "hidden" if byte & HIDDEN_BIT else "open"
    if byte & MINE_BIT:
        return f"{cover}, a mine"
    return f"{cover}, the number {byte & 0x0F}" if byte & NUMBER_BIT else f"{cover}, blank"


def _unless(mask: int, blocking: tuple[int, ...]) -> str:
    state = "open" if mask == OPEN else "flagged"
    return f"never applied, since the cell is {state}" if mask in blocking else ""


COMMANDS = [
    Command("setup", Arguments("ROW...", read_setup), setup, Group.CLASSROOM,
            "lay out a position", "setup .*.*. ooooo",
            "Starts a position of two rows: * is a mine, F a flagged mine, . a hidden safe cell "
            "and o an open one.", Help.SOME),
    Command("xray", one_of("on", "off", optional=True), xray, Group.CLASSROOM,
            "see both matrices", "xray on",
            "Draws the mine matrix and the mask matrix beside the board after every move, until "
            "xray off. Alone, it draws them once.", Help.TELLS),
    Command("bits", CELL, bits, Group.CLASSROOM,
            "a cell as one byte", "bits 3 4",
            "Packs the cell into a byte, and shows the AND of a reveal and the OR of a flag.",
            Help.TELLS),
]  # fmt: skip
