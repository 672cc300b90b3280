"""Inside the game: laying out its two matrices, looking at them, and a cell as a byte."""

from functools import partial

from ..checks import check_size
from ..console.arguments import CELL, Arguments, one_of
from ..console.cells import Typed, bad_arguments
from ..console.command import Command, Group
from ..console.reply import Reply
from ..console.session import Session
from ..grid import Grid
from ..play.history import Help
from ..screen.boards import marked_figure
from ..screen.figure import Key, Table
from ..terms import FLAG, HIDDEN, MINE, OPEN, PLAYING, Board
from ..view import join_rows
from ..wording.phrases import place

# The signs of `setup`. A typed line arrives in lower case, so its F is an f here.
SETUP_MASKS = {".": HIDDEN, "*": HIDDEN, "o": OPEN, "f": FLAG}
SETUP_MINES = "*f"


def read_setup(typed: Typed, grid: Grid) -> Board:
    try:
        height, width, cells = join_rows(typed.words, "".join(SETUP_MASKS))
        layout = bytes(cell in SETUP_MINES for cell in cells)
        check_size(height, width, layout.count(1))
    except ValueError:
        raise bad_arguments(
            "setup takes rows of equal length, made of * (mine), F (flagged mine), . (hidden) "
            "and o (open), with at least one safe cell. Try setup .*.*. ooooo",
        ) from None
    return Board(height, width, layout, mask=bytes(SETUP_MASKS[cell] for cell in cells))


def setup(session: Session, board: Board) -> Reply:
    session.begin_on(board)
    return Reply(picture=session.board, data=session.game_fields())


def xray(session: Session, switch: str) -> Reply:
    """With "on" the matrices are drawn from now on, and with no switch just this once."""
    if switch == "off":
        session.xray = False
        return Reply(picture=session.board, gave_nothing_away=True)
    if switch == "on":
        session.xray = True
        if session.state() is PLAYING:  # even before the mines are laid, since it will show them
            session.note_help(Help.TELLS)
    return Reply(picture=session.matrices, data=session.matrix_fields() | session.game_fields())


# ---- A cell as one byte

HIDDEN_BIT = 0x80
FLAG_BIT = 0x40
MINE_BIT = 0x20
NUMBER_BIT = 0x10
THE_NUMBER = 0x0F  # the low four bits
BYTE_KEY = "h hidden 0x80, f flag 0x40, m mine 0x20, n holds a number 0x10, 8421 the number."


def pack(mask: int, number: int) -> int:
    """A cell as the classic C game stores it. A blank cell holds no number."""
    byte = 0
    if mask != OPEN:
        byte |= HIDDEN_BIT
    if mask == FLAG:
        byte |= FLAG_BIT
    if number == MINE:
        byte |= MINE_BIT
    elif number > 0:
        byte |= NUMBER_BIT | number
    return byte


def bits(session: Session, cell: int) -> Reply:
    game = session.game
    name = place(game.grid, cell)
    mask = game.mask_at(cell)
    byte = pack(mask, game.numbers()[cell])
    all_but_hidden = 0xFF & ~HIDDEN_BIT
    revealed = byte & all_but_hidden
    flagged = byte | FLAG_BIT

    after_reveal = _meaning(revealed)
    after_flag = _meaning(flagged)
    if mask == OPEN:
        after_reveal = after_flag = "never applied, since the cell is open"
    elif mask == FLAG:
        after_reveal = "never applied, since the cell is flagged"
    rows = [
        ["", "h f m n 8421"],
        _row(f"cell {name}", byte, _meaning(byte)),
        _row("reveal: AND", all_but_hidden, "clears the hidden bit, and keeps the rest"),
        _row("  gives", revealed, after_reveal),
        _row("flag: OR", FLAG_BIT, "sets the flag bit, and keeps the rest"),
        _row("  gives", flagged, after_flag),
    ]
    said = [BYTE_KEY]
    if not game.dealt:
        said.append("The mines are not laid until the first reveal.")
    return Reply(
        text=said,
        picture=partial(marked_figure, game.view(), session.style, Key(name), [cell]),
        tables=[Table(rows)],
        data={"byte": byte, "revealed": revealed, "flagged": flagged},
    )


def byte_in_words(byte: int) -> str:
    binary = f"{byte:08b}"
    return f"0x{byte:02X} is {binary[:4]} {binary[4:]}: {_meaning(byte)}."


def _row(label: str, byte: int, comment: str) -> list[str]:
    binary = f"{byte:08b}"
    spaced = " ".join(binary[:4]) + " " + binary[4:]  # to stand under "h f m n 8421"
    return [label, spaced, f"0x{byte:02X}", comment]


def _meaning(byte: int) -> str:
    if byte & FLAG_BIT:
        cover = "flagged"
    elif byte & HIDDEN_BIT:
        cover = "hidden"
    else:
        cover = "open"
    if byte & MINE_BIT:
        return f"{cover}, a mine"
    if byte & NUMBER_BIT:
        return f"{cover}, the number {byte & THE_NUMBER}"
    return f"{cover}, blank"


COMMANDS = [
    Command(
        name="setup",
        arguments=Arguments("ROW...", read_setup),
        handler=setup,
        group=Group.CLASSROOM,
        summary="lay out a position",
        example="setup .*.*. ooooo",
        details="Starts a position of two rows: * is a mine, F a flagged mine, . a hidden safe "
        "cell and o an open one.",
        helps=Help.SOME,
    ),
    Command(
        name="xray",
        arguments=one_of("on", "off", optional=True),
        handler=xray,
        group=Group.CLASSROOM,
        summary="see both matrices",
        example="xray on",
        details="Draws the mine matrix and the mask matrix beside the board after every move, "
        "until xray off. Alone, it draws them once.",
        helps=Help.TELLS,
    ),
    Command(
        name="bits",
        arguments=CELL,
        handler=bits,
        group=Group.CLASSROOM,
        summary="a cell as one byte",
        example="bits 3 4",
        details="Packs the cell into a byte, and shows the AND of a reveal and the OR of a flag.",
        helps=Help.TELLS,
    ),
]
