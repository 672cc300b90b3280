"""Where the program is running, and so whether a person is at the other end."""

import builtins
import errno
import io
import os
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import BuiltinFunctionType
from typing import Any, TextIO

EDITORS = ("idlelib", "thonny")  # their shells put streams of their own in place of ours


def has_person() -> bool:
    """True only where that is certain. Anywhere else a script may be reading what we print."""
    if in_notebook() or _is_an_editors(sys.stdin):
        return True
    return all(is_terminal(stream) or is_git_bash(stream) for stream in (sys.stdin, sys.stdout))


def _is_an_editors(stream: TextIO) -> bool:
    return type(stream).__module__.partition(".")[0] in EDITORS


def in_notebook() -> bool:
    """A kernel serves `input()` and leaves `sys.stdin` empty, unless a program has filled it."""
    serves_input = not isinstance(builtins.input, BuiltinFunctionType)
    is_unfilled = getattr(sys.stdin, "buffer", sys.stdin) is getattr(sys.__stdin__, "buffer", None)
    return "IPython" in sys.modules and serves_input and is_unfilled


def own_arguments() -> list[str]:
    """Those of the command line, unless they were meant for a notebook's kernel."""
    arguments = sys.argv[1:]
    names_kernel_file = any(word == "-f" or word.startswith("--f=") for word in arguments)
    return [] if "IPython" in sys.modules and names_kernel_file else arguments


def is_terminal(stream: TextIO) -> bool:
    """Whether it is a real one, with a size and colours. IDLE's streams only claim to be."""
    if _is_an_editors(stream):
        return False
    if sys.platform == "win32":  # where `isatty` is true of NUL as well
        from ctypes import byref, c_ulong, c_void_p, windll

        handle = _handle(stream)
        return bool(handle and windll.kernel32.GetConsoleMode(c_void_p(handle), byref(c_ulong())))
    return stream.isatty()


def is_git_bash(stream: TextIO) -> bool:
    """Its window is a pair of pipes, with names such as `msys-1888ae32e00d56aa-pty0-to-master`."""
    if sys.platform == "win32":
        from ctypes import c_void_p, create_string_buffer, windll

        file_name_info, info = 2, create_string_buffer(1024)
        ask = windll.kernel32.GetFileInformationByHandleEx
        if ask(c_void_p(_handle(stream)), file_name_info, info, len(info)):
            name = info.raw[4:].decode("utf-16-le", "replace").rstrip("\0")
            return names_a_git_bash_window(name)
    return False


def names_a_git_bash_window(pipe: str) -> bool:
    """Newer ones give a program that was not built for them a pipe that ends in `-nat`."""
    return pipe.startswith(("\\msys-", "\\cygwin-")) and pipe.endswith(("-master", "-master-nat"))


def _handle(stream: TextIO) -> int:
    """What Windows knows the stream by, or 0 if it is no file at all."""
    if sys.platform == "win32":
        from msvcrt import get_osfhandle

        with suppress(AttributeError, OSError, ValueError):
            return get_osfhandle(stream.fileno())
    return 0


# ---- The standard streams, made fit for the program's use and then handed back as they were


class Borrowed(io.TextIOWrapper):
    """Our own settings over another stream's bytes, which stay open for their owner."""

    def close(self) -> None:
        with suppress(OSError, ValueError):
            self.flush()


@contextmanager
def borrowed_streams() -> Iterator[None]:
    """No closed stream, odd byte or narrow encoding may end in a traceback."""
    with ExitStack() as afterwards:
        for name in "stdin", "stdout", "stderr":
            theirs = getattr(sys, name)
            if theirs is None:
                ours: Any = open(os.devnull, "r" if name == "stdin" else "w")  # noqa: SIM115
            elif type(theirs) is io.TextIOWrapper and not theirs.closed:
                ours = _borrow(theirs, is_input=name == "stdin")
            else:  # a notebook's or an editor's, which takes any text
                continue
            setattr(sys, name, ours)
            afterwards.callback(setattr, sys, name, theirs)
            afterwards.callback(ours.close)
        yield


def _borrow(stream: Any, is_input: bool) -> Borrowed:
    """A pipe gets UTF-8 and plain line feeds, so that every system writes the same bytes."""
    encoding = stream.encoding if stream.isatty() else "utf-8"
    if is_input:
        return Borrowed(stream.buffer, encoding, "surrogateescape")
    stream.flush()
    newline = None if stream.isatty() else "\n"
    line_buffering = stream.line_buffering or stream.write_through
    return Borrowed(stream.buffer, encoding, "backslashreplace", newline, line_buffering)


def give_up_output(error: OSError) -> bool:
    """Stop writing. Returns whether the reader has simply gone, which is nothing to report."""
    # Python flushes once more as it exits; that must find somewhere to go.
    with suppress(AttributeError, OSError, ValueError), open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())
    gone = isinstance(error, ConnectionError) or (os.name == "nt" and error.errno == errno.EINVAL)
    if not gone:
        with suppress(OSError):
            print(f"mines: input or output failed: {error.strerror}", file=sys.stderr)
    return gone


# ---- What the operating system has to say about the terminal

SMALLEST, LARGEST = (20, 8), 10_000
STANDARD_OUTPUT, ESCAPE_CODES = -11, 0x0004  # STD_OUTPUT_HANDLE, ENABLE_VIRTUAL_TERMINAL_PROCESSING


def screen_size() -> tuple[int, int]:
    """Columns and lines, within reason whatever COLUMNS and LINES say."""
    columns, lines = shutil.get_terminal_size()
    return min(max(columns, SMALLEST[0]), LARGEST), min(max(lines, SMALLEST[1]), LARGEST)


@contextmanager
def colours_switched_on() -> Iterator[None]:
    """The classic Windows console has 16 colours until asked for more."""
    with ExitStack() as afterwards:
        if sys.platform == "win32":
            from ctypes import WinDLL, byref, wintypes

            kernel = WinDLL("kernel32")
            kernel.GetStdHandle.restype = wintypes.HANDLE
            output, mode = wintypes.HANDLE(kernel.GetStdHandle(STANDARD_OUTPUT)), wintypes.DWORD()
            if kernel.GetConsoleMode(output, byref(mode)):
                kernel.SetConsoleMode(output, mode.value | ESCAPE_CODES)  # fails before Windows 10
                afterwards.callback(kernel.SetConsoleMode, output, mode.value)
        yield


@contextmanager
def leaving_on_signals() -> Iterator[None]:
    """Turn a closed window into an orderly exit, unless a program that runs us sees to it."""
    with ExitStack() as afterwards:
        for name in "SIGHUP", "SIGTERM":
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) == signal.SIG_DFL:
                with suppress(ValueError):  # only the main thread may set a handler
                    signal.signal(number, _leave)
                    afterwards.callback(signal.signal, number, signal.SIG_DFL)
        yield


def _leave(number: int, frame: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # a second one must not cut the tidying up short
    raise SystemExit(128 + number)
