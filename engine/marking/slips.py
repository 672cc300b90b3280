"""Naming a slip: finding the wrong method in slips.txt that answers as the student's code did."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations, product
from pathlib import Path
from typing import Any, NamedTuple

from engine.marking.cases import METHODS

Rules = Any  # the class `Right` of slips.txt, or a subclass. It is made from a mine and a mask.

PAIRED_STYLES = 4  # only the commonest floods are tried with two slips, as there are many pairs
START, *ENTRIES = Path(__file__).with_name("slips.txt").read_text("utf-8").split("\n== ")
SHARED: dict[str, Any] = {}  # what the start of that file defines
exec(START, SHARED)
Right: Rules = SHARED["Right"]


class WrongMethod(NamedTuple):
    slip: str
    name: str  # of the method that it replaces
    only_if: str  # a pattern for the text of the student's method
    holder: type  # a class with nothing else in it


def _entries() -> Iterator[tuple[str, str, str, list[str]]]:
    """The name, the tip, the pattern and the wrong methods of each."""
    for section in ENTRIES:
        heading, *sources = re.split("^(?=def )", section, flags=re.MULTILINE)
        slip, words = heading.split("\n", 1)
        tip, _, only_if = words.partition("Only if:")
        yield slip, " ".join(tip.split()), only_if.strip(), sources


TIPS = {slip: tip for slip, tip, _, _ in _entries()}


@cache
def wrong_methods() -> list[WrongMethod]:
    found = []
    for slip, _, only_if, sources in _entries():
        for source in sources:
            defined: dict[str, Any] = {}
            exec(source, SHARED, defined)
            found.append(
                WrongMethod(slip, next(iter(defined)), only_if, type("Wrong", (), defined))
            )
    return found


@cache
def _rules_with(style: type, *wrongs: WrongMethod) -> Rules:
    return type("Wrong", (*(wrong.holder for wrong in wrongs), style), {})


def slip_that_fits(
    method: str,
    text: str,
    explains_all: Callable[[Rules], bool],
    spoils_example: Callable[[Rules], bool],
) -> str | None:
    """The one slip that explains every answer. If it takes two, the one that the example shows."""
    styles = SHARED["FLOODS"] if method == "reveal" else [Right]
    possible = [each for each in wrong_methods() if re.search(each.only_if, text, re.MULTILINE)]
    helpers = [wrong for wrong in possible if wrong.name not in METHODS]
    whole = [wrong for wrong in possible if wrong.name == method]
    if fitting := {
        wrong.slip
        for wrong in whole + helpers
        if any(explains_all(_rules_with(style, wrong)) for style in styles)
    }:
        return fitting.pop() if len(fitting) == 1 else None
    for pair, style in product(combinations(helpers, 2), styles[:PAIRED_STYLES]):
        if pair[0].name != pair[1].name and explains_all(_rules_with(style, *pair)):
            return next((one.slip for one in pair if spoils_example(_rules_with(style, one))), None)
    return None
