"""The commands at the prompt of `mines solve`, with which a player follows their other game."""

import re
from collections.abc import Mapping
from contextlib import suppress

from ..commands import advice, help, odds
from ..commands.leaving import QUIT
from ..commands.loading import impossible
from ..commands.saving import EXPORT
from ..console import arguments
from ..console.arguments import Arguments, Destination, cells_to
from ..console.cells import Typed, bad_arguments, read_blocks
from ..console.command import Command, CommandTable, Group
from ..console.files import OutputFile, read_file, write_files
from ..console.reply import Reply
from ..formats.results import Position
from ..formats.saved_position import write_position
from ..formats.told import EDGE_NAMES, edges_named
from ..grid import ALL_EDGES, Grid
from ..moves import REVEAL, Action, Order
from ..terms import Refusal
from ..view import DIGITS, View
from ..wording.phrases import command_line, counted, place
from ..wording.text import visible, whole_number
from .answer import answer_for_a_person
from .session import SolveSession, examined

ENTRY_SIGNS = DIGITS + ".F"
ROW_AND_COLUMN = re.compile("([a-z]+)([0-9]+)|([0-9]+)([a-z]+)")  # in one word, as in b3

# ---- Arguments


def read_entry(typed: Typed, grid: Grid) -> dict[int, str]:
    """The glyph for each cell that an entry names. An entry has one of these forms:

        3 4 = 2             a cell
        3 4-6 = 2 1 .       a range, with a sign for each cell or one for them all
        3 = ..21F.          a whole row

    `typed.words` are what stood before the "=", and `typed.rest` is what followed it.
    """
    words = [word for word in typed.words if word != "row"]
    in_one_word = ROW_AND_COLUMN.fullmatch(" ".join(words))
    if in_one_word:
        words = [label for label in in_one_word.groups() if label]
    signs = "".join(typed.rest.upper().replace(",", " ").split())
    if len(words) not in (1, 2) or not signs or not set(signs) <= set(ENTRY_SIGNS):
        fix = f"as in {grid.example_cell()} = 2. It may also be . for hidden or F for a flag"
        raise bad_arguments(f"give a cell and its number, 0 to 8, {fix}.")

    is_whole_row = len(words) == 1
    if is_whole_row:  # it is read as a range of all the columns: "3" becomes "3 1-6"
        first = grid.labels.cols[grid.own_cols[0]]
        last = grid.labels.cols[grid.own_cols[-1]]
        words.append(f"{first}-{last}".lower())
    cells = next(read_blocks(Typed("=", words), grid)).cells
    if len(signs) == 1 and not is_whole_row:
        return dict.fromkeys(cells, signs)
    if len(signs) != len(cells):
        given = f"{counted(len(signs), 'number')} for {counted(len(cells), 'cell')}"
        raise bad_arguments(f"that is {given}. Give one for each.")
    return dict(zip(cells, signs, strict=True))


def read_total(typed: Typed, grid: Grid) -> int:
    try:
        return whole_number(" ".join(typed.words))
    except ValueError:
        raise bad_arguments("give the number of mines on the whole board: mines 10") from None


def read_walls(typed: Typed, grid: Grid) -> int:
    """The edges that are walls. With no words, no edge is a wall."""
    if typed.words == ["off"]:
        if typed.name.lower() == "walls":
            return 0  # `walls off` says that no edge is a wall
        return ALL_EDGES  # `part off` says that it is no part, so every edge is a wall
    try:
        return edges_named(" ".join(typed.words))
    except ValueError as error:
        raise bad_arguments(f"{error}.") from None


# ---- Handlers


def change_to(session: SolveSession, pasted: Position) -> Reply:
    """A slip must not spoil a sound position. One that is being mended takes any change."""
    changed = examined(pasted)
    if changed.known is None and session.now.known is not None:
        raise impossible(changed.trouble)
    session.go_to((*session.history, changed))
    return answer_for_a_person(session)


def enter(session: SolveSession, glyphs: Mapping[int, str]) -> Reply:
    pasted = session.now.pasted
    old = pasted.view
    cells = list(old.cells)
    guessed = set(pasted.guessed)
    for cell, glyph in glyphs.items():
        i, j = session.grid.position(cell, origin=0)
        pasted_cell = old.grid.index(i, j)
        cells[pasted_cell] = glyph
        guessed.discard(pasted_cell)
    view = View(old.rows, old.cols, old.mines, "".join(cells))
    return change_to(session, pasted._replace(view=view, guessed=frozenset(guessed)))


def move(session: SolveSession, orders: list[Order]) -> Reply:
    """Only flags can be played here. For any other move, the player is sent to their own game."""
    shown = session.now.view.cells
    glyphs: dict[int, str] = {}
    for order in orders:
        if order.action not in (Action.TOGGLE_FLAG, Action.SET_FLAG):
            fix = f"Open it there, then type its number: {session.grid.name(order.cells[0])} = N."
            return Reply([f"Only your game knows what is in that cell. {fix}"])
        for cell in order.cells:
            if shown[cell] in DIGITS:
                if order.is_range:
                    continue  # a range passes over its open cells
                return Reply([f"{place(session.grid, cell)} is open, so it takes no flag."])
            current = glyphs.get(cell, shown[cell])  # this same line may have changed it already
            if order.action is Action.TOGGLE_FLAG and current == "F":
                glyphs[cell] = "."
            else:
                glyphs[cell] = "F"
    return enter(session, glyphs)


def set_total(session: SolveSession, mines: int) -> Reply:
    return change_to(session, session.now.pasted.with_total(mines))


def set_walls(session: SolveSession, walls: int) -> Reply:
    return change_to(session, session.now.pasted._replace(open_edges=ALL_EDGES - walls))


def set_whole(session: SolveSession, _: None) -> Reply:
    return set_walls(session, ALL_EDGES)


def undo(session: SolveSession, lines: int | None) -> Reply:
    if len(session.history) == 1:
        return Reply(["There is nothing to undo."])
    kept = max(1, len(session.history) - (lines or 1))
    session.go_to(session.history[:kept])
    return answer_for_a_person(session)


def show(session: SolveSession, cell: int | None) -> Reply:
    if cell is not None:
        session.focus = cell
    return Reply(picture=session.board)


def save(session: SolveSession, target: Destination) -> Reply:
    if session.now.pasted.guessed:  # the file would pass our guess off as the position
        raise bad_arguments(f"{session.now.trouble}. Mend that before you save.")
    file = OutputFile(target.name, target.force)
    if _holds_this_game(target.name, session):
        file.force = True
    data = write_position(session.now.pasted)
    write_files({file: data})
    session.own_contents = (*session.own_contents, data)
    again = command_line(["mines", "solve", target.name])
    return Reply([f"Saved the position. To go on with it later: {visible(again)}"])


def _holds_this_game(name: str, session: SolveSession) -> bool:
    with suppress(Refusal):
        return read_file(name) in session.own_contents
    return False


SOLVE_COMMANDS = CommandTable(
    [
        Command(
            name="=",
            arguments=Arguments("ROW COL N", read_entry),
            handler=enter,
            group=Group.BASICS,
            summary="enter a number",
            example="3 4 = 2",
            details="Says that row 3, column 4 showed a 2 when you opened it in your game. A range "
            "takes a number for each cell, or one for all: 3 4-6 = 2 1 1, or 1-2 1-5 = 0. A dot "
            "hides a cell again, and a row alone takes all of its cells: 3 = ..21F.",
        ),
        Command(
            name="flag",
            other_names=["f"],
            arguments=cells_to(Action.TOGGLE_FLAG),
            handler=move,
            group=Group.BASICS,
            summary="flag on or off",
            example="f 3 4",
            details="Flags row 3, column 4, or takes its flag off. No advice rests on your flags.",
        ),
        Command(
            name="reveal",
            other_names=["r"],
            arguments=cells_to(REVEAL),
            handler=move,
            group=Group.MOVES,
            summary="do it in your game",
            example="r 3 4",
            details="Nothing can be opened here. Open the cell in your game, then enter "
            "its number.",
        ),
        Command(
            name="mines",
            arguments=Arguments("N", read_total),
            handler=set_total,
            group=Group.BASICS,
            summary="give the total",
            example="mines 10",
            details="Says that this is a whole board with 10 mines, flagged or not. The chance "
            "of a mine in a cell can be given only then. After part, type whole as well.",
        ),
        Command(
            name="whole",
            arguments=arguments.NOTHING,
            handler=set_whole,
            group=Group.BASICS,
            summary="the board ends here",
            example="whole",
            details="Says that this is the whole board, so that every edge is a wall.",
        ),
        Command(
            name="part",
            other_names=["walls"],
            arguments=Arguments("[WALLS|off]", read_walls, [*EDGE_NAMES, "off"]),
            handler=set_walls,
            group=Group.BASICS,
            summary="the board goes on",
            example="part top left",
            details="Says that this is only part of a board, which has walls at the top and on "
            "the left. Alone, it says that no edge is a wall, and part off that they all are.",
        ),
        Command(
            name="save",
            arguments=arguments.DESTINATION,
            handler=save,
            group=Group.FILES,
            summary="write the position",
            example="save my position",
            details="Writes it to a file, which mines solve FILE reads back. Only a file that this "
            "run has read or written is replaced, unless you type save --force FILE.",
        ),
        Command(
            name="undo",
            other_names=["u"],
            arguments=arguments.COUNT,
            handler=undo,
            group=Group.BASICS,
            summary="take entries back",
            example="undo 2",
            details="Takes back what the last two lines entered. Alone, it takes back one line.",
        ),
        Command(
            name="show",
            arguments=arguments.OPTIONAL_CELL,
            handler=show,
            group=Group.MOVES,
            summary="draw the board",
            example="show 3 4",
            details="Draws the board again. On one too large for the screen, shows the part "
            "round 3 4.",
        ),
        *advice.COMMANDS,
        *odds.COMMANDS,
        EXPORT,
        *help.COMMANDS,
        QUIT._replace(details="Leaves."),
    ],
    typical="{} = 2",
)
