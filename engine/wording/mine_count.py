"""The end of a proof by counting, in words: what is left, the regions, and what that comes to."""

from collections.abc import Sequence

from engine.solver.proofs.nearby_clues import count_unopened
from engine.solver.proofs.regions import Region
from engine.solver.proofs.search import Proof
from engine.solver.proofs.trimming import Total
from engine.wording.clues import among, capital, clue_names, counted, listed, number
from engine.wording.steps import Speaker

AT_LEAST, AT_MOST, EXACTLY = "at least", "at most", "exactly"


def tell_count(speaker: Speaker, proof: Proof, verdict: str, brief: bool) -> list[str]:
    """The last steps. After a supposition they stop at the contradiction, short of the verdict."""
    view = speaker.view
    left = Total(view.mines, count_unopened(view)).without(speaker.said)
    if left.mines < 0:
        made = counted(view.mines - left.mines, "mine")
        return [f"That would make {made}, but the board has only {number(view.mines)}."]
    so = "" if speaker.supposing else f", so {verdict}"
    if not proof.regions:
        return [f"{_what_is_left(speaker, left)}{so}."]
    bound, outcome = _outcome(speaker, proof, left)
    regions = (_all_together if brief else _one_by_one)(speaker, proof.regions, bound)
    if len(proof.regions) > 1 and not brief:
        regions += ". These share no cell"
    return [f"{_what_is_left(speaker, left)}.", f"{capital(regions)}.", f"{outcome}{so}."]


def _what_is_left(speaker: Speaker, left: Total) -> str:
    in_all = counted(speaker.view.mines, "mine")
    if not speaker.said:
        return f"The board has {in_all} and {counted(left.cells, 'unopened cell')}"
    mines = number(left.mines) if left.mines else "none"
    room = _room(left.mines, left.cells, "other unopened cell")
    return f"Of {in_all} in all, that {speaker.verb('leaves')} {mines} {room}"


def _room(mines: int, cells: int, kind: str) -> str:
    if mines <= cells:
        return f"for {counted(cells, kind)}"
    return f"for only {counted(cells, kind)}" if cells else "with nowhere to go"


def _outcome(speaker: Speaker, proof: Proof, left: Total) -> tuple[str, str]:
    """Which bound on the regions matters, and what adding them up shows."""
    elsewhere = left.cells - sum(len(region.cells) for region in proof.regions)
    fewest = sum(region.counts[0] for region in proof.regions)
    over = left.mines - sum(region.counts[-1] for region in proof.regions)
    if not speaker.supposing and not proof.mine:
        return AT_LEAST, "That uses up every mine"
    if fewest > left.mines:
        return AT_LEAST, f"That would take {counted(fewest, 'mine')}, which is too many"
    if not speaker.supposing or over > elsewhere:
        room = _room(over, elsewhere, "other cell")
        return AT_MOST, f"That {speaker.verb('leaves')} {counted(over, 'mine')} {room}"
    helped = f"Even with {counted(elsewhere, 'other cell')}, that" if elsewhere else "That"
    return EXACTLY, f"{helped} could never make {number(left.mines)}"


def _one_by_one(speaker: Speaker, regions: Sequence[Region], bound: str) -> str:
    view, clauses = speaker.view, []
    for region in regions:
        if len(region.clues) == 1:
            at, where = region.clues[0], among(view, region.counts[0], region.cells)
            clauses.append(f"{speaker.name(at)} {speaker.needs(at)} {where}")
        else:
            clauses.append(_all_together(speaker, [region], bound))
    return "; ".join(clauses)


def _all_together(speaker: Speaker, regions: Sequence[Region], bound: str) -> str:
    sums = {0}
    for region in regions:
        counts = {AT_LEAST: region.counts[:1], AT_MOST: region.counts[-1:]}.get(
            bound, region.counts
        )
        sums = {before + mines for before in sums for mines in counts}
    *lower, highest = sorted(sums)
    mines = listed([*map(number, lower), counted(highest, "mine")], "or")
    cells = counted(sum(len(region.cells) for region in regions), "cell")
    clues = clue_names(speaker.view, sorted(at for region in regions for at in region.clues))
    return f"the {cells} left around {clues} {speaker.verb('hold')} {bound} {mines}"
