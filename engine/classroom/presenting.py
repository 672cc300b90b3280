"""Stepping through a demo, a lesson or practice."""

import time
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from engine.console.arguments import NOTHING
from engine.console.command import Command, Group, Help, always
from engine.console.files import read_file, shown
from engine.console.interpreter import respond
from engine.console.lines import ask, enter_within
from engine.console.reply import NEW_SCREEN, Reply, Role, Words, caption, complaint, notes, without
from engine.console.session import OPENINGS, SECRET, Presentation, Session, Slide
from engine.console.transcript import write_lines
from engine.formats.lines import GARBLED, SAVE_AS_UTF8, decode
from engine.grid import rows_of
from engine.placement import Dice
from engine.screen.figure import Table
from engine.solver.proof import ProofKind
from engine.solver.puzzles import KINDS, Puzzle, puzzles
from engine.terms import Refusal
from engine.text import did_you_mean, quote, visible
from engine.wording.advice import NUDGES
from engine.wording.phrases import listed

NO_SCRIPT = "No demo or lesson is running. Start one with mines lesson or mines --demo SCRIPT."
THE_END = "That is the end. You can play on, go back, or quit."
MOST_STEPS_BACK = 200


def first_screen(session: Session, options: Namespace, said: list[str]) -> Reply:
    """A script that opens by choosing its board starts on that board."""
    if options.lesson == "":
        session.finished = True
        return _lesson_list()
    show, warnings = _presentation(options)
    session.presentation = show
    title = caption(show.take_caption())
    if show.next_name() in OPENINGS:
        first = _run(session, *show.take())
        if first.error:
            raise Refusal(first.error, complaint(first))
        said = first.text
    data = session.rule_fields() | session.game_fields()
    slide = carry_on(session, Reply(session.board, *said, *title, data=data))
    words, captions = without(slide.parts, Role.CAPTION), caption(slide.words(Role.CAPTION))
    return slide.with_parts(*words, *notes(warnings), *captions)


def _presentation(options: Namespace) -> tuple[Presentation, Sequence[str]]:
    if options.practice is not None:
        return Practice(kind_named(options.practice or "single"), options.seed), ()
    text, warnings = read_lesson(options.lesson) if options.lesson else read_script(options.demo)
    return Presentation(text, options.delay, is_lesson=bool(options.lesson)), warnings


def _lesson_list() -> Reply:
    titles = lesson_titles()
    table = Table([(str(n), *lesson) for n, lesson in enumerate(titles.items(), 1)])
    said = ["Start one with mines lesson NAME, or its number. mines practice sets puzzles."]
    return Reply(table, *said, data={"lessons": titles}, cmd="lesson")


def forward(session: Session, _: None) -> Reply:
    show = session.presentation
    if session.question:
        if answer := session.question.give_answer(session):
            return answer
        session.question = None
        if show is None:
            return Reply("The question has no answer in this position, so it is dropped.")
    if show is None:
        return Reply(NO_SCRIPT)
    if show.is_asking():  # other commands have played the question away
        return _show_again(session, show, "Here is the question's position again.")
    if show.is_over():
        return Reply(THE_END)
    is_secret = show.next_name() in SECRET
    number, line = show.lines[show.at]
    step = _run(session, number, line, "" if is_secret else visible(line))
    show.take()  # only now, so that a step which Ctrl-C calls off is still the next
    return carry_on(session, step)


def back(session: Session, _: None) -> Reply:
    show = session.presentation
    if show is None:
        return Reply(NO_SCRIPT)
    if len(show.shown) > 1:
        show.shown.pop()
    return _show_again(session, show)


def _show_again(session: Session, show: Presentation, *remark: str) -> Reply:
    show.at, snapshot, earlier = show.shown[-1]
    session.restore(snapshot)
    question = {"question": session.question.name} if session.question else {}
    return Reply(
        NEW_SCREEN if show.is_lesson else None,
        earlier.picture or session.board,
        *earlier.tables,
        *earlier.text,
        *remark,
        *caption(earlier.words(Role.CAPTION)),
        data=question | session.game_fields(),
        more=earlier.more,
    )


def slide_that_asks(session: Session) -> Reply | None:
    """The slide that set the question in hand; None if it was typed instead."""
    show = session.presentation
    is_scripted = show and show.shown[-1].snapshot["question"] is session.question
    return show.shown[-1].reply if show and is_scripted else None


def note_try(session: Session, result: str) -> list[str]:
    """Tell the lesson how a try at its question went. Practice may have a word to say."""
    show = session.presentation
    return show.note(result) if show and show.is_asking() else []


def carry_on(session: Session, step: Reply) -> Reply:
    """The slide for a step: its reply, the captions that follow it, and their question."""
    show = session.presentation
    if show is None:
        return step
    comments, asked = [], Reply()
    if not session.question:
        comments = show.take_caption()
        if show.next_name() == "ask":
            asked = _set_question(session, show)
        elif show.is_over() and not session.finished:
            comments.append(THE_END)
    # A question about the plain board goes under the picture that the script has just drawn.
    keeps_picture = step.cmd and step.picture and asked.picture == session.board
    picture = step.picture if keeps_picture else asked.picture or step.picture
    others = [part for part in step.parts if part is not step.picture]
    top = len(step.words(Role.ECHO))  # so many stand above the picture
    parts = [*others[:top], picture, *others[top:]]
    slide = step.with_parts(
        NEW_SCREEN if show.is_lesson else None, *parts, *caption([*comments, *asked.text])
    )
    slide.data = {**step.data, **asked.data, **show.fields()}
    show.shown.append(Slide(show.at, session.snapshot(), slide))
    del show.shown[:-MOST_STEPS_BACK]
    if session.xray:  # so the new slide shows the mines
        session.note_help(Help.TELLS)
    return slide


def _set_question(session: Session, show: Presentation) -> Reply:
    asked = _run(session, *show.lines[show.at])
    if asked.error:  # a faulty one is left to be the next step, and refused like any other
        return Reply()
    show.take()
    return asked


def _run(session: Session, number: int, line: str, played: str = "") -> Reply:
    # Hidden while its line runs, so that a script's own `next` or `back` cannot loop for ever.
    show, session.presentation = session.presentation, None
    try:
        reply = respond(session, line) or Reply()
    finally:
        session.presentation = show
    step = reply.with_parts(Words(played, Role.ECHO, "bold") if played else None, *reply.parts)
    if step.error:
        step.data = {**step.data, "line": number}
    return step


# ---- `mines practice`: a lesson that writes its own script, one puzzle at a time

READY = 3  # right at the first try so many times in a row, a player moves up a kind
WELCOME = f"Get {READY} in a row to move up. Every flag is right. Type nudge for help, or quit."


def kind_named(word: str) -> ProofKind:
    names = ProofKind.words()
    if word.lower() not in names:
        choices = f"choose {listed(names, last='or')}.{did_you_mean(word.lower(), names)}"
        raise Refusal("bad_arguments", f"{quote(word)} is not a kind of puzzle: {choices}")
    return ProofKind(word.lower())


class Practice(Presentation):
    is_endless = True

    def __init__(self, kind: ProofKind, seed: int | None) -> None:
        super().__init__("", is_lesson=True)
        dice = Dice(seed)
        self.supply = {each: puzzles(each, dice) for each in KINDS}
        self.kind = kind
        self.asked = self.right = self.streak = 0
        self.has_slipped = False  # on the puzzle in hand
        self._add_puzzle()

    def note(self, result: str) -> list[str]:
        if not self.is_over():  # the player went back to a puzzle that has been counted
            return []
        if result not in ("right", "skipped"):
            self.has_slipped |= result != "other"
            return []
        is_clean = result == "right" and not self.has_slipped
        self.asked, self.right = self.asked + 1, self.right + is_clean
        self.streak, self.has_slipped = self.streak + 1 if is_clean else 0, False
        said = [f"Right at the first try: {self.right} of {self.asked}.{self._move_up()}"]
        self._add_puzzle()
        return said

    def fields(self) -> dict[str, Any]:
        return {"kind": str(self.kind), "tally": {"right": self.right, "asked": self.asked}}

    def _move_up(self) -> str:
        if self.streak != READY:
            return ""
        if self.kind is KINDS[-1]:
            return f" That is {READY} in a row of the hardest kind. Go on, or quit."
        self.kind, self.streak = KINDS[KINDS.index(self.kind) + 1], 0
        return f" That is {READY} in a row, so you move up to {self.kind}."

    def _add_puzzle(self) -> None:
        puzzle = next(self.supply[self.kind])
        title = f"# Puzzle {self.asked + 1}, {self.kind}. {NUDGES[self.kind]}"
        script = [_as_setup(puzzle), title, f"ask {puzzle.answer.verdict}"]
        if not self.lines:
            script.insert(1, f"# {WELCOME}")
        self.lines += enumerate(script, len(self.lines) + 1)


def _as_setup(puzzle: Puzzle) -> str:
    signs = "".join(
        "o" if glyph.isdigit() else "*" if glyph == "." and mine else glyph
        for glyph, mine in zip(puzzle.view.cells, puzzle.layout, strict=True)
    )
    return "setup " + " ".join(rows_of(signs, puzzle.view.cols))


# ---- Scripts: ordinary command lines, whose comments are shown as captions

LESSONS = Path(__file__).parents[1] / "lessons"


def read_script(name: str) -> tuple[str, list[str]]:
    """Its text, and any warning. One in an old encoding still plays: only its captions suffer."""
    text = decode(read_file(name))
    number = text.partition(GARBLED)[0].count("\n") + 1
    cause = f"In {shown(name)}, line {number} is not UTF-8: {SAVE_AS_UTF8}."
    return text, [f"Some captions will be garbled. {cause}"] * (GARBLED in text)


def lessons() -> dict[str, Path]:
    """The shipped lessons in their order, by name: `3-flood-fill.txt` is `flood-fill`."""
    return {path.stem.partition("-")[2]: path for path in sorted(LESSONS.glob("*.txt"))}


def lesson_titles() -> dict[str, str]:
    scripts = {name: path.read_text("utf-8") for name, path in lessons().items()}
    return {
        name: text[text.index("#") + 1 :].split("\n")[0].strip() for name, text in scripts.items()
    }


def read_lesson(name: str) -> tuple[str, list[str]]:
    """A shipped lesson by its name or number, or else a teacher's own file."""
    shipped = lessons()
    numbered = {str(number): path for number, path in enumerate(shipped.values(), 1)}
    if path := (shipped | numbered).get(name.lower().replace(" ", "-")):
        return path.read_text("utf-8"), []
    if any(sign in name for sign in "./\\"):
        return read_script(name)
    advice = did_you_mean(name.lower(), shipped) or " mines lesson lists them."
    raise Refusal("file_error", f"there is no lesson {quote(name)}.{advice}")


# ---- The pace: a step for each Enter, or by itself in a pipe


def next_line(session: Session) -> str:
    show, on_enter = session.presentation, session.on_enter()
    step = f"({show.progress()}) " if show and show.is_lesson and not show.is_endless else ""
    if session.question:
        return ask(f"{step}your {session.question.wants}> ").strip() or on_enter or "ask"
    if show is None or show.is_over():
        return ask(step + session.prompt).strip() or on_enter
    if show.delay is not None:
        if not enter_within(show.delay):
            return on_enter or "next"
        if line := ask("").strip():
            return line
        write_lines(["Paused."])
    upcoming = on_enter or show.upcoming()
    line = ask(f"{step}[Enter: {upcoming}] ").strip()
    # A learner may type the command that the prompt shows, and it must not then be played twice.
    return line if line not in ("", upcoming) else on_enter or "next"


def paced(lines: Iterable[tuple[int, str]], session: Session) -> Iterator[tuple[int, str]]:
    """Piped lines, with a `next` wherever a person would press Enter.

    A demo takes an empty line for Enter. A lesson runs on to each question by itself. Once the
    input ends, both play to their end, and practice stops.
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
    while not show.is_endless and (session.question or not show.is_over()):
        time.sleep(show.delay or 0)
        yield number, "next"


COMMANDS = [
    Command("next skip", NOTHING, forward, Group.CLASSROOM,
            "go on in a lesson", "next",
            "Plays the next step of a demo or lesson, as Enter does, or answers its question.",
            fair=always),
    Command("back", NOTHING, back, Group.CLASSROOM,
            "step back in one", "back",
            "Returns to the previous step of a demo or lesson.", fair=always),
]  # fmt: skip
