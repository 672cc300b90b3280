"""What must hold after any mix of commands."""

import os
import tempfile
from collections import Counter
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from mines import Minesweeper, State
from mines.formats.saves import read_save, write_save
from mines.repl import evaluate
from mines.screen.layout import figure_lines
from mines.start.table import GAME_COMMANDS
from mines.storage import records
from mines.storage.standings import games_among
from mines.terms import FLAG, OPEN, Board
from tests.running import say, session_of
from tests.storage.window import Window, kept

ON_FILES = {"save", "load", "export"}
number = st.integers(0, 6).map(str)
cell = st.builds("{} {}".format, st.integers(1, 4), st.integers(1, 5))
block = st.builds("{} {}".format, *(st.sampled_from(["1", "3", "1-2", "2-4"]),) * 2)
move = st.builds("{} {}".format, st.sampled_from("rrrffcsm?"), st.one_of(cell, cell, block))
moves = st.one_of(
    move,
    cell,
    st.builds("{} {} {}".format, st.sampled_from("rfcs"), cell, cell),
    st.builds(str.join, st.sampled_from([" ", "; "]), st.lists(move, min_size=2, max_size=3)),
    st.builds("{} {}".format, cell, st.sampled_from("#@0")),
)
fair_lines = st.one_of(
    moves,
    st.builds("{} {}".format, st.sampled_from(["why", "prob", "p", "show"]), cell),
    st.sampled_from(["hint", "prob", "undo", "redo", "help", "auto 1", "auto", "review"]),
)
new_games = st.builds(
    "new {} {}".format,
    st.sampled_from(["", "4 5 3", "--seed 1"]),
    st.sampled_from(["", "--autoflag", "--no-autoflag", "--no-guess", "--win both", "--first any"]),
)
lines = st.one_of(
    fair_lines,
    fair_lines,
    st.sampled_from(["undo 3", "redo 2", "auto all", "xray on", "pause", "restart", "skip"]),
    new_games,
    st.sampled_from(["ask safe", "ask mine", "ask chord", "ask best", "setup o*o. .F.."]),
    st.builds(
        lambda name, words: " ".join([name, *words]),
        st.sampled_from(sorted(GAME_COMMANDS.by_name.keys() - ON_FILES)),
        st.lists(number, max_size=3),
    ),
    st.text(max_size=8).filter(lambda text: not any(name in text.lower() for name in ON_FILES)),
)
games = st.builds(
    Minesweeper,
    st.just(4),
    st.just(5),
    st.integers(0, 7),
    st.integers(0, 999),
    win=st.sampled_from(["open", "flag", "both"]),
    first=st.sampled_from(["opening", "safe", "any"]),
    no_guess=st.sampled_from([False, False, False, True]),
    autoflag=st.booleans(),
)


def position(game):
    matrices = game.mine.flat(), game.mask.flat()
    return matrices, game.size(), game.state(), game.flags(), game.seen(), game.view()


def history(game):
    moves = [step.move for step in game.history.steps], game.history.undone
    return [[move._replace(cells=list(move.cells)) for move in part] for part in moves]


def check_counters(game):
    cells = list(zip(game.mine.flat(), game.mask.flat(), strict=True))
    assert game.flags() == game.mask.flat().count(FLAG)
    assert game.seen() == cells.count((0, OPEN))
    assert sum(game.mine.flat()) == (game.count() if game.dealt else 0)
    assert (game.state() == State.LOST) == ((1, OPEN) in cells or game.history.resigned)


def check_advice(game, reply):
    advice = (reply.data or {}).get("advice")
    if advice and advice["verdict"] != "guess":
        assert game.mine.get(advice["row"] - 1, advice["col"] - 1) == (advice["verdict"] == "mine")


def check_undo_and_saving(game):
    loaded = Minesweeper.from_save(read_save(write_save(game.to_save())))
    assert (position(loaded), history(loaded)) == (position(game), history(game))
    assert (loaded.seed, loaded.history.origin) == (game.seed, game.history.origin)
    if loaded.history.steps:
        loaded.undo()
        check_counters(loaded)
        loaded.redo()
        assert (position(loaded), history(loaded)) == (position(game), history(game))


@settings(max_examples=200)
@given(games, st.booleans(), st.lists(lines, min_size=5, max_size=25))
def test_any_mix_of_commands(game, interactive, script):
    session = session_of(game, seed=1, interactive=interactive)
    for line in script:
        before, earlier = position(session.game), history(session.game)
        reply = say(session, line)
        game = session.game
        if reply is None or reply.error:
            assert (position(game), history(game)) == (before, earlier)
            continue
        if "board" not in reply.data:
            old, new = before[-1].cells, game.view().cells
            assert sorted(reply.changed or ()) == [i for i in range(len(new)) if old[i] != new[i]]
        assert all(map(str.isprintable, figure_lines(reply.picture()) if reply.picture else []))
        check_counters(game)
        check_advice(game, reply)
        if not game.history.resigned:  # which `redo` does not play again
            check_undo_and_saving(game)


comings_and_goings = st.one_of(
    st.sampled_from(["r 1 1", "r 4 5", "f 2 2", "r 1-4 1-5", "auto all", "undo", "redo", "pause"]),
    st.sampled_from(["restart", "new --seed 1", "resume 1", "resume 2", "reopen"]),
    st.sampled_from(["? 1 1", "? 1 2"]),  # so that two games often come to the same moves
    st.sampled_from(["save {}", "load {}", "load {}"]),
    st.one_of(moves, new_games),
)


def name_of(game, game_id):
    return game_id, repr(history(game)[0]).removesuffix("]"), game.mine.flat(), game.mask.flat()


def goes_on(name, game):
    """Whether this game is the named one, perhaps after more moves."""
    game_id, moves, *_ = name
    return game_id == game.history.id and repr(history(game)[0]).startswith(moves)


def is_unfinished(game):
    has_begun = game.history.steps or game.history.undone or (game.dealt and game.history.help)
    return game.state() == State.PLAYING and bool(has_begun)


class Ledger:
    """What the data folder should hold, worked out from the games alone."""

    def __init__(self):
        self.left = []  # the unfinished games that are not in hand
        self.in_hand = []
        self.endings = []

    def note(self, session, is_another_game, has_moved):
        game = session.game
        now = [name_of(game, game.history.id)] * is_unfinished(game)
        if is_another_game:
            self.left = [name for name in self.left + self.in_hand if not goes_on(name, game)]
        elif has_moved and game.state() != State.PLAYING:
            self.endings.append((game.history.id, game.state() == State.WON))
        self.in_hand = now

    def check(self):
        on_disk = [name_of(Minesweeper.from_save(saved), saved.id) for saved in kept()]
        assert Counter(on_disk) == Counter(self.left + self.in_hand)
        assert on_disk[: len(self.in_hand)] == self.in_hand
        stored = list(records.read())
        assert {(record.id, record.won) for record in stored} == set(self.endings)
        counted = games_among(stored)
        assert {game.id for game in counted if game.won} == {id for id, won in self.endings if won}
        clean = [(game.id, game.won) for game in counted if not game.assisted]
        assert all(won == dict(reversed(self.endings))[id] for id, won in clean)


@settings(max_examples=80)
@given(games, st.lists(comings_and_goings, min_size=8, max_size=18))
def test_nothing_is_lost(game, script):
    """`reopen` stands for a kill and a fresh start."""
    with (
        tempfile.TemporaryDirectory() as home,
        patch.dict(os.environ, MINES_HOME=home),
        patch("os.fsync"),
    ):
        window, ledger = Window(game), Ledger()
        for line in ["? 1 1", "save {}", *script]:
            session = window.session
            old, play_id, earlier = session.game, session.sitting, history(session.game)
            if line == "reopen":
                window = Window(Minesweeper(4, 5, 3, seed=1), resume=bool(kept()))
            else:
                evaluate(session, line.format(os.path.join(home, "save")))
            session = window.session
            if line == "restart":
                assert (session.game.seed, session.game.history.origin) == (
                    old.seed,
                    old.history.origin,
                )
                assert session.game.mine.flat() == old.mine.flat()
            ledger.note(session, session.sitting != play_id, history(session.game) != earlier)
            ledger.check()


@settings(max_examples=120)
@given(st.randoms(use_true_random=False), st.lists(fair_lines, min_size=5, max_size=15))
def test_replies_reveal_nothing_about_hidden_cells(chance, script):
    """Two games that differ only where the player cannot see must answer alike."""
    layout = bytearray(chance.random() < 0.2 for _ in range(19)) + b"\0"
    other = layout.copy()
    far = [0, 1, 5, 6]
    for index, source in zip(far, chance.sample(far, 4), strict=True):
        other[index] = layout[source]
    sessions = [session_of(Minesweeper(seed=1)) for _ in range(2)]
    for session, mines in zip(sessions, (layout, other), strict=True):
        session.game.set_up(Board(4, 5, bytes(mines), start=19))
        session.begin(session.game)
    for line in script:
        if sessions[0].game.view() != sessions[1].game.view():
            return
        answers = [say(session, line) for session in sessions]
        if sessions[0].game.view() == sessions[1].game.view() and not sessions[0].game.state():
            said = [(r.text, r.data, r.picture and figure_lines(r.picture())) for r in answers]
            assert said[0] == said[1]
