"""One step of a proof in words, for a player to check against the screen."""

from collections.abc import Collection, Sequence

from engine.solver.areas import clue_at
from engine.solver.clues import Clue
from engine.solver.deduction import Deduction, Known, Rule, clues_of, reduced
from engine.solver.patterns import pattern_name
from engine.solver.phrases import (
    among,
    capital,
    cell_names,
    clue_name,
    clue_names,
    counted,
    listed,
    number,
)
from engine.view import View

MOST_CELLS = 8  # a summary names no more cells than this


class Speaker:
    """Tells steps in order. It remembers what it has said, and relies on nothing else."""

    def __init__(self, view: View, used: Collection[int], wanted: Collection[int]) -> None:
        self.view, self.used = view, used
        self.wanted = wanted  # a step may prove other cells too, but they would only distract
        self.said: Known = {}
        self.just_said: Known = {}
        self.supposing = False

    def tell(self, step: Deduction) -> str:
        news = self._news([step])
        sentence = {
            Rule.SUPPOSE: self._suppose,
            Rule.FULL: self._full,
            Rule.SATISFIED: self._satisfied,
            Rule.OVERLAP: self._overlap,
            Rule.TOO_MANY: self._too_many,
            Rule.TOO_FEW: self._too_few,
            Rule.CLASH: self._clash,
        }[step.rule](step, news)
        return self._say(sentence, news)

    def likewise(self, steps: Sequence[Deduction]) -> str:
        """Further clues that touch only mines, after one has been told in full."""
        clauses = []
        for step in steps:
            mines = self._news([step])
            kind = "a mine" if len(mines) == 1 else "mines"
            clauses.append(f"{self.name(step.clues[0])} makes {self.cells(mines)} {kind}")
        return self._say(f"In the same way, {listed(clauses)}", self._news(steps))

    def summarise(self, steps: Sequence[Deduction], kept: Collection[int]) -> str:
        """What some steps come to, as far as the `kept` cells go."""
        news = {cell: mine for cell, mine in self._news(steps).items() if cell in kept}
        clues = clues_of(steps)
        source = clue_names(self.view, clues)
        if len(news) <= MOST_CELLS:
            show = "shows" if len(clues) == 1 else "show"
            sentence = f"step by step, {source} {show} that {self.verdicts(news)}"
        else:
            mines = sum(news.values())
            amounts = (mines, "mine"), (len(news) - mines, "safe cell")
            found = listed([counted(n, thing) for n, thing in amounts if n])
            sentence = f"step by step, {counted(len(clues), 'number')} {self.verb('prove')} {found}"
        return self._say(sentence, news)

    def _news(self, steps: Sequence[Deduction]) -> Known:
        return {c: mine for step in steps for c, mine in step.proved.items() if c in self.wanted}

    def _say(self, sentence: str, news: Known) -> str:
        self.said.update(news)
        self.just_said = news
        return capital(sentence) + "."

    # ---- A sentence for each rule

    def _suppose(self, step: Deduction, news: Known) -> str:
        self.supposing = True
        return f"suppose {self.cells(news)} were {'a mine' if any(news.values()) else 'safe'}"

    def _full(self, step: Deduction, news: Known) -> str:
        at = step.clues[0]
        room = int(self.view.cells[at])
        if step.premises:
            reason = f"with {self.cells(step.premises)} safe, {self.name(at)} {self.verb('has')} "
            reason += f"only {counted(room, 'other unopened cell')}"
        else:
            reason = f"{self.name(at)} touches only {counted(room, 'unopened cell')}"
        return f"{reason}, so {self.verdicts(news)}"

    def _satisfied(self, step: Deduction, news: Known) -> str:
        clue, mines = self.name(step.clues[0]), set(step.premises)
        if not mines:
            reason = f"{clue} touches no mines"
        elif mines == set(self.just_said):
            reason = f"that {self.verb('satisfies')} {clue}"
        elif len(mines) == 1:
            reason = f"the mine at {self.cells(mines)} {self.verb('satisfies')} {clue}"
        else:
            which = (
                "those mines" if mines == set(self.said) else f"the mines at {self.cells(mines)}"
            )
            reason = f"{which} {self.verb('satisfy')} {clue}"
        return f"{reason}, so {self.verdicts(news)}"

    def _overlap(self, step: Deduction, news: Known) -> str:
        high, low = step.clues
        (_, cells), (allowed, low_cells) = self.left(high), self.left(low)
        shared = [cell for cell in cells if cell in low_cells]
        own = [cell for cell in cells if cell not in low_cells]
        mines = {cell: True for cell in news if news[cell]}
        safe = {cell: False for cell in news if not news[cell]}
        where = among(self.view, allowed, shared)
        if not own:
            sentence = (
                f"{self.name(high)} {self.needs(high)} {where}. {capital(self.name(low))} touches "
                f"{'both' if len(shared) == 2 else 'them all'} and {self.needs(low, 'only ')}, "
                f"so {self.verdicts(safe)}"
            )
        elif not mines:
            sentence = (
                f"{self.name(high)} {self.needs(high)} and {self.cells(own)} can hold only "
                f"{number(len(own))}, so it {self.verb('has')} at least {number(allowed)} {where}. "
                f"That {self.verb('satisfies')} {self.name(low)}, so {self.verdicts(safe)}"
            )
        else:
            sentence = (
                f"{self.name(high)} {self.needs(high)}, but {self.name(low)} "
                f"{self.verb('allows')} only {number(allowed)} {where}. That leaves only "
                f"{counted(len(own), 'other cell')}, so {self.verdicts(mines)}"
            )
            if safe:
                sentence += f". The rest {self.verb('satisfies')} {self.name(low)}, "
                sentence += f"so {self.verdicts(safe)}"
        pattern = pattern_name(self.view, high, low, self.said, self.used)
        return f"{pattern}: {sentence}" if pattern else sentence

    def _too_many(self, step: Deduction, news: Known) -> str:
        return (
            f"but {self.name(step.clues[0])} {self.verb('touches')} too many mines: "
            f"{self.cells(step.premises)}"
        )

    def _too_few(self, step: Deduction, news: Known) -> str:
        at = step.clues[0]
        room = len(clue_at(self.view, at)[1]) - len(step.premises)
        space = f"room for only {counted(room, 'mine')}" if room else "no room for a mine"
        return f"but with {self.cells(step.premises)} safe, {self.name(at)} would have {space}"

    def _clash(self, step: Deduction, news: Known) -> str:
        high, low = step.clues
        (need, cells), (allowed, low_cells) = self.left(high), self.left(low)
        shared = [cell for cell in cells if cell in low_cells]
        least = need - (len(cells) - len(shared))
        return (
            f"but {self.name(high)} would need {'at least ' if least < need else ''}"
            f"{counted(least, 'mine')} in {self.cells(shared)}, and {self.name(low)} "
            f"would allow only {number(allowed)} there"
        )

    # ---- Pieces

    def name(self, at: int) -> str:
        return clue_name(self.view, at)

    def cells(self, cells: Collection[int]) -> str:
        return cell_names(self.view, cells)

    def left(self, at: int) -> Clue:
        return reduced(clue_at(self.view, at), self.said)

    def mines_for(self, at: int) -> str:
        """How many mines a clue still needs: "two mines", or "one more mine" if it has some."""
        need = self.left(at)[0]
        return counted(need, "mine" if need == int(self.view.cells[at]) else "more mine")

    def needs(self, at: int, only: str = "") -> str:
        return f"{self.verb('needs')} {only}{self.mines_for(at)}"

    def verb(self, present: str) -> str:
        """What follows from a supposition is never said as a fact, lest the player act on it."""
        plain = {"has": "have", "is": "be", "are": "be", "satisfies": "satisfy", "touches": "touch"}
        return (
            f"would {plain.get(present, present.removesuffix('s'))}" if self.supposing else present
        )

    def verdicts(self, news: Known) -> str:
        """Such as "4 4 and 4 5 are mines and 4 6 is safe"."""
        clauses = []
        for mine, one, many in (True, "a mine", "mines"), (False, "safe", "safe"):
            if cells := [cell for cell in news if news[cell] is mine]:
                verb, what = ("is", one) if len(cells) == 1 else ("are", many)
                clauses.append(f"{self.cells(cells)} {self.verb(verb)} {what}")
        return ", and ".join(clauses)
