"""The memory of a trace on the largest board. Needs a Unix system."""

import subprocess
import sys

from tests.benchmarks.program import MINES, PEAK_MEMORY


def trace_memory(line):
    command = [sys.executable, "-c", PEAK_MEMORY, *MINES, "1000", "10", "--seed", "1", "--json"]
    peak = int(subprocess.run(command, input=line.encode(), capture_output=True, check=True).stdout)
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    work = f"Peak memory: `{line}` on 1000x1000/10 with `--json`"
    return work, f"{megabytes:.0f} MB", "under 200 MB", megabytes < 200


def measure():
    yield trace_memory("trace 500 500")
    yield trace_memory("trace 500 500 depth")
