"""How a try at a question can go, and the tally that practice keeps of that."""

# The results of a try. JSON gives them in the field `answer`.
RIGHT = "right"
SKIPPED = "skipped"  # the learner gave up, and was shown an answer
WRONG = "wrong"
LUCKY = "lucky"  # a guess that would have worked, but that nothing proves
OTHER = "other"  # not what was asked for, which does not count against the learner

FINAL_RESULTS = (RIGHT, SKIPPED)  # after any of the rest, the learner tries again


class Tries:
    """How many questions were answered rightly at the first try."""

    def __init__(self) -> None:
        self.asked = 0
        self.right = 0
        self.has_slipped = False  # the question in hand has had a bad try, or help

    def note(self, result: str) -> None:
        if result in (WRONG, LUCKY):
            self.has_slipped = True

    def finish_question(self, result: str) -> bool:
        """Count the question in hand, and return whether it was right at the first try."""
        at_first_try = result == RIGHT and not self.has_slipped
        self.asked += 1
        if at_first_try:
            self.right += 1
        self.has_slipped = False
        return at_first_try

    def in_words(self) -> str:
        return f"Right at the first try: {self.right} of {self.asked}."

    def fields(self) -> dict[str, int]:
        return {"right": self.right, "asked": self.asked}
