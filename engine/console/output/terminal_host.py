"""What the operating system has to say about the terminal."""

import shutil
import sys
from collections.abc import Callable

SMALLEST, LARGEST = (20, 8), 10_000
STANDARD_OUTPUT, ESCAPE_CODES = -11, 0x0004  # STD_OUTPUT_HANDLE, ENABLE_VIRTUAL_TERMINAL_PROCESSING


def screen_size() -> tuple[int, int]:
    """Columns and lines, within reason whatever COLUMNS and LINES say."""
    columns, lines = shutil.get_terminal_size()
    return min(max(columns, SMALLEST[0]), LARGEST), min(max(lines, SMALLEST[1]), LARGEST)


def switch_colours_on() -> Callable[[], object]:
    """The classic Windows console has 16 colours until asked for more. Returns how to undo it."""
    if sys.platform == "win32":
        from ctypes import WinDLL, byref, wintypes

        kernel = WinDLL("kernel32")
        kernel.GetStdHandle.restype = wintypes.HANDLE
        output, mode = wintypes.HANDLE(kernel.GetStdHandle(STANDARD_OUTPUT)), wintypes.DWORD()
        if kernel.GetConsoleMode(output, byref(mode)):
            kernel.SetConsoleMode(output, mode.value | ESCAPE_CODES)  # before Windows 10 it fails
            return lambda: kernel.SetConsoleMode(output, mode.value)
    return lambda: None
