"""A demo or lesson under way."""

from typing import Any, NamedTuple

from engine.console.input.words import brief, narrow, visible
from engine.console.reply import Reply


class Slide(NamedTuple):
    """A step as it was shown, for `back` to return to."""

    at: int  # how far the script had got
    snapshot: dict[str, Any]  # of the session
    reply: Reply


class Presentation:
    """A script and how far it has got."""

    def __init__(self, text: str, delay: float | None = None, is_lesson: bool = False) -> None:
        numbered = enumerate(map(str.strip, text.split("\n")), 1)
        self.lines = [(number, line) for number, line in numbered if line]
        self.delay, self.is_lesson = delay, is_lesson
        self.at = 0
        self.shown: list[Slide] = []

    def is_over(self) -> bool:
        return self.at == len(self.lines)

    def is_asking(self) -> str | None:
        """The question that the latest step set, if it set one."""
        question = self.shown[-1].snapshot["question"] if self.shown else None
        return question.name if question else None

    def next_name(self) -> str:
        """The first word of the next line."""
        return "" if self.is_over() else "".join(narrow(self.lines[self.at][1]).lower().split()[:1])

    def upcoming(self) -> str:
        """The next command, for the prompt. A `setup` would give its mines away."""
        return (
            "go on"
            if self.next_name() == "setup" or self.is_asking()
            else brief(self.lines[self.at][1], 30)
        )

    def take(self) -> tuple[int, str]:
        self.at += 1
        return self.lines[self.at - 1]

    def take_caption(self) -> list[str]:
        caption = []
        while self.next_name().startswith("#"):
            caption.append(visible(self.take()[1][1:].strip()))
        return caption
