"""What a player may have meant by a line that could not be read.

A line is only ever suggested once the parser has accepted it.
"""

import re
from collections.abc import Sequence

from ..terms import LEVELS, Refusal
from ..wording.text import closest, likeness, narrow, quote
from .cells import has_letters
from .command import CommandTable
from .parse import NotACommand, parse
from .session import BaseSession
from .tokens import unwrapped

# Not commands, but what people try first.
OTHER_WORDS = {
    "o": "r",
    "open": "r",
    "dig": "r",
    "click": "r",
    "unflag": "f",
    "mine": "f",
    "bomb": "f",
    "solve": "auto",
    "tutorial": "lesson",
    "learn": "lesson",
    "rules": "help",
    "reset": "restart",
    "replay": "restart",
    "retry": "restart",
    "again": "restart",
}
RISKY_COMMANDS = ("reveal", "chord", "sweep", "auto")  # they open cells
CLEAR_LIKENESS = 0.8  # out of 1. Against "reveal", "revael" reaches it and "remove" does not
LONGEST_SUGGESTION = 40  # characters
UNDECODABLE = re.compile("[\0\ufffd\udc80-\udcff]")
AS_IN_CHESS = re.compile(r"([a-z]+\s+)?[a-z][0-9]+", re.IGNORECASE)  # h10, or r b5


def with_suggestion(refusal: Refusal, line: str, session: BaseSession) -> Refusal:
    """The parser's refusal of this line, or a more helpful one."""
    if refusal.code == "line_too_long":
        return refusal
    text = narrow(unwrapped(line)).strip()
    garbled = UNDECODABLE.search(text.partition("#")[0])
    if garbled:  # whatever else is wrong with such a line, its encoding is the cause
        cause = f"the line holds {quote(garbled[0])}, which is not text"
        return Refusal("bad_text", f"{cause}. Save it as UTF-8.")
    typical = session.commands.typical.format(session.grid.example_cell())
    if refusal.code != "not_allowed" and _names_a_cell_as_in_chess(text, session):
        cause = "rows and columns are both numbers, and the row comes first"
        return Refusal(refusal.code, f"{cause}. Try {typical}")
    if not isinstance(refusal, NotACommand):
        return refusal
    for guess in _guesses(refusal.name, refusal.words, session.commands):
        if _is_accepted(guess, session):
            return Refusal(refusal.code, f"{refusal} Did you mean {guess}? Or type help.")
    return Refusal(refusal.code, f"{refusal} Try {typical}, or help.")


def _names_a_cell_as_in_chess(text: str, session: BaseSession) -> bool:
    if has_letters(session.grid) or not AS_IN_CHESS.fullmatch(text):
        return False
    has_lost_a_space = _is_accepted(f"{text[:-1]} {text[-1]}", session)  # as in r34
    return not has_lost_a_space


def _guesses(name: str, words: Sequence[str], commands: CommandTable) -> list[str]:
    """Lines that this unknown name and its words may stand for, the likeliest first."""
    rest = " ".join(words)
    if not name:  # bare cells, at a prompt where those are no move
        return [commands.typical.format(rest)]
    guesses = []
    for meant in _names_meant(name, rest, commands):
        if meant == "help" and rest not in commands.by_name:  # as in "how do I play"
            guesses.append("help")
        else:
            guesses.append(f"{meant} {rest}".strip())
    return guesses


def _names_meant(name: str, rest: str, commands: CommandTable) -> list[str]:
    """What could stand in place of this unknown name: first by its meaning, then by spelling."""
    meant = []
    if name in OTHER_WORDS:
        meant.append(OTHER_WORDS[name])
    if name in LEVELS:
        meant.append(f"new {name}")
    if len(name) == 2 and rest[:1].isdigit():  # such as "ff 3 4"
        first_letter = name[0]
        if _is_safe_to_suggest(first_letter, name, commands):
            meant.append(first_letter)
    nearest = closest(name, commands.by_name)
    if nearest and _is_safe_to_suggest(nearest, name, commands):
        meant.append(nearest)
    return meant


def _is_safe_to_suggest(guess: str, typed: str, commands: CommandTable) -> bool:
    """A command that opens cells can lose the game, so the word must clearly have meant it."""
    command = commands.get(guess)
    if command is None or command.name not in RISKY_COMMANDS:
        return True
    if len(guess) == 1:
        return typed == guess + guess  # the key was pressed twice
    return likeness(typed, guess) >= CLEAR_LIKENESS


def _is_accepted(line: str, session: BaseSession) -> bool:
    if len(line) > LONGEST_SUGGESTION or not line.isprintable():
        return False
    try:
        request = parse(line, session)
    except Refusal:
        return False
    if request is None:
        return False
    # Under --fair the parser accepts `new`, but its handler may still refuse it.
    return not (session.fair and request.command.name == "new")
