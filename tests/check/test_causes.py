"""A failed build or run shows the line that says why. The texts are what these tools print."""

import pytest

from mines.check.causes import cause_in

GCC = """a.c: In function 'main':
a.c:2:8: error: 'x' undeclared (first use in this function)
    2 | return x; }
      |        ^
a.c:2:8: note: each undeclared identifier is reported only once for each function it appears in"""
LINKER = """/usr/bin/ld: /tmp/ccZq1x.o: in function `main':
a.c:(.text+0xa): undefined reference to `f'
collect2: error: ld returned 1 exit status"""
JAVAC = """Picked up JAVA_TOOL_OPTIONS: -Xms16m
A.java:1: error: cannot find symbol
public class A { public static void main(String[] a) { x = 1; } }
1 error"""
JAVA = """Picked up JAVA_TOOL_OPTIONS: -Xms16m
Exception in thread "main" java.lang.NumberFormatException: For input string: "x"
\tat java.base/java.lang.Integer.parseInt(Integer.java:668)
\tat A.main(A.java:3)"""
RUSTC = """error[E0425]: cannot find value `x` in this scope
 --> a.rs:1:13
  |
error: aborting due to 1 previous error"""
RUST = """
thread 'main' (4711) panicked at a.rs:1:13:
lost
note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace"""
NODE = """/work/a.js:1
throw new TypeError('lost')
^

TypeError: lost
    at Object.<anonymous> (/work/a.js:1:7)

Node.js v20.11.0"""
PYTHON = """Traceback (most recent call last):
  File "/work/./a.py", line 1, in <module>
ZeroDivisionError: division by zero

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "/work/./a.py", line 2, in <module>
IndexError: list index out of range"""
SANITIZER = """==17==ERROR: AddressSanitizer: global-buffer-overflow on address 0x55d0
SUMMARY: AddressSanitizer: global-buffer-overflow /work/a.c:9 in main
==17==ABORTING"""


@pytest.mark.parametrize(
    "text, file, start, line",
    [
        (GCC, "a.c", "a.c:2:8: error: 'x' undeclared", 2),
        (LINKER, "a.c", "a.c:(.text+0xa): undefined reference to `f'", None),
        (JAVAC, "A.java", "A.java:1: error: cannot find symbol", 1),
        (JAVA, "A.java", 'Exception in thread "main" java.lang.NumberFormatException', 3),
        (RUSTC, "a.rs", "error[E0425]: cannot find value", 1),
        (RUST, "a.rs", "panicked at a.rs:1:13: lost", 1),
        (NODE, "a.js", "TypeError: lost", 1),
        (PYTHON, "a.py", "IndexError", 2),
        (SANITIZER, "a.c", "AddressSanitizer: global-buffer-overflow", 9),
        (GCC, "other.c", "a.c:2:8: error", None),
    ],
    ids=range(10),
)
def test_the_cause(text, file, start, line):
    cause = cause_in(text.splitlines(), file)
    assert cause.message.startswith(start)
    assert cause.line == line


def test_javas_word_on_our_options_is_no_cause():
    assert cause_in(JAVAC.splitlines()[:1], "A.java") is None


def test_the_cause_at_the_end_of_a_long_traceback_is_found():
    calls = ['  File "a.py", line 2, in flood', '  File "a.py", line 5, in spread'] * 500
    cause = cause_in(["Traceback (most recent call last):", *calls, "RecursionError: deep"], "a.py")
    assert cause.in_words() == "RecursionError: deep (line 5)"
