"""Demo scripts and lessons: ordinary command lines, whose comments are shown as captions."""

import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from engine.console.input.words import brief, did_you_mean, narrow, quote, visible
from engine.console.loading import read_file
from engine.console.reply import Refusal, Reply
from engine.console.session import Session
from engine.formats.text import decode

LESSONS = Path(__file__).parents[2] / "lessons"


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
        question: str | None = self.shown[-1].snapshot["question"] if self.shown else None
        return question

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


def read_script(name: str) -> str:
    return decode(read_file(name))


def lessons() -> dict[str, Path]:
    """The shipped lessons in their order, by name: `3-flood-fill.txt` is `flood-fill`."""
    return {path.stem.partition("-")[2]: path for path in sorted(LESSONS.glob("*.txt"))}


def lesson_titles() -> dict[str, str]:
    scripts = {name: path.read_text("utf-8") for name, path in lessons().items()}
    return {
        name: text[text.index("#") + 1 :].split("\n")[0].strip() for name, text in scripts.items()
    }


def read_lesson(name: str) -> str:
    """A shipped lesson by its name or number, or else a teacher's own file."""
    shipped = lessons()
    numbered = {str(number): path for number, path in enumerate(shipped.values(), 1)}
    if path := (shipped | numbered).get(name.lower().replace(" ", "-")):
        return path.read_text("utf-8")
    if any(sign in name for sign in "./\\"):
        return read_script(name)
    advice = did_you_mean(name.lower(), shipped) or " mines lesson lists them."
    raise Refusal("file_error", f"there is no lesson {quote(name)}.{advice}")


def paced(lines: Iterable[tuple[int, str]], session: Session) -> Iterator[tuple[int, str]]:
    """Piped lines, with a `next` wherever a person would press Enter.

    A demo takes an empty line for Enter. A lesson runs on to each question by itself. Once the
    input ends, both play to their end.
    """
    show, number = session.presentation, 0
    assert show is not None

    def run_on() -> Iterator[tuple[int, str]]:
        while show.is_lesson and not (show.is_over() or session.question):
            yield number, "next"

    yield from run_on()
    for number, line in lines:
        is_enter = not (line.strip() or show.is_over() or session.question)
        yield number, "next" if is_enter else line
        yield from run_on()
    while not show.is_over() or session.question:
        time.sleep(show.delay or 0)
        yield number, "next"
