"""Notebooks, editors and plain pipes, with a person at the other end."""

import io
import os
import signal
import subprocess
import sys
import threading

import pytest

import mines
from mines.console import hosts
from tests.running import MINES, ROOT, last, run

CHINESE = "\u738b\u4e94 caf\u00e9"


def test_interactive_gives_prompts_an_autosave_and_records_over_pipes():
    played = run("--seed 7 --interactive", "r 3 4\nnonsense\n2 3\n")
    assert played.status == 0
    assert played.out.count("mines> ") == 4
    assert "\x1b" not in played.out
    assert "hides no mine" in played.out
    assert "c 3 4 chords" in played.out
    assert last("--resume")["flags"] == 1
    run("--resume --interactive", "r 1 6 1 7 1 8 2 6 2 7 2 8 3 6 3 7 3 8\n")
    assert [(row["games"], row["wins"]) for row in last("", "stats")["stats"]] == [(1, 0)]


def test_an_interactive_lesson_waits_and_gives_no_answer_away():
    assert "One answer" in run("lesson single-clues").out
    waiting = run("lesson single-clues --interactive").out
    assert "One answer" not in waiting
    assert "your move> " in waiting


def test_ctrl_d_as_windows_sends_it():
    assert "seed 7" not in run("--seed 7 --interactive", "\x04\nshow\n").out.split("mines> ")[1]


def shell_stream(module, is_terminal):
    """An editor's stream: text only, with no file behind it and other bytes in its `buffer`."""

    class Stream(io.StringIO):
        buffer = io.BufferedReader(io.BytesIO(b"this is not the user's input\n"))

        def isatty(self):
            return is_terminal

    Stream.__module__ = module
    return Stream


@pytest.mark.parametrize(
    "kind", [shell_stream("idlelib.run", True), shell_stream("thonny.plugins.back", False)]
)
def test_an_editor_s_shell(kind, monkeypatch, tmp_path):
    def output(arguments, typed):
        monkeypatch.setattr(sys, "stdin", kind(typed))
        monkeypatch.setattr(sys, "stdout", kind())
        assert mines.main(arguments) == 0
        return sys.stdout.getvalue()

    (tmp_path / "demo").write_text("r 3 4\nf 1 4\n")
    assert "9 mines left" in output(
        ["--demo", str(tmp_path / "demo"), "--delay=0.01", "--seed=7"], ""
    )
    assert "mines> " in output([], "quit\n")
    assert '"flags": 1' in output(["--json"], "f 1 1\n")


def test_main_works_off_the_main_thread_and_leaves_things_as_they_were(monkeypatch):
    def settings():
        streams = [(s, s.encoding, s.errors, s.closed) for s in (sys.stdin, sys.stdout, sys.stderr)]
        return streams, [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]

    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    statuses = []
    for start in threading.Thread.run, threading.Thread.start:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"r 1 1\n"), "cp1252"))
        before = settings()
        thread = threading.Thread(target=lambda: statuses.append(mines.main(["--interactive"])))
        start(thread)
        if thread.ident:
            thread.join()
        assert settings() == before
    assert statuses == [0, 0]


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "gbk"])
def test_users_text_comes_out_of_a_pipe_as_utf_8(encoding, tmp_path):
    (tmp_path / "demo").write_text(f"# {CHINESE} \x1b[2J\nsave {CHINESE}\n", "utf-8")
    settings = os.environ | {"PYTHONIOENCODING": encoding}
    command = [*MINES, "--demo", "demo"]
    out = subprocess.run(command, input=b"", capture_output=True, cwd=tmp_path, env=settings).stdout
    assert f"# {CHINESE} \\x1b[2J\n".encode() in out
    assert f'"{CHINESE}"'.encode() in out
    assert (tmp_path / CHINESE).exists()


@pytest.mark.skipif(os.name != "nt", reason="needs Windows")
@pytest.mark.parametrize(
    ("name", "is_window"), [("msys-12ab-pty0-to-master", True), ("msys-12ab-pipe-0x3", False)]
)
def test_git_bash_s_window_is_told_from_its_other_pipes(name, is_window):
    import _winapi
    import msvcrt

    duplex = _winapi.PIPE_ACCESS_DUPLEX
    handle = _winapi.CreateNamedPipe(rf"\\.\pipe\{name}", duplex, 0, 1, 512, 512, 0, 0)
    with open(msvcrt.open_osfhandle(handle, 0), "w") as pipe, open(os.devnull) as nothing:
        assert hosts.is_git_bash(pipe) == is_window
        assert not hosts.is_terminal(nothing)


@pytest.fixture(scope="module")
def notebook(tmp_path_factory):
    """Runs a cell in a real kernel, and returns what it printed and what it displayed."""
    pytest.importorskip("ipykernel")
    from jupyter_client.manager import start_new_kernel

    folder = str(tmp_path_factory.mktemp("kernel"))
    settings = os.environ | {"MINES_HOME": folder, "IPYTHONDIR": folder}
    manager, client = start_new_kernel(kernel_name="python3", cwd=ROOT, env=settings)

    def run_cell(code, *typed):
        answers, printed, shown = list(typed), [], {}

        def answer(request):
            printed.append(request["content"]["prompt"])
            client.input(answers.pop(0))

        def note(message):
            printed.append(message["content"].get("text", ""))
            shown.update(message["content"].get("data", {}))

        reply = client.execute_interactive(code, stdin_hook=answer, output_hook=note, timeout=60)
        assert reply["content"]["status"] == "ok", reply["content"]
        assert not answers, reply["content"]
        return "".join(printed), shown

    run_cell("import mines")
    yield run_cell
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("mines.main()", "easy | 9 mines left"),
        ("%run mines.py hard", "hard | 98 mines left"),
        ("mines.main(['--json'])", '"flags": 1'),
    ],
)
def test_a_game_in_a_notebook(notebook, code, said):
    printed, _ = notebook(code, "f 1 1", "quit")
    assert said in printed
    assert ("mines> " in printed) != ("json" in code)


def test_a_lesson_in_a_notebook(notebook):
    printed, _ = notebook("mines.main(['lesson', 'single-clues'])", "f 1 4", "quit")
    assert "your move> " in printed
    assert "Right." in printed


@pytest.mark.parametrize("thing", ["game", "game.view()", "game.mine"])
def test_a_notebook_shows_the_coloured_board(notebook, thing):
    _, shown = notebook(f"game = mines.Minesweeper(seed=7); game.reveal(2, 3); {thing}")
    assert "#" in shown["text/html"]
    assert ">1<" in shown["text/html"]
