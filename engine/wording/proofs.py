"""A whole proof in words, short enough to share the screen with the board."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from engine.solver.proofs.deduction import Deduction, Rule, clues_of
from engine.solver.proofs.search import Kind, Proof
from engine.view import View
from engine.wording.clues import clue_names, counted
from engine.wording.mine_count import tell_count
from engine.wording.steps import Speaker, is_plain

MOST_STEPS = 6
MOST_CELLS = 8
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
    most_cells = 0 if brief and proof.kind is Kind.COUNT else MOST_CELLS
    speaker = Speaker(view, set(proof.clues), _needed(proof, 0), most_cells)
    steps = _stretch(speaker, chain[:turn], skipped, _needed(proof, min(skipped, turn)))
    if turn < len(chain):
        steps.append(speaker.tell(chain[turn]))
        steps += _stretch(speaker, chain[turn + 1 :], skipped - turn - 1, _needed(proof, skipped))
    verdict = f"{view.grid.name(proof.cell)} is {'a mine' if proof.mine else 'safe'}"
    steps += _ending(speaker, proof, verdict, brief)
    if speaker.supposing:
        steps[-1] += f" So {verdict}."
    return steps


def _needed(proof: Proof, start: int) -> set[int]:
    """The cells that the proof still needs once it has come to this step."""
    if proof.kind is Kind.CHAIN:
        return {proof.cell, *(cell for step in proof.chain[start:] for cell in step.premises)}
    return {cell for step in proof.chain for cell in step.proved}


def _stretch(
    speaker: Speaker, steps: Sequence[Deduction], skipped: int, kept: set[int]
) -> list[str]:
    """Steps in words, the first `skipped` of them as one summary."""
    told = []
    if skipped > 0 and len(clues_of(steps[:skipped])) > 1:
        told.append(speaker.summarise(steps[:skipped], kept))
        steps = steps[skipped:]
    plain = list(takewhile(is_plain, steps))
    if len(plain) > 1:
        told += [speaker.tell(plain[0]), speaker.likewise(plain[1:])]
        steps = steps[len(plain) :]
    return told + [speaker.tell(step) for step in steps]


def _ending(speaker: Speaker, proof: Proof, verdict: str, brief: bool) -> list[str]:
    """What comes after the chain."""
    view = speaker.view
    if proof.kind is Kind.COUNT:
        return tell_count(speaker, proof, verdict, brief)
    if proof.kind is Kind.CASES:
        unfinished = [at for at in proof.clues if speaker.left(at)[1]]
        clues = clue_names(view, unfinished, 3 if brief else 7)
        return [f"But then no way of placing mines would fit {clues} at once."]
    if proof.kind is Kind.UNTOLD:
        return [
            "The proof is too long to spell out.",
            f"In every layout of {counted(view.mines, 'mine')} that fits the numbers, {verdict}.",
        ]
    return []
