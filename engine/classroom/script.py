"""A demo or lesson: ordinary command lines, whose comments are shown as captions.

This file holds the script, how far it has got, and its pace. slides.py plays it.
"""

import time
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..console.lines import ask as read_line
from ..console.lines import enter_within
from ..console.outputs import write_lines
from ..console.reply import Reply
from ..console.session import Question, Session, Snapshot
from ..formats.lines import GARBLED, SAVE_AS_UTF8
from ..wording.text import brief, narrow, visible

SECRET = ("setup", "ask")  # these lines would give away the mines, or the answer
OPENINGS = ("setup", "new", "load")  # a script that opens with one starts on that board
LONGEST_PREVIEW = 30  # so many characters of the next line are shown in the prompt


class ScriptLine(NamedTuple):
    number: int
    text: str

    @property
    def name(self) -> str:
        """Its first word, which names its command."""
        words = narrow(self.text).lower().split()
        return words[0] if words else ""

    @property
    def is_comment(self) -> bool:
        return self.name.startswith("#")


class Slide(NamedTuple):
    """A step as it was shown, for `back` to return to."""

    at: int  # how far the script had got
    snapshot: Snapshot
    reply: Reply
    question: Question | None  # the one that it set
    question_put_off: bool


class Script:
    writes_own_lines = False  # in practice, an answer adds the lines of the next question
    the_end = "That is the end. You can play on, go back, or quit."

    def __init__(self, text: str, delay: float | None = None, is_lesson: bool = False) -> None:
        self.lines: list[ScriptLine] = []
        for number, line in enumerate(text.split("\n"), 1):
            if line.strip():
                self.lines.append(ScriptLine(number, line.strip()))
        self.delay = delay  # in seconds, if it plays by itself
        self.is_lesson = is_lesson
        self.at = 0  # the index of the next line
        self.question_put_off = False  # the next question is to have a slide of its own
        self.shown: list[Slide] = []

    def add_lines(self, texts: Iterable[str]) -> None:
        for text in texts:
            self.lines.append(ScriptLine(len(self.lines) + 1, text))

    def awaits_more(self) -> bool:
        """Whether starting another game would cut it short."""
        if self.writes_own_lines:
            return False
        return self.is_asking() or not self.is_over()

    def is_over(self) -> bool:
        """Whether every line so far has been played. The last may have set a question."""
        return self.at == len(self.lines)

    def is_asking(self) -> bool:
        """Whether the latest step set a question."""
        return bool(self.shown) and self.shown[-1].question is not None

    def next_name(self) -> str:
        """The first word of the next line."""
        return "" if self.is_over() else self.lines[self.at].name

    def asks_next(self) -> bool:
        """Whether only captions stand between here and another question."""
        for line in self.lines[self.at :]:
            if not line.is_comment:
                return line.name == "ask"
        return False

    def take_captions(self) -> list[str]:
        """The comments that come next. Only the space after # goes, so code keeps its shape."""
        captions = []
        while not self.is_over() and self.lines[self.at].is_comment:
            comment = self.lines[self.at].text[1:].expandtabs(4)
            captions.append(visible(comment).removeprefix(" "))
            self.at += 1
        return captions

    def warnings(self) -> list[str]:
        """A script in an old encoding still plays: only its captions suffer."""
        for line in self.lines:
            if GARBLED in line.text:
                cause = f"line {line.number} is not UTF-8: {SAVE_AS_UTF8}"
                return [f"Some captions will be garbled. In the script, {cause}."]
        return []

    # ---- Practice keeps a tally, and overrides these

    def note_try(self, result: str) -> list[str]:
        """Hears how each try at a question went. Returns what there is to say of that."""
        return []

    def note_help(self) -> None:
        """The learner has been told what is under a cell."""

    def fields(self) -> dict[str, Any]:
        """What each step adds to JSON."""
        return {}

    # ---- At the prompt: a step for each Enter

    def next_line(self, session: Session) -> str:
        """Show the prompt, and return the command that is typed, or that Enter stands for."""
        # Enter may have a job that comes first, such as `more` while a reply has pages left.
        on_enter = session.on_enter()
        progress = self._progress()
        if session.question:
            typed = read_line(f"{progress}your {session.question.wants}> ").strip()
            if typed:
                return typed
            return on_enter or "ask"  # the command that repeats the question
        if self.is_over() and not self.is_asking():
            typed = read_line(progress + session.prompt).strip()
            return typed or on_enter

        go_on = on_enter or "next"
        if self.delay is not None:
            # The script plays by itself unless a line is typed in time. An empty one pauses it.
            if not enter_within(self.delay):
                return go_on
            typed = read_line("").strip()
            if typed:
                return typed
            write_lines(["Paused."])
        upcoming = on_enter or self._upcoming()
        typed = read_line(f"{progress}[Enter: {upcoming}] ").strip()
        # A learner may type the command that the prompt shows, and it must not be played twice.
        if typed in ("", upcoming):
            return go_on
        return typed

    def _progress(self) -> str:
        """Such as "(3 of 12) ". Each command is a step. An `ask` is done only when answered."""
        if not self.is_lesson or self.writes_own_lines:
            return ""
        commands = [line for line in self.lines if not line.is_comment]
        played = [line for line in self.lines[: self.at] if not line.is_comment]
        total = len(commands)
        done = len(played)
        if self.is_asking():  # the `ask` has been played, but not answered
            done -= 1
        # The first screen is a step too. If a command laid out its board, it is counted already.
        opens_with_board = len(commands) > 0 and commands[0].name in OPENINGS
        if not opens_with_board:
            total += 1
            done += 1
        return f"({done} of {total}) "

    def _upcoming(self) -> str:
        """What the prompt says that Enter will do. As a rule, that is the script's next line."""
        if self.is_asking() or self.question_put_off:  # Enter will show a question instead
            return "go on"
        if self.next_name() in SECRET:
            return "go on"
        if self.next_name() == "show":  # a script uses it only to start a new slide
            return "go on"
        return brief(self.lines[self.at].text, LONGEST_PREVIEW)


def script_of(session: Session) -> Script | None:
    """The one that is under way."""
    return session.presentation if isinstance(session.presentation, Script) else None


# ---- Through a pipe


def paced(lines: Iterable[tuple[int, str]], session: Session) -> Iterator[tuple[int, str]]:
    """Piped lines, with a `next` wherever a person would press Enter.

    A demo takes an empty line for Enter. A lesson runs on to each question by itself. Once the
    input ends, both play to their end, and practice stops.
    """
    number = 0  # of the latest piped line. Each `next` that is added borrows it
    yield from _run_on_to_question(session, number)
    for number, line in lines:
        if not line.strip() and _waits_for_enter(session):
            yield number, "next"
        else:
            yield number, line
        yield from _run_on_to_question(session, number)

    # The input has ended. From here on, `next` also answers each question.
    script = script_of(session)
    if script and not script.writes_own_lines:
        while session.question or not script.is_over():
            time.sleep(script.delay or 0)
            yield number, "next"


def _run_on_to_question(session: Session, number: int) -> Iterator[tuple[int, str]]:
    """The loop ends, because repl.py plays each `next` before this generator goes on."""
    while session.is_lesson() and _waits_for_enter(session):
        yield number, "next"


def _waits_for_enter(session: Session) -> bool:
    script = script_of(session)
    return script is not None and not script.is_over() and session.question is None
