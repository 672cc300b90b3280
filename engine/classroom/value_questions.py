"""Questions that ask for a value: a number such as 3 or 0x7F, a word, or a list of cells."""

import re
from collections.abc import Sequence

from ..console.cells import bad_arguments
from ..console.reply import Reply
from ..console.session import Session
from ..console.tokens import NAME
from ..moves import Order
from ..wording.text import brief, narrow, quote
from .slides import as_slide, note_try, slide_that_asks
from .tries import OTHER, RIGHT, SKIPPED, WRONG
from .values import Value

DECIMAL = re.compile(r"-?[0-9]{1,20}")
WITH_BASE = re.compile(r"0x[0-9a-f]{1,20}|0b[01]{1,64}")
BARE_HEX = re.compile(r"[0-9a-f]{2}")  # a byte without its 0x
BARE_BINARY = re.compile(r"[01]{4} ?[01]{4}")  # or without its 0b
CELLS = re.compile(r"([0-9 ,;()\[\]]|and)+")  # such as "(1,2) and (1,3)"
NO_CELLS = ("empty", "none", "nothing", "[]")

Meaning = int | str | tuple[str, ...]  # of an answer: a number, a word, or the names of cells


class ValueQuestion:
    """Answers are compared by their meaning, so that 127, 0x7F and 0b1111111 are all the same."""

    wants = "answer"

    def __init__(self, name: str, value: Value) -> None:
        self.name = name
        self.value = value
        answers = [answer.strip() for answer in value.answer.split("|")]
        self.answer = answers[0]  # the one to show
        self.right_meanings = {self._meaning(_tidy(answer)) for answer in answers}

    def pose(self, session: Session) -> Reply:
        question = f"{self.value.question} (or skip)"
        return Reply([question], self.value.picture, data={"question": self.name})

    def hear(self, session: Session, line: str) -> Reply | None:
        """The verdict on a line, or None if it is empty or a command, and so is no answer."""
        text = _tidy(line)
        meanings = self._possible_meanings(text)
        if meanings & self.right_meanings:
            return self._accept(session, RIGHT, "Right.")
        if not text:
            return None
        is_word = all(isinstance(meaning, str) for meaning in meanings)
        if is_word and _starts_with_command(session, text):
            return None
        word_could_be_right = any(isinstance(meaning, str) for meaning in self.right_meanings)
        if is_word and not word_could_be_right:
            wanted = "a list of cells, such as 1 2 1 3" if self.name == "queue" else "a number"
            raise bad_arguments(f"{quote(text)} is not {wanted}. ask repeats the question.")
        if self._is_out_of_order(text):
            again = "Those are the cells, but a queue keeps the order in which they joined it."
            return self._again(session, OTHER, again)
        verdict = f"No, not {brief(line.strip())}. {self.value.tip}"
        return self._again(session, WRONG, verdict.rstrip())

    def judge(self, session: Session, orders: Sequence[Order]) -> Reply:
        """A move could change the answer, so none is played."""
        reply = self._again(session, OTHER, "This question asks for a value, not a move.")
        reply.changed = ()
        return reply

    def cell_to_prove(self, session: Session) -> None:
        """No cell answers this question, so `hint` is left to choose its own."""

    def give_answer(self, session: Session) -> Reply:
        return self._accept(session, SKIPPED, f"The answer is {self.answer}.")

    def _again(self, session: Session, result: str, text: str) -> Reply:
        """The verdict, with the question and any code that it is about still in sight."""
        slide = slide_that_asks(session) or Reply(captions=self.pose(session).text)
        return Reply(
            text=[text],
            picture=slide.picture,
            tables=slide.tables,
            captions=slide.captions,
            data={"answer": result},
        )

    def _accept(self, session: Session, result: str, lead: str) -> Reply:
        said = [f"{lead} {self.value.reason}".rstrip()]
        slide = slide_that_asks(session)
        captions = slide.captions if slide else []
        if self.name == "value" and session.interactive and len(captions) >= 2:
            # The screen is about to clear, so the author's question is repeated above its answer.
            # It is the last caption but one, since the last is our own "Type your answer".
            authors_question = captions[-2]
            said = [authors_question, *said]
        tally = note_try(session, result)
        session.question = None
        verdict = Reply(
            text=said,
            picture=self.value.answer_picture or self.value.picture or session.drawn.picture,
            captions=tally,
            data={"answer": result, "value": self.answer},
        )
        if slide is None:  # the question was typed, so its answer does not move a script on
            return verdict
        return as_slide(session, verdict)

    def _meaning(self, text: str) -> Meaning:
        if self.name == "queue":
            return _cells_or_word(text)
        return _number_or_word(text)

    def _possible_meanings(self, text: str) -> set[Meaning]:
        """A byte may also come without its 0x or 0b. So 92 may mean ninety-two, or 0x92."""
        meanings = {self._meaning(text)}
        if self.answer.lower().startswith("0x"):
            if BARE_HEX.fullmatch(text):
                meanings.add(int(text, base=16))
            if BARE_BINARY.fullmatch(text):
                meanings.add(int(text.replace(" ", ""), base=2))
        return meanings

    def _is_out_of_order(self, text: str) -> bool:
        given = self._meaning(text)
        right = self._meaning(_tidy(self.answer))
        if isinstance(given, tuple) and isinstance(right, tuple):
            return sorted(given) == sorted(right)
        return False


def _number_or_word(text: str) -> Meaning:
    if DECIMAL.fullmatch(text):
        return int(text)
    if WITH_BASE.fullmatch(text):
        return int(text, base=0)  # base 0 tells Python to go by the 0x or 0b
    return text.replace(" ", "")


def _cells_or_word(text: str) -> Meaning:
    """For "(1,2) and (1,3)" this is ("1 2", "1 3")."""
    if text in NO_CELLS:
        return ()
    numbers = re.findall("[0-9]+", text)
    if CELLS.fullmatch(text) and len(numbers) % 2 == 0:
        rows = numbers[0::2]
        cols = numbers[1::2]
        return tuple(f"{row} {col}" for row, col in zip(rows, cols, strict=True))
    return text.replace(" ", "")


def _starts_with_command(session: Session, text: str) -> bool:
    name = NAME.match(text)
    return name is not None and session.commands.get(name[0]) is not None


def _tidy(line: str) -> str:
    """The line in lower case, without its comment or any spaces at its ends."""
    return narrow(line).partition("#")[0].strip().casefold()
