"""Finding the line that says why, among all that a compiler or a failed program has printed."""

import re
import signal
import sys

from ..workers.mishaps import LONGEST_MESSAGE, Mishap

LINES_AT_EACH_END = 400  # a compiler gives the cause first, and Python gives it last
LONGEST_LINE = 400
WINDOWS_CRASH = 0xC0000000  # an exit status from here on
BY_SIGNAL = 128  # a shell adds this to the number of the signal that ended a program

# The first that fits wins. Each has an example of what it is for.
CAUSES = [
    # a.c:(.text+0x1f): undefined reference to `sqrt'
    r"^[^;\n]*(undefined reference|multiple definition)[^;\n]*",
    # a.c:2:8: error: 'x' undeclared
    r"^\S.*: (fatal )?error\b.*",
    # error[E0425]: cannot find value `x`, and then  --> a.rs:1:13
    r"^error\b.*(\n +--> .*)?",
    # SUMMARY: AddressSanitizer: global-buffer-overflow a.c:9 in main
    r"(?<=^SUMMARY: )\w+Sanitizer.*",
    # thread 'main' panicked at a.rs:1:13, and then the message
    r"panicked at .*(\n.*)?",
    # Exception in thread "main" java.lang.NullPointerException, and then  at A.main(A.java:1)
    r"^Exception in thread .*(\n\s+at .*)?",
]
# TypeError: lost. Python may print several of these, of which the last is the cause.
EXCEPTION = re.compile(r"^[\w.]*(?:Error|Exception)\b.*", re.MULTILINE)
# Java's own frames, and its word on the options that we give it
NOISE = re.compile(r"\s+at (java|jdk)\.|Picked up JAVA_TOOL_OPTIONS")


def cause_in(lines: list[str], file: str) -> Mishap | None:
    """`file` is the name of the student's file. The mishap has its line, if the text gives one."""
    if len(lines) > 2 * LINES_AT_EACH_END:
        lines = lines[:LINES_AT_EACH_END] + lines[-LINES_AT_EACH_END:]
    lines = [line[:LONGEST_LINE] for line in lines if not NOISE.match(line)]
    text = "\n".join(lines)
    for pattern in CAUSES:
        found = re.search(pattern, text, re.MULTILINE)
        if found:
            return _mishap(found[0], _line_in(found[0], file))
    # Failing those, it is the last exception, or else the last line that is not indented.
    not_indented = [line for line in lines if line and not line[0].isspace()]
    last_words = EXCEPTION.findall(text) or not_indented
    if not last_words:
        return None
    return _mishap(last_words[-1], _line_in(text, file))


def _mishap(cause: str, line: int | None) -> Mishap:
    return Mishap("exception", " ".join(cause.split())[:LONGEST_MESSAGE], line)


def _line_in(text: str, file: str) -> int | None:
    """As in a.c:12:5, or in Python's: File "a.py", line 12."""
    if not file:
        return None
    in_python = re.findall(rf'\b{re.escape(file)}", line (\d{{1,9}})', text)
    in_others = re.findall(rf"\b{re.escape(file)}:(\d{{1,9}})", text)
    if in_python:
        return int(in_python[-1])  # Python prints the deepest call last
    if in_others:
        return int(in_others[0])  # and the others print it first
    return None


def crash_of(status: int) -> Mishap | None:
    """The crash that this exit status tells of, if any.

    No other status is held against a program, since a right one with `void main` may end with any.
    """
    if status >= WINDOWS_CRASH:
        return Mishap("crash", f"it crashed with the code {status:#x}")
    if sys.platform != "win32":
        for cause in signal.SIGSEGV, signal.SIGABRT, signal.SIGBUS, signal.SIGFPE, signal.SIGILL:
            if status in (-cause, BY_SIGNAL + cause):
                return Mishap("crash", f"it crashed: {signal.strsignal(cause)}")
    return None
