"""From a typed line to a command and its checked arguments."""

import re
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from typing import Any, NamedTuple

from engine.batch import Order, Shortcut
from engine.console.arguments import Typed, bad_arguments, places_by_label, read_orders
from engine.console.command import Command, CommandTable, not_allowed
from engine.console.lines import too_long
from engine.grid import Grid
from engine.moves import Action
from engine.terms import LEVELS, MAX_SIDE, Refusal
from engine.text import brief, closest, narrow, quote

NAME_FIRST = re.compile(r"[A-Za-z]+|\?")
CELL_FIRST = re.compile(r"([-0-9(\[][-0-9\s,()\[\]]*)([A-Za-z]+|[#@?=]|)(.*)", re.DOTALL)
SEPARATORS = str.maketrans(",()[]\u3002", " " * 6)  # the last is the Chinese full stop
# A ";" ends a move, unless it is in a comment. In "3 4 #; 3 5 #" each "#" is a flag.
MOVE_AND_SEMICOLON = re.compile(r"([^#;]*|[-0-9\s,()]+#\s*);\s*")
NAME_OR_NOT = re.compile(r"[a-z]+|\?|[^a-z?]+")
# cmd passes on the quotes of echo "r 3 4", and language models like to write [reveal 3 4].
WRAPPED = re.compile(r'"([^"]*)"\s*|\s*\[([^][]*)\]\s*')
AS_IN_CHESS = re.compile(r"([a-z]+\s+)?[a-z][0-9]+\s*", re.IGNORECASE)
INDEX_OF = {str(index + 1): index for index in range(MAX_SIDE)}
# What the C game puts after a cell, with the command that each is nearest to.
SIGNS = {"#": ("flag", Action.SET_FLAG), "@": ("mark", Action.CLEAR_MARK)}
# Not commands, but what people try first.
OTHER_WORDS = {
    **dict.fromkeys(["o", "open", "dig", "click"], "r"),
    **dict.fromkeys(["unflag", "mine"], "f"),
    **{level: f"new {level}" for level in LEVELS},
    "solve": "auto",
    "rules": "help",
    **dict.fromkeys(["reset", "replay", "retry", "again"], "restart"),
}
# Nor are these, which are typed after `mines` in the shell.
TOOLS = {
    **dict.fromkeys(["lesson", "lessons", "tutorial", "learn"], "lesson"),
    **{name: name for name in ("practice", "daily")},
}
UNDECODABLE = re.compile("[\0\ufffd\udc80-\udcff]")

Request = tuple[Command, Any]


class Clause(NamedTuple):
    """A command as it stands on a line, with its arguments still unread."""

    command: Command
    typed: Typed
    action: Action | Shortcut | None  # for a move


def parse(line: str, grid: Grid, table: CommandTable, for_person: bool = False) -> Request | None:
    """The line's command and arguments, or None for an empty line or a comment."""
    # Nearly every line of a script is spelled like "r 3 4", and three look-ups will read that.
    name, _, cell = line.partition(" ")
    row, _, col = cell.partition(" ")
    i, j = INDEX_OF.get(row, MAX_SIDE), INDEX_OF.get(col, MAX_SIDE)
    command = table.at_hand.get(name)
    is_plain = type(grid) is Grid and not table.is_fair
    if is_plain and i < grid.rows and j < grid.cols and command and command.arguments.action:
        return command, [Order(command.arguments.action, [i * grid.cols + j])]
    return LineReader(grid, table, for_person).read(line)


class LineReader:
    def __init__(self, grid: Grid, table: CommandTable, for_person: bool = False) -> None:
        self.grid, self.table, self.for_person = grid, table, for_person
        self.suggests = True  # false while it tries a suggestion out, or one could lead to another

    def read(self, line: str) -> Request | None:
        if too_long(line):
            fix = "Split it into shorter ones."
            raise Refusal("line_too_long", f"the line is over 64 KiB long. {fix}")
        if wrapped := WRAPPED.fullmatch(line):
            line = "".join(wrapped.groups(""))
        text = narrow(line).lstrip()
        if not text or text[0] == "#":
            return None
        try:
            return self._request(text, line[-len(text) :])
        except Refusal as refusal:
            # Whatever else is wrong with such a line, its encoding is the cause.
            if garbled := UNDECODABLE.search(text.partition("#")[0]):
                cause = f"the line holds {quote(garbled[0])}, which is not text"
                raise Refusal("bad_text", f"{cause}. Save it as UTF-8.") from None
            if self._mistakes_a_cell(text, refusal):
                fix = self.table.typical.format(self.grid.example_cell())
                message = f"rows and columns are both numbers, and the row comes first. Try {fix}"
                raise Refusal(refusal.code, message) from None
            raise

    def _mistakes_a_cell(self, text: str, refusal: Refusal) -> bool:
        """As in `h10`. But `r34` has only lost a space, and has been told so."""
        is_numbered = all(labels[0].isdigit() for labels in self.grid.labels)
        is_unexplained = refusal.code != "not_allowed" and "Did you mean" not in str(refusal)
        return is_numbered and is_unexplained and bool(AS_IN_CHESS.fullmatch(text))

    def _request(self, text: str, untouched: str) -> Request:
        head, *tail = _between_semicolons(text)
        if not self._part(head, untouched).action:  # so a ";" may be part of a file's name
            command, typed, _ = self._allowed(self._part(text, untouched))
            return command, command.arguments.read(typed, self.grid)
        parts = [move for piece in (head, *tail) for move in self._moves(self._part(piece, piece))]
        moves = [(part.action, part.typed) for part in map(self._allowed, parts) if part.action]
        return parts[0].command, read_orders(moves, self.grid)

    def _allowed(self, clause: Clause) -> Clause:
        command, typed, _ = clause
        if self.table.is_fair and not (command.fair and command.fair(typed.words)):
            raise not_allowed(brief(" ".join([command.name, *typed.words]), 40))
        return clause

    def _moves(self, part: Clause) -> Iterator[Clause]:
        """The move, and each further one that starts among its words, as in `f 4 2 c 4 3`."""
        if not self._allowed(part).action:
            raise bad_arguments(f"only moves can share a line. Give {part.typed.name} its own.")
        words: list[str] = []
        for word in part.typed.words:
            pieces = NAME_OR_NOT.findall(word)  # in "2c4", a move's name stands between two cells
            if not all(self._move(piece) for piece in pieces if NAME_FIRST.match(piece)):
                pieces = [word]  # a slip such as "1o", which is quoted whole
            for piece in pieces:
                if words and (command := self._move(piece)):
                    yield part._replace(typed=Typed(part.typed.name, words))
                    part, words = Clause(command, Typed(piece, []), command.arguments.action), []
                else:
                    words.append(piece)
        yield part._replace(typed=Typed(part.typed.name, words))

    def _move(self, name: str) -> Command | None:
        command = self.table.at_hand.get(name)
        is_label = any(name in labels for labels in places_by_label(self.grid))
        return command if command and command.arguments.action and not is_label else None

    def _part(self, text: str, untouched: str) -> Clause:
        cells, sign, signs = text.partition("#")[0].partition("=")
        entry = self.table.at_hand.get(sign)  # `3 4 = 2`, where a label may look like a command
        first = self.table.get("".join(text.lower().split()[:1])) if entry else None
        if entry and not (first and (first.arguments.names_file or first.name == "help")):
            return Clause(entry, Typed(sign, _words(cells), signs), None)
        if match := NAME_FIRST.match(text):
            return self._name_first(match[0].lower(), text, untouched)
        if match := CELL_FIRST.fullmatch(text):
            words, name = _words(match[1]), match[2].lower()
            if len(words) > 1 or not name or name in SIGNS or self.table.get(name):  # not "0x7F"
                return self._cell_first(words, name, match[3].strip())
        raise self._unknown("".join(text.split()[:1]) or ";", "")

    def _name_first(self, name: str, text: str, untouched: str) -> Clause:
        end = len(name)
        words = _words(text[end:])
        if name == "?" and not words:
            name = "help"
        command = self.table.get(name)
        if command is None:
            raise self._unknown(name, " ".join(words))
        if command.arguments.names_file and text[end : end + 1].strip():
            raise self._unknown(text.split()[0], "")  # "save1" or "save.txt" names no file
        return Clause(command, Typed(name, words, untouched[end:]), command.arguments.action)

    def _cell_first(self, words: list[str], name: str, rest: str) -> Clause:
        """`3 4`, `3 4 f`, and the C game's `3 4 0`, `3 4 #` and `3 4 @`."""
        if len(words) % 2 and words[-1] == "0" and len(words) > 1 and name in ("", "#"):
            words, name, rest = words[:-1], "r", name + rest
        cells = brief(" ".join(words))
        if name == "#" and rest and not rest.startswith("#"):
            raise Refusal(
                "ambiguous",
                f"after a bare cell, # could be a flag or a comment. "
                f"Write f {cells} # text to flag it, or r {cells} # text to reveal it.",
            )
        full_name, action = SIGNS.get(name, (name or "reveal", None))
        command = self.table.get(full_name)
        if command is None or not command.arguments.names_cells:
            fix = self._suggestion([self.table.typical.format(cells)])
            raise Refusal("unknown_command", f"{quote(name or cells)} is not a move. {fix}")
        typed = Typed(name if name == full_name else full_name[0], words + _words(rest))
        if not name and self.for_person and not self.table.is_fair:
            return Clause(command, typed, Shortcut.REVEAL_OR_SWEEP)
        return Clause(command, typed, action or command.arguments.action)

    def _unknown(self, name: str, rest: str) -> Refusal:
        known = self.table.by_name
        guesses = [OTHER_WORDS.get(name), closest(name, known)]
        if len(name) == 2 and rest[:1].isdigit():  # a slip such as "rr 3 4"
            guesses.insert(0, name[0])
        lines = [f"{guess} {rest}".strip() for guess in guesses if guess]
        too_soon = "new" * self.table.is_fair  # whether it is allowed depends on the game
        lines = [line for line in lines if line.split()[0] in known.keys() - {too_soon}]
        if lines and lines[-1].startswith("help ") and rest.split()[0] not in known:
            lines[-1] = "help"
        if name in TOOLS:
            fix = f"Type quit, and then run mines {TOOLS[name]}."
        else:
            fix = self._suggestion(lines)
        return Refusal("unknown_command", f"{quote(name)} is not a command. {fix}")

    def _suggestion(self, lines: list[str]) -> str:
        """The first of these lines that would be accepted, and in any case the way to `help`."""
        trial = copy(self)
        trial.suggests = False
        for line in lines if self.suggests else ():
            with suppress(Refusal):
                if line == brief(line, 40) and trial.read(line):
                    return f"Did you mean {line}? Or type help."
        return f"Try {self.table.typical.format(self.grid.example_cell())}, or help."


def _between_semicolons(text: str) -> list[str]:
    pieces, at = [], 0
    while match := MOVE_AND_SEMICOLON.match(text, at):
        pieces.append(match[1])
        at = match.end()
    return [piece for piece in [*pieces, text[at:]] if piece and piece[0] != "#"] or [text]


def _words(text: str) -> list[str]:
    return text.partition("#")[0].lower().translate(SEPARATORS).split()
