"""How a try at a question can go, and the tally that practice keeps of that."""

from abc import ABC, abstractmethod

from .script import Script

# The results of a try. JSON gives them in the field `answer`.
RIGHT = "right"
SKIPPED = "skipped"  # the learner gave up, and was shown an answer
WRONG = "wrong"
LUCKY = "lucky"  # a guess that would have worked, but that nothing proves
OTHER = "other"  # not what was asked for, which does not count against the learner

FINAL_RESULTS = (RIGHT, SKIPPED)  # after any of the rest, the learner tries again


class Drill(Script, ABC):
    """A lesson that writes each question once the last is settled, and keeps a tally of them."""

    writes_own_lines = True

    def __init__(self) -> None:
        super().__init__("", is_lesson=True)
        self.asked = 0
        self.right = 0  # at the first try
        self.has_slipped = False  # the question in hand has had a bad try, or help

    @abstractmethod
    def go_on(self, at_first_try: bool) -> str:
        """A question is settled. Add the next, and return any words to follow the tally."""

    def is_on_uncounted_question(self) -> bool:
        """Only the script's last line can be one. After going `back`, another is being asked."""
        return self.is_asking() and self.is_over()

    def note_try(self, result: str) -> list[str]:
        if not self.is_on_uncounted_question():
            return []
        if result in (WRONG, LUCKY):
            self.has_slipped = True
        if result not in FINAL_RESULTS:
            return []

        at_first_try = result == RIGHT and not self.has_slipped
        self.asked += 1
        if at_first_try:
            self.right += 1
        self.has_slipped = False
        said = f"Right at the first try: {self.right} of {self.asked}."
        news = self.go_on(at_first_try)
        if news:
            said += " " + news
        return [said]

    def note_help(self) -> None:
        if self.is_on_uncounted_question():
            self.has_slipped = True

    def tally(self) -> dict[str, int]:
        return {"right": self.right, "asked": self.asked}
