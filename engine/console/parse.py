"""From a typed line to a command and its checked arguments. Every line comes this way.

The line is cut into tokens, in tokens.py, and these are read by the following grammar. A bar means
"or", [ ] is optional, and { } may be repeated.

    line    = [ command | entry | clause { [";"] clause } ] [ "#" comment ]

    command = NAME { WORD }             hint          new hard --seed 5      save my game
    entry   = cells "=" SIGNS           3 4 = 2       (only in `mines solve`)
    clause  = MOVE cells                r 3 4         f 3 4 3 5              s 4 6-12
            | cells [ verb [ cells ] ]  3 4           3 4 f                  3 4 #
    verb    = NAME | "0" | "#" | "@"    the last three as in the C game
    cells   = { ROW COL }               either may be a range: see cells.py

A MOVE is the name of a move, such as r or flag. Only moves can share a line. "The C game" is a
Minesweeper written in C, in which a move is a cell and then a sign: 0 reveals, # flags, @ unmarks.
"""

from collections import deque
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..moves import Action, Shortcut
from ..terms import Refusal
from ..wording.text import brief, narrow, quote
from .arguments import read_orders
from .cells import Typed, are_cells, axes, bad_arguments
from .command import Command, not_allowed
from .session import BaseSession
from .tokens import NAME, is_too_long, tokens_of, unwrapped, words_of

# What the C game puts after a cell: the command that each is nearest to, and what it does.
C_SIGNS = {"#": ("flag", Action.SET_FLAG), "@": ("mark", Action.CLEAR_MARK)}
ENDS_OF_CLAUSE = (";", "#")

Tokens = deque[str]  # those that are still to be read


class Request(NamedTuple):
    command: Command
    arguments: Any  # for moves, a list of orders
    remark: str = ""  # how the line was read, where that may be a surprise


class Clause(NamedTuple):
    """A command as it stands on a line, with its cells still unread."""

    command: Command
    typed: Typed
    action: Action | Shortcut | None  # None unless it is a move
    remark: str = ""


class NotACommand(Refusal):
    """suggestions.py adds what the player may have meant."""

    def __init__(self, message: str, name: str, words: Sequence[str]) -> None:
        super().__init__("unknown_command", message)
        self.name = name
        self.words = words


def parse(line: str, session: BaseSession) -> Request | None:
    """The line's command and arguments, or None for an empty line or a comment."""
    if is_too_long(line):
        raise Refusal("line_too_long", "the line is over 64 KiB long. Split it into shorter ones.")
    line = unwrapped(line)
    text = narrow(line).lstrip()
    if not text or text.startswith("#"):
        return None
    name = _leading_name(text)
    command = session.commands.get(name)
    is_move = command is not None and command.is_move
    if "=" in text and _is_entry(text, session):  # 3 4 = 2
        return _entry(text, session)
    if name == "?" and not words_of(text[1:]):  # with a cell after it, ? would be a move
        return Request(session.commands.by_name["help"], arguments="")  # with no topic
    if name and not is_move:  # save My Game, or a name that is no command
        # `narrow` could change a file's name, so take the same characters from the line itself.
        # It swaps one character for one, so `text` is shorter only by the indent.
        indent = len(line) - len(text)
        as_typed = line[indent:]
        return _command(name, as_typed, session)
    tokens = deque(tokens_of(text, session.commands.by_name))  # r 3 4, or 3 4 f
    return _request_of_clauses(_clauses(tokens, session), session)


def _leading_name(text: str) -> str:
    match = NAME.match(text)
    return match[0].lower() if match else ""


def _command(name: str, text: str, session: BaseSession) -> Request:
    """A command that is no move has the rest of the line to itself. `text` is as it was typed."""
    rest = text[len(name) :]
    typed = Typed(name, words_of(narrow(rest)), rest)
    command = session.commands.get(name)
    if command is None:
        raise _not_a_command(name, typed.words)
    touches_name = rest != "" and not rest[0].isspace()
    if command.arguments.names_file and touches_name:  # "save1" or "save.txt" names no file
        raise _not_a_command(text.split()[0], [])
    return _request(command, typed, session)


def _is_entry(text: str, session: BaseSession) -> bool:
    """Whether the line says what some cells show, as `3 4 = 2` does in `mines solve`."""
    if session.commands.get("=") is None:
        return False
    before_comment = text.partition("#")[0]
    if "=" not in before_comment:
        return False
    command = session.commands.get(text.split()[0].lower())
    if command is None:
        return True
    # In "f 3 = 2" the first word is a row's label, which only looks like a command. But in
    # "export a=b.svg" and "help =", the sign belongs to the command.
    may_take_the_sign = command.arguments.names_file or command.name == "help"
    return not may_take_the_sign


def _entry(text: str, session: BaseSession) -> Request:
    cells, _, signs = text.partition("#")[0].partition("=")
    return _request(session.commands.by_name["="], Typed("=", words_of(cells), signs), session)


def _request(command: Command, typed: Typed, session: BaseSession) -> Request:
    _check_allowed(command, typed, session)
    return Request(command, command.arguments.read(typed, session.grid))


def _check_allowed(command: Command, typed: Typed, session: BaseSession) -> None:
    if session.fair and not command.fair:
        raise not_allowed(brief(" ".join([command.name, *typed.words]), 40))
    if session.is_puzzle() and not command.in_puzzle:
        fix = "Only proven moves are played here. Stuck? Type nudge or hint."
        raise Refusal("not_allowed", f"a puzzle has no {command.name}. {fix}")


def _not_a_command(name: str, words: Sequence[str]) -> NotACommand:
    return NotACommand(f"{quote(name)} is not a command.", name, words)


# ---- Clauses


def _clauses(tokens: Tokens, session: BaseSession) -> list[Clause]:
    """All of them are read before any is played, so a slip in the last spoils nothing."""
    if not tokens:  # the line held only commas or brackets
        raise _not_a_command(",", [])
    first_token = tokens[0]
    clauses = []
    while tokens and tokens[0] != "#":
        if tokens[0] == ";":
            tokens.popleft()
        elif _is_name(tokens[0]):
            clauses.append(_name_first(tokens, session))
        else:
            clauses.append(_cells_first(tokens, session))
    if not clauses:
        raise _not_a_command(first_token, [])
    return clauses


def _request_of_clauses(clauses: Sequence[Clause], session: BaseSession) -> Request:
    """Check that the clauses are allowed, and read their cells."""
    first = clauses[0]
    if len(clauses) == 1 and first.action is None and first.command.arguments.names_cells:
        return _request(first.command, first.typed, session)  # such as "3 4 peek"
    moves = []
    remark = ""
    for clause in clauses:
        _check_allowed(clause.command, clause.typed, session)
        if clause.action is None:
            raise bad_arguments(f"only moves can share a line. Give {clause.typed.name} its own.")
        moves.append((clause.action, clause.typed))
        remark = remark or clause.remark
    return Request(first.command, read_orders(moves, session.grid), remark)


def _name_first(tokens: Tokens, session: BaseSession) -> Clause:
    """`r 3 4`"""
    name = tokens.popleft()
    words = _take_words(tokens, session, cells_came_first=False)
    command = session.commands.get(name)
    if command is None:
        raise _not_a_command(name, words)
    return Clause(command, Typed(name, words), command.arguments.action)


def _cells_first(tokens: Tokens, session: BaseSession) -> Clause:
    """`3 4`, `3 4 f`, and the C game's `3 4 0`, `3 4 #` and `3 4 @`."""
    words = []
    while tokens and _is_number_or_range(tokens[0]):
        words.append(tokens.popleft())
    if not words:
        raise _not_a_command(tokens[0], [])
    if _ends_in_reveal_sign(words, tokens):
        words.pop()
        _check_no_lost_digit(words, session)
        verb = "r"  # the sign 0 counts as a typed r
    else:
        verb = _take_verb(tokens, words)

    # The verb is a name such as "f", a sign such as "#", or "" if the cells stand alone.
    command_name, special_action = _meaning_of(verb, session)
    command = session.commands.get(command_name)
    if command is None or not command.arguments.names_cells:
        raise NotACommand(f"{quote(verb or ' '.join(words))} is not a move.", verb, words)
    action = special_action or command.arguments.action

    later_words = _take_words(tokens, session, cells_came_first=True)
    remark = ""
    if verb and later_words:  # as in "5 5 f 4 2", which does not open 5 5
        before = brief(" ".join(words))
        after = brief(" ".join(later_words))
        remark = f"{verb} applies to {before} as well as {after}. A ; keeps two moves apart."

    if _is_name(verb):
        shown_name = verb
    else:  # the player typed a sign or nothing, so messages use the move's letter: r, f or m
        shown_name = command_name[0]
    return Clause(command, Typed(shown_name, words + later_words), action, remark)


def _meaning_of(verb: str, session: BaseSession) -> tuple[str, Action | Shortcut | None]:
    """The name of the command that a verb stands for, and its action if not the usual one."""
    if verb in C_SIGNS:
        return C_SIGNS[verb]
    if verb:
        return verb, None
    # There is no verb. For a person, a bare cell that is open already is swept.
    if session.interactive and not session.fair:
        return "reveal", Shortcut.REVEAL_OR_SWEEP
    return "reveal", None


def _ends_in_reveal_sign(words: Sequence[str], tokens: Tokens) -> bool:
    """Whether the clause ends in a 0 that is left over after its cells, as in `3 4 0`."""
    has_spare_zero = len(words) > 1 and len(words) % 2 == 1 and words[-1] == "0"
    clause_ends_here = not tokens or tokens[0] in ENDS_OF_CLAUSE
    return has_spare_zero and clause_ends_here


def _take_verb(tokens: Tokens, words: Sequence[str]) -> str:
    """What follows these cells and says what to do with them. Empty if nothing does."""
    if not tokens:
        return ""
    following = tokens[0]
    if following == "#" and len(tokens) > 1 and tokens[1] not in ENDS_OF_CLAUSE:
        cells = brief(" ".join(words))
        raise Refusal(
            "ambiguous",
            "after a bare cell, # could be a flag or a comment. "
            f"Write f {cells} # text to flag it, or r {cells} # text to reveal it.",
        )
    # "=" is taken too, so that a game refuses "3 4 = 2" as no move, and not as a bad cell.
    if _is_name(following) or following in C_SIGNS or following == "=":
        return tokens.popleft()
    return ""


def _check_no_lost_digit(words: list[str], session: BaseSession) -> None:
    """A person's "5 2 0" is more often "5 20" with a stray space than the C game's reveal."""
    if not session.interactive or session.style.classic:
        return
    row, col = words[-2:]
    if are_cells([row, col], session.grid) and are_cells([row, f"{col}0"], session.grid):
        readings = f"Type r {row} {col}0 or r {row} {col}."
        raise Refusal("ambiguous", f"{row} {col} 0 could be column {col}0 or {col}. {readings}")


def _take_words(tokens: Tokens, session: BaseSession, cells_came_first: bool) -> list[str]:
    """The words up to the end of the clause. After any cell, another move's name ends it too."""
    words: list[str] = []
    while tokens and tokens[0] not in ENDS_OF_CLAUSE:
        is_after_a_cell = cells_came_first or len(words) > 0
        if is_after_a_cell and _starts_a_move(tokens[0], session):
            break
        words.append(tokens.popleft())
    return words


def _starts_a_move(token: str, session: BaseSession) -> bool:
    command = session.commands.get(token)
    if command is None or not command.is_move:
        return False
    is_label = any(token in axis.places for axis in axes(session.grid))
    return not is_label


def _is_name(token: str) -> bool:
    return token == "?" or (token.isalpha() and token.isascii())


def _is_number_or_range(token: str) -> bool:
    return token.strip("-0123456789") == ""
