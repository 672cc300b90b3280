"""Whatever a bot does, it loses one game at most."""

import os
import re
from random import Random
from textwrap import dedent

import pytest

from mines.simulate.bots import Bot
from mines.simulate.tally import Fault
from mines.terms import First, Size
from mines.view import View
from mines.workers.mishaps import Forfeit, Mishap
from tests.running import ROOT
from tests.workers.running import CONTEST, FIRST_HIDDEN, bot, bot_at, standings, write


class Unwatched:
    def allow(self, seconds):
        pass

    def wind(self):
        pass


def move_of(statement, seconds=60.0):
    player = Bot(f"\ndef choose(view):\n    {statement}\n".encode(), "bot.py", seconds, Unwatched())
    player.load()
    return player.move(View.from_rows(["1..", "..."], mines=1))


@pytest.mark.parametrize("answer", ["1, 2", "[1, 2]", "view.hidden()[-1]"])
def test_a_move(answer):
    assert move_of(f"return {answer}") == 5


@pytest.mark.parametrize(
    "statement, kind, message, line",
    [
        ("1 / 0", "exception", "ZeroDivisionError: division by zero", 3),
        ("raise SystemExit(0)", "exception", "SystemExit: 0", 3),
        ("raise KeyboardInterrupt", "exception", "KeyboardInterrupt", 3),
        ("view.number(9, 9)", "exception", "ValueError: the row index", 3),
        ("choose(view)", "exception", "RecursionError", 3),
        ("raise type('Odd', (Exception,), {'__str__': None})", "exception", "Odd", 3),
        ("raise ValueError('a' * 10**6)", "exception", "ValueError: aaa", 3),
        ("pass", "nonsense", "returned None", 2),
        ("return '11'", "nonsense", "returned '11'", 2),
        ("return 1.0, 1", "nonsense", "whole numbers", 2),
        ("return True, True", "nonsense", "whole numbers", 2),
        ("return {0, 1}", "nonsense", "whole numbers", 2),
        ("return 1, 1, 1", "nonsense", "whole numbers", 2),
        ("return -1, 0", "nonsense", "rows are 0-1 and columns 0-2", 2),
        ("return 2, 1", "nonsense", "(2, 1), but rows", 2),
        ("return 10**9999, 1", "nonsense", "but rows", 2),
        ("view.rows = 9; return 5, 1", "nonsense", "rows are 0-1", 2),
        ("return 0, 0", "no_progress", "(0, 0), which is already open", 2),
    ],
)
def test_a_bad_move(statement, kind, message, line):
    with pytest.raises(Forfeit) as caught:
        move_of(statement)
    mishap = caught.value.mishap
    assert mishap.kind == kind
    assert mishap.line == line
    assert message in mishap.message
    assert len(mishap.message) <= 200


def test_a_late_answer_does_not_count():
    with pytest.raises(Forfeit) as caught:
        move_of("import time; time.sleep(0.05); return 1, 1", seconds=0.001)
    assert caught.value.mishap.kind == "timeout"


@pytest.mark.parametrize("statement", ["os._exit(0)", "os.abort()"])
def test_a_bot_that_ends_its_process_loses_only_that_game(statement):
    source = f"""
        import os, random
        def choose(view):
            if random.random() == {Random(CONTEST.player_seed(1)).random()}:
                {statement}
            return 0, 0
    """
    (tally,) = standings([bot(source)], 9, contest=CONTEST._replace(size=Size(2, 2, 0)))
    assert tally.games == 9
    assert tally.wins == 8
    assert tally.faults == 1
    assert tally.first_fault.game == 1
    assert tally.first_fault.mishap.kind == "crash"


@pytest.mark.parametrize("loop", ["time.sleep(999)", "9 ** 9 ** 9"])
def test_an_endless_move_is_stopped_even_if_it_swallows_exceptions(loop):
    source = f"""
        import time
        def choose(view):
            while view.number(0, 1) is not None:
                try: {loop}
                except BaseException: pass
            return 0, 1
    """
    (tally,) = standings([bot(source)], 1, contest=CONTEST._replace(move_seconds=1.0))
    mishap = Mishap("timeout", "took longer than 1 s", line=5)
    assert tally.games == 1
    assert tally.wins == 0
    assert tally.first_fault == Fault(game=1, mishap=mishap, opening=1)


def test_a_load_that_hangs_in_a_game_is_told_the_limit_for_loading():
    source = """
        import os, sys, time
        if os.path.exists("tried"):
            time.sleep(999)
        open("tried", "w").close()
        sys.modules["_mines.simulate.bots"].LOAD_SECONDS = 0.1  # so that this test need not wait
        def choose(view):
            return 0, 0
    """
    (tally,) = standings([bot(source)], 1, contest=CONTEST._replace(move_seconds=1.0))
    assert tally.first_fault.mishap.message == "took longer than 10 s"


def test_printing_and_reading_change_nothing():
    noisy = bot("""
        import os, sys
        print('["played", [1, 1, 0, 0, 0, 0, null]]')
        def choose(view):
            os.write(1, b"\\xff" * 99999)
            os.write(2, b"\\n")
            assert sys.stdin.read() == ""
            return view.hidden()[0]
        sys.stdout.close()
    """)
    quiet, loud = standings([bot(FIRST_HIDDEN), noisy], 5)
    assert loud == quiet
    assert loud.faults == 0


def test_a_bot_may_import_its_neighbours_and_the_game():
    source = """
        from __future__ import annotations
        import dataclasses, helper
        @dataclasses.dataclass
        class Note:
            cell: int
        def choose(view):
            odds = helper.probabilities(view)
            return min(odds, key=odds.get)
        if __name__ == "__main__":
            raise SystemExit
    """
    write({"bot.py": dedent(source), "helper.py": "from mines import probabilities"})
    (tally,) = standings([bot_at("bot.py")], 4)
    assert tally.faults == 0
    assert tally.wins > 0


@pytest.mark.parametrize(
    "source, message",
    [
        ("\ndef choose(view)\n", r"SyntaxError.*line 2"),
        ("choose = 3", "there is no function choose"),
        ("\n\nimport not_there", "ModuleNotFoundError.*line 3"),
        ("import os; os._exit(0)", "its process ended"),
        ("\0", "null bytes"),
    ],
)
def test_a_bot_that_cannot_be_loaded_loses_every_game_at_once(source, message):
    (tally,) = standings([bot(source)], 10**12)
    assert tally.games == 10**12
    assert tally.faults == 10**12
    assert tally.unplayed == 10**12
    assert re.search(message, tally.first_fault.mishap.in_words())


PICK = "def pick(view): return view.hidden()[0]"
USES_OURS = """from mines import View, probabilities
def choose(view):
    assert isinstance(view, View)
    odds = probabilities(view)
    return min(odds, key=odds.get)
"""


@pytest.mark.parametrize(
    "files",
    [
        {"mines.py": USES_OURS},
        {
            "bot.py": f"import engine\n{USES_OURS}engine.pick",
            "engine.py": PICK,
            "mines.py": "1 / 0",
        },
        {
            "bot.py": "import mines\ndef choose(view): return mines.pick(view)",
            "mines.py": "from engine.rule import pick",
            "engine/rule.py": PICK,
        },
    ],
)
def test_a_students_own_engine_and_mines_are_theirs_and_a_classmates_are_not(files):
    write(files)
    contest = CONTEST._replace(is_logged=True)
    (tally,) = standings([bot_at(next(iter(files)))], 4, contest=contest)
    assert tally.first_fault is None


def test_two_bots_keep_their_files_apart(folder):
    source = "import os\nassert not os.path.exists('{}')\nopen('{}', 'w')\n" + FIRST_HIDDEN
    one = bot(source.format("b.txt", "a.txt"), "a.py")
    other = bot(source.format("a.txt", "b.txt"), "b.py")
    assert [tally.faults for tally in standings([one, other], 3)] == [0, 0]
    assert os.listdir(folder) == []


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_copy_does_not_hide_a_death():
    source = "import os, time\ndef choose(view):\n    os._exit(0) if os.fork() else time.sleep(999)"
    (tally,) = standings([bot(source)], 1)
    assert tally.first_fault.mishap.kind == "crash"


def test_the_bot_in_the_manual_wins_most_games():
    manual = (ROOT / "docs" / "bots.md").read_text(encoding="utf-8")
    source = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    (tally,) = standings([bot(source)], 20, contest=CONTEST._replace(first=First.ZERO))
    assert tally.faults == 0
    assert tally.wins > 10


@pytest.mark.parametrize(
    "body, words, line",
    [
        ("return view.hidden()[999]", "IndexError: list index out of range", 3),
        ("return view.number(99, 99)", "ValueError", 3),
        ("return (", "SyntaxError", 1),
        ("while True: pass", "took longer", 3),
    ],
)
def test_an_error_in_a_helper_module_names_that_file_and_line(body, words, line):
    source = "from brain import pick\ndef choose(view):\n    return pick(view)"
    write({"Zo\xeb \u738b.py": source, "brain.py": f"def pick(view):\n    {body}\n"})
    contest = CONTEST._replace(move_seconds=0.5)
    (tally,) = standings([bot_at("Zo\xeb \u738b.py")], 1, contest=contest)
    mishap = tally.first_fault.mishap
    assert mishap.message.startswith(words)
    assert mishap.message.endswith(", in brain.py, line 2")
    assert mishap.line == line


def test_an_error_in_a_function_that_a_helper_calls_back_is_the_bots_own():
    source = "from brain import pick\ndef risk(cell): 1 / 0\ndef choose(view): pick(view, risk)"
    write({"bot.py": source, "brain.py": "def pick(view, risk): min(view.hidden(), key=risk)"})
    (tally,) = standings([bot_at("bot.py")], 1)
    assert tally.first_fault.mishap.in_words() == "ZeroDivisionError: division by zero (line 2)"
