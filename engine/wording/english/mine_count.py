"""A count of the mines in English: what is left, the groups, and what they come to."""

from engine.solver.proofs import outline
from engine.solver.proofs.nearby_clues import count_unopened
from engine.solver.proofs.outline import Bound
from engine.wording.english.speaker import Speaker, number, some
from engine.wording.phrases import listed

BOUNDS = {Bound.AT_LEAST: "at least", Bound.AT_MOST: "at most", Bound.EXACTLY: "exactly"}


def tell_left(say: Speaker, point: outline.Left) -> str:
    known, (mines, cells), news = point
    in_all = known + mines
    if mines < 0:
        return f"That would make {some(known, 'mine')}, but the board has only {number(in_all)}"
    start = f"The board has {some(in_all, 'mine')}"
    if cells == count_unopened(say.view):
        return f"{start} and {some(cells, 'unopened cell')}{say.so(news)}"
    found = f". With {number(known)} of them found, that" if known else ". That"
    return f"{start}{found} {_leaves(say, mines, cells, 'undecided cell')}{say.so(news)}"


def tell_group(say: Speaker, group: outline.Group) -> str:
    subject, (*fewer, most) = say.subject(*group.clues), group.counts
    if len(group.clues) == 1:
        return f"{subject} {say.needs(group.clues[0])} {say.among(most, group.cells)}"
    mines = listed([*map(number, fewer), some(most, "mine")], len(group.counts), "or")
    amount = f"{BOUNDS[group.bound]} {mines} among {say.cells(group.cells)}"
    return f"{subject} together {say.verb('put')} {amount}"


def tell_sum(say: Speaker, point: outline.Sum) -> str:
    groups, bound, left, held, news = point
    that = f"These {number(groups)} groups share no cell. That" if groups > 1 else "That"
    elsewhere = left.cells - held.cells
    if bound is Bound.AT_MOST:
        outcome = _leaves(say, left.mines - held.mines, elsewhere, "other cell")
    elif bound is Bound.EXACTLY:
        outcome = f"could never make {number(left.mines)}"
        outcome += f", even with {some(elsewhere, 'other cell')}" if elsewhere else ""
    elif say.supposing:
        outcome = f"would take {some(held.mines, 'mine')}, which is too many"
    else:
        outcome = "uses up every mine"
    return f"{that} {outcome}{say.so(news)}"


def _leaves(say: Speaker, mines: int, cells: int, kind: str) -> str:
    room = f"for {'only ' if mines > cells else ''}{some(cells, kind)}"
    return f"{say.verb('leaves')} {some(mines, 'mine')} {room if cells else 'with nowhere to go'}"
