"""Advice as a person gets it: steps in words, each with the marks that go on the board."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.solver.advice import Advice, Obvious
from engine.solver.proofs.outline import outline
from engine.solver.proofs.proof import Proof
from engine.wording.english.advice import ending, preface, without_proof
from engine.wording.english.speaker import Speaker
from engine.wording.english.steps import conclude, tell_point
from engine.wording.letters import ALPHABET, Marks, Names


class Step(NamedTuple):
    text: str
    marks: Marks


class Telling(NamedTuple):
    steps: list[Step]
    marks: Marks  # for all the steps at once
    summary: str  # without the proof, if there is one

    @property
    def text(self) -> str:
        return " ".join(step.text for step in self.steps)


def tell(advice: Advice, command: bool = True, letters: bool = True) -> Telling:
    """With `command` it ends with what to type. Without `letters`, cells go by their places."""
    lettered = letters and advice.basis is not Obvious.OPEN
    names = Names(advice.view.grid, advice.cell, ALPHABET if lettered else "")
    speaker = Speaker(advice.view, names)
    told = list(_steps(advice, speaker))
    starts = [preface(advice), *[""] * (len(told) - 1)]
    ends = [*["."] * (len(told) - 1), ending(advice, command)]
    steps = [
        Step(f"{start}{words}{end}", marks)
        for start, (words, marks), end in zip(starts, told, ends, strict=True)
    ]
    clues = sorted({at for step in steps for at in step.marks.clues})
    marks = Marks(advice.cell, [advice.cell], clues, steps[-1].marks.letters)
    if not isinstance(advice.basis, Proof):
        return Telling(steps, marks, " ".join(step.text for step in steps))
    return Telling(steps, marks, speaker.verdicts({advice.cell: advice.basis.mine}) + ends[-1])


def _steps(advice: Advice, speaker: Speaker) -> Iterator[tuple[str, Marks]]:
    proof, names = advice.basis, speaker.names
    if not isinstance(proof, Proof):
        sentences = without_proof(advice, names.conclusion([advice.cell])[0])
        marks = names.end_step()
        yield from ((sentence, marks) for sentence in sentences)
        return
    *points, last = outline(advice.view, proof)
    for point in points:
        yield tell_point(speaker, point), names.end_step()
    words = tell_point(speaker, last)
    if speaker.supposing:
        words += f". {conclude(speaker, {proof.cell: proof.mine})}"
    yield words, names.end_step()
