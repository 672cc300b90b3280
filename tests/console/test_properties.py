"""What must hold after any mix of commands."""

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.console.commands import GAME_COMMANDS
from engine.console.drawing.text import figure_lines
from engine.formats.saved import Saved, read_save, write_save
from engine.terms import FLAG, OPEN, Board
from mines import Minesweeper, State
from tests.running import say, session_of

ON_FILES = {"save", "load", "export"}
number = st.integers(0, 6).map(str)
cell = st.builds("{} {}".format, st.integers(1, 4), st.integers(1, 5))
moves = st.one_of(
    st.builds("{} {}".format, st.sampled_from("rrrffcm?"), cell),
    st.builds("{} {} {}".format, st.sampled_from("rfc"), cell, cell),
    st.builds("{} {}".format, cell, st.sampled_from("#@0")),
)
fair_lines = st.one_of(
    moves,
    st.builds("{} {}".format, st.sampled_from(["why", "prob", "p", "show"]), cell),
    st.sampled_from(["hint", "prob", "undo", "redo", "help", "auto 1", "auto", "review"]),
)
lines = st.one_of(
    fair_lines,
    fair_lines,
    st.sampled_from(["undo 3", "redo 2", "auto all", "xray on", "new 4 5 6", "restart", "skip"]),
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
)


def position(game):
    matrices = game.layout(), game.masks()
    return matrices, game.size(), game.state(), game.flags(), game.seen(), game.view()


def history(game):
    moves = [step.move for step in game.steps], game.undone
    return [[(move.action, list(move.cells), move.joined) for move in part] for part in moves]


def check_counters(game):
    cells = list(zip(game.layout(), game.masks(), strict=True))
    assert game.flags() == game.masks().count(FLAG)
    assert game.seen() == cells.count((0, OPEN))
    assert sum(game.layout()) == (game.count() if game.dealt else 0)
    assert (game.state() == State.LOST) == ((1, OPEN) in cells)


def check_advice(game, reply):
    advice = (reply.data or {}).get("advice")
    if advice and advice["verdict"] != "guess":
        assert game.mine.get(advice["row"] - 1, advice["col"] - 1) == (advice["verdict"] == "mine")


def check_undo_and_saving(game):
    loaded = read_save(write_save(Saved(game, "a", False)), Minesweeper)[0]
    assert (position(loaded), history(loaded)) == (position(game), history(game))
    if loaded.steps:
        loaded.undo()
        check_counters(loaded)
        loaded.redo()
        assert (position(loaded), history(loaded)) == (position(game), history(game))


@settings(max_examples=250)
@given(games, st.lists(lines, min_size=5, max_size=25))
def test_any_mix_of_commands(game, script):
    session = session_of(game, seed=1)
    for line in script:
        before, earlier = position(session.game), history(session.game)
        reply = say(session, line)
        game = session.game
        if reply is None or reply.error:
            assert (position(game), history(game)) == (before, earlier)
            continue
        if not reply.whole:
            old, new = before[-1].cells, game.view().cells
            assert sorted(reply.changed or ()) == [i for i in range(len(new)) if old[i] != new[i]]
        assert all(map(str.isprintable, figure_lines(reply.figure()) if reply.figure else []))
        check_counters(game)
        check_advice(game, reply)
        check_undo_and_saving(game)


@settings(max_examples=150)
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
            said = [(r.text, r.data, r.figure and figure_lines(r.figure())) for r in answers]
            assert said[0] == said[1]
