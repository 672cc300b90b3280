"""One step of a proof in words, for a player to check against the screen."""

from collections.abc import Collection, Sequence

from engine.solver.odds.clues import Clue
from engine.solver.proofs.deduction import Deduction, Known, Rule, clues_of, reduced
from engine.solver.proofs.nearby_clues import clue_at
from engine.solver.proofs.patterns import pattern_name
from engine.view import View
from engine.wording.clues import (
    among,
    capital,
    cell_names,
    clue_name,
    clue_names,
    counted,
    listed,
    number,
)

PLAIN_FORMS = {"has": "have", "is": "be", "are": "be", "satisfies": "satisfy", "touches": "touch"}


def is_plain(step: Deduction) -> bool:
    """Whether this is a number with only that many unopened neighbours."""
    return step.rule is Rule.FULL and not step.premises


class Speaker:
    """Tells steps in order. It remembers what it has said, and relies on nothing else."""

    def __init__(
        self, view: View, used: Collection[int], wanted: Collection[int], most_cells: int
    ) -> None:
        self.view, self.used = view, used
        self.wanted = wanted  # a step may prove other cells too, but they would only distract
        self.most_cells = most_cells  # a summary of more cells than this only counts them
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
        if len(news) > self.most_cells:
            amounts = (sum(news.values()), "mine"), (len(news) - sum(news.values()), "safe cell")
            found = listed([counted(n, thing) for n, thing in amounts if n])
            sentence = f"step by step, {source} {self.verb('pin')} down {found}"
        elif all(map(is_plain, steps)):
            reason = f"{source} each touch only as many unopened cells as they show"
            sentence = f"{reason}, so {self.verdicts(news)}"
        else:
            sentence = f"step by step, {source} show that {self.verdicts(news)}"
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
        if is_plain(step):
            reason = f"{self.name(at)} touches only {counted(room, 'unopened cell')}"
        else:
            reason = f"{self._without_safe(step)} only {counted(room, 'cell')} left"
        return f"{reason}, so {self.verdicts(news)}"

    def _without_safe(self, step: Deduction) -> str:
        clue = f"{self.name(step.clues[0])} {self.verb('has')}"
        if set(step.premises) == set(self.just_said):
            return f"then {clue}"
        return f"with {self.cells(step.premises)} safe, {clue}"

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
        if any(news.values()):
            sentence = self._squeezed_out(high, low, news)
        elif self._divide(high, low)[1]:
            sentence = self._squeezed_in(high, low, news)
        else:
            sentence = self._contained(high, low, news)
        pattern = pattern_name(self.view, high, low, self.said, self.used)
        # A pattern that exists only in a supposition cannot be found on the screen.
        return f"{pattern}: {sentence}" if pattern and not self.supposing else sentence

    def _contained(self, high: int, low: int, news: Known) -> str:
        """As in 1-1: all the mines of one clue touch the other."""
        need, cells = self.left(high)
        return (
            f"{self.name(high)} {self.needs(high)} {among(self.view, need, cells)}. "
            f"{capital(self.name(low))} touches {'both' if len(cells) == 2 else 'them all'} "
            f"and {self.needs(low, 'only ')}, so {self.verdicts(news)}"
        )

    def _squeezed_in(self, high: int, low: int, news: Known) -> str:
        """As in 1-2, for the cells beyond the 1: the 2 has to use the shared cells."""
        shared, own = self._divide(high, low)
        least = self.left(low)[0]
        found = [cell for cell in clue_at(self.view, low)[1] if self.said.get(cell)]
        that = f"with {self.cells(found)}, that" if found else "that"
        return (
            f"{self.name(high)} {self.needs(high)}. Only {number(len(own))} can fit in "
            f"{self.cells(own)}, so at least {number(least)} "
            f"{self.verb('is' if least == 1 else 'are')} {among(self.view, least, shared)}. "
            f"{capital(that)} {self.verb('satisfies')} {self.name(low)}, so {self.verdicts(news)}"
        )

    def _squeezed_out(self, high: int, low: int, news: Known) -> str:
        """As in 1-2, for the cells beyond the 2: the shared cells cannot hold all its mines."""
        shared, own = self._divide(high, low)
        mines = {cell: True for cell in news if news[cell]}
        safe = {cell: False for cell in news if not news[cell]}
        where = among(self.view, self.left(low)[0], shared)
        sentence = (
            f"{self.name(low)} {self.verb('allows')} only {self._mines_for(low)} {where}. "
            f"{capital(self.name(high))} {self.needs(high)} and {self.verb('has')} only "
            f"{counted(len(own), 'cell')} left besides those, so {self.verdicts(mines)}"
        )
        if safe:
            last = self.left(low)[0]
            subject = "mine" if last == 1 else counted(last, "mine")
            satisfy = self.verb("satisfies" if last == 1 else "satisfy")
            sentence += f". Its last {subject} {satisfy} {self.name(low)}, so {self.verdicts(safe)}"
        return sentence

    def _too_many(self, step: Deduction, news: Known) -> str:
        return (
            f"but {self.name(step.clues[0])} {self.verb('touches')} too many mines: "
            f"{self.cells(step.premises)}"
        )

    def _too_few(self, step: Deduction, news: Known) -> str:
        room = len(clue_at(self.view, step.clues[0])[1]) - len(step.premises)
        space = f"room for only {counted(room, 'mine')}" if room else "no room for a mine"
        return f"but {self._without_safe(step)} {space}"

    def _clash(self, step: Deduction, news: Known) -> str:
        high, low = step.clues
        shared, own = self._divide(high, low)
        least = counted(self.left(high)[0] - len(own), "mine")
        return (
            f"but {self.name(high)} would need at least {least} among {self.cells(shared)}, "
            f"and {self.name(low)} would allow only {number(self.left(low)[0])} there"
        )

    # ---- Pieces

    def name(self, at: int) -> str:
        return clue_name(self.view, at)

    def cells(self, cells: Collection[int]) -> str:
        return cell_names(self.view, cells)

    def left(self, at: int) -> Clue:
        return reduced(clue_at(self.view, at), self.said)

    def _divide(self, high: int, low: int) -> tuple[list[int], list[int]]:
        """The cells left to `high`: those that it shares with `low`, and its own."""
        cells, others = self.left(high)[1], self.left(low)[1]
        return [c for c in cells if c in others], [c for c in cells if c not in others]

    def _mines_for(self, at: int) -> str:
        """How many mines a clue still needs: "two mines", or "one more mine" if it has some."""
        need = self.left(at)[0]
        return counted(need, "mine" if need == int(self.view.cells[at]) else "more mine")

    def needs(self, at: int, only: str = "") -> str:
        return f"{self.verb('needs')} {only}{self._mines_for(at)}"

    def verb(self, present: str) -> str:
        """What follows from a supposition is never said as a fact, lest the player act on it."""
        if not self.supposing:
            return present
        return f"would {PLAIN_FORMS.get(present, present.removesuffix('s'))}"

    def verdicts(self, news: Known) -> str:
        """Such as "4 4 and 4 5 are mines and 4 6 is safe"."""
        clauses = []
        for mine, one, many in (True, "a mine", "mines"), (False, "safe", "safe"):
            if cells := [cell for cell in news if news[cell] is mine]:
                verb, what = ("is", one) if len(cells) == 1 else ("are", many)
                clauses.append(f"{self.cells(cells)} {self.verb(verb)} {what}")
        return ", and ".join(clauses)
