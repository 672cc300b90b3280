"""A demo or lesson under way."""

from typing import Any, NamedTuple

from engine.console.input.words import brief, narrow, visible
from engine.console.reply import Reply

SECRET = ("setup", "ask")  # these lines would give away the mines, or the answer


class Slide(NamedTuple):
    """A step as it was shown, for `back` to return to."""

    at: int  # how far the script had got
    snapshot: dict[str, Any]  # of the session
    reply: Reply


class Presentation:
    """A script and how far it has got."""

    is_endless = False

    def __init__(self, text: str, delay: float | None = None, is_lesson: bool = False) -> None:
        numbered = enumerate(map(str.strip, text.split("\n")), 1)
        self.lines = [(number, line) for number, line in numbered if line]
        self.delay, self.is_lesson = delay, is_lesson
        self.at = 0
        self.shown: list[Slide] = []

    def is_over(self) -> bool:
        return self.at == len(self.lines)

    def is_asking(self) -> bool:
        """Whether the latest step set a question."""
        return bool(self.shown and self.shown[-1].snapshot["question"])

    def next_name(self) -> str:
        """The first word of the next line."""
        return "" if self.is_over() else _first_word(self.lines[self.at][1])

    def asks_next(self) -> bool:
        """Whether only captions stand between here and another question."""
        names = (_first_word(line) for _, line in self.lines[self.at :])
        return next((name for name in names if not name.startswith("#")), "") == "ask"

    def upcoming(self) -> str:
        """The next command, for the prompt."""
        if self.next_name() in (*SECRET, "show") or self.is_asking():
            return "go on"
        return brief(self.lines[self.at][1], 30)

    def take(self) -> tuple[int, str]:
        self.at += 1
        return self.lines[self.at - 1]

    def take_caption(self) -> list[str]:
        """The comments that come next. Only the space after # goes, so code keeps its shape."""
        caption = []
        while self.next_name().startswith("#"):
            caption.append(visible(self.take()[1][1:].expandtabs(4)).removeprefix(" "))
        return caption

    # ---- For practice, which keeps a tally

    def note(self, result: str) -> list[str]:
        """Hears how each try at a question went. Returns what there is to say of that."""
        return []

    def fields(self) -> dict[str, Any]:
        """What each step adds to JSON."""
        return {}


def _first_word(line: str) -> str:
    return "".join(narrow(line).lower().split()[:1])
