"""`ask`, and the questions that want a value. Those that want a move are in move_questions.py."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from engine.batch import Order
from engine.classroom.move_questions import TASKS, MoveQuestion
from engine.classroom.presenting import carry_on, note_try, slide_that_asks
from engine.classroom.trace import Flood, can_reveal, depth_in_words, recursion_figure, waves_figure
from engine.classroom.xray import byte_in_words, pack
from engine.console.arguments import Arguments, Typed, bad_arguments, one_of, read_cell, read_count
from engine.console.command import Command, Group, Help
from engine.console.parse import NAME_FIRST
from engine.console.reply import Picture, Reply, Role, caption
from engine.console.session import Session
from engine.grid import Grid
from engine.palette import TARGET
from engine.screen.boards import board_panel
from engine.screen.figure import Figure, Key, Panel
from engine.terms import Refusal
from engine.text import brief, narrow, quote, visible
from engine.whole_board import flat, grid_of, numbers_of
from engine.wording.phrases import counted, place, places_listed

# ---- The values, each worked out from the real game

AS_SIGNS = bytes.maketrans(b"\0\1", b".*")


class Value(NamedTuple):
    answer: str  # as a learner would type it
    question: str
    tip: str  # for after a wrong answer
    reason: str = ""  # for after a right one
    picture: Picture | None = None  # to answer from, if that is not the last one drawn
    outcome: Picture | None = None  # to see the answer in, if the first will not do


def number(session: Session, cell: int) -> Value:
    game, name = session.game, place(session.grid, cell)
    layout = _layout(session)
    if layout[cell]:
        raise no_answer(f"{name} is a mine, so it shows no number")
    mines = [other for other in grid_of(game).around(cell) if layout[other]]
    where = f": {places_listed(grid_of(game), mines)}" if mines else ""
    return Value(
        str(len(mines)),
        f"What number will {name} show when it is open?",
        "Count the mines that touch it, at a side or a corner.",
        f"{name} touches {counted(len(mines), 'mine')}{where}.",
        _with_mines(session, cell),
    )


def byte(session: Session, cell: int) -> Value:
    _layout(session)
    packed = pack(flat(session.game.mask)[cell], numbers_of(session.game)[cell])
    return Value(
        f"0x{packed:02X}",
        f"Which byte holds the cell {place(session.grid, cell)}? Type it in hex, such as 0x3C.",
        "Add 0x80 if hidden, 0x40 if flagged, 0x20 for a mine, and 0x10 with any number.",
        byte_in_words(packed),
        _with_mines(session, cell),
    )


def opens(session: Session, cell: int) -> Value:
    flood = _flood(session, cell)
    zeros = sum(len(flood.zeros(wave)) for wave in flood.waves)
    return Value(
        str(flood.size()),
        f"How many cells will r {flood.grid.name(cell)} open, counting that one?",
        "Each 0 opens its neighbours. A number opens only itself, and a flag stays shut.",
        f"Of the cells that open, {zeros} would show a 0." if zeros else "It is not a 0.",
        _with_mines(session, cell),
        partial(waves_figure, flood, flood.stages()),
    )


def depth(session: Session, cell: int) -> Value:
    flood = _flood(session, cell)
    return Value(
        str(max(flood.recursion[1])),
        f"From {place(flood.grid, cell)}, how many calls are under way at the deepest point?",
        "Each 0 calls its first unopened neighbour, in reading order, and waits for it.",
        depth_in_words(flood),
        _with_mines(session, cell),
        partial(recursion_figure, flood),
    )


def wave(session: Session, cell: int, stage: int) -> Value:
    flood = _flood(session, cell, stage)
    return Value(
        str(len(flood.wave(stage))),
        f"How many cells will wave {stage} open?",
        "Count the unopened cells that touch a cell in the queue, each of them once.",
        f"Wave {stage} opens {places_listed(flood.grid, flood.wave(stage)) or 'nothing new'}.",
        partial(waves_figure, flood, stage - 1),
        partial(waves_figure, flood, stage, queue=False),
    )


def queue(session: Session, cell: int, stage: int) -> Value:
    flood = _flood(session, cell, stage)
    cells = [place(flood.grid, zero) for zero in flood.queue(stage)]
    return Value(
        " ".join(cells) or "empty",
        f"What is in the queue after wave {stage}? Give ROW COL for each, or empty.",
        f"The earlier 0s have left the queue. Only the 0s of wave {stage} have joined it.",
        f"Those are the 0s of wave {stage}." if cells else "No 0 has joined, so the flood is over.",
        partial(waves_figure, flood, stage, queue=False),
        partial(waves_figure, flood, stage),
    )


def no_answer(cause: str) -> Refusal:
    return Refusal("no_answer", f"that question has no answer here: {cause}.")


def _layout(session: Session) -> bytes:
    if not session.game.dealt:
        raise no_answer("the mines are not laid until the first reveal")
    return flat(session.game.mine)


def _flood(session: Session, cell: int, stage: int = 1) -> Flood:
    name = place(session.grid, cell)
    if _layout(session)[cell] or not can_reveal(session.game, cell):
        raise no_answer(f"{name} is not a safe cell that can be revealed")
    flood = Flood(session.game, cell)
    if stage > flood.stages():
        raise no_answer(f"the flood from {name} has {counted(flood.stages(), 'wave')}")
    return flood


def _with_mines(session: Session, cell: int) -> Picture:
    """The board beside its mines, since nobody can work these values out without them."""
    game, marks = session.game, {cell: TARGET}
    grid = grid_of(game)
    signs = flat(game.mine).translate(AS_SIGNS).decode()
    panels = [
        Panel(grid, signs, signs, marks, "mines"),
        board_panel(game.view(), marks, session.style, "board"),
    ]
    return partial(Figure, panels, [], cell, key=Key(place(grid, cell)))


# ---- Hearing the answer: a number such as 3 or 0x7F, a word, or a list of cells

DECIMAL = re.compile(r"-?[0-9]{1,20}")
WITH_BASE = re.compile(r"0x[0-9a-f]{1,20}|0b[01]{1,64}")
BARE_HEX, BARE_BINARY = re.compile(r"[0-9a-f]{2}"), re.compile(r"[01]{4} ?[01]{4}")
CELLS = re.compile(r"([0-9 ,;()\[\]]|and)+")
NO_CELLS = ("empty", "none", "nothing", "[]")

Reading = int | str | tuple[str, ...]


class ValueQuestion:
    wants = "answer"

    def __init__(self, name: str, value: Value) -> None:
        self.name, self.value = name, value
        self.answers = [answer.strip() for answer in value.answer.split("|")]
        self.is_a_byte = self.answers[0].lower().startswith("0x")
        self.right = {self._reading(_tidy(answer)) for answer in self.answers}

    def pose(self, session: Session) -> Reply:
        words = [f"{self.value.question} (or skip)"]
        return Reply(self.value.picture, *words, data={"question": self.name})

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
        return self._again(
            session, "other", "This question asks for a value, not a move.", changed=()
        )

    def cell_to_prove(self, session: Session) -> None:
        return None

    def give_answer(self, session: Session) -> Reply:
        return self._accept(session, "skipped", f"The answer is {self.answers[0]}.")

    def _again(self, session: Session, result: str, text: str, **fields: object) -> Reply:
        """The verdict, with the question and any code that it is about still in sight."""
        slide = slide_that_asks(session) or Reply(*caption(self.pose(session).text))
        asked = caption(slide.words(Role.CAPTION))
        return Reply(slide.picture, *slide.tables, text, *asked, data={**fields, "answer": result})

    def _accept(self, session: Session, result: str, word: str) -> Reply:
        session.question, value = None, self.value
        data = {"answer": result, "value": self.answers[0]}
        said = [f"{word} {value.reason}".rstrip()]
        figure = value.outcome or value.picture or session.drawn.picture
        return carry_on(
            session, Reply(figure, *said, *caption(note_try(session, result)), data=data)
        )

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


# ---- The command

OF_A_CELL = {"number": number, "opens": opens, "depth": depth, "byte": byte}
OF_A_WAVE = {"wave": wave, "queue": queue}
KIND = one_of(*TASKS, *OF_A_CELL, *OF_A_WAVE, "value")


class AskRequest(NamedTuple):
    name: str  # empty, to hear the question in hand again
    cell: int = 0
    wave: int = 0
    answer: str = ""  # the author's own, with a tip for a learner who gets it wrong
    tip: str = ""


def read_request(typed: Typed, grid: Grid) -> AskRequest:
    if not typed.words:
        return AskRequest("")
    name = KIND.read(typed._replace(words=typed.words[:1]), grid)
    rest = Typed(f"ask {name}", typed.words[1:])
    if name in OF_A_CELL:
        return AskRequest(name, read_cell(rest, grid))
    if name in OF_A_WAVE:
        if len(rest.words) != 3:
            raise bad_arguments(f"give a cell and a wave. Try ask {name} {grid.example_cell()} 2")
        cell = read_cell(rest._replace(words=rest.words[:2]), grid)
        wave = read_count(Typed(f"{rest.name} {grid.name(cell)}", rest.words[2:]), grid)
        return AskRequest(name, cell, wave or 1)
    if name == "value":
        return _read_own_answer(typed.rest)
    return AskRequest(KIND.read(typed, grid))


def _read_own_answer(text: str) -> AskRequest:
    """From the words after `ask`, as they were typed."""
    end = narrow(f"{text}#").index("#")
    answer = "".join(text[:end].split(None, 1)[1:]).strip()
    if not all(spelling.strip() for spelling in answer.split("|")):
        raise bad_arguments("ask value needs the right answer. Try ask value 0x7F")
    return AskRequest("value", answer=visible(answer), tip=visible(text[end + 1 :].strip()))


def ask(session: Session, request: AskRequest) -> Reply:
    if not request.name:
        return _ask_again(session)
    question = session.question = _question(session, request)
    return question.pose(session)


def _question(session: Session, request: AskRequest) -> MoveQuestion | ValueQuestion:
    name, cell, wave, answer, tip = request
    if name in TASKS:
        return MoveQuestion(session, name)
    if name in OF_A_CELL:
        return ValueQuestion(name, OF_A_CELL[name](session, cell))
    if name in OF_A_WAVE:
        return ValueQuestion(name, OF_A_WAVE[name](session, cell, wave))
    return ValueQuestion(name, Value(answer, "Type your answer", tip))


def _ask_again(session: Session) -> Reply:
    """In a lesson, with the words that led up to it."""
    question = session.question
    if not isinstance(question, MoveQuestion | ValueQuestion):
        raise bad_arguments("there is no question to repeat. Try ask safe, or help ask")
    posed, slide = question.pose(session), slide_that_asks(session)
    if slide is None:
        return Reply(*posed.parts, data=posed.data, idle=True)
    figure = posed.picture or slide.picture
    return Reply(
        figure, *slide.tables, *caption(slide.words(Role.CAPTION)), data=posed.data, idle=True
    )


COMMANDS = [
    Command("ask", Arguments("KIND", read_request, KIND.choices), ask, Group.CLASSROOM,
            "set a question", "ask best",
            "ask safe, ask mine, ask chord and ask best have the solver judge the next move, "
            "and only a right one is played. ask number 3 4, ask opens 3 4, ask depth 3 4 and "
            "ask byte 3 4 wait for a value, and so do ask wave 3 4 2 and ask queue 3 4 2, for "
            "wave 2. ask value 0x7F waits for an answer of your own. Alone, ask repeats the "
            "question.", Help.TELLS),
]  # fmt: skip
