"""Everything that one run of the program remembers between lines."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from typing import Any, Protocol

from ..grid import Grid
from ..moves import Order
from ..placement import fresh_seed, next_seed, secret_seed
from ..play.autosave import Autosave
from ..play.game import Game
from ..play.history import Help, new_id
from ..play.other_tries import GamesLeft, remind_from_disk
from ..screen.boards import Style, game_figure, xray_figure
from ..screen.figure import Figure
from ..storage.signals import signals_held_back
from ..storage.standings import day_of
from ..terms import LEVELS, PLAYING, Board, Origin, Refusal, State
from ..view import View
from .command import CommandTable
from .progress import Progress
from .reply import Reply

Snapshot = dict[str, Any]  # every attribute of a session
MOST_MARKED = 1000  # cells of the last move: more than a screen can show


class Question(Protocol):
    """What a learner has been asked. The folder `classroom` has the kinds of question."""

    name: str
    wants: str  # "move" or "answer", for the prompt

    def hear(self, session: "Session", line: str) -> Reply | None:
        """The verdict on a line, or None to have it read as a command."""

    def judge(self, session: "Session", orders: Sequence[Order]) -> Reply | None:
        """The verdict on a line of moves, or None to have them played as usual."""

    def give_answer(self, session: "Session") -> Reply | None:
        """Answer for a learner who gave up. None if the position no longer has an answer."""

    def cell_to_prove(self, session: "Session") -> int | None:
        """The cell that a hint should lead to, if that is not the easiest safe one."""


class Presentation(Protocol):
    """A demo, a lesson or practice that is under way. They too are in the folder `classroom`."""

    is_lesson: bool

    def next_line(self, session: Any) -> str:
        """Show its prompt, and wait for a person's line."""

    def awaits_more(self) -> bool:
        """Whether it would be cut short by another game. Practice never is."""

    def note_help(self) -> None:
        """The learner has been told what is under a cell."""


class BaseSession(ABC):
    """What advice and drawing need: a view. A game has one, and so has a pasted position."""

    grid: Grid
    prompt = "mines> "

    def __init__(self, commands: CommandTable, style: Style) -> None:
        self.commands = commands
        self.style = style
        self.interactive = style.interactive  # a person is typing, and not a script
        self.fair = False  # all help is refused
        self.strict = False  # the first refused line ends the run
        self.drawn = Reply(picture=self.board)  # the last reply with a picture, for `export`
        self.more: Sequence[Reply] = ()  # the pages that `more` turns to
        self.focus = 0  # the cell to keep in sight on a large board
        self.progress = Progress()  # how far a slow command has got
        self.presentation: Presentation | None = None
        self.finished = False

    @abstractmethod
    def view(self) -> View:
        """What the player sees."""

    @abstractmethod
    def board(self) -> Figure:
        """The usual picture."""

    @abstractmethod
    def may_advise_a_reveal(self) -> bool:
        """Whether advice may end in a reveal. It must not offer one that would be refused."""

    def remember(self, reply: Reply) -> None:
        """Keep what `more` and `export` need of a reply."""
        self.more = reply.more
        if reply.picture:
            self.drawn = reply

    def on_enter(self) -> str:
        """The command that a person's Enter stands for, on an empty line."""
        return "more" if self.more else ""

    @contextmanager
    def restored_if_refused(self) -> Iterator[None]:
        """For a command that changes the session before it can know whether it will succeed."""
        before = self.snapshot()
        try:
            yield
        except Refusal:
            self.restore(before)
            raise

    def is_lesson(self) -> bool:
        return self.presentation is not None and self.presentation.is_lesson

    def snapshot(self) -> Snapshot:
        """The session's attributes, for `restore` to return to.

        Their values are shared, and not copied. So `restore` takes back the replacing of a value,
        but not a change made inside one.
        """
        return dict(vars(self))

    def restore(self, snapshot: Snapshot) -> None:
        vars(self).update(snapshot)

    # ---- The rest matter only in a game. These are the answers for a pasted position.

    def state(self) -> State:
        return PLAYING

    def cell_to_prove(self) -> int | None:
        """The cell that a hint should lead to, if that is not the easiest safe one."""
        return None

    def answer_to(self, line: str) -> Reply | None:
        """Hears each line first, and may answer it in place of a command."""
        return None

    def end_pause(self) -> None:
        """Any command ends a pause. A typo does not, since the board would stay hidden."""

    def note_help(self, kind: Help) -> None:
        """Call this once help has been given."""

    def is_puzzle(self) -> bool:
        return False

    def note_refusal(self) -> None:
        """A line has been refused. The score counts those."""

    def has_secrets(self) -> bool:
        """Whether there is anything that help could tell."""
        return False

    def keep(self) -> list[str]:
        """Put a person's game on disk, and return what they should be told of that."""
        return []


class Session(BaseSession):
    """A game in a player's hands."""

    def __init__(
        self, game: Game, commands: CommandTable, style: Style, seed: int | None = None
    ) -> None:
        super().__init__(commands, style)
        # Once a player has chosen a seed, each game's seed follows from the one before, so that the
        # whole run can be repeated. This is the latest in that series, or None if there is none.
        # The seed of the game in hand is `game.seed`.
        self.seed = seed
        self.xray = False
        # Whether a person will look at each step of a lesson, now or in a handout. If so, the
        # verdict on an answer gets a slide of its own, before the next question replaces the board.
        self.sees_slides = style.interactive
        self.knows_of_no_guess = False  # the tip about --no-guess has been given
        self.autosave: Autosave | None = None  # only a person has one
        self.aside: Snapshot | None = None  # the session as it was before a demo or lesson
        self.earlier_games = GamesLeft()  # those of this run, and how much each showed
        self.game = game
        self.begin(game)

    def take_up(self, game: Game) -> None:
        """`begin` a game that may have been played before, such as a save.

        The help that it had in other tries still counts, so loading an old save cannot erase it.
        """
        self.begin(game)
        self.earlier_games.remind(game)
        if self.interactive:
            remind_from_disk(game)

    def begin(self, game: Game) -> None:
        """Make this the game in hand. `take_up`, `begin_on` and `begin_next` all call this."""
        if game is not self.game:
            self.earlier_games.add(self.game)
        history = game.history
        if self.xray:
            history.note_help(Help.TELLS)
        self.game = game
        self.grid = game.grid
        # Every `begin` starts a new sitting, even for the same game. Each has its own autosave.
        self.sitting = new_id()
        self.question: Question | None = None
        self.paused = False
        self.changed_for_xray: Sequence[int] = ()  # cells whose mask the last command changed
        self.highlighted: Sequence[int] = ()  # the cells that are marked as the last move
        self.focus = 0
        if history.steps:
            self.point_at(history.steps[-1].cells[:MOST_MARKED])
        elif history.given and history.given.start is not None:
            self.focus = history.given.start

    def begin_on(self, board: Board) -> None:
        """Start a game on a known board, under the rules of the game in hand."""
        # Any size will do to begin with, since `set_up` replaces it with that of the board.
        game = Game.under(self.game.rules(), LEVELS["easy"], self.game.seed)
        game.set_up(board)
        self.begin(game)

    def point_at(self, cells: Sequence[int]) -> None:
        """Mark these cells as the last move, and keep them in sight."""
        self.highlighted = cells
        self.focus = cells[-1]

    def seed_for(self, chosen: int | None) -> int:
        """The seed of the next game: the chosen one, or else the next in the series, if any."""
        if chosen is not None:
            return chosen
        if self.seed is not None:
            return next_seed(self.seed)
        return new_seed(self.fair)

    def begin_next(self, game: Game, chosen: int | None) -> None:
        """Begin the game that was dealt from `seed_for(chosen)`."""
        is_in_series = chosen is not None or self.seed is not None
        if is_in_series:
            self.seed = game.seed
            game.history.is_chosen = True
        self.begin(game)

    def set_game_aside(self) -> None:
        """Before a demo or lesson. The player's game waits as it is, with its clock stopped."""
        self.leave_presentation()
        was_running = self.game.history.clock.is_running()
        self.game.history.clock.stop()
        # A game whose clock was running is kept as paused, so that coming back restarts the clock.
        self.aside = self.snapshot() | {"paused": was_running}
        self.paused = False  # the demo or lesson itself is not paused

    def leave_presentation(self) -> None:
        """Come back from the demo or lesson, if one is under way."""
        if self.presentation and self.aside:
            self.earlier_games.add(self.game)
            self.restore(self.aside)  # this also puts `presentation` and `aside` back to None
            # If the lesson loaded this same game and showed its mines, that counts as help.
            self.earlier_games.remind(self.game)
            self.end_pause()

    def daily(self) -> str:
        """Such as "daily 2027-01-31", if that is the game in hand."""
        day = day_of(self.game.history.id)
        return f"daily {day}" if day else ""

    # ---- What every session is asked

    def view(self) -> View:
        return self.game.view()

    def board(self) -> Figure:
        if self.xray:
            return self.matrices()
        remarks = [self.daily()] if self.daily() else []
        if self.game.history.help and not self.presentation:  # a lesson keeps no record
            remarks.append("helped")
        return game_figure(self.game, self.highlighted, self.focus, self.style, remarks)

    def matrices(self) -> Figure:
        return xray_figure(self.game, self.changed_for_xray, self.focus, self.style)

    def on_enter(self) -> str:
        """Enter draws the board again, unless there is a page or a slide to go on to."""
        if self.paused:
            return "show"
        if self.more:
            return "more"
        if self.presentation:
            return ""  # an empty line leads to its next slide
        return "show"  # which fits the board to a window that has been resized

    def snapshot(self) -> Snapshot:
        """Moves change the game in place, so it is copied, with its own matrices and history.

        `earlier_games` and `autosave` stay shared, so that going back cannot make them forget.
        """
        return super().snapshot() | {"game": copy(self.game)}

    def restore(self, snapshot: Snapshot) -> None:
        super().restore(snapshot)
        self.game = copy(self.game)  # so that the snapshot can be returned to again

    def state(self) -> State:
        return self.game.state()

    def has_secrets(self) -> bool:
        return self.game.dealt and self.state() is PLAYING

    def may_advise_a_reveal(self) -> bool:
        """A question that asks for a chord would refuse a reveal."""
        return self.question is None or self.question.name != "chord"

    def cell_to_prove(self) -> int | None:
        return self.question.cell_to_prove(self) if self.question else None

    def answer_to(self, line: str) -> Reply | None:
        if self.paused and line.strip().lower() == "resume":  # what anyone would type after a pause
            self.end_pause()
            return Reply(picture=self.board, data=self.game_fields(), cmd="resume")
        verdict = self.question.hear(self, line) if self.question else None
        if verdict:
            verdict.cmd = "answer"
        return verdict

    def end_pause(self) -> None:
        if self.paused:
            self.paused = False
            self.game.history.clock.start()

    def note_help(self, kind: Help) -> None:
        if kind >= Help.TELLS and self.presentation:
            self.presentation.note_help()
        history = self.game.history
        history.note_help(kind)
        if history.puzzle:
            history.puzzle = history.puzzle._replace(hints=history.puzzle.hints + 1)

    def is_puzzle(self) -> bool:
        return self.game.history.puzzle is not None

    def note_refusal(self) -> None:
        if self.state() is PLAYING:
            self.game.history.refused += 1

    def keep(self) -> list[str]:
        notes = []
        if self.autosave and not self.presentation:  # a demo or a lesson keeps nothing
            # The line has been carried out by now, so it is too late for Ctrl-C to call it off.
            with suppress(KeyboardInterrupt), signals_held_back():
                notes = self.autosave.update(self.game, self.sitting)
        return notes

    def keep_for_good(self) -> list[str]:
        """`keep` for the last time, as the run ends, and close the autosave."""
        if self.autosave is None:
            return []
        return self.keep() + self.autosave.close()

    # ---- Fields for JSON

    def game_fields(self) -> dict[str, Any]:
        """The whole game."""
        game = self.game
        has_seed = game.history.origin is Origin.DEALT and not self.fair
        return {
            "rows": game.rows,
            "cols": game.cols,
            "mines": game.mine_count,
            "seed": game.seed if has_seed else None,
            "board": game.view().to_rows(),
        }

    def start_fields(self) -> dict[str, Any]:
        """The whole game with its rules, for when it starts."""
        return {"win": self.game.win, "first": self.game.first, **self.game_fields()}

    def matrix_fields(self) -> dict[str, list[list[int]]]:
        """The x-ray."""
        return {"mine": self.game.mine.to_lists(), "mask": self.game.mask.to_lists()}


def new_seed(is_fair: bool) -> int:
    """In a fair game the seed is hidden, so it must also be too long to find by search."""
    return secret_seed() if is_fair else fresh_seed()
