"""A whole proof in words, short enough to share the screen with the board."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from engine.solver.areas import count_unopened
from engine.solver.deduction import Deduction, Rule
from engine.solver.minimal import Total
from engine.solver.phrases import among, capital, clue_names, counted, listed, number
from engine.solver.proof import Kind, Proof
from engine.solver.regions import Region
from engine.solver.sentences import Speaker
from engine.view import View

MOST_STEPS = 6
MOST_CHARACTERS = 440  # with the command, six lines of 80


def narrate(view: View, proof: Proof) -> list[str]:
    """The fullest telling that is short enough, or else the shortest."""
    for skipped, brief in _abridgements(proof):
        steps = _tell(view, proof, skipped, brief)
        if len(steps) <= MOST_STEPS and len(" ".join(steps)) <= MOST_CHARACTERS:
            break
    return steps


def _abridgements(proof: Proof) -> Iterator[tuple[int, bool]]:
    """How many early steps to summarise, and whether the ending is summarised too."""
    length = len(proof.chain)
    if proof.kind is Kind.CHAIN:
        cuts = list(range(max(length - 2 * MOST_STEPS, 0), length))
    else:  # no step matters more than another, so each stretch is told whole or not at all
        cuts = [0, _supposed_at(proof.chain), length]
    yield from ((skipped, False) for skipped in cuts)
    yield cuts[-1], True


def _supposed_at(chain: Sequence[Deduction]) -> int:
    return len(list(takewhile(lambda step: step.rule is not Rule.SUPPOSE, chain)))


def _tell(view: View, proof: Proof, skipped: int, brief: bool) -> list[str]:
    chain, turn = proof.chain, _supposed_at(proof.chain)
    if proof.kind is Kind.CHAIN:
        wanted = {proof.cell, *(cell for step in chain[skipped:] for cell in step.premises)}
    else:
        wanted = {cell for step in chain for cell in step.proved}
    # What a supposition's steps rest on is said even if they are summarised.
    kept = wanted | {cell for step in chain[turn:] for cell in step.premises}
    speaker = Speaker(view, set(proof.clues), kept | _premises(chain))
    steps = _stretch(speaker, chain[:turn], skipped, wanted)
    if turn < len(chain):
        steps.append(speaker.tell(chain[turn]))
        steps += _stretch(speaker, chain[turn + 1 :], skipped - turn - 1, wanted)
    return steps + _ending(speaker, proof, brief)


def _premises(chain: Sequence[Deduction]) -> set[int]:
    return {cell for step in chain for cell in step.premises}


def _stretch(
    speaker: Speaker, steps: Sequence[Deduction], skipped: int, kept: set[int]
) -> list[str]:
    """Steps in words, the first `skipped` of them as one summary."""
    told = []
    if min(skipped, len(steps)) > 1:
        told.append(speaker.summarise(steps[:skipped], kept))
        steps = steps[skipped:]
    plain = list(takewhile(lambda step: step.rule is Rule.FULL and not step.premises, steps))
    if len(plain) > 1:
        told += [speaker.tell(plain[0]), speaker.likewise(plain[1:])]
        steps = steps[len(plain) :]
    return told + [speaker.tell(step) for step in steps]


def _ending(speaker: Speaker, proof: Proof, brief: bool) -> list[str]:
    view = speaker.view
    verdict = f"{view.grid.name(proof.cell)} is {'a mine' if proof.mine else 'safe'}"
    if proof.kind is Kind.UNTOLD:
        return [
            "The proof is too long to spell out.",
            f"In every layout of {counted(view.mines, 'mine')} that fits the numbers, {verdict}.",
        ]
    if proof.kind is Kind.COUNT:
        return _count(speaker, proof, verdict, brief)
    if proof.kind is Kind.CASES:
        unfinished = [at for at in proof.clues if speaker.left(at)[1]]
        clues = clue_names(view, unfinished, 3 if brief else 7)
        return [f"But then no way of placing mines would fit all of {clues}.", f"So {verdict}."]
    return [f"So {verdict}."] if speaker.supposing else []


# ---- Counting the mines that are left


def _count(speaker: Speaker, proof: Proof, verdict: str, brief: bool) -> list[str]:
    view, regions = speaker.view, proof.regions
    left = Total(view.mines, count_unopened(view)).without(speaker.said)
    if left.mines < 0:
        made = counted(view.mines - left.mines, "mine")
        return [f"That would make {made}, but there are only {view.mines}.", f"So {verdict}."]
    elsewhere = left.cells - sum(len(region.cells) for region in regions)
    fewest = sum(region.counts[0] for region in regions)
    most = sum(region.counts[-1] for region in regions)
    steps = [_mines_left(speaker, left)]
    if not regions:
        if speaker.supposing:
            return [steps[0][:-1] + ", which is too few cells.", f"So {verdict}."]
        return [*steps, f"So {verdict}."]
    if fewest > left.mines or (fewest == left.mines and not speaker.supposing and not proof.mine):
        steps.append(
            _regions(speaker, regions, "at least", [each.counts[:1] for each in regions], brief)
        )
        if not speaker.supposing:
            return [*steps, f"That uses up every mine, so {verdict}."]
        return [*steps, f"That would take {counted(fewest, 'mine')}, too many, so {verdict}."]
    if most + elsewhere <= left.mines - speaker.supposing:
        steps.append(
            _regions(speaker, regions, "at most", [each.counts[-1:] for each in regions], brief)
        )
        rest = f"That {speaker.verb('leaves')} {counted(left.mines - most, 'mine')} for "
        if not speaker.supposing:
            return [*steps, f"{rest}{counted(elsewhere, 'other cell')}, so {verdict}."]
        if not elsewhere:
            return [*steps, f"{rest[:-4]}with nowhere to go, so {verdict}."]
        return [*steps, f"{rest}only {counted(elsewhere, 'other cell')}, so {verdict}."]
    steps.append(_regions(speaker, regions, "", [each.counts for each in regions], brief))
    others = f" and {counted(elsewhere, 'other cell')}" if elsewhere else ""
    return [*steps, f"Those{others} could never make exactly {number(left.mines)}, so {verdict}."]


def _mines_left(speaker: Speaker, left: Total) -> str:
    mines, cells = counted(left.mines, "mine"), counted(left.cells, "unopened cell")
    if not speaker.said:
        return f"The board has {mines} and {cells}."
    others = counted(left.cells, "other unopened cell")
    return (
        f"Of {counted(speaker.view.mines, 'mine')} in all, that {speaker.verb('leaves')} "
        f"{number(left.mines) if left.mines else 'none'} for {others}."
    )


def _regions(
    speaker: Speaker, regions: Sequence[Region], bound: str, counts: list[list[int]], brief: bool
) -> str:
    view = speaker.view
    if brief:
        held = f"{bound} {counted(sum(each[0] for each in counts), 'mine')}"
        cells = counted(sum(len(region.cells) for region in regions), "cell")
        clues = clue_names(view, sorted(at for region in regions for at in region.clues), 2)
        if not bound:
            held = "only certain numbers of mines"
        return f"Region by region, the {cells} around {clues} {speaker.verb('hold')} {held}."
    clauses = []
    for region, held_by in zip(regions, counts, strict=True):
        if len(region.clues) == 1:
            at = region.clues[0]
            where = among(view, region.counts[0], region.cells)
            clauses.append(f"{speaker.name(at)} {speaker.needs(at)} {where}")
        else:
            amount = listed(
                [number(n) for n in held_by[:-1]] + [counted(held_by[-1], "mine")], "or"
            )
            clauses.append(
                f"the {number(len(region.cells))} cells around {clue_names(view, region.clues)}"
                f" {speaker.verb('hold')} {f'{bound} {amount}'.strip()}"
            )
    return capital("; ".join(clauses)) + "."
