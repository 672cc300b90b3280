"""Whatever a bot does, it loses one game at most."""

import os
import re

import pytest

from mines.simulate.bots import Bot
from mines.simulate.tally import Fault
from mines.terms import First, Size
from mines.view import View
from mines.workers.results import Forfeit, Mishap
from tests.check.running import CONTEST, FIRST_HIDDEN, ROOT, bot, standings


class Unwatched:
    def allow(self, seconds):
        pass

    def wind(self):
        pass


def move_of(statement, seconds=60.0):
    player = Bot(bot(f"\ndef choose(view):\n    {statement}\n"), seconds, Unwatched())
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
def test_a_bot_that_ends_its_process_loses_only_that_game(statement, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = f"""
        import os
        def choose(view):
            if not os.path.exists("died"):
                open("died", "w").close()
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


def test_a_bot_may_import_its_neighbours_and_the_game(tmp_path):
    (tmp_path / "helper.py").write_text("from mines import probabilities\n")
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
    (tally,) = standings([bot(source, str(tmp_path / "bot.py"))], 4)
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


@pytest.mark.parametrize(
    "beside, source",
    [
        (
            {"mines.py": "input()", "engine.py": "def pick(odds): return min(odds, key=odds.get)"},
            "import engine\nfrom mines import probabilities\n"
            "def choose(view): return engine.pick(probabilities(view))",
        ),
        (
            {
                "mines.py": "from engine.rule import pick",
                "engine/__init__.py": "",
                "engine/rule.py": "def pick(odds): return min(odds, key=odds.get)",
            },
            "import mines, engine.rule\nassert mines.pick is engine.rule.pick\n"
            "def choose(view): return mines.pick(mines.probabilities(view))",
        ),
    ],
)
def test_a_students_own_engine_and_mines_live_beside_ours(tmp_path, beside, source):
    for name, text in beside.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    (tally,) = standings([bot(source, str(tmp_path / "bot.py"))], 4)
    assert tally.faults == 0
    assert tally.wins > 0


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_copy_does_not_hide_a_death():
    source = "import os, time\ndef choose(view):\n    os._exit(0) if os.fork() else time.sleep(999)"
    (tally,) = standings([bot(source)], 1)
    assert tally.first_fault.mishap.kind == "crash"


def test_the_bot_in_the_manual_is_ten_lines_and_wins_most_games():
    manual = (ROOT / "docs" / "bots.md").read_text(encoding="utf-8")
    source = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    (tally,) = standings([bot(source)], 20, contest=CONTEST._replace(first=First.ZERO))
    assert len(source.splitlines()) <= 10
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
def test_an_error_in_a_helper_module_names_that_file_and_line(tmp_path, body, words, line):
    folder = tmp_path / "Zo\xeb \u738b"
    folder.mkdir()
    (folder / "brain.py").write_text(f"def pick(view):\n    {body}\n")
    source = "from brain import pick\ndef choose(view):\n    return pick(view)"
    contest = CONTEST._replace(move_seconds=1.0)
    (tally,) = standings([bot(source, str(folder / "bot.py"))], 1, contest=contest)
    mishap = tally.first_fault.mishap
    assert mishap.message.startswith(words)
    assert mishap.message.endswith(", in brain.py, line 2")
    assert mishap.line == line
