"""Naming a slip: finding the wrong method in slips.txt that answers as the student's code did.

A wrong name is worse than none. So a slip is named only if it explains every answer that the method
has given, right or wrong, and no other slip does.
"""

import ast
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..terms import FLAG, HIDDEN, LOST, OPEN, PLAYING, WON
from .calls import METHODS, QUESTIONS, Case, Evidence, Sighting, as_mines, departures
from .cases import expected_at, expected_of, mask_before
from .notebooks import parsed
from .plain_rules import FLOODS, Right, grid


class Slip:
    """The names in slips.txt that our code refers to."""

    SHARED_ROWS = "shared rows"
    FEWER_MINES = "fewer mines than asked"
    LAID_LATE = "mines laid too late"
    SWAPPED = "rows and columns swapped"
    EDGE_MISSED = "an edge missed"
    ENDLESS_FLOOD = "a flood without end"
    EARLIER_GAME = "something left from an earlier game"
    ROWS_ADDED = "rows added to the old board"
    UPPER_END = "a draw that includes its upper end"
    NUMBERS_IN_MINE = "numbers kept in mine"
    PRINTED = "printed instead of returned"
    STRINGS = "strings for states"
    LIBRARY = "a library that is not installed"
    EMPTY_LINES = "empty lines misplaced"
    LETTER_CASE = "capital and small letters mixed up"
    LEFT_OVER = "something left from the last field"


# ---- The entries of slips.txt


class SlipEntry(NamedTuple):
    name: str
    tip: str
    only_if: str  # a pattern for the text of the student's method
    wrong_methods: list[str]  # the source of each


# The names that a wrong method may use
KNOWN_NAMES = {
    "Right": Right,
    "grid": grid,
    "HIDDEN": HIDDEN,
    "OPEN": OPEN,
    "FLAG": FLAG,
    "PLAYING": PLAYING,
    "LOST": LOST,
    "WON": WON,
}


@cache
def slip_entries() -> dict[str, SlipEntry]:
    text = Path(__file__).with_name("slips.txt").read_text("utf-8")
    entries = {}
    for section in text.split("\n== ")[1:]:
        heading, *bodies = section.split("\ndef ")
        name, _, words = heading.partition("\n")
        tip, _, only_if = words.partition("Only if:")
        sources = [f"def {body}" for body in bodies]
        entries[name] = SlipEntry(name, " ".join(tip.split()), only_if.strip(), sources)
    return entries


def tip_for(slip: str) -> str:
    return slip_entries()[slip].tip


@cache
def _rules_with(source: str, method: str) -> list[type[Right]]:
    """The classes that have this wrong method, if it can show in that method of the assignment."""
    defined: dict[str, Any] = {}
    exec(source, dict(KNOWN_NAMES), defined)
    (replaced,) = defined.keys()  # the name of the one function that the source must define
    # A wrong `mark` cannot explain a wrong `state`, but a wrong piece such as `inside` may.
    if replaced in METHODS and replaced != method:
        return []
    bases = FLOODS if method == "reveal" else [Right]
    return [type("Wrong", (base,), defined) for base in bases]  # a subclass of each


def slip_that_fits(method: str, text: str, explains: Callable[[type[Right]], bool]) -> str | None:
    """`text` is that of the student's method. `explains` says whether some rules act as it does."""
    fitting = []
    for entry in slip_entries().values():
        if re.search(entry.only_if, text, re.MULTILINE):
            classes = [each for wrong in entry.wrong_methods for each in _rules_with(wrong, method)]
            if any(explains(rules) for rules in classes):
                fitting.append(entry.name)
    return fitting[0] if len(fitting) == 1 else None


# ---- A slip in a method of the assignment


def slip_in_method(example: Case, seen: Sighting, evidence: Evidence, code: str) -> str | None:
    """`example` is the case on show. `evidence` holds all else that the method has answered."""
    method = example.calls[seen.at].method
    if seen.mishap and seen.mishap.kind == "library":
        return Slip.LIBRARY
    if _is_endless_flood(example, seen, evidence):
        return Slip.ENDLESS_FLOOD
    if method in QUESTIONS and _prints_its_answers(evidence):
        return Slip.PRINTED
    if method == "state" and _answers_in_words(evidence):
        return Slip.STRINGS

    # The example comes first, and then the other wrong answers, which rule out most slips at once.
    # A case that is already in the dict keeps its place when `evidence` is added.
    most_telling_first = {example: seen, **departures(evidence), **evidence}

    def explains(rules: type[Right]) -> bool:
        for case, theirs in most_telling_first.items():
            if _gist(_acted_out(case, method, rules)) != _gist(theirs):
                return False
        return True

    return slip_that_fits(method, _text_of(method, code), explains)


def _acted_out(case: Case, method: str, rules: type[Right]) -> Sighting | None:
    """The first departure of a game that is right, but has this one method from those rules."""
    answers = expected_of(case)
    assert answers
    start = case.first_judged()
    mine = as_mines(case.board)
    mask = [row.copy() for row in mask_before(case, start)]
    wrong = rules(mine, mask)
    right = Right(mine, mask)
    for at in range(start, len(case.calls)):
        call = case.calls[at]
        game = wrong if call.method == method else right
        try:
            value = getattr(game, call.method)(*call.args)
        except (IndexError, RecursionError) as error:
            return Sighting(at, error=type(error).__name__)
        if value != answers[at].value or mask != answers[at].mask:
            return Sighting(at, value, mine, mask)
    return None


def _gist(seen: Sighting | None) -> object:
    """The parts in which the student's method and a wrong method of ours must agree."""
    if seen is None:
        return None
    return seen.at, seen.value, seen.mine, seen.mask, seen.error


def _text_of(method: str, code: str) -> str:
    """As Python itself would lay it out, without comments."""
    functions = [node for node in ast.walk(parsed(code)) if isinstance(node, ast.FunctionDef)]
    return "\n".join(ast.unparse(function) for function in functions if function.name == method)


def _is_endless_flood(example: Case, seen: Sighting, evidence: Evidence) -> bool:
    """It never ends on a 0, though it does end elsewhere."""
    call = example.calls[seen.at]
    if call.method != "reveal" or not seen.mishap or seen.mishap.kind != "endless":
        return False
    game = Right(as_mines(example.board), [])
    has_passed_a_case = None in evidence.values()
    return game.floods(*call.args) and has_passed_a_case


def _prints_its_answers(evidence: Evidence) -> bool:
    """It always returns None, and prints the right number instead."""
    for case, seen in evidence.items():
        if seen is None or seen.value != "None":  # the worker describes None in a string
            return False
        printed_numbers = re.findall(r"\d+", seen.printed)
        if str(expected_at(case, seen.at).value) not in printed_numbers:
            return False
    return True


def _answers_in_words(evidence: Evidence) -> bool:
    """It knows every answer, but gives a string for it, with one string for each state."""
    pairs = set()  # such as (WON, "'won'"). A string comes from the worker with its quotes.
    for case, seen in departures(evidence).items():
        pairs.add((expected_at(case, seen.at).value, seen.value))
    states = {state for state, _ in pairs}
    words = {word for _, word in pairs}
    are_strings = all(str(word).startswith("'") for word in words)
    one_word_for_each_state = len(pairs) == len(states)
    one_state_for_each_word = len(pairs) == len(words)
    return are_strings and one_word_for_each_state and one_state_for_each_word
