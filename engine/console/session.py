"""Everything that one run of the program remembers between lines."""

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from copy import copy
from typing import Any, NamedTuple, Protocol

from engine.batch import Order
from engine.console.command import CommandTable, Help
from engine.console.progress import Progress
from engine.console.reply import Reply
from engine.grid import Grid
from engine.history import RULES, Game, first_rule, history_of
from engine.placement import fresh_seed, next_seed
from engine.screen.boards import Style, game_figure, xray_figure
from engine.screen.figure import Figure
from engine.storage.standings import day_of
from engine.terms import PLAYING, First, Origin, Size, State
from engine.text import brief, narrow, visible
from engine.view import View
from engine.whole_board import grid_of, size_of

Snapshot = dict[str, Any]


class BaseSession(ABC):
    """What advice and drawing need: a view. A game has one, and so has a pasted position."""

    grid: Grid
    prompt = "mines> "
    paused = False
    words_come_first = False  # where a screen has no room for both them and the whole board

    def __init__(self, commands: CommandTable, style: Style) -> None:
        self.commands, self.style = commands, style
        self.interactive = style.interactive  # a person is typing, and not a script
        self.drawn = Reply(self.board)  # what `export` writes
        self.more: Sequence[Reply] = ()  # the pages that `more` turns to
        self.focus = 0  # the cell to keep in sight on a large board
        self.progress = Progress()  # how far a slow command has got
        self.presentation: Presentation | None = None  # the demo or lesson under way
        self.finished = False

    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    def board(self) -> Figure:
        """The usual picture."""

    def is_lesson(self) -> bool:
        return bool(self.presentation and self.presentation.is_lesson)

    def can_reveal(self) -> bool:
        """Whether advice may end in a reveal. It must not offer one that would be refused."""
        return True

    def state(self) -> State:
        return PLAYING

    def first_rule(self) -> First:
        """What protects the next reveal."""
        return First.ANY

    def answer_to(self, line: str) -> Reply | None:
        """Hears each line first, and may answer it in place of a command."""
        return None

    def cell_to_prove(self) -> int | None:
        """The cell that a hint should lead to, if that is not the easiest safe one."""
        return None

    def go_on(self) -> None:
        """End a pause. A typo does not, since the board would stay hidden."""
        self.paused = False

    def on_enter(self) -> str:
        """The command that a person's Enter stands for, on an empty line."""
        return "more" if self.more else ""

    def note_help(self, kind: Help) -> None:  # noqa: B027
        """Only a game has a record for help to count against."""

    def snapshot(self) -> Snapshot:
        """The whole session, for `restore` to return to."""
        return dict(vars(self))

    def restore(self, snapshot: Snapshot) -> None:
        vars(self).update(snapshot)


class Question(Protocol):
    """What a learner has been asked. Each method returns None for what is no answer to it."""

    name: str
    wants: str  # "move" or "answer", for the prompt

    def hear(self, session: "Session", line: str) -> Reply | None: ...

    def judge(self, session: "Session", orders: Sequence[Order]) -> Reply | None: ...

    def give_answer(self, session: "Session") -> Reply | None: ...

    def cell_to_prove(self, session: "Session") -> int | None: ...


class Session(BaseSession):
    """A game in a player's hands."""

    def __init__(
        self, game: Game, commands: CommandTable, style: Style, seed: int | None = None
    ) -> None:
        super().__init__(commands, style)
        self.seed = seed  # of the game dealt last, if the run is to be repeatable
        self.xray = False
        self.knows_of_no_guess = False  # it is mentioned once
        self.helped: dict[str, Help] = {}  # the games that are no longer clean, by id
        self.begin(game)

    def begin(self, game: Game, game_id: str = "", helped: Help = Help.NONE) -> None:
        """Put this game in the player's hands."""
        history = history_of(game)
        self.game, self.grid = game, grid_of(game)
        self.play_id = os.urandom(8).hex()  # new whenever a game is taken up, even the same one
        seen = Help.TELLS if self.xray else Help.NONE
        self.game_id = game_id or self.play_id  # its name in the records, which saving keeps
        self.helped = {**self.helped, self.game_id: max(self.help_had(), helped, seen)}
        self.question: Question | None = None
        self.paused = False
        self.touched: Sequence[int] = ()  # the cells whose mask the last command changed
        self.last: Sequence[int] = history.steps[-1].move.cells if history.steps else ()
        start = history.given.start if history.given else None
        self.focus = self.last[-1] if self.last else start or 0

    def daily(self) -> str:
        """Such as "daily 2027-01-31", if that is the game in hand."""
        day = day_of(self.game_id)
        return f"daily {day}" if day else ""

    def point_at(self, cells: Sequence[int]) -> None:
        """Mark these cells as the last move, and keep them in sight."""
        self.last, self.focus = cells, cells[-1]

    def help_had(self) -> Help:
        return self.helped.get(self.game_id, Help.NONE)

    def note_help(self, kind: Help) -> None:
        """Call this once the help has been given."""
        if kind >= Help.TELLS and self.presentation and self.presentation.is_asking():
            self.presentation.note("helped")
        if kind > self.help_had():  # a new dict, since snapshots share the old one
            self.helped = {**self.helped, self.game_id: kind}

    def on_enter(self) -> str:
        """The board again: after a pause, or to fit a window that has been resized."""
        if self.paused or not (self.more or self.presentation):
            return "show"
        return super().on_enter()

    def can_reveal(self) -> bool:
        return not (self.question and self.question.name == "chord")

    def cell_to_prove(self) -> int | None:
        return self.question.cell_to_prove(self) if self.question else None

    def go_on(self) -> None:
        self.paused = False
        history_of(self.game).clock.start()

    def answer_to(self, line: str) -> Reply | None:
        if self.paused and line.strip().lower() == "resume":  # what anyone would type after a pause
            self.go_on()
            return Reply(self.board, data=self.game_fields(), cmd="resume")
        return self.question.hear(self, line) if self.question else None

    def snapshot(self) -> Snapshot:
        return {**vars(self), "game": copy(self.game)}

    def restore(self, snapshot: Snapshot) -> None:
        vars(self).update(snapshot, game=copy(snapshot["game"]))

    def following_seed(self) -> int:
        return fresh_seed() if self.seed is None else next_seed(self.seed)

    def rules(self) -> dict[str, Any]:
        """The rules of the game in hand, as the arguments that would make another like it."""
        return {name: getattr(self.game, name) for name in RULES}

    def game_fields(self) -> dict[str, Any]:
        """The whole game, for JSON."""
        has_seed = history_of(self.game).origin is Origin.DEALT and not self.style.hides_seed
        seed = self.game.seed if has_seed else None
        return {**size_of(self.game)._asdict(), "seed": seed, "board": self.view().to_rows()}

    def rule_fields(self) -> dict[str, str]:
        """For JSON, when a game starts."""
        return {"win": self.game.win, "first": self.game.first}

    def like_this(self, size: Size, seed: int) -> Game:
        return Game(*size, seed, **self.rules())

    def view(self) -> View:
        return self.game.view()

    def state(self) -> State:
        return self.game.state()

    def first_rule(self) -> First:
        return First.ANY if self.game.dealt else first_rule(self.game)

    def board(self) -> Figure:
        if self.xray:
            return self.matrices()
        return game_figure(self.game, self.last, self.focus, self.style, self.daily())

    def matrices(self) -> Figure:
        return xray_figure(self.game, self.touched, self.focus, self.style)

    def matrix_fields(self) -> dict[str, list[list[int]]]:
        """The x-ray for JSON."""
        return {"mine": self.game.mine.to_lists(), "mask": self.game.mask.to_lists()}


# ---- A demo or lesson under way

SECRET = ("setup", "ask")  # these lines would give away the mines, or the answer
OPENINGS = ("setup", "new", "load")  # a script that opens with one starts on that board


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

    def progress(self) -> str:
        """Such as "3 of 12". The first screen is a step, and so is each command and each answer."""
        names = [_first_word(line) for _, line in self.lines]
        steps = [at for at, name in enumerate(names) if not name.startswith("#")]
        first = 0 if steps and names[steps[0]] in OPENINGS else 1  # an opening is the first screen
        done = sum(at < self.at for at in steps) - self.is_asking()
        return f"{first + done} of {first + len(steps)}"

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
