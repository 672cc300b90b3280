"""Questions whose answer is typed: a number such as 3 or 0x7F, a word, or a list of cells."""

import re
from collections.abc import Sequence

from engine.batch import Order
from engine.console.classroom.presenting import carry_on, note_try, slide_that_asks
from engine.console.classroom.values import Value
from engine.console.input.cells import bad_arguments
from engine.console.input.parse import NAME_FIRST
from engine.console.input.words import brief, narrow, quote
from engine.console.reply import Reply
from engine.console.session import Session

DECIMAL = re.compile(r"-?[0-9]{1,20}")
WITH_BASE = re.compile(r"0x[0-9a-f]{1,20}|0b[01]{1,64}")
BARE_HEX, BARE_BINARY = re.compile(r"[0-9a-f]{2}"), re.compile(r"[01]{4} ?[01]{4}")
CELLS = re.compile(r"([0-9 ,;()\[\]]|and)+")
NO_CELLS = ("empty", "none", "nothing", "[]")

Reading = int | str | tuple[str, ...]


class ValueQuestion:
    def __init__(self, name: str, value: Value) -> None:
        self.name, self.value = name, value
        self.answers = [answer.strip() for answer in value.answer.split("|")]
        self.is_a_byte = self.answers[0].lower().startswith("0x")
        self.right = {self._reading(_tidy(answer)) for answer in self.answers}

    def pose(self, session: Session) -> Reply:
        words = [f"{self.value.question} (or skip)"]
        return Reply(words, self.value.picture, data={"question": self.name})

    def hear(self, session: Session, line: str) -> Reply | None:
        """None for a command, which works as usual."""
        text = _tidy(line)
        readings = self._readings(text)
        if readings & self.right:
            return self._accept(session, "right", "Right.")
        is_word = all(isinstance(reading, str) for reading in readings)
        name = NAME_FIRST.match(text)
        if not text or (is_word and name and session.commands.get(name[0])):
            return None
        if is_word and not any(isinstance(answer, str) for answer in self.right):
            wanted = "a list of cells, such as 1 2 1 3" if self.name == "queue" else "a number"
            raise bad_arguments(f"{quote(text)} is not {wanted}. ask repeats the question.")
        if self._is_out_of_order(readings):
            again = "Those are the cells, but a queue keeps the order in which they joined it."
            return self._again(session, "other", again)
        verdict = f"No, not {brief(line.strip())}. {self.value.tip}"
        return self._again(session, "wrong", verdict.rstrip())

    def judge(self, session: Session, orders: Sequence[Order]) -> Reply:
        """A move could change the answer, so none is played."""
        return self._again(session, "other", "This question asks for a value, not a move.", ())

    def cell_to_prove(self, session: Session) -> None:
        return None

    def give_answer(self, session: Session) -> Reply:
        return self._accept(session, "skipped", f"The answer is {self.answers[0]}.")

    def _again(
        self, session: Session, result: str, text: str, changed: Sequence[int] | None = None
    ) -> Reply:
        """The verdict, with the question and any code that it is about still in sight."""
        slide = slide_that_asks(session) or Reply(caption=self.pose(session).text)
        data = {"answer": result}
        return Reply(
            [text], slide.figure, changed, data, tables=slide.tables, caption=slide.caption
        )

    def _accept(self, session: Session, result: str, word: str) -> Reply:
        session.question, value = None, self.value
        data = {"answer": result, "value": self.answers[0]}
        said = [f"{word} {value.reason}".rstrip()]
        figure = value.outcome or value.picture or session.drawn.figure
        return carry_on(session, Reply(said, figure, data=data, caption=note_try(session, result)))

    def _reading(self, text: str) -> Reading:
        if self.name == "queue":
            numbers = re.findall("[0-9]+", text)
            if text in NO_CELLS or (CELLS.fullmatch(text) and len(numbers) % 2 == 0):
                return tuple(map(" ".join, zip(numbers[::2], numbers[1::2], strict=False)))
        elif DECIMAL.fullmatch(text) or WITH_BASE.fullmatch(text):
            return int(text, 10 if DECIMAL.fullmatch(text) else 0)
        return text.replace(" ", "")

    def _readings(self, text: str) -> set[Reading]:
        """A byte may also come without its 0x or 0b, and then 92 could mean either of two."""
        readings = {self._reading(text)}
        if self.is_a_byte and BARE_HEX.fullmatch(text):
            readings.add(int(text, 16))
        if self.is_a_byte and BARE_BINARY.fullmatch(text):
            readings.add(int(text.replace(" ", ""), 2))
        return readings

    def _is_out_of_order(self, readings: set[Reading]) -> bool:
        lists = [sorted(cells) for cells in (*readings, *self.right) if isinstance(cells, tuple)]
        return len(lists) == 2 and lists[0] == lists[1]


def _tidy(line: str) -> str:
    return narrow(line).partition("#")[0].strip().casefold()
