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
from .values import Value

DECIMAL = re.compile(r"-?[0-9]{1,20}")
WITH_BASE = re.compile(r"0x[0-9a-f]{1,20}|0b[01]{1,64}")
BARE_HEX = re.compile(r"[0-9a-f]{2}")  # a byte without its 0x
BARE_BINARY = re.compile(r"[01]{4} ?[01]{4}")  # or without its 0b
CELLS = re.compile(r"([0-9 ,;()\[\]]|and)+")  # such as "(1,2) and (1,3)"
NO_CELLS = ("empty", "none", "nothing", "[]")

Meaning = int | str | tuple[str, ...]  # of an answer: a number, a word, or the names of cells


class ValueQuestion:
    wants = "answer"

    def __init__(self, name: str, value: Value) -> None:
        self.name = name
        self.value = value
        answers = [answer.strip() for answer in value.answer.split("|")]
        self.answer = answers[0]  # the one to show
        self.right = {self._meaning(_tidy(answer)) for answer in answers}

    def pose(self, session: Session) -> Reply:
        question = f"{self.value.question} (or skip)"
        return Reply([question], self.value.picture, data={"question": self.name})

    def hear(self, session: Session, line: str) -> Reply | None:
        text = _tidy(line)
        meanings = self._meanings(text)
        if meanings & self.right:
            return self._accept(session, "right", "Right.")
        if not text:
            return None
        if all(isinstance(meaning, str) for meaning in meanings):  # it is a word
            name = NAME.match(text)
            if name and session.commands.get(name[0]):
                return None
            if not any(isinstance(answer, str) for answer in self.right):
                wanted = "a list of cells, such as 1 2 1 3" if self.name == "queue" else "a number"
                raise bad_arguments(f"{quote(text)} is not {wanted}. ask repeats the question.")
        if self._is_out_of_order(text):
            again = "Those are the cells, but a queue keeps the order in which they joined it."
            return self._again(session, "other", again)
        verdict = f"No, not {brief(line.strip())}. {self.value.tip}"
        return self._again(session, "wrong", verdict.rstrip())

    def judge(self, session: Session, orders: Sequence[Order]) -> Reply:
        """A move could change the answer, so none is played."""
        reply = self._again(session, "other", "This question asks for a value, not a move.")
        reply.changed = ()
        return reply

    def cell_to_prove(self, session: Session) -> None:
        return None

    def give_answer(self, session: Session) -> Reply:
        return self._accept(session, "skipped", f"The answer is {self.answer}.")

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

    def _accept(self, session: Session, result: str, word: str) -> Reply:
        said = [f"{word} {self.value.reason}".rstrip()]
        slide = slide_that_asks(session)
        if self.name == "value" and slide and session.interactive:
            # The author's question is the caption before ours, and the screen is about to clear.
            said = [*slide.captions[-2:-1], *said]
        session.question = None
        verdict = Reply(
            text=said,
            picture=self.value.outcome or self.value.picture or session.drawn.picture,
            captions=note_try(session, result),
            data={"answer": result, "value": self.answer},
        )
        return as_slide(session, verdict)

    def _meaning(self, text: str) -> Meaning:
        if self.name == "queue":
            numbers = re.findall("[0-9]+", text)
            if text in NO_CELLS or (CELLS.fullmatch(text) and len(numbers) % 2 == 0):
                pairs = zip(numbers[0::2], numbers[1::2], strict=True)
                return tuple(f"{row} {col}" for row, col in pairs)
        elif DECIMAL.fullmatch(text):
            return int(text)
        elif WITH_BASE.fullmatch(text):
            return int(text, base=0)  # which goes by the 0x or 0b
        return text.replace(" ", "")

    def _meanings(self, text: str) -> set[Meaning]:
        """A byte may also come without its 0x or 0b, and then 92 could mean either of two."""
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


def _tidy(line: str) -> str:
    return narrow(line).partition("#")[0].strip().casefold()
