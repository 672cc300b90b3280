"""A failed build or run shows the line that says why."""

import shutil
import sys
from contextlib import closing

import pytest

from mines.check.programs import Program
from mines.wording.phrases import command_line
from mines.workers.pool import WorkerPool

JAVA = "public class A { public static void main(String[] a) { %s } }"
CHAINED = "try: 1 / 0\nexcept ZeroDivisionError: [][1]"


@pytest.mark.parametrize(
    "command, name, source, words",
    [
        ("gcc a.c", "a.c", "int main() {\nreturn x; }", ["a.c:2:8: error:", "undeclared"]),
        ("gcc a.c", "a.c", "int f(); int main() { f(); }", ["undefined reference"]),
        ("javac A.java", "A.java", JAVA % "x = 1;", ["A.java:1: error: cannot find symbol"]),
        (
            "javac A.java && java A",
            "A.java",
            JAVA % 'Integer.parseInt("x");',
            ["NumberFormatException", "(A.java:1)"],
        ),
        ("rustc a.rs", "a.rs", "fn main() { x; }", ["error[E0425]", "a.rs:1:13"]),
        ("rustc a.rs && ./a", "a.rs", 'fn main() { panic!("lost") }', ["a.rs:1:13", "lost"]),
        ("node a.js", "a.js", "throw new TypeError('lost')", ["TypeError: lost"]),
        ("node a.js", "a.js", "let (", ["SyntaxError"]),
        (command_line([sys.executable, "a.py"]), "a.py", CHAINED, ["IndexError"]),
    ],
)
def test_the_cause(tmp_path, command, name, source, words):
    if name != "a.py" and not shutil.which(command.split()[0]):
        pytest.skip("needs that language")
    if "undefined reference" in words and sys.platform == "darwin":
        pytest.skip("its linker has other words")
    (tmp_path / name).write_text(source)
    program = Program(name, command, 60, folder=tmp_path)
    with WorkerPool(1) as pool, closing(program.worker(pool)) as worker:
        complaint = program.run(worker, []).complaint
    assert all(word in complaint for word in words) and "throw" not in complaint, complaint
